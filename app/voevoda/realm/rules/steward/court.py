"""The steward's stances and spies."""

from voevoda.realm.rules.model.world import Spy
from voevoda.realm.rules.steward.desk import Desk

_FIRST_WAR = 20  # the turn
_SEASON, _CAMPAIGN = 28, 17  # it thinks of war once in so many turns, and keeps one up for so many
_NEIGHBOURLY = 14  # cells
_MISSIONS = ("steal", "scout", "steal", "sabotage")


def is_arming(desk: Desk) -> bool:
    return bool(desk.enemies) or (desk.turn >= _FIRST_WAR - 4 and _season_turn(desk) >= _SEASON - 4)


def _season_turn(desk: Desk) -> int:
    return (desk.turn + 11 * int(desk.code)) % _SEASON


def keep_relations(desk: Desk) -> None:
    """It answers peace with peace, and goes to war only with a near neighbour who has offered none."""
    own, homes = desk.state.stances, [city.at for city in desk.cities]
    gaps = {key: min((desk.gap(city.at, homes) for city in desk.cities_of(key)), default=999) for key in own}
    neutrals = [key for key in own if desk.world.states[key].stances.get(desk.code) == "neutral" == own[key]]
    prey = min(neutrals, key=gaps.__getitem__, default=None)
    for key, stance in own.items():
        theirs, wanted = desk.world.states[key].stances.get(desk.code, "neutral"), stance
        if stance == "war" and _season_turn(desk) == _CAMPAIGN:
            wanted = "neutral"
        elif (stance == "neutral" and theirs in ("peace", "alliance")) or (stance, theirs) == ("peace", "alliance"):
            wanted = theirs
        elif (
            key == prey
            and gaps[key] <= _NEIGHBOURLY
            and desk.turn >= _FIRST_WAR
            and not (desk.enemies or _season_turn(desk))
        ):
            wanted = "war"
        if wanted != stance:
            desk.say("STANCE", key, wanted.upper())


def send_spies(desk: Desk) -> None:
    """The first goes abroad, the second guards the capital, and the third hunts near it."""
    spies, capital, price = desk.spies_of(desk.code), desk.capital_of(desk.code), desk.rules.spies.price
    if capital and desk.foreign_cities and len(spies) < 3 and desk.treasury >= (2 + 2 * len(spies)) * price:
        desk.treasury -= price
        desk.say("SPY", capital.code)
    for spy in spies[:1]:
        _go_abroad(desk, spy)
    for spy, mission in zip(spies[1:], ("guard", "kill"), strict=False):
        if spy.mission != mission:
            desk.say("MISSION", spy.code, mission.upper())


def _go_abroad(desk: Desk, spy: Spy) -> None:
    targets = {
        city.at: city for city in desk.foreign_cities if desk.stance(desk.code, city.owner) in ("war", "neutral")
    }
    if city := targets.get(spy.at):
        mission = _MISSIONS[desk.turn // 3 % len(_MISSIONS)]
        if desk.turn % 3 or (mission == "sabotage" and city.owner not in desk.enemies):
            mission = "hide"
        desk.say("MISSION", spy.code, mission.upper())
    elif targets and not spy.route:
        desk.send(spy.code, desk.way(spy.at, targets.__contains__))
