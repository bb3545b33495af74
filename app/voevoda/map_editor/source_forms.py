"""The forms that make a map: from a file, or from a seed. Each shows what it would make."""

import secrets
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import cast

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QProgressBar, QWidget

from voevoda.base import progress
from voevoda.base.language import _
from voevoda.maps.analysis.checks import count_of
from voevoda.maps.edit.seas import MOST_SEAS
from voevoda.maps.formats.importer import MOST_TOLERANCE, WHOLE, Choices, Import, Imported
from voevoda.maps.formats.map_file import read_plan
from voevoda.maps.generate.generator import MOST_COUNTIES, MOST_PROVINCES, Pattern, Wishes, generate
from voevoda.maps.model.editable_map import Plan
from voevoda.painting.map.outlines import Outlines
from voevoda.ui.fields import Choice, form, number
from voevoda.ui.page import Page, Toned
from voevoda.ui.tasks import Task
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import Do, button, column, holding, label, row, say

_PAUSE_MS = 300  # for the next digit


Work = Callable[[], Plan | Imported]


def _ready_to_paint(work: Work) -> tuple[Plan | Imported, Outlines]:
    """A large map's first painting would otherwise stop the window."""
    with progress.stage(0, 0.85):
        result = work()
    outlines = Outlines(result if isinstance(result, Plan) else result.plan)
    for done, code in enumerate(outlines.plan.sectors):
        for prepare in (outlines.fill, outlines.trim, outlines.anchor):
            prepare(code)
        progress.report(0.85 + 0.15 * done / len(outlines.plan.sectors))
    return result, outlines


class SourceForm(QWidget):
    changed = Signal()
    shows_links = False
    is_repeatable = False  # the same map could be had again in a moment

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.plan: Plan | None = None
        self.outlines = Outlines(Plan())
        self.task, self.page, self.bar = Task(self), Page(theme), QProgressBar(maximum=100)
        self.busy = holding(row(self.bar, button(_("Cancel"), self._cancel)))
        self.busy.hide()
        self.task.progressed.connect(lambda share: self.bar.setValue(round(100 * share)))
        self.task.refused.connect(lambda refusal: self.refuse(refusal.problems))
        self.task.stopped.connect(lambda: self.refuse(()))
        self.task.done.connect(self._done)

    def opened(self) -> None:
        pass

    def made(self, result: Plan | Imported) -> None:
        self.show_result(self.outlines.plan)

    def _done(self, done: tuple[Plan | Imported, Outlines]) -> None:
        result, self.outlines = done
        self.made(result)

    def work(self, work: Work, after_ms: int = 0) -> None:
        self.task.start(partial(_ready_to_paint, work), after_ms)
        self.bar.setValue(0)
        self.busy.show()
        self.changed.emit()

    def _cancel(self) -> None:
        self.task.abandon()
        self.show_result(None, _("Cancelled."))

    def refuse(self, problems: tuple[str, ...]) -> None:
        self.show_result(None, *(Toned(problem, "error") for problem in problems[:50]))

    def show_result(self, plan: Plan | None, *remarks: str | Toned) -> None:
        self.plan = plan
        self.busy.hide()
        with self.page as page:
            if plan:
                page.heading(count_of(plan))
            for remark in remarks:
                page.line(remark, gap=6)
        self.changed.emit()


class ImportForm(SourceForm):
    def __init__(self, theme: Theme, choose: Do) -> None:
        super().__init__(theme)
        self._import: Import | None = None
        self._choices = Choices()
        self.file = label()
        self.layer = Choice(lambda key: self._choose(layer=key, name_field=None, province_field=None, blue_is_sea=None))
        self.names = Choice(lambda key: self._choose(name_field=key))
        self.provinces = Choice(lambda key: self._choose(province_field=key))
        self.tolerance, self.seas = (
            QDoubleSpinBox(maximum=MOST_TOLERANCE, decimals=1, suffix=" %"),
            number(0, MOST_SEAS, 0),
        )
        self.tolerance.setToolTip(_("Also link regions that are up to T% of a usual region's size apart."))
        self.tolerance.valueChanged.connect(lambda value: self._choose(_PAUSE_MS, tolerance=value))
        self.seas.valueChanged.connect(lambda value: self._choose(_PAUSE_MS, seas=value))
        self.lonlat, self.blue = QCheckBox(_("Longitude and latitude")), QCheckBox(_("Blue regions are sea"))
        self.lonlat.clicked.connect(lambda ticked: self._choose(lonlat=ticked))
        self.blue.clicked.connect(lambda ticked: self._choose(blue_is_sea=ticked))
        self.links = QCheckBox(_("Show the links"))
        self.links.setChecked(True)
        self.shows_links = True
        self.links.clicked.connect(self._show_links)
        self._form = form(
            (_("Layer"), self.layer),
            (_("Names"), self.names),
            (_("Provinces"), self.provinces),
            (_("Tolerance"), self.tolerance),
            (_("Sea sectors around"), self.seas),
        )
        self._options = holding(column(self._form, self.lonlat, self.blue, self.links))
        self._options.hide()
        self.setLayout(column(button(_("Choose a file…"), choose), self.file, self._options, self.busy, self.page))
        about = _(
            "A picture with a colour for each region or with black borders (PNG, JPEG, BMP), an SVG drawing, GeoJSON, "
            "or an export from Azgaar's Fantasy Map Generator. You can also drop the file on this window."
        )
        self.show_result(None, Toned(about, "faint"))

    def read(self, path: Path) -> None:
        self._import, self._choices, self.plan = None, Choices(), None
        self.tolerance.setValue(0)
        self.seas.setValue(0)
        self._import = Import(path)
        self._options.hide()
        self.page.clear()
        say(self.file, path.name)
        self._choose()

    def _choose(self, after_ms: int = 0, **changes: object) -> None:
        if self._import:
            self._choices = self._choices._replace(**changes)  # type: ignore[arg-type]
            self.work(partial(self._import.run, self._choices), after_ms)

    def _show_links(self, ticked: bool) -> None:
        self.shows_links = ticked
        self.changed.emit()

    def made(self, imported: Plan | Imported) -> None:
        assert isinstance(imported, Imported)
        choices = self._choices = imported.choices
        fields = {"": "—"} | {field: f"{field} ({sample})" for field, sample in imported.fields.items()}
        self.layer.offer(
            {one: _("the whole drawing") if one == WHOLE else one for one in imported.layers}, choices.layer
        )
        self.names.offer(fields, choices.name_field)
        self.provinces.offer(fields, choices.province_field)
        self._form.setRowVisible(self.layer, bool(imported.layers))
        for choice in (self.names, self.provinces):
            self._form.setRowVisible(choice, bool(imported.fields))
        for box, ticked in ((self.lonlat, choices.lonlat), (self.blue, choices.blue_is_sea)):
            box.setVisible(ticked is not None)
            box.setChecked(bool(ticked))
        self._options.show()
        self.show_result(imported.plan, *(Toned(one, "warning") for one in imported.remarks))


class GenerateForm(SourceForm):
    is_repeatable = True

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        usual = Wishes()
        self.pattern = Choice(lambda _key: self._generate())
        self.pattern.offer({"land": _("A continent"), "square": _("Squares"), "hex": _("Hexagons")}, usual.pattern)
        self.seed, self.counties = number(0, 999_999_999, usual.seed), number(1, MOST_COUNTIES, usual.counties)
        self.provinces, self.seas = number(0, MOST_PROVINCES, usual.provinces), number(0, MOST_SEAS, usual.seas)
        self.columns = number(0, 200, 0)
        self.columns.setSpecialValueText(_("any"))
        for box in (self.seed, self.counties, self.provinces, self.seas, self.columns):
            box.valueChanged.connect(lambda: self._generate(_PAUSE_MS))
        self._form = form(
            (_("Pattern"), self.pattern),
            (_("Provinces"), self.provinces),
            (_("Counties"), self.counties),
            (_("Sea sectors"), self.seas),
            (_("Columns"), self.columns),
            (_("Seed"), self.seed),
        )
        self.setLayout(column(self._form, button(_("Another map"), self._another), self.busy, self.page))

    def opened(self) -> None:
        if not self.plan and not self.task.is_busy:
            self._generate()

    def _another(self) -> None:
        self.seed.setValue(secrets.randbelow(100_000))
        self._generate()

    def _generate(self, after_ms: int = 0) -> None:
        self._form.setRowVisible(self.columns, self.pattern.key != "land")
        seed, provinces, counties, seas = (box.value() for box in (self.seed, self.provinces, self.counties, self.seas))
        wishes = Wishes(seed, provinces, counties, seas, cast(Pattern, self.pattern.key), self.columns.value())
        self.work(partial(generate, wishes), after_ms)


class ReadyForm(SourceForm):
    is_repeatable = True

    def __init__(self, theme: Theme, maps: dict[str, Path]) -> None:
        super().__init__(theme)
        self.map = Choice(lambda _key: self.opened())
        self.map.offer({name: name for name in maps}, next(iter(maps)))
        self._maps = maps
        self.setLayout(
            column(form((_("Map"), self.map)), label(_("You will edit a copy."), "faint"), self.busy, self.page)
        )

    def opened(self) -> None:
        path = self._maps[self.map.key]
        self.work(lambda: read_plan(path))
