"""The window for a hall: its standings, its loop of headlines, and its size."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.war.games import game_of, hand_in_cards, play
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.visibility.secrecy import make_bulletin
from voevoda.war.text.headlines import headlines_of, standings_of
from voevoda.war.ui import public_window

UNITS = "L1 A1, X1 fleet S1, T1 hidden B4"
ORDERS = "L1: A2\nX1: S2"
COUNTIES = {"A1": {"holder": "red"}, "A2": {"holder": "blue"}}


def bulletin_after(orders, **more):
    game = game_of(UNITS, counties=COUNTIES, **more)
    return make_bulletin(game, Game(game.board, game.rules, play(game, orders).state))


@pytest.fixture
def public(sit_at, monkeypatch, qtbot):
    """The public window after a turn with a conquest."""
    master = sit_at(UNITS, counties=COUNTIES)
    hand_in_cards(master.campaign, ORDERS)
    master.press("Ctrl+4", "Ctrl+Return", "Return")
    monkeypatch.setattr(public_window, "HEADLINE_MS", 30)
    master.window.session.show_public_window(master.window)
    window = master.window.session.public_window
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    return window


def test_headlines_tell_the_conquest_and_the_march_and_nothing_of_a_hidden_unit():
    assert [(headline.topic, headline.sectors) for headline in headlines_of(bulletin_after(ORDERS))] == [
        ("News of turn 1", ()),
        ("Conquest", ("A2",)),
        ("The last land is lost", ("A2",)),
        ("Hosts on the march", ("S2",)),
    ]


def test_standings_have_the_largest_first_with_gains_and_losses():
    standings = standings_of(bulletin_after(ORDERS))
    assert [(line.faction.id, line.counties, line.gain) for line in standings] == [("red", 2, 1), ("blue", 0, -1)]


def test_under_fog_a_conquest_reads_as_a_quiet_turn_does():
    busy, quiet = (bulletin_after(orders, settings={"fog": "sight"}) for orders in (ORDERS, ""))
    assert headlines_of(busy) == headlines_of(quiet)
    assert standings_of(busy) == standings_of(quiet)
    assert {line.counties for line in standings_of(busy)} == {None}


def test_the_loop_lights_each_headline_and_begins_again(public, qtbot):
    for sectors in (("A2",), ("S2",), (), ("A2",)):
        qtbot.waitUntil(lambda sectors=sectors: public.map.lit == sectors)


def test_space_pauses_and_the_arrows_step(public):
    QTest.keyClick(public, Qt.Key.Key_Space)
    assert not public.is_playing
    shown = public.board.headline
    picture = public.map.grab().toImage()
    QTest.keyClick(public, Qt.Key.Key_Right)
    assert public.board.headline != shown
    QTest.keyClick(public, Qt.Key.Key_Right)
    assert public.map.grab().toImage() != picture
    assert not public.is_playing
    QTest.keyClick(public, Qt.Key.Key_Space)
    assert public.is_playing


@pytest.mark.parametrize("put_away", ["close", "hide", "showMinimized"])
def test_no_timer_runs_while_it_is_out_of_sight(public, qtbot, put_away):
    getattr(public, put_away)()
    qtbot.waitUntil(lambda: not public.is_playing)
    public.rebuild(public._theme)
    assert not public.is_playing
    public.showNormal()
    qtbot.waitUntil(lambda: public.is_playing)


def test_the_type_grows_with_the_window(public, qtbot):
    public.resize(1920, 1080)
    qtbot.waitUntil(lambda: public.map.height() == 1080)
    assert public.board.percent == 150
    assert public.map.percent == 160
