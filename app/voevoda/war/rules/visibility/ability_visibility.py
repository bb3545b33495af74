"""What a faction is told of ability cards, its own and others' (N1, N2, X11)."""

from collections.abc import Container, Iterable

import msgspec
from msgspec.structs import replace

from voevoda.base.codes import in_code_order
from voevoda.war.rules.abilities.spells import touches
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.ability import WITH_AMOUNT, Effect
from voevoda.war.rules.model.facts import Item, Spell
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.model.steps import Step
from voevoda.war.rules.visibility.view import Held


def held_by(game: Game, faction: str) -> dict[str, Held]:
    cards = game.state.cards
    own = (s for s, card in cards.items() if card.faction == faction and card.operation in game.rules.abilities)
    return {
        serial: Held(game.operation_of(serial), game.owners_of(serial), cards[serial].bonuses, cards[serial].is_lasting)
        for serial in in_code_order(own)
        if not cards[serial].spent
    }


def items_seen(game: Game, faction: str | None, sight: Container[str] | None) -> dict[str, Item]:
    """An item is seen where a unit would be. With no sight, it is the master who looks."""
    state, seen = game.state, {}
    for code in in_code_order(state.items):
        item, at = state.items[code], state.place_of(state.items[code])
        bearer = state.units.get(item.bearer or "")
        if (
            sight is None
            or (bearer and bearer.faction == faction)
            or (at in sight and (not bearer or bearer.in_the_open))
        ):
            seen[code] = replace(item, at=at)
    return seen


def _own_spell(game: Game, spell: Spell, own: Container[str]) -> Spell:
    """Where others stood in the middle of a turn is their secret, and on squares a zone's shape would tell it."""
    is_named = spell.effect.target == "unit" and spell.effect.touches != "own"
    units = spell.units if is_named else tuple(code for code in spell.units if code in own)
    return replace(
        spell, units=units, sectors=() if spell.effect.target == "zone" and game.board.grid else spell.sectors
    )


def _is_over(spell: Spell, own: Container[str]) -> bool:
    """One that lay on a faction's own units ends with them. Of others' deaths it may not know."""
    return spell.effect.touches == "own" and bool(spell.units) and not any(code in own for code in spell.units)


def _felt(game: Game, spell: Spell, faction: str, own: Container[str]) -> Spell | None:
    effect, units = spell.effect, tuple(code for code in spell.units if code in own)
    is_announced = effect.kind == "allow" or effect.policy == "explicit"
    sectors = spell.sectors * (is_announced and touches(game.stances, effect.touches, spell.faction, faction))
    if not (is_announced or effect.kind in WITH_AMOUNT) or not (units or sectors):
        return None
    bare = Effect(effect.kind, "unit" if units else "sector", "own", effect.amount, verb=effect.verb)
    return Spell("", "", bare, units, sectors, spell.until)


def felt_by(game: Game, faction: str, spells: Iterable[Spell]) -> tuple[Spell, ...]:
    """Others' effects, with no word of whose they are. Sorted, since their order would hint at it."""
    own = {code for code, unit in game.state.units.items() if unit.faction == faction}
    felt = (_felt(game, spell, faction, own) for spell in spells if spell.faction != faction)
    return tuple(sorted(filter(None, felt), key=msgspec.json.encode))


def known_to(game: Game, faction: str, spells: tuple[Spell, ...]) -> tuple[Spell, ...]:
    if not spells:
        return ()
    own = {code for code, unit in game.state.units.items() if unit.faction == faction}
    mine = (_own_spell(game, one, own) for one in spells if one.faction == faction and not _is_over(one, own))
    return (*mine, *felt_by(game, faction, spells))


def own_step(game: Game, step: Step, own: Container[str]) -> Step | None:
    """One of a faction's own boxes, without what it would tell of others."""
    match step:
        case steps.Cast():
            return replace(step, spell=_own_spell(game, step.spell, own))
        case steps.Camouflaged():
            return replace(step, units=tuple(code for code in step.units if code in own))
        case steps.Sabotaged(rule="abilities.X8"):
            return None  # it names an enterprise that the player did not
    return step


def news_of(game: Game, step: Step, faction: str, own: Container[str]) -> Step | None:
    """A step that belongs to no box, if it concerns the faction."""
    if isinstance(step, steps.Displaced | steps.Torn | steps.ItemMoved):
        serials = tuple(serial for serial in step.serials if game.state.cards[serial].faction == faction)
    match step:
        case steps.Displaced() if step.unit in own:
            return replace(step, serials=serials)
        case steps.Torn() if serials and (step.item or step.unit in own):
            return replace(step, serials=serials)
        case steps.ItemMoved() if serials or step.unit in own or step.giver in own:
            giver, unit = (code if code in own else None for code in (step.giver, step.unit))
            is_placed = unit or (serials and step.unit is None)
            return replace(step, giver=giver, unit=unit, at=step.at if is_placed else "", serials=serials)
        case steps.ItemDropped() if step.unit in own:
            return step
        case steps.Lapsed() if step.faction == faction:
            return step
    return None
