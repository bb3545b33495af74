"""The rules for players, with this campaign's own numbers and settings."""

from collections.abc import Iterable

from voevoda.base.language import _, ngettext
from voevoda.documents.model import Document, Line, Section, Table, filled
from voevoda.war.rules.model.ability import Ability
from voevoda.war.rules.model.cards import Action, Embark, Hide, Load, Pillage, Unload, Wait
from voevoda.war.rules.model.rules import Kind, Rules
from voevoda.war.rules.model.shorthand import shorthand_of
from voevoda.war.rules.orders.writer import write_action
from voevoda.war.rules.visibility.view import View
from voevoda.war.text.content import WarDocument, for_turn, heading_for
from voevoda.war.text.names import kind_name, listed, priced_name, technology_name
from voevoda.war.text.rulebook import as_played, finer_points, rule_numbers

_SETTINGS = ("H3", "C1", "I5")


def ability_words(kind: Kind) -> list[str]:
    """As they are written on a card."""
    actions: dict[str, Action] = {
        "embark": Embark(),
        "load": Load(),
        "unload": Unload(),
        "pillage": Pillage(),
        "hide": Hide(),
    }
    words = [write_action(actions[one]) if one in actions else _("#serial") for one in kind.may]
    return [write_action(Wait()), *words]


def tell_operation(card: Ability) -> tuple[str, str]:
    """What it is played on, and what it does."""
    operation = shorthand_of(card)
    amount = operation.amount
    target = {
        "self": _("the unit itself, on its card"),
        "fort": _("a county with a fort"),
        "sector": _("a sector"),
        "near-sector": _("a sector; on the global form, one in or next to which you have a county or a unit"),
        "unit": _("a unit"),
        "enterprise": _("an enterprise: its county, then its whole name"),
    }[operation.target]
    return target, {
        "actions": ngettext(
            "{n} more action this turn. The card itself takes no phase.",
            "{n} more actions this turn. The card itself takes no phase.",
            amount,
        ),
        "attack": _("+{amount} this turn, while the unit attacks.", amount=amount),
        "defence": _("+{amount} this turn, while the unit defends.", amount=amount),
        "breach": _("The fort counts as 0 this turn. It still stops enemies."),
        "camouflage": _("Hides your units there, but for passengers and stopped ones."),
        "scout-sector": _("Reveals other factions' units there, and tells you its enterprises."),
        "scout-unit": _("Tells you its true kind and printed strength."),
        "sabotage": ngettext("It stands idle for {n} turn.", "It stands idle for {n} turns.", amount),
    }[operation.effect]


def _amounts(amounts: Iterable[tuple[str, int]]) -> str:
    return " · ".join(f"{name}\u00a0—\u00a0{amount}" for name, amount in amounts)


def _economy(rules: Rules) -> list[Line]:
    settings = rules.settings
    limits = _(
        "Armies and scouts for each barracks: {units}. Fleets for each shipyard: {fleets}. "
        "Cards that a headquarters makes in a turn: {cards}.",
        units=settings.units_per_barracks,
        fleets=settings.fleets_per_shipyard,
        cards=settings.cards_per_headquarters,
    )
    income = Line(_amounts((priced_name(key), one) for key, one in rules.income.items()), _("Income a turn:"))
    return [
        Line(_amounts((priced_name(key), one) for key, one in rules.prices.items() if key != "research")),
        Line(
            _amounts((technology_name(key, rules), one) for key, one in rules.researchable.items()), _("Technologies:")
        ),
        income if settings.treasuries else Line(_("There are no treasuries: everything is paid at the table.")),
        Line(limits),
    ]


def numbers_of(rules: Rules) -> list[Section]:
    units = [
        (
            kind_name(key),
            f"{kind.weakest}–{kind.strongest}" if kind.weakest < kind.strongest else str(kind.weakest),
            str(kind.actions),
            _("sea") if kind.travels == "sea" else _("land"),
            listed(ability_words(kind)),
        )
        for key, kind in rules.kinds.items()
    ]
    columns = (_("Kind"), _("Strength"), _("Actions"), _("Terrain"), _("Besides a move"))
    operations = [(str(one.name), *tell_operation(one)) for one in rules.operations.values()]
    settings = [Line(as_played(number, rules), number) for number in _SETTINGS]
    fort = _(
        "A capital has a fort of strength {strength}, unless the map says otherwise.",
        strength=rules.settings.capital_fort,
    )
    return filled(
        Section(_("Units"), table=Table(columns, (20, 11, 12, 13, 44), units)),
        Section(_("Operations"), table=Table((_("Operation"), _("Played on"), _("Effect")), (24, 34, 42), operations)),
        Section(_("Prices"), _economy(rules)),
        Section(_("In this campaign"), [Line(fort, "M2"), *settings]),
    )


def rules_sheet(view: View) -> WarDocument:
    writing = [
        _("Hand in one card for each unit, with one action in each phase's box. All cards are carried out at once."),
        _("To move, write the code of a linked sector. Sectors that touch only at a corner are not linked."),
        _("To play an operation, write its serial and its target, on a unit's card or on your global form."),
        _("An action that cannot be done is void, and so are the later ones on that card. With no card a unit waits."),
    ]
    lines = []
    for number in (one for one in rule_numbers() if one[0] in "FTPSHBCOEI"):
        lines += [] if number in _SETTINGS else [Line(as_played(number, view.rules), number)]
        lines += [Line(text, f"{number}+") for text in finer_points(number)]
    sections = [*numbers_of(view.rules), Section(_("The rules in full"), lines, small=True)]
    if view.rules.settings.abilities:
        lines = [Line(as_played(number, view.rules), number) for number in rule_numbers("abilities")]
        sections.append(Section(_("Ability cards"), lines, small=True))
    return Document(heading_for(view, for_turn(_("Rules"), view)), list(map(Line, writing)), None, sections)
