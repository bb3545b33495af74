"""The queue of studies, orders for all cities, letters, the emblem, and what the reader of orders forgives."""

import io
from datetime import UTC, datetime

import pytest
from PIL import Image

from voevoda.base.language import Name
from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.realm.files.inbox import Inbox
from voevoda.realm.files.mail import Mail
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.rules import classic_rules
from voevoda.realm.rules.orders.completion import completions
from voevoda.realm.rules.orders.parser import Parser

PARSER = Parser(classic_rules())


def values_of(line):
    [command] = PARSER.read(line)
    assert command.fault is None
    return command.values


def test_idle_schools_follow_the_queue(board):
    board.building("C1", "natural-school", workers=100)
    board["1"].heard = ("herbalism", "worship")
    board["1"].points = {"herbalism": 450}
    successor = next(
        key for key in board.rules.successors["herbalism"] if board.rules.technologies[key].branch == "natural"
    )
    board.play(f"QUEUE worship, {successor}, herbalism, crafts")
    assert "herbalism" in board["1"].known
    assert board["C1"].subjects == {"natural": successor}
    assert board["1"].queue == ("worship", successor)
    assert board.play("QUEUE")["1"].queue == ()


def test_an_order_for_all_cities_passes_over_one_that_cannot_obey(board):
    poor = board.city((6, 6), goods={"food": 9000})
    rich = board.city((6, 12))
    board.play("TAX ALL 7; СТРОИТЬ везде Ферму 10; RATION ALL 9", faults=["lacks", "at-most"])
    assert [board[code].tax for code in ("C1", poor, rich, "C2")] == [7, 7, 7, 20]
    assert [step.city for step in board.all(steps.Begun)] == ["C1", rich]


def test_a_city_called_all_keeps_its_name(board):
    board[board.city((6, 6))].name = Name("All")
    assert board.play("TAX All 7")["C1"].tax == 20


def test_all_and_the_queues_subjects_are_offered(board):
    board["1"].heard = ("worship",)
    assert completions(board.view(), "TAX ")[1] == ["C1", "ALL"]
    assert completions(board.view(), "QUEUE Wheel W")[1] == ["Worship"]


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("LETTER 2 Peace, at 3,4; for «you» as well.", "Peace, at 3,4; for «you» as well."),
        ("ПИСЬМО 2: Мир? # а сами нападём", "Мир?"),
        ('LETTER 2 "We are #1"', "We are #1"),
        ("LETTER 2 " + "very " * 12 + "soon we\ndisband all", "very " * 12 + "soon we disband all"),
    ],
)
def test_a_letter_keeps_its_text(line, text):
    assert values_of(line) == {"other": 2, "text": text}


@pytest.mark.parametrize("next_line", ["TAX C1 5", "password newpass1"])
def test_a_long_letter_does_not_swallow_the_next_command(next_line):
    assert len(PARSER.read("LETTER 2 «" + "very " * 14 + f"\n{next_line}")) == 2


def test_a_letter_reaches_only_its_addressee(board):
    board.relate("war")
    assert board.play("LETTER 2 Yield!").one(steps.Wrote).told == ("1", "2")


def test_letters_have_limits(board):
    board.relate("neutral")
    orders = ["LETTER 3 Hi", "LETTER 2 It is secret01.", "LETTER 2 " + "a" * 1001, *["LETTER 2 Hi"] * 6]
    board.play(";".join(orders), faults=["stranger", "secret", "long-message", "many-messages"])
    assert len(board.all(steps.Wrote)) == 5


def inbox_with(world, orders, pictures):
    text = f"REALM test 1 secret01 {world.turn}.\n{orders}\nEND."
    return Inbox(world, {}, [Mail("a.eml", "a.eml", text, datetime.now(UTC), pictures=pictures)])


@pytest.fixture
def picture():
    data = io.BytesIO()
    Image.new("P", (80, 80)).save(data, "BMP")
    return data.getvalue()


def test_an_attached_picture_becomes_the_emblem(board, picture, tmp_path):
    letter = inbox_with(board.world, "ГЕРБ", (picture,)).letters["1"]
    with RealmCampaign.create(tmp_path / "game.voevoda", board.game) as campaign:
        campaign.receive_letters([letter])
        board.world = campaign.commit().state
    assert board["1"].picture.startswith("iVBOR")
    assert board.play("EMBLEM NONE")["1"].picture == ""


def test_a_logo_in_a_signature_is_no_emblem(board, picture):
    assert inbox_with(board.world, "TAX C1 5", (picture,)).letters["1"].picture == ""


@pytest.mark.parametrize("pictures", [(), (b"not a picture",)])
def test_an_emblem_that_cannot_be_had_is_told(board, pictures):
    assert len(inbox_with(board.world, "EMBLEM", pictures).remarks) == 1
    board.play("EMBLEM", faults=["no-picture"])


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("TAX C1 15.", "TAX C1 15"),
        ("RATION C1 1,5. # enough", "RATION C1 1.5"),
        ("MOVE A1 2N 14,5.", "MOVE A1 2N 14,5"),
        ("ДОЙТИ A1 до 14,5.", "GO A1 14,5"),
        ("СТРОИТЬ C1 Ферму 10.", "BUILD C1 farm 10"),
        ("СТРОИТЬ C1 Кузницей 10", "СТРОИТЬ C1 Кузница 10"),
        ("СТРОИТЬ C1 Школу природы 10", "BUILD C1 natural-school 10"),
        ("СТРОИТЬ C1 монетного двора 10", "СТРОИТЬ C1 Монетный двор 10"),
        ("КАРАВАН C1 5 копий 5 камня 2 пушек 3 сабель", "КАРАВАН C1 5 копьё 5 камень 2 пушка 3 сабля"),
        ("ОТНОШЕНИЕ 2 войну", "STANCE 2 WAR"),
    ],
)
def test_a_full_stop_and_a_declined_word_are_forgiven(typed, meant):
    assert values_of(typed) == values_of(meant)


@pytest.mark.parametrize("word", ["Фермер", "Стон", "Школу"])
def test_another_word_is_not_taken_for_a_declined_one(word):
    assert PARSER.read(f"СТРОИТЬ C1 {word} 10")[0].fault.cause == "word"


def test_a_name_keeps_its_full_stop_and_a_password_and_an_address_lose_theirs(board):
    state = board.play("LEADER Olga Jr.; PASSWORD raven724.; EMAIL olga@example.org.")["1"]
    assert (state.leader, state.password, state.email) == ("Olga Jr.", "raven724", "olga@example.org")


def test_a_city_is_found_by_a_case_of_its_name_if_no_other_fits(board):
    board["C1"].name = Name("Москва")
    assert board.play("НАЛОГ Москве 7")["C1"].tax == 7
    board[board.city((6, 6))].name = Name("Москвы")
    board.play("НАЛОГ Москве 9", faults=["ambiguous"])
