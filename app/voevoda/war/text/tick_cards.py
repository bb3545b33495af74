"""The words of tick cards: order cards with a box for each action, which the console can read from a photograph."""

from collections.abc import Sequence
from datetime import datetime
from functools import cache

from voevoda.base.language import _, using_language
from voevoda.war.rules.abilities.reach import sectors_to_travel_to, travel_zones
from voevoda.war.rules.model.cards import Action, Embark, Move, Unload, Wait
from voevoda.war.rules.model.kinds import Kind
from voevoda.war.rules.orders.options import MovesByZone, options_aboard, options_by_phase
from voevoda.war.rules.orders.writer import write_action
from voevoda.war.rules.visibility.view import Report, Token, View
from voevoda.war.text.content import Tick, TickDeck, TickFace, TickPhase
from voevoda.war.text.deadline import describe_deadline
from voevoda.war.text.names import Names
from voevoda.war.text.printed_cards import (
    actions_of,
    describe_kind,
    heading_over_secrets,
    kind_as_shown,
    units_by_owner,
)
from voevoda.war.text.report_parts import Whereabouts


def tick_cards(report: Report, *, strength: bool = True, deadline: datetime | None = None) -> TickDeck:
    """Return a tick card for each of the faction's units. `strength` says whether it shows its unit's secrets."""
    view = report.view
    names = Names(view)
    whereabouts = Whereabouts(view)
    when = _("Turn {turn}", turn=view.turn)
    if deadline:
        when += f" · {describe_deadline(deadline)}"
    faces = []
    for token in units_by_owner(report):
        facts = [
            str(token.owner),
            names.faction(report.faction),
            describe_kind(token, view.rules, shows_strength=strength),
            whereabouts.of(token) if strength else names.sector(token.at),
        ]
        if token.aboard:
            phases = [_landing(view, token, token.aboard)]
        else:
            phases = _phases(report, token, shows_secrets=strength)
        faces.append(TickFace(token.code, str(token.name), view.turn, when, facts, phases))
    return TickDeck(heading_over_secrets(report, _("Tick cards")), faces)


def _phases(report: Report, token: Token, *, shows_secrets: bool) -> list[TickPhase]:
    view = report.view
    kind = kind_as_shown(token, view.rules, shows_strength=shows_secrets)
    options = options_by_phase(
        view.board,
        kind,
        token.at,
        phases=max(actions_of(report, token, kind), 1),
        has_passenger=any(other.aboard == token.code for other in view.tokens.values()),
        by_zone=_moves_by_zone(report, token, kind) if shows_secrets else lambda _sector: (),
    )
    phases = []
    for number, actions in enumerate(options, start=1):
        headings = (_("Phase {number}: tick one", number=number), _("Phase {number}", number=number))
        phases.append(TickPhase(headings, _ticks(view, actions)))
    return phases


def _moves_by_zone(report: Report, token: Token, kind: Kind) -> MovesByZone:
    zones = travel_zones(report.spells, token.code)
    others = (other for other in report.view.tokens.values() if other.code != token.code)
    occupied = {other.at for other in others if not other.hidden and not other.aboard} if zones else set()

    @cache
    def moves_from(sector: str) -> set[str]:
        return sectors_to_travel_to(zones, report.view.board, kind, sector, occupied) if zones else set()

    return moves_from


def _landing(view: View, token: Token, fleet: str) -> TickPhase:
    """Return a passenger's one choice. An ally's fleet that is out of sight is taken to be of the fastest kind."""
    if fleet in view.tokens:
        fleet_kind = view.rules.kinds[view.tokens[fleet].kind]
    else:
        fleet_kind = max(
            (kind for kind in view.rules.kinds.values() if kind.travels == "sea"), key=lambda kind: kind.actions
        )
    actions = options_aboard(view.board, fleet_kind, token.at, fleet_kind.actions)
    return TickPhase((_("Where to land: tick one"), _("Land in:")), _ticks(view, actions))


def _ticks(view: View, actions: Sequence[Action]) -> list[Tick]:
    ticks = []
    for action in actions:
        with using_language("en"):
            typed = write_action(action)
        label = _("wait") if isinstance(action, Wait) else write_action(action)
        name = ""
        match action:
            case Move(to=sector) | Embark(sector=str(sector)) | Unload(county=str(sector)):
                name = str(view.board.sectors[sector].name)
        ticks.append(Tick(typed, label, name, is_move=isinstance(action, Move)))
    return ticks
