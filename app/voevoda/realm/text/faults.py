"""Why a command was skipped, and how it is written."""

from voevoda.base.language import _
from voevoda.realm.rules.model.steps import Fault, Skipped
from voevoda.realm.rules.model.world import KINDS
from voevoda.realm.rules.orders.parser import verb_of
from voevoda.realm.rules.orders.words import KEYWORDS, LISTS, VERBS, Slot
from voevoda.realm.text.names import Names, kind_name

_OF_FORM = ("missing", "count", "share", "number", "word", "extra", "wrong-kind")


def _slot_name(slot: Slot) -> str:
    if slot.kind == "word":
        return "|".join(map(str, LISTS[slot.among].values()))
    if slot.kind in ("thing", "things", "code"):
        return "|".join(map(kind_name, slot.among)) + "…" * (slot.kind == "things")
    by_key = {
        "people": _("people"),
        "coins": _("coins"),
        "turn": _("turn"),
        "tick": "1–20",
        "other": _("state's number"),
        "price": _("price"),
        "ration": "0–2",
        "hull": _("hull"),
        "address": _("address"),
    }
    by_kind = {
        "count": _("count"),
        "share": "0–100",
        "text": _("name"),
        "secret": _("password"),
        "technologies": _("technology"),
        "buildings": _("building"),
        "improvements": _("improvement"),
        "items": _("item"),
        "equipment": _("item") + "…",
        "goods": f"{_('count')} {_('item')}…",
        "path": _("path"),
    }
    return by_key.get(slot.key) or by_kind[slot.kind]


def usage(verb: str) -> str:
    parts = [str(VERBS[verb].word)]
    for slot in VERBS[verb].slots:
        part = f"{KEYWORDS.get(slot.after, '')} {_slot_name(slot)}".strip()
        parts.append(f"[{part}]" if slot.optional else part)
    return " ".join(parts)


def _of_writing(a: str, b: str) -> dict[str, str]:
    return {
        "missing": _("Something is missing."),
        "count": _("“{typed}” is not a whole number.", typed=a),
        "share": _("“{typed}” is not a number from 0 to 100.", typed=a),
        "number": _("“{typed}” is not a number.", typed=a),
        "word": _("“{typed}” is not known here.", typed=a),
        "step": _("“{typed}” is no step. Write a way such as N or 3SE, or a cell such as 12,7.", typed=a),
        "extra": _("“{typed}” is one word too many.", typed=a),
        "verb": _("There is no such command."),
        "header": _("Only the first line begins with REALM."),
        "too-long": _("The line is longer than {limit} characters.", limit=a),
        "too-many": _("Only the first {limit} commands are read.", limit=a),
        "password": _("A password is 8 letters, digits or signs, with no space, comma, quote or #."),
        "tick": _("A tick is from 1 to {last}.", last=a),
        "address": _("That is not an email address."),
        "no-report": _("There are reports for turns {first} to {last}.", first=a, last=b),
        "off-map": _("The cells run from 0,0 to {x},{y}.", x=a, y=b),
        "long-route": _("A route has up to {limit} steps.", limit=a),
        "long-name": _("A name is one line of up to {limit} characters.", limit=a),
        "at-most": _("It may be {limit} at most.", limit=a),
        "at-least": _("It must be {limit} at least.", limit=a),
        "ambiguous": _("Several things are called “{typed}”. Use a code.", typed=a),
        "wrong-kind": _(
            "“{typed}” does not fit here. Its kind: {kind}.", typed=a, kind=kind_name(b[0]) if b[:1] in KINDS else ""
        ),
        "comment": _("It looks like the wrapped end of the comment above. If it is a command, write it in capitals."),
        "own-line": _("A new password needs a line of its own: PASSWORD, a space, and 8 characters."),
        "secret": _("That would show your password to others."),
        "like-code": _("A name must not look like a code."),
        "taken": _("Another state has that name."),
        "replaced": _("Line {line} replaces this route. Write the whole way on one line.", line=a),
        "impassable": _("It cannot enter {cell}, so it will stop before that.", cell=a),
        "landed": _("{code} has landed in this turn, and cannot be loaded again.", code=a),
        "no-such": _("You have, or know of, no “{typed}”.", typed=a),
    }


def _of_cities(a: str, b: str, fault: Fault, names: Names) -> dict[str, str]:
    return {
        "stranger": _("You have not met state {state}.", state=a),
        "lacks": _("{city} is short of: {goods}.", city=a, goods=names.goods(fault.goods)),
        "not-free": _("Free residents in {city}: only {count}. Release some with WORK first.", city=a, count=b),
        "technology": _("It needs a technology: {technology}.", technology=names.technology(a)),
        "no-grants": _("In this game the treasury makes no grants."),
        "treasury": _("The treasury has only {amount}.", amount=a),
        "known": _("You already know it."),
        "unheard": _("You have not heard of it yet."),
        "sector-full": _(
            "{city} has no room for more buildings of that sector: the limit is {limit}.", city=a, limit=b
        ),
        "inland": _("{city} is on neither a coast nor a river.", city=a),
        "other-trade": _("{building} does not make that.", building=a),
        "no-source": _("The zone of {city} has no source of it.", city=a),
        "quarter": _("{city} can give only {count} more in this turn (R8.2).", city=a, count=b),
        "half": _("Half of the state may serve, which leaves room for {count} more (R8.2).", count=a),
        "equipment": _(
            "A unit takes one weapon, one armour and one gear. This does not fit: {item}.", item=names.item(a)
        ),
        "armed-colonists": _("Colonists carry no weapon."),
        "not-in-city": _("{code} is not in a city that will do this for you.", code=a),
        "no-yard": _("{city} has no building that makes such hulls.", city=a),
    }


def _of_forces(a: str, b: str, c: str) -> dict[str, str]:
    return {
        "apart": _("{one} and {other} are not together at that moment. AT sets a later tick.", one=a, other=b),
        "naval": _("A ship mounts one kind of naval weapon."),
        "overloaded": _("The hull cannot carry so much."),
        "hull": _("That is not a hull."),
        "aboard": _("{code} is aboard a ship.", code=a),
        "mixed": _("Ships go in fleets, and units in armies. To put a unit aboard, use LOAD."),
        "only-ship": _("A fleet must keep a ship."),
        "no-room": _("{code} weighs {weight}, and the most room left in a ship is {room}.", code=a, weight=b, room=c),
        "no-cargo": _("{code} carries nothing to unload.", code=a),
        "no-shore": _("Name a land cell beside the fleet."),
        "held": _("Another state holds that cell."),
        "crowded": _(
            "At that tick it stands at {cell}, and a city must be {apart} cells from any other.", apart=a, cell=b
        ),
        "too-few": _("A city needs {count} people at least.", count=a),
        "unfit-ground": _("That cannot be built on this ground, or in a city."),
        "improved": _("The cell already has it."),
        "untradable": _("Hulls are not traded or carried."),
        "whole-caravan": _("A caravan is sold whole: give only its price."),
        "one-kind": _("An offer is of one kind of goods, and not of coins."),
        "low-bid": _("The seller asks {price}.", price=a),
        "sold-out": _("Nothing is left of {offer}.", offer=a),
        "no-money": _("{city} cannot pay.", city=a),
        "same-city": _("A route needs two cities."),
        "no-trade": _("You cannot trade with the owner of {city}.", city=a),
        "not-proposed": _("{route} is not waiting for your consent.", route=a),
    }


def tell_fault(fault: Fault, names: Names) -> str:
    a, b, c = (*fault.about, "", "", "")[:3]
    cause = _of_writing(a, b).get(fault.cause) or (_of_cities(a, b, fault, names) | _of_forces(a, b, c))[fault.cause]
    return (
        _("{cause} Nearest: {spellings}.", cause=cause, spellings=", ".join(fault.nearest)) if fault.nearest else cause
    )


def advice_on(step: Skipped, names: Names) -> str:
    cause, verb = tell_fault(step.fault, names), verb_of(step.text)
    return f"{cause} {_('Write: {form}', form=usage(verb))}" if verb and step.fault.cause in _OF_FORM else cause


def tell_skipped(step: Skipped, names: Names) -> str:
    return _("Line {line}, “{text}”: {cause}", line=step.line, text=step.text, cause=advice_on(step, names))
