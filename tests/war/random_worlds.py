"""Crowded random worlds, with cards that are mostly sensible and sometimes anything at all."""

from contextlib import suppress
from itertools import combinations
from random import Random

from hypothesis import strategies as st
from msgspec.structs import replace

from voevoda.base.errors import RefusalError
from voevoda.base.factions import COLOURS, EMBLEMS, Faction
from voevoda.base.language import Name
from voevoda.maps.model.board import Board, Sector, border
from voevoda.war.rules.deeds.apply_deed import attempt, perform
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.cards import Card, Embark, Hide, Load, Move, Nonsense, Pillage, Play, Unload, Wait
from voevoda.war.rules.model.facts import Enterprise
from voevoda.war.rules.model.rules import default_rules
from voevoda.war.rules.model.state import County, Estate, Game, OperationCard, State, Unit

RULES = default_rules()

# One seed makes a whole world: drawing every choice through Hypothesis gives worlds too sparse to fight in.
seeds = st.integers(0, 2**32).map(Random)


def random_board(dice, counties, seas):
    sectors = [Sector(f"A{n}") for n in range(1, counties + 1)] + [Sector(f"S{n}", True) for n in range(1, seas + 1)]
    codes = [sector.code for sector in sectors]
    links = {border(*dice.sample(codes, 2)) for _ in range(2 * len(codes) + 2)}
    return Board({sector.code: sector for sector in sectors}, tuple(sorted(links)))


def random_game(dice, units=None, counties=None, seas=None, fog=None):
    board = random_board(dice, counties or dice.randint(2, 6), seas or dice.randint(1, 3))
    names = ["red", "blue", "green", "gold", "beasts"][: dice.randint(2, 5)]
    factions = {key: Faction(key, Name(key), COLOURS[n], EMBLEMS[n], key == "beasts") for n, key in enumerate(names)}
    stances = {pair: dice.choice(["war", "war", "peace", "alliance"]) for pair in combinations(names, 2)}
    placed = random_units(dice, board, names, units or dice.randint(4, 24))
    state = State(
        Name("Random"),
        1,
        factions,
        {key: Estate() for key in names},
        placed,
        {
            code: County(
                dice.choice([None, *names]),
                dice.choice([0, 0, 0, 1, 3]),
                enterprises=(Enterprise(f"{code}/1", Name("Old Mill"), "other"),) * dice.randint(0, 1),
            )
            for code in board.counties
        },
        {
            f"K{n}": OperationCard(dice.choice(names), dice.choice(list(RULES.operations)), dice.random() < 0.05)
            for n in range(len(placed) + 2)
        },
        tuple(pair for pair, stance in stances.items() if stance == "peace"),
        tuple(pair for pair, stance in stances.items() if stance == "alliance"),
    )
    fog = fog or dice.choice(["open", "open", "sight"])
    settings = replace(RULES.settings, ambush=dice.random() < 0.5, bluffs_capture=dice.random() < 0.5, fog=fog)
    return Game(board, replace(RULES, settings=settings), state)


def random_units(dice, board, factions, count):
    seas = [code for code in board.sectors if board.is_sea(code)]
    units, empty = {}, []
    for number in range(1, count + 1):
        code, faction = dice.choice("LT") + str(number), dice.choice(factions)
        kind = dice.choice(["army"] * 4 + ["fleet"] * 3 + ["scouts", "engine", "bluff"])
        strength = dice.randint(RULES.kinds[kind].weakest, RULES.kinds[kind].strongest)
        if kind != "fleet" and empty and dice.random() < 0.25:
            fleet = empty.pop()
            units[code] = Unit(
                code, dice.choice([faction, *[fleet.faction] * 3]), kind, strength, fleet.at, False, fleet.code
            )
            continue
        at = dice.choice(seas if kind == "fleet" else board.counties)
        units[code] = Unit(code, faction, kind, strength, at, dice.random() < 0.2)
        empty += [units[code]] * (kind == "fleet")
    return units


def ability_play(dice, game, serial, near):
    ability, close = game.operation_of(serial), sorted(game.board.around({near}))
    price = dice.choice([None, dice.randint(*ability.tags.price), dice.randint(*ability.tags.price), 7])
    wants, units = ability.wants(price), sorted(game.state.units) or sorted(game.state.fallen)
    sectors = [dice.choice([near, *close]) for _ in range(dice.randint(wants.most_sectors // 2, wants.most_sectors))]
    return Play.of(
        serial,
        sectors,
        dice.sample(units, min(len(units), dice.randint(bool(wants.units), wants.most_units))),
        price=price,
        item=dice.choice(sorted(game.state.items)) if wants.item else None,
        enterprise="Old Mill" if wants.enterprise else None,
    )


def random_cards(dice, game):
    state, board = game.state, game.board
    sectors, units, serials = list(board.sectors), [*state.units, *state.fallen], list(state.cards)
    own = {key: [s for s in serials if state.cards[s].faction == key] or serials for key in state.factions}

    def play(faction, near):
        serial = dice.choice(own[faction] if dice.random() < 0.9 else serials)
        if state.cards[serial].operation in game.rules.abilities:
            return ability_play(dice, game, serial, near)
        match min(game.operation_of(serial).targets):
            case "self":
                return Play(serial)
            case "unit":
                return Play(serial, unit=dice.choice(units))
            case "enterprise":
                return Play(serial, near, enterprise=dice.choice(["Old Mill", "old mill", "New Mill"]))
        return Play(serial, dice.choice([near, near, None]))

    def card(unit):
        at, actions, sails = unit.at, [], unit.kind == "fleet"
        for _ in range(dice.choice([1, 2, 2, 3, 3, 4, 5])):
            near = (
                dice.choice(sorted(board.neighbours[at]) or sectors) if dice.random() < 0.95 else dice.choice(sectors)
            )
            roll, sea = dice.random(), board.is_sea(near)
            if roll < (0.35 if game.rules.abilities else 0.15):
                actions.append(play(unit.faction, near))
            elif roll < 0.3:
                actions.append(
                    dice.choice(
                        [Wait(), Wait(), Load(), Load(dice.choice(units))] if sails else [Wait(), Hide(), Pillage()]
                    )
                )
            elif roll < 0.33:
                actions.append(
                    dice.choice([Hide(), Pillage(), Unload(), Embark(), Embark(near), Nonsense('up, "there"')])
                )
            elif sea == sails:
                actions.append(Move(at := near))
            elif sails:
                actions.append(dice.choice([Unload(near), Unload(), Load()]))
            else:
                actions.append(Embark(near))
        return Card(unit.code, tuple(actions))

    forms = [Card(f"@{key}", (play(key, dice.choice(sectors)),)) for key in state.factions if dice.random() < 0.6]
    return forms + [card(unit) for unit in state.units.values() if dice.random() < 0.85]


def random_deed(dice, game):
    """Often one that cannot be done."""
    state, board = game.state, game.board
    faction, other = dice.sample(list(state.factions), 2)
    held = [code for code, county in state.counties.items() if county.holder == faction] or board.counties
    unit = dice.choice([code for code, one in state.units.items() if one.faction == faction] or ["none"])
    county, new = dice.choice(held), f"N{dice.randrange(10**6)}"
    operation, kind = dice.choice(["attack", "breach"]), dice.choice(list(RULES.kinds))
    at = dice.choice([code for code in board.sectors if board.is_sea(code)]) if kind == "fleet" else county
    building = dice.choice(["barracks", "barracks", "shipyard", "headquarters", "armoury", "other"])
    deed = dice.choice(
        [
            *[deeds.Raise(faction, new, kind, at)] * 4,
            *[deeds.Build(faction, county, new, building, Name(new))] * 3,
            *[deeds.Grant(faction, dice.randint(-5, 40))] * 2,
            deeds.Upgrade(faction, unit),
            deeds.Research(faction, dice.choice([operation, "reconnaissance"])),
            deeds.MakeCard(faction, new, operation),
            deeds.Disband(faction, unit),
            deeds.Pay(faction, other, dice.randint(1, 9)),
            deeds.PassUnit(faction, other, unit),
            deeds.PassCounty(faction, other, county),
            deeds.PassCard(faction, other, dice.choice(list(state.cards))),
            deeds.Treaty(faction, other, dice.choice(["war", "peace", "alliance"]), dice.random() < 0.7),
        ]
    )
    return replace(deed, at_table=dice.random() < 0.1)


def random_deeds(dice, game, count):
    """Those that were done, each with the games before and after it. Some limits are overridden."""
    for _ in range(count):
        with suppress(RefusalError):
            deed = random_deed(dice, game)
            if dice.random() < 0.2:
                deed = replace(deed, reason="because", waived=tuple(attempt(game, deed).limits))
            yield deed, game, (game := perform(game, deed))
