"""Letters and scenarios mean the same however they were saved, and nothing in them is dropped in silence."""

import unicodedata

import pytest

from voevoda.base.errors import RefusalError
from voevoda.base.toml_file import TomlFile
from voevoda.realm.files.mail import read_mails
from voevoda.realm.files.scenario import read_scenario


@pytest.mark.parametrize("line_end", ["\u2028", "\u2029", "\x85", "\v", "\f"])
def test_a_word_processors_line_end_does_not_leave_a_command_in_the_comment_above(tmp_path, line_end):
    path = tmp_path / "letter.txt"
    path.write_text(f"# More food.{line_end}RATION C1001 2", encoding="utf-8")
    (mail,) = read_mails([path], problems=[])
    assert mail.lines == ["# More food.", "RATION C1001 2"]


def scenario_with_state(tmp_path, lines):
    path = tmp_path / "realm.toml"
    path.write_text(f'rules = "realm"\n[[states]]\n{lines}\n', encoding="utf-8")
    return read_scenario(TomlFile(path))


def test_accents_that_a_mac_saves_apart_are_joined(tmp_path):
    (application,) = scenario_with_state(tmp_path, unicodedata.normalize("NFD", 'name = "Новый край"')).applications
    assert application.name == "Новый край"


def test_cities_past_the_limit_are_refused_and_not_dropped(tmp_path):
    sites = [[3 * number, 1] for number in range(11)]
    with pytest.raises(RefusalError, match=r"line 3: .*up to 10 cities"):
        scenario_with_state(tmp_path, f"at = {sites}")


def test_a_problem_in_a_later_state_is_told_with_its_own_line(tmp_path):
    with pytest.raises(RefusalError, match=r"line 6: states\[2\].kit"):
        scenario_with_state(tmp_path, 'kit = 100\n[[states]]\nname = "Lowland"\nkit = "much"')
