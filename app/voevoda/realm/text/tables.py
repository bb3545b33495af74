"""The tables of a view: forces, spies, others' cities, states, research and trade."""

from collections.abc import Iterable

from voevoda.base.language import _
from voevoda.documents.model import Table
from voevoda.realm.rules.model.world import Force, Mover, Spy
from voevoda.realm.text.names import Names, branch_name, cell, kind_name, number, word


def _route(mover: Mover, names: Names) -> str:
    return f"{names.route(mover.at, mover.route)} → {cell(mover.route[-1])}" if mover.route else ""


def _where(mover: Mover, names: Names) -> str:
    city = names.survey.city_at(mover.at)
    return cell(mover.at) + (f"\n{city.name}" if city else "")


def forces_table(forces: Iterable[Force], names: Names) -> Table:
    rows = []
    for one in forces:
        orders = [word("tactic", one.tactic), word("order", one.order) * (one.order != "none")]
        orders = orders * bool(names.survey.fighters_of(one)) + [_route(one, names)]
        speed = number(names.survey.speed_of(one))
        rows.append(
            (
                names.thing(one.code),
                _where(one, names),
                "\n".join(names.members(one)),
                speed,
                "\n".join(filter(None, orders)),
            )
        )
    return Table((_("Force"), _("Where"), _("Members"), _("Speed"), _("Orders")), (14, 15, 33, 14, 24), rows)


def spies_table(spies: Iterable[Spy], names: Names) -> Table:
    rows = [
        (
            names.thing(one.code),
            _where(one, names),
            f"{names.rules.level(one.xp)}, {_('experience')} {one.xp}",
            word("mission", one.mission),
            names.thing(one.aboard) or _route(one, names),
        )
        for one in spies
    ]
    return Table((_("Spy"), _("Where"), _("Level"), _("Mission"), _("Route")), (17, 17, 22, 24, 20), rows)


def strangers_table(names: Names) -> Table:
    view = names.view
    forces = (one for one in view.world.forces.values() if one.owner != view.reader)
    rows = [(names.thing(f.code), names.state(f.owner), _where(f, names), "\n".join(names.members(f))) for f in forces]
    return Table((_("Force"), _("State"), _("Where"), _("Members")), (17, 22, 16, 45), rows)


def foreign_cities_table(names: Names) -> Table:
    view, rows = names.view, []
    for city in (one for one in view.world.cities.values() if one.owner != view.reader):
        walls = names.buildings(one.kind for one in names.survey.buildings_in(city))
        seen = _("in sight") if view.sight & view.planet.bit(city.at) else _("as last seen")
        rows.append((names.thing(city.code), names.state(city.owner), cell(city.at), walls, seen))
    return Table((_("City"), _("State"), _("Where"), _("Walls"), _("Seen")), (26, 24, 12, 20, 18), rows)


def stances_table(state: str, names: Names) -> Table:
    states, rows = names.view.world.states, []
    for code, stance in sorted(states[state].stances.items(), key=lambda pair: int(pair[0])):
        both = stance, states[code].stances.get(state, "neutral"), names.survey.stance(state, code)
        said = ("", "", _("eliminated")) if states[code].is_out else (word("stance", one).lower() for one in both)
        rows.append((names.state(code), states[code].leader, *said))
    return Table((_("State"), _("Leader"), _("Own stance"), _("Theirs"), _("Governs")), (23, 17, 20, 20, 20), rows)


def research_table(state: str, names: Names) -> Table:
    own, rows = names.view.world.states[state], []
    for key in own.heard:
        one = names.rules.technologies[key]
        cities = [str(city.name) for city in names.survey.cities_of(state) if key in city.subjects.values()]
        lacking = ", ".join(names.technology(earlier) for earlier in one.after if earlier not in own.known)
        status = (
            _("after: {what}", what=lacking)
            if lacking
            else (cities and _("studied in {cities}", cities=", ".join(cities))) or _("open to study")
        )
        rows.append((str(one.name), branch_name(one.branch), f"{own.points.get(key, 0)}/{one.cost}", status))
    pictures = [names.rules.technologies[key].picture for key in own.heard]
    return Table((_("Technology"), _("Branch"), _("Science"), _("Status")), (30, 20, 16, 34), rows, pictures)


def offers_table(names: Names) -> Table:
    rows = [
        (
            one.code,
            names.state(one.owner),
            cell(one.at),
            names.goods(one.goods),
            number(one.price) + f" ({kind_name('K')})" * one.seller.startswith("K"),
        )
        for one in names.view.world.offers.values()
    ]
    return Table((_("Offer"), _("Seller"), _("Where"), _("Goods"), _("Price")), (16, 26, 12, 30, 16), rows)


def routes_table(state: str, names: Names) -> Table:
    rows = [
        (
            one.code,
            f"{names.thing(one.origin)} → {names.thing(one.end)}",
            names.goods(one.gives),
            names.goods(one.takes) * bool(one.takes),
            _("is running") if one.is_accepted else _("awaits ACCEPT"),
        )
        for one in names.view.world.routes.values()
        if state in (one.owner, one.partner)
    ]
    return Table((_("Route"), _("Cities"), _("There"), _("In return"), _("Status")), (15, 31, 18, 18, 18), rows)
