"""What each technology, building, item, improvement and resource is (R16.5)."""

from collections.abc import Iterable, Iterator

from voevoda.base.language import _
from voevoda.documents.model import Table
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.rules import BuildingType, Definition, Improvement, Item, Resource, Technology, Terrain
from voevoda.realm.rules.model.view import Report, View
from voevoda.realm.text.names import Names, branch_name, number, yield_name

Entry = tuple[str, str, Definition]  # its catalogue, and its key


def known_to(view: View) -> Iterator[Entry]:
    """With the technologies that it has only heard of, the resources on its map, and the items that it has seen."""
    world, own = view.world, view.world.states[view.reader]
    met = {key for one in world.cities.values() for key in one.goods} | {
        k for one in world.offers.values() for k in one.goods
    }
    met |= {key for one in world.units.values() for key in one.equipment}
    met |= {key for one in world.ships.values() for key in (one.hull, one.weapon)}
    seen = {
        "technologies": {*own.known, *own.heard},
        "items": met,
        "resources": {one.kind for one in view.planet.deposits},
    }
    for catalogue in ("technologies", "buildings", "items", "improvements", "resources", "terrains"):
        for key, one in getattr(view.rules, catalogue).items():
            if key in seen.get(catalogue, ()) or (catalogue != "technologies" and one.technology in ("", *own.known)):
                yield catalogue, key, one


def newly_known(report: Report) -> list[Entry]:
    """Whatever the master has changed or given comes again too."""
    before = list(known_to(report.before)) if report.before else []
    learned = {step.technology for step in report.events if isinstance(step, steps.Learned)}
    return [entry for entry in known_to(report.view) if entry not in before or entry[2].technology in learned]


def _trades(keys: Iterable[str]) -> str:
    usual = {"materials": _("materials"), "arms": _("arms"), "gear": _("gear"), "hulls": _("hulls")}
    return ", ".join(usual.get(key, key) for key in keys)


def sector_name(sector: str) -> str:
    return {
        "palace": _("holds the treasury"),
        "industry": _("industry"),
        "science": _("science"),
        "farming": _("farming"),
        "finance": _("finance"),
        "social": _("morale"),
        "health": _("health"),
        "fortification": _("fortification"),
    }[sector]


def _figures(one: Definition, **labels: str) -> list[str]:
    return [f"{label} {number(value)}" for key, label in labels.items() if (value := getattr(one, key))]


def _of_item(item: Item, names: Names) -> tuple[list[str], list[str]]:
    kind = {
        "material": _("material"),
        "weapon": _("weapon"),
        "armour": _("armour"),
        "gear": _("gear"),
        "naval": _("naval weapon"),
        "hull": _("hull"),
    }[item.kind]
    facts = _figures(item, attack=_("attack"), **{"range": _("range")} if item.shots else {}, shots=_("shots"))
    facts += _figures(
        item, armour=_("protection"), speed=_("speed"), crew=_("crew"), capacity=_("capacity"), hits=_("hit points")
    )
    facts += _figures(item, weight=_("weight")) * (item.kind not in ("hull", "material"))
    needs = [_("in the zone: {what}", what=" / ".join(map(names.ground, item.sources)))] * bool(item.sources)
    return [kind, *facts], [names.goods(item.cost) * bool(item.cost), *_figures(item, labour=_("labour")), *needs]


def describe(one: Definition, names: Names) -> tuple[str, str]:
    """What it does, and what it takes."""
    does, takes = list[str](), list[str]()
    match one:
        case Technology():
            key = next(key for key, other in names.rules.technologies.items() if other is one)
            unlocks = ", ".join(str(thing.name) for _key, thing in names.rules.unlocks[key])
            does = [f"{_('technology')} ({branch_name(one.branch)})" + f": {unlocks}" * bool(unlocks)]
            after = ", ".join(map(names.technology, one.after))
            takes = [f"{_('science')} {one.cost}", after and _("after: {what}", what=after)]
        case BuildingType():
            detail = branch_name(one.branch) if one.branch else _trades(one.trades)
            does = [f"{_('building')}: {sector_name(one.sector)}" + f" ({detail})" * bool(detail)]
            does += _figures(
                one, jobs=_("jobs"), **{"efficiency": _("efficiency")} if one.jobs else {}, defence=_("defence")
            )
            takes = [names.goods(one.cost), *_figures(one, labour=_("labour")), _("a coast or a river") * one.by_water]
        case Item():
            does, takes = _of_item(one, names)
        case Improvement():
            does = [
                _("improvement"),
                *_figures(one, cost=_("step cost"), food=f"{_('food')} +", production=f"{_('production')} +"),
            ]
            does += [f"→ {names.ground(one.becomes)}"] * bool(one.becomes)
            takes = [*_figures(one, labour=_("labour")), " / ".join(map(names.ground, one.terrains)).lower()]
        case Resource():
            does = [f"{_('resource')}: {yield_name(one.raises)} +{number(one.least)}…{number(one.most)}"]
        case Terrain():
            does = _figures(one, food=_("food"), production=_("production"), money=_("money"), science=_("science"))
            does += _figures(one, cost=_("step cost"), defence=_("defence"))
    if not names.survey.knows(names.view.reader, one.technology) if names.view.reader else False:
        takes.append(f"{_('technology')}: {names.technology(one.technology)}")
    return ", ".join(filter(None, does)).replace("+ ", "+"), ", ".join(filter(None, takes))


def definitions_table(entries: list[Entry], names: Names) -> Table:
    rows = [(str(one.name), *describe(one, names)) for _catalogue, _key, one in entries]
    return Table(
        (_("Name"), _("What it is"), _("What it takes")), (24, 42, 34), rows, [one[2].picture for one in entries]
    )
