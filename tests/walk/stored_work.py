"""Follows what the window has stored, and checks afterwards that the files say the same."""

from typing import NamedTuple

from voevoda.map_editor.editor_screen import EditorScreen
from voevoda.shell.rulesets import open_campaign
from voevoda.storage.check import find_damage
from voevoda.tabletop.files.table_file import TableFile
from voevoda.tabletop.ui.standalone import TableFileScreen


class Version(NamedTuple):
    """The open file, and a value that differs whenever a change is stored in it."""

    name: str
    value: object


def version_on_screen(window):
    """Return the version of the map, the table or the campaign that is on screen, or None if there is none."""
    screen = window.content
    if isinstance(screen, EditorScreen):
        return Version("a map", id(screen.document.editable_map))
    if isinstance(screen, TableFileScreen):
        return Version(screen.file.path.name, screen.file.path.read_bytes())
    if window.session:
        return Version(window.session.campaign.path.name, window.session.campaign.head)
    return None


class StoredWork:
    """Remembers each campaign and table as the window last had it."""

    def __init__(self):
        self._campaigns = {}
        self._tables = {}

    def look_at(self, window):
        if window.session:
            campaign = window.session.campaign
            self._campaigns[campaign.path] = (campaign.game, list(campaign.draft.acts))
        if isinstance(window.content, TableFileScreen):
            file = window.content.file
            self._tables[file.path] = file.history.table

    def problems(self):
        """Open each file again, and yield whatever `voevoda check` finds, or is not as the window had it."""
        for path, (game, acts) in self._campaigns.items():
            with open_campaign(path) as campaign:
                yield from find_damage(campaign)
                if campaign.game != game:
                    yield f"{path} opens to another game than the window had."
                if list(campaign.draft.acts) != acts:
                    yield f"{path} opens with other entries than the window had."
        for path, table in self._tables.items():
            if TableFile(path).history.table != table:
                yield f"{path} opens to another table than the window had."
