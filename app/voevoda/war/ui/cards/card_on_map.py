"""Draws the card that is being typed on the map."""

from collections.abc import Iterable

from voevoda.painting.map.marks import zone_marks
from voevoda.war.entry.completions import Completion
from voevoda.war.rules.visibility.view import Route, View
from voevoda.war.ui.cards.form import HEAD_ROW, CardForm
from voevoda.war.ui.map_view import MapDisplay, WarMapView


def draw_card(
    map_view: WarMapView,
    view: View,
    form: CardForm,
    completions: Iterable[Completion],
    stored_routes: Iterable[Route],
) -> None:
    """Show the card's route and zone over the faint routes of the stored cards, and light the sectors on offer."""
    head = form.head
    intention = form.model.intention(form.card()) if head else None
    zone: set[str] = set()
    if head and HEAD_ROW < form.current < len(form.readings):
        zone = form.model.zone(form.card(before_row=form.current), form.readings[form.current].actions)
    picture = MapDisplay(
        view,
        routes=tuple(intention.routes) if intention else (),
        faint_routes=tuple(route for route in stored_routes if route.unit != head),
        lit=tuple(dict.fromkeys(completion.sector for completion in completions if completion.sector)),
        ringed=(head,) if head else (),
        marks=zone_marks(zone),
    )
    map_view.show_picture(picture)
    if intention and not form.is_on_head:
        map_view.follow([intention.at])
