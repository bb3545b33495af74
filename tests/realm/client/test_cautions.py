"""What the client says before an order does harm, and the advice that must do none."""

from fractions import Fraction

import pytest

from tests.realm.board import Board, check_letter
from voevoda.realm.client.attention import concerns_in, unchanged_stances
from voevoda.realm.client.forecast import foresee
from voevoda.realm.client.letter import NewLine, command_text
from voevoda.realm.client.tryout import try_command
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.steward import write_orders
from voevoda.realm.rules.visibility.secrecy import turn_reports
from voevoda.realm.text.names import Names
from voevoda.realm.text.report import news_section
from voevoda.realm.text.step_sentences import describe_step
from voevoda.realm.text.tables import routes_table
from voevoda.realm.ui.orders.command_form import CommandForm
from voevoda.realm.ui.orders.guide_pages import GuidePages
from voevoda.ui.page import TextPage
from voevoda.ui.theme import LIGHT

PROPOSAL = "TRADE C1 C2 1 coins FOR 900 food"


def listed(board, words, letter=""):
    return [concern for concern in concerns_in(foresee(board.view(), letter)) if words in concern.text]


def lines_of(remedy):
    return "\n".join(command_text(part.verb, part.values) for part in (remedy, *remedy.further))


def neighbours(stance="peace", **rules):
    board = Board(**rules)
    board.relate(stance)
    board.army((11, 2))
    return board.play()


@pytest.mark.parametrize("start", [(11, 3), (3, 2)])
def test_an_assault_is_foretold_to_the_tick(start):
    board = neighbours("war")
    board.army((12, 2), "2", people=500)
    army = board.army(start, people=5).force
    letter = f"MOVE {army} 12,2"
    (concern,) = listed(board, "assaults", letter)
    board.play(letter)
    while not board.all(steps.Battle):
        board.play()
    when = f"turn {board.turn.number}, at tick {board.one(steps.Battle).tick}"
    assert (concern.about, concern.text) == (army, f"it assaults the city at 12,2 in {when}.")


def test_the_form_of_a_route_tells_of_its_battle():
    board = neighbours("war")
    army = board.army((5, 8)).force
    board.army((6, 8), "2", people=500)
    tryout = try_command(board.play().view(), "", NewLine(f"MOVE {army} E"))
    assert "gives battle at 6,8" in tryout.cautions[0]


def test_a_store_that_does_not_grow_is_shared_by_one_caravan_which_is_then_unloaded(board):
    town = board.city((5, 2))
    board.stock(stone=500)
    board.play()
    (remedy,) = listed(board, "building: stone")[0].remedies
    assert remedy.verb == "caravan"
    assert listed(board, "building: stone", lines_of(remedy)) == []
    board.play(lines_of(remedy)).play()
    board.play(lines_of(listed(board, "unloaded")[0].remedies[0]))
    assert board[town].goods["stone"] > 0


def test_a_route_is_advised_from_a_city_that_makes_the_material(board):
    board.city((5, 2))
    board.ground("hills", (2, 3))
    board.building("C1", "workshop", workers=100, product="stone")
    board.stock(stone=500)
    assert listed(board.play(), "building: stone")[0].remedies[0].verb == "freight"


def test_a_route_that_empties_a_city_is_to_be_cancelled(board):
    town = board.city((5, 2))
    board.stock(stone=100)
    board.play(f"FREIGHT C1 {town} 20 stone")
    (concern,) = listed(board, "carries off")
    assert list(map(lines_of, concern.remedies)) == [f"CANCEL {board.one(steps.RouteChanged).route}"]


def test_a_war_names_its_costs():
    board = neighbours(cities={"war_morale": Fraction(2)}).play(PROPOSAL)
    morale, route = try_command(board.view(), "", NewLine("STANCE 2 WAR")).cautions
    assert "loses 2 morale" in morale
    assert "Town C1 C1 → Town C2 C2" in route


def test_a_proposal_of_peace_is_listed_only_while_it_is_new():
    board = neighbours("neutral")
    counts = []
    for letter in ("STANCE 1 PEACE", ""):
        report = turn_reports(board.play("", letter).turn)["1"]
        concerns = concerns_in(foresee(report.view, "", turns=1), unchanged=unchanged_stances(report))
        counts.append(len([concern for concern in concerns if "proposes" in concern.text]))
    assert counts == [1, 0]


def test_a_proposal_awaits_the_other_side_and_is_not_repeated_unawares():
    board = neighbours().play(PROPOSAL)
    statuses = [routes_table(state, Names(board.view(state))).rows[0][-1] for state in "12"]
    assert statuses == ["awaits their answer", "awaits ACCEPT"]
    assert "already" in try_command(board.view(), "", NewLine(PROPOSAL)).cautions[0]
    assert len(listed(board, "repeats", PROPOSAL)) == 1


@pytest.mark.parametrize("ambitious", [True, False])
def test_only_an_ambitious_steward_declines_a_proposal(ambitious):
    board = neighbours(stewards={"ambitious": ambitious}).play(PROPOSAL)
    assert ("CANCEL" in write_orders(board.view("2"))) == ambitious


def test_an_offer_that_nobody_took_is_reported(board):
    report = turn_reports(board.play("SELL C1 5 food FOR 1").play().turn)["1"]
    (section,) = news_section(report, Names(report.view))
    assert "Unsold: food 5." in section.lines[0].text


def test_free_residents_share_one_line(board):
    board.city((5, 2))
    assert len(listed(board, "with no work")) == 1


def test_a_fault_and_a_loss_name_their_things(board):
    assert "Town C1 C1" in check_letter(board.view(), "BUILD C1 Farm 5000")[0]
    assert describe_step(steps.Lost("U1", (1, 2), "perished"), Names(board.view())) == "Unit U1, at 1,2: perished."


def test_the_caravans_of_a_route_share_one_line(board, qtbot):
    town = board.city((15, 10))
    board.play(f"FREIGHT C1 {town} 10 food")
    page = TextPage(LIGHT)
    qtbot.addWidget(page)
    with page:
        GuidePages(foresee(board.view(), "", turns=1), print, print).write_forces(page, "")
    assert f"{town}: food 20" in page.toPlainText()
    assert "army" not in page.toPlainText()


@pytest.fixture
def form(board, qtbot):
    board.army((5, 2), people=200, weapon="")
    view = board.play().view()
    form = CommandForm(LIGHT)
    qtbot.addWidget(form)
    form.follow_letter(view, "", foresee(view, "", turns=1))
    yield form
    form.close_form()


def test_the_form_for_a_city_opens_on_the_best_site(form):
    form.open("found")
    assert form.fields["site"].text() == "{},{}".format(*form.sites()[0])


def test_a_line_that_will_be_skipped_is_written_only_after_a_warning(form):
    given = []
    form.command_given.connect(given.append)
    form.open("found", {"site": "2,3"})
    form.add_button.click()
    assert given == []
    assert "will be skipped" in form.page.toPlainText()
    form.add_button.click()
    assert len(given) == 1
