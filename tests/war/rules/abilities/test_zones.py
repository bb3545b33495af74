import chess
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.war.games import steps_of, unit_places
from tests.war.random_decks import random_zone
from tests.war.random_worlds import seeds
from tests.war.rules.abilities.common import faults, game_with_cards, turn_of
from voevoda.base.errors import RefusalError
from voevoda.base.language import using_language
from voevoda.cli import run
from voevoda.maps.edit.reshape import split
from voevoda.maps.generate.generator import GeneratorOptions, generate
from voevoda.maps.model.grid import cell_name
from voevoda.maps.model.text_board import read_diagram
from voevoda.war.rules.abilities.notation.scanner import NotationError
from voevoda.war.rules.abilities.notation.zone_text import read_zone
from voevoda.war.rules.abilities.reach import zone_on_board
from voevoda.war.rules.abilities.sketch import Sketch
from voevoda.war.rules.model import steps

EMPTY = "\n".join(["." * 8] * 4 + ["...@...."] + ["." * 8] * 3)


def cells(zone, board=EMPTY, wraps=(False, False), **more):
    """Return the names of the zone's cells on a board whose rows are parted by spaces or line breaks."""
    sketch = Sketch(read_diagram(board.replace(" ", "\n"), ".@ox#-"), wraps)
    return " ".join(map(cell_name, sketch.cells_of(read_zone(zone), **more)))


@pytest.mark.parametrize(
    ("russian", "english", "count"),
    [
        ("Л*", "R*", 14),
        ("С*", "B*", 13),
        ("Ф2", "Q2", 16),
        ("К2", "K2", 24),
        ("к1", "N1", 8),
        ("к*", "N*", 12),
        ("Р2", "D2", 12),
    ],
)
def test_the_counts_from_d4(russian, english, count):
    assert len(cells(russian).split()) == count
    assert cells(russian) == cells(english)


@pytest.mark.parametrize("obstacle", "#-o")
def test_z1_a_path_cannot_go_through_an_obstacle(obstacle):
    assert cells("R*", f"@.{obstacle}.") == "b1"


def test_z1_free_shapes_flow_round_at_a_cost_and_a_knight_jumps():
    assert cells("D3", "... @#.") == "a2 b2 c2"
    assert cells("D4", "... @#.") == "a2 b2 c1 c2"
    assert cells("K2", "... @#.") == "a2 b2 c1 c2"
    assert cells("N*", "##... ##### ##.## ##### @####") == ""
    assert cells("N*", "####. ##.## @####") == "c2 e3"
    assert cells("N*", "####. ##x## @####") == "c2"


def test_z1_a_wrapped_path_ends_on_coming_home():
    assert cells("R*", "@#..", (True, False)) == "c1 d1"
    assert cells("R*", "... .@. ...", (True, True)) == "a2 b1 b3 c2"
    assert cells("B*", "... @..", (True, True)) == "a2 b1 b2 c1 c2"
    assert cells("R*", "@#..", (False, True)) == ""


def test_z2_an_enemy_is_in_and_ones_own_only_if_the_effect_touches_it():
    assert cells("R*", ".o@x.") == "d1"
    assert cells("R*", ".o@x.", touches_own=True) == "b1 d1"
    assert cells("K*", ".#@x.") == "d1"


@pytest.mark.parametrize("prime", "'’′\"")
def test_z3_a_prime_ignores_everything(prime):
    assert cells(f"R{prime}*", "@-#ox.") == cells(f"К{prime}5", "@-#ox.") == "c1 d1 e1 f1"


def test_z4_a_star_has_no_limit():
    assert len(cells("Л*", "@" + "." * 400).split()) == 400


def test_z5_the_centre():
    assert [cells(zone, "@.") for zone in ("К1", "К1+0", "К1-0")] == ["b1", "a1 b1", "b1"]
    assert [cells(zone, "@.", applies_at_centre=True) for zone in ("К1", "К1-0")] == ["a1 b1", "b1"]
    for zone, touched in (("K1", ("L1", "L2")), ("K1-0", ("L2",))):
        turn = turn_of("L1 A1, L2 A2", {"K1": f"{zone} strength +1 zone"}, "L1: #K1")
        assert steps_of(turn, steps.Cast)[0].spell.units == touched


def test_z6_letter_case_and_look_alikes():
    assert [read_zone(text).shape for text in ("К1", "к1", "K1", "k1", "C1", "P1")] == [
        "king",
        "knight",
        "king",
        "knight",
        "bishop",
        "diamond",
    ]
    assert read_zone("К1−0") == read_zone("К1–0") == read_zone(" K 1 -0 ")


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("", "position 1: A zone begins"),
        ("ф2", "position 1: A zone begins"),
        ("Q", "position 2: The range is needed"),
        ("Q''2", "position 3: The range is needed"),
        ("Q2'", "position 3: The prime goes before"),
        ("Q2+1", "position 4: The mark of the centre"),
        ("Q2+0x", "position 5: “x” does not belong"),
        ("Q" + "9" * 5000, "longer than 4000"),
        ("Q9999999", "position 2: This must be a whole number"),
    ],
)
def test_a_zone_that_cannot_be_read_gets_its_position_and_cause(text, problem):
    with pytest.raises(NotationError, match=problem):
        read_zone(text)


GRID = {"grid": "....\n....\n....\n"}


def test_z7_on_squares_pieces_block_but_not_hidden_ones():
    card = {"K1": "R* strength -1 unit"}
    for between, is_hit in (("T1 B1", False), ("L2 B1", False), ("T1 hidden B1", True)):
        turn = turn_of(f"L1 A1, {between}, T2 C1", card, "L1: #K1 T2", map=GRID)
        assert bool(steps_of(turn, steps.Cast)) == is_hit
        assert bool(steps_of(turn, steps.FoundNothing)) != is_hit


def test_z7_a_map_wraps_and_has_walls():
    wrapped = {"grid": ".#..\n.#..\n", "wrap": "east-west"}
    turn = turn_of("L1 A1, L2 A2", {"K1": "R* move self", "K2": "R'* move self"}, "L1: #K1 C1\nL2: #K2 B2", map=wrapped)
    assert unit_places(turn) == {"L1": "C1", "L2": "A2"}
    assert faults(turn_of("L1 A1", {"K1": "R* move self"}, "L1: #K1 C1", map={"grid": ".#.."})) == [
        ("L1", 1, "out-of-reach")
    ]


def test_z7_on_counties_a_diamond_counts_links_and_a_king_crosses_corners():
    plan = generate(GeneratorOptions(provinces=0, counties=9, seas=0, pattern="square", columns=3))
    middle = plan.mesh.sector_at((150, -150))
    corner = plan.mesh.sector_at((50, -50))
    assert len(plan.playable.board.grid.cells) == 9
    board = split(plan, [(-10, -50), (50, 10)])[0].playable.board
    assert board.grid is None
    diamond, king = (
        zone_on_board(read_zone(zone), board, middle, {corner: False}, applies_at_centre=False) for zone in ("D1", "K1")
    )
    assert len(diamond) == 4
    assert len(king) == 8
    assert diamond == set(board.neighbours[middle])


@pytest.mark.parametrize("shape", "RBQN")
def test_z7_on_counties_the_one_direction_shapes_are_refused(shape):
    with pytest.raises(RefusalError, match="a map of counties has no directions"):
        game_with_cards("L1 A1", {"K1": f"{shape}1 move self"})


@given(seeds)
def test_zones_agree_with_python_chess(dice):
    centre = dice.randrange(64)
    crowd = dice.random() * 0.6
    marks = []
    for square in range(64):
        if square == centre:
            marks.append("@")
        elif dice.random() < crowd:
            marks.append(dice.choice("ox"))
        else:
            marks.append(".")
    drawn = " ".join("".join(marks[8 * rank : 8 * rank + 8]) for rank in reversed(range(8)))
    for zone, symbol in {"R*": "R", "B*": "B", "Q*": "Q", "N1": "N", "K1": "K"}.items():
        board = chess.Board.empty()
        pieces = {"@": symbol, "o": "P", "x": "p"}
        board.set_piece_map(
            {square: chess.Piece.from_symbol(pieces[mark]) for square, mark in enumerate(marks) if mark != "."}
        )
        moves = {chess.square_name(move.to_square) for move in board.pseudo_legal_moves if move.from_square == centre}
        assert set(cells(zone, drawn).split()) == moves
        assert set(cells(zone, drawn, touches_own=True).split()) == set(map(chess.square_name, board.attacks(centre)))


@given(seeds, st.sampled_from(["ru", "en"]))
def test_a_zone_is_read_as_it_is_written(dice, language):
    with using_language(language):
        zone = random_zone(dice)
        assert read_zone(str(zone)) == zone


@pytest.fixture
def zone_command(tmp_path, capsys):
    def zone_command(zone, board, *more):
        (tmp_path / "b.txt").write_bytes(board if isinstance(board, bytes) else board.encode())
        return run(["zone", zone, "--board", str(tmp_path / "b.txt"), *more]), *capsys.readouterr()

    return zone_command


def test_the_command_reads_a_board_however_it_was_saved(zone_command):
    assert zone_command("Ф1", "o.x\n#@-\n...\n") == (0, "a1 b1 b3 c1 c3\n", "")
    assert zone_command("Ф1", "\r\nо . Х \r\n# @ –\r\n…\r\n\r\n".encode("utf-16"))[1] == "a1 b1 b3 c1 c3\n"
    assert zone_command("R1", "@" + "." * 27, "--wrap", "east-west")[1] == "b1 ab1\n"


@pytest.mark.parametrize(
    ("zone", "board", "problem"),
    [
        ("Z1", "@.", "The zone “Z1”, position 1"),
        ("K1", "@.\n.?", "b.txt, line 2, cell 2: “?”"),
        ("K1", "@.\n\n...", "b.txt, line 3: the row's length is 3"),
        ("K1", "..", "one centre, @. Found: none"),
        ("K1", "@@", "Found: a1, b1"),
        ("K1", "", "from 1 to 500"),
        ("K1", "@" + "." * 500, "from 1 to 500"),
    ],
)
def test_the_command_refuses_with_the_place_and_the_cause(zone_command, zone, board, problem):
    code, out, err = zone_command(zone, board)
    assert code == 1
    assert out == ""
    assert problem in err
