"""Describes each step that comes of an ability card in a sentence."""

from typing import assert_never

from voevoda.base.language import _
from voevoda.war.rules.model import steps
from voevoda.war.rules.orders.writer import write_action
from voevoda.war.text.abilities import condition_names, describe_spell, policy_names
from voevoda.war.text.names import Names, comma_list

AbilityStep = (
    steps.Paid | steps.Fired | steps.Cast | steps.Asked | steps.BanBroken | steps.Lingers | steps.Displaced
    | steps.Torn | steps.ItemMoved | steps.ItemDropped | steps.Lapsed | steps.Energised
    | steps.Weakened | steps.Destroyed
)  # fmt: skip


def describe_ability_step(step: AbilityStep, names: Names) -> str:
    """Return the sentence for one step of an ability card."""
    match step:
        case steps.Paid():
            return _("Energy paid for #{serial}: {amount}.", serial=step.serial, amount=step.amount)
        case steps.Energised():
            return _("{faction}: energy +{amount}.", faction=names.faction(step.faction), amount=step.amount)
        case steps.Fired():
            card = f"#{step.serial} ({names.operation(step.operation)})"
            if step.condition is None:
                return _("{unit}: the passive card {card} is at work.", unit=names.head(step.box.head), card=card)
            cause = condition_names()[step.condition]
            return _(
                "{unit}: {card} fires, because {condition}.", unit=names.head(step.box.head), card=card, condition=cause
            )
        case steps.Cast(spell=spell):
            return f"#{spell.serial} ({names.faction(spell.faction)}) → {describe_spell(spell)}"
        case steps.Lingers(spell=spell):
            card = f"#{spell.serial} ({names.faction(spell.faction)})"
            return _("{card} is still at work. {what}", card=card, what=describe_spell(spell))
        case steps.Asked():
            return _("{card} asks the master: “{text}”", card=write_action(step.play), text=step.text)
        case steps.BanBroken(spell=spell):
            return _(
                "{unit}: “{action}” breaks the ban of #{serial} ({faction}): {policy}.",
                unit=names.head(step.box.head),
                action=write_action(step.action),
                serial=spell.serial,
                faction=names.faction(spell.faction),
                policy=policy_names()[spell.effect.policy or "explicit"],
            )
        case steps.Displaced():
            return _(
                "A card{cards} moves {unit} from {origin} to {to}.",
                cards=_serials_in_brackets(step.serials),
                unit=step.unit,
                origin=step.origin,
                to=names.sector(step.to),
            )
        case steps.Weakened():
            return _(
                "A card{cards} weakens {unit} for good: its strength falls from {was} to {strength}.",
                cards=_serials_in_brackets(step.serials),
                unit=step.unit,
                was=step.was,
                strength=step.strength,
            )
        case steps.Destroyed():
            return _describe_destruction(step, names)
        case steps.Torn():
            return _(
                "Cards{cards} send {unit} to different places, so nothing comes of it.",
                cards=_serials_in_brackets(step.serials),
                unit=step.unit or step.item,
            )
        case steps.ItemMoved():
            return _describe_item_move(step, names) + _serials_in_brackets(step.serials) + "."
        case steps.ItemDropped():
            return _(
                "With the end of {unit}, the item {item} is left in {sector}.",
                unit=step.unit,
                item=f"{step.item} ({step.name})",
                sector=names.sector(step.at),
            )
        case steps.Lapsed():
            name = names.operation(step.operation)
            return _("#{serial} ({name}) is lost with its last owner.", serial=step.serial, name=name)
        case _:
            assert_never(step)


def _serials_in_brackets(serials: tuple[str, ...]) -> str:
    """Return a text such as " (#K1, #K2)", or an empty one where the reader is not told which cards they were."""
    if not serials:
        return ""
    cards = comma_list(f"#{serial}" for serial in serials)
    return f" ({cards})"


def _describe_destruction(step: steps.Destroyed, names: Names) -> str:
    cards = _serials_in_brackets(step.serials)
    sector = names.sector(step.at)
    match step.cause:
        case "card":
            return _("A card{cards} destroys {unit} in {sector}.", cards=cards, unit=step.unit, sector=sector)
        case "weakness":
            return _(
                "A card{cards} leaves {unit} no strength, and it is destroyed in {sector}.",
                cards=cards,
                unit=step.unit,
                sector=sector,
            )
        case "fleet":
            return _("{unit} is lost with the fleet that carried it.", unit=step.unit)


def _describe_item_move(step: steps.ItemMoved, names: Names) -> str:
    """Say where an item has gone, as far as the step shows. A faction's copy of the step may have parts left out."""
    item = f"{step.item} ({step.name})"
    if step.unit:
        return _("{unit} now carries the item {item}", item=item, unit=step.unit)
    if step.at:
        return _("The item {item} now lies in {sector}", item=item, sector=names.sector(step.at))
    if step.giver:
        return _("{unit} no longer carries the item {item}", item=item, unit=step.giver)
    return _("The item {item} is handed over", item=item)
