"""The form that makes a map from a seed."""

import secrets
from functools import partial
from typing import cast

from PySide6.QtWidgets import QCheckBox

from voevoda.base.language import _
from voevoda.map_editor.new_map.source_form import TYPING_PAUSE_MS, SourceForm
from voevoda.maps.edit.seas import MOST_SEAS
from voevoda.maps.generate.generator import MOST_COUNTIES, MOST_PROVINCES, GeneratorOptions, MapPattern, generate
from voevoda.ui.fields import ChoiceBox, form_layout, number_box
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import button, column

_LARGEST_SEED = 999_999_999
_RANDOM_SEEDS = 100_000  # a seed that the program draws is below this
_MOST_COLUMNS = 200


class GenerateForm(SourceForm):
    """Generates a continent or a grid, and does so again whenever a field changes."""

    is_repeatable = True

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        defaults = GeneratorOptions()
        patterns = {"land": _("A continent"), "square": _("Squares"), "hex": _("Hexagons")}
        self._pattern = ChoiceBox(lambda _key: self._generate())
        self._pattern.offer(patterns, defaults.pattern)
        self._seed = number_box(0, _LARGEST_SEED, defaults.seed)
        self._counties = number_box(1, MOST_COUNTIES, defaults.counties)
        self._provinces = number_box(0, MOST_PROVINCES, defaults.provinces)
        self._seas = number_box(0, MOST_SEAS, defaults.seas)
        self._columns = number_box(0, _MOST_COLUMNS, 0)
        self._columns.setSpecialValueText(_("any"))
        for box in (self._seed, self._counties, self._provinces, self._seas, self._columns):
            box.valueChanged.connect(lambda: self._generate(after_ms=TYPING_PAUSE_MS))
        self._fair = QCheckBox(_("Even out the provinces"))
        self._fair.setChecked(True)
        self._fair.toggled.connect(lambda: self._generate())
        self._form = form_layout(
            (_("Pattern"), self._pattern),
            (_("Provinces"), self._provinces),
            (_("Counties"), self._counties),
            (_("Sea sectors"), self._seas),
            (_("Columns"), self._columns),
            (_("Seed"), self._seed),
        )
        another_button = button(_("Another map"), self._generate_another)
        self.setLayout(column(self._form, self._fair, another_button, self.progress_row, self.page))

    def opened(self) -> None:
        if not self.editable_map and not self.task.is_busy:
            self._generate()

    def _generate_another(self) -> None:
        self._seed.setValue(secrets.randbelow(_RANDOM_SEEDS))
        self._generate()

    def _generate(self, after_ms: int = 0) -> None:
        self._form.setRowVisible(self._columns, self._pattern.key != "land")
        wishes = GeneratorOptions(
            seed=self._seed.value(),
            provinces=self._provinces.value(),
            counties=self._counties.value(),
            seas=self._seas.value(),
            pattern=cast(MapPattern, self._pattern.key),
            columns=self._columns.value(),
            fair=self._fair.isChecked(),
        )
        self.start_making(partial(generate, wishes), after_ms)
