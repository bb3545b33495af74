"""The pages that are read, and the helper's counter."""

import re

import pytest

from tests.war.games import cards_of, hand_in_cards
from tests.war.site.phones import ServedCampaign, words_in
from voevoda.base.language import Name
from voevoda.base.paths import bundled_path
from voevoda.storage.log import BaseLog
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.demo import LARGE_DEMO, make_demo
from voevoda.war.campaign.entries import CardEntered
from voevoda.war.entry.counter_actions import other_actions, unit_actions
from voevoda.war.files.scenario import read_scenario
from voevoda.war.printing.print_queue import PrintQueue

ARMY = {"faction": "red", "person": "miller", "action": "A"}


def test_a_faction_has_its_past_reports(site, red):
    hand_in_cards(site.campaign, "L1: A2")
    site.commit()
    site.commit()
    assert "Report on turn 2" in red.get().text
    assert "L1 moves from A1 to A2" in red.get("/report/1").text
    assert "Opening position" in red.get("/report/0").text
    assert red.get("/report/3").status == 404


def test_only_a_leader_has_the_whole_factions_report(site, miller):
    assert "L1" not in miller.get().text
    assert "L1" in site.phone("person", "king").get().text


def test_a_page_is_in_its_factions_language_until_the_reader_asks_for_another(site, miller):
    PrintQueue(site.campaign).choose(languages={"red": "ru"})
    assert "Ваш кошелёк сейчас: 30" in miller.get().text
    cookie = miller.get("?lang=en").headers["Set-Cookie"].partition(";")[0]
    assert "Your purse now: 30" in miller.ask("GET", headers={"Cookie": cookie}).text


def test_the_public_page_tells_that_it_has_news_only_after_a_commit(site):
    public = site.phone("public")
    news = public.get("/now").json["news"]
    hand_in_cards(site.campaign, "L1: A2")
    assert public.get("/now").json["news"] == news
    site.commit()
    assert public.get("/now").json["news"] != news
    assert "Chronicle · after turn 1" in public.get().text


def test_a_report_of_the_large_demo_is_under_200_kb_with_all_that_it_loads(tmp_path):
    make_demo(tmp_path / "large.voevoda", LARGE_DEMO).close()
    with ServedCampaign(tmp_path / "large.voevoda") as site:
        leader = site.phone("person", "anselm")
        root = type(leader)(f"http://127.0.0.1:{site.port}")
        loaded = re.findall(r'<(?:link|script|image) [^>]*(?:href|src)="([^"]*)"', leader.get().body.decode())
        assert len(loaded) == 4
        paths = [leader.link.removeprefix(root.link), *(path.replace("&amp;", "&") for path in loaded)]
        answers = [root.ask("GET", path, headers={"Accept-Encoding": "gzip"}) for path in paths]
    assert {answer.status for answer in answers} == {200}
    assert sum(len(answer.body) for answer in answers) < 200_000


def test_a_purchase_is_made_once_and_shows_in_the_buyers_purse(site, helper, miller):
    assert words_in(helper.post("/counter/check", **ARMY).json["verdict"]) == "Price: 6."
    answers = ARMY | {"texts": {"name": "The  Millers", "code": "l9"}}
    messages = {helper.post("/counter", turn=1, key="k", answers=answers).json["message"] for _attempt in range(2)}
    assert len(messages) == 1
    assert len(site.draft.deeds) == 1
    assert site.campaign.game.state.units["L9"].name == Name("The Millers")
    assert "Your purse now: 24" in miller.get().text
    assert "L9" in miller.get("/orders").text


def test_another_counters_purchase_does_not_take_the_code_of_an_open_form(monkeypatch, site, helper):
    monkeypatch.setattr(BaseLog, "secret", "the same in every run")
    masters_code = site.campaign.new_unit_code()
    phones = (helper, site.phone("helper", "2"))
    forms = [phone.post("/counter/check", **ARMY).json["fields"] for phone in phones]
    codes = [re.search(r'name="code" value="(\w+)" [^>]*data-touched', form)[1] for form in forms]
    for phone, code in zip(phones, codes, strict=True):
        phone.post("/counter", turn=1, answers=ARMY | {"texts": {"code": code}})
    assert [deed.code for deed in site.draft.deeds] == codes
    assert masters_code not in codes


def test_an_open_report_learns_of_a_correction(site, red):
    site.commit()
    news = red.get("/now").json["news"]
    correction = site.campaign.begin_correction(1)
    correction.add([CardEntered("L1: A2", *cards_of(site.campaign.game, "L1: A2"))])
    site.campaign.accept(correction)
    assert red.get("/now").json["news"] != news


def test_a_player_sees_ability_cards_by_their_names(tmp_path):
    with Campaign.create(
        tmp_path / "deck.voevoda", *read_scenario(bundled_path("resources", "abilities", "scenario.toml"))
    ) as campaign:
        game = campaign.game
    serial = next(serial for serial in game.state.cards if game.operation_of(serial).tags.form)
    faction = game.state.cards[serial].faction
    with ServedCampaign(tmp_path / "deck.voevoda") as site:
        assert f"({game.operation_of(serial).name}," in site.phone("faction", faction).reading(f"@{faction}: #{serial}")


@pytest.mark.parametrize(
    ("answers", "problem"),
    [
        (ARMY | {"person": "king"}, "It costs 6, and the purse holds 0."),
        (ARMY | {"action": "F", "texts": {"at": "S1"}}, "Only the master at the laptop can override that."),
        (ARMY | {"texts": {"at": "A4"}}, "no longer on offer"),
        (ARMY | {"texts": {"name": "x" * 201}}, "Name: at most 200 characters"),
        (ARMY | {"action": "T", "texts": {"gives.coins": "-1"}}, "a whole number from 0"),
        (ARMY | {"person": "nobody"}, "no such page"),
    ],
)
def test_a_purchase_that_cannot_be_made_is_refused_with_its_cause(site, helper, answers, problem):
    assert problem in helper.post("/counter", turn=1, answers=answers).json["problems"][0]
    assert site.draft.deeds == []


def test_every_form_of_the_counter_opens(site, helper):
    rules = site.campaign.game.rules
    for action in (*unit_actions(rules), *other_actions(rules)):
        for customer in ("faction=red", "faction=red&person=miller", "faction=green"):
            assert "Do it" in helper.get(f"/counter?{customer}&action={action.key}").text
