"""The parts of the rules sheet that only a master's own game has: its kinds, its goods, and the rules that it uses."""

from voevoda.base.language import _
from voevoda.documents.model import Table
from voevoda.war.rules.model.goods import Amount, Goods, goods_of, negated, taken_by
from voevoda.war.rules.model.kinds import STANDARD_ENTERPRISES, STANDARD_KINDS, EnterpriseKind
from voevoda.war.rules.model.rules import Rules
from voevoda.war.text.kind_traits import special_traits
from voevoda.war.text.names import RuleNames, comma_list

_NOTHING = "—"
# In hundredths of a table's width.
_KIND_COLUMN_WIDTHS = (17, 21, 18, 44)
_KIND_COLUMN_WIDTHS_WITHOUT_UPKEEP = (20, 24, 56)
_ENTERPRISE_COLUMN_WIDTHS = (28, 24, 24, 24)
_TECHNOLOGY_COLUMN_WIDTHS = (36, 28, 36)


def unused_rules(rules: Rules, *, has_leaders: bool = False) -> set[str]:
    """Return the numbers of the rules of a master's own game that a campaign makes no use of.

    Owners alone do not count as a use of people, since they change nothing in play.
    """
    settings = rules.settings
    has_own_kinds = any(special_traits(rules, key) for key in rules.kinds)
    has_people = settings.has_purses or settings.secrets == "owner" or has_leaders
    is_used = {
        "K1": has_own_kinds,
        "K2": any(kind.travels == "air" for kind in rules.kinds.values()),
        "K3": has_own_kinds,
        "E5": rules.has_resources,
        "E6": rules.enterprises.keys() != STANDARD_ENTERPRISES.keys(),
        "E7": settings.treasuries and _has_taking_enterprises(rules),
        "E8": _has_upkeep(rules),
        "E9": settings.raises_a_turn > 0,
        "L1": has_people,
        "L2": settings.has_purses,
        "L3": has_people,
        "L4": settings.secrets == "owner",
        "L5": has_people,
    }
    return {number for number, used in is_used.items() if not used}


def _has_upkeep(rules: Rules) -> bool:
    return rules.settings.treasuries and bool(rules.upkeep)


def _has_taking_enterprises(rules: Rules) -> bool:
    return any(taken_by(goods_of(income)) for income in rules.income.values())


def _goods_or_dash(rules: Rules, amount: Amount) -> str:
    return RuleNames(rules).goods(amount) if amount else _NOTHING


def kind_price(rules: Rules, key: str) -> str:
    """Return what a unit of a kind costs, or that it cannot be bought."""
    return RuleNames(rules).goods(rules.prices[key]) if rules.kinds[key].for_sale else _("not for sale")


def taken_and_yielded(rules: Rules, key: EnterpriseKind) -> tuple[Goods, Goods]:
    """Return what an enterprise of a kind takes in a turn, and what it yields (E7)."""
    income = goods_of(rules.income.get(key, 0))
    return taken_by(income), taken_by(negated(income))


def kind_table(rules: Rules) -> Table | None:
    """Return each kind's price, upkeep and special traits, or None if a line of prices says all that there is."""
    special = {key: " ".join(special_traits(rules, key)) for key in rules.kinds}
    if rules.kinds.keys() == STANDARD_KINDS.keys() and not (any(special.values()) or _has_upkeep(rules)):
        return None
    rows = [
        (str(kind.name), kind_price(rules, key), _goods_or_dash(rules, rules.upkeep_of(key)), special[key])
        for key, kind in rules.kinds.items()
    ]
    if _has_upkeep(rules):
        return Table((_("Kind"), _("Price"), _("Upkeep"), _("What is special")), _KIND_COLUMN_WIDTHS, rows)
    short_rows = [(name, price, traits) for name, price, _upkeep, traits in rows]
    return Table((_("Kind"), _("Price"), _("What is special")), _KIND_COLUMN_WIDTHS_WITHOUT_UPKEEP, short_rows)


def enterprise_table(rules: Rules) -> Table | None:
    """Return what each kind of enterprise costs, takes and yields, or None if they are the usual ones."""
    if rules.enterprises == STANDARD_ENTERPRISES and not (rules.has_resources or _has_taking_enterprises(rules)):
        return None
    rows = []
    for key, name in rules.enterprises.items():
        title = str(name)
        if key in STANDARD_ENTERPRISES and title != str(STANDARD_ENTERPRISES[key]):
            title = _("{name} (in the rules: {usual})", name=name, usual=STANDARD_ENTERPRISES[key])
        taken, yielded = taken_and_yielded(rules, key) if rules.settings.treasuries else ({}, {})
        price = RuleNames(rules).goods(rules.prices[key])
        rows.append((title, price, _goods_or_dash(rules, taken), _goods_or_dash(rules, yielded)))
    return Table((_("Enterprise"), _("Price"), _("Takes a turn"), _("Yields a turn")), _ENTERPRISE_COLUMN_WIDTHS, rows)


def technology_table(rules: Rules) -> Table | None:
    """Return each technology's price and what it needs, or None if a line of prices says all that there is."""
    if not (rules.prerequisites or rules.has_resources):
        return None
    names = RuleNames(rules)
    rows = []
    for key, price in rules.researchable.items():
        needed = comma_list(map(names.technology, rules.prerequisites.get(key, ())))
        rows.append((names.technology(key), names.goods(price), needed or _NOTHING))
    return Table((_("Technology"), _("Price"), _("Needs first")), _TECHNOLOGY_COLUMN_WIDTHS, rows)
