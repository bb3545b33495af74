"""What a card means to do, found by letting the engine play it in an empty world."""

from typing import NamedTuple

from msgspec.structs import replace

from voevoda.war.rules.model import steps
from voevoda.war.rules.model.cards import Card, Embark
from voevoda.war.rules.model.faults import Fault
from voevoda.war.rules.model.state import County, Game
from voevoda.war.rules.turn.resolve import resolve
from voevoda.war.rules.visibility.secrecy import routes_of
from voevoda.war.rules.visibility.view import Route


class Intention(NamedTuple):
    routes: list[Route]
    at: str  # where the unit will then be
    voided: list[steps.Voided]


class EmptyWorld:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._rules = replace(game.rules, settings=replace(game.rules.settings, fog="open"))
        self._counties = dict.fromkeys(game.state.counties, County())
        self._spells = tuple(spell for spell in game.state.spells if spell.effect.kind in ("actions", "allow"))
        self.passengers = {unit.aboard: unit.code for unit in game.state.units.values() if unit.aboard}

    def intention(self, card: Card) -> Intention:
        state = self._game.state
        company = (card.head, self.passengers.get(card.head), state.units[card.head].aboard)
        alone = replace(state, units={code: state.units[code] for code in company if code}, counties=self._counties)
        alone = replace(alone, items={}, spells=self._spells)
        turn = resolve(Game(self._game.board, self._rules, alone), [card])
        # Whether a fleet will be there is for the warnings to say.
        hopeful = [
            steps.Boarded(step.rule, step.box, "", step.at, step.action.sector)
            if isinstance(step, steps.Voided)
            and step.fault is Fault.NO_BERTH
            and isinstance(step.action, Embark)
            and step.at
            and step.action.sector
            else step
            for step in turn.steps
        ]
        voided = [step for step in hopeful if isinstance(step, steps.Voided)]
        return Intention(routes_of(turn.before, hopeful), turn.state.units[card.head].at, voided)
