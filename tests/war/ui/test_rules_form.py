"""The form of house rules, with operations that a scenario has changed."""

import pytest
from PySide6.QtWidgets import QPushButton

from tests.war.games import game_of
from voevoda.war.rules.model.rules import default_rules
from voevoda.war.rules.model.shorthand import TARGETS_BY_EFFECT
from voevoda.war.text.house_rules import rule_groups
from voevoda.war.ui.rules_form import RulesForm


def test_it_opens_when_attack_is_given_the_effect_of_camouflage(sit_at):
    master = sit_at("L1 A1", operations={"attack": {"effect": "camouflage"}})
    master.press("Ctrl+6")
    master.open_tab("Rules")
    assert master.screen.world.house_rules.form.fields["operations", "attack", "target"].currentText() == "anywhere"


@pytest.mark.parametrize("effect", TARGETS_BY_EFFECT)
def test_no_operation_is_offered_the_default_of_another_effect(effect):
    rules = game_of(operations={key: {"effect": effect} for key in default_rules().operations}).rules
    groups = [group for group in rule_groups(rules) if group.rows and group.rows[0].path[0] == "operations"]
    form = RulesForm(rules, groups)
    assert not any(button.isEnabled() for button in form.findChildren(QPushButton))
