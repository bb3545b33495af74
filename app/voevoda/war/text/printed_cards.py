"""The printed cards: those that players write their orders on, and the operations and abilities that they hold."""

from datetime import datetime
from typing import NamedTuple

from voevoda.base.codes import code_key
from voevoda.base.language import _
from voevoda.documents.model import Heading, Line
from voevoda.war.rules.model.ability import Ability
from voevoda.war.rules.model.kinds import Kind
from voevoda.war.rules.model.rules import MOST_ACTIONS, Rules
from voevoda.war.rules.visibility.view import Report, Token
from voevoda.war.text.ability_papers import ability_face, zone_move_hints
from voevoda.war.text.card_hints import extra_actions_on_offer, most_actions_added, other_actions, ways_of
from voevoda.war.text.content import (
    MOST_BOXES_ACROSS,
    CardFace,
    Deck,
    has_secrets_within,
    heading_for,
    heading_of_report,
    title_for_turn,
)
from voevoda.war.text.deadline import describe_deadline
from voevoda.war.text.names import Names, capitalised
from voevoda.war.text.report_parts import Whereabouts, own_units
from voevoda.war.text.rules_sheet import describe_operation

_TURNS_ON_A_REUSABLE_CARD = 7
_ROWS_ON_A_GLOBAL_FORM = 5
_BLANK_CARDS_A_PAGE = 10
_GLOBAL_FORMS_A_PAGE = 8


class _CardSize(NamedTuple):
    most_characters: int  # of text that such a card holds
    columns: int  # on a page
    rows: int


# The smallest comes first. A card with still more text has a page to itself.
_ABILITY_CARD_SIZES = (_CardSize(340, 2, 4), _CardSize(480, 2, 3), _CardSize(800, 2, 2), _CardSize(2000, 1, 2))


def order_cards(report: Report, *, strength: bool = True, deadline: datetime | None = None) -> Deck:
    """Return a card for each of the faction's units, for the turn to come. `strength` says whether that is shown."""
    view = report.view
    names = Names(view)
    whereabouts = Whereabouts(view)
    turn = _("Turn {turn}", turn=view.turn)
    if deadline:
        turn += f", {describe_deadline(deadline)}"
    faces = []
    for token in units_by_owner(report):
        kind = kind_as_shown(token, view.rules, shows_strength=strength)
        place = whereabouts.of(token) if strength else names.sector(token.at)
        actions = actions_of(report, token, kind)
        spare = _spare_boxes(actions, extra_actions_on_offer(report, token, kind, shows_secrets=strength))
        by_zone = zone_move_hints(report, token) if strength else []  # a unit's abilities are as secret as its strength
        face = CardFace(
            title=token.code,
            name=str(token.name),
            facts=[_describe_unit(token, report.view.rules, shows_strength=strength), f"{turn} · {place}"],
            boxes=[*_phase_headings(actions), *spare],
            notes=[[*by_zone, *other_actions(view.board, token, kind, actions)]],
            spare_boxes=len(spare),
            ways=ways_of(view.board, token, kind, actions),
        )
        faces.append(face)
    if report.operation_cards or report.abilities:
        faces.append(_global_form(turn))
    return Deck(heading_over_secrets(report, _("Order cards")), faces)


def reusable_cards(report: Report, *, strength: bool = True) -> Deck:
    """Return a card for each of the faction's units, with a row for each of several turns."""
    faces = []
    for token in units_by_owner(report):
        kind = kind_as_shown(token, report.view.rules, shows_strength=strength)
        face = CardFace(
            title=token.code,
            name=str(token.name),
            facts=[_describe_unit(token, report.view.rules, shows_strength=strength)],
            boxes=[_("Turn"), _("Place"), *_phase_headings(kind.actions)],
            rows=_TURNS_ON_A_REUSABLE_CARD,
        )
        faces.append(face)
    return Deck(heading_over_secrets(report, _("Reusable cards")), faces, rows=3)


def blank_cards(report: Report) -> Deck:
    """Return a page of cards that would do for any unit."""
    rules = report.view.rules
    most_actions = max(kind.actions for kind in rules.kinds.values())
    spare = _spare_boxes(most_actions, most_actions_added(rules.operations.values(), may_play=True))
    face = CardFace(
        title="",
        name="",
        facts=[_("Turn: ______   Place: ____________")],
        boxes=[*_phase_headings(most_actions), *spare],
        notes=[[Line("", _("Note:"))]],
        spare_boxes=len(spare),
    )
    return Deck(_heading(report, _("Blank cards")), [face] * _BLANK_CARDS_A_PAGE, rows=5)


def global_forms(report: Report) -> Deck:
    """Return a page of global forms that would do for any turn."""
    face = _global_form(_("Turn: ______"))
    return Deck(_heading(report, _("Global forms")), [face] * _GLOBAL_FORMS_A_PAGE)


def operation_cards(report: Report) -> Deck:
    """Return the faction's unspent operations and its abilities, on cards large enough for the longest text."""
    operations = report.view.rules.operations
    by_serial = {serial: _operation_face(serial, operations[key]) for serial, key in report.operation_cards.items()}
    by_serial |= {serial: ability_face(serial, held) for serial, held in report.abilities.items()}
    owners = {serial: str(report.card_owners.get(serial, "")) for serial in by_serial}
    serials = sorted(by_serial, key=lambda serial: (not owners[serial], owners[serial].casefold()))
    faces = [_with_owner(by_serial[serial], owners[serial]) for serial in serials]
    heading = heading_over_secrets(report, _("Operation cards"))
    if not report.abilities:
        return Deck(heading, faces, columns=3, rows=5)
    longest = max(map(_length_of_shortest_notes, faces))
    for size in _ABILITY_CARD_SIZES:
        if longest <= size.most_characters:
            return Deck(heading, faces, size.columns, size.rows)
    return Deck(heading, faces, columns=1, rows=1)


def _heading(report: Report, title: str) -> Heading:
    return heading_for(report.view, title_for_turn(title, report.view), report.faction)


def heading_over_secrets(report: Report, title: str) -> Heading:
    """Return the heading of cards that each tell only what their owner may know, though the whole sheet tells more."""
    heading = heading_of_report(report, title_for_turn(title, report.view))
    if has_secrets_within(report) and not report.person:
        return heading._replace(what=_("{paper}, until it is cut", paper=heading.what))
    return heading


def _with_owner(face: CardFace, owner: str) -> CardFace:
    return face._replace(facts=[*face.facts, capitalised(_("owner: {owner}", owner=owner))]) if owner else face


def _global_form(turn: str) -> CardFace:
    boxes = [_("Card's serial"), _("Target")]
    return CardFace(_("Global form"), "", facts=[turn], boxes=boxes, rows=_ROWS_ON_A_GLOBAL_FORM)


def _operation_face(serial: str, operation: Ability) -> CardFace:
    target, effect = describe_operation(operation)
    notes = [[Line(effect), Line(target, _("Played on:"))], [Line(effect)]]
    return CardFace(f"#{serial}", "", facts=[str(operation.name).upper()], notes=notes)


def _length_of_shortest_notes(face: CardFace) -> int:
    return sum(len(str(line)) for line in face.notes[-1])


def _phase_headings(count: int) -> list[str]:
    """Return the headings of this many boxes, but of at least one."""
    return [_("Phase {number}", number=number) for number in range(1, max(count, 1) + 1)]


def _spare_boxes(actions: int, on_offer: int) -> list[str]:
    """Return the headings of the boxes for extra actions. They take only what is free in the last tier of boxes."""
    free = -max(actions, 1) % MOST_BOXES_ACROSS
    return [_("Extra action")] * min(on_offer, free, MOST_ACTIONS - actions)


def units_by_owner(report: Report) -> list[Token]:
    """Return the faction's units sorted by the player who owns them, with those that have no owner last."""
    return sorted(
        own_units(report), key=lambda token: (not token.owner, str(token.owner).casefold(), code_key(token.code))
    )


def actions_of(report: Report, token: Token, kind: Kind) -> int:
    """Return how many actions the unit has, with those that it gains or loses by effects under way."""
    spells = (spell for spell in report.spells if spell.effect.kind == "actions" and token.code in spell.units)
    return min(kind.actions + sum(spell.effect.amount for spell in spells), MOST_ACTIONS)


def kind_as_shown(token: Token, rules: Rules, *, shows_strength: bool) -> Kind:
    """Return the unit's kind. With its strength left off, a card has only the kind that others see (I1)."""
    return rules.kinds[token.kind if shows_strength else rules.shown_kind(token.kind)]


def describe_kind(token: Token, rules: Rules, *, shows_strength: bool) -> str:
    """Return the unit's kind and strength, as far as a card shows them."""
    text = str(kind_as_shown(token, rules, shows_strength=shows_strength).name)
    if shows_strength and token.strength:
        text += ", " + _("strength {strength}", strength=token.strength)
    return text


def _describe_unit(token: Token, rules: Rules, *, shows_strength: bool) -> str:
    kind = describe_kind(token, rules, shows_strength=shows_strength)
    return f"{kind} · {token.owner}" if token.owner else kind
