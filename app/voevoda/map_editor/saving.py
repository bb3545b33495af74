"""Writes the editor's map to a file, as a map or as a picture."""

from functools import partial
from pathlib import Path

from voevoda.base.language import _
from voevoda.documents.map_picture import write_map_picture
from voevoda.documents.map_sheet import ExportOptions
from voevoda.map_editor.dialogs import ask_new_file
from voevoda.map_editor.document import MapDocument
from voevoda.maps.formats.map_file import MAP_FILE_SUFFIX, write_map_file
from voevoda.ui.host import Host
from voevoda.ui.widgets import Callback


def save_map(host: Host, document: MapDocument, *, ask: bool) -> None:
    """Save a map, under a new name if it has none or `ask` is set."""
    path: Path | None = Path(document.origin.file)
    if ask or document.in_campaign or not document.origin.file:
        path = ask_new_file(host, document, _("Save the map as"), {MAP_FILE_SUFFIX: _("Maps")})
    if not path:
        return

    def saved(_written: object) -> None:
        document.note_saved(path)
        host.preferences.add_recent(path)
        document.notified.emit(_("Saved as {file}", file=path), "good")

    host.tasks.run(partial(write_map_file, document.editable_map, path), saved, cancellable=False)


def export_picture(host: Host, document: MapDocument, options: ExportOptions, then: Callback) -> None:
    """Ask for a file, and draw a map into it. `then` is called once the file is written."""
    path = ask_new_file(host, document, _("Export a picture"), {".png": "PNG", ".svg": "SVG"})
    if not path:
        return

    def saved(_kept: object) -> None:
        then()
        document.notified.emit(_("Saved as {file}", file=path), "good")

    write = partial(write_map_picture, document.editable_map, path, options, capital_fort=document.rules.capital_fort)
    host.tasks.run(write, saved)
