"""The form of house rules, with operations that a scenario has changed."""

import pytest
from PySide6.QtWidgets import QPushButton

from tests.war.games import OWN_RULES, game_of
from voevoda.war.rules.model.rules import default_rules
from voevoda.war.rules.model.shorthand import TARGETS_BY_EFFECT
from voevoda.war.text.house_rules import rule_groups
from voevoda.war.ui.rules_form import RulesForm


def test_it_opens_when_attack_is_given_the_effect_of_camouflage(sit_at):
    master = sit_at("L1 A1", operations={"attack": {"effect": "camouflage"}})
    master.press("Ctrl+6")
    master.open_tab("Rules")
    master.push("Operations")
    master.press("Down", "Return")
    editor = master.screen.world.house_rules.pages["operations"].editor
    assert editor.form.fields["operations", "attack", "target"].box.currentText() == "anywhere"


@pytest.mark.parametrize("effect", TARGETS_BY_EFFECT)
def test_no_operation_is_offered_the_default_of_another_effect(effect):
    rules = game_of(operations={key: {"effect": effect} for key in default_rules().operations}).rules
    groups = [group for group in rule_groups(rules) if group.rows and group.rows[0].path[0] == "operations"]
    form = RulesForm(rules, groups)
    assert not any(button.isEnabled() for button in form.findChildren(QPushButton))


def test_the_whole_form_shows_a_masters_own_rules_and_keeps_their_goods():
    rules = game_of(**OWN_RULES, prices={"cavalry": {"coins": 8, "iron": 1}}).rules
    form = RulesForm(rules, rule_groups(rules))
    form.fields["kinds", "cavalry", "actions"].stepUp()
    assert form.rules.kinds["cavalry"].actions == rules.kinds["cavalry"].actions + 1
    assert form.fields["prices", "cavalry"].button.text() == "8 coins, 1 iron"


def test_a_row_that_the_shown_rules_lack_is_disabled():
    rules = game_of(**OWN_RULES).rules
    form = RulesForm(rules, rule_groups(rules))
    form.show_rules(default_rules())
    assert not form.fields["kinds", "cavalry", "actions"].isEnabled()
    assert not form.fields["prices", "cavalry"].button.isEnabled()
