"""The sentences for the steps of movement, combat and spying."""

from voevoda.base.language import _
from voevoda.realm.rules.economy.accounts import PEOPLE
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.goods import added
from voevoda.realm.rules.model.steps import Step
from voevoda.realm.text.battles import describe_battle
from voevoda.realm.text.deeds import describe_mission_outcome
from voevoda.realm.text.faults import describe_fault
from voevoda.realm.text.names import Names, format_cell, format_number, order_word

# Movement


def describe_movement_step(step: Step, names: Names) -> str:
    """Tell of forces that move, regroup, settle or are lost. For any other step, return an empty string."""
    match step:
        case steps.Moved():
            return f"{names.thing(step.code)}: {format_cell(step.origin)} → {format_cell(step.to)}."
        case steps.Halted():
            return _describe_halt(step, names)
        case steps.Regrouped():
            return _describe_regrouping(step, names)
        case steps.Founded():
            return _("A city is founded at {cell}: {city}.", cell=format_cell(step.at), city=f"{step.name} {step.city}")
        case steps.FoundingFailed():
            cause = describe_fault(step.fault, names)
            return _(
                "{who} comes to {cell}, and founds no city. {cause}",
                who=names.thing(step.unit),
                cell=format_cell(step.at),
                cause=cause,
            )
        case steps.Rerouted():
            return _("{who} finds another way.", who=names.thing(step.code))
        case steps.Advanced():
            return _("{who} enters {cell}.", who=names.thing(step.code), cell=format_cell(step.to))
        case steps.Withdrew():
            return _("{who} withdraws to {cell}.", who=names.thing(step.code), cell=format_cell(step.to))
        case steps.Lost():
            return _describe_loss(step, names)
        case steps.Rehomed() if step.city:
            return _("{city} now supports {codes}.", city=names.thing(step.city), codes=", ".join(step.codes))
        case steps.Rehomed():
            return _("No city is left to support {codes}.", codes=", ".join(step.codes))
    return ""


def _describe_halt(step: steps.Halted, names: Names) -> str:
    who = names.thing(step.code)
    ahead = format_cell(step.before)
    match step.cause:
        case "impassable":
            return _("{who} cannot enter {cell}, and its route ends.", who=who, cell=ahead)
        case "neutral":
            return _("{who} waits: another state holds {cell}.", who=who, cell=ahead)
        case "enemy":
            return _("{who} stops before the enemy at {cell}.", who=who, cell=ahead)
        case "danger":
            return _("{who} waits: an armed enemy is next to {cell}.", who=who, cell=ahead)
        case "time":
            return _("{who} stops before {cell}, as the turn ends.", who=who, cell=ahead)


def _describe_regrouping(step: steps.Regrouped, names: Names) -> str:
    action = {"joined": _("Joining"), "split": _("Splitting"), "loaded": _("Loading"), "landed": _("Landing")}[step.how]
    who = ", ".join(step.codes)
    if step.force:
        who += f" → {names.thing(step.force)}"
    return _("{what} at {cell}: {who}.", what=action, cell=format_cell(step.at), who=who)


def _describe_loss(step: steps.Lost, names: Names) -> str:
    lost = f"{names.building(step.kind)} {step.code}" if step.kind else names.thing(step.code)
    cell = format_cell(step.at)
    return {
        "disbanded": _("{what}, at {cell}: disbanded.", what=lost, cell=cell),
        "unpaid": _("{what}, at {cell}: lost for want of upkeep.", what=lost, cell=cell),
        "crewless": _("{what}, at {cell}: sunk for want of a crew.", what=lost, cell=cell),
        "perished": _("{what}, at {cell}: perished.", what=lost, cell=cell),
        "sunk": _("{what}, at {cell}: sunk.", what=lost, cell=cell),
        "quit": _("{what}, at {cell}: quit, being unpaid.", what=lost, cell=cell),
        "demolished": _("{what}, at {cell}: demolished.", what=lost, cell=cell),
        "deserted": _("{what}, at {cell}: deserted.", what=lost, cell=cell),
        "razed": _("{what}, at {cell}: razed.", what=lost, cell=cell),
    }[step.cause]


# Combat


def describe_combat_step(step: Step, names: Names) -> str:
    """Tell of a battle, or of what is taken or destroyed in war. For any other step, return an empty string."""
    match step:
        case steps.Battle():
            return describe_battle(step, names)
        case steps.MilitiaLost():
            lost = names.goods(added({PEOPLE: step.people}, step.goods))
            return _("{city}: the militia has lost {goods}.", city=names.thing(step.city), goods=lost)
        case steps.Captured():
            return _describe_taking(f"{step.name} {step.city}", step, names)
        case steps.Seized():
            return _describe_taking(f"{names.thing(step.caravan)} ({names.goods(step.goods)})", step, names)
        case steps.Sacked():
            return _describe_sack(step, names)
        case steps.Wrecked():
            return _(
                "{who} destroys at {cell}: {what}.",
                who=names.thing(step.force),
                cell=format_cell(step.at),
                what=names.improvement(step.improvement),
            )
        case steps.TreasuryLost():
            return _("The treasury, {amount}, is lost with the Palace.", amount=step.amount)
    return ""


def _describe_taking(prize: str, step: steps.Captured | steps.Seized, names: Names) -> str:
    return _(
        "{what} is taken at {cell}: {former} → {owner}.",
        what=prize,
        cell=format_cell(step.at),
        former=names.state(step.former),
        owner=names.state(step.owner),
    )


def _describe_sack(step: steps.Sacked, names: Names) -> str:
    event = {"capture": _("capture"), "pillage": _("pillage"), "destroy": _("destruction")}[step.event]
    losses = names.goods({PEOPLE: step.people} | step.goods)
    if buildings := names.buildings(step.buildings):
        losses += f"; {buildings}"
    return _("{city}, losses by {event}: {goods}.", city=names.thing(step.city), event=event, goods=losses)


# Spying


def describe_spy_step(step: Step, names: Names) -> str:
    """Tell of a spy's mission or hunt. For any other step, return an empty string."""
    match step:
        case steps.Spied():
            return _describe_mission(step, names)
        case steps.SpiedOn():
            return _describe_intrusion(step, names)
        case steps.Hunted():
            return _describe_hunt(step, names)
    return ""


def _describe_mission(step: steps.Spied, names: Names) -> str:
    """Tell a mission as the spy's owner learns of it."""
    outcome = describe_mission_outcome(success=step.success, detected=step.detected)
    if step.gain:
        gain = names.technology(step.gain) if step.mission == "steal" else names.building(step.gain)
        outcome += f", {gain}"
    sentence = f"{names.thing(step.spy)}, {order_word('mission', step.mission)}, {names.thing(step.city)}: {outcome}."
    if step.facts:
        sentence += f" {_describe_city_facts(step.facts, names)}"
    return sentence


def _describe_city_facts(facts: steps.CityFacts, names: Names) -> str:
    return _(
        "Residents {people}, morale {morale}, health {health}, tax {tax}%. Stores: {goods}. Buildings: {buildings}.",
        people=facts.people,
        morale=format_number(facts.morale),
        health=format_number(facts.health),
        tax=facts.tax,
        goods=names.goods(facts.goods),
        buildings=names.buildings(facts.buildings) or "—",
    )


def _describe_intrusion(step: steps.SpiedOn, names: Names) -> str:
    """Tell a mission as its victim learns of it."""
    city = names.thing(step.city)
    if step.mission == "steal":
        sentence = _("{city}: a spy has stolen a technology: {what}.", city=city, what=names.technology(step.loss))
    elif step.mission == "sabotage":
        sentence = _("{city}: a spy has destroyed a building: {what}.", city=city, what=names.building(step.loss))
    else:
        sentence = _("{city}: a spy has been here.", city=city)
    if step.culprit:
        sentence += " " + _("The trail leads to: {state}.", state=names.state(step.culprit))
    return sentence


def _describe_hunt(step: steps.Hunted, names: Names) -> str:
    hunter = f"{step.spy}, {names.state(step.owner)},"
    target = f"{step.target}, {names.state(step.target_owner)},"
    if step.killed:
        return _("Spy {spy} kills spy {target} at {cell}.", spy=hunter, target=target, cell=format_cell(step.at))
    return _("Spy {target} escapes from spy {spy} at {cell}.", spy=hunter, target=target, cell=format_cell(step.at))
