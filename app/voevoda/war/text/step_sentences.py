"""Describes each step of a turn in a sentence."""

from typing import assert_never

from voevoda.base.language import _, ngettext
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.cards import Action, Card, Nonsense
from voevoda.war.rules.model.facts import Finding, HiddenUnitFinding, UnitFinding
from voevoda.war.rules.model.goods import COINS
from voevoda.war.rules.model.steps import Step
from voevoda.war.rules.orders.writer import write_action
from voevoda.war.text.ability_step_sentences import AbilityStep, describe_ability_step
from voevoda.war.text.deeds import stance_name
from voevoda.war.text.names import Names, comma_list
from voevoda.war.text.reasons import why_skipped, why_void
from voevoda.war.text.rulings import describe_ruling


def action_as_written(action: Action) -> str:
    """Return an action as a player writes it. A box that is not an order is quoted as it was typed."""
    return action.text if isinstance(action, Nonsense) else write_action(action)


def card_as_written(card: Card) -> str:
    """Return all the actions of a card as a player writes them, or say that it is empty."""
    return comma_list(map(action_as_written, card.actions)) or _("an empty card")


def describe_step(step: Step, names: Names) -> str:
    """Return the sentence for one step.

    It is empty for a step that is only bookkeeping. A battle gets only its title, and `battles` has the rest.
    """
    if isinstance(step, AbilityStep):
        return describe_ability_step(step, names)
    match step:
        case steps.BoxStep():
            return _describe_box_step(step, names)
        case steps.StageBegan():
            return _stage_title(step)
        case steps.Overruled():
            return describe_ruling(step.ruling, names)
        case steps.Revealed():
            return _describe_revealing(step, names)
        case steps.Stopped(by="fort"):
            return _("{unit} is stopped by the fort in {sector}.", unit=step.unit, sector=names.sector(step.at))
        case steps.Stopped():
            return _("{unit} meets the enemy in {sector} and stops.", unit=step.unit, sector=names.sector(step.at))
        case steps.Battle():
            return names.battle(step.place)
        case steps.Captured():
            return _(
                "{county} changes hands. New holder: {faction}; before: {former}.",
                county=names.sector(step.county),
                faction=names.faction(step.faction),
                former=names.faction(step.former),
            )
        case steps.Razed(enterprises=()):
            return _("{county} is pillaged, but has no enterprises to lose.", county=names.sector(step.county))
        case steps.Razed():
            lost = comma_list(step.enterprises)
            return _("{county} is pillaged. Destroyed: {lost}.", county=names.sector(step.county), lost=lost)
        case steps.Earned() | steps.Worked() | steps.StoodIdle() | steps.PaidUpkeep() | steps.Unpaid():
            return _describe_account_step(step, names)
        case _:
            return _describe_closing_step(step, names)


def _describe_account_step(
    step: steps.Earned | steps.Worked | steps.StoodIdle | steps.PaidUpkeep | steps.Unpaid, names: Names
) -> str:
    """Describe a step of income or upkeep (E4, E7, E8)."""
    account = names.account(step.faction, step.person)
    match step:
        case steps.Earned():
            amount = names.goods({COINS: step.amount} | step.stock)
            return _("{faction} has an income of {amount}.", faction=account, amount=amount)
        case steps.Worked():
            amount = names.goods(step.income, signed=True)
            return _("“{name}” in {county} works: {amount}.", name=step.name, county=step.county, amount=amount)
        case steps.StoodIdle():
            return _(
                "“{name}” in {county} stands idle, for want of what it takes: {amount}.",
                name=step.name,
                county=step.county,
                amount=names.goods(step.takes),
            )
        case steps.PaidUpkeep():
            return _(
                "{payer} pays the upkeep of {units}: {amount}.",
                payer=account,
                units=comma_list(step.units),
                amount=names.goods(step.upkeep),
            )
        case steps.Unpaid():
            return _("The upkeep of {unit} is not paid: {amount}.", unit=step.unit, amount=names.goods(step.upkeep))


def _describe_closing_step(
    step: steps.Disbanded | steps.PactBegan | steps.LostSight | steps.TurnEnded, names: Names
) -> str:
    """Describe one of the steps with which a turn ends."""
    match step:
        case steps.Disbanded(rule="war.E8"):
            return _("{unit} is disbanded, since it is unpaid.", unit=step.unit)
        case steps.Disbanded(rule="war.S1"):
            return _("{unit} is lost with the fleet that carried it.", unit=step.unit)
        case steps.Disbanded():
            return _("{unit} is disbanded, for want of a barracks or a shipyard.", unit=step.unit)
        case steps.PactBegan(pact=pact):
            terms = f"{names.side((pact.one, pact.other))}: {stance_name(pact.stance)}"
            return _("{pact}, from the next turn", pact=terms) + "."
        case steps.LostSight() | steps.TurnEnded():
            return ""
        case _:
            assert_never(step)


def _stage_title(step: steps.StageBegan) -> str:
    return {
        "global": _("Global operations"),
        "phase": _("Phase {number}", number=step.phase),
        "borders": _("Battles on borders"),
        "ambushes": _("Ambushes"),
        "battles": _("Battles in sectors"),
        "captures": _("Captures"),
        "pillage": _("Pillage"),
        "income": _("Income"),
    }[step.stage]


def _describe_box_step(step: steps.BoxStep, names: Names) -> str:
    """Describe what came of one box on a card."""
    unit = names.head(step.box.head)
    match step:
        case steps.Waited():
            return _("{unit} waits.", unit=unit)
        case steps.Voided():
            action = action_as_written(step.action)
            return _("{unit}: “{action}” is void: {why}.", unit=unit, action=action, why=why_void(step))
        case steps.Skipped():
            action = action_as_written(step.action)
            return _("{unit}: “{action}” is not carried out: {why}.", unit=unit, action=action, why=why_skipped(step))
        case steps.Moved(rule="abilities.X14"):
            to = names.sector(step.to)
            return _("{unit} moves by its zone from {origin} to {to}.", unit=unit, origin=step.origin, to=to)
        case steps.Moved():
            return _("{unit} moves from {origin} to {to}.", unit=unit, origin=step.origin, to=names.sector(step.to))
        case steps.MetOnBorder():
            return _(
                "{unit} leaves {origin} for {to} and meets the enemy on the border.",
                unit=unit,
                origin=step.origin,
                to=names.sector(step.towards),
            )
        case steps.Boarded():
            sector = names.sector(step.sector)
            return _("{unit} boards {fleet} in {sector}.", unit=unit, fleet=step.fleet, sector=sector)
        case steps.Loaded(passenger=None):
            return _("{unit} is ready to load, but nobody boards.", unit=unit)
        case steps.Loaded():
            return _("{unit} takes {passenger} aboard.", unit=unit, passenger=step.passenger)
        case steps.Landed():
            county = names.sector(step.county)
            return _("{unit} lands {passenger} in {county}.", unit=unit, passenger=step.passenger, county=county)
        case steps.PillageBegun():
            return _(
                "{unit} pillages {county}: its enterprises will be destroyed at the end of turn {turn}.",
                unit=unit,
                county=names.sector(step.county),
                turn=step.due,
            )
        case steps.HidItself():
            return _("{unit} hides in {sector}.", unit=unit, sector=names.sector(step.at))
    return _describe_operation_step(step, unit, names)


def _describe_operation_step(step: steps.BoxStep, unit: str, names: Names) -> str:
    """Describe the playing of an operation, or one of its effects."""
    match step:
        case steps.Played():
            card = write_action(step.play)
            operation = names.operation(step.operation)
            return _("{unit} plays {card} ({operation}).", unit=unit, card=card, operation=operation)
        case steps.ActionsGranted():
            return ngettext("{unit} gains {n} action.", "{unit} gains {n} actions.", step.amount, unit=unit)
        case steps.Boosted(effect="attack"):
            return _("{unit} has +{amount} this turn while it attacks.", unit=unit, amount=step.amount)
        case steps.Boosted():
            return _("{unit} has +{amount} this turn while it defends.", unit=unit, amount=step.amount)
        case steps.Breached():
            return _("The fort in {county} is breached, and counts as 0 this turn.", county=names.sector(step.county))
        case steps.Camouflaged(sector=""):
            return _("Hidden by the card: {units}.", units=comma_list(step.units) or _("nobody"))
        case steps.Camouflaged(units=()):
            return _("Nobody in {sector} could be hidden.", sector=names.sector(step.sector))
        case steps.Camouflaged():
            return _("Hidden in {sector}: {units}.", sector=names.sector(step.sector), units=comma_list(step.units))
        case steps.Scouted():
            return describe_finding(step.finding, names)
        case steps.Sabotaged():
            return _(
                "Sabotage in {county}: “{name}” stands idle through turn {turn}.",
                county=names.sector(step.county),
                name=step.name,
                turn=step.until,
            )
        case steps.FoundNothing(rule="abilities.X3"):
            return _("The card finds nothing of what was named.")
    # All that is left is a built-in operation's `FoundNothing`.
    return _("The operation finds nothing, and the card is spent.")


def describe_finding(finding: Finding, names: Names) -> str:
    """Return what scouting has found out about a unit or a sector."""
    if isinstance(finding, UnitFinding):
        kind = names.kind(finding.kind)
        return _(
            "Scouted {unit}: {kind}, strength {strength}.", unit=finding.unit, kind=kind, strength=finding.strength
        )
    if isinstance(finding, HiddenUnitFinding):
        return _(
            "A hidden unit of the faction “{faction}” was found in {sector}: {unit}.",
            faction=names.faction(finding.faction),
            sector=names.sector(finding.sector),
            unit=finding.unit,
        )
    if not finding.enterprises:
        return _("Scouted {sector}: no enterprises.", sector=names.sector(finding.sector))
    enterprises = comma_list(names.enterprise(name, kind) for name, kind in finding.enterprises)
    return _("Scouted {sector}. Enterprises: {found}.", sector=names.sector(finding.sector), found=enterprises)


def _describe_revealing(step: steps.Revealed, names: Names) -> str:
    unit = step.unit
    sector = names.sector(step.at)
    return {
        "moved": _("{unit} comes out of hiding to move.", unit=unit),
        "ferry": _("{unit} is revealed by the boarding or landing.", unit=unit),
        "pillage": _("{unit} comes out of hiding to pillage.", unit=unit),
        "found": _("{unit} was hidden in {sector}, and is found.", unit=unit, sector=sector),
        "ambush": _("{unit} springs an ambush in {sector}.", unit=unit, sector=sector),
    }[step.cause]
