"""A trial's report as a PDF and as a web page."""

import re

import pytest

from tests.war.games import game_of
from tests.war.printing.common import page_pictures, page_texts
from tests.war.trial_results import quiet_result, with_leads
from voevoda.base.errors import RefusalError
from voevoda.base.language import using_language
from voevoda.maps.model.geometry import MapGeometry
from voevoda.war.printing.trial_report import TrialShown, write_trial_report

HOSTILE = '<script>alert("{x}")</script> & ' + "Ш" * 40


def written(path, *results):
    write_trial_report(path, *(TrialShown(result, MapGeometry()) for result in results))
    return path.read_bytes()


def crowded_result():
    """Return a long trial of many factions, on a map of its own."""
    factions = {f"f{number}": {"name": f"{number} {HOSTILE}"} for number in range(16)}
    game = game_of(factions=factions, map={"land": ["Z1", "Z2"], "links": ["Z1-Z2"]}, counties={"Z1": {"holder": "f1"}})
    return quiet_result(game, turns=200)


def test_every_page_is_secret_and_the_first_has_the_findings(tmp_path):
    result = with_leads(quiet_result(), red=55, blue=15, green=15, gold=15)
    pages = page_texts(written(tmp_path / "trial.PDF", result))
    assert all("SECRET" in page for page in pages)
    assert "Red March leads in 55% of games." in pages[0]
    assert "Game 7 is an example." in pages[0]
    assert "55% (45–64%)" in pages[0]


def test_one_game_of_one_turn_is_reported_in_russian(tmp_path):
    with using_language("ru"):
        pages = page_texts(written(tmp_path / "trial.pdf", quiet_result(games=1, turns=1)))
    assert "1 партия по 1 ходу" in pages[0]


def test_trials_with_nothing_in_common_stand_side_by_side_within_the_margins(tmp_path):
    data = written(tmp_path / "trial.pdf", crowded_result(), quiet_result())
    assert "Sectors: added Z1, Z2; removed A1" in page_texts(data)[0]
    for page in page_pictures(data, scale=0.5):
        left, top, right, bottom = page.point(lambda shade: 255 - shade).getbbox()
        assert min(left, top, page.width - right, page.height - bottom) >= 11


def test_the_web_page_needs_no_other_file_and_keeps_names_as_text(tmp_path):
    page = written(tmp_path / "trial.html", crowded_result()).decode()
    assert "<script" not in page
    assert "&lt;script" in page
    assert not re.search(r'(src|href)="[^#]', page)
    assert page.count("<figure>") > 16


@pytest.mark.parametrize("counts", ["battles_at", "captures_of", "games_with_visit"])
def test_the_maps_show_where_things_happen(tmp_path, counts):
    pages = []
    for county in ("A1", "B4"):
        result = quiet_result()
        getattr(result.tally, counts)[county] = 0 if counts == "games_with_visit" else 300
        pages.append(re.findall("<svg.*?</svg>", written(tmp_path / "trial.html", result).decode(), re.DOTALL))
    assert len([first for first, second in zip(*pages, strict=True) if first != second]) == 1


def test_another_suffix_is_refused(tmp_path):
    with pytest.raises(RefusalError, match=r"trial\.docx: a report's name ends in"):
        written(tmp_path / "trial.docx", quiet_result())
