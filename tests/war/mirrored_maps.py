"""Games for two factions, in which each half of the map is the mirror image of the other.

The west's sectors begin with W, and the east's with E. Each half is a block of counties, coded by column and row from
the outer edge: W11 is in the far west. The two innermost columns are held by nobody. A sea runs along the first row.
"""

from random import Random

from tests.war.games import scenario_from_file

SIDES = {"W": "west", "E": "east"}
_ROWS = (1, 2, 3)
_COLUMNS = (1, 2, 3, 4)
_HOME_COLUMNS = (1, 2)
_ENTERPRISES = ("barracks", "barracks", "barracks", "headquarters", "other", "other")
_UNITS = ("army", "army", "army")


def mirrored_game(seed, *, west_times=1, has_strait=False, **more):
    """Return such a game. The seed takes some links away, and sets out the forces, of which the west may have more.

    With a strait, no link joins the two halves by land.
    """
    dice = Random(seed)
    cells = [f"{column}{row}" for column in _COLUMNS for row in _ROWS]
    home = [f"{column}{row}" for column in _HOME_COLUMNS for row in _ROWS]
    across = [(f"{column}{row}", f"{column + 1}{row}") for column in _COLUMNS[:-1] for row in _ROWS]
    down = [(f"{column}{row}", f"{column}{row + 1}") for column in _COLUMNS for row in _ROWS[:-1]]
    inner_links = across + dice.sample(down, len(down) - 2)
    sites = [(dice.choice(home), kind) for kind in _ENTERPRISES] + [("21", "shipyard")]
    posts = [(dice.choice(home), kind) for kind in _UNITS]

    links = ["W00-E00"]
    if not has_strait:
        links += [f"W4{row}-E4{row}" for row in _ROWS]
    counties = {}
    units = {}
    for side, faction in SIDES.items():
        times = west_times if faction == "west" else 1
        links += [f"{side}{first}-{side}{second}" for first, second in inner_links]
        links += [f"{side}00-{side}{column}1" for column in _COLUMNS]
        counties |= {f"{side}{cell}": {"holder": faction, "enterprises": {}} for cell in home}
        counties[f"{side}12"]["fort"] = 3
        barracks = [site for site in sites if site[1] == "barracks"]
        for number, (cell, kind) in enumerate(sites + barracks * (times - 1)):
            counties[f"{side}{cell}"]["enterprises"][f"House {number}"] = kind
        for cell, kind in posts * times:
            units[f"U{len(units) + 1}"] = {"faction": faction, "kind": kind, "at": f"{side}{cell}"}
    scenario = {
        "map": {"land": [side + cell for side in SIDES for cell in cells], "sea": ["W00", "E00"], "links": links},
        "factions": {faction: {"name": faction.title(), "treasury": 12} for faction in SIDES.values()},
        "counties": counties,
        "units": units,
    }
    return scenario_from_file(scenario | more).game
