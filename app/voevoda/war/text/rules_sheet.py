"""The sheet of rules for players, with this campaign's own numbers and settings."""

from collections.abc import Iterable

from msgspec.structs import asdict

from voevoda.base.language import _, ngettext
from voevoda.documents.model import Document, Line, Section, Table, non_empty_sections
from voevoda.war.rules.model.ability import Ability
from voevoda.war.rules.model.cards import Action, Embark, Hide, Load, Pillage, Unload, Wait
from voevoda.war.rules.model.kinds import Kind
from voevoda.war.rules.model.rules import STANDARD_RESOURCES, Rules
from voevoda.war.rules.model.settings import applicable_declarations
from voevoda.war.rules.model.shorthand import Shorthand, shorthand_of
from voevoda.war.rules.orders.writer import write_action
from voevoda.war.rules.visibility.view import View
from voevoda.war.text.content import WarDocument, heading_for, title_for_turn
from voevoda.war.text.house_rules import setting_row
from voevoda.war.text.kind_traits import terrain_labels
from voevoda.war.text.names import RuleNames, comma_list
from voevoda.war.text.own_game_sheet import enterprise_table, kind_table, technology_table, unused_rules
from voevoda.war.text.rulebook import explain_ruling_mark, finer_points, rule_as_played, rule_numbers, rule_title

# The chapters of the rules that are printed in full, each by the letter that its rules' numbers begin with.
_CHAPTERS_FOR_PLAYERS = "FTPSHBCOEIKL"
# These rules of a master's own game tell its settings, so they stand among those and not among the rules in full.
_OWN_GAME_SETTINGS = ("E8", "E9", "L2", "L4")
# In hundredths of a table's width.
_UNIT_COLUMN_WIDTHS = (20, 11, 12, 13, 44)
_OPERATION_COLUMN_WIDTHS = (24, 34, 42)
_ACTION_BY_VERB: dict[str, Action] = {
    "embark": Embark(),
    "load": Load(),
    "unload": Unload(),
    "pillage": Pillage(),
    "hide": Hide(),
}


def rules_sheet(view: View) -> WarDocument:
    """Compose the whole sheet: how to write cards, the campaign's numbers, and the rules in full."""
    rules = view.rules
    how_to_write = [
        _("Hand in one card for each unit, with one action in each phase's box. All cards are carried out at once."),
        _("To move, write the code of a linked sector. Sectors that touch only at a corner are not linked."),
        _("To play an operation, write its serial and its target, on a unit's card or on your global form."),
        _("An action that cannot be done is void, and so are the later ones on that card. With no card a unit waits."),
    ]
    has_leaders = any(person.leader for person in view.people.values())
    in_full = _rules_in_full(rules, unused_rules(rules, has_leaders=has_leaders))
    sections = [*number_sections(rules), Section(_("The rules in full"), in_full, small=True)]
    if rules.settings.abilities:
        ability_rules = [_rule_line(number, rules) for number in rule_numbers("abilities")]
        sections.append(Section(_("Ability cards"), ability_rules, small=True))
    heading = heading_for(view, title_for_turn(_("Rules"), view))
    return Document(heading, [Line(text) for text in how_to_write], None, sections)


def number_sections(rules: Rules) -> list[Section]:
    """Return the sections that differ between campaigns: units, operations, prices and settings."""
    return non_empty_sections(
        Section(_("Units"), table=_unit_table(rules)),
        Section(_("Kinds of unit"), table=kind_table(rules)),
        Section(_("Operations"), table=_operation_table(rules)),
        Section(_("Enterprises"), table=enterprise_table(rules)),
        Section(_("Technologies"), table=technology_table(rules)),
        Section(_("Prices"), _economy_lines(rules)),
        Section(_("In this campaign"), _setting_lines(rules)),
    )


def _rule_line(number: str, rules: Rules) -> Line:
    return Line(rule_as_played(number, rules), rule_title(number))


def _rules_in_full(rules: Rules, unused: set[str]) -> list[Line]:
    among_settings = {declaration.worded_by_rule for declaration in applicable_declarations(rules.settings).values()}
    among_settings.update(_OWN_GAME_SETTINGS)
    lines = [Line(explain_ruling_mark())]
    for number in rule_numbers():
        if number[0] not in _CHAPTERS_FOR_PLAYERS or number in unused:
            continue
        if number not in among_settings:
            lines.append(_rule_line(number, rules))
        lines += [Line(text, rule_title(f"{number}+")) for text in finer_points(number)]
    return lines


def _setting_lines(rules: Rules) -> list[Line]:
    """Return the line on capitals' forts, and then a line for each setting whose declaration asks for one."""
    fort = _(
        "A capital has a fort of strength {strength}, unless the map says otherwise.",
        strength=rules.settings.capital_fort,
    )
    lines = [Line(fort, rule_title("M2"))]
    values = asdict(rules.settings)
    for name, declaration in applicable_declarations(rules.settings).items():
        if declaration.worded_by_rule:
            lines.append(_rule_line(declaration.worded_by_rule, rules))
        elif declaration.has_sheet_line:
            row = setting_row(name, declaration)
            value = row.choices[values[name]] if row.choices else values[name]
            lines.append(Line(f"{value}. {declaration.explanation()}", f"{row.label}:"))
    unused = unused_rules(rules)
    return lines + [_rule_line(number, rules) for number in _OWN_GAME_SETTINGS if number not in unused]


def _unit_table(rules: Rules) -> Table:
    headings = (_("Kind"), _("Strength"), _("Actions"), _("Terrain"), _("Besides a move"))
    return Table(headings, _UNIT_COLUMN_WIDTHS, [_unit_row(kind) for kind in rules.kinds.values()])


def _unit_row(kind: Kind) -> tuple[str, ...]:
    strength = f"{kind.weakest}–{kind.strongest}" if kind.weakest < kind.strongest else str(kind.weakest)
    terrain = terrain_labels()[kind.travels]
    return str(kind.name), strength, str(kind.actions), terrain, comma_list(action_words(kind))


def action_words(kind: Kind, *, without: type | None = None) -> list[str]:
    """Return the words that a unit of this kind may write on its card, besides a move and one kind of action."""
    words = [write_action(Wait())]
    for verb in kind.may:
        if verb not in _ACTION_BY_VERB:
            words.append(_("#serial"))  # an operation is played by its serial
        elif type(_ACTION_BY_VERB[verb]) is not without:
            words.append(write_action(_ACTION_BY_VERB[verb]))
    return words


def _operation_table(rules: Rules) -> Table:
    rows = [(str(card.name), *describe_operation(card)) for card in rules.operations.values()]
    return Table((_("Operation"), _("Played on"), _("Effect")), _OPERATION_COLUMN_WIDTHS, rows)


def describe_operation(card: Ability) -> tuple[str, str]:
    """Return in words what an operation is played on, and what it does."""
    operation = shorthand_of(card)
    return _describe_target(operation), _describe_effect(operation)


def _describe_target(operation: Shorthand) -> str:
    match operation.target:
        case "self":
            return _("the unit itself, on its card")
        case "fort":
            return _("a county with a fort")
        case "sector":
            return _("a sector")
        case "near-sector":
            return _("a sector; on the global form, one in or next to which you have a county or a unit")
        case "unit":
            return _("a unit")
        case "enterprise":
            return _("an enterprise: its county, then its whole name")


def _describe_effect(operation: Shorthand) -> str:
    amount = operation.amount
    match operation.effect:
        case "actions":
            return ngettext(
                "{n} more action this turn. The card itself takes no phase.",
                "{n} more actions this turn. The card itself takes no phase.",
                amount,
            )
        case "attack":
            return _("+{amount} this turn, while the unit attacks.", amount=amount)
        case "defence":
            return _("+{amount} this turn, while the unit defends.", amount=amount)
        case "breach":
            return _("The fort counts as 0 this turn. It still stops enemies.")
        case "camouflage":
            return _("Hides your units there, but for passengers and stopped ones.")
        case "scout-sector":
            return _("Reveals other factions' units there, and tells you its enterprises.")
        case "scout-unit":
            return _("Tells you its true kind and printed strength.")
        case "sabotage":
            return ngettext("It stands idle for {n} turn.", "It stands idle for {n} turns.", amount)


def _economy_lines(rules: Rules) -> list[Line]:
    """Return the resources, the prices and incomes that no table above has given, and the limits."""
    settings = rules.settings
    names = RuleNames(rules)
    has_enterprise_table = enterprise_table(rules) is not None
    told = {"research"}  # its price is given for each technology
    if kind_table(rules):
        told.update(rules.kinds)
    if has_enterprise_table:
        told.update(rules.enterprises)

    lines = []
    if rules.resources != STANDARD_RESOURCES:
        lines.append(Line(comma_list(rules.resources.values()), _("Resources:")))
    prices = [(names.purchase(key), names.goods(price)) for key, price in rules.prices.items() if key not in told]
    lines.append(Line(_list_amounts(prices)))
    if not technology_table(rules):
        technologies = [(names.technology(key), names.goods(price)) for key, price in rules.researchable.items()]
        lines.append(Line(_list_amounts(technologies), _("Technologies:")))
    if not settings.treasuries:
        lines.append(Line(_("There are no treasuries: everything is paid at the table.")))
    elif not has_enterprise_table:
        incomes = [(names.purchase(key), names.goods(amount)) for key, amount in rules.income.items()]
        lines.append(Line(_list_amounts(incomes), _("Income a turn:")))
    limits = _(
        "Armies and scouts for each barracks: {units}. Fleets for each shipyard: {fleets}. "
        "Cards that a headquarters makes in a turn: {cards}.",
        units=settings.units_per_barracks,
        fleets=settings.fleets_per_shipyard,
        cards=settings.cards_per_headquarters,
    )
    return [*lines, Line(limits)]


def _list_amounts(amounts: Iterable[tuple[str, str]]) -> str:
    """Join names and their amounts, with spaces that keep each pair on one line."""
    return " · ".join(f"{name}\u00a0—\u00a0{amount}" for name, amount in amounts)
