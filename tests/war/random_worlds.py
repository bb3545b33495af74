"""Crowded random worlds, with cards that are mostly sensible and sometimes anything at all.

Throughout, `dice` is a seeded `Random`. Where a list to choose from repeats an entry, that entry is the likelier.
"""

from itertools import combinations
from random import Random

from hypothesis import strategies as st
from msgspec.structs import replace

from voevoda.base.errors import RefusalError
from voevoda.base.factions import COLOURS, EMBLEMS, Faction
from voevoda.base.language import Name
from voevoda.maps.model.board import Board, Sector, border
from voevoda.war.rules.deeds.apply_deed import apply_deed, preview_deed
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.cards import Card, Embark, Hide, Load, Move, Nonsense, Pillage, Play, Unload, Wait
from voevoda.war.rules.model.facts import Enterprise
from voevoda.war.rules.model.rules import default_rules
from voevoda.war.rules.model.state import County, Estate, Game, OperationCard, State, Unit

RULES = default_rules()

# One seed makes a whole world: drawing every choice through Hypothesis gives worlds too sparse to fight in.
seeds = st.integers(0, 2**32).map(Random)


def random_game(dice, units=None, counties=None, seas=None, fog=None):
    """Return a game in its first turn. Whatever is not given is chosen at random."""
    board = _random_board(dice, counties or dice.randint(2, 6), seas or dice.randint(1, 3))
    faction_ids = ["red", "blue", "green", "gold", "beasts"][: dice.randint(2, 5)]
    factions = {
        faction: Faction(faction, Name(faction), COLOURS[index], EMBLEMS[index], wild=faction == "beasts")
        for index, faction in enumerate(faction_ids)
    }
    stances = {pair: dice.choice(["war", "war", "peace", "alliance"]) for pair in combinations(faction_ids, 2)}
    units_by_code = random_units(dice, board, faction_ids, units or dice.randint(4, 24))
    state = State(
        title=Name("Random"),
        turn=1,
        factions=factions,
        estates={faction: Estate() for faction in faction_ids},
        units=units_by_code,
        counties={code: _random_county(dice, code, faction_ids) for code in board.counties},
        cards={f"K{number}": _random_operation_card(dice, faction_ids) for number in range(len(units_by_code) + 2)},
        peace=tuple(pair for pair, stance in stances.items() if stance == "peace"),
        alliances=tuple(pair for pair, stance in stances.items() if stance == "alliance"),
    )
    settings = replace(
        RULES.settings,
        fog=fog or dice.choice(["open", "open", "sight"]),
        ambush=dice.random() < 0.5,
        bluffs_capture=dice.random() < 0.5,
    )
    return Game(board, replace(RULES, settings=settings), state)


def _random_board(dice, counties, seas):
    sectors = [Sector(f"A{number}") for number in range(1, counties + 1)]
    sectors += [Sector(f"S{number}", sea=True) for number in range(1, seas + 1)]
    codes = [sector.code for sector in sectors]
    links = {border(*dice.sample(codes, 2)) for _ in range(2 * len(codes) + 2)}
    return Board({sector.code: sector for sector in sectors}, tuple(sorted(links)))


def _random_county(dice, code, factions):
    holder = dice.choice([None, *factions])
    fort = dice.choice([0, 0, 0, 1, 3])
    has_mill = dice.randint(0, 1)
    mill = Enterprise(f"{code}/1", Name("Old Mill"), "other")
    return County(holder, fort, enterprises=(mill,) if has_mill else ())


def _random_operation_card(dice, factions):
    return OperationCard(dice.choice(factions), dice.choice(list(RULES.operations)), spent=dice.random() < 0.05)


def _seas_of(board):
    return [code for code in board.sectors if board.is_sea(code)]


def random_units(dice, board, factions, count):
    """Return units by their codes. Some are hidden, and some are aboard, now and then on another faction's fleet."""
    seas = _seas_of(board)
    units = {}
    empty_fleets = []
    for number in range(1, count + 1):
        code = dice.choice("LT") + str(number)
        faction = dice.choice(factions)
        kind = dice.choice(["army"] * 4 + ["fleet"] * 3 + ["scouts", "engine", "bluff"])
        strength = dice.randint(RULES.kinds[kind].weakest, RULES.kinds[kind].strongest)
        if kind != "fleet" and empty_fleets and dice.random() < 0.25:
            fleet = empty_fleets.pop()
            faction = dice.choice([faction] + [fleet.faction] * 3)
            units[code] = Unit(code, faction, kind, strength, fleet.at, aboard=fleet.code)
            continue
        at = dice.choice(seas if kind == "fleet" else board.counties)
        units[code] = Unit(code, faction, kind, strength, at, hidden=dice.random() < 0.2)
        if kind == "fleet":
            empty_fleets.append(units[code])
    return units


def random_cards(dice, game):
    """Return global forms for some of the factions, and cards for most of the units."""
    writer = _CardWriter(dice, game)
    forms = [writer.global_form(faction) for faction in game.state.factions if dice.random() < 0.6]
    cards = [writer.card(unit) for unit in game.state.units.values() if dice.random() < 0.85]
    return forms + cards


class _CardWriter:
    """Writes random cards for one game."""

    def __init__(self, dice, game):
        self._dice = dice
        self._game = game
        state = game.state
        self._sectors = list(game.board.sectors)
        self._units = [*state.units, *state.fallen]
        self._serials = list(state.cards)
        can_move_by_zone = any("travel" in ability.kinds for ability in game.rules.abilities.values())
        self._chance_of_a_link = 0.75 if can_move_by_zone else 0.95
        self._serials_by_faction = {}
        for faction in state.factions:
            own_serials = [serial for serial, card in state.cards.items() if card.faction == faction]
            self._serials_by_faction[faction] = own_serials or self._serials

    def global_form(self, faction):
        play = self._play(faction, near=self._dice.choice(self._sectors))
        return Card(f"@{faction}", (play,))

    def card(self, unit):
        at = unit.at
        actions = []
        for _ in range(self._dice.choice([1, 2, 2, 3, 3, 4, 5])):
            action = self._action(unit, near=self._sector_near(at))
            actions.append(action)
            if isinstance(action, Move):
                at = action.to
        return Card(unit.code, tuple(actions))

    def _sector_near(self, at):
        """Return a linked sector, or once in a while any sector."""
        if self._dice.random() < self._chance_of_a_link:
            return self._dice.choice(sorted(self._game.board.neighbours[at]) or self._sectors)
        return self._dice.choice(self._sectors)

    def _action(self, unit, near):
        dice = self._dice
        kind = self._game.kind_of(unit)
        sails = kind.travels == "sea"
        chance_of_a_play = 0.35 if self._game.rules.abilities else 0.15
        roll = dice.random()
        if roll < chance_of_a_play:
            return self._play(unit.faction, near)
        if roll < 0.3 and sails:
            return dice.choice([Wait(), Wait(), Load(), Load(dice.choice(self._units))])
        if roll < 0.3:
            return dice.choice([Wait(), Hide(), Pillage()])
        if roll < 0.33:
            return dice.choice([Hide(), Pillage(), Unload(), Embark(), Embark(near), Nonsense('up, "there"')])
        if kind.can_stand(at_sea=self._game.board.is_sea(near)):
            return Move(near)
        if sails:
            return dice.choice([Unload(near), Unload(), Load()])
        return Embark(near)

    def _play(self, faction, near):
        """Return the play of one of the faction's cards, or once in a while of anyone's."""
        dice = self._dice
        game = self._game
        serials = self._serials_by_faction[faction] if dice.random() < 0.9 else self._serials
        serial = dice.choice(serials)
        if game.state.cards[serial].operation in game.rules.abilities:
            return self._ability_play(serial, near)
        match min(game.operation_of(serial).targets):
            case "self":
                return Play(serial)
            case "unit":
                return Play(serial, unit=dice.choice(self._units))
            case "enterprise":
                return Play(serial, near, enterprise=dice.choice(["Old Mill", "old mill", "New Mill"]))
        return Play(serial, dice.choice([near, near, None]))

    def _ability_play(self, serial, near):
        dice = self._dice
        state = self._game.state
        ability = self._game.operation_of(serial)
        price = dice.choice([None, dice.randint(*ability.tags.price), dice.randint(*ability.tags.price), 7])
        wants = ability.target_slots(price)

        close_sectors = [near, *sorted(self._game.board.around({near}))]
        sector_count = dice.randint(wants.most_sectors // 2, wants.most_sectors)
        sectors = [dice.choice(close_sectors) for _ in range(sector_count)]

        all_units = sorted(state.units) or sorted(state.fallen)
        unit_count = dice.randint(1 if wants.units else 0, wants.most_units)
        units = dice.sample(all_units, min(len(all_units), unit_count))

        item = dice.choice(sorted(state.items)) if wants.item else None
        enterprise = "Old Mill" if wants.enterprise else None
        return Play.of(serial, sectors, units, price=price, item=item, enterprise=enterprise)


def random_deeds(dice, game, count):
    """Try this many deeds. Yield each that was done, with the games before and after it. Some limits are overridden."""
    for _ in range(count):
        deed = _random_deed(dice, game)
        try:
            if dice.random() < 0.2:
                deed = replace(deed, reason="because", waived=tuple(preview_deed(game, deed).exceeded_limits))
            after = apply_deed(game, deed)
        except RefusalError:
            continue
        yield deed, game, after
        game = after


def _random_deed(dice, game):
    """Return a deed, which often cannot be done."""
    state = game.state
    faction, other = dice.sample(list(state.factions), 2)
    own_units = [code for code, unit in state.units.items() if unit.faction == faction]
    own_counties = [code for code, county in state.counties.items() if county.holder == faction]
    unit = dice.choice(own_units or ["none"])
    county = dice.choice(own_counties or game.board.counties)
    new_code = f"N{dice.randrange(10**6)}"
    operation = dice.choice(["attack", "breach"])
    kind = dice.choice(list(RULES.kinds))
    at = dice.choice(_seas_of(game.board)) if kind == "fleet" else county
    building = dice.choice(["barracks", "barracks", "shipyard", "headquarters", "armoury", "other"])
    choices = [
        *[deeds.Raise(faction, new_code, kind, at)] * 4,
        *[deeds.Build(faction, county, new_code, building, Name(new_code))] * 3,
        *[deeds.Grant(faction, dice.randint(-5, 40))] * 2,
        deeds.Upgrade(faction, unit),
        deeds.Research(faction, dice.choice([operation, "reconnaissance"])),
        deeds.MakeCard(faction, new_code, operation),
        deeds.Disband(faction, unit),
        deeds.Pay(faction, other, dice.randint(1, 9)),
        deeds.PassUnit(faction, other, unit),
        deeds.PassCounty(faction, other, county),
        deeds.PassCard(faction, other, dice.choice(list(state.cards))),
        deeds.Treaty(faction, other, dice.choice(["war", "peace", "alliance"]), next_turn=dice.random() < 0.7),
    ]
    return replace(dice.choice(choices), at_table=dice.random() < 0.1)
