"""A form stays put as its messages come and go, and outlives a change of theme."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QApplication, QComboBox, QLineEdit, QWidget

from tests.realm.board import Board
from voevoda.realm.campaign.campaign import RealmCampaign

CONTROLS = QAbstractButton | QAbstractSpinBox | QComboBox | QLineEdit


def places(master):
    """Return where each field and button is in the window."""
    controls = [widget for widget in master.screen.findChildren(QWidget) if isinstance(widget, CONTROLS)]
    return {control: control.mapTo(master.window, QPoint()) for control in controls if control.isVisible()}


def moved_since(master, before):
    return [control for control, place in places(master).items() if before.get(control, place) != place]


def type_into(master, field, text):
    field.setFocus()
    field.selectAll()
    master.type(text)


def go_dark(master):
    master.window.set_dark(True)
    master.settle()


@pytest.fixture
def master(sit, demo):
    return sit(demo.path)


@pytest.fixture
def realm(sit, tmp_path):
    """A window with a small Realm game."""
    board = Board()
    board.army((5, 5))
    RealmCampaign.create(tmp_path / "realm.voevoda", board.play().game).close()
    return sit(tmp_path / "realm.voevoda")


def open_purchase(master):
    master.press("Ctrl+2")
    master.screen.counter.page.setFocus()
    master.press("1", "A")
    return master.screen.counter.slot.form


def open_ruling(master):
    master.press("Ctrl+4", "Home", "B", "R")
    return master.resolver.form


@pytest.fixture
def guided_start(sit, qtbot):
    master = sit()
    master.push("New campaign")
    qtbot.waitUntil(master.screen.play_button.isEnabled, timeout=20_000)
    master.click(master.screen.play_button)
    return master


def test_an_error_at_the_desk_moves_no_field(master):
    before = places(master)
    master.type("Z99\n")
    assert master.desk.form.rows[0].message.isVisible()
    assert moved_since(master, before) == []


def test_a_remark_and_a_refusal_at_the_counter_move_nothing(master):
    form = open_purchase(master)
    before = places(master)
    type_into(master, form.fields["owner"].line, "Zebulon")
    assert "A new person" in master.text()
    assert moved_since(master, before) == []
    type_into(master, form.fields["code"], next(iter(master.campaign.game.state.units)))
    assert "cannot be used" in form.verdict.text()
    assert moved_since(master, before) == []


def test_a_refusal_in_worlds_form_moves_nothing(master):
    master.press("Ctrl+6")
    master.click_unit(next(iter(master.campaign.game.state.units)))
    form = master.screen.world.slot.form
    before = places(master)
    said = form.verdict.text()
    type_into(master, form.fields["name"], "Zebras")
    assert form.verdict.text() != said
    assert moved_since(master, before) == []


def test_a_refused_ruling_moves_nothing(master):
    open_ruling(master)
    before = places(master)
    master.push("Rule so")
    assert "needs a reason" in master.text()
    assert moved_since(master, before) == []


def test_a_refusal_in_realms_rules_moves_nothing(realm):
    realm.press("Ctrl+2")
    realm.push("Rules data")
    form = realm.screen.states.rules
    realm.choose(form.table, "Technologies")
    realm.choose(form.entry, "Herbalism")
    type_into(realm, form.fields["after"], "agronomy")
    before = places(realm)
    realm.push("Apply")
    assert "in a ring" in realm.text()
    assert moved_since(realm, before) == []


def test_the_guided_start_stays_put_and_outlives_a_theme(guided_start):
    master = guided_start
    master.screen.seats.setCurrentRow(2)
    master.screen.look.name.setFocus()
    master.screen.look.name.selectAll()
    before = places(master)
    master.press("Backspace")
    master.screen.look.name.editingFinished.emit()
    master.settle()
    assert "needs a name" in master.text()
    assert moved_since(master, before) == []
    master.type("Ow")
    go_dark(master)
    master.type("ls\t")
    assert str(master.screen.answers.seats[2].faction.name) == "Owls"


def test_a_theme_keeps_the_counters_form_and_its_cursor(master):
    form = open_purchase(master)
    master.choose(form.fields["at"], form.fields["at"].itemText(form.fields["at"].count() - 1))
    type_into(master, form.fields["name"], "Ols")
    master.press("Left", "Left")
    values = form.values
    head = master.campaign.head
    go_dark(master)
    master.type("w")
    assert master.screen.counter.slot.form.values == values | {"name": "Owls"}
    assert master.campaign.head == head


def test_a_theme_keeps_a_form_that_is_out_of_sight(master):
    type_into(master, open_purchase(master).fields["name"], "Owls")
    master.press("Ctrl+1")
    go_dark(master)
    assert QApplication.focusWidget().isVisible()
    master.press("Ctrl+2")
    assert master.screen.counter.slot.form.values["name"] == "Owls"


def test_a_kept_form_goes_with_the_secrets(master):
    type_into(master, open_purchase(master).fields["name"], "Owls")
    master.press("Ctrl+1")
    go_dark(master)
    master.press("F9", "Ctrl+2")
    assert master.screen.counter.slot.form is None


def test_a_theme_keeps_worlds_form_and_its_reason(master):
    master.press("Ctrl+6")
    code = next(iter(master.campaign.game.state.units))
    master.click_unit(code)
    form = master.screen.world.slot.form
    type_into(master, form.fields["name"], "Zebras")
    type_into(master, form.reason, "a bet")
    go_dark(master)
    assert master.screen.world.slot.form.reason.text() == "a bet"
    master.press("Return")
    assert str(master.campaign.game.state.units[code].name) == "Zebras"


def test_a_theme_keeps_a_rulings_form(master):
    type_into(master, open_ruling(master).reason, "fair")
    go_dark(master)
    master.type(" play\n")
    assert [ruling.reason for ruling in master.campaign.draft.rulings] == ["fair play"]


def test_a_theme_keeps_unapplied_rules_and_their_tab(master):
    def number_box():
        return next(box for box in master.screen.world.findChildren(QAbstractSpinBox) if box.isVisible())

    master.press("Ctrl+6")
    master.open_tab("Rules")
    number_box().setFocus()
    master.press("Up")
    unapplied = master.screen.world.house_rules.unapplied_rules
    assert unapplied is not None
    go_dark(master)
    assert master.screen.world.house_rules.unapplied_rules == unapplied
    assert number_box().hasFocus()
