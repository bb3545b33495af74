"""What comes of an action that breaks a ban (N2, X10)."""

from voevoda.war.rules.abilities.spells import spells_in_sector, spells_on_unit
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.ability import Policy, Verb
from voevoda.war.rules.model.facts import Spell
from voevoda.war.rules.model.faults import Fault
from voevoda.war.rules.model.rulings import SentBack
from voevoda.war.rules.turn.resolution import Order, Resolution

# The mildest policy comes first.
_FAULT_BY_POLICY: dict[Policy | None, Fault] = {
    "explicit": Fault.BANNED,
    "forgiving": Fault.SENT_BACK,
    "unforgiving": Fault.FORFEIT,
}


def harshest_ban(
    resolution: Resolution, order: Order, verb: Verb, entering: str | None = None, faction: str = ""
) -> Spell | None:
    """Return the harshest ban that this order would break, if there is any.

    `entering` is the sector that the action enters. If a passenger enters it, `faction` is the passenger's.
    """
    if not resolution.position.state.spells:
        return None
    on_unit = spells_on_unit(resolution, resolution.units[order.unit])
    on_sector = spells_in_sector(resolution, entering or "", faction or order.faction)
    spells = [spell for spell in on_unit if spell.effect.verb == verb]
    spells += [spell for spell in on_sector if spell.effect.verb == "enter"]
    bans = (spell for spell in spells if spell.effect.kind == "ban")
    return max(bans, key=_harshness, default=None)


def _harshness(ban: Spell) -> int:
    return list(_FAULT_BY_POLICY).index(ban.effect.policy)


def enforce_ban(resolution: Resolution, order: Order, ban: Spell | None) -> Fault | None:
    """Record that the order breaks the ban, and return the fault, unless there is no ban or the master forgives it.

    Call it only for an action that is valid in every other way (X10).
    """
    if ban is None:
        return None
    fault = _FAULT_BY_POLICY[ban.effect.policy]
    if resolution.forgives(order, fault):
        return None
    broken = steps.BanBroken("abilities.N2", order.box, order.action, ban)
    resolution.record(broken)
    if fault is Fault.FORFEIT:
        resolution.new_forfeits.setdefault(order.unit, broken)
    elif fault is Fault.SENT_BACK and order.unit not in resolution.sent_back:
        resolution.sent_back.add(order.unit)
        resolution.questions.append(SentBack(order.box))
    return fault
