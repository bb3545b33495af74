"""Says how much a computer player wants each thing that is for sale. A want of 1 is worth the cheapest army's price."""

from collections.abc import Iterator

from voevoda.war.rules.computer.operations import Use, use_of
from voevoda.war.rules.computer.situation import Situation
from voevoda.war.rules.computer.wares import Ware
from voevoda.war.rules.model.kinds import Kind, UnitKind

# The army that it would like, in fighters.
_FIGHTERS_AT_LEAST = 2
_FIGHTERS_FOR_A_COUNTY = 0.6
_WANT_OF_THE_LAST_FIGHTER = 1.2
_WANT_OF_THE_FIRST_FIGHTER = 6
_SHARE_THAT_NEED_NOT_CAPTURE = 0.3
_USUAL_ACTIONS = 2

_WANT_OF_UPGRADE = 4.5  # The stronger side often loses nothing (B5), so strength is worth more than numbers.
_WANT_OF_ENGINE = 1.2
_WANT_OF_FERRY = 2
_WANT_OF_FERRY_FOR_THE_IDLE = 7
_FIGHTERS_FOR_A_FERRY = 2
_WANT_OF_SCOUTS = 0.8
_WANT_OF_BLUFF = 0.2
_WANT_OF_CARD: dict[Use, float] = {
    "attack": 0.9,
    "defence": 0.5,
    "haste": 0.35,
    "breach": 1.3,
    "camouflage": 0.4,
    "scout a sector": 0.35,
    "scout a unit": 0.4,
    "sabotage": 0.5,
}


def wants_for_war(situation: Situation) -> Iterator[tuple[Ware, float]]:
    """Yield each unit, upgrade and card that the faction has a use for, with how much it wants that."""
    if not situation.targets:
        return
    forces = _Forces(situation)
    for key, kind in situation.rules.kinds.items():
        if want := forces.want_of(key, kind):
            yield Ware("unit", key), want
    if situation.enemies or situation.forts:
        yield Ware("upgrade"), _WANT_OF_UPGRADE * situation.temper.arms
    in_hand = set(situation.hand.values())
    for key, operation in situation.rules.operations.items():
        use = None if key in in_hand else use_of(operation)
        if use and _has_occasion_for(situation, use):
            yield Ware("card", key), _WANT_OF_CARD[use]


def _has_occasion_for(situation: Situation, use: Use) -> bool:
    match use:
        case "breach":
            return situation.fort_to_besiege is not None
        case "sabotage":
            return any(finding.enterprises for finding in situation.scouted_sectors.values())
        case "haste":
            return True
    return situation.is_threatened


class _Forces:
    """The units that a faction has, counted by what they are for."""

    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        self._owned = [situation.kind_of(unit) for unit in situation.units.values()]
        counties = len(situation.own_counties)
        self._full_army = situation.temper.arms * (_FIGHTERS_AT_LEAST + _FIGHTERS_FOR_A_COUNTY * counties)
        kinds = [situation.kind_of(unit) for unit in situation.units.values() if situation.is_fighter(unit)]
        self._fighters = [kind for kind in kinds if kind.travels != "sea"]

    def want_of(self, key: UnitKind, kind: Kind) -> float:
        """Return the want of one more unit of a kind, which follows from its traits."""
        situation = self._situation
        if kind.travels == "sea":
            return self._want_of_ferry() if "load" in kind.may else 0
        want = 0.0
        if key in situation.captors or (kind.weakest and not kind.reveals and not kind.machine):
            want += self._want_of_fighter(kind)
        can_besiege = situation.fort_to_besiege is not None and len(self._fighters) > 1
        if kind.storms and can_besiege and not any(owned.storms for owned in self._owned):
            want += _WANT_OF_ENGINE
        if kind.reveals and not any(owned.reveals for owned in self._owned):
            want += _WANT_OF_SCOUTS
        if kind.decoy and situation.is_threatened and not any(owned.decoy for owned in self._owned):
            want += _WANT_OF_BLUFF
        return want

    def _want_of_fighter(self, kind: Kind) -> float:
        """Return more the smaller the army is, and the stronger and faster the kind. Most of an army must capture."""
        lack = 1 - len(self._fighters) / self._full_army
        if lack <= 0:
            return 0
        others = len([fighter for fighter in self._fighters if not fighter.captures])
        if not kind.captures and others + 1 > _SHARE_THAT_NEED_NOT_CAPTURE * (len(self._fighters) + 1):
            return 0
        quality: float = (max(kind.weakest, 0.25) * kind.actions / _USUAL_ACTIONS) ** 0.5
        return quality * (_WANT_OF_THE_LAST_FIGHTER + lack * (_WANT_OF_THE_FIRST_FIGHTER - _WANT_OF_THE_LAST_FIGHTER))

    def _want_of_ferry(self) -> float:
        """Return a want of one ferry while there is land overseas, and of more for fighters with no work on land."""
        situation = self._situation
        ferries = len([kind for kind in self._owned if "load" in kind.may])
        if ferries * _FIGHTERS_FOR_A_FERRY < situation.fighters_to_spare:
            return _WANT_OF_FERRY_FOR_THE_IDLE
        return _WANT_OF_FERRY if situation.overseas_targets and not ferries else 0
