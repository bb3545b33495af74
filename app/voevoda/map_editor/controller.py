"""The map editor as a mode of the window: it opens, saves and closes the map, and takes it to a campaign."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from voevoda.base.errors import RefusalError, already_exists
from voevoda.base.language import _
from voevoda.documents.map_picture import write_map_picture
from voevoda.documents.map_sheet import ExportOptions
from voevoda.map_editor.campaign_link import CampaignLink, CampaignMap
from voevoda.map_editor.document import MapDocument
from voevoda.map_editor.editor_screen import EditorScreen
from voevoda.map_editor.new_map.screen import NewMapScreen
from voevoda.map_editor.panels.export_form import ExportForm
from voevoda.map_editor.unsaved import UnsavedMap
from voevoda.maps.edit.journal import MapOrigin
from voevoda.maps.formats.file_names import MAP_PATTERNS, PICTURE_SUFFIXES
from voevoda.maps.formats.map_file import MAP_FILE_SUFFIX, ForeignMapError, read_editable_map, write_map_file
from voevoda.maps.formats.pictures import read_backdrop
from voevoda.maps.formats.steering import Steering
from voevoda.maps.model.editable_map import EditableMap
from voevoda.ui.host import Host
from voevoda.ui.keys import SECRETS_OFF
from voevoda.ui.menu_items import SEPARATOR, MenuItem, MenuName, zoom_items
from voevoda.ui.mode import Mode


class MapEditorController(Mode):
    """Shows the editor while it has a document, and otherwise the screen on which a new map is chosen."""

    def __init__(self, host: Host, link: CampaignLink) -> None:
        self._host = host
        self._link = link
        self._export_options = ExportOptions()  # those of the last export
        self.document: MapDocument | None = None
        self.editor: EditorScreen | None = None
        self.new_map_screen: NewMapScreen | None = None
        self._pinned_picture: tuple[Path, Steering] | None = None  # kept while the window is built afresh

    # The mode

    @property
    def title(self) -> str:
        return _("Map editor")

    @property
    def help_page(self) -> tuple[str, int]:
        return "maps", 0

    def build(self) -> QWidget:
        theme = self._host.theme
        if self.document:
            self.editor = EditorScreen(
                self.document,
                theme,
                self._host.tasks,
                self._host.preferences,
                save=self.save,
                launch=self.launch,
                close=self.leave,
                choose_picture=self._trace,
            )
            return self.editor
        self.new_map_screen = NewMapScreen(
            theme,
            self._link.default_rules(),
            edit=self._edit_new,
            play=self._play_new,
            choose_file=self._choose_source,
            trace=self._trace,
            close=self.leave,
        )
        if self._pinned_picture:
            self.new_map_screen.import_form.import_file(*self._pinned_picture)
        return self.new_map_screen

    def shown(self) -> None:
        if self.editor:
            self.editor.views.canvases[-1].setFocus()  # so that the tools' keys work at once

    def put_away(self) -> None:
        if self.editor:
            self.editor.detach()
        if self.new_map_screen:
            self._pinned_picture = None if self.document else self.new_map_screen.import_form.pinned_picture()
            self.new_map_screen.detach()
        self.editor = None
        self.new_map_screen = None

    def refuse(self, problems: Sequence[str]) -> None:
        if self.document:
            self.document.refuse(tuple(problems))
        elif self.new_map_screen:
            if not self.new_map_screen.form:
                self.new_map_screen.open_page(self.new_map_screen.import_form)
            form = self.new_map_screen.form or self.new_map_screen.import_form
            form.refuse(tuple(problems))

    def may_close(self) -> bool:
        self._finish_typing()
        if self.new_map_screen:
            return self.new_map_screen.import_form.may_drop_pins()
        if not self.document or not self.document.is_dirty:
            return True
        buttons = QMessageBox.StandardButton
        if self.document.in_campaign:
            question = _("The edited map is not applied to the campaign. Discard it?")
            offered = buttons.Discard | buttons.Cancel
        else:
            question = _("The map has unsaved changes. Save them?")
            offered = buttons.Save | buttons.Discard | buttons.Cancel
        box = QMessageBox(QMessageBox.Icon.Question, _("Voevoda"), question, offered, self._host.window())
        box.button(buttons.Discard).setText(_("Discard the changes"))
        answer = box.exec()
        box.deleteLater()
        if answer == buttons.Save:
            self.save()
            self._host.tasks.finish()  # whoever is closing the editor must know now whether the map is safe
            return not self.document.is_dirty
        return answer == buttons.Discard

    def close(self) -> None:
        if self.document:
            self.document.close()
        self.document = None

    def hide_secrets(self) -> None:
        """Go back to the campaign at once, with no question. The map's work waits where it would after a crash."""
        if not self._link.hide_secrets():
            return
        self._finish_typing()
        if self.document:
            self.document.close(for_now=True)
            self.document = None
        self._host.remove_mode(self)

    def menu_items(self, menu: MenuName) -> list[MenuItem]:
        if menu == "map":
            return [SEPARATOR, *self._file_items(), MenuItem(_("Close"), self.leave, ("Ctrl+W",))]
        if menu == "edit" and self.editor:
            return _edit_items(self.editor)
        if menu == "tools" and self.editor:
            return [MenuItem(_("Trial games…"), self.open_trial)]
        if menu == "view":
            items = []
            if self._link.has_secrets():
                items.append(MenuItem(_("Secrets off"), self.hide_secrets, (SECRETS_OFF,), master_only=False))
            if self.editor:
                items += zoom_items(self.editor.views.zoom, self.editor.views.fit)
                items += self.editor.side.menu_items()
            return items
        return []

    def _file_items(self) -> list[MenuItem]:
        if not self.document:
            return []
        items = [
            MenuItem(_("Save as…"), partial(self.save, ask=True), ("Ctrl+Shift+S",)),
            MenuItem(_("Export a picture…"), self.export, ("Ctrl+E",)),
        ]
        if not self.document.in_campaign:
            items.insert(0, MenuItem(_("Save"), self.save, ("Ctrl+S",)))
        return items

    def leave(self) -> None:
        """Close the editor, after asking about unsaved work."""
        if self._host.may_close_mode(self):
            self._host.remove_mode(self)

    def _finish_typing(self) -> None:
        if self.editor:
            self.editor.finish_typing()

    def _show(self, document: MapDocument | None) -> None:
        """Edit this document in place of any other or, with None, offer the ways to a new map."""
        self.close()
        self.document = document
        self._host.show_mode(self)

    # Getting a map

    def new_map(self) -> None:
        """Offer the ways to a new map."""
        if self._host.may_close_mode(self):
            self._show(None)

    def choose_ready_map(self) -> None:
        """Offer the maps that come with the program."""
        self.new_map()
        if self.new_map_screen:
            self.new_map_screen.open_page(self.new_map_screen.ready_map_form)

    def _new_document(
        self, editable_map: EditableMap, origin: MapOrigin | None = None, *, stored: bool = True
    ) -> MapDocument:
        return MapDocument(editable_map, origin, stored=stored, rules=self._link.default_rules())

    def _edit_new(self, editable_map: EditableMap, is_repeatable: bool) -> None:
        self._show(self._new_document(editable_map, stored=is_repeatable))

    def _play_new(self, editable_map: EditableMap, is_repeatable: bool) -> None:
        """Go straight to the guided start. If the map cannot be played as it is, the editor opens and says why."""
        try:
            guided_start = self._link.guided_start(self, editable_map, MapOrigin())
        except RefusalError as refusal:
            self._edit_new(editable_map, is_repeatable)
            self.refuse(refusal.problems)
            return
        self.document = self._new_document(editable_map, stored=is_repeatable)
        self._host.show_mode(guided_start)

    def _ask_file(self, title: str, kinds: str) -> Path | None:
        filters = f"{kinds};;{_('All files')} (*)"
        name, _filter = QFileDialog.getOpenFileName(self._host.window(), title, self._host.usual_folder(), filters)
        return Path(name) if name else None

    def _choose_source(self) -> None:
        path = self._ask_file(_("Import"), f"{_('Maps and pictures')} ({MAP_PATTERNS})")
        if path and self.may_close():
            self._import(path)

    def _import(self, path: Path) -> None:
        if not self.new_map_screen:
            self._show(None)
        assert self.new_map_screen is not None
        self.new_map_screen.open_page(self.new_map_screen.import_form)
        self.new_map_screen.import_form.import_file(path)

    def _trace(self) -> None:
        """Ask for a picture to draw over: under the open map, or else under a new one."""
        path = self._ask_file(_("Picture"), f"{_('Pictures')} (*{' *'.join(PICTURE_SUFFIXES)})")
        if path and self.editor:
            self.editor.trace(path)
        elif path:
            self._host.tasks.run(
                partial(read_backdrop, path),
                lambda backdrop: self._edit_new(EditableMap(backdrop=backdrop), is_repeatable=True),
            )

    def choose_map(self) -> None:
        """Ask for a map file, and open it."""
        path = self._ask_file(_("Open a map"), f"{_('Maps')} (*{MAP_FILE_SUFFIX} *.json)")
        if path:
            self.open_map(path)

    def take_file(self, path: Path) -> None:
        """Take a file that was dropped on the window. A picture goes under the open map."""
        if self.editor and path.suffix.lower() in PICTURE_SUFFIXES:
            self.editor.trace(path)
        else:
            self.open_map(path)

    def open_map(self, path: Path) -> None:
        """Open a map file. Another program's file is imported instead, and so is never written over."""

        def show(editable_map: EditableMap | None) -> None:
            if editable_map is None:
                self._import(path)
                return
            self._host.preferences.add_recent(path)
            self._show(self._new_document(editable_map, MapOrigin(str(path.resolve()))))

        if self._host.may_close_mode(self):
            self._host.tasks.run(partial(_read_own_map, path), show)

    def edit_campaign_map(self) -> None:
        """Open the map of the open campaign, with any unsaved work on it."""
        if self._link.open_origin() and self._host.may_close_mode(self):
            self._host.tasks.run(self._link.read_open_map, self._show_campaign_map)

    def _show_campaign_map(self, campaign_map: CampaignMap) -> None:
        document = MapDocument(campaign_map.editable_map, campaign_map.origin, rules=campaign_map.rules)
        document.game = campaign_map.game
        self._show(document)
        unsaved = next((work for work in UnsavedMap.find_abandoned() if work.origin == campaign_map.origin), None)
        if unsaved is None:
            return

        def recover(map_: EditableMap) -> EditableMap:
            return replace(unsaved.recover(), fixed_codes=map_.fixed_codes)

        if document.edit(_("Unsaved work"), recover, _("Your unsaved work on this map is back.")):
            unsaved.discard()

    def recover(self, unsaved: UnsavedMap) -> None:
        """Bring unsaved work back. If its campaign is gone or has another map now, it becomes a map of its own."""
        origin = unsaved.origin

        def campaign_opened() -> None:
            if self._link.open_origin() == origin:
                self.edit_campaign_map()
            else:
                self._recover_alone(unsaved)

        if origin.edition and Path(origin.file).exists():
            self._host.open_campaign(Path(origin.file), campaign_opened)
        else:
            self._recover_alone(unsaved)

    def _recover_alone(self, unsaved: UnsavedMap) -> None:
        def show(editable_map: EditableMap) -> None:
            origin = MapOrigin() if unsaved.origin.edition else unsaved.origin
            document = self._new_document(editable_map, origin, stored=False)
            self._show(document)
            unsaved.discard()
            document.notified.emit(_("Your unsaved work on this map is back."), "good")

        if self._host.may_close_mode(self):
            self._host.tasks.run(unsaved.recover, show)

    # Saving it, and playing on it

    def _ask_new_file(self, document: MapDocument, title: str, kinds: dict[str, str]) -> Path | None:
        """Ask for a file to write. `kinds` gives the name of each suffix, and the first is the usual one."""
        usual_suffix = next(iter(kinds))
        usual = Path(document.origin.file or Path(self._host.usual_folder(), _("map"))).with_suffix(usual_suffix)
        suffixes = {f"{name} (*{suffix})": suffix for suffix, name in kinds.items()}
        name, chosen_filter = QFileDialog.getSaveFileName(self._host.window(), title, str(usual), ";;".join(suffixes))
        if not name:
            return None
        if Path(name).suffix.lower() in kinds:
            return Path(name)
        path = Path(name + suffixes.get(chosen_filter, usual_suffix))
        if path.exists():  # the dialog has not asked about this name
            self._host.refuse(*already_exists(path).problems)
            return None
        return path

    def save(self, *, ask: bool = False) -> None:
        """Save the map, under a new name if it has none or `ask` is set."""
        document = self.document
        if not document:
            return
        self._finish_typing()
        path: Path | None = Path(document.origin.file)
        if ask or document.in_campaign or not document.origin.file:
            path = self._ask_new_file(document, _("Save the map as"), {MAP_FILE_SUFFIX: _("Maps")})
        if not path:
            return

        def saved(_written: object) -> None:
            document.note_saved(path)
            self._host.preferences.add_recent(path)
            document.notified.emit(_("Saved as {file}", file=path), "good")

        self._host.tasks.run(partial(write_map_file, document.editable_map, path), saved, cancellable=False)

    def export(self) -> None:
        """Offer the form of an export."""
        if not self.editor:
            return
        self._finish_typing()
        close = partial(self.editor.show_form, None)
        form = ExportForm(self.editor.document, self._export_options, save=self._write_picture, cancel=close)
        self.editor.show_form(form)
        form.setFocus()

    def _write_picture(self, options: ExportOptions) -> None:
        """Ask for a file, and draw the map into it."""
        document = self.document
        assert document is not None
        self._export_options = options
        path = self._ask_new_file(document, _("Export a picture"), {".png": "PNG", ".svg": "SVG"})
        if not path:
            return

        def saved(_kept: object) -> None:
            if self.editor:
                self.editor.show_form(None)
                self.editor.views.canvases[0].setFocus()
            document.notified.emit(_("Saved as {file}", file=path), "good")

        capital_fort = document.rules.capital_fort
        self._host.tasks.run(
            partial(write_map_picture, document.editable_map, path, options, capital_fort=capital_fort), saved
        )

    def open_trial(self) -> None:
        """Offer trial games on the map as it is now."""
        self._finish_typing()
        if self.document:
            self._link.open_trial(self, self.document.editable_map, self.document.origin)

    def launch(self) -> None:
        """Go on from the map: apply it to its campaign, or else start a new campaign on it."""
        if not self.editor:
            return
        self._finish_typing()
        document = self.editor.document
        if not document.in_campaign:
            try:
                self._host.show_mode(self._link.guided_start(self, document.editable_map, document.origin))
            except RefusalError as refusal:
                self.refuse(refusal.problems)
        elif not document.is_dirty:
            self.refuse([_("The map has not been changed.")])
        else:
            flaws = len(self.editor.checks_panel.flaws)
            applied = partial(self._host.remove_mode, self)
            self._link.ask_to_apply(document.editable_map, document.origin, flaws, self.editor.show_form, applied)


def _edit_items(editor: EditorScreen) -> list[MenuItem]:
    return [
        MenuItem(_("Undo the last edit"), editor.undo, ("Ctrl+Z",)),
        MenuItem(_("Redo it"), editor.document.redo, ("Ctrl+Shift+Z", "Ctrl+Y")),
        SEPARATOR,
        MenuItem(_("Select all"), editor.select_all, ("Ctrl+A",)),
        MenuItem(_("Merge"), editor.merge, ("Ctrl+M",)),
        MenuItem(_("Paste into the table"), editor.views.paste, ("Ctrl+V",)),
    ]


def _read_own_map(path: Path) -> EditableMap | None:
    """Return the map in one of Voevoda's own map files, or None if the file is another program's."""
    if path.suffix.lower() not in (MAP_FILE_SUFFIX, ".json"):
        return None
    try:
        return read_editable_map(path, lenient=True)
    except ForeignMapError:
        return None
