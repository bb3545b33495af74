"""Finds the text of each rule in the manual, and says whose rule it is.

The manual is the only place where the rules are written out, so its pages are read as the program runs.
"""

import re
from functools import cache
from typing import Literal

from voevoda.base.language import _, current_language, ngettext
from voevoda.base.paths import bundled_path
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.rules import Rules, default_rules
from voevoda.war.rules.model.settings import Settings
from voevoda.war.rules.model.steps import Step
from voevoda.war.text.names import capitalised, rule_number

# Whose a rule is: the printed game's, ours where the game is silent, the campaign's own, or the master's one-off word.
Origin = Literal["game", "ruling", "house", "master"]

# The manual's page for each book of rules. No two of their rules share a number.
_PAGES = {"war": "rules.md", "abilities": "abilities.md"}

# A rule is a list item, `- **B3** Its text…`, which runs to the next item or an empty line.
_RULE = re.compile(r"^- \*\*([A-Z]\d+)\*\* (.*?)(?=^- |^$|\Z)", re.MULTILINE | re.DOTALL)
# A finer point is a table's row: `| B3 | the point | how it is settled |`.
_FINER_POINT = re.compile(r"^\| ([A-Z]\d*) \| (.*?) \| (.*?) \|$", re.MULTILINE)

# The rules of a master's own game. No other rule cites them, and some have sample codes that look the same.
OWN_GAME_RULES = ("K1", "K2", "K3", "E5", "E6", "E7", "E8", "E9", "L1", "L2", "L3", "L4", "L5")

_CODE_OR_RULE_NUMBER = re.compile(r"\b[A-Z]\d+\b")
_EMPHASIS = re.compile(r"[*`]")


@cache
def _read_page(language: str, book: str) -> str:
    subfolders = [] if language == "en" else [language]
    return bundled_path("docs", *subfolders, _PAGES[book]).read_text(encoding="utf-8")


@cache
def _rules_of(language: str, book: str) -> dict[str, str]:
    """Return the Markdown of each rule in a book, by its number."""
    return {number: " ".join(text.split()) for number, text in _RULE.findall(_read_page(language, book))}


def _find_rule(language: str, number: str) -> str:
    return next(text for book in _PAGES if (text := _rules_of(language, book).get(number)))


def _as_plain_text(markdown: str) -> str:
    """Return a rule without its emphasis. The marks on our own rulings stay."""
    return _EMPHASIS.sub("", markdown).strip()


def _with_references_named(text: str) -> str:
    """Return a rule's text with the word "rule" before each other rule's number. Its sample codes stay as they are."""

    def named(found: re.Match[str]) -> str:
        number = found.group()
        is_rule = number not in OWN_GAME_RULES and any(number in _rules_of("en", book) for book in _PAGES)
        return _("rule {number}", number=number) if is_rule else number

    return _CODE_OR_RULE_NUMBER.sub(named, text)


def rule_title(number: str) -> str:
    """Return a title such as "Rule T2". A bare number could be taken for the code of a unit or a sector."""
    return _("Rule {number}", number=number)


def citation(number: str) -> str:
    """Return the words that cite a rule within a line, such as "rule T2"."""
    title = rule_title(number)
    return title[:1].lower() + title[1:]


def explain_ruling_mark() -> str:
    """Return the sentence that tells a player what the marks in the quoted rules mean."""
    return _(
        "An unmarked rule is the game's own. “(ruling)” marks our default where the game is silent: "
        "at the start of a rule it covers all of it, and elsewhere its sentence."
    )


def rule_numbers(book: str = "war") -> list[str]:
    """Return the numbers of the rules in the book "war" or "abilities", in the manual's order."""
    return list(_rules_of("en", book))


def rule_as_played(number: str, rules: Rules) -> str:
    """Return a rule for players: as plain text, and with this campaign's settings in place of the choices."""
    settings = rules.settings
    ours = _("(ruling)")
    match number:
        case "H3":
            hidden = _("A hidden unit does not fight or capture, and enemies march past it.")
            if settings.ambush:
                ambush = _(
                    "But hidden armies and fleets come out and fight, after the battles on borders, "
                    "if an enemy unit is then in the open in their sector."
                )
            else:
                ambush = _("There are no ambushes.")
            return f"{ours} {hidden} {ambush}"
        case "C1":
            if settings.bluffs_capture:
                who_else = _("A bluff captures too, as an army of strength 0.")
            else:
                who_else = _("No other unit captures (ruling).")
            return _(
                "A county held by an enemy, or by nobody, passes to the faction that ends the turn with an army in it, "
                "not hidden. {who} If several factions could take it, the master decides; "
                "as a rule it goes to the greatest printed strength (ruling).",
                who=who_else,
            )
        case "A1":
            return _(
                "[3] is a card's price in energy, and [1-10] a range of prices. The rest of this rule is a (ruling). "
                "You pick one: #AB12=4. You gain {income} a turn, up to {limit}, and pay phase by phase, "
                "in code order. With too little, the card is void and costs nothing.",
                income=settings.energy_a_turn,
                limit=settings.most_energy,
            )
        case "I5" if settings.fog == "open":
            return _("There is no fog: everyone sees the whole map.")
        case "I5":
            fog = _(
                "There is fog. You see your own and your allies' counties and those next to them, and from each of "
                "your or their units as many links as it has actions. Elsewhere you know only the holder you last saw."
            )
            return f"{ours} {fog}"
        case "E8" | "E9" | "L2" | "L4":
            return _own_game_rule(number, settings)
    return _as_plain_text(_with_references_named(_find_rule(current_language(), number)))


def _own_game_rule(number: str, settings: Settings) -> str:
    """Return one of the rules of a master's own game that the manual words by its settings' keys."""
    ours = _("(ruling)")
    match number:
        case "E8":
            text = _(
                "After income, each unit's upkeep is paid, in code order, whole or not at all. Wild units pay none."
            )
            if settings.unpaid == "disbanded":
                unpaid = _("An unpaid unit is disbanded, and so is its passenger.")
            else:
                unpaid = _("An unpaid unit stays, and its faction is told.")
            return f"{ours} {text} {unpaid}"
        case "E9" if settings.raises_a_turn:
            return ngettext(
                "Each barracks or shipyard raises at most {n} unit in a turn.",
                "Each barracks or shipyard raises at most {n} units in a turn.",
                settings.raises_a_turn,
            )
        case "E9":
            text = _("A barracks or a shipyard raises any number of units in a turn.")
        case "L2" if settings.has_purses:
            text = _(
                "Each person has a purse of their own. An enterprise with an owner yields to, and takes from, "
                "the owner's purse alone. A unit with an owner is kept from the owner's purse alone. "
                "All else is the faction's. The buyer of anything is the faction or one of its people."
            )
        case "L2":
            text = _("People have no purses of their own.")
        case "L4" if settings.secrets == "owner":
            text = _(
                "A person who is no leader sees the map as the faction sees it, but learns strengths, true kinds, "
                "cards, orders, enterprises and money only where they are that person's own. The faction's other "
                "hidden units and passengers are secrets too. A leader knows all that the faction knows."
            )
        case _:
            text = _("Each person knows all that the faction knows.")
    return f"{ours} {text}"


def finer_points(number: str) -> list[str]:
    """Return, as plain text, the finer points that the manual settles for this rule of War. All are our rulings."""
    rows = _FINER_POINT.findall(_read_page(current_language(), "war"))
    ours = _("(ruling)")
    return [_as_plain_text(f"{ours} {capitalised(point)}. {text}") for rule, point, text in rows if rule == number]


def rule_text(rule: str) -> str:
    """Return the manual's text of a rule such as "war.B3", in Markdown."""
    return _with_references_named(_find_rule(current_language(), rule_number(rule)))


def origin_name(origin: Origin) -> str:
    """Return the words that say whose rule it is."""
    return {
        "game": _("the game's rule"),
        "ruling": _("our ruling"),
        "house": _("a house rule"),
        "master": _("the master's word"),
    }[origin]


def origin_of(rule: str, step: Step | None, rules: Rules) -> Origin:
    """Return whose rule decided this step, which may be None for a plain citation of the rule."""
    if rule == "war.T5":
        return "master"
    if _rests_on_house_rule(rule, step, rules):
        return "house"
    is_wholly_ours = _find_rule("en", rule_number(rule)).startswith("*(ruling)*")
    if is_wholly_ours or _rests_on_our_clause(step):
        return "ruling"
    return "game"


_cached_default_rules = cache(default_rules)


def _rests_on_house_rule(rule: str, step: Step | None, rules: Rules) -> bool:
    """Return whether the step comes of a setting that this campaign has changed from its default."""
    defaults = _cached_default_rules()
    match step:
        case steps.Revealed(cause="ambush"):
            return True
        case steps.Played():
            return rules.card(step.operation) != defaults.operations.get(step.operation)
        case steps.Boosted():
            return step.amount != defaults.operations[step.effect].effects[0].amount
        case steps.ActionsGranted():
            return step.amount != defaults.operations["extra-action"].effects[0].amount
        case steps.Skipped(cause="allowance"):
            return any(kind.actions != defaults.kinds[kind.like].actions for kind in rules.kinds.values())
    return rule == "war.C1" and rules.settings.bluffs_capture


def _rests_on_our_clause(step: Step | None) -> bool:
    """Return whether the step rests on a sentence of ours within one of the game's own rules."""
    match step:
        case steps.Stopped(by="fort") | steps.Revealed(cause="ferry" | "pillage"):
            return True
        case steps.Voided():
            return step.rule in ("war.B9", "war.C2")
    return False
