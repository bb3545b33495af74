"""What an edited map asks of the master: where the contents of split and deleted sectors go."""

import dataclasses
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import product
from typing import Literal, NamedTuple

from msgspec.structs import replace

from voevoda.base.codes import in_code_order
from voevoda.base.factions import NOBODY
from voevoda.maps.analysis.sector_lineage import SectorLineage
from voevoda.maps.model.board import Place
from voevoda.maps.model.editable_map import EditableMap
from voevoda.maps.model.geometry import PlayableMap
from voevoda.war.campaign.draft import Draft
from voevoda.war.campaign.entries import CardEntered, CardWithdrawn, Edit, MapRedrawn, RulingWithdrawn
from voevoda.war.campaign.references import sectors_of_ruling
from voevoda.war.rules.deeds.redraw import NOWHERE, Redrawing, redraw_card, redraw_game, sectors_named
from voevoda.war.rules.model.cards import Card, is_form
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.model.steps import Battle, Step, Voided
from voevoda.war.rules.orders.writer import write_card
from voevoda.war.rules.turn.resolve import resolve, resolve_until_battles

# Weighing a question plays its card once for each answer, so later questions just take their first answer.
_MOST_QUESTIONS_WEIGHED = 100


class RelocationQuestion(NamedTuple):
    """Asks which sector takes the place of a lost or split one, for a unit, an enterprise or a card."""

    kind: Literal["unit", "enterprise", "card"]
    subject: str  # a unit's code, an enterprise's id or a card's head
    sector: str  # on the old map
    choices: tuple[str, ...]  # the safest first


class SideEffects(NamedTuple):
    """What a change of map would do to the turn."""

    spoilt_cards: list[str]  # the heads of those that have more void actions than before
    new_battles: list[Place]


class _Danger(NamedTuple):
    """What a unit would meet in a sector. The safer of two sorts first."""

    must_fight: bool
    is_foreign: bool


class _Outcome(NamedTuple):
    """A change of map, and the game and the cards as it leaves them."""

    change: Redrawing
    game: Game
    cards: list[Card]


def map_to_edit(game: Game, editable_map: EditableMap, used: frozenset[str]) -> EditableMap:
    """Return the map for the editor, with its forts and rulers as they are now. It keeps the used codes fixed."""
    sectors = []
    for code, county in game.state.counties.items():
        fort = None if county.fort == _usual_fort(game, editable_map, code) else county.fort
        sectors.append(replace(editable_map.sectors[code], fort=fort, ruler=county.ruler))
    return dataclasses.replace(editable_map.with_sectors(sectors), fixed_codes=used)


def _usual_fort(game: Game, editable_map: EditableMap, code: str) -> int:
    return game.rules.settings.capital_fort if code in editable_map.capitals else 0


class Relocation:
    """Carries a turn over to an edited map. It asks questions, suggests answers, and turns the answers into edits."""

    def __init__(self, game: Game, draft: Draft, old: EditableMap, new: EditableMap) -> None:
        self._game = game
        self._draft = draft
        self.new_map = new
        self._lineage = SectorLineage(old, new)
        self.questions = list(self._find_questions())
        self.defaults = {question: question.choices[0] for question in self.questions}
        for question in self.questions[:_MOST_QUESTIONS_WEIGHED]:
            self._keep_card_legal(question)

    @cached_property
    def playable(self) -> PlayableMap:
        """The new map as the campaign takes it, with the directions that a map of squares has."""
        return self.new_map.playable

    def holder_of(self, code: str) -> str | None:
        """Return who will hold a county of the new map."""
        old_code = self._lineage.parents.get(code, code)
        county = self._game.state.counties.get(old_code)
        return county.holder if county else None

    def fort_of(self, code: str) -> int:
        """Return the strength of the fort in a sector of the new map, or 0 if it has none."""
        sector = self.new_map.sectors[code]
        if sector.sea:
            return 0
        return _usual_fort(self._game, self.new_map, code) if sector.fort is None else sector.fort

    def side_effects(self, answers: Mapping[RelocationQuestion, str]) -> SideEffects:
        """Play the turn on both maps, and return what these answers would make worse."""
        outcome = self._carry_over(answers)
        old_steps = resolve(self._game, self._draft.cards.values()).steps
        new_steps = resolve(outcome.game, outcome.cards).steps
        old_battles = _battle_places(old_steps)
        return SideEffects(
            spoilt_cards=in_code_order(_voids_by_head(new_steps) - _voids_by_head(old_steps)),
            new_battles=[place for place in _battle_places(new_steps) if place not in old_battles],
        )

    def suggested_game(self) -> Game:
        """Return the game on the new map, if every question is given its suggested answer."""
        return self._carry_over({}, self._game.board.edition + 1).game

    def cards_without_a_grid(self) -> list[str]:
        """Return the ability cards in hand whose zones would stop working, if the map is no longer one of squares."""
        game = self._game
        if not game.board.grid or self.playable.board.grid:
            return []
        zones = {serial: game.operation_of(serial).zone for serial, card in game.state.cards.items() if not card.spent}
        return in_code_order(serial for serial, zone in zones.items() if zone and not zone.turns_freely)

    def edits(self, answers: Mapping[RelocationQuestion, str], edition: int) -> list[Edit]:
        """Return one act: the new map, and the cards and rulings that change with it."""
        draft = self._draft
        outcome = self._carry_over(answers, edition)
        edits: list[Edit] = [MapRedrawn(outcome.change)]
        new_cards = {card.head: card for card in outcome.cards}
        for head, old_card in draft.cards.items():
            new_card = new_cards.get(head)
            if new_card == old_card:
                continue
            edits.append(CardWithdrawn(head))
            if new_card:
                note = draft.notes.get(head, "")
                entry = CardEntered(write_card(new_card), new_card, note, late=head in draft.late)
                edits.append(replace(entry, computer_for=draft.computer_faction(head)))
        for head in draft.doubts:
            if not is_form(head) and head not in outcome.game.state.units:
                edits.append(CardWithdrawn(head))
        for ruling in draft.rulings:
            if not sectors_of_ruling(ruling).isdisjoint(self._lineage.lost):
                edits.append(RulingWithdrawn(ruling))
        return edits

    def _find_questions(self) -> Iterator[RelocationQuestion]:
        state = self._game.state
        sectors_by_head = {head: sectors_named(card.actions) for head, card in self._draft.cards.items()}
        for sector in in_code_order(self._lineage.heirs):
            # A passenger goes where its fleet does.
            units_there = [code for code, unit in state.units.items() if unit.at == sector and not unit.aboard]
            for code in in_code_order(units_there):
                yield RelocationQuestion("unit", code, sector, self._choices(sector, state.units[code].faction))
            if county := state.counties.get(sector):
                for enterprise in county.enterprises:
                    yield RelocationQuestion("enterprise", enterprise.id, sector, self._choices(sector, county.holder))
            for head, named_sectors in sectors_by_head.items():
                if sector in named_sectors:
                    yield RelocationQuestion("card", head, sector, self._choices_for_card(sector))

    def _choices_for_card(self, sector: str) -> tuple[str, ...]:
        """Return where an action can lead instead. Only the master may send it to a sector that nobody wrote."""
        heirs = self._lineage.heirs[sector]
        return (NOWHERE, *heirs) if sector in self._lineage.lost else heirs

    def _choices(self, sector: str, faction: str | None) -> tuple[str, ...]:
        heirs = self._lineage.heirs[sector]
        if sector not in self._lineage.lost:
            return heirs
        safest_first = sorted(heirs, key=lambda heir: self._danger(heir, faction))
        return (*safest_first, NOWHERE)

    def _danger(self, sector: str, faction: str | None) -> _Danger:
        if faction is None:
            return _Danger(must_fight=False, is_foreign=False)
        state = self._game.state
        factions_there = [unit.faction for unit in state.units.values() if unit.at == sector and unit.in_the_open]
        county = state.counties.get(sector)
        if county and county.fort:
            factions_there.append(county.holder or NOBODY)
        must_fight = self._game.stances.at_war_with_any(faction, factions_there)
        return _Danger(must_fight, is_foreign=self.holder_of(sector) != faction)

    def _keep_card_legal(self, question: RelocationQuestion) -> None:
        """Of the equally safe answers, make the first that leaves the fewest actions void the default."""
        head = question.subject
        if question.kind == "enterprise" or head not in self._draft.cards or _is_void_by_default(question):
            return
        faction = self._game.faction_of(head) if question.kind == "unit" else None
        weighed = [question]
        if faction:
            # Where a unit stands and where its card leads are weighed together.
            card_questions = [other for other in self.questions if other.kind == "card" and other.subject == head]
            weighed += [other for other in card_questions if not _is_void_by_default(other)][:1]

        def cost(answers: dict[RelocationQuestion, str]) -> tuple[bool, int]:
            outcome = self._carry_over(answers)
            steps = resolve_until_battles(outcome.game, [card for card in outcome.cards if card.head == head])
            void_count = sum(1 for step in steps if isinstance(step, Voided))
            return self._danger(answers[question], faction).must_fight, void_count

        sectors_to_try = [[choice for choice in asked.choices if choice != NOWHERE] for asked in weighed]
        candidates = (dict(zip(weighed, sectors, strict=True)) for sectors in product(*sectors_to_try))
        self.defaults |= min(candidates, key=cost, default={})

    def _carry_over(self, answers: Mapping[RelocationQuestion, str], edition: int = 0) -> _Outcome:
        """Apply these answers, and the defaults of the other questions. The edition matters only if it is stored."""
        answers = self.defaults | dict(answers)
        change = self._redrawing(answers, edition)
        game = redraw_game(self._game, change)
        cards = []
        for head, card in self._draft.cards.items():
            unit = game.state.units.get(head)
            if unit is None and not card.is_form:
                continue
            questions = [question for question in answers if question.subject == head and question.kind != "enterprise"]
            if questions:
                new_sectors = {question.sector: answers[question] for question in questions if question.kind == "card"}
                card = redraw_card(card, new_sectors, unit.at if unit else None)
            cards.append(card)
        return _Outcome(change, game, cards)

    def _redrawing(self, answers: Mapping[RelocationQuestion, str], edition: int) -> Redrawing:
        lineage = self._lineage
        units = {}
        enterprises = {}
        for question, answer in answers.items():
            if question.kind == "unit":
                units[question.subject] = (question.sector, answer)
            elif question.kind == "enterprise":
                enterprises[question.subject] = answer
        # Only the forts and the rulers that differ from the game's are stored.
        forts = {}
        rulers = {}
        for code, sector in self.new_map.sectors.items():
            if sector.sea:
                continue
            county = self._game.state.counties.get(code)
            old_fort = county.fort if county else 0
            new_fort = self.fort_of(code)
            if new_fort != old_fort:
                forts[code] = new_fort
            if county is None or county.ruler != sector.ruler:
                rulers[code] = sector.ruler
        return Redrawing(
            board=replace(self.playable.board, edition=edition),
            base=self._game.board.edition,
            refuges={code: next(iter(lineage.heirs[code]), NOWHERE) for code in lineage.lost},
            parents=lineage.parents,
            units=units,
            enterprises=enterprises,
            forts=forts,
            rulers=rulers,
        )


def _is_void_by_default(question: RelocationQuestion) -> bool:
    return question.kind == "card" and NOWHERE in question.choices


def _voids_by_head(steps: Iterable[Step]) -> Counter[str]:
    return Counter(step.box.head for step in steps if isinstance(step, Voided))


def _battle_places(steps: Iterable[Step]) -> list[Place]:
    return [step.place for step in steps if isinstance(step, Battle)]
