"""Random ability cards, and random worlds that hold them."""

from typing import get_args

from msgspec.structs import replace

from voevoda.base.checked_fields import Field
from voevoda.base.language import Name
from voevoda.maps.formats.text_grid import read_squares
from voevoda.war.rules.abilities.notation.flaws import flaws_of
from voevoda.war.rules.model import ability as data
from voevoda.war.rules.model.ability import ALLOWABLE, TARGETS_OF, WITH_AMOUNT, Ability, Bonus, Effect, Tags
from voevoda.war.rules.model.facts import Item
from voevoda.war.rules.model.state import County, Game, OperationCard
from voevoda.war.rules.model.zone import LETTERS, Zone


def random_zone(dice, shapes=tuple(LETTERS)):
    return Zone(
        dice.choice(shapes),
        dice.choice([0, 1, 1, 2, 3, None]),
        dice.random() < 0.3,
        dice.choice([None, None, True, False]),
    )


def random_effect(dice):
    kind = dice.choice(list(TARGETS_OF))
    target = dice.choice(TARGETS_OF[kind])
    return Effect(
        kind,
        target,
        "own" if target == "self" else dice.choice([*get_args(data.Touch), "all", "all"]),
        dice.choice([-2, -1, 1, 2]) * (kind in WITH_AMOUNT),
        dice.choice([1, 1, 2]),
        dice.choice([1, 1, 2, 3]),
        dice.choice([None] * 6 + ["count", "turns"] + ["amount"] * (kind in WITH_AMOUNT)),
        dice.choice(get_args(data.Verb)) if kind == "ban" else dice.choice(ALLOWABLE) if kind == "allow" else None,
        dice.choice(get_args(data.Policy)) if kind == "ban" else None,
        Name('Is it "so"?', "Так ли?") if kind == "ask" else Name(),
    )


def random_ability(dice, shapes=("king", "diamond")):
    use = dice.choice(
        [{}] * 3
        + [{"side": dice.choice(get_args(data.Timing))}, {"passive": True}, {"form": True, "near": dice.random() < 0.3}]
        + [{"when": dice.choice(get_args(data.Condition))}] * 3
    )
    while True:
        least = dice.choice([0, 0, 1, 2])
        tags = Tags((least, least + dice.choice([0, 0, 2])), multi=dice.random() < 0.3, **use)
        bonus = Bonus(
            Name("Better"), dice.choice([0, -1]), dice.randint(0, 1), dice.randint(0, 1), random_zone(dice, shapes)
        )
        effects = tuple(random_effect(dice) for _ in range(dice.choice([1, 1, 2, 3])))
        made = Ability(
            Name("Card"),
            effects,
            tags,
            random_zone(dice, shapes) if dice.random() < 0.7 else None,
            (bonus,) * dice.randint(0, 1),
        )
        if not any(flaws_of(made)):
            return made


def _on_squares(dice, game):
    """The same units, scattered over a small grid."""
    rows = [".~" + "".join(dice.choices("....~#-", k=2)), *("".join(dice.choices("......#-", k=4)) for _ in range(2))]
    board = read_squares(Field({"grid": "\n".join(rows), "wrap": dice.choice(["none", "both"])})).board
    seas, state = [code for code in board.sectors if board.is_sea(code)], game.state
    to = {code: dice.choice(seas if game.board.is_sea(code) else board.counties) for code in game.board.sectors}
    counties = dict.fromkeys(board.counties, County()) | {to[code]: one for code, one in state.counties.items()}
    units = {code: replace(unit, at=to[unit.at]) for code, unit in state.units.items()}
    return Game(board, game.rules, replace(state, units=units, counties=counties))


def with_abilities(dice, game):
    game = _on_squares(dice, game) if dice.random() < 0.4 else game
    state, shapes = game.state, tuple(LETTERS) if game.board.grid else ("king", "diamond")
    deck = {f"a{n}": random_ability(dice, shapes) for n in range(10)}
    cards = dict(list(state.cards.items())[:4])
    for number in range(len(state.units) + 2):
        key, unit = dice.choice(list(deck)), dice.choice(list(state.units.values()))
        mates = [code for code, one in state.units.items() if one.faction == unit.faction]
        owners = tuple(dice.sample(mates, min(len(mates), 2))) * (deck[key].tags.automatic or dice.random() < 0.3)
        bonuses = tuple(one.key for one in deck[key].bonuses if dice.random() < 0.5)
        cards[f"Q{number}"] = OperationCard(unit.faction, key, False, owners, bonuses, dice.random() < 0.1)
    items = {
        f"P{n}": Item(
            Name("Relic"), dice.choice(list(game.board.sectors)), dice.choice([None, *state.units][: 1 + 9 * (n % 2)])
        )
        for n in range(1, 5)
    }
    estates = {key: replace(estate, energy=dice.randint(0, 10)) for key, estate in state.estates.items()}
    rules = replace(game.rules, settings=replace(game.rules.settings, abilities=True), abilities=deck)
    return Game(game.board, rules, replace(state, cards=cards, items=items, estates=estates))
