"""Says what each technology, building, item, improvement, resource and terrain is, and which a state knows (R16.5)."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from voevoda.base.language import _
from voevoda.documents.model import Table
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.rules import BuildingType, Definition, Improvement, Item, Resource, Technology, Terrain
from voevoda.realm.rules.model.view import Report
from voevoda.realm.rules.visibility.known_rules import CatalogueEntry, known_definitions
from voevoda.realm.text.names import Names, branch_name, format_number, yield_name


class Description(NamedTuple):
    """A definition in words."""

    does: str
    takes: str


class _Facts(NamedTuple):
    """The phrases that a description is made of. Empty ones are left out of it."""

    does: list[str]
    takes: list[str]


# Which definitions a state knows


def new_definitions(report: Report) -> list[CatalogueEntry]:
    """Return what a state has come to know in a turn. Whatever the master has changed or given counts as new too."""
    known_before = list(known_definitions(report.before)) if report.before else []
    learned = {step.technology for step in report.events if isinstance(step, steps.Learned)}
    return [
        entry
        for entry in known_definitions(report.view)
        if entry not in known_before or entry.definition.technology in learned
    ]


# What they say


def definitions_table(entries: list[CatalogueEntry], names: Names) -> Table:
    """Return a table of definitions, each with its picture."""
    definitions = [entry.definition for entry in entries]
    rows = [(str(definition.name), *describe_definition(definition, names)) for definition in definitions]
    pictures = [definition.picture for definition in definitions]
    columns = (_("Name"), _("What it is"), _("What it takes"))
    return Table(columns, widths=(24, 42, 34), rows=rows, pictures=pictures)


def describe_definition(definition: Definition, names: Names) -> Description:
    """Return what a thing does, and what it takes. Its technology is named only to a reader that lacks it."""
    does, takes = _facts_of(definition, names)
    reader = names.view.reader
    if reader and not names.survey.knows(reader, definition.technology):
        takes.append(f"{_('technology')}: {names.technology(definition.technology)}")
    # A label that ends in a plus stands close to its number.
    does_text = ", ".join(filter(None, does)).replace("+ ", "+")
    return Description(does_text, ", ".join(filter(None, takes)))


def _facts_of(definition: Definition, names: Names) -> _Facts:
    match definition:
        case Technology():
            return _technology_facts(definition, names)
        case BuildingType():
            return _building_facts(definition, names)
        case Item():
            return _item_facts(definition, names)
        case Improvement():
            return _improvement_facts(definition, names)
        case Resource():
            return _resource_facts(definition)
        case Terrain():
            return _terrain_facts(definition)
    return _Facts(does=[], takes=[])


def _labelled(label: str, value: Fraction | int) -> str:
    """Return a number after its label, or nothing if it is zero."""
    return f"{label} {format_number(value)}" if value else ""


def _technology_facts(technology: Technology, names: Names) -> _Facts:
    key = next(key for key, other in names.rules.technologies.items() if other is technology)
    kind = f"{_('technology')} ({branch_name(technology.branch)})"
    if unlocked := ", ".join(str(definition.name) for _key, definition in names.rules.unlocks[key]):
        kind += f": {unlocked}"
    takes = [f"{_('science')} {technology.cost}"]
    if prerequisites := ", ".join(map(names.technology, technology.after)):
        takes.append(_("after: {what}", what=prerequisites))
    return _Facts([kind], takes)


def _building_facts(building: BuildingType, names: Names) -> _Facts:
    kind = f"{_('building')}: {_sector_name(building.sector)}"
    speciality = branch_name(building.branch) if building.branch else _list_trades(building.trades)
    if speciality:
        kind += f" ({speciality})"
    does = [kind]
    if building.jobs:
        does.append(_labelled(_("jobs"), building.jobs))
        does.append(_labelled(_("efficiency"), building.efficiency))
    does.append(_labelled(_("defence"), building.defence))
    takes = [names.goods(building.cost), _labelled(_("labour"), building.labour)]
    if building.by_water:
        takes.append(_("a coast or a river"))
    return _Facts(does, takes)


def _sector_name(sector: str) -> str:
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


def _list_trades(keys: Iterable[str]) -> str:
    """Return the trades of a workshop. One that the master has made up goes by its key."""
    usual_names = {"materials": _("materials"), "arms": _("arms"), "gear": _("gear"), "hulls": _("hulls")}
    return ", ".join(usual_names.get(key, key) for key in keys)


def _item_kind_name(item: Item) -> str:
    return {
        "material": _("material"),
        "weapon": _("weapon"),
        "armour": _("armour"),
        "gear": _("gear"),
        "naval": _("naval weapon"),
        "hull": _("hull"),
    }[item.kind]


def _item_facts(item: Item, names: Names) -> _Facts:
    does = [_item_kind_name(item), _labelled(_("attack"), item.attack)]
    if item.shots:
        does.append(_labelled(_("range"), item.range))
        does.append(_labelled(_("shots"), item.shots))
    does += [
        _labelled(_("protection"), item.armour),
        _labelled(_("speed"), item.speed),
        _labelled(_("crew"), item.crew),
        _labelled(_("capacity"), item.capacity),
        _labelled(_("hit points"), item.hits),
    ]
    if item.kind not in ("hull", "material"):
        does.append(_labelled(_("weight"), item.weight))
    takes = []
    if item.cost:
        takes.append(names.goods(item.cost))
    takes.append(_labelled(_("labour"), item.labour))
    if item.sources:
        takes.append(_("in the zone: {what}", what=" / ".join(map(names.ground, item.sources))))
    return _Facts(does, takes)


def _improvement_facts(improvement: Improvement, names: Names) -> _Facts:
    does = [
        _("improvement"),
        _labelled(_("step cost"), improvement.cost),
        _labelled(_("food") + " +", improvement.food),
        _labelled(_("production") + " +", improvement.production),
    ]
    if improvement.becomes:
        does.append(f"→ {names.ground(improvement.becomes)}")
    terrains = " / ".join(map(names.ground, improvement.terrains)).lower()
    return _Facts(does, takes=[_labelled(_("labour"), improvement.labour), terrains])


def _resource_facts(resource: Resource) -> _Facts:
    bonus = f"+{format_number(resource.least)}…{format_number(resource.most)}"
    return _Facts(does=[f"{_('resource')}: {yield_name(resource.raises)} {bonus}"], takes=[])


def _terrain_facts(terrain: Terrain) -> _Facts:
    does = [
        _labelled(_("food"), terrain.food),
        _labelled(_("production"), terrain.production),
        _labelled(_("money"), terrain.money),
        _labelled(_("science"), terrain.science),
        _labelled(_("step cost"), terrain.cost),
        _labelled(_("defence"), terrain.defence),
    ]
    return _Facts(does, takes=[])
