"""Random ability cards, and random worlds that hold them."""

from typing import get_args

from msgspec.structs import replace

from voevoda.base.checked_fields import Field
from voevoda.base.language import Name
from voevoda.maps.formats.text_grid import read_text_grid
from voevoda.war.rules.abilities.notation.problems import find_problems
from voevoda.war.rules.model.ability import (
    ALLOWABLE_VERBS,
    INSTANT_KINDS,
    KINDS_WITH_AMOUNT,
    TARGETS_BY_KIND,
    Ability,
    Bonus,
    Condition,
    Effect,
    Policy,
    Tags,
    Timing,
    Touch,
    Verb,
)
from voevoda.war.rules.model.facts import Item
from voevoda.war.rules.model.state import County, Game, OperationCard
from voevoda.war.rules.model.zones import SHAPE_LETTERS, Zone

ALL_SHAPES = tuple(SHAPE_LETTERS)
SHAPES_FOR_COUNTIES = ("king", "diamond")


def random_zone(dice, shapes=ALL_SHAPES):
    """Return a zone of one of these shapes."""
    return Zone(
        shape=dice.choice(shapes),
        range=dice.choice([0, 1, 1, 2, 3, None]),
        prime=dice.random() < 0.3,
        centre=dice.choice([None, None, True, False]),
    )


def random_effect(dice):
    """Return an effect, which may be one that could not be played."""
    kind = dice.choice(list(TARGETS_BY_KIND))
    target = dice.choice(TARGETS_BY_KIND[kind])
    touches = "own" if target == "self" else dice.choice([*get_args(Touch), "all", "all"])
    amount = dice.choice([-2, -1, 1, 2])
    scalings = [None] * 6 + ["count", "turns"]
    if kind in KINDS_WITH_AMOUNT:
        scalings.append("amount")
    else:
        amount = 0
    turns = 1 if kind in INSTANT_KINDS else dice.choice([1, 1, 2, 3])
    effect = Effect(
        kind,
        target,
        touches,
        amount,
        count=dice.choice([1, 1, 2]),
        turns=turns,
        scales=dice.choice(scalings),
    )
    match kind:
        case "weaken":
            return replace(effect, amount=-abs(amount))
        case "ban":
            return replace(effect, verb=dice.choice(get_args(Verb)), policy=dice.choice(get_args(Policy)))
        case "allow":
            return replace(effect, verb=dice.choice(ALLOWABLE_VERBS))
        case "ask":
            return replace(effect, text=Name('Is it "so"?', "Так ли?"))
    return effect


def _random_way_of_playing(dice):
    """Return the tags that say how a card comes into play."""
    ordinary = {}
    side = {"side": dice.choice(get_args(Timing))}
    passive = {"passive": True}
    on_form = {"form": True, "near": dice.random() < 0.3}
    conditional = {"when": dice.choice(get_args(Condition))}
    return dice.choice([ordinary] * 3 + [side, passive, on_form] + [conditional] * 3)


def random_ability(dice, shapes=SHAPES_FOR_COUNTIES):
    """Return a card that can be played, with a zone of one of these shapes if it has any."""
    way_of_playing = _random_way_of_playing(dice)
    while True:
        lowest_price = dice.choice([0, 0, 1, 2])
        highest_price = lowest_price + dice.choice([0, 0, 2])
        tags = Tags((lowest_price, highest_price), multi=dice.random() < 0.3, **way_of_playing)
        bonus = Bonus(
            Name("Better"),
            price=dice.choice([0, -1]),
            size=dice.randint(0, 1),
            turns=dice.randint(0, 1),
            zone=random_zone(dice, shapes),
        )
        effects = tuple(random_effect(dice) for _ in range(dice.choice([1, 1, 2, 3])))
        zone = random_zone(dice, shapes) if dice.random() < 0.7 else None
        bonuses = (bonus,) if dice.randint(0, 1) else ()
        ability = Ability(Name("Card"), effects, tags, zone, bonuses)
        if not any(find_problems(ability)):
            return ability


def _on_squares(dice, game):
    """Return the game with the same units, scattered over a small grid."""
    rows = [".~" + "".join(dice.choices("....~#-", k=2))]  # so that there is always a county and a sea
    rows += ["".join(dice.choices("......#-", k=4)) for _ in range(2)]
    board = read_text_grid(Field({"grid": "\n".join(rows), "wrap": dice.choice(["none", "both"])})).board
    seas = [code for code in board.sectors if board.is_sea(code)]
    new_codes = {code: dice.choice(seas if game.board.is_sea(code) else board.counties) for code in game.board.sectors}
    counties = dict.fromkeys(board.counties, County())
    counties |= {new_codes[code]: county for code, county in game.state.counties.items()}
    units = {code: replace(unit, at=new_codes[unit.at]) for code, unit in game.state.units.items()}
    return Game(board, game.rules, replace(game.state, units=units, counties=counties))


def _random_held_card(dice, deck, units):
    """Return a card of the deck for a faction that has units, perhaps with owners and a bonus."""
    key = dice.choice(list(deck))
    ability = deck[key]
    faction = dice.choice(list(units.values())).faction
    candidates = [code for code, unit in units.items() if unit.faction == faction]
    owners = tuple(dice.sample(candidates, min(len(candidates), 2)))
    has_owners = ability.tags.is_automatic or dice.random() < 0.3
    return OperationCard(
        faction,
        key,
        owners=owners if has_owners else (),
        bonuses=tuple(bonus.key for bonus in ability.bonuses if dice.random() < 0.5),
        outlives=dice.random() < 0.1,
    )


def _random_items(dice, game):
    """Return four items. Those with even numbers lie on the ground, and the others may be carried."""
    items = {}
    for number in range(1, 5):
        sector = dice.choice(list(game.board.sectors))
        bearers = list(game.state.units)[:9] if number % 2 else []
        items[f"P{number}"] = Item(Name("Relic"), sector, bearer=dice.choice([None, *bearers]))
    return items


def with_abilities(dice, game):
    """Return the game with ability cards switched on, and with random cards, items and energy."""
    if dice.random() < 0.4:
        game = _on_squares(dice, game)
    state = game.state
    shapes = ALL_SHAPES if game.board.grid else SHAPES_FOR_COUNTIES
    deck = {f"a{number}": random_ability(dice, shapes) for number in range(10)}
    cards = dict(list(state.cards.items())[:4])
    for number in range(len(state.units) + 2):
        cards[f"Q{number}"] = _random_held_card(dice, deck, state.units)
    items = _random_items(dice, game)
    estates = {faction: replace(estate, energy=dice.randint(0, 10)) for faction, estate in state.estates.items()}
    rules = replace(game.rules, settings=replace(game.rules.settings, abilities=True), abilities=deck)
    return Game(game.board, rules, replace(state, cards=cards, items=items, estates=estates))
