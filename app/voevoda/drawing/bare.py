"""A map with no game on it."""

from voevoda.atlas.plan import Plan
from voevoda.game.board import Board
from voevoda.language import Name
from voevoda.war.rules import Rules
from voevoda.war.view import Holding, View


def bare_view(plan: Plan, rules: Rules) -> View:
    usual = dict.fromkeys(plan.capitals, rules.settings.capital_fort)
    counties = {
        code: Holding(None, usual.get(code, 0) if sector.fort is None else sector.fort)
        for code, sector in plan.sectors.items()
        if not sector.sea
    }
    # With no tokens nothing asks for the links, and putting them in order after each edit would be slow.
    return View(Name(), 0, Board(plan.sectors, (), plan.provinces), rules, {}, counties, {})
