"""Answers the master's "Why?" with the chain of steps that led from the cards to an outcome."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from voevoda.base.language import _
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.cards import Box, Card, is_form
from voevoda.war.rules.model.rulings import SetStrength
from voevoda.war.rules.model.steps import Step
from voevoda.war.rules.turn.causes import causes_of_harm, serial_used_in
from voevoda.war.rules.turn.subjects import subjects_of
from voevoda.war.rules.visibility.view import View
from voevoda.war.text.battles import (
    clash_number_of,
    describe_battle,
    describe_battle_result,
    describe_clash,
    describe_fate,
    describe_side,
)
from voevoda.war.text.names import Names, comma_list
from voevoda.war.text.rulebook import Origin, origin_of
from voevoda.war.text.step_sentences import card_as_written, describe_step


class Reason(NamedTuple):
    """One link in the chain of an explanation."""

    text: str
    rule: str = ""  # empty for a plain fact
    origin: Origin = "game"  # whose rule it is
    step: int | None = None  # the index of its step among the turn's steps
    decisive: bool = False  # whether this is the answer, which the rest leads up to


class TurnExplainer:
    """Explains what happened in one turn to a unit, to a sector, or at one step. It is for the master alone."""

    def __init__(self, before: View, after: View, cards: Mapping[str, Card], turn_steps: Sequence[Step]) -> None:
        self._before = before
        self._after = after
        self._cards = cards
        self._steps = turn_steps
        self._subjects = [subjects_of(step, before) for step in turn_steps]
        self._names = Names(before)

    # A unit

    def explain_unit(self, code: str, last: int | None = None) -> list[Reason]:
        """Explain the unit's whole turn, or its turn up to the step with the index `last`."""
        token = self._before.tokens[code]
        start = _(
            "{unit} ({faction}; {kind}, strength {strength}) begins in {sector}.",
            unit=code,
            faction=self._names.faction(token.faction),
            kind=self._names.kind(token.kind),
            strength=token.strength,
            sector=self._names.sector(token.at),
        )
        chain = [Reason(start), self._card_as_read(code)]
        fleet = token.aboard
        for index, step in enumerate(self._steps_through(last)):
            if isinstance(step, steps.Boarded) and step.box.head == code:
                fleet = step.fleet
            elif isinstance(step, steps.Landed) and step.passenger == code:
                fleet = None
            if isinstance(step, steps.Overruled) and isinstance(step.ruling, SetStrength):
                continue  # it is told with its battle
            units = self._subjects[index].units
            concerns_its_fleet = fleet in units and not isinstance(step, steps.Waited)
            if isinstance(step, steps.Battle) and code in units:
                chain += self._unit_in_battle(code, step, index)
            elif isinstance(step, steps.Weakened | steps.Destroyed) and code in units:
                told = {reason.step for reason in chain}
                chain += self._describe_all(cause for cause in causes_of_harm(self._steps, index) if cause not in told)
                is_its_end = isinstance(step, steps.Destroyed) and step.unit == code
                chain += [reason._replace(decisive=is_its_end) for reason in self._describe(index)]
            elif code in units or concerns_its_fleet or self._is_capture_by(code, step):
                chain += self._describe(index)
        final_token = self._after.tokens.get(code)
        if last is None and final_token:
            end = _("{unit} ends the turn in {sector}.", unit=code, sector=self._names.sector(final_token.at))
            chain.append(Reason(end))
        return chain

    def _is_capture_by(self, code: str, step: Step) -> bool:
        """Return whether the step gives the unit's faction the county in which the unit ends the turn."""
        if not isinstance(step, steps.Captured):
            return False
        token = self._after.tokens.get(code)
        return token is not None and token.at == step.county and token.faction == step.faction

    def _unit_in_battle(self, code: str, battle: steps.Battle, index: int) -> Iterator[Reason]:
        yield self._battle_title(battle, index)
        yield from self._describe_all(self._rulings_on_battle(index))
        yield from self._describe_all(self._spells_on_battlefield(battle, index))
        for side in battle.sides:
            yield self._reason(describe_side(side, self._names), "war.B3", index)
        piece = next(piece for piece in battle.pieces if code in (piece.unit, piece.passenger))
        if clash_number := clash_number_of(battle, piece):
            yield self._reason(describe_clash(battle, clash_number), "war.B5", index)
        yield self._reason(describe_battle_result(battle, self._names), battle.rule, index)
        yield self._reason(describe_fate(battle, piece, self._names), piece.rule, index, decisive=True)
        if code == piece.passenger:
            yield self._reason(_("{unit} shares the fate of its fleet.", unit=code), "war.B3", index)

    def _rulings_on_battle(self, battle_index: int) -> range:
        """Return the indexes of a battle's rulings, which are recorded just ahead of it."""
        first = battle_index
        while first > 0 and isinstance(self._steps[first - 1], steps.Overruled):
            first -= 1
        return range(first, battle_index)

    def _spells_on_battlefield(self, battle: steps.Battle, battle_index: int) -> list[int]:
        """Return the indexes of the steps that laid or kept an effect on the battle's place."""
        place = set(battle.place)
        return [
            index
            for index, step in enumerate(self._steps[:battle_index])
            if isinstance(step, steps.Cast | steps.Lingers) and not place.isdisjoint(step.spell.sectors)
        ]

    # A sector

    def explain_sector(self, code: str, last: int | None = None) -> list[Reason]:
        """Explain the whole turn in this sector, or the turn up to the step with the index `last`."""
        name = self._names.sector(code)
        indexes = [index for index in range(len(self._steps_through(last))) if code in self._subjects[index].sectors]
        chain = [*self._sector_as_turn_begins(code), *self._describe_all(indexes)]
        is_captured = any(isinstance(self._steps[index], steps.Captured) for index in indexes)
        if code in self._before.counties and last is None and not is_captured:
            text = _("{county} does not change hands: no army that could capture it ends the turn there.", county=name)
            chain.append(self._reason(text, "war.C1"))
        return chain or [Reason(_("Nothing happens in {sector}.", sector=name))]

    def _sector_as_turn_begins(self, code: str) -> Iterator[Reason]:
        if county := self._before.counties.get(code):
            name = self._names.sector(code)
            holder = self._names.faction(county.holder)
            yield Reason(_("{county} as the turn begins. Holder: {faction}.", county=name, faction=holder))
            if county.fort:
                yield self._reason(_("It has a fort of strength {strength}.", strength=county.fort), "war.M2")
        if units := [token.code for token in self._before.tokens.values() if token.at == code]:
            yield Reason(_("Units there: {units}.", units=comma_list(units)))

    # A step

    def explain_step(self, index: int) -> list[Reason]:
        """Explain what led to the step with this index."""
        step = self._steps[index]
        if isinstance(step, steps.Battle):
            return self._road_to_battle(step, index)
        if isinstance(step, steps.Captured | steps.Razed):
            return self.explain_sector(step.county, last=index)
        if isinstance(step, steps.BoxStep) and is_form(step.box.head):
            return self._box_of_form(step.box, last=index)
        if isinstance(step, steps.Weakened | steps.Destroyed):
            return self._describe_all([*causes_of_harm(self._steps, index), index])
        if isinstance(step, steps.Displaced | steps.Torn | steps.ItemMoved) and step.serials:
            causes = [earlier for earlier in range(index) if serial_used_in(self._steps[earlier]) in step.serials]
            return self._describe_all([*causes, index])
        if units := self._subjects[index].units:
            return self.explain_unit(units[0], last=index)
        return list(self._describe(index))

    def _box_of_form(self, box: Box, last: int) -> list[Reason]:
        """Explain one box of a global form, up to a step."""
        indexes = [
            index
            for index, step in enumerate(self._steps_through(last))
            if isinstance(step, steps.BoxStep) and step.box == box
        ]
        chain = self._describe_all(indexes)
        if box.number == 0:  # an effect from an earlier turn, which nobody wrote on the form
            return chain
        return [self._card_as_read(box.head), *chain]

    def _road_to_battle(self, battle: steps.Battle, index: int) -> list[Reason]:
        """Explain a battle: its result first, then the battle in full, the fighters' cards, and the steps before it."""
        fighters = self._subjects[index].units
        result = self._reason(describe_battle_result(battle, self._names), battle.rule, index, decisive=True)
        chain = [result]
        chain += [reason for reason in self._describe(index) if reason.text != result.text]
        if without_cards := [code for code in fighters if code not in self._cards]:
            chain.append(self._reason(_("No card, so waiting: {units}.", units=comma_list(without_cards)), "war.T2"))
        chain += [self._card_as_read(code) for code in fighters if code in self._cards]
        return chain + self._describe_all(self._steps_leading_to(battle, index))

    def _steps_leading_to(self, battle: steps.Battle, battle_index: int) -> Iterator[int]:
        """Yield the indexes of the earlier steps that brought the fighters there, or changed the battle's place."""
        fighters = set(self._subjects[battle_index].units)
        place = set(battle.place)
        for index, step in enumerate(self._steps[:battle_index]):
            if isinstance(step, steps.Waited | steps.Stopped | steps.Battle):
                continue
            subjects = self._subjects[index]
            can_change_place = isinstance(step, steps.Breached | steps.Overruled | steps.Cast | steps.Lingers)
            if not fighters.isdisjoint(subjects.units) or (can_change_place and not place.isdisjoint(subjects.sectors)):
                yield index

    # Single reasons

    def _steps_through(self, last: int | None) -> Sequence[Step]:
        return self._steps if last is None else self._steps[: last + 1]

    def _reason(self, text: str, rule: str, index: int | None = None, *, decisive: bool = False) -> Reason:
        """Make a reason that rests on a rule, and look up whose rule it is."""
        step = None if index is None else self._steps[index]
        return Reason(text, rule, origin_of(rule, step, self._before.rules), index, decisive)

    def _battle_title(self, battle: steps.Battle, index: int) -> Reason:
        return self._reason(describe_step(battle, self._names) + ".", "war.B1", index)

    def _describe(self, index: int) -> Iterator[Reason]:
        """Yield the step with this index in words: several reasons for a battle, and none for mere bookkeeping."""
        step = self._steps[index]
        if isinstance(step, steps.Battle):
            yield self._battle_title(step, index)
            for sentence in describe_battle(step, self._names):
                yield self._reason(sentence.text, sentence.rule, index)
        elif text := describe_step(step, self._names):
            yield self._reason(text, step.rule, index)

    def _describe_all(self, indexes: Iterable[int]) -> list[Reason]:
        return [reason for index in indexes for reason in self._describe(index)]

    def _card_as_read(self, head: str) -> Reason:
        card = self._cards.get(head)
        if card is None:
            return self._reason(_("{unit} has no card, so it waits.", unit=head), "war.T2")
        text = _("{unit}: the card reads “{card}”.", unit=self._names.head(head), card=card_as_written(card))
        return self._reason(text, "war.O2" if card.is_form else "war.T2")
