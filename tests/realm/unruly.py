"""Games in which every state gives random commands besides its steward's."""

from itertools import product
from random import Random

from msgspec.structs import replace

from tests.realm.board import HEIGHT, LAND_WIDTH, Board
from voevoda.realm.rules.model.rules import default_rules
from voevoda.realm.rules.model.world import KIND_BY_LETTER, TABLE_NAMES, Owned, plot_code
from voevoda.realm.rules.orders.words import KEYWORDS, THING_KINDS, VERBS, WORD_LISTS
from voevoda.realm.rules.steward import write_orders
from voevoda.realm.rules.turn.resolve import resolve
from voevoda.realm.rules.visibility.secrecy import ViewBuilder

CITIES = {"1": (19, 6), "2": (16, 8), "3": (19, 10)}
# Those that make something happen between states come more often.
WEIGHTED_VERBS = [*VERBS, *["move"] * 9, *["go"] * 3, "buy", "buy", "sell", "load", "accept"]
COMMANDS_A_LETTER = 40


def crowded(seed):
    """Return a game of three states that have everything, side by side."""
    dice = Random(seed)
    board = Board(seed)
    if seed % 2:
        board.rules = default_rules()
    goods = dict.fromkeys(("spear", "bow", "mail", "wood", "stone", "ballista"), 300)
    goods |= {"galley": 2, "food": 5000, "coins": 900}
    for cell in product(range(LAND_WIDTH), range(HEIGHT)):
        board.ground(dice.choice(["plains"] * 6 + ["forest", "hills", "river"]), cell)
    for code, at in CITIES.items():
        city = board.city(at, code, goods=goods)
        for kind in ("farm", "farm", "workshop", "shipyard", "market"):
            board.building(city, kind, workers=100)
        board.teach(*dice.sample(["sailing", "warfare", "masonry", "wheel", "worship"], 4), state=code)
        board.army(at, code, people=dice.randint(20, 400), order=dice.choice(["none", "pillage", "destroy"]), home=city)
        board.fleet((LAND_WIDTH, at[1]), code, weapons=dice.randint(0, 5))
        board.caravan(at, code)
        board.spy(at, code)
    for state, other in (("1", "2"), ("1", "3"), ("2", "3")):
        board.relate(dice.choice(["war", "war", "neutral", "peace", "alliance"]), state, other)
    return board.play().game


def _random_code(dice, view, slot):
    codes = []
    for letter in slot.among:
        for code, record in getattr(view.world, TABLE_NAMES[KIND_BY_LETTER[letter]]).items():
            is_foreign = isinstance(record, Owned) and record.owner != view.reader
            if code[0] in slot.among and (slot.kind == "code" or not is_foreign):
                codes.append(code)
    return dice.choice(codes or ["C0"])


def _random_path(dice, view):
    cities = list(view.world.cities.values())
    to_a_city = plot_code(dice.choice(cities).at) if cities else "N"
    return dice.choice([to_a_city, *WORD_LISTS["way"], "2N", "3S"])


def _random_value(dice, view, slot):
    """Return something that could stand in a slot. A value of every kind is drawn, whichever is needed."""
    if slot.kind in THING_KINDS:
        return "ALL" if slot.takes_all and dice.random() < 0.2 else _random_code(dice, view, slot)
    item = dice.choice(["spear", "bow", "mail", "wood", "ballista", "galley", "food", "coins"])
    by_kind = {
        "count": dice.choice([0, 1, 2, 3, 5, 12, 20, 60, 200]),
        "share": dice.randint(0, 100),
        "number": dice.choice([0, 0.5, 1, 2]),
        "text": dice.choice(["Alpha", "Beta"]),
        "secret": f"secret1{view.reader}",
        "word": dice.choice(list(WORD_LISTS.get(slot.among, [""]))),
        "items": item,
        "equipment": item,
        "goods": f"{dice.choice([1, 5, 90])} {item}",
        "path": _random_path(dice, view),
        "cell": f"{dice.randint(12, 22)},{dice.randint(2, 14)}",
        "subjects": " ".join(dice.sample(list(view.rules.technologies), 9)),
        "message": "Peace, <b>friend</b>!",
    }
    if slot.kind in by_kind:
        return by_kind[slot.kind]
    catalogue = getattr(view.rules, slot.kind)
    return dice.choice(list(catalogue))


def _random_command(dice, view, verb):
    words = [verb]
    for slot in VERBS[verb].slots:
        if not slot.optional or dice.random() < 0.5:
            words.append(f"{KEYWORDS.get(slot.after, '')} {_random_value(dice, view, slot)}")
    return " ".join(words)


def random_letter(dice, view):
    """Return random commands, more often than not after the steward's."""
    lines = write_orders(view).split("\n") if dice.random() < 0.6 else []
    for verb in dice.choices(WEIGHTED_VERBS, k=COMMANDS_A_LETTER):
        # Too many of these would soon leave nothing to give orders to.
        if verb not in ("disband", "demolish") or dice.random() < 0.3:
            lines.append(_random_command(dice, view, verb))
    return "\n".join(lines)


def unruly_turns(seed, count=8):
    """Yield each turn with its letters. The game goes on even after a victory."""
    dice = Random(seed)
    game = crowded(seed)
    for _turn in range(count):
        views = ViewBuilder(game)
        playing = [code for code, state in game.world.states.items() if not state.is_out]
        letters = {code: random_letter(dice, views.view(code)) for code in playing}
        turn = resolve(game, letters)
        yield turn, letters
        game = replace(turn.after, state=replace(turn.state, winner=""))
