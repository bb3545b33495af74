"""The text of each rule, taken from the manual, and whose rule it is."""

import re
from functools import cache
from typing import Literal

from voevoda.bundled import bundled
from voevoda.language import _, current_language
from voevoda.narration.names import rule_number
from voevoda.war import steps
from voevoda.war.rules import Rules, default_rules
from voevoda.war.steps import Step

Origin = Literal["game", "ruling", "house", "master"]

_RULE = re.compile(r"^- \*\*([A-Z]\d+)\*\* (.*?)(?=^- |^$|\Z)", re.MULTILINE | re.DOTALL)


@cache
def _rules(language: str) -> dict[str, str]:
    page = bundled("docs", *(() if language == "en" else (language,)), "rules.md").read_text(encoding="utf-8")
    return {number: " ".join(text.split()) for number, text in _RULE.findall(page)}


def rule_text(rule: str) -> str:
    """In Markdown."""
    return _rules(current_language())[rule_number(rule)]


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
    return "ruling" if _rules("en")[rule_number(rule)].startswith("*(ruling)*") or _is_our_clause(step) else "game"


_usual = cache(default_rules)


def _rests_on_house_rule(rule: str, step: Step | None, rules: Rules) -> bool:
    usual = _usual()
    match step:
        case steps.Revealed(cause="ambush"):
            return True
        case steps.Played():
            return rules.operations[step.operation] != usual.operations.get(step.operation)
        case steps.Boosted():
            return step.amount != usual.operations[step.effect].amount
        case steps.ActionsGranted():
            return step.amount != usual.operations["extra-action"].amount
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
