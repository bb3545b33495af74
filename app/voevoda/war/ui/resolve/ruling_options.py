"""The rulings that the master may make on each thing, and the fields of each."""

from collections.abc import Callable, Container, Iterable, Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QLineEdit, QListWidget, QListWidgetItem, QSpinBox, QWidget

from voevoda.base.checked_fields import LARGEST_NUMBER
from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.war.rules.model import rulings, steps
from voevoda.war.rules.model.cards import Action, Box, Play, is_form
from voevoda.war.rules.model.faults import FORGIVABLE, Fault
from voevoda.war.rules.model.rulings import Question, Ruling
from voevoda.war.rules.orders.reader import Reader
from voevoda.war.text.battles import piece_name
from voevoda.war.text.names import comma_list
from voevoda.war.text.rulings import describe_question
from voevoda.war.text.step_sentences import action_as_written
from voevoda.war.ui.resolve.overruling import RulingTarget, UnwrittenAction
from voevoda.war.ui.resolve.timeline import Timeline

_LONGEST_ANSWER = 2000


class RulingOption(NamedTuple):
    """One kind of ruling, as the form offers it."""

    title: str
    fields: list[tuple[str, QWidget]]  # each with its label
    make_ruling: Callable[[str], Ruling]  # from the fields and the given reason; it may refuse them


class UnitChecklist(QListWidget):
    """A list of units, each with a box to tick."""

    def __init__(self, texts_by_unit: dict[str, str]) -> None:
        super().__init__()
        self._items = {unit: QListWidgetItem(text, self) for unit, text in texts_by_unit.items()}
        self.tick_only(())

    def tick_only(self, units: Container[str | None]) -> None:
        for unit, item in self._items.items():
            item.setCheckState(Qt.CheckState.Checked if unit in units else Qt.CheckState.Unchecked)

    def ticked(self) -> tuple[str, ...]:
        return tuple(unit for unit, item in self._items.items() if item.checkState() == Qt.CheckState.Checked)


def drop_down(choices: Iterable[tuple[str, object]]) -> QComboBox:
    """Return a drop-down list of texts, each with its value. A long text does not widen it."""
    box = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    for text, value in choices:
        box.addItem(text, value)
    return box


def _drop_down_at(choices: Sequence[tuple[str, object]], chosen: object) -> QComboBox:
    """Return a drop-down list that stands at this value, if it has it."""
    box = drop_down(choices)
    for index, (_text, value) in enumerate(choices):
        if value == chosen:
            box.setCurrentIndex(index)
    return box


def describe_target(timeline: Timeline, target: RulingTarget | Question) -> str:
    """Return the heading of the form for a ruling on this."""
    names = timeline.names
    match target:
        case Box():
            return f"{names.head(target.head)}: {action_as_written(_action_in(timeline, target))}"
        case UnwrittenAction(box, action):
            return f"{names.head(box.head)}: {action_as_written(action)}"
        case steps.Battle():
            return names.battle(target.place)
        case str():
            return names.sector(target)
    return describe_question(target, names)


def options_for(timeline: Timeline, target: RulingTarget | Question) -> list[RulingOption]:
    """Return the rulings that may be made on this, the likeliest first."""
    match target:
        case Box():
            return _options_for_box(timeline, target)
        case UnwrittenAction(box, action):
            return _void_or_allow(timeline, box, action)
        case steps.Battle():
            return _options_for_battle(timeline, target)
        case str():
            return [_give_county(timeline, target, [*timeline.before.factions, None])]
        case rulings.SentBack():
            return _options_for_box(timeline, target.box)
        case rulings.AskMaster():
            return [_reply(target)]
        case rulings.WhoCaptures():
            return [_give_county(timeline, target.county, target.claimants)]
        case rulings.WhichSides():
            return [_set_sides(timeline, target.place, target.default)]
        case rulings.WhichShore():
            return [_choose_shore(timeline, target)]
        case rulings.WhichToDisband():
            return [_disband_units(timeline, target)]


# A box of a card


def _action_in(timeline: Timeline, box: Box) -> Action:
    return timeline.turn.cards[box.head].actions[box.number - 1]


def _faults_of(timeline: Timeline, box: Box, written: Action) -> list[Fault]:
    """Return why the action is void, if it is. All of a unit's unwritten actions share box 0."""
    voided = [step for step in timeline.steps if isinstance(step, steps.Voided) and step.box == box]
    return [step.fault for step in voided if box.number or step.action == written]


def _options_for_box(timeline: Timeline, box: Box) -> list[RulingOption]:
    written = _action_in(timeline, box)
    change = _change_action(timeline, box, written)
    void_or_allow = _void_or_allow(timeline, box, written)
    if _faults_of(timeline, box, written):
        return [*void_or_allow, change]
    return [change, *void_or_allow]


def _change_action(timeline: Timeline, box: Box, written: Action) -> RulingOption:
    reader = Reader(timeline.turn.before)
    field = QLineEdit(reader.write_box(box.head, written))

    def make_ruling(reason: str) -> Ruling:
        actions = reader.read_box(box.head, field.text()).card.actions
        if len(actions) != 1 or (is_form(box.head) and not isinstance(actions[0], Play)):
            raise RefusalError(_("Write one action."))
        if actions[0] == written:
            raise RefusalError(_("That is what the card says already."))
        return rulings.ChangeAction(box, written, actions[0], reason=reason)

    return RulingOption(_("Change the action"), [(_("Action"), field)], make_ruling)


def _void_or_allow(timeline: Timeline, box: Box, written: Action) -> list[RulingOption]:
    """Return the option that reverses an action's fate, or none if it is void beyond forgiving."""
    faults = _faults_of(timeline, box, written)
    if faults and faults[0] in FORGIVABLE:
        return [RulingOption(_("Allow it"), [], lambda reason: rulings.AllowAction(box, written, reason=reason))]
    if faults and box.number:
        return []
    return [RulingOption(_("Make it void"), [], lambda reason: rulings.VoidAction(box, written, reason=reason))]


def _reply(question: rulings.AskMaster) -> RulingOption:
    field = QLineEdit(maxLength=_LONGEST_ANSWER)

    def make_ruling(reason: str) -> Ruling:
        answer = " ".join(field.text().split())
        if not answer:
            raise RefusalError(_("Write the answer. It goes into the player's report."))
        return rulings.Reply(question.box, question.written, answer, reason=reason)

    return RulingOption(_("Answer the player"), [(_("Answer"), field)], make_ruling)


def _choose_shore(timeline: Timeline, question: rulings.WhichShore) -> RulingOption:
    county = drop_down((timeline.names.sector(code), code) for code in question.shores)
    written = _action_in(timeline, question.box)

    def make_ruling(reason: str) -> Ruling:
        return rulings.ChooseShore(question.box, written, county.currentData(), reason=reason)

    return RulingOption(_("Choose where it lands"), [(_("County"), county)], make_ruling)


# A battle


def _options_for_battle(timeline: Timeline, battle: steps.Battle) -> list[RulingOption]:
    options = [_set_outcome(timeline, battle), _set_strength(battle)]
    sides = [side.factions for side in battle.sides]
    faction_count = sum(len(side) for side in sides)
    if faction_count > 2:
        options.append(_set_sides(timeline, battle.place, sides))
    return options


def _set_outcome(timeline: Timeline, battle: steps.Battle) -> RulingOption:
    names = timeline.names
    fighters = {piece.unit: piece for piece in battle.pieces if piece.unit}  # the fort is no unit
    sides = [(names.side(side.factions), side.factions[0]) for side in battle.sides]
    present_winner = battle.sides[0].factions[0] if battle.won else None
    winner = _drop_down_at([*sides, (_("no winner"), None)], present_winner)
    dead = UnitChecklist(
        {unit: f"{piece_name(piece)} · {names.faction(piece.faction)}" for unit, piece in fighters.items()}
    )
    dead.tick_only({unit for unit, piece in fighters.items() if piece.falls})

    def tick_the_losers(winner_index: int) -> None:
        nobody_wins = winner_index == len(sides)
        winning_line = () if nobody_wins else battle.sides[winner_index].line
        dead.tick_only({unit for unit, piece in fighters.items() if piece not in winning_line})

    def make_ruling(reason: str) -> Ruling:
        first_fighter = next(iter(fighters.values()))
        return rulings.SetOutcome(
            battle.place,
            faction=first_fighter.faction,
            winner=winner.currentData(),
            dead=dead.ticked(),
            units=tuple(fighters),
            reason=reason,
        )

    winner.currentIndexChanged.connect(tick_the_losers)
    return RulingOption(_("Name the winner and the dead"), [(_("Winner"), winner), (_("Destroyed"), dead)], make_ruling)


def _set_strength(battle: steps.Battle) -> RulingOption:
    pieces = battle.pieces
    unit = drop_down((f"{piece_name(piece)} ({piece.strength})", None) for piece in pieces)
    strength = QSpinBox(maximum=LARGEST_NUMBER, value=pieces[0].strength)
    unit.currentIndexChanged.connect(lambda index: strength.setValue(pieces[index].strength))

    def make_ruling(reason: str) -> Ruling:
        piece = pieces[unit.currentIndex()]
        return rulings.SetStrength(battle.place, piece.unit, strength.value(), reason=reason)

    fields: list[tuple[str, QWidget]] = [(_("Unit"), unit), (_("Strength"), strength)]
    return RulingOption(_("Change a strength for this battle"), fields, make_ruling)


def _set_sides(timeline: Timeline, place: tuple[str, ...], sides: Iterable[Iterable[str]]) -> RulingOption:
    present_side = {faction: number for number, side in enumerate(sides, start=1) for faction in side}
    numbers = range(1, len(present_side) + 1)
    choices = [(_("Side {number}", number=number), number) for number in numbers]
    boxes = {faction: _drop_down_at(choices, number) for faction, number in present_side.items()}

    def make_ruling(reason: str) -> Ruling:
        new_sides = []
        for number in numbers:
            if factions := tuple(faction for faction, box in boxes.items() if box.currentData() == number):
                new_sides.append(factions)
        if len(new_sides) < 2:
            raise RefusalError(_("A battle needs two sides."))
        return rulings.SetSides(place, tuple(new_sides), reason=reason)

    fields: list[tuple[str, QWidget]] = [(timeline.names.side([faction]), box) for faction, box in boxes.items()]
    return RulingOption(_("Say who stands with whom"), fields, make_ruling)


# The end of the turn


def _give_county(timeline: Timeline, county: str, factions: Iterable[str | None]) -> RulingOption:
    choices = [(timeline.names.faction(faction), faction) for faction in factions]
    holder = _drop_down_at(choices, timeline.after.counties[county].holder)

    def make_ruling(reason: str) -> Ruling:
        return rulings.GiveCounty(county, holder.currentData(), reason=reason)

    return RulingOption(_("Give the county"), [(_("Holder"), holder)], make_ruling)


def _disband_units(timeline: Timeline, question: rulings.WhichToDisband) -> RulingOption:
    tokens = timeline.after.tokens

    def describe_unit(code: str) -> str:
        passengers = [_("carries {unit}", unit=token.code) for token in tokens.values() if token.aboard == code]
        return comma_list([f"{code} {timeline.names.token(tokens[code])}", tokens[code].at, *passengers])

    units = UnitChecklist({code: describe_unit(code) for code in question.units})

    def make_ruling(reason: str) -> Ruling:
        return rulings.DisbandUnits(question.faction, question.building, units.ticked(), reason=reason)

    return RulingOption(_("Choose the units to disband"), [(_("Units"), units)], make_ruling)
