"""The window's content while a map is edited: the tools, the views and the panels."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QSizePolicy, QSlider, QStackedWidget, QTabWidget, QWidget

from voevoda.base.language import _
from voevoda.map_editor.document import Document
from voevoda.map_editor.panels.checks import ChecksPanel
from voevoda.map_editor.panels.provinces import ProvincePanel
from voevoda.map_editor.panels.routes import RoutesPanel
from voevoda.map_editor.panels.sectors import SectorPanel
from voevoda.map_editor.tools.marking import Label, Link, MovePicture, Paint, Select, with_backdrop
from voevoda.map_editor.tools.shaping import DrawCounty, DrawSea, Points, Split
from voevoda.map_editor.tools.tool import Tool, merge_chosen
from voevoda.map_editor.views import Views
from voevoda.maps.analysis.checks import Flaw, count_of
from voevoda.maps.formats.pictures import read_backdrop
from voevoda.maps.model.editable_map import Plan
from voevoda.maps.model.shapes import extent_of
from voevoda.painting.map.marks import Marks
from voevoda.ui.fields import Line
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import Do, button, column, framed, holding, label, row, say, shortcut

PANEL_WIDTH = 372


class Editor(QWidget):
    def __init__(
        self, document: Document, theme: Theme, *, save: Do, launch: Do, close: Do, choose_picture: Do
    ) -> None:
        super().__init__()
        self.document = document
        views = self.views = Views(document, theme.inks)
        self.sector, self.provinces = SectorPanel(document, theme), ProvincePanel(document)
        self.checks, self.routes = ChecksPanel(document, theme), RoutesPanel(document, theme)
        self.tabs, self.panels = QTabWidget(), QStackedWidget()
        for panel, text in (
            (self.sector, _("Sector")),
            (self.provinces, _("Provinces")),
            (self.checks, _("Checks")),
            (self.routes, _("Routes")),
        ):
            self.tabs.addTab(panel, text)
        self.panels.addWidget(self.tabs)
        side = holding(column(self.panels, margin=10))
        side.setFixedWidth(PANEL_WIDTH)

        tools: list[tuple[type[Tool], str, str]] = [
            (Select, _("Select"), "V"),
            (DrawCounty, _("County"), "C"),
            (DrawSea, _("Sea"), "S"),
            (Split, _("Split"), "X"),
            (Points, _("Borders"), "B"),
            (Paint, _("Provinces"), "P"),
            (Link, _("Links"), "L"),
            (Label, _("Labels"), "T"),
            (MovePicture, _("Picture"), "I"),
        ]
        self.rail = {kind: button(text, partial(self.take, kind), "rail") for kind, text, _key in tools}
        for kind, _text, key in tools:
            self.rail[kind].setCheckable(True)
            self.rail[kind].setToolTip(key)
            self.rail[kind].setEnabled(not (kind.needs_shapes and document.plan.is_graph))
            for canvas in (views.map, views.graph):
                shortcut(canvas, key, self.rail[kind].click, only_in_focus=True)

        self._choose_picture = button(_("Choose a picture…"), choose_picture, "small")
        remove = partial(document.edit, _("Picture"), partial(with_backdrop, backdrop=None))
        self._remove_picture = button(_("Remove it"), remove, "small")
        self.opacity = QSlider(Qt.Orientation.Horizontal)
        self.opacity.setRange(0, 20)
        self.opacity.setValue(round(20 * document.tracing))
        self.opacity.setFixedWidth(90)
        self.opacity.valueChanged.connect(self._fade)
        self._tracing = holding(row(label(_("Picture"), "faint", wrap=False), self.opacity))
        self._tracing.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        for widget in (self._choose_picture, self._remove_picture, self._tracing):
            views.bar.addWidget(widget)

        self.title, self.counts = label(role="heading", wrap=False), label(wrap=False)
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.hint, self.notice = label(role="faint"), label()
        self.hint.setContentsMargins(10, 2, 10, 2)
        self.hint.setFixedHeight(40)  # or the map would jump with every change of tool
        # Over the map, for the same reason.
        self.notice.setParent(self)
        self.notice.setProperty("floats", True)
        self.notice.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.notice.hide()
        if document.in_campaign:
            leave = [button(_("Apply to the campaign"), launch, "small")]
        else:
            leave = [button(_("Save"), save, "small"), button(_("Start a campaign"), launch, "small")]
        header = [self.title, self.counts, *leave, button(_("Close"), close, "small")]
        self.setLayout(framed(header, list(self.rail.values()), column(views, self.hint, spacing=0), side))

        document.changed.connect(self.refresh)
        document.told.connect(self.tell)
        self.tabs.currentChanged.connect(self.refresh)
        self.routes.changed.connect(self.refresh)
        self.routes.pointed.connect(views.reveal)
        self.checks.counted.connect(self._count_flaws)
        self.checks.pointed.connect(self._show_flaw)
        views.map.double_clicked.connect(self._name_chosen)
        self._form_for: Plan | None = None
        self.take(Select if document.plan.sectors else DrawCounty)

    def detach(self) -> None:
        """Qt deletes a replaced editor only later, and until then it must not answer the document."""
        self.document.changed.disconnect(self.refresh)
        self.document.told.disconnect(self.tell)
        self.checks.task.abandon()

    def finish_typing(self) -> None:
        """A key or a menu does not take the focus from a field, which stores its text only then."""
        typed_in = QApplication.focusWidget() or self.window().focusWidget()
        if isinstance(typed_in, Line):
            typed_in.editingFinished.emit()
        elif typed_in and self.views.table.viewport().isAncestorOf(typed_in):
            self.views.table.commitData(typed_in)
            self.views.table.setFocus()

    def take(self, kind: type[Tool]) -> None:
        self.views.take(kind)
        for one, its_button in self.rail.items():
            its_button.setChecked(one is kind)
        if kind is Paint:
            self.tabs.setCurrentWidget(self.provinces)
            self.document.choose(())
            self.opacity.setValue(min(self.opacity.value(), 5))  # or the picture would hide the paint
        self.views.canvases[0].setFocus()
        self.tell("", "")
        self.refresh()

    def undo(self) -> None:
        self.finish_typing()
        if not sum(canvas.let_go() for canvas in self.views.canvases):
            self.document.undo()

    def choose_all(self) -> None:
        self.views.table.selectAll() if self.views.table.hasFocus() else self.document.choose(
            self.document.plan.sectors
        )

    def merge(self) -> None:
        self.finish_typing()
        merge_chosen(self.document)

    def tell(self, text: str, tone: str) -> None:
        say(self.notice, text, tone)
        self._place_notice()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._place_notice()

    def _place_notice(self) -> None:
        width = min(self.notice.fontMetrics().size(0, self.notice.text()).width() + 26, self.hint.width() - 16)
        height = min(self.notice.heightForWidth(width), 160)
        self.notice.setGeometry(self.hint.x() + 8, self.height() - self.hint.height() - height - 8, width, height)
        self.notice.raise_()

    def show_form(self, form: QWidget | None) -> None:
        """In the place of the tabs, until the map changes."""
        if old := self.panels.widget(1):
            self.panels.removeWidget(old)
            old.deleteLater()
        self._form_for = self.document.plan if form else None
        if form:
            self.panels.setCurrentIndex(self.panels.addWidget(form))

    def trace(self, path: Path) -> None:
        def change(plan: Plan) -> Plan:
            over = extent_of(plan.mesh.shapes.values()) if plan.mesh.shapes else None
            return with_backdrop(plan, read_backdrop(path, over))

        if not self.document.plan.is_graph and self.document.edit(_("Picture"), change):
            self.opacity.setValue(12)
            self.views.map.fit()

    def refresh(self) -> None:
        document, panel = self.document, self.tabs.currentWidget()
        if self._form_for not in (None, document.plan):
            self.show_form(None)
        self.title.setText(document.title + " •" * document.is_dirty)
        self.counts.setText(count_of(document.plan))
        self.hint.setText(self.views.tool.hint())
        moves_picture, has_picture = isinstance(self.views.tool, MovePicture), document.plan.backdrop is not None
        self._choose_picture.setVisible(moves_picture)
        self._remove_picture.setVisible(moves_picture and has_picture)
        self._tracing.setVisible(has_picture)
        self.checks.check()
        if isinstance(panel, SectorPanel | ProvincePanel | ChecksPanel | RoutesPanel):
            panel.refresh()
        self.views.overlay = self.routes.marks if panel is self.routes else Marks()
        self.views.refresh()

    def _fade(self, steps: int) -> None:
        self.document.tracing = steps / 20
        self.views.refresh()
        self.views.map.update()

    def _count_flaws(self) -> None:
        count = len(self.checks.flaws)
        self.tabs.setTabText(self.tabs.indexOf(self.checks), _("Checks") + (f" ({count})" if count else " ✓"))

    def _show_flaw(self, flaw: Flaw) -> None:
        self.document.choose(code for code in flaw.sectors if code in self.document.plan.sectors)
        if self.views.map.isHidden():
            self.views.lay_out("both")
        if flaw.place:
            self.views.map.look_at(flaw.place, flaw.size or self.document.plan.mesh.size)

    def _name_chosen(self) -> None:
        if isinstance(self.views.tool, Select) and self.document.chosen:
            self.tabs.setCurrentWidget(self.sector)
            self.sector.lines["name"].setFocus()
            self.sector.lines["name"].selectAll()
