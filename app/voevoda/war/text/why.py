"""“Why?”: the chain from a card to its outcome, for the master."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from voevoda.base.language import _
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.cards import Card, is_form
from voevoda.war.rules.model.rulings import SetStrength
from voevoda.war.rules.model.steps import Step
from voevoda.war.rules.turn.subjects import subjects_of
from voevoda.war.rules.visibility.view import View
from voevoda.war.text.battles import clash_of, tell_battle, tell_clash, tell_fate, tell_side, tell_verdict
from voevoda.war.text.names import Names, kind_name, listed
from voevoda.war.text.rulebook import Origin, origin_of
from voevoda.war.text.sentences import as_written, tell


class Link(NamedTuple):
    """One link of the chain."""

    text: str
    rule: str = ""  # none for a plain fact
    origin: Origin = "game"
    step: int | None = None  # its place among the turn's steps
    decisive: bool = False


def _serial_of(step: Step) -> str | None:
    return (
        step.play.serial if isinstance(step, steps.Played) else step.serial if isinstance(step, steps.Fired) else None
    )


class Why:
    def __init__(self, before: View, after: View, cards: Mapping[str, Card], done: Sequence[Step]) -> None:
        self._before = before
        self._after = after
        self._cards = cards
        self._steps = done
        self._subjects = [subjects_of(step, before) for step in done]
        self._names = Names(before)

    def _link(self, text: str, rule: str, index: int | None = None) -> Link:
        step = None if index is None else self._steps[index]
        return Link(text, rule, origin_of(rule, step, self._before.rules), index)

    def _told(self, index: int) -> Iterator[Link]:
        step = self._steps[index]
        if isinstance(step, steps.Battle):
            yield self._link(tell(step, self._names) + ".", "war.B1", index)
            yield from (self._link(*line, index) for line in tell_battle(step, self._names))
        elif text := tell(step, self._names):
            yield self._link(text, step.rule, index)

    def _card(self, head: str) -> Link:
        if card := self._cards.get(head):
            written = listed(map(as_written, card.actions)) or _("an empty card")
            text = _("{unit}: the card reads “{card}”.", unit=self._names.head(head), card=written)
            return self._link(text, "war.O2" if card.is_form else "war.T2")
        return self._link(_("{unit} has no card, so it waits.", unit=head), "war.T2")

    def unit(self, code: str, last: int | None = None) -> list[Link]:
        """The unit's whole turn, or its turn up to a step."""
        token = self._before.tokens[code]
        start = _(
            "{unit} ({faction}; {kind}, strength {strength}) begins in {sector}.",
            unit=code,
            faction=self._names.faction(token.faction),
            kind=kind_name(token.kind),
            strength=token.strength,
            sector=self._names.sector(token.at),
        )
        chain, fleet = [Link(start), self._card(code)], token.aboard
        for index, step in enumerate(self._steps[: None if last is None else last + 1]):
            about = self._subjects[index].units
            if isinstance(step, steps.Boarded) and step.box.head == code:
                fleet = step.fleet
            elif isinstance(step, steps.Landed) and step.passenger == code:
                fleet = None
            if isinstance(step, steps.Overruled) and isinstance(step.ruling, SetStrength):
                continue  # told with its battle
            if isinstance(step, steps.Battle) and code in about:
                chain += self._fight(index, step, code)
            elif code in about or (fleet in about and not isinstance(step, steps.Waited)) or self._captures(step, code):
                chain += self._told(index)
        if last is None and (end := self._after.tokens.get(code)):
            text = _("{unit} ends the turn in {sector}.", unit=code, sector=self._names.sector(end.at))
            chain.append(Link(text))
        return chain

    def _captures(self, step: Step, code: str) -> bool:
        end = self._after.tokens.get(code)
        return (
            isinstance(step, steps.Captured)
            and end is not None
            and (end.at, end.faction) == (step.county, step.faction)
        )

    def _rulings_before(self, battle: int) -> list[int]:
        """A battle's rulings are recorded just ahead of it."""
        ahead = takewhile(lambda n: isinstance(self._steps[n], steps.Overruled), range(battle - 1, -1, -1))
        return sorted(ahead)

    def _spells_over(self, battle: steps.Battle, index: int) -> list[int]:
        """The effects that lie on its place."""
        return [
            n
            for n, step in enumerate(self._steps[:index])
            if isinstance(step, steps.Cast | steps.Lingers) and not set(battle.place).isdisjoint(step.spell.sectors)
        ]

    def _fight(self, index: int, battle: steps.Battle, code: str) -> Iterator[Link]:
        yield self._link(tell(battle, self._names) + ".", "war.B1", index)
        for ruling in self._rulings_before(index):
            yield from self._told(ruling)
        for spell in self._spells_over(battle, index):
            yield from self._told(spell)
        for side in battle.sides:
            yield self._link(tell_side(side, self._names), "war.B3", index)
        piece = next(piece for piece in battle.pieces if code in (piece.unit, piece.passenger))
        if number := clash_of(battle, piece):
            yield self._link(tell_clash(battle, number), "war.B5", index)
        yield self._link(tell_verdict(battle, self._names), battle.rule, index)
        yield self._link(tell_fate(battle, piece), piece.rule, index)._replace(decisive=True)
        if code == piece.passenger:
            yield self._link(_("{unit} shares the fate of its fleet.", unit=code), "war.B3", index)

    def sector(self, code: str, last: int | None = None) -> list[Link]:
        name, county, chain = self._names.sector(code), self._before.counties.get(code), []
        if county:
            text = _(
                "{county} as the turn begins. Holder: {faction}.",
                county=name,
                faction=self._names.faction(county.holder),
            )
            chain.append(Link(text))
        if county and county.fort:
            chain.append(self._link(_("It has a fort of strength {strength}.", strength=county.fort), "war.M2"))
        if there := [token.code for token in self._before.tokens.values() if token.at == code]:
            chain.append(Link(_("Units there: {units}.", units=listed(there))))
        about = [
            n for n, subjects in enumerate(self._subjects) if code in subjects.sectors and (last is None or n <= last)
        ]
        chain += [link for index in about for link in self._told(index)]
        if county and last is None and not any(isinstance(self._steps[index], steps.Captured) for index in about):
            text = _("{county} does not change hands: no army that could capture it ends the turn there.", county=name)
            chain.append(self._link(text, "war.C1"))
        return chain or [Link(_("Nothing happens in {sector}.", sector=name))]

    def step(self, index: int) -> list[Link]:
        step, subjects = self._steps[index], self._subjects[index]
        if isinstance(step, steps.Battle):
            return self._road_to_battle(index, step)
        if isinstance(step, steps.Captured | steps.Razed):
            return self.sector(step.county, index)
        if isinstance(step, steps.BoxStep) and is_form(step.box.head):
            same = [n for n in range(index + 1) if getattr(self._steps[n], "box", None) == step.box]
            return [
                *[self._card(step.box.head)] * bool(step.box.number),
                *(link for n in same for link in self._told(n)),
            ]
        if serials := getattr(step, "serials", ()):
            causes = (n for n in range(index) if _serial_of(self._steps[n]) in serials)
            return [link for n in (*causes, index) for link in self._told(n)]
        return self.unit(subjects.units[0], index) if subjects.units else list(self._told(index))

    def _road_to_battle(self, index: int, battle: steps.Battle) -> list[Link]:
        fighters = self._subjects[index].units
        leading = [
            n
            for n, step in enumerate(self._steps[:index])
            if (
                set(fighters) & set(self._subjects[n].units)
                and not isinstance(step, steps.Waited | steps.Stopped | steps.Battle)
            )
            or (
                isinstance(step, steps.Breached | steps.Overruled | steps.Cast | steps.Lingers)
                and set(battle.place) & set(self._subjects[n].sectors)
            )
        ]
        chain = [self._link(tell_verdict(battle, self._names), battle.rule, index)._replace(decisive=True)]
        chain += [link for link in self._told(index) if link.text != chain[0].text]
        if idle := [code for code in fighters if code not in self._cards]:
            chain.append(self._link(_("No card, so waiting: {units}.", units=listed(idle)), "war.T2"))
        chain += [self._card(code) for code in fighters if code in self._cards]
        return chain + [link for n in leading for link in self._told(n)]
