"""Each setting is declared in full, and the reader, the writer, the form and the rules sheet follow its declaration."""

from typing import get_args

import msgspec
import pytest
from msgspec.structs import asdict, replace

from tests.war.games import game_of
from voevoda.base.errors import RefusalError
from voevoda.base.language import using_language
from voevoda.base.paths import bundled_path
from voevoda.war.files.scenario import read_scenario
from voevoda.war.files.scenario_writer import write_scenario
from voevoda.war.rules.model import settings
from voevoda.war.rules.model.rule_values import with_value
from voevoda.war.rules.model.rules import default_rules
from voevoda.war.rules.model.settings import (
    DECLARATIONS,
    ChoiceSetting,
    FlagSetting,
    NumberSetting,
    Settings,
    default_settings,
)
from voevoda.war.text.house_rules import rule_groups
from voevoda.war.text.rules_sheet import number_sections

FIELDS = {field.name: field for field in msgspec.structs.fields(Settings)}
DEFAULTS = asdict(default_settings())
# Every campaign that was ever stored has these.
FIRST_FIELDS = ("ambush", "bluffs_capture", "fog", "capital_fort")
IN_OLDER_CAMPAIGNS = {"raises_a_turn": 0}  # the settings that a new campaign has otherwise

each_setting = pytest.mark.parametrize("name", FIELDS)


def other_value(name):
    """Return a value that a setting allows, and that is not its default."""
    match DECLARATIONS[name]:
        case FlagSetting():
            allowed = (False, True)
        case NumberSetting(least=least, most=most):
            allowed = (most, least)
        case ChoiceSetting(choices=choices):
            allowed = choices
    return next(value for value in allowed if value != DEFAULTS[name])


def rules_with_every_flag_on():
    flags = {name: True for name, declaration in DECLARATIONS.items() if isinstance(declaration, FlagSetting)}
    return replace(default_rules(), settings=replace(default_settings(), **flags))


def setting_lines(rules):
    return [str(line) for line in number_sections(rules)[-1].lines]


@each_setting
def test_a_declaration_agrees_with_its_fields_type_and_default(name):
    value_type, declaration = get_args(FIELDS[name].type)
    match declaration:
        case FlagSetting():
            assert value_type is bool
        case NumberSetting():
            assert value_type is int
            assert declaration.least <= DEFAULTS[name] <= declaration.most
        case ChoiceSetting():
            assert set(get_args(value_type)) == declaration.choices.keys()
    assert msgspec.convert(DEFAULTS[name], value_type) == DEFAULTS[name]


@each_setting
def test_a_setting_has_one_default_and_older_campaigns_get_it(name):
    assert FIELDS[name].required == (name in FIRST_FIELDS)
    assert (DECLARATIONS[name].default is not None) == (name in FIRST_FIELDS or name in IN_OLDER_CAMPAIGNS)
    oldest = msgspec.convert({key: DEFAULTS[key] for key in FIRST_FIELDS}, Settings)
    assert asdict(oldest)[name] == IN_OLDER_CAMPAIGNS.get(name, DEFAULTS[name])


@each_setting
def test_a_setting_is_labelled_and_explained_in_both_languages(name):
    declaration = DECLARATIONS[name]
    texts = [declaration.label, declaration.explanation]
    if isinstance(declaration, ChoiceSetting):
        texts += declaration.choices.values()
    for text in texts:
        with using_language("en"):
            english = text()
        with using_language("ru"):
            russian = text()
        assert english
        assert russian != english


@each_setting
@pytest.mark.parametrize("page", ["formats.md", "ru/formats.md"])
def test_the_manual_names_a_setting(name, page):
    assert f"`{name}`" in bundled_path("docs", page).read_text(encoding="utf-8")


@each_setting
def test_a_scenario_sets_a_setting_and_an_export_keeps_it(name, campaign, tmp_path):
    rules = with_value(campaign.game.rules, ("settings", name), other_value(name))
    write_scenario(replace(campaign.game, rules=rules), campaign.geometry(), tmp_path / "out.toml")
    exported = read_scenario(tmp_path / "out.toml").game.rules.settings
    assert asdict(exported)[name] == other_value(name)
    assert exported == rules.settings


@each_setting
def test_a_scenario_is_refused_a_value_that_the_declaration_does_not_allow(name):
    declaration = DECLARATIONS[name]
    is_number = isinstance(declaration, NumberSetting)
    wrong_values = (declaration.least - 1, declaration.most + 1) if is_number else ("perhaps",)
    for value in wrong_values:
        with pytest.raises(RefusalError, match=f"settings.{name}"):
            game_of("L1 A1", settings={name: value})


def test_the_form_has_one_row_for_each_setting():
    paths = [row.path for group in rule_groups(rules_with_every_flag_on()) for row in group.rows]
    assert sorted(path[1] for path in paths if path[0] == "settings") == sorted(FIELDS)


@each_setting
def test_the_rules_sheet_shows_a_setting_unless_it_is_declared_not_to(name):
    declaration = DECLARATIONS[name]
    if declaration.has_sheet_line or declaration.worded_by_rule:
        rules = rules_with_every_flag_on()
        default_lines = setting_lines(with_value(rules, ("settings", name), DEFAULTS[name]))
        assert setting_lines(with_value(rules, ("settings", name), other_value(name))) != default_lines


def test_a_setting_with_a_plain_declaration_gets_a_line_on_the_rules_sheet(monkeypatch):
    declaration = FlagSetting(label=lambda: "Coffers", explanation=lambda: "Factions keep money.")
    monkeypatch.setitem(settings.DECLARATIONS, "treasuries", declaration)
    assert "Coffers: yes. Factions keep money." in setting_lines(default_rules())
