"""The map editor as a mode of the window: it opens, saves and closes the map, and takes it to a campaign."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.documents.map_sheet import ExportOptions
from voevoda.map_editor import dialogs
from voevoda.map_editor.campaign_link import CampaignLink, CampaignMap
from voevoda.map_editor.document import MapDocument
from voevoda.map_editor.editor_screen import EditorScreen
from voevoda.map_editor.new_map.screen import NewMapScreen
from voevoda.map_editor.panels.export_form import ExportForm
from voevoda.map_editor.saving import export_picture, save_map
from voevoda.map_editor.unsaved import UnsavedMap
from voevoda.maps.edit.journal import MapOrigin
from voevoda.maps.formats.file_names import PICTURE_SUFFIXES
from voevoda.maps.formats.map_file import MAP_FILE_SUFFIX, ForeignMapError, read_editable_map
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
        answer = dialogs.ask_about_changes(self._host, self.document)
        if answer == dialogs.Answer.Save:
            self.save()
            self._host.tasks.finish()  # whoever is closing the editor must know now whether the map is safe
            return not self.document.is_dirty
        return answer == dialogs.Answer.Discard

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

    def _choose_source(self) -> None:
        path = dialogs.ask_file_to_import(self._host)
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
        path = dialogs.ask_picture(self._host)
        if path and self.editor:
            self.editor.trace(path)
        elif path:
            self._host.tasks.run(
                partial(read_backdrop, path),
                lambda backdrop: self._edit_new(EditableMap(backdrop=backdrop), is_repeatable=True),
            )

    def choose_map(self) -> None:
        """Ask for a map file, and open it."""
        path = dialogs.ask_map_to_open(self._host)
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

    def save(self, *, ask: bool = False) -> None:
        """Save the map, under a new name if it has none or `ask` is set."""
        if self.document:
            self._finish_typing()
            save_map(self._host, self.document, ask=ask)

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
        assert self.document is not None
        self._export_options = options
        export_picture(self._host, self.document, options, then=self._close_export_form)

    def _close_export_form(self) -> None:
        if self.editor:
            self.editor.show_form(None)
            self.editor.views.canvases[0].setFocus()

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
