"""What a faction's report says, in each format."""

from xml.etree import ElementTree

import pytest

from tests.war.games import game_of, play, scenario_from_file, scenario_of
from tests.war.printing.common import page_texts
from voevoda.base.language import using_language
from voevoda.documents.output import as_pdf
from voevoda.documents.sheet import Paper
from voevoda.documents.text import as_text
from voevoda.painting.map.mesh_outlines import cached_outlines
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.printing.delivery import booklets_of, write_packets
from voevoda.war.printing.layout import faction_files
from voevoda.war.printing.print_queue import Choices, PrintQueue
from voevoda.war.rules.model.cards import Box, Move
from voevoda.war.rules.model.rulings import SetStrength, VoidAction
from voevoda.war.rules.visibility.secrecy import turn_report
from voevoda.war.text.dispute_slip import dispute_slip
from voevoda.war.text.paper_kinds import PAPER_KINDS
from voevoda.war.text.report import compose_report

pytestmark = pytest.mark.usefixtures("qapp")


def text_of(turn, faction):
    return as_text(compose_report(turn_report(turn, faction)))


@pytest.mark.parametrize(
    ("language", "phrases"),
    [
        ("en", ["Rowan March", "Iron Company", "is not adjacent to A6", "Battle in E2", "is being pillaged", "Oxmoor"]),
        ("ru", ["Рябиновая марка", "Железная рота", "не граничит с A6", "Бой в E2", "идёт погром", "Волово"]),
    ],
)
def test_every_format_tells_the_factions_turn(demo, language, phrases):
    with using_language(language):
        document = compose_report(turn_report(demo.preview(), "red"))
    files = faction_files(document, None, language, ("pdf", "html", "txt"), Paper(), cached_outlines(demo.geometry))
    pdf, html, text = (data for _name, data in files)
    for report in (" ".join(page_texts(pdf)), html.decode(), text.decode()):
        assert [phrase for phrase in phrases if phrase not in report] == []
        assert [secret for secret in ("T3", "D4", "VU14", "Forge", "Кузница") if secret in report] == []


def test_the_demo_turn_shows_what_it_promises(demo):
    reports = "\n".join(text_of(demo.preview(), faction) for faction in demo.game.state.factions)
    for scene in ("X3 lands T2", "Battle on the border", "Sea battle", "D5 was hidden in A5 (Flint), and is found"):
        assert scene in reports
    battles = {step.place[0]: step for step in demo.preview().steps if hasattr(step, "clashes")}
    assert len(battles["E2"].sides) == 3
    assert [piece.kind for piece in battles["E7"].pieces if piece.falls] == ["bluff"]
    counties = demo.preview().state.counties
    assert counties["E1"].holder == "bandits"
    assert counties["M2"].holder == "gold"


def test_a_battle_tells_no_strength_line_or_passenger():
    weak = play(game_of("X1 fleet 1 S1, D2 fleet 2 S2, D1 fleet 2 S2"), "X1: S2")
    strong = play(game_of("X1 fleet 1 S1, D2 fleet 3 S2, D1 fleet 1 S2, T1 D1"), "X1: S2")
    assert "Sea battle in S2" in text_of(weak, "red")
    assert turn_report(weak, "red") == turn_report(strong, "red")


def test_an_ally_learns_whom_it_carries_and_no_more():
    def report(kind, card):
        game = game_of(f"X1 fleet S2, G1 {kind} X1, T1 B2", alliances=[["red", "green"]])
        return turn_report(play(game, f"X1: unload\nG1: {card}"), "red")

    assert report("engine", "B2") == report("engine", "wait")
    assert report("scouts", "A1") == report("3", "wait")
    assert report("3", "wait").view.tokens["G1"].aboard == "X1"


def test_a_guest_on_a_winning_fleet_has_won():
    game = game_of("X1 fleet 3 S1, G1 X1, D1 fleet S2", alliances=[["red", "green"]])
    assert "You won 1 battle." in text_of(play(game, "X1: S2"), "green")


def test_under_fog_a_lost_county_is_remembered_as_its_captors():
    game = game_of("T1 A4", settings={"fog": "sight"}, counties={"A5": {"holder": "red"}})
    assert turn_report(play(game, "T1: A5"), "red").view.counties["A5"].holder == "blue"


def test_a_reason_reaches_only_the_players_concerned_and_only_if_it_is_ticked():
    def reasons_given(shared):
        """Return the reasons in Red's report, Red's slips, Blue's report and Green's report."""
        rulings = [
            VoidAction(Box("L2", 1), Move("B2"), reason="late card", shared=shared),
            SetStrength(("A2",), "T1", 7, reason="a duel", shared=shared),
        ]
        turn = play(game_of("L1 3 A1, L2 B1, T1 A2, G1 A5"), "L1: A2\nL2: B2", rulings)
        slips = [as_text(dispute_slip(turn_report(turn, "red"), code)) for code in ("L1", "L2")]
        texts = [text_of(turn, "red"), "".join(slips), text_of(turn, "blue"), text_of(turn, "green")]
        assert not any("strength 7" in text for text in texts)
        return [[reason for reason in ("late card", "a duel") if reason in text] for text in texts]

    assert reasons_given(shared=False) == [[], [], [], []]
    assert reasons_given(shared=True) == [["late card", "a duel"], ["late card", "a duel"], ["a duel"], []]


def test_a_slip_tells_why_with_the_rules_and_no_enemy_strength():
    turn = play(game_of("L1 2 A1, L2 A1, T1 A2, T2 A2"), "L1: A2\nL2: A2")
    slip = as_text(dispute_slip(turn_report(turn, "red"), "L1"))
    assert "Winner: Red March. Destroyed: L1, T1, T2. [rule B1]" in slip
    assert "Its side won, but L1 fell to pay for the victory. [rule B3, rule B5]" in slip
    assert "Rule B5 The winner pays the second-greatest total" in slip


def test_under_fog_a_faction_sees_its_own_surroundings_and_what_it_last_saw():
    counties = {"A1": {"holder": "blue"}, "A5": {"holder": "blue"}, "B4": {"holder": "green"}}
    game = game_of("L1 A2, T1 A5, T2 A1", settings={"fog": "sight"}, counties=counties)
    before = text_of(play(game), "red")
    assert "A1 — army T2" in before
    assert [secret for secret in ("T1", "A5", "B4") if secret in before] == []
    after = text_of(play(game, "L1: A3, A4"), "red")
    assert "A1 (as of turn 1), A5" in after
    assert "T1" in after
    assert "T2" not in after


@pytest.mark.parametrize("name", ['<b onclick="x">&amp;{0}</b>', "../x", "=1+1"])
def test_users_text_stays_text(tmp_path, name):
    scenario = scenario_of(
        factions={"CON": {"name": name}}, title=name, counties={"A1": {"holder": "CON", "enterprises": {name: "other"}}}
    )
    scenario["map"] = scenario["map"] | {"names": {"A1": "<i>"}}
    scenario["units"] = {"L1": {"faction": "CON", "at": "A1", "name": name, "owner": name}}
    with Campaign.create(tmp_path / "g.voevoda", *scenario_from_file(scenario)) as campaign:
        press = PrintQueue(campaign)
        outlines = cached_outlines(campaign.geometry)
        packets = press.compose_items(["packet"], Choices())
        pdf, html = write_packets(press, packets, Choices(), outlines, tmp_path / "out", ("pdf", "html"))
        items = [item for kind in PAPER_KINDS for item in press.compose_items([kind], Choices())]
        pages = page_texts(as_pdf(booklets_of(items, Choices(), outlines)))
    page = html.read_text(encoding="utf-8")
    assert pdf == tmp_path / "out" / "CON_.pdf"
    assert "<b " not in page
    assert "<i>" not in page
    legend = page[page.rindex("<svg") : page.rindex("</svg>") + len("</svg>")]
    assert name in "".join(ElementTree.fromstring(legend).itertext())
    assert [text for text in pages if name not in text] == []
