"""A whole turn as plain text, for the master."""

from collections.abc import Iterable, Iterator

from voevoda.war.rules.model.steps import Battle, Skipped, StageBegan, Step, Voided
from voevoda.war.text.battles import tell_battle
from voevoda.war.text.names import Names, rule_number
from voevoda.war.text.sentences import tell


def with_rule(sentence: str, rule: str) -> str:
    return f"{sentence} [§{rule_number(rule)}]"


def account(steps: Iterable[Step], names: Names) -> Iterator[str]:
    for step in steps:
        sentence = tell(step, names)
        if isinstance(step, StageBegan):
            yield from ("", sentence)
        elif isinstance(step, Battle):
            yield f"  {sentence}"
            yield from (f"    {with_rule(*line)}" for line in tell_battle(step, names))
        elif sentence:
            yield f"  {with_rule(sentence, step.rule)}"


def warnings_by_head(steps: Iterable[Step]) -> dict[str, list[Voided | Skipped]]:
    """The boxes that break a rule. What an enemy's move prevents is no fault of the card."""
    found: dict[str, list[Voided | Skipped]] = {}
    for step in steps:
        is_void = isinstance(step, Voided) and step.box.number  # a card that fires by itself is in no box
        if isinstance(step, Voided | Skipped) and (is_void or getattr(step, "cause", "") == "allowance"):
            found.setdefault(step.box.head, []).append(step)
    return found
