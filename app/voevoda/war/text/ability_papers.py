"""What ability cards put on paper: their part of a report, their faces, and the slip for a card that is sent back."""

from collections.abc import Iterator, Sequence

from voevoda.base.codes import in_code_order
from voevoda.base.language import _
from voevoda.documents.model import Document, Line
from voevoda.war.rules.abilities.notation.tags import write_tags
from voevoda.war.rules.abilities.reach import sectors_to_travel_to, travel_zones
from voevoda.war.rules.abilities.sketch import Sketch
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.ability import Ability
from voevoda.war.rules.model.cards import Card
from voevoda.war.rules.model.facts import LedgerLine, Spell
from voevoda.war.rules.visibility.view import HeldAbility, Report, Token, View
from voevoda.war.text.abilities import describe_ability, describe_spell, writing_pattern
from voevoda.war.text.content import CardFace, Diagram, WarDocument, heading_for, title_for_turn
from voevoda.war.text.ledgers import LedgerRow
from voevoda.war.text.names import Names, comma_list
from voevoda.war.text.step_sentences import action_as_written, card_as_written, describe_step

# These steps belong to no card of the faction's, or change a unit for good, so they are told at the top of its report.
_NEWS_STEPS = (steps.Torn, steps.ItemMoved, steps.ItemDropped, steps.Lapsed, steps.Weakened)

_MOST_MOVES_HINTED = 16  # on an order card, of the sectors to which a zone leads


def ability_notices(report: Report) -> Iterator[Line]:
    """Yield the lines for the top of a report: what others' cards do to the faction, and news of items (N1, N2)."""
    for spell in report.spells:
        if not spell.faction:  # the reader is never told whose card it was (X11)
            yield Line(describe_spell(spell), _lead_for_foreign(spell))
    lost_units = {token.code for token in report.lost}
    for spell in report.felt:
        has_ended = spell.until == report.turn or not lost_units.isdisjoint(spell.units)
        if has_ended:
            yield Line(describe_spell(spell), _("In the turn just played:"))
    names = Names(report.view)
    for event in report.events:
        if isinstance(event, _NEWS_STEPS):
            yield Line(describe_step(event, names))


def _lead_for_foreign(spell: Spell) -> str:
    match spell.effect.kind:
        case "allow" | "travel":
            return _("Now allowed:")
        case "ban":
            return "⚠ " + _("Ban:")
    return _("Another's card:")


def zone_move_hints(report: Report, token: Token) -> list[Line]:
    """Return the line for a unit's order card on where else a zone lets it move, if it has such a zone (X14)."""
    zones = travel_zones(report.spells, token.code)
    if not zones or token.aboard:
        return []
    view = report.view
    others = (other for other in view.tokens.values() if other.code != token.code)
    occupied = {other.at for other in others if not other.hidden and not other.aboard}
    reached = sectors_to_travel_to(zones, view.board, view.rules.kinds[token.kind], token.at, occupied)
    codes = in_code_order(reached - view.board.neighbours[token.at])
    text = comma_list(codes[:_MOST_MOVES_HINTED]) or "—"
    if len(codes) > _MOST_MOVES_HINTED:
        text += "…"
    return [Line(text, _("By the zone {zone}:", zone=comma_list(map(str, zones))))]


def describe_holding_terms(held: HeldAbility) -> list[str]:
    """Return sentences on how a faction holds a card: its owners, whether use spends it, and its bonuses."""
    sentences = []
    if held.owners:
        sentences.append(_("Owners: {units}.", units=comma_list(held.owners)))
    if not held.is_tied:
        sentences.append(_("It is spent by use."))
    elif not held.ability.tags.is_automatic:
        sentences.append(_("It is not spent by use."))
    if bonuses := [bonus.name for bonus in held.ability.bonuses if bonus.key in held.bonuses]:
        sentences.append(_("Bonuses, counted in: {names}.", names=comma_list(bonuses)))
    return sentences


def write_tags_and_zone(ability: Ability) -> str:
    """Return the card's tags and zone, in the notation."""
    return f"{write_tags(ability.tags)} {ability.zone or ''}".strip()


def item_lines(view: View) -> list[Line]:
    """Return one line that lists the items in sight, or no line if there are none."""
    if not view.items:
        return []
    names = Names(view)
    items = []
    for code, item in view.items.items():
        place = _("carried by {unit}", unit=item.bearer) if item.bearer else names.sector(item.at)
        items.append(f"{code} ({item.name}) — {place}")
    return [Line("; ".join(items), _("Items:"))]


def energy_rows(ledger: Sequence[LedgerLine], energy: int) -> list[LedgerRow]:
    """Return the rows of an energy ledger. They add up to the last, which is the energy that the faction has."""
    brought_forward = energy - sum(line.amount for line in ledger)
    causes = {"income": _("gained"), "grant": _("by the master")}
    rows = [LedgerRow("", _("Brought forward"), str(brought_forward))]
    for line in ledger:
        rows.append(LedgerRow(str(line.turn), causes.get(line.kind, f"#{line.about}"), f"{line.amount:+}"))
    rows.append(LedgerRow("", _("Energy"), str(energy)))
    return rows


def ability_stock_lines(report: Report, *, in_full: bool = False) -> list[Line]:
    """Return lines on the faction's energy, cards, effects under way and items, or none while ability cards are off."""
    settings = report.view.rules.settings
    if not settings.abilities:
        return []
    energy = _(
        "{amount} of {limit}; +{income} a turn.",
        amount=report.energy,
        limit=settings.most_energy,
        income=settings.energy_a_turn,
    )
    lines = [Line(energy, _("Energy:"))]
    if in_full:
        lines += [_held_card_line(serial, held) for serial, held in report.abilities.items()]
    elif cards := [f"#{serial} ({held.ability.name})" for serial, held in report.abilities.items()]:
        lines.append(Line(comma_list(cards), _("Abilities:")))
    for spell in report.spells:
        if spell.faction:
            lines.append(Line(describe_spell(spell), _("At work, #{serial}:", serial=spell.serial)))
    return lines + item_lines(report.view)


def _held_card_line(serial: str, held: HeldAbility) -> Line:
    sentences = describe_ability(held.ability) + describe_holding_terms(held)
    if pattern := writing_pattern(serial, held.ability):
        sentences.append(_("Write: {card}", card=pattern))
    return Line(" ".join(sentences), f"#{serial} {held.ability.name}.")


def ability_face(serial: str, held: HeldAbility) -> CardFace:
    """Return the face of a printed ability card."""
    ability = held.ability
    sentences = describe_ability(ability)
    footer = []
    if terms := describe_holding_terms(held):
        footer.append(Line(" ".join(terms)))
    if pattern := writing_pattern(serial, ability):
        footer.append(Line(pattern, _("Write:")))
    line_by_line = [*map(Line, sentences), *footer]
    run_together = [Line(" ".join(sentences)), *footer]
    title = f"{str(ability.name).upper()}  {write_tags_and_zone(ability)}".strip()
    return CardFace(f"#{serial}", "", facts=[title], notes=[line_by_line, run_together], diagram=_zone_diagram(ability))


def _zone_diagram(ability: Ability) -> Diagram | None:
    if ability.zone is None:
        return None
    sketch = Sketch.large_enough_for(ability.zone)
    applies_at_centre = any(effect.applies_at_centre for effect in ability.zone_effects)
    return Diagram(sketch, frozenset(sketch.cells_of(ability.zone, applies_at_centre=applies_at_centre)))


def return_slip(view: View, faction: str, card: Card, number: int) -> WarDocument:
    """Return the slip for a card whose box with this number breaks a forgiving ban (N2).

    It names the one box that must change, and neither the ban, nor its reach, nor whose it is.
    """
    action = action_as_written(card.actions[number - 1])
    lines = [
        Line(_("{unit}: the card reads “{card}”.", unit=Names(view).head(card.head), card=card_as_written(card))),
        Line(_("Box {number}, “{action}”, cannot be carried out.", number=number, action=action)),
        Line(_("Write the card again and hand it in. If you do not, that action is void.")),
    ]
    heading = heading_for(view, title_for_turn(_("A card is sent back"), view), faction)
    return Document(heading, lines, figure=None, sections=[], is_short=True)
