"""A whole turn as plain text, for the master."""

from collections.abc import Iterable, Iterator

from voevoda.war.rules.model.steps import Battle, Skipped, StageBegan, Step, Voided
from voevoda.war.text.battles import describe_battle
from voevoda.war.text.names import Names, rule_number
from voevoda.war.text.rulebook import citation
from voevoda.war.text.step_sentences import describe_step


def with_rule(sentence: str, rule: str) -> str:
    """Return the sentence, followed by the number of the rule that it rests on."""
    return f"{sentence} [{citation(rule_number(rule))}]"


def describe_turn(steps: Iterable[Step], names: Names) -> Iterator[str]:
    """Yield the turn's lines: each stage's title after an empty line, and its steps indented under it."""
    for step in steps:
        sentence = describe_step(step, names)
        if isinstance(step, StageBegan):
            yield ""
            yield sentence
        elif isinstance(step, Battle):
            yield f"  {sentence}"
            for detail in describe_battle(step, names):
                yield f"    {with_rule(detail.text, detail.rule)}"
        elif sentence:
            yield f"  {with_rule(sentence, step.rule)}"


def warnings_by_head(steps: Iterable[Step]) -> dict[str, list[Voided | Skipped]]:
    """Return, by a card's head, the steps of its boxes that break a rule."""
    warnings: dict[str, list[Voided | Skipped]] = {}
    for step in steps:
        if isinstance(step, Voided | Skipped) and _is_mistake_on_card(step):
            warnings.setdefault(step.box.head, []).append(step)
    return warnings


def _is_mistake_on_card(step: Voided | Skipped) -> bool:
    if isinstance(step, Voided):
        return step.box.number != 0  # a card that fires by itself is in no box
    # Only an action too many is the player's mistake. What an enemy's move prevents is not.
    return step.cause == "allowance"
