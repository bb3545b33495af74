"""The cards that players write on, and those that they hold."""

from collections.abc import Iterator

from voevoda.base.codes import code_key, in_code_order
from voevoda.base.language import _
from voevoda.documents.model import Line
from voevoda.maps.model.board import Board
from voevoda.war.rules.model.rules import MOST_ACTIONS, Kind, Rules
from voevoda.war.rules.visibility.view import Report, Token
from voevoda.war.text.ability_papers import ability_face
from voevoda.war.text.content import Deck, Face, for_turn, heading_for
from voevoda.war.text.names import Names, kind_name, listed, public_kind
from voevoda.war.text.report import Writer
from voevoda.war.text.rules_sheet import ability_words, tell_operation

_TURNS_ON_A_CARD = 7
_CARD_SIZES = ((340, (2, 4)), (480, (2, 3)), (800, (2, 2)), (2000, (1, 2)))  # characters; columns and rows


def _phases(count: int) -> list[str]:
    return [_("Phase {number}", number=number) for number in range(1, max(count, 1) + 1)]


def _own(report: Report) -> list[Token]:
    """By owner, and those with none last."""
    own = (token for token in report.view.tokens.values() if token.faction == report.faction)
    return sorted(own, key=lambda token: (not token.owner, str(token.owner).casefold(), code_key(token.code)))


def _kind(token: Token, rules: Rules, *, strength: bool) -> Kind:
    """With its strength left off, a card must not tell scouts or a bluff from an army either."""
    return rules.kinds["army" if not strength and token.kind in ("scouts", "bluff") else token.kind]


def _about(token: Token, *, strength: bool) -> str:
    kind = kind_name(token.kind) if strength else public_kind(token.kind)
    force = _("strength {strength}", strength=token.strength) if strength and token.strength else ""
    return " · ".join(filter(None, (listed(filter(None, (kind, force))), str(token.owner))))


def _ways(board: Board, names: Names, token: Token, kind: Kind) -> Iterator[list[Line]]:
    sails, near = kind.travels == "sea", in_code_order(board.neighbours[token.at])
    moves = [code for code in near if board.is_sea(code) == sails]
    others = [code for code in near if board.is_sea(code) != sails]
    lead = _("Land in:") if token.aboard else _("Move to:")
    across = [Line(listed(others), _("Shores:") if sails else _("Embark:"))] * bool(others and not token.aboard)
    also = [Line(listed(ability_words(kind)), _("Or:"))] * (not token.aboard)

    def onward(code: str) -> str:
        further = in_code_order(one for one in board.neighbours[code] if board.is_sea(one) == sails and one != token.at)
        return f"{board.sectors[code].name} → {' '.join(further)}".strip().removesuffix("→")

    if kind.actions > 1 and not token.aboard:
        yield [Line(_("Move to → and on to:")), *(Line(onward(code), code) for code in moves), *across, *also]
    yield [Line(listed(map(names.sector, moves)) or "—", lead), *across, *also]
    yield [Line(listed(moves) or "—", lead), *across]


def _form() -> Face:
    return Face(_("Global form"), "", [_("Turn: ______")], [_("Card's serial"), _("Target")], rows=5)


def order_cards(report: Report, *, strength: bool = True) -> Deck:
    view, writer, faces = report.view, Writer(report), []
    turn = _("Turn {turn}", turn=view.turn)
    for token in _own(report):
        kind = _kind(token, view.rules, strength=strength)
        place = writer.whereabouts(token) if strength else Names(view).sector(token.at)
        ways = list(_ways(view.board, Names(view), token, kind))
        facts = [_about(token, strength=strength), f"{turn} · {place}"]
        more = sum(
            one.effect.amount for one in report.spells if one.effect.kind == "actions" and token.code in one.units
        )
        phases = _phases(min(kind.actions + more, MOST_ACTIONS))
        faces.append(Face(token.code, str(token.name), facts, phases, notes=ways))
    if report.operation_cards or report.abilities:
        faces.append(_form()._replace(facts=[turn]))
    return Deck(heading_for(view, for_turn(_("Order cards"), view), report.faction), faces)


def reusable_cards(report: Report, *, strength: bool = True) -> Deck:
    view = report.view
    faces = [
        Face(
            token.code,
            str(token.name),
            [_about(token, strength=strength)],
            [_("Turn"), _("Place"), *_phases(_kind(token, view.rules, strength=strength).actions)],
            _TURNS_ON_A_CARD,
        )
        for token in _own(report)
    ]
    return Deck(heading_for(view, for_turn(_("Reusable cards"), view), report.faction), faces, rows=3)


def blank_cards(report: Report) -> Deck:
    view = report.view
    phases = _phases(max(kind.actions for kind in view.rules.kinds.values()))
    face = Face("", "", [_("Turn: ______   Place: ____________")], phases, notes=[[Line("", _("Note:"))]])
    return Deck(heading_for(view, for_turn(_("Blank cards"), view), report.faction), [face] * 10, rows=5)


def global_forms(report: Report) -> Deck:
    return Deck(heading_for(report.view, for_turn(_("Global forms"), report.view), report.faction), [_form()] * 8)


def operation_cards(report: Report) -> Deck:
    view, faces = report.view, []
    for serial, key in report.operation_cards.items():
        operation = view.rules.operations[key]
        target, effect = tell_operation(operation)
        notes = [[Line(effect), Line(target, _("Played on:"))], [Line(effect)]]
        faces.append(Face(f"#{serial}", "", [str(operation.name).upper()], notes=notes))
    faces += [ability_face(serial, held) for serial, held in report.abilities.items()]
    heading = heading_for(view, for_turn(_("Operation cards"), view), report.faction)
    if not report.abilities:
        return Deck(heading, faces, columns=3, rows=5)
    longest = max(sum(len(str(line)) for line in face.notes[-1]) for face in faces)
    return Deck(heading, faces, *next((size for most, size in _CARD_SIZES if longest <= most), (1, 1)))
