"""What comes of an action that breaks a ban (N2)."""

from voevoda.war.rules.abilities.spells import spells_in, spells_on
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.ability import Policy, Verb
from voevoda.war.rules.model.facts import Spell
from voevoda.war.rules.model.faults import Fault
from voevoda.war.rules.model.rulings import SentBack
from voevoda.war.rules.turn.resolution import Order, Resolution

# The mildest first.
_FAULTS: dict[Policy | None, Fault] = {
    "explicit": Fault.BANNED,
    "forgiving": Fault.SENT_BACK,
    "unforgiving": Fault.FORFEIT,
}


def ban_on(
    resolution: Resolution, order: Order, verb: Verb, entering: str | None = None, faction: str = ""
) -> Spell | None:
    """Of several, the harshest. `faction` is that of a passenger who enters."""
    if not resolution.position.state.spells:
        return None
    spells = [one for one in spells_on(resolution, resolution.units[order.unit]) if one.effect.verb == verb]
    spells += [
        one for one in spells_in(resolution, entering or "", faction or order.faction) if one.effect.verb == "enter"
    ]
    bans = (one for one in spells if one.effect.kind == "ban")
    return max(bans, key=lambda ban: list(_FAULTS).index(ban.effect.policy), default=None)


def enforce(resolution: Resolution, order: Order, ban: Spell | None) -> Fault | None:
    """For an action that is valid in every other way."""
    if ban is None or resolution.forgives(order, fault := _FAULTS[ban.effect.policy]):
        return None
    resolution.record(broken := steps.BanBroken("abilities.N2", order.box, order.action, ban))
    if fault is Fault.FORFEIT:
        resolution.caught.setdefault(order.unit, broken)
    elif fault is Fault.SENT_BACK and order.unit not in resolution.sent_back:
        resolution.sent_back.add(order.unit)
        resolution.questions.append(SentBack(order.box))
    return fault
