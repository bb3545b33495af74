"""The framed parts of an ability card's form: its head, one effect, and one bonus."""

from typing import Any, get_args

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QFrame, QLineEdit, QSpinBox, QWidget

from voevoda.base.checked_fields import LONGEST_NAME
from voevoda.base.language import Name, _
from voevoda.ui.fields import ChoiceBox, form_layout, number_box
from voevoda.ui.scale import scaled
from voevoda.ui.widgets import button, column, row, set_role
from voevoda.war.rules.abilities.notation.card_text import retitled, usual_touch
from voevoda.war.rules.abilities.notation.scanner import NotationError
from voevoda.war.rules.abilities.notation.words import EFFECTS, POLICIES, TARGETS, TOUCHES, VERBS
from voevoda.war.rules.abilities.notation.zone_text import read_zone
from voevoda.war.rules.model.ability import (
    ALLOWABLE_VERBS,
    INSTANT_KINDS,
    KINDS_WITH_AMOUNT,
    LARGEST_ON_CARD,
    TARGETS_BY_KIND,
    Bonus,
    Effect,
    EffectKind,
    Policy,
    Tags,
    Touch,
)
from voevoda.war.rules.model.zones import LONGEST_RANGE, SHAPE_LETTERS, Zone
from voevoda.war.text.abilities import condition_names, shape_names

_REMOVE_BUTTON_WIDTH = 26
_UNLIMITED_RANGE = -1  # what the field holds for a zone with no limit
_CENTRE_BY_KEY = {"": None, "+0": True, "-0": False}

_COUNTED_TARGETS = ("unit", "sector")  # of these, a card says how many may be named
_KINDS_WITH_VERB = ("ban", "allow")


class FormPart(QFrame):
    """A frame around a few fields. Its methods build fields whose every change by the master emits `changed`."""

    changed = Signal()
    removed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.remove_button = button("✕", self.removed.emit, "small")
        self.remove_button.setToolTip(_("Remove"))
        self.remove_button.setFixedWidth(scaled(_REMOVE_BUTTON_WIDTH))

    def _build_choice(self, title: str) -> ChoiceBox:
        choice = ChoiceBox(lambda _key: self.changed.emit())
        choice.setToolTip(title)
        choice.setAccessibleName(title)
        return choice

    def _build_number(self, title: str, *, least: int, most: int = LARGEST_ON_CARD) -> QSpinBox:
        spin_box = number_box(least, most, least)
        spin_box.setPrefix(f"{title} ")
        spin_box.valueChanged.connect(self.changed)
        return spin_box

    def _build_tick_box(self, title: str) -> QCheckBox:
        tick_box = QCheckBox(title)
        tick_box.clicked.connect(self.changed)
        return tick_box

    def _build_line(self, placeholder: str) -> QLineEdit:
        line = QLineEdit(maxLength=LONGEST_NAME, placeholderText=placeholder)
        line.textEdited.connect(self.changed)
        return line


class HeadPart(FormPart):
    """The card's tags and its zone."""

    def __init__(self) -> None:
        super().__init__()
        self._shown_tags = Tags()
        self.lowest_price = self._build_number(_("from"), least=0)
        self.highest_price = self._build_number(_("up to"), least=0)
        self.use = self._build_choice(_("Use"))
        self.repeats = self._build_tick_box(_("Repeats"))
        self.only_nearby = self._build_tick_box(_("From the form, only nearby"))
        self.shape = self._build_choice(_("Zone"))
        self.range = self._build_number(_("steps:"), least=_UNLIMITED_RANGE, most=LONGEST_RANGE)
        self.range.setSpecialValueText(_("no limit"))
        self.range.setToolTip(_("Go below 0 for no limit"))
        self.centre = self._build_choice(_("Centre"))
        self.past_obstacles = self._build_tick_box(_("Past obstacles"))
        rows = form_layout(
            (_("Energy"), row(self.lowest_price, self.highest_price)),
            (_("Use"), self.use),
            ("", row(self.repeats, self.only_nearby, None)),
            (_("Zone"), self.shape),
            ("", row(self.range, self.centre)),
            ("", self.past_obstacles),
        )
        self.setLayout(column(rows, margin=6))

    def show_tags(self, tags: Tags) -> None:
        """Fill the fields of the price and the use."""
        self._shown_tags = tags
        self.use.offer(_use_options(), _use_key(tags))
        lowest, highest = tags.price
        _show_value(self.lowest_price, lowest)
        _show_value(self.highest_price, highest)
        _show_value(self.repeats, tags.multi)
        _show_value(self.only_nearby, tags.near)

    def show_zone(self, zone: Zone | None) -> None:
        """Fill the fields of the zone. Without one, they are greyed and hold what a new zone will begin with."""
        shapes = {"": _("none: its sector and those next to it")}
        for shape, name in shape_names().items():
            shapes[shape] = f"{SHAPE_LETTERS[shape]}  {name}"
        self.shape.offer(shapes, zone.shape if zone else "")

        details = zone or Zone("king", range=1)
        centres = {"": _("centre if it applies"), "+0": _("with the centre"), "-0": _("without the centre")}
        self.centre.offer(centres, next(key for key, centre in _CENTRE_BY_KEY.items() if centre == details.centre))
        _show_value(self.range, _UNLIMITED_RANGE if details.range is None else details.range)
        _show_value(self.past_obstacles, details.prime)
        for widget in (self.range, self.past_obstacles, self.centre):
            widget.setEnabled(zone is not None)

    def read_tags(self) -> Tags:
        """Return the tags that the fields hold."""
        tag, _space, value = self.use.key.partition(" ")
        use: dict[str, Any] = {tag: value or True} if tag else {}
        return Tags(self._read_price(), multi=self.repeats.isChecked(), near=self.only_nearby.isChecked(), **use)

    def _read_price(self) -> tuple[int, int]:
        """Return the lowest and the highest price. Whichever the master has just changed pushes the other."""
        lowest = self.lowest_price.value()
        highest = self.highest_price.value()
        old_lowest, old_highest = self._shown_tags.price
        if lowest == old_lowest:
            return min(lowest, highest), highest
        if old_lowest == old_highest:
            return lowest, lowest  # a single price stays single
        return lowest, max(lowest, highest)

    def read_zone(self) -> Zone | None:
        """Return the zone that the fields hold."""
        if not self.shape.key:
            return None
        steps = None if self.range.value() == _UNLIMITED_RANGE else self.range.value()
        return Zone(_chosen(self.shape), steps, self.past_obstacles.isChecked(), _CENTRE_BY_KEY[self.centre.key])


def _use_options() -> dict[str, str]:
    """Return the ways of playing a card. A key is the name of a tag, and then its value unless it is a flag."""
    options = {
        "": _("played as an action"),
        "side any": _("side action, where it is written"),
        "side before": _("side action, before the others"),
        "side after": _("side action, after the others"),
        "form": _("played on the global form"),
        "passive": _("passive"),
    }
    for condition, name in condition_names().items():
        options[f"when {condition}"] = _("when {condition}", condition=name)
    return options


def _use_key(tags: Tags) -> str:
    if tags.when:
        return f"when {tags.when}"
    if tags.passive:
        return "passive"
    if tags.form:
        return "form"
    if tags.side:
        return f"side {tags.side}"
    return ""


class EffectPart(FormPart):
    """One effect. Only the fields that its kind and its target have are shown."""

    def __init__(self) -> None:
        super().__init__()
        self._shown_effect = Effect("strength", "self")
        self.kind = self._build_choice(_("Effect"))
        self.amount = self._build_number(_("by"), least=-LARGEST_ON_CARD)
        self.verb = self._build_choice(_("Action"))
        self.policy = self._build_choice(_("Kind of ban"))
        self.question = self._build_line(_("The question"))
        self.target = self._build_choice(_("Target"))
        self.count = self._build_number(_("up to"), least=1)
        self.touches = self._build_choice(_("Whom it touches"))
        self.turns = self._build_number(_("turns:"), least=1)
        self.scales = self._build_choice(_("What grows with the price"))
        rows = (
            row(self.kind, self.amount, self.verb, self.policy, self.question, self.remove_button),
            row(self.target, self.count, self.touches),
            row(self.turns, self.scales),
        )
        self.setLayout(column(*rows, margin=6, spacing=3))

    def show_effect(self, effect: Effect) -> None:
        """Fill the fields from an effect."""
        self._shown_effect = effect
        self._offer_choices(effect)
        _show_value(self.amount, effect.amount)
        _show_value(self.count, effect.count)
        _show_value(self.turns, effect.turns)
        _show_value(self.question, str(effect.text))
        self.amount.setVisible(effect.kind in KINDS_WITH_AMOUNT)
        self.verb.setVisible(effect.kind in _KINDS_WITH_VERB)
        self.policy.setVisible(effect.kind == "ban")
        self.question.setVisible(effect.kind == "ask")
        self.count.setVisible(effect.target in _COUNTED_TARGETS)
        self.touches.setVisible(effect.target != "self")
        self.turns.setVisible(effect.kind not in INSTANT_KINDS)

    def _offer_choices(self, effect: Effect) -> None:
        verbs = ALLOWABLE_VERBS if effect.kind == "allow" else VERBS.forms
        self.kind.offer({kind: EFFECTS[kind] for kind in get_args(EffectKind)}, effect.kind)
        self.target.offer({target: TARGETS[target] for target in TARGETS_BY_KIND[effect.kind]}, effect.target)
        self.touches.offer({touch: TOUCHES[touch] for touch in get_args(Touch)}, effect.touches)
        self.verb.offer({verb: VERBS[verb] for verb in verbs}, effect.verb)
        self.policy.offer({policy: POLICIES[policy] for policy in POLICIES.forms}, effect.policy)
        self.scales.offer(_scale_options(effect), effect.scales or "")

    def read_effect(self) -> Effect:
        """Return the effect that the fields hold. Whatever a new kind or target brings begins with its usual value."""
        old = self._shown_effect
        kind = _chosen(self.kind)
        is_new_kind = kind != old.kind
        target = _chosen(self.target)
        if target not in TARGETS_BY_KIND[kind]:
            target = TARGETS_BY_KIND[kind][0]
        is_counted = target in _COUNTED_TARGETS

        amount = self.amount.value()
        if kind not in KINDS_WITH_AMOUNT:
            amount = 0
        elif is_new_kind and kind == "weaken":
            amount = -abs(amount) or -1
        elif is_new_kind and amount == 0:
            amount = 1

        touches: Touch
        if target == "self":
            touches = "own"
        elif is_new_kind or old.target == "self":
            touches = usual_touch(kind, amount)
        else:
            touches = _chosen(self.touches)

        scales = _chosen(self.scales)
        if is_new_kind or (scales == "count" and not is_counted):
            scales = None
        verb = _chosen(self.verb)
        if is_new_kind or not verb:
            verb = "pillage"
        policy: Policy = _chosen(self.policy) or "explicit"

        return Effect(
            kind=kind,
            target=target,
            touches=touches,
            amount=amount,
            count=self.count.value() if is_counted else 1,
            turns=1 if kind in INSTANT_KINDS else self.turns.value(),
            scales=scales,
            verb=verb if kind in _KINDS_WITH_VERB else None,
            policy=policy if kind == "ban" else None,
            text=retitled(old.text, " ".join(self.question.text().split())) if kind == "ask" else Name(),
        )


def _scale_options(effect: Effect) -> dict[str, str]:
    options = {"": _("the same at any price")}
    if effect.kind in KINDS_WITH_AMOUNT:
        options["amount"] = _("amount × price")
    if effect.target in _COUNTED_TARGETS:
        options["count"] = _("targets × price")
    if effect.kind not in INSTANT_KINDS:
        options["turns"] = _("turns × price")
    return options


class BonusPart(FormPart):
    """The fields of one bonus."""

    def __init__(self) -> None:
        super().__init__()
        self._shown_bonus = Bonus(Name())
        self.name = self._build_line(_("The bonus's name"))
        self.price = self._build_number(_("price"), least=-LARGEST_ON_CARD, most=0)
        self.extra_size = self._build_number(_("size +"), least=0)
        self.extra_turns = self._build_number(_("turns +"), least=0)
        self.zone = self._build_line(_("New zone"))
        self.takes_no_phase = self._build_tick_box(_("Takes no phase"))
        self.repeats = self._build_tick_box(_("Repeats"))
        rows = (
            row(self.name, self.remove_button),
            row(self.price, self.extra_size, self.extra_turns),
            row(self.zone, self.takes_no_phase, self.repeats),
        )
        self.setLayout(column(*rows, margin=6, spacing=3))

    def show_bonus(self, bonus: Bonus) -> None:
        """Fill the fields from a bonus. A zone that is being typed is left alone."""
        self._shown_bonus = bonus
        _show_value(self.name, str(bonus.name))
        _show_value(self.price, bonus.price)
        _show_value(self.extra_size, bonus.size)
        _show_value(self.extra_turns, bonus.turns)
        _show_value(self.takes_no_phase, bool(bonus.side))
        _show_value(self.repeats, bonus.multi)
        if not self.zone.hasFocus():
            _show_value(self.zone, str(bonus.zone or ""))

    def read_bonus(self) -> Bonus:
        """Return the bonus that the fields hold."""
        old = self._shown_bonus
        timing = old.side or "any"
        return Bonus(
            name=retitled(old.name, " ".join(self.name.text().split())),
            price=self.price.value(),
            size=self.extra_size.value(),
            turns=self.extra_turns.value(),
            zone=self._read_zone(),
            side=timing if self.takes_no_phase.isChecked() else None,
            multi=self.repeats.isChecked(),
        )

    def _read_zone(self) -> Zone | None:
        """Return the zone that is typed. If it cannot be read, mark its field and keep the last one that could."""
        text = self.zone.text()
        try:
            zone = read_zone(text) if text.strip() else None
        except NotationError:
            set_role(self.zone, "refused")
            return self._shown_bonus.zone
        set_role(self.zone, "")
        return zone


def _show_value(widget: QWidget, value: object) -> None:
    """Give a field a value, without a signal. A text that is being typed is left as it is, if it means the same."""
    value_property = widget.metaObject().userProperty()
    present = value_property.read(widget)
    if isinstance(present, str):
        present = " ".join(present.split())
    if present != value:
        with QSignalBlocker(widget):
            value_property.write(widget, value)


def _chosen(choice: ChoiceBox) -> Any:
    """Return a list's key, or None. It is untyped because each list's keys are the values of another `Literal`."""
    return choice.key or None
