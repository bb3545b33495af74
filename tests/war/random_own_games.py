"""Random games with a master's own kinds, resources and people. `dice` is a seeded `Random`."""

from msgspec.structs import replace

from tests.war.random_deeds import FREE, random_deed
from tests.war.random_worlds import random_game
from voevoda.base.language import Name
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.belongings import belongings_of
from voevoda.war.rules.model.facts import Enterprise
from voevoda.war.rules.model.goods import amount_of, goods_of
from voevoda.war.rules.model.kinds import travelling_by
from voevoda.war.rules.model.people import Person
from voevoda.war.rules.model.state import Estate, Game

RESOURCES = ("coins", "iron", "arms")
PEOPLE_IN_A_FACTION = 3


def random_own_game(dice, **settings):
    """Return a crowded game in which every rule of a master's own game is in use."""
    game = random_game(dice)
    rules = _own_rules(dice, game.rules, settings)
    state = game.state
    people = {
        f"{faction}-{number}": Person(Name(f"Lord {number} of {faction}"), faction, leader=number == 0)
        for faction in state.factions
        for number in range(PEOPLE_IN_A_FACTION)
    }

    def owner(faction):
        return dice.choice([Name(), *(person.name for person in people.values() if person.faction == faction)])

    state = replace(
        state,
        people=people,
        estates={faction: Estate().plus(random_goods(dice, most=6)) for faction in state.factions},
        purses={key: Estate().plus(random_goods(dice, most=4)) for key in people},
        units={
            code: replace(unit, kind=_own_kind(dice, unit), owner=owner(unit.faction))
            for code, unit in state.units.items()
        },
        counties={code: _own_county(dice, code, county, owner) for code, county in state.counties.items()},
        cards={serial: replace(card, owner=owner(card.faction)) for serial, card in state.cards.items()},
    )
    return Game(game.board, rules, state)


def random_goods(dice, most, least=0):
    return goods_of({resource: dice.randint(least, most) for resource in RESOURCES if dice.random() < 0.6})


def _own_rules(dice, rules, settings):
    rules = rules.with_kind_like("cavalry", Name("cavalry", "конница"), "army")
    rules = rules.with_kind_like("dragon", Name("dragon", "дракон"), "army")
    kinds = rules.kinds | {
        "cavalry": replace(rules.kinds["cavalry"], actions=3, storms=dice.random() < 0.3, reveals=dice.random() < 0.3),
        "dragon": replace(travelling_by(rules.kinds["dragon"], "air"), raised_at=""),
    }
    chosen = {
        "purses": dice.random() < 0.8,
        "secrets": dice.choice(["faction", "owner"]),
        "unpaid": dice.choice(["kept", "disbanded"]),
    }
    upkeep = {kind: amount_of(random_goods(dice, most=1)) for kind in kinds}
    return replace(
        rules,
        settings=replace(rules.settings, **chosen | settings),
        kinds=kinds,
        resources=rules.resources | {"iron": Name("iron", "железо"), "arms": Name("arms", "оружие")},
        enterprises=rules.enterprises | {"mine": Name("mine", "рудник"), "smithy": Name("smithy", "кузница")},
        prices=rules.prices | {"cavalry": {"coins": 3, "iron": 1}, "mine": 2, "smithy": {"iron": 1}},
        income=rules.income | {"mine": {"iron": 2}, "smithy": {"iron": -2, "arms": 1}},
        upkeep={kind: amount for kind, amount in upkeep.items() if amount},
    )


def _own_kind(dice, unit):
    if unit.kind != "army":
        return unit.kind
    return dice.choice(["army", "cavalry"] if unit.aboard else ["army", "cavalry", "dragon"])


def _own_county(dice, code, county, owner):
    enterprises = list(county.enterprises)
    for number in range(2, dice.randint(2, 5)):
        income = amount_of(random_goods(dice, most=2, least=-2)) if dice.random() < 0.3 else None
        kind = dice.choice(["mine", "smithy", "smithy", "barracks"])
        name = Name(f"Works {number}")
        enterprises.append(Enterprise(f"{code}/{number}", name, kind, owner=owner(county.holder), income=income))
    return replace(county, enterprises=tuple(enterprises), ruler=owner(county.holder))


def random_own_deed(dice, game):
    """Return a deed of any kind, often one of a person's or about one. Many are impossible."""
    state = game.state
    key, other_key = dice.sample(list(state.people), 2)
    person = state.people[key]
    other = state.people[other_key]
    faction = person.faction
    own = belongings_of(game, key)
    county = dice.choice(game.board.counties)
    number = dice.randrange(1000)
    asking = {"person": dice.choice([key, key, ""]), "at_table": dice.random() < 0.1, **dice.choice([FREE, FREE, {}])}

    def some(things):
        return tuple(thing for thing in things if dice.random() < 0.6)

    to_person = dice.choice([other_key, ""])
    choices = [
        *[random_deed(dice, game)] * 4,
        *[deeds.Trade(faction, other.faction, to_person, random_goods(dice, 2), random_goods(dice, 1), **asking)] * 3,
        deeds.Raise(faction, f"N{number}", "cavalry", county, owner=person.name, **asking),
        deeds.Build(faction, county, f"built/{number}", "smithy", Name(f"Forge {number}"), **asking),
        deeds.Grant(faction, dice.randint(-2, 5), dice.choice(RESOURCES), dice.choice([key, ""])),
        deeds.SetOwner(faction, dice.choice([*own.units, "L0"]), other.name, **asking),
        deeds.SetCardOwner(faction, dice.choice([*own.cards, "K0"]), other.name, **asking),
        deeds.PutPerson(key, Name(f"Renamed {number}"), faction),
        deeds.GoOver(key, other.faction, some(own.units), some(own.cards), some(own.counties)),
        deeds.Bequeath(key, to_person),
        deeds.MergePeople(key, other_key),
    ]
    return dice.choice(choices)
