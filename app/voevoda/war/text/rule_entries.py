"""Describes one entry of the house rules: in a line for a list or a report, and in full for its card."""

from voevoda.base.language import _
from voevoda.war.rules.model.rule_entries import Entry, EntryTable, users_in_rules
from voevoda.war.rules.model.rules import Rules
from voevoda.war.text.names import RuleNames, capitalised, comma_list
from voevoda.war.text.own_game_sheet import kind_price, taken_and_yielded
from voevoda.war.text.rules_sheet import describe_operation


def table_titles() -> dict[EntryTable, str]:
    """Return the title of each table of entries."""
    return {
        "kinds": _("Kinds of unit"),
        "resources": _("Resources"),
        "enterprises": _("Enterprises"),
        "operations": _("Operations"),
        "technologies": _("Technologies"),
    }


def effect_labels() -> dict[str, str]:
    """Return a few words for each effect that a new operation can have."""
    return {
        "attack": _("adds strength in attack"),
        "defence": _("adds strength in defence"),
        "actions": _("adds actions"),
        "breach": _("breaches a fort"),
        "camouflage": _("hides units in a sector"),
        "scout-sector": _("scouts a sector"),
        "scout-unit": _("scouts a unit"),
        "sabotage": _("idles an enterprise"),
    }


def entry_facts(rules: Rules, entry: Entry) -> list[str]:
    """Return a phrase each for what an entry costs, yields and needs. A resource has nothing of the sort."""
    names = RuleNames(rules)
    key = entry.key
    facts = []
    match entry.table:
        case "kinds":
            price = kind_price(rules, key)
            facts.append(_("costs {goods}", goods=price) if rules.kinds[key].for_sale else price)
            if upkeep := rules.upkeep_of(key):
                facts.append(_("upkeep {goods}", goods=names.goods(upkeep)))
        case "enterprises":
            facts.append(_("costs {goods}", goods=names.goods(rules.prices[key])))
            taken, yielded = taken_and_yielded(rules, key)
            if taken:
                facts.append(_("takes {goods}", goods=names.goods(taken)))
            if yielded:
                facts.append(_("yields {goods}", goods=names.goods(yielded)))
        case "operations" | "technologies":
            facts.append(_("research costs {goods}", goods=names.goods(rules.researchable[key])))
            if needed := rules.prerequisites.get(key):
                facts.append(_("needs first: {names}", names=comma_list(map(names.technology, needed))))
    return facts


def entry_card(rules: Rules, entry: Entry) -> list[str]:
    """Return the lines of an entry's card, below its name."""
    facts = [capitalised(fact) for fact in entry_facts(rules, entry)]
    users = comma_list(users_in_rules(rules, entry))
    match entry.table:
        case "kinds":
            lines = [" · ".join(facts)]  # its token takes the rest of the room
        case "resources":
            sample = _("A price with it reads: {goods}", goods=RuleNames(rules).goods({entry.key: 3}))
            lines = [sample, _("Used by: {names}", names=users) if users else _("Nothing costs or yields it yet.")]
        case "enterprises":
            lines = [*facts, _("Raises and keeps: {names}", names=users) if users else ""]
        case "operations":
            target, effect = describe_operation(rules.operations[entry.key])
            lines = [effect, f"{_('Played on:')} {target}", " · ".join(facts)]
        case "technologies":
            lines = [" · ".join(facts), _("Opens the way to: {names}", names=users) if users else ""]
    return [line for line in lines if line]
