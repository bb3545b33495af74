"""The form that offers the maps that come with the program."""

from functools import partial
from pathlib import Path

from voevoda.base.language import _
from voevoda.map_editor.new_map.source_form import SourceForm
from voevoda.maps.formats.map_file import read_editable_map
from voevoda.ui.fields import ChoiceBox, form_layout
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import column, label


def _title_of(name: str) -> str:
    """Return a map's title, followed by the name that a scenario calls it by."""
    titles = {"amber-sea": _("The Amber Sea"), "three-crowns": _("Three Crowns"), "wide-marches": _("The Wide Marches")}
    return f"{titles[name]} ({name})" if name in titles else name


class ReadyMapForm(SourceForm):
    """Reads whichever of the ready-made maps is chosen."""

    is_repeatable = True

    def __init__(self, theme: Theme, files_by_name: dict[str, Path]) -> None:
        super().__init__(theme)
        self._files_by_name = files_by_name
        names = list(files_by_name)
        self.map = ChoiceBox(lambda _key: self._read_chosen_map())
        self.map.offer({name: _title_of(name) for name in names}, names[0])
        note = label(_("You will edit a copy."), "faint")
        self.setLayout(column(form_layout((_("Map"), self.map)), note, self.progress_row, self.page))

    def opened(self) -> None:
        self._read_chosen_map()

    def _read_chosen_map(self) -> None:
        self.start_making(partial(read_editable_map, self._files_by_name[self.map.key]))
