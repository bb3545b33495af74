"""Finds a rule's text in the manual, by its id."""

import re
from functools import cache

from voevoda.base.language import current_language
from voevoda.base.paths import bundled_path


@cache
def _rules_page(language: str) -> str:
    folder = bundled_path("docs") if language == "en" else bundled_path("docs", language)
    return (folder / "realm-rules.md").read_text(encoding="utf-8")


def rule_text(rule: str) -> list[str]:
    """Return the text of a rule such as "realm.R4.5", and then the rulings that the manual gives on it."""
    rule_id = re.escape(rule.removeprefix("realm."))
    list_item = rf"- \*\*{rule_id}\*\*"  # how a rule begins
    table_row = rf"\| {rule_id} \|"  # how a ruling begins
    page = _rules_page(current_language())
    passages = re.findall(rf"^(?:{list_item}|{table_row}) (.*?)(?: \|)?$", page, re.MULTILINE)
    return [re.sub("[*`]", "", passage) for passage in passages]
