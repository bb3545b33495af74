"""Says what the master changed before a turn. It compares two of one state's own views, so it can tell no secret."""

from collections.abc import Iterable, Iterator

from voevoda.base.language import _
from voevoda.documents.model import Line
from voevoda.realm.rules.model.deeds import Figure
from voevoda.realm.rules.model.view import View
from voevoda.realm.rules.model.world import City, Force, Record, Ship, Spy, Unit
from voevoda.realm.text.deeds import figure_name
from voevoda.realm.text.names import Names, format_cell, format_number, order_word

_FIGURES: dict[type, tuple[Figure, ...]] = {
    City: ("people", "morale", "health", "tax", "share"),
    Unit: ("people", "xp"),
    Ship: ("people", "xp", "hits"),
    Spy: ("xp",),
}


def change_lines(old: View, new: View) -> list[Line]:
    """Return the differences between a state's views without the master's deeds and with them."""
    names = Names(new, old)
    return [
        *_state_lines(old, new, names),
        *_stance_lines(old, new, names),
        *_own_thing_lines(old, new, names),
        *_foreign_force_lines(old, new, names),
    ]


def _listed(lead: str, items: Iterable[str], separator: str = ", ") -> Iterator[Line]:
    if text := separator.join(items):
        yield Line(f"{text}.", lead)


def _state_lines(old: View, new: View, names: Names) -> Iterator[Line]:
    was = old.world.states[old.reader]
    now = new.world.states[new.reader]
    if was.treasury != now.treasury:
        yield Line(f"{was.treasury} → {now.treasury}.", _("Treasury:"))
    taught = [names.technology(key) for key in now.known if key not in was.known]
    yield from _listed(_("Technologies gained:"), taught)


def _stance_lines(old: View, new: View, names: Names) -> Iterator[Line]:
    reader = new.reader
    for other in new.world.states:
        if change := _stance_change(old, new, reader, other):
            yield Line(change, _("Your stance towards {state}:", state=names.state(other)))
        if change := _stance_change(old, new, other, reader):
            yield Line(change, _("The stance of {state} towards you:", state=names.state(other)))


def _stance_change(old: View, new: View, state: str, towards: str) -> str:
    """Return how one state's stance towards another has changed, or an empty text if it has not."""
    earlier = old.world.states.get(state)
    was = earlier.stances.get(towards) if earlier else None
    now = new.world.states[state].stances.get(towards)
    if now is None or now == was:
        return ""
    stances = [order_word("stance", stance) for stance in (was, now) if stance]
    return f"{' → '.join(stances)}."


def _own_things(view: View) -> dict[str, Record]:
    """Return the reader's cities, their buildings, and all of the reader's that moves."""
    world = view.world
    tables = (world.cities, world.forces, world.units, world.ships, world.caravans, world.spies)
    things: dict[str, Record] = {}
    for table in tables:
        things |= {code: thing for code, thing in table.items() if thing.owner == view.reader}
    return things | {code: building for code, building in world.buildings.items() if building.city in things}


def _own_thing_lines(old: View, new: View, names: Names) -> Iterator[Line]:
    old_things = _own_things(old)
    new_things = _own_things(new)
    for code, was in old_things.items():
        if now := new_things.get(code):
            yield from _listed(f"{names.thing(code)}:", _differences(was, now, names), "; ")
    yield from _listed(_("Taken away:"), (names.thing(code) for code in old_things if code not in new_things))


def _differences(was: Record, now: Record, names: Names) -> Iterator[str]:
    if isinstance(was, Force | Spy) and isinstance(now, Force | Spy) and was.at != now.at:
        yield f"{format_cell(was.at)} → {format_cell(now.at)}"
    for figure in _FIGURES.get(type(now), ()):
        old_value = getattr(was, figure)
        new_value = getattr(now, figure)
        if old_value != new_value:
            yield f"{figure_name(figure)} {format_number(old_value)} → {format_number(new_value)}"
    if isinstance(was, City) and isinstance(now, City):
        amounts = {key: now.goods.get(key, 0) - was.goods.get(key, 0) for key in was.goods | now.goods}
        if given := {key: amount for key, amount in amounts.items() if amount}:
            yield names.goods(given, signed=True)


def _foreign_force_lines(old: View, new: View, names: Names) -> Iterator[Line]:
    """Yield the news of the forces that the state saw as the last turn ended."""
    if old.world.turn == 1:
        return  # the master may have moved them while setting the game up, before the state saw anything
    moved = []
    gone = []
    for code, was in old.world.forces.items():
        if was.owner == old.reader:
            continue
        title = f"{names.thing(code)}, {names.state(was.owner)}"
        now = new.world.forces.get(code)
        if now is None:
            gone.append(title)
        elif now.at != was.at:
            moved.append(f"{title}, {format_cell(was.at)} → {format_cell(now.at)}")
    yield from _listed(_("Moved by the master:"), moved, "; ")
    yield from _listed(_("No longer in sight:"), gone, "; ")
