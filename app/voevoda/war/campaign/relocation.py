"""What an edited map asks of the master: where the contents of split and deleted sectors go."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product
from typing import Literal, NamedTuple

import shapely
from msgspec import structs

from voevoda.base.codes import in_code_order
from voevoda.base.factions import NOBODY
from voevoda.maps.model.board import Place
from voevoda.maps.model.editable_map import Plan
from voevoda.war.campaign.draft import Draft, sectors_of
from voevoda.war.campaign.entries import CardEntered, CardWithdrawn, Edit, MapRedrawn, RulingWithdrawn
from voevoda.war.rules.deeds.redraw import NOWHERE, Redrawing, redraw, repointed, sectors_named
from voevoda.war.rules.model.cards import Card, is_form
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.model.steps import Battle, Voided
from voevoda.war.rules.orders import write_card
from voevoda.war.rules.turn.resolve import resolve, resolve_cards

_MOST_WEIGHED = 100  # questions
_SHARE = 0.3  # a new sector with this much of its ground from an old one was cut from it


class Question(NamedTuple):
    kind: Literal["unit", "enterprise", "card"]
    subject: str  # a unit's code, an enterprise's id or a card's head
    sector: str
    choices: tuple[str, ...]  # the safest first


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
        self.defaults = {question: question.choices[0] for question in self.questions}
        for question in self.questions[:_MOST_WEIGHED]:
            self._keep_card_legal(question)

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

    def holder_of(self, code: str) -> str | None:
        """On the new map."""
        county = self._game.state.counties.get(self._parents.get(code, code))
        return county.holder if county else None

    def _danger(self, code: str, faction: str | None) -> tuple[bool, bool]:
        """Whether it would have to fight there, and whether the ground is not its own."""
        game = self._game
        if faction is None:
            return False, False
        there = [one.faction for one in game.state.units.values() if one.at == code and one.in_the_open]
        if (county := game.state.counties.get(code)) and county.fort:
            there.append(county.holder or NOBODY)
        return game.stances.any_enemy(faction, there), self.holder_of(code) != faction

    def _choices(self, code: str, faction: str | None = None) -> tuple[str, ...]:
        if code not in self._lost:
            return self._heirs[code]
        return *sorted(self._heirs[code], key=lambda heir: self._danger(heir, faction)), NOWHERE

    def _keep_card_legal(self, question: Question) -> None:
        """Of equally safe answers, the first that leaves the fewest actions void."""
        if question.kind == "enterprise" or question.subject not in self._draft.cards:
            return
        faction = self._game.faction_of(question.subject) if question.kind == "unit" else None
        # Where a unit stands and where its card leads are weighed together.
        following = [one for one in self.questions if faction and (one.kind, one.subject) == ("card", question.subject)]

        def cost(answers: dict[Question, str]) -> tuple[bool, int]:
            game, cards = self._carried_over(self.defaults | answers, 0)[1:]
            own = [card for card in cards if card.head == question.subject]
            voided = sum(isinstance(step, Voided) for step in resolve_cards(game, own))
            return self._danger(answers[question], faction)[0], voided

        asked = [question, *following[:1]]
        tried = product(*([choice for choice in one.choices if choice] for one in asked))
        self.defaults |= min((dict(zip(asked, some, strict=True)) for some in tried), key=cost, default={})

    def _questions(self) -> Iterator[Question]:
        state = self._game.state
        cards = [(head, sectors_named(card.actions)) for head, card in self._draft.cards.items()]
        for code in in_code_order(self._heirs):
            holder = state.counties[code].holder if code in state.counties else None
            for unit in in_code_order(key for key, one in state.units.items() if one.at == code and not one.aboard):
                yield Question("unit", unit, code, self._choices(code, state.units[unit].faction))
            for enterprise in state.counties[code].enterprises if code in state.counties else ():
                yield Question("enterprise", enterprise.id, code, self._choices(code, holder))
            yield from (Question("card", head, code, self._choices(code)) for head, named in cards if code in named)

    def _carried_over(self, answers: Mapping[Question, str], edition: int) -> tuple[Redrawing, Game, list[Card]]:
        chosen = self.defaults | dict(answers)
        game, cards = redraw(self._game, change := self._redrawing(chosen, edition)), []
        for head, card in self._draft.cards.items():
            own = [one for one in chosen if one.subject == head and one.kind != "enterprise"]
            sectors, unit = {one.sector: chosen[one] for one in own if one.kind == "card"}, game.state.units.get(head)
            if card.is_form or unit:
                cards.append(repointed(card, sectors, unit.at if unit else None) if own else card)
        return change, game, cards

    def troubles(self, answers: Mapping[Question, str]) -> tuple[list[str], list[Place]]:
        """The cards with more void actions than before, and the places of battles that there were not."""
        _change, game, cards = self._carried_over(answers, 0)
        was, now = resolve(self._game, self._draft.cards.values()).steps, resolve(game, cards).steps
        voided = [Counter(step.box.head for step in steps if isinstance(step, Voided)) for steps in (was, now)]
        fought = [[step.place for step in steps if isinstance(step, Battle)] for steps in (was, now)]
        return in_code_order(voided[1] - voided[0]), [place for place in fought[1] if place not in fought[0]]

    def cards_without_a_grid(self) -> list[str]:
        """The ability cards in hand whose zones would stop working, if the map is no longer one of squares."""
        game = self._game
        if not game.board.grid or self.plan.world.board.grid:
            return []
        zones = {serial: game.operation_of(serial).zone for serial, card in game.state.cards.items() if not card.spent}
        return in_code_order(serial for serial, zone in zones.items() if zone and not zone.turns_freely)

    def edits(self, answers: Mapping[Question, str], edition: int) -> list[Edit]:
        """One act: the new map, and the cards and rulings that change with it."""
        change, game, cards = self._carried_over(answers, edition)
        units, edits, now = game.state.units, list[Edit]([MapRedrawn(change)]), {card.head: card for card in cards}
        for head, card in self._draft.cards.items():
            if (new := now.get(head)) != card:
                edits.append(CardWithdrawn(head))
                edits += [CardEntered(write_card(new), new, self._draft.notes.get(head, ""))] if new else []
        edits += [CardWithdrawn(head) for head in self._draft.doubts if not is_form(head) and head not in units]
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
