"""What an edited map asks of the master: where the contents of split and deleted sectors go."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Literal, NamedTuple

import shapely
from msgspec import structs

from voevoda.atlas.plan import Plan
from voevoda.campaign.draft import Draft, sectors_of
from voevoda.campaign.entries import CardEntered, CardWithdrawn, Edit, MapRedrawn, RulingWithdrawn
from voevoda.game.codes import in_code_order
from voevoda.war.grammar import write_card
from voevoda.war.redraw import NOWHERE, Redrawing, redraw, repointed, sector_named
from voevoda.war.state import Game

_SHARE = 0.3  # a new sector with this much of its ground from an old one was cut from it


class Question(NamedTuple):
    kind: Literal["unit", "enterprise", "card"]
    subject: str  # a unit's code, an enterprise's id or a card's head
    sector: str
    choices: tuple[str, ...]  # the default first


def _usual_fort(game: Game, plan: Plan, code: str) -> int:
    return game.rules.settings.capital_fort if code in plan.capitals else 0


def plan_to_edit(game: Game, plan: Plan, used: frozenset[str]) -> Plan:
    """The map with its forts and rulers as they are now."""
    sectors = [
        structs.replace(
            plan.sectors[code], fort=None if one.fort == _usual_fort(game, plan, code) else one.fort, ruler=one.ruler
        )
        for code, one in game.state.counties.items()
    ]
    return replace(plan.with_sectors(sectors), fixed_codes=used)


class Relocation:
    def __init__(self, game: Game, draft: Draft, old: Plan, new: Plan) -> None:
        self._game, self._draft, self._old, self.plan = game, draft, old, new
        self._parents = self._find_parents()
        self._lost = [
            code for code, one in old.sectors.items() if code not in new.sectors or new.sectors[code].sea != one.sea
        ]
        split = {parent for parent in self._parents.values() if parent not in self._lost}
        self._heirs = {code: self._find_heirs(code) for code in (*self._lost, *split)}
        self.questions = list(self._questions())

    def _find_parents(self) -> dict[str, str]:
        old, new, parents = self._old, self.plan, {}
        for code in new.mesh.shapes.keys() - old.sectors.keys():
            shape = new.mesh.shapes[code]
            kin = [other for other in old.mesh.near(shape) if old.sectors[other].sea == new.sectors[code].sea]
            area, parent = max(((shape.intersection(old.mesh.shapes[c]).area, c) for c in kin), default=(0, ""))
            if area >= _SHARE * shape.area:
                parents[code] = parent
        return dict(sorted(parents.items()))

    def _find_heirs(self, code: str) -> tuple[str, ...]:
        """Sectors of its old kind: those on its ground first, and then its neighbours or else the nearest."""
        old, new = self._old, self.plan
        if code not in self._lost:
            return (code, *in_code_order(one for one, parent in self._parents.items() if parent == code))
        shares = dict.fromkeys(in_code_order(old.board.neighbours[code]), 0.0)
        if shape := old.mesh.shapes.get(code):
            shares |= {other: shape.intersection(new.mesh.shapes[other]).area for other in new.mesh.near(shape)}
        kin = {one for one, sector in new.sectors.items() if sector.sea == old.sectors[code].sea}
        heirs = sorted((one for one in shares if one in kin), key=lambda one: -shares[one])
        place = shapely.Point(old.place_of(code))
        return tuple(heirs or sorted(kin, key=lambda one: (place.distance(shapely.Point(new.place_of(one))), one))[:5])

    def _questions(self) -> Iterator[Question]:
        state = self._game.state
        cards = [(head, set(map(sector_named, card.actions))) for head, card in self._draft.cards.items()]
        for code in in_code_order(self._heirs):
            choices = (*self._heirs[code], *[NOWHERE] * (code in self._lost))
            for unit in in_code_order(key for key, one in state.units.items() if one.at == code and not one.aboard):
                yield Question("unit", unit, code, choices)
            for enterprise in state.counties[code].enterprises if code in state.counties else ():
                yield Question("enterprise", enterprise.id, code, choices)
            yield from (Question("card", head, code, choices) for head, named in cards if code in named)

    def edits(self, answers: Mapping[Question, str], edition: int) -> list[Edit]:
        """One act: the new map, and the cards and rulings that change with it."""
        chosen = {question: answers.get(question, question.choices[0]) for question in self.questions}
        change = self._redrawing(chosen, edition)
        units, edits = redraw(self._game, change).state.units, list[Edit]([MapRedrawn(change)])
        for head, card in self._draft.cards.items():
            sectors = {one.sector: to for one, to in chosen.items() if (one.kind, one.subject) == ("card", head)}
            if not card.is_form and head not in units:
                edits.append(CardWithdrawn(head))
            elif (new := repointed(card, sectors)) != card:
                edits += [CardWithdrawn(head), CardEntered(write_card(new), new, self._draft.notes.get(head, ""))]
        edits += [CardWithdrawn(head) for head in self._draft.doubts if head[0] != "@" and head not in units]
        edits += [RulingWithdrawn(one) for one in self._draft.rulings if not sectors_of(one).isdisjoint(self._lost)]
        return edits

    def _redrawing(self, chosen: Mapping[Question, str], edition: int) -> Redrawing:
        plan, counties = self.plan, self._game.state.counties
        land = {code: sector for code, sector in plan.sectors.items() if not sector.sea}
        forts = {
            code: _usual_fort(self._game, plan, code) if one.fort is None else one.fort for code, one in land.items()
        }
        return Redrawing(
            structs.replace(plan.board, edition=edition),
            self._game.board.edition,
            {code: next(iter(self._heirs[code]), NOWHERE) for code in self._lost},
            self._parents,
            {one.subject: (one.sector, to) for one, to in chosen.items() if one.kind == "unit"},
            {one.subject: to for one, to in chosen.items() if one.kind == "enterprise"},
            {code: fort for code, fort in forts.items() if fort != (counties[code].fort if code in counties else 0)},
            {
                code: one.ruler
                for code, one in land.items()
                if code not in counties or counties[code].ruler != one.ruler
            },
        )
