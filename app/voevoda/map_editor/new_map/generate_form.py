"""The form that makes a map from a seed."""

import secrets
from functools import partial
from typing import cast

from PySide6.QtCore import QSignalBlocker

from voevoda.base.language import _
from voevoda.map_editor.new_map.source_form import TYPING_PAUSE_MS, SourceForm
from voevoda.maps.edit.seas import MOST_SEAS
from voevoda.maps.generate.generator import MOST_COUNTIES, MOST_PROVINCES, GeneratorOptions, MapPattern, generate
from voevoda.maps.generate.round_land import nearest_round_counts
from voevoda.ui.fields import ChoiceBox, form_layout, number_box
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import button, column, label

_LARGEST_SEED = 999_999_999
_RANDOM_SEEDS = 100_000  # a seed that the program draws is below this
_MOST_COLUMNS = 200


class GenerateForm(SourceForm):
    """Generates a continent, a round land or a grid, and does so again whenever a field changes."""

    is_repeatable = True

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        defaults = GeneratorOptions()
        patterns = {
            "land": _("A continent"),
            "round": _("A round land, alike for all"),
            "square": _("Squares"),
            "hex": _("Hexagons"),
        }
        self._pattern = ChoiceBox(lambda _key: self._change_pattern())
        self._pattern.offer(patterns, defaults.pattern)
        self._seed = number_box(0, _LARGEST_SEED, defaults.seed)
        self._counties = number_box(1, MOST_COUNTIES, defaults.counties)
        self._provinces = number_box(0, MOST_PROVINCES, defaults.provinces)
        self._seas = number_box(0, MOST_SEAS, defaults.seas)
        self._columns = number_box(0, _MOST_COLUMNS, 0)
        self._columns.setSpecialValueText(_("any"))
        for box in (self._seed, self._counties, self._provinces, self._seas, self._columns):
            box.valueChanged.connect(lambda: self._generate(after_ms=TYPING_PAUSE_MS))
        for box in (self._counties, self._provinces):
            box.editingFinished.connect(self._show_good_count)
        hint = label(_("For a fair war, choose the round land."), "faint")
        self._form = form_layout(
            (_("Pattern"), self._pattern),
            (_("Provinces"), self._provinces),
            (_("Counties"), self._counties),
            (_("Sea sectors"), self._seas),
            (_("Columns"), self._columns),
            (_("Seed"), self._seed),
        )
        another_button = button(_("Another map"), self._generate_another)
        self.setLayout(column(self._form, hint, another_button, self.progress_row, self.page))

    def opened(self) -> None:
        if not self.editable_map and not self.task.is_busy:
            self._generate()

    def _generate_another(self) -> None:
        self._seed.setValue(secrets.randbelow(_RANDOM_SEEDS))
        self._generate()

    def _change_pattern(self) -> None:
        self._show_good_count()
        self._generate()

    def _good_count(self) -> int:
        """Return the count of counties that suits the pattern, and is nearest to the one in the field."""
        wished = self._counties.value()
        if self._pattern.key != "round":
            return wished
        counts = [count for count in nearest_round_counts(wished, self._provinces.value()) if count <= MOST_COUNTIES]
        return min(counts, key=lambda count: abs(count - wished))

    def _show_good_count(self) -> None:
        """Put the count that is used into the field. This waits until typing is over, so as not to spoil a number."""
        with QSignalBlocker(self._counties):
            self._counties.setValue(self._good_count())

    def _generate(self, after_ms: int = 0) -> None:
        self._form.setRowVisible(self._columns, self._pattern.key in {"square", "hex"})
        wishes = GeneratorOptions(
            seed=self._seed.value(),
            provinces=self._provinces.value(),
            counties=self._good_count(),
            seas=self._seas.value(),
            pattern=cast(MapPattern, self._pattern.key),
            columns=self._columns.value(),
        )
        self.start_making(partial(generate, wishes), after_ms)
