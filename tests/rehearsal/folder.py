"""Where the rehearsal keeps its files."""


class Folder:
    """The folder of one rehearsal. All that a day changes is in `laptop`, which is copied every morning."""

    def __init__(self, root):
        self.root = root
        self.screenshots = root / "screenshots"
        self.papers = root / "papers"
        self.photographs = root / "photographs"
        self.laptop = root / "laptop"
        self.campaign = self.laptop / "война.voevoda"
        self.restored_campaign = self.laptop / "война-2.voevoda"
        self.last_position = self.laptop / "position.json"  # before the damage, to compare the restored one with
        self.counts = self.laptop / "counts.jsonl"

    def make(self):
        for folder in (self.screenshots, self.papers, self.photographs, self.laptop):
            folder.mkdir(parents=True)

    def morning_of(self, day):
        """Return the copy of the laptop that was made before this day."""
        return self.root / "mornings" / day
