"""Games in which every state gives random commands besides its steward's."""

from random import Random

from msgspec.structs import replace

from tests.realm.board import Board
from voevoda.realm.rules.model.world import KINDS, TABLES
from voevoda.realm.rules.orders.words import KEYWORDS, LISTS, VERBS
from voevoda.realm.rules.steward import write_orders
from voevoda.realm.rules.turn.resolve import resolve
from voevoda.realm.rules.visibility.secrecy import Seer


def crowded(seed):
    """Three states that have everything, side by side."""
    dice, b = Random(seed), Board(seed)
    goods = dict.fromkeys(("spear", "bow", "mail", "wood", "stone", "ballista"), 300) | {
        "galley": 2,
        "food": 5000,
        "coins": 900,
    }
    for x, y in ((x, y) for x in range(20) for y in range(24)):
        b.ground(dice.choice(["plains"] * 6 + ["forest", "hills", "river"]), (x, y))
    for code, at in (("1", (19, 6)), ("2", (16, 8)), ("3", (19, 10))):
        city = b.city(at, code, goods=goods)
        for kind in ("farm", "farm", "workshop", "shipyard", "market"):
            b.building(city, kind, 100)
        b.teach(*dice.sample(["sailing", "warfare", "masonry", "wheel", "worship"], 4), state=code)
        b.army(at, code, dice.randint(20, 400), order=dice.choice(["none", "pillage", "destroy"]), home=city)
        b.fleet((20, at[1]), code, dice.randint(0, 5))
        b.caravan(at, code)
        b.spy(at, code)
    for pair in ("12", "13", "23"):
        b.relate(dice.choice(["war", "war", "neutral", "peace", "alliance"]), *pair)
    return b.play().game


def _word(dice, view, slot):
    rules, world = view.rules, view.world
    if slot.kind in ("thing", "things", "code"):
        tables = (getattr(world, TABLES[KINDS[letter]]) for letter in slot.among)
        codes = [
            code
            for table in tables
            for code, one in table.items()
            if code[0] in slot.among and (slot.kind == "code" or getattr(one, "owner", view.reader) == view.reader)
        ]
        return dice.choice(codes or ["C0"])
    item = dice.choice(["spear", "bow", "mail", "wood", "ballista", "galley", "food", "coins"])
    return {
        "count": dice.choice([0, 1, 2, 3, 5, 12, 20, 60, 200]),
        "share": dice.randint(0, 100),
        "number": dice.choice([0, 0.5, 1, 2]),
        "text": dice.choice(["Alpha", "Beta"]),
        "secret": f"secret1{view.reader}",
        "word": dice.choice(list(LISTS.get(slot.among, [""]))),
        "items": item,
        "equipment": item,
        "goods": f"{dice.choice([1, 5, 90])} {item}",
        "path": dice.choice(
            [
                "{},{}".format(*dice.choice(list(world.cities.values())).at) if world.cities else "N",
                *LISTS["way"],
                "2N",
                "3S",
            ]
        ),
    }.get(slot.kind) or (dice.choice(list(getattr(rules, slot.kind))) if hasattr(rules, slot.kind) else 0)


def random_letter(dice, view):
    lines = write_orders(view).split("\n") if dice.random() < 0.6 else []
    for verb in dice.choices([*VERBS, *["move"] * 12, "buy", "buy", "sell", "load", "accept"], k=40):
        slots = (one for one in VERBS[verb].slots if not one.optional or dice.random() < 0.5)
        if verb not in ("disband", "demolish") or dice.random() < 0.3:
            lines.append(
                " ".join([verb, *(f"{KEYWORDS.get(one.after, '')} {_word(dice, view, one)}" for one in slots)])
            )
    return "\n".join(lines)


def unruly_turns(seed, count=8):
    """Each turn with its letters."""
    dice, game = Random(seed), crowded(seed)
    for _ in range(count):
        seer = Seer(game)
        letters = {
            code: random_letter(dice, seer.view(code)) for code, one in game.world.states.items() if not one.is_out
        }
        yield (turn := resolve(game, letters)), letters
        game = replace(turn.after, state=replace(turn.state, winner=""))
