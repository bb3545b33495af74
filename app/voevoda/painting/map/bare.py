"""A map with no game on it."""

from voevoda.base.language import Name
from voevoda.maps.model.board import Board
from voevoda.maps.model.editable_map import Plan
from voevoda.war.rules.model.rules import default_rules
from voevoda.war.rules.visibility.view import Holding, View


def bare_view(plan: Plan, capital_fort: int) -> View:
    usual = dict.fromkeys(plan.capitals, capital_fort)
    counties = {
        code: Holding(None, usual.get(code, 0) if sector.fort is None else sector.fort)
        for code, sector in plan.sectors.items()
        if not sector.sea
    }
    # With no tokens nothing asks for the links, and putting them in order after each edit would be slow.
    return View(Name(), 0, Board(plan.sectors, (), plan.provinces), default_rules(), {}, counties, {})
