"""The text of each rule, taken from the manual, and whose rule it is."""

import re
from functools import cache
from typing import Literal

from voevoda.base.bundled import bundled
from voevoda.base.language import _, current_language
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.rules import Rules, default_rules
from voevoda.war.rules.model.steps import Step
from voevoda.war.text.names import rule_number

Origin = Literal["game", "ruling", "house", "master"]

_RULE = re.compile(r"^- \*\*([A-Z]\d+)\*\* (.*?)(?=^- |^$|\Z)", re.MULTILINE | re.DOTALL)


_FURTHER = re.compile(r"^\| ([A-Z]\d*) \| (.*?) \| (.*?) \|$", re.MULTILINE)


_PAGES = {"war": "rules.md", "abilities": "abilities.md"}  # no two of their rules share a number


@cache
def _page(language: str, book: str = "war") -> str:
    return bundled("docs", *(() if language == "en" else (language,)), _PAGES[book]).read_text(encoding="utf-8")


@cache
def _book(language: str, book: str) -> dict[str, str]:
    return {number: " ".join(text.split()) for number, text in _RULE.findall(_page(language, book))}


def _rule(language: str, number: str) -> str:
    return next(text for book in _PAGES if (text := _book(language, book).get(number)))


def _unmarked(text: str) -> str:
    text = re.sub(r"(?<=\. )[^.*]*(?: is a| —) \*\(\w+\)\*\. ", "", text)  # a sentence that is only about the mark
    return re.sub(r"[*`]", "", re.sub(r" ?\*\(\w+\)\*", "", text)).strip()


def rule_numbers(book: str = "war") -> list[str]:
    return list(_book("en", book))


def as_played(number: str, rules: Rules) -> str:
    """For players: plain text, with this campaign's settings in the place of the choices."""
    settings = rules.settings
    match number:
        case "H3":
            ambush = _(
                "But hidden armies and fleets come out and fight, after the battles on borders, "
                "if an enemy unit is then in the open in their sector."
            )
            hidden = _("A hidden unit does not fight or capture, and enemies march past it.")
            return f"{hidden} {ambush if settings.ambush else _('There are no ambushes.')}"
        case "C1":
            who = _("A bluff captures too, as an army of strength 0.") if settings.bluffs_capture else ""
            return _(
                "A county held by an enemy, or by nobody, passes to the faction that ends the turn with an army in it, "
                "not hidden. {who} If several factions could take it, the master decides; "
                "as a rule it goes to the greatest printed strength.",
                who=who or _("No other unit captures."),
            )
        case "A1":
            return _(
                "[3] is a card's price in energy, and [1-10] a range from which you pick: #AB12=4. You gain {income} "
                "a turn, up to {limit}, and pay phase by phase, in code order. With too little, the card is void and "
                "costs nothing.",
                income=settings.energy_a_turn,
                limit=settings.most_energy,
            )
        case "I5" if settings.fog == "open":
            return _("There is no fog: everyone sees the whole map.")
        case "I5":
            return _(
                "There is fog. You see your own and your allies' counties and those next to them, and from each of "
                "your or their units as many links as it has actions. Elsewhere you know only the holder you last saw."
            )
    return _unmarked(_rule(current_language(), number))


def finer_points(number: str) -> list[str]:
    rows = _FURTHER.findall(_page(current_language()))
    return [_unmarked(f"{point[:1].upper()}{point[1:]}. {text}") for rule, point, text in rows if rule == number]


def rule_text(rule: str) -> str:
    """In Markdown."""
    return _rule(current_language(), rule_number(rule))


def origin_name(origin: Origin) -> str:
    return {
        "game": _("the game's rule"),
        "ruling": _("our ruling"),
        "house": _("a house rule"),
        "master": _("the master's word"),
    }[origin]


def origin_of(rule: str, step: Step | None, rules: Rules) -> Origin:
    if rule == "war.T5":
        return "master"
    if _rests_on_house_rule(rule, step, rules):
        return "house"
    return "ruling" if _rule("en", rule_number(rule)).startswith("*(ruling)*") or _is_our_clause(step) else "game"


_usual = cache(default_rules)


def _rests_on_house_rule(rule: str, step: Step | None, rules: Rules) -> bool:
    usual = _usual()
    match step:
        case steps.Revealed(cause="ambush"):
            return True
        case steps.Played():
            return rules.card(step.operation) != usual.operations.get(step.operation)
        case steps.Boosted():
            return step.amount != usual.operations[step.effect].effects[0].amount
        case steps.ActionsGranted():
            return step.amount != usual.operations["extra-action"].effects[0].amount
        case steps.Skipped(cause="allowance"):
            return any(kind.actions != usual.kinds[key].actions for key, kind in rules.kinds.items())
    return rule == "war.C1" and rules.settings.bluffs_capture


def _is_our_clause(step: Step | None) -> bool:
    """Steps that rest on a sentence of ours within one of the game's own rules."""
    match step:
        case steps.Stopped(by="fort") | steps.Revealed(cause="ferry" | "pillage"):
            return True
        case steps.Voided():
            return step.rule in ("war.B9", "war.C2")
    return False
