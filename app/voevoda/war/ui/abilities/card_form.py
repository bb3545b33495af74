"""An ability card as a form. It says the same as the notation."""

from functools import partial
from typing import TypeVar

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QBoxLayout, QScrollArea

from voevoda.base.language import Name, _
from voevoda.ui.widgets import button, column, label, row, widget_of
from voevoda.war.rules.model.ability import MOST_LINES, Ability, Bonus, Effect
from voevoda.war.ui.abilities.form_parts import BonusPart, EffectPart, FormPart, HeadPart

PartT = TypeVar("PartT", EffectPart, BonusPart)

# The notation may hold more lines than a card can have, and the form shows some of the excess.
_MOST_PARTS = 2 * MOST_LINES


class CardForm(QScrollArea):
    """Shows a card as its head, a part for each effect and a part for each bonus."""

    edited = Signal(object)  # the card, with no name

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.head = HeadPart()
        self.head.changed.connect(self._part_changed)
        self.effects: list[EffectPart] = []
        self.bonuses: list[BonusPart] = []
        self._effects_layout = column()
        self._bonuses_layout = column()
        self._add_effect_button = button(_("Add an effect"), self._add_effect, "small")
        self._add_bonus_button = button(_("Add a bonus"), self._add_bonus, "small")
        body = column(
            self.head,
            row(label(_("Effects"), "heading", wrap=False), None, self._add_effect_button),
            self._effects_layout,
            row(label(_("Bonuses"), "heading", wrap=False), None, self._add_bonus_button),
            self._bonuses_layout,
            None,
        )
        self.setWidget(widget_of(body))

    def show_card(self, card: Ability) -> None:
        """Fill the form from a card, without a signal."""
        self.head.show_tags(card.tags)
        self.head.show_zone(card.zone)
        effects = card.effects[:_MOST_PARTS]
        bonuses = card.bonuses[:_MOST_PARTS]
        self._set_part_count(self.effects, EffectPart, self._effects_layout, len(effects))
        self._set_part_count(self.bonuses, BonusPart, self._bonuses_layout, len(bonuses))
        for effect_part, effect in zip(self.effects, effects, strict=True):
            effect_part.show_effect(effect)
        for bonus_part, bonus in zip(self.bonuses, bonuses, strict=True):
            bonus_part.show_bonus(bonus)
        self._add_effect_button.setEnabled(len(card.effects) < MOST_LINES)
        self._add_bonus_button.setEnabled(len(card.bonuses) < MOST_LINES)

    def _set_part_count(self, parts: list[PartT], part_type: type[PartT], layout: QBoxLayout, count: int) -> None:
        while len(parts) < count:
            part = part_type()
            part.changed.connect(self._part_changed)
            part.removed.connect(partial(self._remove, part))
            parts.append(part)
            layout.addWidget(part)
        while len(parts) > count:
            part = parts.pop()
            part.hide()
            part.deleteLater()

    def _read_card(self, without: FormPart | None = None) -> Ability:
        effects = tuple(part.read_effect() for part in self.effects if part is not without)
        bonuses = tuple(part.read_bonus() for part in self.bonuses if part is not without)
        return Ability(Name(), effects, self.head.read_tags(), self.head.read_zone(), bonuses)

    def _part_changed(self) -> None:
        self._change_to(self._read_card())

    def _remove(self, part: FormPart) -> None:
        self._change_to(self._read_card(without=part))

    def _add_effect(self) -> None:
        card = self._read_card()
        effect = Effect("strength", "self", "own", amount=1)
        self._change_to(replace(card, effects=(*card.effects, effect)))

    def _add_bonus(self) -> None:
        card = self._read_card()
        bonus = Bonus(Name(_("Bonus {number}", number=len(self.bonuses) + 1)), size=1)
        self._change_to(replace(card, bonuses=(*card.bonuses, bonus)))

    def _change_to(self, card: Ability) -> None:
        self.show_card(card)
        self.edited.emit(card)
