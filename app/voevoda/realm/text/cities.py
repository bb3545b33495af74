"""A city's page: how it stands, its accounts and its buildings."""

from collections.abc import Iterable

from voevoda.base.language import _
from voevoda.documents.model import Line, Table
from voevoda.realm.rules.economy.accounts import PEOPLE, Account, Cause, balanced
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.formulas import growth, output
from voevoda.realm.rules.model.rules import COINS, FOOD, Goods
from voevoda.realm.rules.model.steps import Step
from voevoda.realm.rules.model.survey import POWER_OF
from voevoda.realm.rules.model.world import Building, City
from voevoda.realm.text.names import Names, branch_name, number, yield_name
from voevoda.realm.text.sentences import tell_output, upkeep_name


def _cause_name(cause: Cause) -> str:
    if cause in ("service", "buildings", "stores"):
        return _("Upkeep of {what}", what=upkeep_name(cause))
    return {
        "made": _("Made"),
        "used": _("Used in making"),
        "tax": _("Tax"),
        "share": _("The treasury's share"),
        "grant": _("Grants"),
        "building": _("Construction"),
        "raising": _("Recruits and refits"),
        "trade": _("Trade and caravans"),
        "spies": _("Spies"),
        "eaten": _("Eaten"),
        "growth": _("Growth"),
        "war": _("War"),
        "founding": _("Founding"),
        "other": _("By the master's hand"),
    }[cause]


def account_table(account: Account, opening: Goods | None, closing: Goods, names: Names, end: str) -> Table:
    def row(title: str, goods: Goods, *, signed: bool) -> tuple[str, ...]:
        usual = (
            number(goods[key], signed=signed) if key in goods else "" if signed else "0"
            for key in (PEOPLE, FOOD, COINS)
        )
        rest = {key: amount for key, amount in goods.items() if key not in (PEOPLE, FOOD, COINS)}
        return title, *usual, names.goods(rest, signed=signed) if rest else ""

    start, account = balanced(account, opening, closing)
    rows = [row(_cause_name(cause), goods, signed=True) for cause, goods in account.items() if goods]
    rows = [row(_("At the start"), start, signed=False), *rows] * bool(rows) + [row(end, closing, signed=False)]
    return Table((_("Account"), _("People"), _("Food"), _("Coins"), _("Goods")), (29, 11, 12, 14, 34), rows)


def tell_treasury(account: Account, names: Names) -> str:
    return "; ".join(
        f"{_cause_name(key).lower()} {number(one[COINS], signed=True)}" for key, one in account.items() if one
    )


def city_lines(city: City, names: Names) -> list[Line]:
    survey = names.survey
    powers = ", ".join(f"{yield_name(key)} {number(one)}" for key, one in survey.powers(city.at, city.owner).items())
    there = survey.sources(city.at, city.owner)
    materials = [
        key
        for key, one in names.rules.items.items()
        if there & set(one.sources) and survey.knows(city.owner, one.technology)
    ]
    marks = [_("capital")] * (survey.capital_of(city.owner) is city) + [_("port")] * survey.is_by_water(city.at)
    lines = [
        Line(", ".join([names.place(city.at), *marks]) + "."),
        Line(
            _(
                "{people}, of whom free {free}; next turn {growth}. Morale {morale}, health {health}.",
                people=city.people,
                free=city.free,
                growth=number(growth(city.people, city.health), signed=True),
                morale=number(city.morale),
                health=number(city.health),
            ),
            _("Residents:"),
        ),
        Line(
            _(
                "tax {tax}%, treasury's share {share}%, ration {ration}.",
                tax=city.tax,
                share=city.share,
                ration=number(city.ration),
            ),
            _("Settings:"),
        ),
        Line(f"{powers}. " + _("Materials: {what}.", what=", ".join(map(names.item, materials)) or "—"), _("Zone:")),
    ]
    if subjects := ", ".join(
        f"{names.technology(key)} ({branch_name(branch)})" for branch, key in city.subjects.items()
    ):
        lines.append(Line(f"{subjects}.", _("Studies:")))
    if kept := survey.kept_by(city):
        lines.append(
            Line(
                f"{', '.join(one.code for one in kept)} ({names.goods({PEOPLE: sum(one.people for one in kept)})}).",
                _("Supports:"),
            )
        )
    return lines


def _task(building: Building, city: City, names: Names) -> str:
    kind = names.survey.type_of(building)
    if building.to_build:
        return _("being built, labour to go {labour}", labour=number(building.to_build))
    if kind.branch:
        return names.technology(city.subjects[kind.branch]) if kind.branch in city.subjects else _("nothing is studied")
    repairs = [_("repairs {ships}", ships=", ".join(building.repairs))] * bool(building.repairs)
    product = names.item(building.product) if building.product else _("nothing is made")
    return ", ".join([*repairs, product]) * (kind.sector == "industry")


def _estimate(building: Building, city: City, names: Names) -> str:
    """For a farm or a market that has not worked yet."""
    kind, workers = names.survey.type_of(building), city.jobs.get(building.code, 0)
    if building.to_build or not workers or kind.sector not in ("farming", "finance"):
        return ""
    power = names.survey.powers(city.at, city.owner)[POWER_OF[kind.sector]]
    amount = int(output(kind.sector, kind.efficiency, workers, city.morale, power))
    return f"≈ {names.goods({FOOD if kind.sector == 'farming' else COINS: amount})}"


def buildings_table(city: City, events: Iterable[Step], names: Names, made: str) -> Table:
    """`made` heads the column of what the events have each building making."""
    outputs = {step.building: tell_output(step, names) for step in events if isinstance(step, steps.Produced)}
    buildings, rows = names.survey.buildings_in(city), []
    for one in buildings:
        workers, jobs = city.jobs.get(one.code, 0), names.survey.type_of(one).jobs
        staff = str(workers) if one.to_build else f"{workers}/{jobs}" * bool(jobs)
        name = f"{names.building(one.kind)} {one.code}" + f" “{one.name}”" * bool(one.name)
        rows.append((name, staff, _task(one, city, names), outputs.get(one.code) or _estimate(one, city, names)))
    pictures = [names.survey.type_of(one).picture for one in buildings]
    return Table((_("Building"), _("Workers"), _("Task"), made), (34, 16, 25, 25), rows, pictures)


def warnings_on(city: City, events: Iterable[Step], names: Names) -> list[str]:
    """What its ruler would be sorry to miss."""
    found, idle = [], set()
    for step in (one for one in events if getattr(one, "city", "") == city.code):
        if isinstance(step, steps.Ate) and step.food < int(step.people * city.ration):
            found.append(_("the food has run out"))
    for one in names.survey.buildings_in(city):
        kind = names.survey.type_of(one)
        if one.to_build and one.code not in city.jobs:
            idle.add(_("a construction has no builders"))
        elif not one.to_build and one.code in city.jobs and kind.branch and kind.branch not in city.subjects:
            idle.add(_("a school has no subject"))
    found += [_("it is shrinking")] * (growth(city.people, city.health) < 0)
    return found + sorted(idle)
