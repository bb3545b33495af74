import re

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication

from tests.master import IN_RUSSIAN_LAYOUT, IN_US_LAYOUT
from tests.war.games import CASES, hand_in_cards
from voevoda.base.language import using_language
from voevoda.documents.text import as_text
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.demo import ORDERS
from voevoda.war.rules.orders.writer import write_card
from voevoda.war.rules.visibility.secrecy import turn_report
from voevoda.war.text.report import compose_report
from voevoda.war.ui import search
from voevoda.war.ui.cards import card_checker, forecaster


def on_disk(master):
    """Return the cards that the campaign's file holds, as text."""
    with Campaign(master.campaign.path) as campaign:
        return [write_card(card) for card in campaign.draft.cards.values()]


def offered(master):
    return [completion.text for completion in master.desk.completions]


@pytest.mark.parametrize(
    ("language", "layout"), [("en", {}), ("en", IN_RUSSIAN_LAYOUT), ("ru", IN_US_LAYOUT), ("ru", IN_RUSSIAN_LAYOUT)]
)
def test_the_demos_whole_turn_is_entered_by_keys_alone(sit, demo, blank_demo, language, layout):
    master = sit(blank_demo, language)
    with using_language(language):
        lines = [write_card(card) for card in demo.draft.cards.values()]
    for line in lines:
        for character in line.lower().translate(layout) + "\n":
            master.type(character)
            if master.desk.question_bar.isVisible():
                master.press("Right")  # by key; asked once at most
                assert master.window.preferences.values.keys_first
    turn = master.campaign.preview()
    expected = demo.preview()
    assert turn.state == expected.state
    assert list(map(type, turn.steps)) == list(map(type, expected.steps))


def test_a_card_of_plain_moves_takes_its_codes_and_one_key_after_each(sit_at):
    master = sit_at("L1 A1, L2 A1, X1 fleet S1")
    master.type("L1 A2 A3\nL2\tB1\nX1\nS2,S3 S4\n")
    assert on_disk(master) == ["L1: A2, A3", "L2: B1", "X1: S2, S3, S4"]
    assert master.strokes == 9 * len("A2 ")


def test_completion_and_the_map_follow_the_route(sit_at):
    master = sit_at(
        "L1 A1", "K1 red extra-action, K2 red scout-sector", map=CASES["map"] | {"names": {"B3": "Oak Hill"}}
    )
    master.type("L1 ")
    assert offered(master) == ["A2", "B1", "embark S1", "pillage", "wait", "#K1", "#K2"]
    master.type("A2 ")
    assert master.map.picture.lit == ("A1", "A3", "B2")
    assert [(route.origin, route.to) for route in master.map.picture.routes] == [("A1", "A2")]
    master.type("#K1 ")
    titles = [row.title.text() for row in master.desk.form.rows if row.isVisible()]
    assert titles[1:] == ["Phase 1", "extra", "Phase 2", "Phase 3"]
    assert "(extra action, Red March, unspent)" in master.text()
    master.click_sector("A3")
    master.type("oak")
    assert offered(master) == ["B3"]
    master.press("Down", "Return", "Return")
    assert on_disk(master) == ["L1: A2, #K1, A3, B3"]


def test_a_click_gives_a_card_or_a_fleet_its_target(sit_at):
    master = sit_at("L1 A1, L2 X1, X1 fleet S1", "K2 red scout-sector")
    master.type("L1 #K2 ")
    master.click_sector("A2")
    master.type("\nX1 ")
    master.click_sector("B1")
    master.type("\n")
    assert on_disk(master) == ["L1: #K2 A2", "X1: unload B1"]


def test_the_way_of_typing_is_asked_once_and_a_paste_goes_by_look(sit_at):
    master = sit_at("L1 A1, L2 A1, L3 A1", map={"land": ["A1", "A2", "F2"], "links": ["A1-A2", "A1-F2"]})
    master.type("L1 А2\n")
    assert "“А2” is A2 by its look, and F2 by the keys struck" in master.text()
    assert on_disk(master) == []
    master.type(" S1 2\n\n")
    assert master.window.preferences.values.keys_first is None
    master.press("Right")
    master.type("Д2 А2")
    assert "read as → F2" in master.text()
    master.type("\n")
    QGuiApplication.clipboard().setText("L3: А2")
    master.press("Ctrl+V", "Return")
    assert on_disk(master) == ["L1: F2", "L2: F2", "L3: A2"]


def test_what_cannot_be_read_stays_and_can_be_kept_as_written(sit_at):
    master = sit_at("L1 A1")
    master.type("L1 A2 to the mon\n")
    assert "“to” is not a sector" in master.desk.form.rows[2].message.text()
    assert on_disk(master) == []
    assert master.desk.form.texts == ["L1", "A2", "to the mon"]
    master.press("F5")
    turn = master.campaign.preview()
    assert turn.state.units["L1"].at == "A2"
    assert "“to the mon” is void: it is not an order" in as_text(compose_report(turn_report(turn, "red")))
    master.type("L9\n")
    assert "There is no unit “L9”. Nearest: L1." in master.text()


@pytest.mark.parametrize(
    ("typed", "warning"),
    [
        ("L1 A5", "not adjacent to A1"),
        ("L1 B1 S1", "no fleet there was free"),
        ("L1 #K1", "written more than once"),
        ("L3 A2", "cannot attack without an army"),
        ("L1 A2 A5", "not adjacent to A2"),
        ("L1 B1 B2 B3", "no action left"),
    ],
)
def test_a_card_that_breaks_a_rule_is_stored_with_the_engines_warning(sit_at, typed, warning):
    master = sit_at("L1 A1, L2 A1, L3 engine A1, T1 A2", "K1 red attack")
    master.type("L2 #K1\n" + typed)
    assert warning in master.desk.form.rows[master.desk.form.current].message.text()
    master.type("\n")
    assert len(on_disk(master)) == 2


def test_in_a_large_game_warnings_follow_the_typing(sit_at, qtbot, monkeypatch):
    monkeypatch.setattr(card_checker, "MOST_UNITS_FOR_QUICK_CHECK", 0)
    monkeypatch.setattr(forecaster, "MOST_UNITS_AT_ONCE", 0)
    master = sit_at("L1 A1")
    master.type("L1 A5")
    assert "→ A5" in master.text()
    qtbot.waitUntil(lambda: "not adjacent" in master.text())
    master.type("\n")
    qtbot.waitUntil(lambda: "with warnings: L1" in master.text())


def test_a_second_card_shows_both_and_every_entry_can_be_undone(sit_at):
    master = sit_at("L1 A1")
    master.type("L1 A2\nL1 B1\n")
    assert re.search(r"Before: +L1: A2\nNow: +L1: B1", master.text())
    master.press("Esc")
    assert on_disk(master) == ["L1: A2"]
    master.press("Return", "Return")
    assert on_disk(master) == ["L1: B1"]
    master.press("Ctrl+Z")
    assert on_disk(master) == ["L1: A2"]
    master.press("Ctrl+Z", "Ctrl+Y")
    assert on_disk(master) == ["L1: A2"]


def test_one_key_each_for_waits_same_and_later(sit_at):
    master = sit_at("L1 A1, L2 A1, T1 A5, T2 A5")
    master.type("L1 pillage\n")
    master.press("Ctrl+4", "Ctrl+Return", "Return", "Ctrl+3")
    master.type("L1")
    master.press("F3")
    master.type("L2")
    master.press("F2")
    master.type("T1 A4 ??")
    master.press("F6")
    master.type("smudged")
    master.press("F4")
    assert on_disk(master) == ["L1: pillage", "L2: wait"]
    assert master.table_rows(master.desk.tabs.tally)[1:3] == [
        "Blue Coast › ? | 0 of 2 | T1, T2 | ",
        "Red March › | 2 of 2 | ✓ | ",
    ]
    assert "? to come back to: T1" in master.text()

    master.follow("T1", after="come back")
    assert master.desk.form.texts == ["T1", "A4", "??"]
    assert master.desk.form.note.text() == "smudged"
    master.type("\tA3\n")
    master.press("F7")
    assert re.search(r"1\. L1: pillage.*\n2\. L2: wait.*\n3\. T1: A4, A3 · note: smudged", master.text())
    master.follow("withdraw")
    assert on_disk(master) == ["L2: wait", "T1: A4, A3"]


def test_the_tally_puts_what_is_missing_first_and_opens_to_owners(sit, demo):
    master = sit(demo.path)
    master.follow("Northshore")
    assert master.table_rows(master.desk.tabs.tally)[1:4] == [
        "Northshore ↓ | 5 of 6 | D1 | yes",
        "the Posadnik | 2 of 3 | D1 | ",
        "the Pilot | 3 of 3 | ✓ | ",
    ]
    assert master.desk.form.field.hasFocus()


def test_the_tally_is_opened_and_closed_from_the_keyboard(sit_at):
    master = sit_at("L1 A1, T1 A5")
    master.press("F8", "Tab", "Return")
    assert "no owner" in master.text()
    master.press("Return")
    assert "no owner" not in master.text()


def test_with_secrets_off_the_desk_is_the_same_whatever_the_secrets(sit_at):
    """Two games differ only in secrets. Every key must leave the two windows pixel for pixel alike."""

    def watch(units, cards, orders):
        master = sit_at(units, cards)
        hand_in_cards(master.campaign, orders)
        master.click_unit("T1")
        master.press("F9")
        seen = []
        for character in "T\x1bT7\n\x1bL1 hide pillage\nL2 A2 #K2 \x1bX1 unload B1\x1bL1 T3\n\x1bT1 A2\n":
            if character == "\x1b":
                master.press("Esc")
            else:
                master.type(character)
            master.desk.form.field.clearFocus()  # a blinking caret is no secret
            seen.append((master.text().replace(master.campaign.path.name, ""), master.pixels()))
            master.desk.form.field.setFocus()
        return seen

    first = watch("L1 3 A1, L2 A1, X1 fleet S1, T1 A3", "K2 blue attack", "T1: A2")
    second = watch(
        "L1 scouts A1, L2 bluff A1, X1 fleet 3 S1, L3 X1, T1 2 A3, T3 hidden A2",
        "K2 blue breach, K3 blue attack",
        "T1: A4, pillage\nT3: A1",
    )
    assert [text for text, _pixels in first] == [text for text, _pixels in second]
    assert first == second
    assert len({text for text, _pixels in first}) > 20


def test_a_hidden_units_card_can_be_entered_with_secrets_off(sit_at):
    master = sit_at("L1 scouts hidden A4")
    master.press("F9")
    master.type("L1 wait")
    assert "A4" not in master.text()
    master.type("\n")
    assert on_disk(master) == ["L1: wait"]
    assert "L1" not in master.text()


def drop(master, data):
    buttons = (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    master.window.dropEvent(QDropEvent(QPointF(300, 300), Qt.DropAction.CopyAction, data, *buttons))
    master.settle()


def test_a_dropped_file_is_previewed_then_stored_as_one_entry(sit, demo, blank_demo):
    master = sit(blank_demo)
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(ORDERS)])
    drop(master, data)
    assert "Read: 34" in master.text()
    assert on_disk(master) == []
    master.press("Return")
    assert master.campaign.preview().steps == demo.preview().steps
    master.press("Ctrl+Z")
    assert on_disk(master) == []


def test_bad_lines_are_all_listed_and_the_rest_is_kept_only_by_choice(sit_at):
    master = sit_at("L1 A1, L2 A1")
    QGuiApplication.clipboard().setText("unit\tphase 1\tphase 2\nL1\t\tA2\nL9\tA2\nL2\tA9\n")
    master.press("Ctrl+V")
    assert re.search(r"cell A3: There is no unit “L9”.*\n.*cell B4", master.text())
    master.press("Return")
    assert on_disk(master) == []
    master.press("Ctrl+V")
    master.push("Store the 1 good card")
    assert on_disk(master) == ["L1: wait, A2"]


def test_the_preview_can_change_the_encoding(sit_at, tmp_path):
    master = sit_at("L1 A1")
    (tmp_path / "dos.txt").write_bytes("L1: погром".encode("cp866"))
    master.desk.take_files([tmp_path / "dos.txt"])
    master.settle()
    assert "as found: cp1251" in master.text()
    assert "Cannot be read: 1" in master.text()
    master.choose(master.desk.preview.encoding_box, "cp866")
    master.push("Store 1 card")
    assert on_disk(master) == ["L1: pillage"]


def test_the_form_is_ready_for_the_next_card_after_a_long_one(sit_at):
    master = sit_at("L1 A1, L2 A1", "K1 red extra-action")
    master.type("L1 A2 #K1 A3 A4 A5\nL2 B1\n")
    assert on_disk(master) == ["L1: A2, #K1, A3, A4, A5", "L2: B1"]


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("L1 A2\nL1 B1\nL2 B1 B2\nL2\tB1\n", ["L1: A2"]),
        ("L9 A2\nL2 B1\n", []),
        ("L1 A22\nL2 B1\n", []),
        ("L1 A22\tA3\nL2,B1\n", []),
        ("L1\n\n", []),
        ("L1 A2 -> A3\n", ["L1: A2, A3"]),
    ],
)
def test_typing_on_without_looking_stores_nothing_that_nobody_wrote(sit_at, typed, stored):
    master = sit_at("L1 A1, L2 A1")
    master.type(typed)
    assert on_disk(master) == stored


def test_a_retyped_card_keeps_its_note_but_not_its_doubtful_boxes(sit_at):
    master = sit_at("L1 A1")
    master.type("L1 A2 A3")
    master.press("F6")
    master.type("torn")
    master.press("F4")
    master.type("L1 B1\nL1 A5\n\n")
    assert [write_card(entry.card) for entry in master.campaign.draft.typed] == ["L1: B1", "L1: A5"]
    assert master.campaign.draft.notes == {"L1": "torn"}
    assert "Stored: L1: A5 ⚠ L1: “A5” is void" in master.screen.notice.text()


def test_a_pasted_line_with_nonsense_in_one_box_is_dealt_out(sit_at):
    master = sit_at("L1 A1")
    QGuiApplication.clipboard().setText("L1: Z9, A2")
    master.press("Ctrl+V")
    assert "“Z9” is not a sector" in master.desk.form.rows[1].message.text()
    master.press("F5")
    assert on_disk(master) == ['L1: !"Z9", A2']


def test_secrets_off_hides_a_half_typed_card_and_a_hidden_units_faction(sit_at):
    master = sit_at("L1 A1, T1 hidden A5")
    master.type("L1 A2")
    master.press("F9")
    assert "A2" not in master.text()
    master.type("T1 A4\n")
    assert "cards have come in" not in master.text()
    master.press("Shift+F9", "Return")
    assert master.desk.form.texts == ["L1", "A2"]


def test_no_key_of_a_card_starts_a_blocking_task(sit_at, monkeypatch):
    master = sit_at("L1 A1, L2 A1")
    started = []
    monkeypatch.setattr(master.window.tasks, "run", lambda work, *_then, **_options: started.append(work))
    master.type("L1 A2 A3\nL2 B1\n")
    assert started == []
    assert on_disk(master) == ["L1: A2, A3", "L2: B1"]


def test_the_preview_follows_the_stored_cards_and_outlasts_secrets_off(sit_at):
    master = sit_at("L1 A1, L2 A1")
    master.type("L1 B1\n")
    QGuiApplication.clipboard().setText("L1: A2\nL2: A2")
    master.press("Ctrl+V")
    assert "This replaces the earlier card “L1: B1”" in master.text()
    master.press("Ctrl+Z")
    assert "Read: 2" in master.text()
    assert "This replaces" not in master.text()
    master.press("F9")
    assert "L2: A2" not in master.text()
    master.press("Shift+F9", "Return")
    master.push("Store 2 cards")
    assert on_disk(master) == ["L1: A2", "L2: A2"]


def test_in_a_large_game_search_follows_the_typing_and_enter_waits_for_it(sit_at, qtbot, monkeypatch):
    monkeypatch.setattr(search, "MOST_THINGS_AT_ONCE", 0)
    master = sit_at("L1 A1")
    master.press("Ctrl+F")
    master.type("Red March\n")
    qtbot.waitUntil(lambda: master.screen.place == "counter")


def test_a_half_typed_card_is_put_away_when_secrets_go_off_in_the_map_editor(sit, blank_demo):
    master = sit(blank_demo)
    master.type("L2 E2")
    typed = master.desk.form.texts
    master.window.edit_campaign_map()
    master.settle()
    master.press("F9")
    assert not any(master.desk.form.texts)
    assert "L2 → E2" not in master.text()
    master.press("Shift+F9", "Return")
    assert master.desk.form.texts == typed


def test_the_desk_offers_a_global_form_by_its_factions_name(sit_at):
    master = sit_at("L1 A1")
    master.type("@re")
    assert [option.text for option in master.desk.completions] == ["@Red March"]
