"""What ability cards put on paper: their part of a report, their faces, and the slip for a card sent back."""

from collections.abc import Iterable, Iterator

from voevoda.base.language import _
from voevoda.documents.model import Document, Line, Section, Table
from voevoda.war.rules.abilities.notation.tags import write_tags
from voevoda.war.rules.abilities.sketch import Sketch
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.ability import Ability
from voevoda.war.rules.model.cards import Card
from voevoda.war.rules.model.facts import LedgerLine, Spell
from voevoda.war.rules.visibility.view import Held, Report, View
from voevoda.war.text.abilities import how_written, tell_ability, tell_spell
from voevoda.war.text.content import Diagram, Face, WarDocument, for_turn, heading_for
from voevoda.war.text.names import Names, listed
from voevoda.war.text.sentences import as_written, tell

_NEWS = (steps.Torn, steps.ItemMoved, steps.ItemDropped, steps.Lapsed)


def _lead(spell: Spell) -> str:
    return {"allow": _("Now allowed:"), "ban": "⚠ " + _("Ban:")}.get(spell.effect.kind, _("Another's card:"))


def notices(report: Report) -> Iterator[Line]:
    """For the top of a report (N1, N2)."""
    names = Names(report.view)
    yield from (Line(tell_spell(spell), _lead(spell)) for spell in report.spells if not spell.faction)
    lost = {token.code for token in report.lost}
    past = (one for one in report.felt if one.until == report.turn or not lost.isdisjoint(one.units))
    yield from (Line(tell_spell(one), _("In the turn just played:")) for one in past)
    yield from (Line(tell(event, names)) for event in report.events if isinstance(event, _NEWS))


def terms_of(held: Held) -> list[str]:
    bonuses = [one.name for one in held.ability.bonuses if one.key in held.bonuses]
    return [
        *[_("Owners: {units}.", units=listed(held.owners))] * bool(held.owners),
        *[_("It is not spent by use.")] * (held.is_tied and not held.ability.tags.automatic),
        *[_("It is spent by use.")] * (not held.is_tied),
        *[_("Bonuses, counted in: {names}.", names=listed(bonuses))] * bool(bonuses),
    ]


def head_of(ability: Ability) -> str:
    return f"{write_tags(ability.tags)} {ability.zone or ''}".strip()


def items_line(view: View) -> list[Line]:
    names = Names(view)
    items = [
        f"{code} ({item.name}) — "
        + (_("carried by {unit}", unit=item.bearer) if item.bearer else names.sector(item.at))
        for code, item in view.items.items()
    ]
    return [Line("; ".join(items), _("Items:"))] * bool(items)


def energy_rows(ledger: Iterable[LedgerLine], energy: int) -> list[tuple[str, str, str]]:
    """A turn, what for, and the amount. They add up to the last."""
    causes, lines = {"income": _("gained"), "grant": _("by the master")}, list(ledger)
    return [
        ("", _("Brought forward"), str(energy - sum(line.amount for line in lines))),
        *((str(line.turn), causes.get(line.kind, f"#{line.about}"), f"{line.amount:+}") for line in lines),
        ("", _("Energy"), str(energy)),
    ]


def stock_lines(report: Report, *, in_full: bool = False) -> list[Line]:
    """Empty while ability cards are off."""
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
        for serial, held in report.abilities.items():
            written = how_written(serial, held.ability)
            told = [*tell_ability(held.ability), *terms_of(held), *[_("Write: {card}", card=written)] * bool(written)]
            lines.append(Line(" ".join(told), f"#{serial} {held.ability.name}."))
    elif cards := [f"#{serial} ({held.ability.name})" for serial, held in report.abilities.items()]:
        lines.append(Line(listed(cards), _("Abilities:")))
    lines += [
        Line(tell_spell(one), _("At work, #{serial}:", serial=one.serial)) for one in report.spells if one.faction
    ]
    return lines + items_line(report.view)


def energy_section(report: Report) -> Section:
    rows = energy_rows(report.energy_ledger, report.energy) if report.energy_ledger else []
    shown = [row[1:] for row in rows if report.view.rules.settings.abilities]
    return Section(_("Energy ledger"), table=Table((_("Entry"), _("Amount")), (50, 50), shown))


def diagram_of(ability: Ability) -> Diagram | None:
    if ability.zone is None:
        return None
    sketch, at_centre = Sketch.around(ability.zone), any(effect.applies_at_centre for effect in ability.zone_effects)
    return Diagram(sketch, frozenset(sketch.cells_of(ability.zone, applies_at_centre=at_centre)))


def ability_face(serial: str, held: Held) -> Face:
    ability, written = held.ability, how_written(serial, held.ability)
    told = [Line(text) for text in tell_ability(ability)]
    rest = [*[Line(" ".join(terms_of(held)))] * bool(terms_of(held)), *[Line(written, _("Write:"))] * bool(written)]
    facts = [f"{str(ability.name).upper()}  {head_of(ability)}".strip()]
    packed = [Line(" ".join(line.text for line in told)), *rest]
    return Face(f"#{serial}", "", facts, notes=[told + rest, packed], diagram=diagram_of(ability))


def return_slip(view: View, faction: str, card: Card, number: int) -> WarDocument:
    """It names the one box that must change, and neither the ban, nor its reach, nor whose it is (N2)."""
    written, box = listed(map(as_written, card.actions)), as_written(card.actions[number - 1])
    lines = [
        Line(_("{unit}: the card reads “{card}”.", unit=card.head, card=written)),
        Line(_("Box {number}, “{action}”, cannot be carried out.", number=number, action=box)),
        Line(_("Write the card again and hand it in. If you do not, that action is void.")),
    ]
    return Document(
        heading_for(view, for_turn(_("A card is sent back"), view), faction), lines, None, [], is_short=True
    )
