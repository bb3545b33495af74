"""The form in which the master overrules a box, a battle or a county, or answers a question."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QSpinBox,
    QWidget,
)

from voevoda.base.checked_fields import LARGEST_NUMBER
from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.ui.widgets import button, column, holding, label, row, say, shortcut
from voevoda.war.rules.model import rulings, steps
from voevoda.war.rules.model.cards import Action, Box, Play, is_form
from voevoda.war.rules.model.faults import FORGIVABLE, Fault
from voevoda.war.rules.model.rulings import Question, Ruling
from voevoda.war.rules.orders import Reader, UnreadableError
from voevoda.war.text.battles import piece_name
from voevoda.war.text.names import describe_token, listed
from voevoda.war.text.rulings import tell_question
from voevoda.war.text.sentences import as_written
from voevoda.war.ui.resolve.timeline import Overruling, Timeline, Unwritten


class _Kind(NamedTuple):
    """One thing that the master may rule here: its fields, and the ruling that they and a reason make."""

    title: str
    fields: list[tuple[str, QWidget]]
    make: Callable[[str], Ruling]


def _choice(options: Iterable[tuple[str, object]], chosen: object = ()) -> QComboBox:
    box = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    for text, value in options:
        box.addItem(text, value)
        if value == chosen:
            box.setCurrentIndex(box.count() - 1)
    return box


class RulingForm(QWidget):
    made = Signal(object)
    closed = Signal()

    def __init__(self, timeline: Timeline, subject: Overruling | Question) -> None:
        """A string is a county."""
        super().__init__()
        self._timeline, self._names = timeline, timeline.names
        title, self._kinds = self._choices(subject)
        self.kind = _choice((kind.title, None) for kind in self._kinds)
        self.reason, self.trouble = QLineEdit(maxLength=500), label()
        self.shared = QCheckBox(_("Print the reason for the players concerned"))
        self.fields = [[widget for _title, widget in kind.fields] for kind in self._kinds]
        self._pages = []
        for kind in self._kinds:
            form = QFormLayout()
            form.setContentsMargins(0, 0, 0, 0)
            for name, widget in kind.fields:
                form.addRow(label(name[:40], wrap=False), widget)
                if isinstance(widget, QLineEdit):
                    widget.returnPressed.connect(self.reason.setFocus)
            self._pages.append(holding(form))
        self.apply_button = button(_("Rule so"), self._apply, "main")
        buttons = row(self.apply_button, button(_("Cancel"), self.closed.emit), None)
        reason = column(label(_("Reason"), "faint"), self.reason, self.shared, spacing=3)
        self.setLayout(
            column(label(title, "heading"), self.kind, *self._pages, reason, self.trouble, buttons, None, spacing=9)
        )
        self.kind.currentIndexChanged.connect(self._show_kind)
        self.reason.returnPressed.connect(self._apply)
        shortcut(self, "Esc", self.closed.emit)
        self._show_kind(0)

    def fill_outcome(self, battle: steps.Battle, winner: str | None, dead: tuple[str, ...], reason: str) -> None:
        """This must be that battle's form."""
        winners, ticks = self.fields[0]
        assert isinstance(winners, QComboBox) and isinstance(ticks, QListWidget)  # noqa: PT018
        winners.setCurrentIndex(len(battle.sides) if winner is None else winners.findData(winner))
        for index, piece in enumerate(piece for piece in battle.pieces if piece.unit):
            ticks.item(index).setCheckState(Qt.CheckState.Checked if piece.unit in dead else Qt.CheckState.Unchecked)
        self.reason.setText(reason)
        self.reason.setFocus()

    def _show_kind(self, chosen: int) -> None:
        say(self.trouble, "")
        for index, page in enumerate(self._pages):
            page.setVisible(index == chosen)

    def _apply(self) -> None:
        reason = " ".join(self.reason.text().split())
        try:
            ruling = self._kinds[self.kind.currentIndex()].make(reason)
        except (UnreadableError, RefusalError) as error:
            say(self.trouble, str(error), "error")
            return
        if reason or isinstance(ruling, rulings.Reply):
            self.made.emit(replace(ruling, shared=self.shared.isChecked()))
        else:
            say(self.trouble, _("A ruling needs a reason."), "error")
            self.reason.setFocus()

    def _choices(self, subject: Overruling | Question) -> tuple[str, list[_Kind]]:
        names = self._names
        match subject:
            case Box():
                written = as_written(self._timeline.turn.cards[subject.head].actions[subject.number - 1])
                return f"{names.head(subject.head)}: {written}", self._on_box(subject)
            case Unwritten(box, action):
                return f"{names.head(box.head)}: {as_written(action)}", self._void_or_allow(box, action)
            case rulings.SentBack():
                return tell_question(subject, names), self._on_box(subject.box)
            case rulings.AskMaster():
                return tell_question(subject, names), [self._reply(subject)]
            case steps.Battle():
                sides = [side.factions for side in subject.sides]
                kinds = [self._outcome(subject), self._strength(subject)]
                return names.battle(subject.place), kinds + [self._sides(subject.place, sides)] * (
                    sum(map(len, sides)) > 2
                )
            case str():
                return names.sector(subject), [self._give(subject, [*self._timeline.before.factions, None])]
            case rulings.WhoCaptures():
                return tell_question(subject, names), [self._give(subject.county, subject.claimants)]
            case rulings.WhichSides():
                return tell_question(subject, names), [self._sides(subject.place, subject.default)]
            case rulings.WhichShore():
                return tell_question(subject, names), [self._shore(subject)]
            case rulings.WhichToDisband():
                return tell_question(subject, names), [self._disband(subject)]

    def _reply(self, question: rulings.AskMaster) -> _Kind:
        text = QLineEdit(maxLength=2000)

        def make(reason: str) -> Ruling:
            if not (answer := " ".join(text.text().split())):
                raise RefusalError(_("Write the answer. It goes into the player's report."))
            return rulings.Reply(question.box, question.written, answer, reason=reason)

        return _Kind(_("Answer the player"), [(_("Answer"), text)], make)

    def _disband(self, question: rulings.WhichToDisband) -> _Kind:
        units, tokens = QListWidget(), self._timeline.after.tokens
        for code in question.units:
            riders = [_("carries {unit}", unit=one.code) for one in tokens.values() if one.aboard == code]
            text = listed([f"{code} {describe_token(tokens[code])}", tokens[code].at, *riders])
            QListWidgetItem(text, units).setCheckState(Qt.CheckState.Unchecked)

        def make(reason: str) -> Ruling:
            ticked = (c for n, c in enumerate(question.units) if units.item(n).checkState() == Qt.CheckState.Checked)
            return rulings.DisbandUnits(question.faction, question.building, tuple(ticked), reason=reason)

        return _Kind(_("Choose the units to disband"), [(_("Units"), units)], make)

    def _on_box(self, box: Box) -> list[_Kind]:
        turn = self._timeline.turn
        written, reader = turn.cards[box.head].actions[box.number - 1], Reader(turn.before)
        text = QLineEdit(reader.spell(box.head, written))

        def change(reason: str) -> Ruling:
            actions = reader.box(box.head, text.text()).card.actions
            if len(actions) != 1 or (is_form(box.head) and not isinstance(actions[0], Play)):
                raise RefusalError(_("Write one action."))
            if actions[0] == written:
                raise RefusalError(_("That is what the card says already."))
            return rulings.ChangeAction(box, written, actions[0], reason=reason)

        kinds = [_Kind(_("Change the action"), [(_("Action"), text)], change), *self._void_or_allow(box, written)]
        return kinds[::-1] if self._faults_of(box, written) else kinds

    def _faults_of(self, box: Box, written: Action) -> list[Fault]:
        voided = (step for step in self._timeline.steps if isinstance(step, steps.Voided) and step.box == box)
        return [step.fault for step in voided if box.number or step.action == written]

    def _void_or_allow(self, box: Box, written: Action) -> list[_Kind]:
        faults = self._faults_of(box, written)
        if faults and faults[0] in FORGIVABLE:
            return [_Kind(_("Allow it"), [], lambda reason: rulings.AllowAction(box, written, reason=reason))]
        void = _Kind(_("Make it void"), [], lambda reason: rulings.VoidAction(box, written, reason=reason))
        return [] if faults and box.number else [void]

    def _shore(self, question: rulings.WhichShore) -> _Kind:
        box, county = question.box, _choice((self._names.sector(code), code) for code in question.shores)
        written = self._timeline.turn.cards[box.head].actions[box.number - 1]
        return _Kind(
            _("Choose where it lands"),
            [(_("County"), county)],
            lambda reason: rulings.ChooseShore(box, written, county.currentData(), reason=reason),
        )

    def _give(self, county: str, factions: Iterable[str | None]) -> _Kind:
        holder = _choice(
            ((self._names.faction(key), key) for key in factions), self._timeline.after.counties[county].holder
        )
        return _Kind(
            _("Give the county"),
            [(_("Holder"), holder)],
            lambda reason: rulings.GiveCounty(county, holder.currentData(), reason=reason),
        )

    def _strength(self, battle: steps.Battle) -> _Kind:
        pieces = battle.pieces
        piece = _choice((f"{piece_name(one)} ({one.strength})", None) for one in pieces)
        strength = QSpinBox(maximum=LARGEST_NUMBER, value=pieces[0].strength)
        piece.currentIndexChanged.connect(lambda index: strength.setValue(pieces[index].strength))
        return _Kind(
            _("Change a strength for this battle"),
            [(_("Unit"), piece), (_("Strength"), strength)],
            lambda reason: rulings.SetStrength(
                battle.place, pieces[piece.currentIndex()].unit, strength.value(), reason=reason
            ),
        )

    def _outcome(self, battle: steps.Battle) -> _Kind:
        units = [piece for piece in battle.pieces if piece.unit]
        options = [(self._names.side(side.factions), side.factions[0]) for side in battle.sides]
        winner = _choice([*options, (_("nobody"), None)], battle.sides[0].factions[0] if battle.won else None)
        dead = QListWidget()
        for piece in units:
            QListWidgetItem(f"{piece_name(piece)} · {self._names.faction(piece.faction)}", dead)

        def tick(falls: Callable[[steps.Piece], bool]) -> None:
            for index, piece in enumerate(units):
                dead.item(index).setCheckState(Qt.CheckState.Checked if falls(piece) else Qt.CheckState.Unchecked)

        def make(reason: str) -> Ruling:
            ticked = (p.unit or "" for n, p in enumerate(units) if dead.item(n).checkState() == Qt.CheckState.Checked)
            fighting = tuple(piece.unit or "" for piece in units)
            return rulings.SetOutcome(
                battle.place, units[0].faction, winner.currentData(), tuple(ticked), fighting, reason=reason
            )

        tick(lambda piece: piece.falls)
        winner.currentIndexChanged.connect(lambda n: tick(lambda p: n == len(options) or p not in battle.sides[n].line))
        return _Kind(_("Name the winner and the dead"), [(_("Winner"), winner), (_("Destroyed"), dead)], make)

    def _sides(self, place: tuple[str, ...], sides: Iterable[Iterable[str]]) -> _Kind:
        now = {faction: number for number, side in enumerate(sides, start=1) for faction in side}
        numbers = [(_("Side {number}", number=number), number) for number in range(1, len(now) + 1)]
        boxes = {faction: _choice(numbers, number) for faction, number in now.items()}

        def make(reason: str) -> Ruling:
            chosen = (tuple(f for f, box in boxes.items() if box.currentData() == n) for _text, n in numbers)
            if len(groups := tuple(filter(None, chosen))) < 2:
                raise RefusalError(_("A battle needs two sides."))
            return rulings.SetSides(place, groups, reason=reason)

        return _Kind(
            _("Say who stands with whom"), [(self._names.side([key]), box) for key, box in boxes.items()], make
        )
