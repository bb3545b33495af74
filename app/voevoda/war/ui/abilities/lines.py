"""The form's parts for one effect and for one bonus."""

from typing import Any, get_args

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QFrame, QLineEdit, QSpinBox, QWidget

from voevoda.base.checked_fields import LONGEST_NAME
from voevoda.base.language import Name, _
from voevoda.ui.fields import Choice, number
from voevoda.ui.widgets import button, column, row, set_role
from voevoda.war.rules.abilities.notation.card_text import retitled, usual_touch
from voevoda.war.rules.abilities.notation.scanner import NotationError
from voevoda.war.rules.abilities.notation.words import EFFECTS, POLICIES, TARGETS, TOUCHES, VERBS
from voevoda.war.rules.model.ability import (
    ALLOWABLE,
    LARGEST,
    TARGETS_OF,
    WITH_AMOUNT,
    Bonus,
    Effect,
    EffectKind,
    Touch,
)
from voevoda.war.rules.model.zone import read_zone


class Part(QFrame):
    changed = Signal()
    removed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.remove = button("✕", self.removed.emit, "small")
        self.remove.setToolTip(_("Remove"))
        self.remove.setFixedWidth(26)

    def choice(self, title: str) -> Choice:
        made = Choice(lambda _key: self.changed.emit())
        made.setToolTip(title)
        made.setAccessibleName(title)
        return made

    def spin(self, title: str, least: int, most: int = LARGEST) -> QSpinBox:
        made = number(least, most, least)
        made.setPrefix(f"{title} ")
        made.valueChanged.connect(self.changed)
        return made

    def tick(self, title: str) -> QCheckBox:
        (made := QCheckBox(title)).clicked.connect(self.changed)
        return made

    def text(self, hint: str) -> QLineEdit:
        (made := QLineEdit(maxLength=LONGEST_NAME, placeholderText=hint)).textEdited.connect(self.changed)
        return made


def put(*pairs: tuple[QWidget, object]) -> None:
    """A field that is being typed in is left as it is, if it means the same."""
    for widget, value in pairs:
        own = widget.metaObject().userProperty()
        now = own.read(widget)
        if (" ".join(now.split()) if isinstance(now, str) else now) != value:
            with QSignalBlocker(widget):
                own.write(widget, value)


def key_of(choice: Choice) -> Any:
    return choice.key or None


class EffectPart(Part):
    def __init__(self) -> None:
        super().__init__()
        self._effect = Effect("strength", "self")
        self.kind, self.target = self.choice(_("Effect")), self.choice(_("Target"))
        self.touches, self.scales = self.choice(_("Whom it touches")), self.choice(_("What grows with the price"))
        self.verb, self.policy = self.choice(_("Action")), self.choice(_("Kind of ban"))
        self.amount, self.count = self.spin(_("by"), -LARGEST), self.spin(_("up to"), 1)
        self.turns, self.question = self.spin(_("turns:"), 1), self.text(_("The question"))
        top = row(self.kind, self.amount, self.verb, self.policy, self.question, self.remove)
        self.setLayout(
            column(top, row(self.target, self.count, self.touches), row(self.turns, self.scales), margin=6, spacing=3)
        )

    def show_line(self, effect: Effect) -> None:
        self._effect, kind = effect, effect.kind
        is_counted, lasts = effect.target in ("unit", "sector"), kind not in ("move", "carry")
        scales = {"": _("the same at any price")}
        scales |= {"amount": _("amount × price")} if kind in WITH_AMOUNT else {}
        scales |= {"count": _("targets × price")} if is_counted else {}
        scales |= {"turns": _("turns × price")} if lasts else {}
        self.kind.offer({one: EFFECTS[one] for one in get_args(EffectKind)}, kind)
        self.target.offer({one: TARGETS[one] for one in TARGETS_OF[kind]}, effect.target)
        self.touches.offer({one: TOUCHES[one] for one in get_args(Touch)}, effect.touches)
        self.verb.offer({one: VERBS[one] for one in (ALLOWABLE if kind == "allow" else VERBS.forms)}, effect.verb)
        self.policy.offer({one: POLICIES[one] for one in POLICIES.forms}, effect.policy)
        self.scales.offer(scales, effect.scales or "")
        put((self.amount, effect.amount), (self.count, effect.count), (self.turns, effect.turns))
        put((self.question, str(effect.text)))
        for widget, is_shown in (
            (self.amount, kind in WITH_AMOUNT),
            (self.verb, kind in ("ban", "allow")),
            (self.policy, kind == "ban"),
            (self.question, kind == "ask"),
            (self.count, is_counted),
            (self.touches, effect.target != "self"),
            (self.turns, lasts),
        ):
            widget.setVisible(is_shown)

    @property
    def line(self) -> Effect:
        """Another kind, or a target other than the unit itself, begins with what is usual for it."""
        old, kind, target, touches = self._effect, key_of(self.kind), key_of(self.target), key_of(self.touches)
        target = target if target in TARGETS_OF[kind] else TARGETS_OF[kind][0]
        amount = (self.amount.value() or (kind != old.kind)) * (kind in WITH_AMOUNT)
        if kind != old.kind or old.target == "self":
            touches = usual_touch(kind, amount)
        is_counted, verb = target in ("unit", "sector"), key_of(self.verb) if kind == old.kind else None
        scales = key_of(self.scales) if kind == old.kind else None
        return Effect(
            kind,
            target,
            "own" if target == "self" else touches,
            amount,
            self.count.value() if is_counted else 1,
            self.turns.value() if kind not in ("move", "carry") else 1,
            scales if is_counted or scales != "count" else None,
            (verb or "pillage") if kind in ("ban", "allow") else None,
            (key_of(self.policy) or "explicit") if kind == "ban" else None,
            retitled(old.text, " ".join(self.question.text().split())) if kind == "ask" else Name(),
        )


class BonusPart(Part):
    _bonus: Bonus

    def __init__(self) -> None:
        super().__init__()
        self.name, self.zone = self.text(_("The bonus's name")), self.text(_("New zone"))
        self.price, self.size_, self.turns = (
            self.spin(_("price"), -LARGEST, 0),
            self.spin(_("size +"), 0),
            self.spin(_("turns +"), 0),
        )
        self.side, self.multi = self.tick(_("Takes no phase")), self.tick(_("Repeats"))
        rows = (
            row(self.name, self.remove),
            row(self.price, self.size_, self.turns),
            row(self.zone, self.side, self.multi),
        )
        self.setLayout(column(*rows, margin=6, spacing=3))

    def show_line(self, bonus: Bonus) -> None:
        self._bonus = bonus
        put(
            (self.name, str(bonus.name)), (self.price, bonus.price), (self.size_, bonus.size), (self.turns, bonus.turns)
        )
        put((self.side, bool(bonus.side)), (self.multi, bonus.multi))
        if not self.zone.hasFocus():
            put((self.zone, str(bonus.zone or "")))

    @property
    def line(self) -> Bonus:
        old = self._bonus
        try:
            zone, role = read_zone(self.zone.text()) if self.zone.text().strip() else None, ""
        except NotationError:
            zone, role = old.zone, "refused"
        set_role(self.zone, role)
        return Bonus(
            retitled(old.name, " ".join(self.name.text().split())),
            self.price.value(),
            self.size_.value(),
            self.turns.value(),
            zone,
            (old.side or "any") if self.side.isChecked() else None,
            self.multi.isChecked(),
        )
