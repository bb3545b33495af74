"""People's slips, and the names, owners, purses and kinds on every other paper."""

import zipfile
from io import BytesIO

import pytest

from tests.released.recorder import unpack_fixture
from tests.war.games import OWN_RULES, WORLD, campaign_of, scenario_from_file
from tests.war.printing.common import page_texts, pdf_of
from tests.war.printing.test_print_queue import CHOICES, correct, play
from tests.war.random_deeds import FREE
from voevoda.cli import run
from voevoda.documents.output import as_pdf
from voevoda.documents.text import as_text
from voevoda.painting.map.mesh_outlines import cached_outlines
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.demo import LARGE_DEMO, make_demo
from voevoda.war.printing import print_history
from voevoda.war.printing.delivery import booklets_of
from voevoda.war.printing.print_queue import Choices, PrintQueue
from voevoda.war.printing.turn_sources import SourceCache
from voevoda.war.rules.model import deeds
from voevoda.war.text.person_slip import person_slip
from voevoda.war.text.report import compose_report

pytestmark = pytest.mark.usefixtures("qapp")

MERCHANTS = OWN_RULES | {
    "settings": {"purses": True, "secrets": "owner"},
    "upkeep": {"cavalry": 2},
    "people": {
        "king": {"name": "King Olaf", "faction": "red", "leader": True, "treasury": 9},
        "мельник": {"name": "the Miller", "faction": "red", "treasury": 1, "stock": {"iron": 1}},
        "con": {"name": "Sir Con", "faction": "red"},
        "jarl": {"name": "Jarl Eirik", "faction": "blue"},
    },
    "units": {
        "L1": {"faction": "red", "kind": "cavalry", "strength": 3, "at": "A1", "name": "Riders", "owner": "мельник"},
        "L2": {"faction": "red", "at": "B1", "name": "Guard", "owner": "king"},
        "T1": {"faction": "blue", "at": "A2", "owner": "jarl"},
        "T2": {"faction": "blue", "kind": "dragon", "at": "B4"},
    },
    "cards": {"K1": {"faction": "red", "operation": "attack", "owner": "мельник"}},
    "counties": {
        "A1": {"holder": "red", "ruler": "king", "enterprises": {"Forge": {"kind": "smithy", "owner": "мельник"}}},
        "B3": {"holder": "red", "enterprises": {"Old Mill": {"kind": "other", "income": 5, "owner": "мельник"}}},
    },
}


@pytest.fixture
def played(tmp_path):
    """A turn in which the Miller wins a battle, loses a mill to a dragon, and can pay for neither forge nor riders."""
    with Campaign.create(tmp_path / "g.voevoda", *scenario_from_file(WORLD | MERCHANTS)) as campaign:
        play(campaign, "L1: A2\nL2: wait\nT2: B3")
        yield campaign, PrintQueue(campaign)


def slip_of(press, person, turn=None):
    return as_text(press.compose_person_slip(person, CHOICES, turn).content)


def paper_of(press, kind):
    return press.compose_items([kind], CHOICES, factions=["red"])[0].content


def pages_of(campaign, items, choices=CHOICES):
    booklets = booklets_of(items, choices, cached_outlines(campaign.geometry))
    return page_texts(as_pdf(booklets, duplex=choices.duplex))


@pytest.mark.parametrize(
    "words",
    [
        "the Miller\nSlip · after turn 1 · Red March",
        "L1 cavalry 3 · Riders",
        "Battle in A2. Red March: L1; Blue Coast: T1. Destroyed: T1. Winner: Red March.",
        "Forge (smithy): A1; takes: 2 iron; yields: 1 arms",
        "“Forge” in A1 stands idle",
        "Enterprises lost: Old Mill — B3",
        "Upkeep was not paid for: L1",
        "Unspent operations: #K1",
        "Purse: 1 coin, 1 iron",
    ],
)
def test_a_slip_tells_what_came_of_a_persons_own(played, words):
    _campaign, press = played
    assert words in slip_of(press, "мельник")


def test_even_a_leaders_slip_has_only_what_is_the_leaders_own(played):
    _campaign, press = played
    slip = slip_of(press, "king")
    assert "L2 army 1 · Guard" in slip
    assert "You rule: A1" in slip
    assert [word for word in ("L1", "Forge", "#K1", "Miller", "Battle") if word in slip] == []


def test_a_slips_ledger_has_the_turns_payments(played):
    campaign, press = played
    campaign.do_deeds(deeds.Grant("red", 4, person="мельник"))
    play(campaign, "L1: wait")
    assert "Coins: 1 + 4 (by the master) − 2 (upkeep) = 3" in slip_of(press, "мельник")


def test_a_past_turns_slip_is_headed_by_the_faction_that_the_person_was_then_in(played):
    campaign, press = played
    campaign.do_deeds(deeds.GoOver("con", "blue"))
    play(campaign, "L1: wait")
    assert "after turn 1 · Red March" in slip_of(press, "con", turn=1)
    assert "after turn 2 · Blue Coast" in slip_of(press, "con")


def test_a_slip_is_in_the_factions_language(played):
    _campaign, press = played
    assert "Листок" in press.compose_person_slip("con", Choices(languages={"red": "ru"})).content.heading.what


def test_slips_share_a_sheet_that_is_to_be_cut_and_a_lone_one_is_its_readers(played):
    campaign, press = played
    slips = press.compose_items(["people"], CHOICES, factions=["red", "blue"])
    front, back = pages_of(campaign, slips, Choices(duplex=True))
    assert front.startswith("For the master only")
    assert "CUT APART" in front
    assert all(name in front for name in ("King Olaf", "the Miller", "Sir Con", "Jarl Eirik"))
    assert "Miller" not in back
    (lone,) = pages_of(campaign, press.compose_items(["people"], CHOICES, factions=["blue"]))
    assert lone.startswith("Jarl Eirik")


def test_a_slip_that_is_longer_than_a_sheet_loses_nothing(played):
    campaign, press = played
    name = campaign.game.state.people["con"].name
    campaign.do_deeds(*(deeds.PlaceUnit(f"N{number}", "red", "army", 1, "A1", owner=name) for number in range(10, 80)))
    play(campaign, "L1: wait")
    words = " ".join(pages_of(campaign, press.compose_items(["people"], CHOICES, factions=["red"]))).split()
    assert {f"N{number}" for number in range(10, 80)} <= set(words)


def test_a_correction_reprints_only_the_slips_that_it_changes(played):
    campaign, press = played
    press.remember_printed(press.compose_items(["people"], CHOICES))
    correct(campaign, 1, "L2: B2")
    (item,) = press.compose_corrected(CHOICES)
    assert item.person == "king"
    assert "Place: B1" in as_text(item.content)
    (note,) = press.compose_change_notes(CHOICES)
    assert note.content.heading.whose == "King Olaf"
    press.remember_printed([note])
    assert press.compose_corrected(CHOICES) == []


@pytest.mark.parametrize(
    ("kind", "words"),
    [
        ("short", "Report on turn 1 · for the leader only"),
        ("short", "L2 army 1 · Guard — owner: King Olaf"),
        ("short", "King Olaf — 9 coins"),
        ("packet", "L1 (Riders, the Miller)"),
        ("packet", "Forge (smithy) — owner: the Miller; takes: 2 iron; yields: 1 arms"),
        ("packet", "Unspent operations: #K1 (attack, the Miller)"),
        ("packet", "the Miller — purse: 1 coin, 1 iron; income a turn: 0; upkeep a turn: 2 coins"),
        ("packet", "the Miller: “Forge” in A1 stands idle"),
        ("master", "King Olaf, the leader"),
        ("master", "L1, #K1"),
        ("master", "ruler: King Olaf"),
        ("master", "Old Mill — yields: 5 coins"),
        ("chronicle", "B3 — dragon T2."),
    ],
)
def test_other_papers_name_units_owners_and_purses(played, kind, words):
    _campaign, press = played
    assert words in as_text(paper_of(press, kind))


@pytest.mark.parametrize(
    ("kind", "words"),
    [("orders", "for the leader only, until it is cut"), ("operations", "Owner: the Miller"), ("tokens", "dragon")],
)
def test_cards_and_tokens_say_whose_and_what_they_are(played, kind, words):
    _campaign, press = played
    assert words in page_texts(pdf_of(paper_of(press, kind)))[0]


def test_a_card_that_is_printed_alone_is_for_its_buyer(played):
    _campaign, press = played
    (card,) = press.compose_new_card("red", "L1", CHOICES)
    assert card.content.heading.what == "Order cards · turn 2"


def test_the_chronicle_tells_of_a_dragon_that_comes_and_goes_and_never_of_sails(start):
    campaign, press = start("L1 A1, T1 dragon B4, T2 army A5", **OWN_RULES)
    play(campaign, "T1: S3")
    assert "flag" not in as_text(paper_of(press, "chronicle"))
    campaign.do_deeds(deeds.Disband("blue", "T1"), deeds.Disband("blue", "T2"))
    campaign.do_deeds(deeds.Raise("red", "L5", "troll", "A1", at_table=True, **FREE))
    play(campaign, "L1: wait")
    text = as_text(paper_of(press, "chronicle"))
    assert "Seen no more: dragon T1 (Blue Coast) — S3.\n" in text
    assert "Newly seen: troll L5 (Red March) — A1.\n" in text


def test_report_writes_each_persons_files_under_a_name_that_windows_allows(played, tmp_path):
    campaign, _press = played
    assert run(["report", str(campaign.path), "--out", str(tmp_path / "out"), "--people", "--format", "zip"]) == 0
    people = tmp_path / "out" / "people"
    assert {path.name for path in people.iterdir()} == {"king.zip", "мельник.zip", "con_.zip", "jarl.zip"}
    assert (tmp_path / "out" / "red.zip").exists()
    archive = zipfile.ZipFile(BytesIO((people / "мельник.zip").read_bytes()))
    assert archive.namelist() == ["мельник.pdf", "мельник.html", "мельник.txt", "мельник.cards.pdf"]
    (cards,) = page_texts(archive.read("мельник.cards.pdf"))
    assert "Riders" in cards
    assert "Guard" not in cards


@pytest.mark.parametrize(
    ("flags", "readers"),
    [
        ("--what people", ["con", "jarl", "king", "мельник"]),
        ("--what people --faction blue", ["jarl"]),
        ("--person Mill", ["мельник"]),
        ("--person king --turn 0", ["king"]),
    ],
)
def test_print_remembers_whose_slips_it_has_written(played, tmp_path, flags, readers):
    campaign, _press = played
    assert run(["print", str(campaign.path), "--out", str(tmp_path / "slips.pdf"), *flags.split()]) == 0
    assert sorted(row["owner"] for row in campaign.log.store.rows("prints")) == readers


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--person nobody", "No person “nobody”"),
        ("--faction rde", "No faction “rde”"),
        ("--slip L1 --faction red", "only"),
    ],
)
def test_print_refuses_an_unknown_reader(played, tmp_path, capsys, flags, words):
    campaign, _press = played
    assert run(["print", str(campaign.path), "--out", str(tmp_path / "slips.pdf"), *flags.split()]) != 0
    assert words in capsys.readouterr().err


def test_a_realm_campaign_has_no_people_to_report_to(tmp_path, capsys):
    game = unpack_fixture("realm.voevoda", tmp_path)
    assert run(["report", str(game), "--out", str(tmp_path / "out"), "--people"]) == 1
    assert "--people is only for War" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_every_report_that_the_release_printed_can_be_made_again_word_for_word(tmp_path):
    with Campaign(unpack_fixture("war.voevoda", tmp_path)) as campaign:
        sources = SourceCache(campaign)
        copies = print_history.PrintHistory(campaign, sources)._copies("kind IN ('short', 'packet')")
        assert copies
        for paper, record in copies:
            assert print_history._first_digest(sources.of_commit(record.opening), paper) == record.digest, paper


def test_a_copy_in_the_first_wording_is_quoted_and_is_not_outdated_by_the_new_wording(played, monkeypatch):
    campaign, press = played
    with monkeypatch.context() as release:
        release.setattr(print_history, "_digest", print_history._first_digest)
        press.remember_printed(press.compose_items(["short"], CHOICES))
    correct(campaign, 1, "L2: wait, wait")
    (item,) = press.compose_corrected(CHOICES)
    assert item.owner == "red"
    assert "see the earlier copy" not in as_text(item.content)


def test_each_short_report_of_the_large_demo_is_one_page(tmp_path):
    with make_demo(tmp_path / "large.voevoda", LARGE_DEMO) as campaign:
        choices = Choices(languages=dict.fromkeys(campaign.game.state.factions, "ru"))
        reports = PrintQueue(campaign).compose_items(["short"], choices)
        booklets = booklets_of(reports, choices, cached_outlines(campaign.geometry))
    assert [len(booklet.sides(duplex=False)) for booklet in booklets] == [1] * 8


def test_every_report_tells_of_a_person_who_goes_over(tmp_path):
    people = {"sadko": {"name": "Sadko", "faction": "red"}}
    with campaign_of(tmp_path / "game.voevoda", "L1 A1", people=people) as campaign:
        campaign.do_deeds(deeds.GoOver("sadko", "blue"))
        campaign.commit()
        texts = [" ".join(as_text(compose_report(report)).split()) for report in campaign.reports()]
    assert texts
    assert all("Sadko changes sides: Red March → " in text for text in texts)


def test_a_slip_tells_its_reader_of_a_county_that_they_have_lost(tmp_path):
    people = {"sadko": {"name": "Sadko", "faction": "red"}, "anna": {"name": "Anna", "faction": "red"}}
    counties = {"A1": {"holder": "red", "ruler": "sadko"}}
    with campaign_of(tmp_path / "game.voevoda", "T1 A1", people=people, counties=counties) as campaign:
        campaign.commit()
        sources = SourceCache(campaign).of_turn(1)
        slips = {person: as_text(person_slip(sources.own_report(person))) for person in people}
    assert "Counties lost: A1" in slips["sadko"]
    assert "Counties lost" not in slips["anna"]
