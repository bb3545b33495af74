"""Drives the import of a picture. A place is a point in the picture's own pixels."""

from tests.map_editor.cartographer import Cartographer


class PictureImporter(Cartographer):
    """A master who counts their clicks."""

    gestures = 0

    @property
    def form(self):
        return self.window.map_editor.new_map_screen.import_form

    @property
    def canvas(self):
        return self.form.picture.board

    def click(self, widget, at=None):
        self.gestures += 1
        super().click(widget, at)

    def tap(self, *places):
        self.gestures += len(places)
        super().tap(*places)

    def import_picture(self, path):
        self.window.open_file(path)
        self.settle()
        self.wait_for_picture()

    def wait_for_picture(self):
        self.wait_until(lambda: not (self.form.task.is_busy or self.form.picture.task.is_busy))

    def counts(self):
        """Return how many counties and seas the map has, once it is made."""
        self.wait_for_picture()
        sectors = self.form.editable_map.sectors.values() if self.form.editable_map else ()
        return sum(not sector.sea for sector in sectors), sum(sector.sea for sector in sectors)
