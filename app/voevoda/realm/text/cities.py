"""A city's page: how it stands, its account and its buildings."""

from collections.abc import Iterable

from voevoda.base.language import _
from voevoda.documents.model import Line, Table
from voevoda.realm.rules.economy.accounts import PEOPLE, Account, AccountCause, balanced
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.formulas import building_output, growth
from voevoda.realm.rules.model.rules import COINS, FOOD, Goods
from voevoda.realm.rules.model.steps import Step
from voevoda.realm.rules.model.survey import POWER_OF
from voevoda.realm.rules.model.world import Building, City
from voevoda.realm.text.economy_sentences import describe_output, upkeep_name
from voevoda.realm.text.names import Names, branch_name, format_number, yield_name

# An account has a column for each of these, and one for all other goods.
_OWN_COLUMNS = (PEOPLE, FOOD, COINS)


# How it stands


def city_lines(city: City, names: Names) -> list[Line]:
    """Return the lines on a city's place, residents, settings, zone, studies and troops."""
    lines = [_place_line(city, names), _residents_line(city), _settings_line(city), _zone_line(city, names)]
    if subjects := [f"{names.technology(key)} ({branch_name(branch)})" for branch, key in city.subjects.items()]:
        lines.append(Line(f"{', '.join(subjects)}.", _("Studies:")))
    if supported := names.survey.supported_by(city):
        codes = ", ".join(member.code for member in supported)
        people = sum(member.people for member in supported)
        lines.append(Line(f"{codes} ({names.goods({PEOPLE: people})}).", _("Supports:")))
    return lines


def _place_line(city: City, names: Names) -> Line:
    facts = [names.describe_land(city.at)]
    if names.survey.capital_of(city.owner) is city:
        facts.append(_("capital"))
    if names.survey.is_by_water(city.at):
        facts.append(_("port"))
    return Line(f"{', '.join(facts)}.")


def _residents_line(city: City) -> Line:
    text = _(
        "{people}, of whom free {free}; next turn {growth}. Morale {morale}, health {health}.",
        people=city.people,
        free=city.free,
        growth=format_number(growth(city.people, city.health), signed=True),
        morale=format_number(city.morale),
        health=format_number(city.health),
    )
    return Line(text, _("Residents:"))


def _settings_line(city: City) -> Line:
    text = _(
        "tax {tax}%, treasury's share {share}%, ration {ration}.",
        tax=city.tax,
        share=city.share,
        ration=format_number(city.ration),
    )
    return Line(text, _("Settings:"))


def _zone_line(city: City, names: Names) -> Line:
    """Return the line on the powers of a city's zone, and on the materials that can be got from it."""
    survey = names.survey
    powers = [f"{yield_name(key)} {format_number(power)}" for key, power in survey.powers(city.at, city.owner).items()]
    sources = survey.sources(city.at, city.owner)
    materials = [
        names.item(key)
        for key, item in names.rules.items.items()
        if sources.intersection(item.sources) and survey.knows(city.owner, item.technology)
    ]
    materials_text = _("Materials: {what}.", what=", ".join(materials) or "—")
    return Line(f"{', '.join(powers)}. {materials_text}", _("Zone:"))


def city_warnings(city: City, events: Iterable[Step], names: Names) -> list[str]:
    """Return whatever is wrong in a city that its player would be sorry to miss."""
    warnings = []
    for step in events:
        if isinstance(step, steps.Ate) and step.city == city.code and step.food < int(step.people * city.ration):
            warnings.append(_("the food has run out"))
        if isinstance(step, steps.Starved) and step.city == city.code:
            warnings.append(_("people are dying of hunger"))
        if isinstance(step, steps.Taxed) and step.city == city.code and step.unpaid:
            warnings.append(_("low morale cuts the tax"))
    if growth(city.people, city.health) < 0:
        warnings.append(_("it is shrinking"))
    return warnings + sorted(_idle_building_warnings(city, names))


def _idle_building_warnings(city: City, names: Names) -> set[str]:
    warnings = set()
    for building in names.survey.buildings_in(city):
        has_workers = building.code in city.jobs
        branch = names.survey.type_of(building).branch
        if building.to_build:
            if not has_workers:
                warnings.add(_("a construction has no builders"))
        elif has_workers and branch and branch not in city.subjects:
            warnings.add(_("a school has no subject"))
    return warnings


# Its account


def _cause_name(cause: AccountCause) -> str:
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
        "embezzled": _("Embezzled"),
        "eaten": _("Eaten"),
        "hunger": _("Hunger"),
        "growth": _("Growth"),
        "war": _("War"),
        "founding": _("Founding"),
        "other": _("By the master's hand"),
    }[cause]


def account_table(account: Account, opening: Goods | None, closing: Goods, names: Names, closing_title: str) -> Table:
    """Return a table of what a city had, each cause of a change, and what it has. If nothing changed, only the last.

    If the opening is not known, it is worked back from the closing.
    """
    opening, account = balanced(account, opening, closing)
    rows = [_account_row(_cause_name(cause), goods, names, is_change=True) for cause, goods in account.items() if goods]
    if rows:
        rows.insert(0, _account_row(_("At the start"), opening, names, is_change=False))
    rows.append(_account_row(closing_title, closing, names, is_change=False))
    columns = (_("Account"), _("People"), _("Food"), _("Coins"), _("Goods"))
    return Table(columns, widths=(29, 11, 12, 14, 34), rows=rows)


def _account_row(title: str, goods: Goods, names: Names, *, is_change: bool) -> tuple[str, ...]:
    zero = "" if is_change else "0"
    amounts = [format_number(goods[key], signed=is_change) if key in goods else zero for key in _OWN_COLUMNS]
    other_goods = {key: amount for key, amount in goods.items() if key not in _OWN_COLUMNS}
    other_text = names.goods(other_goods, signed=is_change) if other_goods else ""
    return title, *amounts, other_text


def describe_treasury_account(account: Account) -> str:
    """Return each change to the treasury, with its cause."""
    changes = [
        f"{_cause_name(cause).lower()} {format_number(goods[COINS], signed=True)}"
        for cause, goods in account.items()
        if goods
    ]
    return "; ".join(changes)


# Its buildings


def buildings_table(city: City, events: Iterable[Step], names: Names, output_title: str) -> Table:
    """Return a table of a city's buildings. Its last column shows what each of them makes in these events."""
    outputs = {step.building: describe_output(step, names) for step in events if isinstance(step, steps.Produced)}
    rows = []
    pictures = []
    for building in names.survey.buildings_in(city):
        title = f"{names.building(building.kind)} {building.code}"
        if building.name:
            title += " " + _("“{text}”", text=building.name)
        product = outputs.get(building.code) or _estimate_output(building, city, names)
        rows.append((title, _describe_workers(building, city, names), _describe_task(building, city, names), product))
        pictures.append(names.survey.type_of(building).picture)
    columns = (_("Building"), _("Workers"), _("Task"), output_title)
    return Table(columns, widths=(34, 16, 25, 25), rows=rows, pictures=pictures)


def _describe_workers(building: Building, city: City, names: Names) -> str:
    workers = city.jobs.get(building.code, 0)
    if building.to_build:
        return str(workers)
    jobs = names.survey.type_of(building).jobs
    return f"{workers}/{jobs}" if jobs else ""


def _describe_task(building: Building, city: City, names: Names) -> str:
    building_type = names.survey.type_of(building)
    if building.to_build:
        return _("being built, labour to go {labour}", labour=format_number(building.to_build))
    if building_type.branch:
        if building_type.branch in city.subjects:
            return names.technology(city.subjects[building_type.branch])
        return _("nothing is studied")
    if building_type.sector != "industry":
        return ""
    product = names.item(building.product) if building.product else _("nothing is made")
    if building.repairs:
        repairs = _("repairs {ships}", ships=", ".join(building.repairs))
        return f"{repairs}, {product}"
    return product


def _estimate_output(building: Building, city: City, names: Names) -> str:
    """Return what a farm or a market that has not worked yet is likely to make."""
    building_type = names.survey.type_of(building)
    sector = building_type.sector
    workers = city.jobs.get(building.code, 0)
    if building.to_build or not workers or sector not in ("farming", "finance"):
        return ""
    power = names.survey.powers(city.at, city.owner)[POWER_OF[sector]]
    amount = int(building_output(sector, building_type.efficiency, workers, city.morale, power))
    product = FOOD if sector == "farming" else COINS
    return f"≈ {names.goods({product: amount})}"
