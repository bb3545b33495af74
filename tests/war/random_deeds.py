"""Random deeds of every kind for a random game. Many are impossible, and are meant to be refused."""

from msgspec.structs import replace

from voevoda.base.errors import RefusalError
from voevoda.base.language import Name
from voevoda.war.rules.deeds.apply_deed import apply_deed
from voevoda.war.rules.model import deeds

FREE = {"reason": "why not", "waived": ("money", "room", "place", "raises", "technology", "armoury", "headquarters")}
KINDS = ("army", "scouts", "bluff", "fleet", "engine")
BUILDINGS = ("barracks", "shipyard", "headquarters", "armoury", "other")


def random_dealing(dice, game):
    """Return a purchase or a gift."""
    state = game.state
    faction, other = dice.sample(list(state.factions), 2)
    unit = dice.choice([code for code, unit in state.units.items() if unit.faction == faction] or ["L0"])
    county = dice.choice([code for code, county in state.counties.items() if county.holder == faction] or ["C0"])
    number = dice.randrange(40)
    terms = dice.choice([FREE, FREE, FREE, {}])
    return dice.choice(
        [
            deeds.Raise(faction, f"N{number}", dice.choice(KINDS), dice.choice(list(game.board.sectors)), **terms),
            deeds.Upgrade(faction, unit, **terms),
            deeds.Build(faction, county, f"built/{dice.random()}", dice.choice(BUILDINGS), Name(f"B{number}"), **terms),
            deeds.Research(faction, dice.choice(list(game.rules.researchable)), **terms),
            deeds.MakeCard(faction, f"M{number}", "attack", **terms),
            deeds.Disband(faction, unit),
            deeds.SetOwner(faction, unit, Name("Anna")),
            deeds.Pay(faction, other, 3, **terms),
            deeds.PassCard(faction, other, dice.choice(list(state.cards))),
            deeds.PassUnit(faction, other, unit, **terms),
            deeds.PassCounty(faction, other, county),
        ]
    )


def random_master_deed(dice, game):
    """Return a change by the master's hand."""
    state = game.state
    faction, other = dice.sample(list(state.factions), 2)
    unit, fleet = dice.choices([*state.units, "L0"], k=2)
    sector = dice.choice(list(game.board.sectors))
    county = dice.choice(game.board.counties)
    enterprise = dice.choice([*(enterprise.id for enterprise in state.counties[county].enterprises), f"{county}/new"])
    serial = dice.choice(list(state.cards))
    number = dice.randrange(40)
    switch = dice.choice([{"fog": "open"}, {"fog": "sight"}, {"abilities": True}, {"abilities": False}])
    choices = [
        deeds.PlaceUnit(f"N{number}", faction, dice.choice(KINDS), 1, sector, hidden=dice.random() < 0.2),
        deeds.PlaceUnit(f"N{number}", faction, "army", 1, sector, aboard=fleet),
        deeds.ChangeUnit(unit, at=sector),
        deeds.ChangeUnit(unit, aboard=fleet),
        deeds.ChangeUnit(unit, faction=faction),
        deeds.ChangeUnit(unit, hidden=dice.random() < 0.5),
        deeds.ChangeUnit(unit, kind=dice.choice(KINDS), strength=1),
        deeds.RemoveUnit(unit),
        deeds.ChangeCounty(county, holder=dice.choice([faction, None])),
        deeds.ChangeCounty(county, fort=dice.randrange(3)),
        deeds.PutEnterprise(county, enterprise, dice.choice(BUILDINGS), Name(f"B{number}")),
        deeds.RemoveEnterprise(county, enterprise, Name()),
        deeds.PutCard(dice.choice([serial, f"M{number}"]), faction, state.cards[serial].operation),
        deeds.Grant(faction, 5),
        deeds.SetTechnology(faction, "attack", known=dice.random() < 0.5),
        deeds.Treaty(faction, other, dice.choice(["war", "peace", "alliance"]), next_turn=dice.random() < 0.3),
        deeds.SendMessage(faction, "Beware"),
        deeds.GrantEnergy(faction, 1),
        deeds.PutItem(f"N{number}", Name("Relic"), sector, dice.choice([None, unit])),
        deeds.RemoveItem(dice.choice([*state.items, "P0"])),
    ]
    if dice.random() < 0.3:
        choices.append(deeds.Retire(faction))
        choices.append(deeds.SetRules(replace(game.rules, settings=replace(game.rules.settings, **switch))))
    return dice.choice(choices)


def random_deed(dice, game):
    return dice.choice([random_dealing, random_master_deed])(dice, game)


def tried(game, deed):
    """Return the game after a deed, or the same game if the deed is refused."""
    try:
        return apply_deed(game, deed)
    except RefusalError:
        return game
