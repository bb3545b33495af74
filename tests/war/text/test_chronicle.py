"""The chronicle, as a crier reads it."""

from tests.war.games import cards_of, game_of
from voevoda.war.rules.turn.resolve import resolve
from voevoda.war.rules.visibility.secrecy import make_bulletin
from voevoda.war.text.chronicle import chronicle


def news_of_three_conquerors():
    holders = {"A1": "blue", "A2": "green", "A3": "blue", "A5": "red", "B1": "gold", "B4": "red"}
    counties = {code: {"holder": holder} for code, holder in holders.items()}
    game = game_of("L1 A1, L2 A2, L3 A3, L4 A4, T1 A5, G1 B4", counties=counties)
    turn = resolve(game, cards_of(game, "L1: wait"))
    return [str(line) for line in chronicle(make_bulletin(turn.before, turn.after)).summary[1:]]


def test_each_conqueror_has_one_paragraph_in_words_of_its_own():
    assert news_of_three_conquerors() == [
        "4 counties passed under the banner of “Red March”: A1, A2, A3 and A4. "
        "The former holders were “Blue Coast” and “Green Fen”. Some of that land was nobody's.",
        "The hosts of “Blue Coast” have taken the county of A5. The banner of “Red March” stood there before.",
        "The county of B4 has a new holder: “Green Fen”. The banner of “Red March” is lowered there.",
    ]
