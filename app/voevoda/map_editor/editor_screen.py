"""The window's content while a map is edited: the tools, the views and the panels."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QPushButton, QSizePolicy, QSlider, QStackedWidget, QTabWidget, QWidget

from voevoda.base.language import _
from voevoda.map_editor.commands import lay_picture, merge_selection
from voevoda.map_editor.document import MapDocument
from voevoda.map_editor.offers import offer_cut, offer_paste
from voevoda.map_editor.panels.checks import ChecksPanel
from voevoda.map_editor.panels.code_offer import CodeOffer
from voevoda.map_editor.panels.cut_form import CutForm
from voevoda.map_editor.panels.paste_preview import PastePreview
from voevoda.map_editor.panels.picture import PicturePanel
from voevoda.map_editor.panels.provinces import ProvincePanel
from voevoda.map_editor.panels.routes import RoutesPanel
from voevoda.map_editor.panels.sectors import SectorPanel
from voevoda.map_editor.tools.draw import DrawCountyTool
from voevoda.map_editor.tools.picture import PictureTool
from voevoda.map_editor.tools.provinces import ProvinceTool
from voevoda.map_editor.tools.select import SelectTool
from voevoda.map_editor.tools.tool import Tool
from voevoda.map_editor.tools.toolbox import tool_entries
from voevoda.map_editor.views import EditorViews
from voevoda.maps.analysis.checks import Flaw
from voevoda.maps.analysis.counts import describe_counts
from voevoda.maps.edit.sector_table.paste_plan import PastePlan
from voevoda.maps.formats.pictures import read_backdrop
from voevoda.maps.model.editable_map import EditableMap
from voevoda.maps.model.geometry import BackgroundPicture
from voevoda.maps.model.shapes import extent_of
from voevoda.painting.map.marks import Marks
from voevoda.ui.blocking_tasks import BlockingTasks
from voevoda.ui.fields import TextField
from voevoda.ui.icons import rail_button
from voevoda.ui.preferences import Preferences
from voevoda.ui.scale import scaled
from voevoda.ui.scrolling_message import ScrollingMessage
from voevoda.ui.side_panel import SidePanel
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import Callback, button, column, label, row, shortcut, show_message, widget_of, window_layout

PANEL_WIDTH = 372

# The opacity of the picture under the map, in steps of its slider.
_FULL_OPACITY = 20
_NEW_PICTURE_OPACITY = 12

_NOTICE_MARGIN = 8
_NOTICE_PADDING = 26  # at its left and right together
_TALLEST_NOTICE = 160


class EditorScreen(QWidget):
    """Shows one document. It holds none of the work itself, so it can be built afresh at any time."""

    def __init__(
        self,
        document: MapDocument,
        theme: Theme,
        tasks: BlockingTasks,
        preferences: Preferences,
        *,
        save: Callback,
        launch: Callback,
        close: Callback,
        choose_picture: Callback,
    ) -> None:
        super().__init__()
        self.document = document
        self._theme = theme
        self._tasks = tasks
        self._map_of_form: EditableMap | None = None  # while a form covers the tabs, the map that it is about
        self.views = EditorViews(document, theme.inks)
        self.side = SidePanel(self._build_side(theme), PANEL_WIDTH, preferences)
        self.tool_buttons = self._build_tool_buttons()
        self._build_picture_controls(choose_picture)
        self._build_hint_and_notice()
        header = self._build_header(save=save, launch=launch, close=close)
        middle = column(self.views, self._hint, spacing=0)
        self.setLayout(window_layout(header, list(self.tool_buttons.values()), middle, self.side))

        document.changed.connect(self.refresh)
        document.notified.connect(self._show_notice)
        self.tabs.currentChanged.connect(self.refresh)
        self.routes_panel.options_changed.connect(self.refresh)
        self.routes_panel.sectors_clicked.connect(self.views.reveal)
        self.checks_panel.flaws_changed.connect(self._show_flaw_count)
        self.checks_panel.flaw_clicked.connect(self._show_flaw)
        self.views.map.double_clicked.connect(self._begin_naming)
        self.views.table.paste_asked.connect(partial(self._offer_paste, self.views.table))
        self.views.map.held.connect(self.checks_panel.hold)
        self._connect_sector_panel()
        self.use_tool(SelectTool if document.editable_map.sectors else DrawCountyTool)

    def detach(self) -> None:
        """Stop following the document. Qt deletes a replaced screen only later, and until then it must keep still."""
        self.document.changed.disconnect(self.refresh)
        self.document.notified.disconnect(self._show_notice)
        self.sector_panel.form.name_field.focus_changed.disconnect(self._refresh_spotlight)
        self.checks_panel.task.abandon()
        form = self.side_stack.currentWidget()
        if isinstance(form, CutForm):
            form.task.abandon()

    # Building

    def _build_side(self, theme: Theme) -> QWidget:
        self.sector_panel = SectorPanel(self.document, theme)
        self.province_panel = ProvincePanel(self.document)
        self.checks_panel = ChecksPanel(self.document, theme)
        self.routes_panel = RoutesPanel(self.document, theme)
        self.tabs = QTabWidget()
        self.tabs.addTab(self.sector_panel, _("Sector"))
        self.tabs.addTab(self.province_panel, _("Provinces"))
        self.tabs.addTab(self.checks_panel, _("Checks"))
        self.tabs.addTab(self.routes_panel, _("Routes"))
        self.side_stack = QStackedWidget()  # the tabs, and any form that covers them
        self.side_stack.addWidget(self.tabs)
        self._code_offer = CodeOffer(self.document)
        self._side_column = column(self.side_stack, self._code_offer, margin=10)
        self._side_column.setStretch(0, 1)
        return widget_of(self._side_column)

    def _connect_sector_panel(self) -> None:
        form = self.sector_panel.form
        form.cut_asked.connect(self._offer_cut)
        form.name_field.focus_changed.connect(self._refresh_spotlight)
        form.name_field.escaped.connect(self._stop_naming)
        naming = self.sector_panel.naming
        naming.sector_reached.connect(self.views.map.bring_to_be_named)
        naming.sector_reached.connect(lambda code: self.views.graph.reveal([code]))
        naming.paste_asked.connect(lambda plan: self._offer_paste(self.views.canvases[0], plan))

    def _build_tool_buttons(self) -> dict[type[Tool], QPushButton]:
        buttons: dict[type[Tool], QPushButton] = {}
        for tool_class, title, key, icon in tool_entries():
            tool_button = rail_button(icon, title, partial(self.use_tool, tool_class), key)
            tool_button.setEnabled(not (tool_class.needs_shapes and self.document.editable_map.is_graph))
            for canvas in (self.views.map, self.views.graph):
                shortcut(canvas, key, tool_button.click, only_in_focus=True)
            buttons[tool_class] = tool_button
        return buttons

    def _build_picture_controls(self, choose_picture: Callback) -> None:
        self._choose_picture = choose_picture
        self._picture_panel: PicturePanel | None = None  # it is built when the Picture tool is first taken
        self._opacity_slider = QSlider(Qt.Orientation.Horizontal)
        self._opacity_slider.setRange(0, _FULL_OPACITY)
        self._opacity_slider.setValue(round(_FULL_OPACITY * self.document.picture_opacity))
        self._opacity_slider.setFixedWidth(scaled(90))
        self._opacity_slider.valueChanged.connect(self._set_picture_opacity)
        self._opacity_row = widget_of(row(label(_("Picture"), "faint", wrap=False), self._opacity_slider))
        self._opacity_row.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.views.bar.addWidget(self._opacity_row)

    def _build_hint_and_notice(self) -> None:
        # The hint has a fixed height and the notice floats over the map, or the map would jump whenever they changed.
        self._hint = label(role="faint")
        self._hint.setContentsMargins(scaled(10), scaled(2), scaled(10), scaled(2))
        self._hint.setFixedHeight(scaled(40))
        self._notice = label()
        self._notice.setProperty("floats", True)
        self._notice.hide()
        self._notice_area = ScrollingMessage(self._notice, _TALLEST_NOTICE)
        self._notice_area.setParent(self)
        self._notice_area.verticalScrollBar().setAutoFillBackground(True)  # or the table would show through it

    def _build_header(self, *, save: Callback, launch: Callback, close: Callback) -> list[QWidget]:
        self._title = label(role="heading", wrap=False)
        self._title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._counts = label(wrap=False)
        if self.document.in_campaign:
            buttons = [button(_("Apply to the campaign"), launch, "small")]
        else:
            buttons = [button(_("Save"), save, "small"), button(_("Start a campaign"), launch, "small")]
        return [self._title, self._counts, *buttons, button(_("Close"), close, "small")]

    # What the master can do

    def finish_typing(self) -> None:
        """Store what is half typed. A field does so when it loses the focus, which a key or a menu does not take."""
        focused = QApplication.focusWidget() or self.window().focusWidget()
        table = self.views.table
        if isinstance(focused, TextField):
            focused.editingFinished.emit()
        elif focused and table.viewport().isAncestorOf(focused):
            table.commitData(focused)
            table.setFocus()

    def use_tool(self, tool_class: type[Tool]) -> None:
        self.views.use_tool(tool_class)
        for offered, tool_button in self.tool_buttons.items():
            tool_button.setChecked(offered is tool_class)
        if tool_class is ProvinceTool:
            self.tabs.setCurrentWidget(self.province_panel)
            self.document.select(())
        self.views.canvases[0].setFocus()
        self._show_notice("", "")
        self.refresh()

    def undo(self) -> None:
        """Take back a paste, a cut or a gesture that is half made or, if there is none, the last edit."""
        self.finish_typing()
        form = self.side_stack.currentWidget()
        if isinstance(form, PastePreview | CutForm):
            form.cancel()
            return
        had_gestures = [canvas.cancel_gesture() for canvas in self.views.canvases]
        if not any(had_gestures):
            self.document.undo()

    def select_all(self) -> None:
        """Select every cell if the table has the focus, and otherwise every sector."""
        if self.views.table.hasFocus():
            self.views.table.selectAll()
        else:
            self.document.select(self.document.editable_map.sectors)

    def merge(self) -> None:
        """Merge the selected sectors."""
        self.finish_typing()
        merge_selection(self.document)

    def trace(self, path: Path) -> None:
        """Read a picture in another thread, and lay it under the map. A map that is only a graph takes none."""
        map_ = self.document.editable_map
        if map_.is_graph:
            return

        def read_picture() -> BackgroundPicture:
            extent = extent_of(map_.mesh.shapes.values()) if map_.mesh.shapes else None
            return read_backdrop(path, extent)

        self._tasks.run(read_picture, self._lay_picture)

    def _lay_picture(self, backdrop: BackgroundPicture) -> None:
        lay_picture(self.document, backdrop)
        self._opacity_slider.setValue(_NEW_PICTURE_OPACITY)
        if self.document.editable_map.sectors:
            self.use_tool(PictureTool)  # it has still to be fitted
        self.views.map.fit()

    def _set_picture_opacity(self, steps: int) -> None:
        self.document.picture_opacity = steps / _FULL_OPACITY
        self.views.tool.shows_look = False  # or the slider would seem to do nothing
        self.views.refresh()
        self.views.map.update()

    def _begin_naming(self) -> None:
        """Put the cursor in the name of the sector that was double-clicked."""
        if isinstance(self.views.tool, SelectTool) and self.document.selection:
            self.tabs.setCurrentWidget(self.sector_panel)
            name_field = self.sector_panel.form.name_field
            name_field.setFocus()
            name_field.selectAll()

    def _stop_naming(self) -> None:
        self.views.canvases[0].setFocus()
        self.refresh()

    def _offer_cut(self) -> None:
        self.finish_typing()
        offer_cut(self.document, self.views, self.show_form)

    def _offer_paste(self, focused_after: QWidget, work_out_plan: Callable[[], PastePlan]) -> None:
        self._tasks.run(work_out_plan, partial(offer_paste, self.document, self._theme, self.show_form, focused_after))

    # Showing

    def refresh(self) -> None:
        """Show the document as it now is."""
        document = self.document
        panel = self.tabs.currentWidget()
        if self._map_of_form is not None and self._map_of_form is not document.editable_map:
            self.show_form(None)
        form = self.side_stack.currentWidget()
        if isinstance(form, CutForm) and form.codes != document.selection:
            self.show_form(None)
        self._title.setText(f"{document.title} •" if document.is_dirty else document.title)
        self._counts.setText(describe_counts(document.editable_map))
        self._hint.setText(self.views.tool.hint())
        self._refresh_picture_controls()
        self._code_offer.refresh()
        self.checks_panel.check_map()
        if isinstance(panel, SectorPanel | ProvincePanel | ChecksPanel | RoutesPanel):
            panel.refresh()
        self.views.overlay = self.routes_panel.marks if panel is self.routes_panel else Marks()
        self._refresh_spotlight()
        self.views.refresh()

    def _refresh_spotlight(self) -> None:
        selection = self.document.selection
        is_naming = self.sector_panel.form.name_field.is_in_use and len(selection) == 1
        self.views.spotlight(selection[0] if is_naming else None)

    def _refresh_picture_controls(self) -> None:
        """While the Picture tool is in use, its panel takes the place of the tabs."""
        tool = self.views.tool
        backdrop = self.document.editable_map.backdrop
        self._opacity_row.setVisible(backdrop is not None)
        has_panel = isinstance(tool, PictureTool) and self._map_of_form is None
        if has_panel and not self._picture_panel:
            self._picture_panel = PicturePanel(
                self.document, choose=self._choose_picture, fit=self._fit_picture, preview=self._preview_look
            )
            self._side_column.insertWidget(1, self._picture_panel, 1)
        self.side_stack.setVisible(not has_panel)
        if self._picture_panel:
            self._picture_panel.setVisible(has_panel)
            self._picture_panel.refresh()

    def _preview_look(self) -> None:
        self.views.tool.shows_look = True

    def _fit_picture(self) -> None:
        if isinstance(self.views.tool, PictureTool):
            self.views.tool.fit()
            self.views.map.setFocus()

    def show_form(self, form: QWidget | None) -> None:
        """Show a form in place of the tabs, until the map changes. None brings the tabs back."""
        if old_form := self.side_stack.widget(1):
            self.side_stack.removeWidget(old_form)
            old_form.deleteLater()
            if isinstance(old_form, CutForm):
                old_form.task.abandon()
                self.views.map.sketch([])
        self._map_of_form = self.document.editable_map if form else None
        if form:
            self.side_stack.setCurrentIndex(self.side_stack.addWidget(form))
        self._refresh_picture_controls()

    def _show_flaw_count(self) -> None:
        count = len(self.checks_panel.flaws)
        suffix = f" ({count})" if count else " ✓"
        self.tabs.setTabText(self.tabs.indexOf(self.checks_panel), _("Checks") + suffix)

    def _show_flaw(self, flaw: Flaw) -> None:
        map_ = self.document.editable_map
        self.document.select(code for code in flaw.sectors if code in map_.sectors)
        if self.views.map.isHidden():
            self.views.arrange("both")
        if flaw.place:
            self.views.map.look_at(flaw.place, flaw.size or map_.mesh.usual_sector_size)

    def _show_notice(self, text: str, tone: str) -> None:
        show_message(self._notice, text, tone)
        self._place_notice()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._place_notice()

    def _place_notice(self) -> None:
        """Put the notice over the bottom left corner of the map."""
        notice = self._notice_area
        text_width = notice.fontMetrics().size(0, self._notice.text()).width()
        wanted_width = text_width + scaled(_NOTICE_PADDING) + notice.verticalScrollBar().sizeHint().width()
        width = min(wanted_width, self._hint.width() - 2 * _NOTICE_MARGIN)
        notice.setFixedWidth(max(0, width))
        notice.fit()
        # Clicks go through to the map, unless there is something to scroll.
        is_whole = notice.height() < scaled(_TALLEST_NOTICE)
        notice.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, is_whole)
        left = self._hint.x() + _NOTICE_MARGIN
        top = self.height() - self._hint.height() - notice.height() - _NOTICE_MARGIN
        notice.move(left, top)
        notice.raise_()
