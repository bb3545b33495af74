"""The house rules as the master is changing them, before they are applied."""

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from voevoda.war.rules.deeds.rules_in_use import problems_with_change
from voevoda.war.rules.model.rule_problems import RulePath, RuleProblem
from voevoda.war.rules.model.rule_values import with_value
from voevoda.war.rules.model.rules import Rules
from voevoda.war.rules.model.state import Game


class RulesDraft(QObject):
    """Holds the rules that every page of the tab edits, and what is wrong with them."""

    changed = Signal()

    def __init__(self, game: Game, parent: QObject) -> None:
        super().__init__(parent)
        self.game = game
        self.rules = game.rules
        self.problems: list[RuleProblem] = []

    @property
    def is_changed(self) -> bool:
        """Whether the rules differ from those in force."""
        return self.rules != self.game.rules

    def follow(self, game: Game) -> None:
        """Follow the campaign. The master's changes are kept, unless the rules in force have changed."""
        deck = game.rules.abilities  # which is edited elsewhere
        are_same_rules = replace(self.game.rules, abilities=deck) == game.rules
        self.game = game
        self.set_rules(replace(self.rules, abilities=deck) if are_same_rules else game.rules)

    def set_rules(self, rules: Rules) -> None:
        """Hold these rules, even if something is wrong with them."""
        self.rules = rules
        self.problems = problems_with_change(self.game, rules) if self.is_changed else []
        self.changed.emit()

    def set_value(self, path: RulePath, value: object) -> None:
        """Change one value."""
        self.set_rules(with_value(self.rules, path, value))

    def discard(self) -> None:
        """Go back to the rules in force."""
        self.set_rules(self.game.rules)
