"""The window, turned to a person, is the same in two games that differ only in others' secrets (L4)."""

from itertools import islice
from unittest.mock import Mock, patch

import pytest
from PySide6.QtWidgets import QApplication, QComboBox

from tests.war.games import OWN_RULES, hand_in_cards, scenario_from_file, scenario_of
from tests.war.printing.common import page_texts
from voevoda.base.checked_fields import LARGEST_NUMBER
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.rules.deeds.apply_deed import preview_deed
from voevoda.war.rules.model import deeds
from voevoda.war.rules.visibility.secrecy import faction_view
from voevoda.war.ui import session as war_session


def scenario(is_first, *, purses):
    """Return one of the two games. Fedot's own things are the same in both, and so is all that is public."""

    def either(first, second):
        return first if is_first else second

    def red_unit(at, owner, **more):
        return {"faction": "red", "at": at, "owner": owner} | more

    secret_buildings = either(
        {
            "A1": {"Camp": "barracks", "Hall": {"kind": "headquarters", "makes": ["defence"]}, "Mine": "mine"},
            "A2": {"Keep": "barracks", "Arsenal": "armoury"},
            "B1": {"Slip": "shipyard"},
        },
        {"A1": {}, "A2": {"Vault": {"kind": "mine", "owner": "milan"}}, "B1": {"Outpost": "barracks"}},
    )
    counties = {code: {"holder": "red", "enterprises": buildings} for code, buildings in secret_buildings.items()}
    counties["A3"] = {"holder": "red", "ruler": "fedot", "enterprises": {"Pit": {"kind": "mine", "owner": "fedot"}}}
    people = {
        "fedot": {"name": "Fedot", "faction": "red"},
        "milan": {"name": "Milan", "faction": "red"},
        "king": {"name": "King", "faction": "red", "leader": True},
    }
    if purses:
        people["fedot"] |= {"treasury": 60, "stock": {"iron": 3}}
        people["milan"] |= {"treasury": either(77, 1)}
    game = scenario_of(**OWN_RULES) | {
        "settings": {"purses": purses, "secrets": "owner", "units_per_barracks": 2},
        "factions": {
            "red": {"name": "Red", "treasury": either(90, 0), "technologies": ["attack", "defence"]},
            "blue": {"name": "Blue", "treasury": either(900, 0)},
        },
        "people": people,
        "counties": counties,
        "cards": {
            "K1": {"faction": "red", "operation": "attack", "owner": "fedot"},
            either("K2", "K3"): {
                "faction": "red",
                "operation": either("attack", "breach"),
                "owner": either("milan", ""),
            },
        },
    }
    units = {
        "L1": red_unit("A1", "fedot"),
        "L2": red_unit("A1", either("milan", "king"), kind=either("army", "bluff"), name=either("Wolves", "Lambs")),
        either("L3", "L4"): red_unit(either("A1", "A2"), "milan", kind="scouts", hidden=True),
    }
    return game | {"units": units}


@pytest.fixture
def turn_to(sit, tmp_path):
    """A function that opens one of the two games after a turn, and turns the window to whoever the keys choose."""
    flash_time = QApplication.cursorFlashTime()
    QApplication.setCursorFlashTime(0)  # a blinking cursor would make the pictures differ

    def turn_to(is_first, keys="fed\n", *, purses=True):
        path = tmp_path / f"{is_first}.voevoda"
        start = scenario_from_file(scenario(is_first, purses=purses))
        # New codes are drawn from the campaign's secret.
        with (
            patch("voevoda.storage.log.secrets", Mock(token_hex=lambda _size: "the same")),
            Campaign.create(path, *start) as campaign,
        ):
            campaign.commit()
            if is_first:
                campaign.do_deeds(deeds.Trade("red", "blue", gives={"coins": 2}))
                hand_in_cards(campaign, "L2: A2")
        master = sit(path)
        master.type("L2 A")  # the master's card is left half typed
        master.press("Ctrl+1", "Ctrl+2")
        master.type(keys)
        master.press("F10")
        return master

    yield turn_to
    QApplication.setCursorFlashTime(flash_time)


def sight(master, stop):
    """Return the name of a stop of the tour, with all that can be read there, every list's options, and the pixels."""
    boxes = [box for box in master.window.findChildren(QComboBox) if box.isVisible()]
    options = [box.itemText(index) for box in boxes for index in range(box.count())]
    return stop, "\n".join([master.text(), *options]), master.pixels()


def tour_of_forms(master):
    counter = master.screen.counter
    yield sight(master, "the page")
    for key in counter.buttons.by_key:
        master.press(key)
        yield sight(master, f"the form {key}")
        # Each option of each list is tried, as a prying player would.
        for name, box in counter.slot.form.fields.items():
            for _option in range(box.count() - 1 if isinstance(box, QComboBox) and key not in "HR" else 0):
                box.setFocus()
                master.press("Down")
                yield f"the form {key}: {name}", counter.slot.form.verdict.text(), None
        master.press("Esc")


def tour(master):
    yield from tour_of_forms(master)
    master.press("H")
    master.choose(master.screen.counter.slot.form.fields["county"], "A1")
    master.type("\tCamp")
    yield sight(master, "the name of a secret enterprise")
    master.press("Esc")
    for number in range(9, 0, -1):
        master.press(f"Ctrl+{number}")
        yield sight(master, f"the workspace {number}")
    for county in ("A1", "A2"):
        master.click_sector(county)
        yield sight(master, f"the map's page of {county}")
    for query in ("l", "k", "mil", "a"):
        master.press("Ctrl+F")
        master.screen.search.box.clear()
        master.type(query)
        yield f"the search for {query}", master.text(), None
    master.press("Ctrl+2", "H")
    master.choose(master.screen.counter.slot.form.fields["kind"], "mine")
    master.choose(master.screen.counter.slot.form.fields["county"], "A1")
    master.screen.counter.slot.form.at_table.setChecked(True)
    master.press("Return")
    assert "Mine (Fedot)" in master.text()
    yield sight(master, "a purchase")
    for key in ("Ctrl+Z", "Ctrl+Z"):
        master.press(key)
        yield sight(master, key)


def differences(first, second):
    """Return the stops at which the texts differ, and those at which the pixels do."""
    pairs = list(zip(first, second, strict=True))
    return [one[0] for one, other in pairs if one[1] != other[1]], [
        one[0] for one, other in pairs if one[2] != other[2]
    ]


@pytest.mark.parametrize("purses", [True, False])
def test_nothing_that_a_person_can_reach_shows_a_secret_of_the_faction_or_of_a_fellow(turn_to, purses):
    first, second = (list(tour(turn_to(is_first, purses=purses))) for is_first in (True, False))
    assert "Player's view: Fedot" in first[0][1]
    texts, pixels = differences(first, second)
    assert texts == []
    assert pixels == []


def test_a_leak_on_the_map_would_be_found(turn_to, monkeypatch):
    monkeypatch.setattr(war_session, "person_view", lambda game, _person: faction_view(game, "red"))
    first, second = (list(islice(tour(turn_to(is_first)), 1)) for is_first in (True, False))
    _texts, pixels = differences(first, second)
    assert pixels == ["the page"]


def test_a_leak_in_a_form_would_be_found(turn_to, monkeypatch):
    monkeypatch.setattr(war_session.WarSession, "preview_deed", lambda session, deed: preview_deed(session.game, deed))
    first, second = (list(islice(tour(turn_to(is_first)), 2)) for is_first in (True, False))
    texts, _pixels = differences(first, second)
    assert texts == ["the form A"]


def test_a_purchase_that_a_secret_prevents_is_refused_with_no_cause(turn_to):
    master = turn_to(False)
    master.press("A", "Return")
    assert master.screen.notice.text() == "That cannot be done just now. Only the master's view can say why."
    assert len(master.campaign.game.state.units) == 3


def test_a_person_buys_and_prints_only_their_own_card_while_looking_on(turn_to, monkeypatch, tmp_path):
    master = turn_to(True)

    def print_to_file(printer):
        printer.setOutputFileName(str(tmp_path / "card.pdf"))
        return True

    monkeypatch.setattr(master.screen.counter.paper_sender, "ask_for_printer", print_to_file)
    master.press("F", "Return", "Ctrl+P")
    fleet = master.campaign.draft.acts[-1][0].deed
    (printed,) = page_texts((tmp_path / "card.pdf").read_bytes())
    assert fleet.at == "S1"
    assert fleet.code in printed
    assert "L2" not in printed
    master.press("Shift+F9", "Return")
    master.type(" mil\n")
    master.press("F10")
    assert fleet.code not in master.text()


def test_a_leader_sees_all_that_the_faction_knows(turn_to):
    master = turn_to(True, "kin\n")
    assert "Wolves" in master.text()
    assert master.screen.rail["desk"].isEnabled()


def test_a_trade_cannot_be_used_to_probe_the_other_purse(turn_to):
    master = turn_to(True, "2")
    master.press("T")
    form = master.screen.counter.slot.form
    assert "takes" not in form.fields
    master.choose(form.fields["to"], "Blue")
    form.fields["gives"].boxes["coins"].setValue(LARGEST_NUMBER - 500)  # Blue's treasury could not hold that
    assert form.verdict.text().startswith("It costs")
