"""Says why an action was void, or was left undone."""

from voevoda.base.language import _
from voevoda.war.rules.model.cards import Nonsense
from voevoda.war.rules.model.faults import Fault
from voevoda.war.rules.model.steps import Skipped, Voided


def why_void(step: Voided) -> str:
    """Return a clause that gives the fault of a void action."""
    if step.fault is Fault.NONSENSE and isinstance(step.action, Nonsense) and step.action.lost_its_sector:
        return _("the map has been changed there")
    at = step.at or ""
    return {
        Fault.SPOILED: _("an earlier action on the card was void"),
        Fault.NONSENSE: _("it is not an order"),
        Fault.BY_RULING: _("the master ruled so"),
        Fault.NOT_FOR_ITS_KIND: _("a unit of its kind cannot do that"),
        Fault.NOT_LINKED: _("that sector is not adjacent to {at}", at=at),
        Fault.OUT_OF_ZONE: _("neither a link nor the unit's zone leads there from {at}", at=at),
        Fault.WRONG_TERRAIN: _("fleets keep to the sea, and other units to the land"),
        Fault.ALREADY_THERE: _("the unit is already there"),
        Fault.NO_ESCORT: _("a siege engine cannot attack without an army of its own faction"),
        Fault.NO_SEA_NAMED: _("no sea sector is named"),
        Fault.SEA_NOT_LINKED: _("that sea sector is not adjacent to {at}", at=at),
        Fault.NO_BERTH: _("no fleet there was free to take the unit aboard"),
        Fault.NO_PASSENGER: _("the fleet has no passenger"),
        Fault.JUST_BOARDED: _("a unit cannot land in the turn in which it boarded"),
        Fault.NO_SHORE: _("no county to land in was chosen"),
        Fault.SHORE_NOT_LINKED: _("the county to land in is not adjacent to {at}", at=at),
        Fault.GUEST_STAYS: _("the other faction's passenger could not or would not land there"),
        Fault.NOT_AN_ENEMY: _("the holder of {at} is not an enemy", at=at),
        Fault.NOT_A_COUNTY: _("there is nothing to pillage at sea"),
        Fault.FOREIGN_CARD: _("the card belongs to another faction"),
        Fault.SPENT_CARD: _("the card is already spent"),
        Fault.WRITTEN_TWICE: _("the same card is written more than once this turn"),
        Fault.CANNOT_PLAY: _("a unit of its kind cannot play operations"),
        Fault.SECOND_CARD: _("a unit plays only one card a turn"),
        Fault.WRONG_TARGET: _("the target is missing, or is not one that this operation can be played on"),
        Fault.NO_FORT: _("there is no fort there"),
        Fault.OUT_OF_REACH: _("the target is out of reach"),
        Fault.NO_GRID: _("its zone goes in one direction, and this map has no directions"),
        Fault.NO_ENERGY: _("there is too little energy"),
        Fault.WRONG_PRICE: _("the card does not have that price"),
        Fault.INTERRUPTED: _("nothing may come between a card's repeats"),
        Fault.STALE_SUBJECT: _("a repeat needs fresh targets"),
        Fault.AUTOMATIC: _("the card works by itself, and is not played"),
        Fault.NOT_OWNER: _("only an owner of the card can play it"),
        Fault.ONLY_ON_FORM: _("the card is played only on the global form"),
        Fault.NOT_ON_FORM: _("the card is played only by a unit"),
        Fault.BANNED: _("it is banned"),
        Fault.SENT_BACK: _("something prevents it, and the card was not rewritten"),
        Fault.FORFEIT: _("it breaks a secret ban, so the unit loses its turn"),
        Fault.DISCARDED: _("the whole card is discarded"),
    }[step.fault]


def why_skipped(step: Skipped) -> str:
    """Return a clause that says why an action was not carried out."""
    return {
        "allowance": _("the unit has no action left for it"),
        "stopped": _("the unit is stopped"),
        "aboard": _("the unit is aboard a fleet"),
        "landed": _("the unit does nothing more after landing"),
        "displaced": _("a card has moved the unit"),
        "destroyed": _("the unit is destroyed"),
    }[step.cause]
