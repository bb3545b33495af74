"""The tables of a view: forces, spies, others' cities, states, research and trade."""

from collections.abc import Iterable

from voevoda.base.language import _
from voevoda.documents.model import Table
from voevoda.realm.rules.model.view import Place
from voevoda.realm.rules.model.world import Force, Mover, Spy, State, TradeRoute
from voevoda.realm.rules.turn.ways import Traveller, WayFinder
from voevoda.realm.text.names import Names, branch_name, format_cell, format_number, kind_name, order_word, title_name


def _describe_route(mover: Mover, names: Names) -> str:
    """Return a route, and for a state's own reading when it will end if nothing holds the mover up."""
    if not mover.route:
        return ""
    route = f"{names.route(mover.at, mover.route)} → {format_cell(mover.route[-1])}"
    if not names.view.reader:
        return route
    way = WayFinder(names.view, names.survey).timed(Traveller.of(names.survey, mover), mover.route)
    if way is None:
        return route
    return f"{route}\n" + _("turn {turn}, tick {tick}", turn=way.turn, tick=way.tick)


def _describe_place(mover: Mover, names: Names) -> str:
    if city := names.survey.city_at(mover.at):
        return f"{format_cell(mover.at)}\n{city.name}"
    return format_cell(mover.at)


def _describe_orders(force: Force, names: Names) -> str:
    """Return a force's route, after its battle order and its army order if it can fight."""
    orders = []
    if names.survey.fighters_of(force):
        orders.append(order_word("tactic", force.tactic))
        if force.order != "none":
            orders.append(order_word("order", force.order))
    if force.route:
        orders.append(_describe_route(force, names))
    return "\n".join(orders)


def forces_table(forces: Iterable[Force], names: Names) -> Table:
    """Return a table of armies and fleets, with all that their owner knows of them."""
    rows = [
        (
            names.thing(force.code),
            _describe_place(force, names),
            "\n".join(names.describe_members(force, sums_caravans=bool(names.view.reader))),
            format_number(names.survey.speed_of(force)),
            _describe_orders(force, names),
        )
        for force in forces
    ]
    columns = (_("Force"), _("Where"), _("Members"), _("Speed"), _("Orders"))
    return Table(columns, widths=(14, 15, 33, 14, 24), rows=rows)


def spies_table(spies: Iterable[Spy], names: Names) -> Table:
    """Return a table of spies. One that is aboard has its ship in place of a route."""
    rows = [
        (
            names.thing(spy.code),
            _describe_place(spy, names),
            f"{names.rules.level(spy.xp)}, {_('experience')} {spy.xp}",
            order_word("mission", spy.mission),
            names.thing(spy.aboard) if spy.aboard else _describe_route(spy, names),
        )
        for spy in spies
    ]
    columns = (_("Spy"), _("Where"), _("Level"), _("Mission"), _("Route"))
    return Table(columns, widths=(17, 17, 22, 24, 20), rows=rows)


def foreign_forces_table(forces: Iterable[Force], names: Names) -> Table:
    """Return a table of the other states' forces that the reader sees, with where each that moved was first seen."""
    origins = {
        passing.force: "\n" + _("came from {cell}", cell=format_cell(passing.cells[0])) for passing in names.view.passed
    }
    rows = [
        (
            names.thing(force.code),
            names.state(force.owner),
            _describe_place(force, names) + origins.get(force.code, ""),
            "\n".join(names.describe_members(force, sums_caravans=True)),
        )
        for force in forces
    ]
    columns = (_("Force"), _("State"), _("Where"), _("Members"))
    return Table(columns, widths=(17, 22, 16, 45), rows=rows)


def foreign_cities_table(names: Names) -> Table:
    """Return a table of the other states' cities that the reader sees or remembers."""
    view = names.view
    rows = []
    for city in view.world.cities.values():
        if city.owner == view.reader:
            continue
        # Of another state's buildings, a view has only the walls.
        walls = names.buildings(building.kind for building in names.survey.buildings_in(city))
        is_in_sight = view.sight & view.planet.bit(city.at)
        when_seen = _("in sight") if is_in_sight else _("as last seen")
        rows.append((names.thing(city.code), names.state(city.owner), format_cell(city.at), walls, when_seen))
    columns = (_("City"), _("State"), _("Where"), _("Walls"), _("Seen"))
    return Table(columns, widths=(26, 24, 12, 20, 18), rows=rows)


def stances_table(state: str, names: Names) -> Table:
    """Return a table of the states that this one has met, with each side's stance and the one that governs."""
    states = names.view.world.states
    own_stances = states[state].stances
    rows = []
    for code in sorted(own_stances, key=int):
        other = states[code]
        if other.is_out:
            stance_names = ["", "", _("eliminated")]
        else:
            stances = (own_stances[code], other.stances.get(state, "neutral"), names.survey.stance(state, code))
            stance_names = [order_word("stance", stance).lower() for stance in stances]
        rows.append((names.state(code), other.leader, *stance_names))
    columns = (_("State"), _("Leader"), _("Own stance"), _("Theirs"), _("Governs"))
    return Table(columns, widths=(23, 17, 20, 20, 20), rows=rows)


def standings_table(places: Iterable[Place]) -> Table:
    """Return a table of how every state has ended the game."""
    rows = []
    for number, place in enumerate(places, start=1):
        leader = " ".join(filter(None, (title_name(place.title), place.leader)))
        result = (_("eliminated"), "") if place.is_out else (format_number(place.score), f"{place.share}%")
        rows.append((f"{number}. {place.name} ({place.state})", leader, *result))
    return Table((_("State"), _("Leader"), _("Score"), _("Share")), widths=(38, 34, 16, 12), rows=rows)


def research_table(code: str, names: Names) -> Table:
    """Return a table of the technologies that a state has heard of and does not know."""
    state = names.view.world.states[code]
    rows = []
    pictures = []
    for key in state.heard:
        technology = names.rules.technologies[key]
        points = f"{state.points.get(key, 0)}/{technology.cost}"
        rows.append((str(technology.name), branch_name(technology.branch), points, _research_status(key, state, names)))
        pictures.append(technology.picture)
    columns = (_("Technology"), _("Branch"), _("Science"), _("Status"))
    return Table(columns, widths=(30, 20, 16, 34), rows=rows, pictures=pictures)


def _research_status(key: str, state: State, names: Names) -> str:
    prerequisites = names.rules.technologies[key].after
    if lacking := ", ".join(names.technology(earlier) for earlier in prerequisites if earlier not in state.known):
        return _("after: {what}", what=lacking)
    if cities := [str(city.name) for city in names.survey.cities_of(state.code) if key in city.subjects.values()]:
        return _("studied in {cities}", cities=", ".join(cities))
    return _("open to study")


def offers_table(names: Names) -> Table:
    """Return a table of the offers that the reader knows of."""
    rows = []
    for offer in names.view.world.offers.values():
        price = format_number(offer.price)
        is_for_whole_caravan = offer.seller.startswith("K")
        if is_for_whole_caravan:
            price += f" ({kind_name('K')})"
        rows.append((offer.code, names.state(offer.owner), format_cell(offer.at), names.goods(offer.goods), price))
    columns = (_("Offer"), _("Seller"), _("Where"), _("Goods"), _("Price"))
    return Table(columns, widths=(16, 26, 12, 30, 16), rows=rows)


def _route_status(route: TradeRoute, state: str) -> str:
    if route.is_accepted:
        return _("is running")
    return _("awaits ACCEPT") if route.partner == state else _("awaits their answer")


def routes_table(state: str, names: Names) -> Table:
    """Return a table of the trade and freight routes that have an end in this state."""
    rows = [
        (
            route.code,
            f"{names.thing(route.origin)} → {names.thing(route.end)}",
            names.goods(route.gives),
            names.goods(route.takes) if route.takes else "",
            _route_status(route, state),
        )
        for route in names.view.world.routes.values()
        if state in (route.owner, route.partner)
    ]
    columns = (_("Route"), _("Cities"), _("There"), _("In return"), _("Status"))
    return Table(columns, widths=(15, 31, 18, 18, 18), rows=rows)
