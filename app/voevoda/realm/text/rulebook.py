"""Finds a rule's text, and what a command does, in the manual."""

import re
from functools import cache

from voevoda.base.language import current_language
from voevoda.base.paths import bundled_path
from voevoda.realm.rules.orders.lines import verb_of


@cache
def _page(name: str, language: str) -> str:
    folder = bundled_path("docs") if language == "en" else bundled_path("docs", language)
    return (folder / f"{name}.md").read_text(encoding="utf-8")


def rule_text(rule: str) -> list[str]:
    """Return the text of a rule such as "realm.R4.5", and then the rulings that the manual gives on it."""
    rule_id = re.escape(rule.removeprefix("realm."))
    list_item = rf"- \*\*{rule_id}\*\*"  # how a rule begins
    table_row = rf"\| {rule_id} \|"  # how a ruling begins
    page = _page("realm-rules", current_language())
    passages = re.findall(rf"^(?:{list_item}|{table_row}) (.*?)(?: \|)?$", page, re.MULTILINE)
    return [re.sub("[*`]", "", passage) for passage in passages]


def command_explanations() -> dict[str, str]:
    """Return what the players' guide says of each command, by its verb."""
    explanations: dict[str, str] = {}
    page = _page("realm-players", current_language())
    for example, text in re.findall(r"^\| `(.*?)` \| (.*?) \|$", page, re.MULTILINE):
        explanations.setdefault(verb_of(example), text.replace("`", ""))
    return explanations
