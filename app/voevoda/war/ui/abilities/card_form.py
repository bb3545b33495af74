"""An ability card as a form. It says the same as the notation."""

from functools import partial
from typing import Any, TypeVar

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QBoxLayout, QScrollArea

from voevoda.base.language import Name, _
from voevoda.ui.fields import form
from voevoda.ui.widgets import button, column, holding, label, row
from voevoda.war.rules.model.ability import MOST_LINES, Ability, Bonus, Effect, Tags
from voevoda.war.rules.model.zone import LETTERS, LONGEST_RANGE, Zone
from voevoda.war.text.abilities import condition_names, shape_names
from voevoda.war.ui.abilities.lines import BonusPart, EffectPart, Part, key_of, put

P = TypeVar("P", EffectPart, BonusPart)

_USES = ("when", "passive", "form", "side")
_CENTRES = {"": None, "+0": True, "-0": False}


class HeadPart(Part):
    """The tags and the zone."""

    def __init__(self) -> None:
        super().__init__()
        self._tags = Tags()
        self.least, self.most = self.spin(_("from"), 0), self.spin(_("up to"), 0)
        self.use, self.shape, self.centre = self.choice(_("Use")), self.choice(_("Zone")), self.choice(_("Centre"))
        self.multi, self.near = self.tick(_("Repeats")), self.tick(_("From the form, only nearby"))
        self.range, self.prime = self.spin(_("steps:"), -1, LONGEST_RANGE), self.tick(_("Past obstacles"))
        self.range.setSpecialValueText(_("no limit"))
        self.range.setToolTip(_("Go below 0 for no limit"))
        lines = form(
            (_("Energy"), row(self.least, self.most)),
            (_("Use"), self.use),
            ("", row(self.multi, self.near, None)),
            (_("Zone"), self.shape),
            ("", row(self.range, self.centre)),
            ("", self.prime),
        )
        self.setLayout(column(lines, margin=6))

    def show_head(self, tags: Tags, zone: Zone | None) -> None:
        self._tags = tags
        uses = {
            "": _("played as an action"),
            "side any": _("side action, where it is written"),
            "side before": _("side action, before the others"),
            "side after": _("side action, after the others"),
            "form": _("played on the global form"),
            "passive": _("passive"),
        } | {f"when {key}": _("when {condition}", condition=text) for key, text in condition_names().items()}
        chosen = (f"{key} {value}".removesuffix(" True") for key in _USES if (value := getattr(tags, key)))
        self.use.offer(uses, next(chosen, ""))
        shapes = {str(key): f"{LETTERS[key]}  {text}" for key, text in shape_names().items()}
        self.shape.offer({"": _("none: its sector and those next to it"), **shapes}, zone.shape if zone else "")
        centres = {"": _("centre if it applies"), "+0": _("with the centre"), "-0": _("without the centre")}
        self.centre.offer(centres, next(key for key, mark in _CENTRES.items() if mark == (zone and zone.centre)))
        put((self.least, tags.price[0]), (self.most, tags.price[1]), (self.multi, tags.multi), (self.near, tags.near))
        put(
            (self.range, (-1 if zone.range is None else zone.range) if zone else 1),
            (self.prime, bool(zone and zone.prime)),
        )
        for widget in (self.range, self.prime, self.centre):
            widget.setEnabled(zone is not None)

    @property
    def tags(self) -> Tags:
        (key, _gap, value), least, most = self.use.key.partition(" "), self.least.value(), self.most.value()
        was = self._tags.price
        if least != was[0]:  # one price stays one
            most = least if was[0] == was[1] else max(least, most)
        use: dict[str, Any] = {key: value or True} if key else {}
        return Tags((min(least, most), most), multi=self.multi.isChecked(), near=self.near.isChecked(), **use)

    @property
    def zone(self) -> Zone | None:
        steps = None if self.range.value() < 0 else self.range.value()
        return (
            Zone(key_of(self.shape), steps, self.prime.isChecked(), _CENTRES[self.centre.key])
            if self.shape.key
            else None
        )


class CardForm(QScrollArea):
    edited = Signal(object)  # the card, with no name

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.head, self.effects, self.bonuses = HeadPart(), list[EffectPart](), list[BonusPart]()
        self.head.changed.connect(self._changed)
        self._effect_rows, self._bonus_rows = column(), column()
        self._add_effect = button(_("Add an effect"), partial(self._add, Effect("strength", "self", "own", 1)), "small")
        self._add_bonus = button(_("Add a bonus"), self._add_a_bonus, "small")
        body = column(
            self.head,
            row(label(_("Effects"), "heading", wrap=False), None, self._add_effect),
            self._effect_rows,
            row(label(_("Bonuses"), "heading", wrap=False), None, self._add_bonus),
            self._bonus_rows,
            None,
        )
        self.setWidget(holding(body))

    def _fit(self, parts: list[P], kind: type[P], rows: QBoxLayout, count: int) -> None:
        while len(parts) < count:
            parts.append(part := kind())
            part.changed.connect(self._changed)
            part.removed.connect(partial(self._changed, part))
            rows.addWidget(part)
        while len(parts) > count:
            parts[-1].hide()
            parts.pop().deleteLater()

    def show_card(self, card: Ability) -> None:
        self.head.show_head(card.tags, card.zone)
        self._fit(self.effects, EffectPart, self._effect_rows, min(len(card.effects), 2 * MOST_LINES))
        self._fit(self.bonuses, BonusPart, self._bonus_rows, min(len(card.bonuses), 2 * MOST_LINES))
        for part, effect in zip(self.effects, card.effects, strict=False):
            part.show_line(effect)
        for other, bonus in zip(self.bonuses, card.bonuses, strict=False):
            other.show_line(bonus)
        self._add_effect.setEnabled(len(card.effects) < MOST_LINES)
        self._add_bonus.setEnabled(len(card.bonuses) < MOST_LINES)

    def _card(self, without: Part | None = None) -> Ability:
        effects = tuple(part.line for part in self.effects if part is not without)
        bonuses = tuple(part.line for part in self.bonuses if part is not without)
        return Ability(Name(), effects, self.head.tags, self.head.zone, bonuses)

    def _changed(self, without: Part | None = None) -> None:
        self._offer(self._card(without))

    def _add_a_bonus(self) -> None:
        self._add(Bonus(Name(_("Bonus {number}", number=len(self.bonuses) + 1)), size=1))

    def _add(self, line: Effect | Bonus) -> None:
        card = self._card()
        if isinstance(line, Effect):
            self._offer(replace(card, effects=(*card.effects, line)))
        else:
            self._offer(replace(card, bonuses=(*card.bonuses, line)))

    def _offer(self, card: Ability) -> None:
        self.show_card(card)
        self.edited.emit(card)
