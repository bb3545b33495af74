"""The window's content while a new map is chosen: the ways to one, and a preview."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QPushButton, QSizePolicy, QStackedWidget, QWidget

from voevoda.base.language import _
from voevoda.base.paths import bundled_maps
from voevoda.map_editor.campaign_link import MapRules
from voevoda.map_editor.canvas import Canvas
from voevoda.map_editor.editor_screen import PANEL_WIDTH
from voevoda.map_editor.new_map.generate_form import GenerateForm
from voevoda.map_editor.new_map.import_form import ImportForm
from voevoda.map_editor.new_map.ready_map_form import ReadyMapForm
from voevoda.map_editor.new_map.source_form import SourceForm
from voevoda.maps.model.editable_map import EditableMap
from voevoda.painting.map.marks import Marks
from voevoda.painting.map.mesh_outlines import MeshOutlines
from voevoda.ui.icons import rail_button
from voevoda.ui.scale import scaled
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import Callback, button, column, label, row, widget_of, window_layout

# It is given the map, and whether the same map could be had again in a moment.
UseMap = Callable[[EditableMap, bool], object]


class NewMapScreen(QWidget):
    """Offers a page for each way to a new map, and shows the map that the open page has made."""

    def __init__(
        self,
        theme: Theme,
        rules: MapRules,
        *,
        edit: UseMap,
        play: UseMap,
        choose_file: Callback,
        trace: Callback,
        close: Callback,
    ) -> None:
        super().__init__()
        self._preview = Canvas(EditableMap(), rules, theme.inks)
        self._preview.placeholder_text = _("The map will be shown here.")
        self.import_form = ImportForm(theme, choose_file)
        self.generate_form = GenerateForm(theme)
        self.ready_map_form = ReadyMapForm(theme, bundled_maps())
        self._forms = (self.import_form, self.generate_form, self.ready_map_form)
        for form in self._forms:
            form.changed.connect(self._refresh)

        self._previews = QStackedWidget()
        self._previews.addWidget(self._preview)
        self._previews.addWidget(self.import_form.picture.board)

        self._pages = QStackedWidget()
        self._page_buttons: dict[QWidget, QPushButton] = {}
        self._add_page(self.import_form, "import", _("Import"))
        self._add_page(_drawing_page(edit, trace), "pencil", _("Draw"))
        self._add_page(self.generate_form, "dices", _("Generate"))
        self._add_page(self.ready_map_form, "library", _("Ready-made"))

        self.edit_button = button(_("Edit this map"), partial(self._hand_map_to, edit))
        self.play_button = button(_("Start a campaign"), partial(self._hand_map_to, play), "main")
        side = widget_of(column(self._pages, row(self.edit_button, self.play_button), margin=10))
        side.setFixedWidth(scaled(PANEL_WIDTH))
        title = label(_("Choose a map"), "heading", wrap=False)
        title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        header = [title, button(_("Close"), close, "small")]
        self.setLayout(window_layout(header, list(self._page_buttons.values()), column(self._previews), side))
        self.open_page(self.import_form)

    def _add_page(self, page: QWidget, icon: str, title: str) -> None:
        self._pages.addWidget(page)
        self._page_buttons[page] = rail_button(icon, title, partial(self.open_page, page))

    def detach(self) -> None:
        """Drop any work that is under way, because the screen is about to be replaced."""
        for form in self._forms:
            form.task.abandon()
        self.import_form.picture.task.abandon()

    @property
    def form(self) -> SourceForm | None:
        """The open page, unless that is the page for drawing, which makes no map to preview."""
        page = self._pages.currentWidget()
        return page if isinstance(page, SourceForm) else None

    def open_page(self, page: QWidget) -> None:
        self._pages.setCurrentWidget(page)
        for offered, page_button in self._page_buttons.items():
            page_button.setChecked(offered is page)
        if self.form:
            self.form.opened()
        self._refresh()

    def _refresh(self) -> None:
        form = self.form
        has_map = bool(form and form.editable_map and not form.task.is_busy)
        for way_on in (self.edit_button, self.play_button):
            way_on.setVisible(form is not None)
            way_on.setEnabled(has_map)

        if form is self.import_form and self.import_form.shows_picture:
            self._previews.setCurrentWidget(self.import_form.picture.board)
            return
        self._previews.setCurrentWidget(self._preview)
        marks = Marks(links=bool(form and form.shows_links))
        if not (form and form.editable_map):
            self._preview.show_outlines(MeshOutlines(EditableMap()), marks)
        elif _looks_the_same(form.editable_map, self._preview.outlines.editable_map):
            # Another choice of names, for example, leaves the preview where the master has moved it.
            self._preview.show_map(form.outlines.editable_map, marks)
        else:
            self._preview.show_outlines(form.outlines, marks)

    def _hand_map_to(self, use_map: UseMap) -> None:
        form = self.form
        if form and form.editable_map:
            use_map(form.editable_map, form.is_repeatable)


def _drawing_page(edit: UseMap, trace: Callback) -> QWidget:
    is_repeatable = True  # an empty map is no loss
    return widget_of(
        column(
            button(_("Trace over a picture…"), trace),
            label(_("A photo or a scan of a map on paper will do."), "faint"),
            button(_("An empty sheet"), partial(edit, EditableMap(), is_repeatable)),
            label(_("Draw a coast, and split the land into counties."), "faint"),
            button(_("Only a graph"), partial(edit, EditableMap(is_graph=True), is_repeatable)),
            label(_("Sectors and links with no shapes. It plays like any other map."), "faint"),
            None,
        )
    )


def _looks_the_same(new_map: EditableMap, shown_map: EditableMap) -> bool:
    """Return whether the two maps are one, or are made of the very same shapes."""
    if new_map is shown_map:
        return True
    new_shapes = {id(shape) for shape in new_map.mesh.shapes.values()}
    shown_shapes = {id(shape) for shape in shown_map.mesh.shapes.values()}
    return bool(new_shapes) and new_shapes == shown_shapes
