"""Says why a command was skipped, and how it should be written."""

from typing import assert_never

from voevoda.base.language import _
from voevoda.realm.rules.model.faults import Cause, Fault
from voevoda.realm.rules.model.steps import Skipped
from voevoda.realm.rules.model.world import KIND_BY_LETTER
from voevoda.realm.rules.orders.lines import verb_of
from voevoda.realm.rules.orders.words import ALL, KEYWORDS, VERBS, WORD_LISTS, Slot
from voevoda.realm.text.names import Names, kind_name

# After one of these, the player is shown how the command is written.
_CAUSES_OF_FORM = (
    Cause.MISSING_WORD,
    Cause.NOT_A_COUNT,
    Cause.NOT_A_PERCENTAGE,
    Cause.NOT_A_NUMBER,
    Cause.UNKNOWN_WORD,
    Cause.NOT_A_CELL,
    Cause.EXTRA_WORD,
    Cause.WRONG_KIND,
)


def describe_skipped(step: Skipped, names: Names) -> str:
    """Return the skipped line with its number, and what is wrong with it."""
    return _("Line {line}, “{text}”: {cause}", line=step.line, text=step.text, cause=advice_on(step, names))


def advice_on(step: Skipped, names: Names) -> str:
    """Return what is wrong with a skipped line, and the command's form if that would help."""
    cause = describe_fault(step.fault, names)
    verb = verb_of(step.text)
    if verb and step.fault.cause in _CAUSES_OF_FORM:
        form = _("Write: {form}", form=command_usage(verb))
        return f"{cause} {form}"
    return cause


def describe_fault(fault: Fault, names: Names) -> str:
    """Return a fault's cause in words, with what the player may have meant."""
    cause = _describe_cause(fault, names)
    if fault.nearest:
        return _("{cause} Nearest: {spellings}.", cause=cause, spellings=", ".join(fault.nearest))
    return cause


def command_usage(verb: str) -> str:
    """Return how a command is written, with its optional parts in brackets."""
    parts = [str(VERBS[verb].word)]
    for slot in VERBS[verb].slots:
        keyword = KEYWORDS.get(slot.after, "")
        part = f"{keyword} {slot_name(slot)}".strip()
        parts.append(f"[{part}]" if slot.optional else part)
    return " ".join(parts)


def slot_name(slot: Slot) -> str:
    """Return what stands for a slot in a command's usage."""
    if slot.kind == "word":
        return "|".join(map(str, WORD_LISTS[slot.among].values()))
    if slot.kind in ("thing", "things", "code"):
        kinds = "|".join(map(kind_name, slot.among))
        if slot.takes_all:
            return f"{kinds}|{ALL}"
        return f"{kinds}…" if slot.kind == "things" else kinds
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
        "cell": "x,y",
        "subjects": _("technology") + "…",
        "message": _("text"),
    }
    return by_key.get(slot.key) or by_kind[slot.kind]


def _describe_cause(fault: Fault, names: Names) -> str:  # noqa: C901
    """Return the sentence for a fault's cause. It is one long match, so that mypy finds a cause that has none."""
    first, second, third = (*fault.about, "", "", "")[:3]
    cause = Cause(fault.cause)
    match cause:
        case Cause.MISSING_WORD:
            return _("Something is missing.")
        case Cause.NOT_A_COUNT:
            return _("“{typed}” is not a whole number.", typed=first)
        case Cause.NOT_A_PERCENTAGE:
            return _("“{typed}” is not a number from 0 to 100.", typed=first)
        case Cause.NOT_A_NUMBER:
            return _("“{typed}” is not a number.", typed=first)
        case Cause.UNKNOWN_WORD:
            return _("“{typed}” is not known here.", typed=first)
        case Cause.NOT_A_STEP:
            return _("“{typed}” is no step. Write a way such as N or 3SE, or a cell such as 12,7.", typed=first)
        case Cause.NOT_A_CELL:
            return _("“{typed}” is no cell. Write one such as 12,7.", typed=first)
        case Cause.EXTRA_WORD:
            return _("“{typed}” is one word too many.", typed=first)
        case Cause.UNKNOWN_COMMAND:
            return _("There is no such command.")
        case Cause.STRAY_HEADER:
            return _("Only the first line begins with REALM.")
        case Cause.LINE_TOO_LONG:
            return _("The line is longer than {limit} characters.", limit=first)
        case Cause.TOO_MANY_COMMANDS:
            return _("Only the first {limit} commands are read.", limit=first)
        case Cause.WRAPPED_COMMENT:
            return _("It looks like the wrapped end of the comment above. If it is a command, write it in capitals.")
        case Cause.PASSWORD_NEEDS_OWN_LINE:
            return _("A new password needs a line of its own: PASSWORD, a space, and 8 characters.")
        case Cause.NO_SUCH_TICK:
            return _("A tick is from 1 to {last}.", last=first)
        case Cause.ABOVE_LIMIT:
            return _("It may be {limit} at most.", limit=first)
        case Cause.BELOW_LIMIT:
            return _("It must be {limit} at least.", limit=first)
        case Cause.NO_SUCH_THING:
            return _("You have, or know of, no “{typed}”.", typed=first)
        case Cause.AMBIGUOUS_NAME:
            return _("Several things are called “{typed}”. Use a code.", typed=first)
        case Cause.WRONG_KIND:
            kind = kind_name(second[0]) if second[:1] in KIND_BY_LETTER else ""
            return _("“{typed}” does not fit here. Its kind: {kind}.", typed=first, kind=kind)
        case Cause.STATE_NOT_MET:
            return _("You have not met state {state}.", state=first)
        case Cause.STATE_IS_OUT:
            return _("State {state} is out of the game.", state=first)
        case Cause.BAD_PASSWORD:
            return _("A password is 8 letters, digits or signs, with no space, comma, quote or #.")
        case Cause.BAD_ADDRESS:
            return _("That is not an email address.")
        case Cause.NO_SUCH_REPORT:
            return _("There are reports for turns {first} to {last}.", first=first, last=second)
        case Cause.NAME_TOO_LONG:
            return _("A name is one line of up to {limit} characters.", limit=first)
        case Cause.NAME_SHOWS_PASSWORD:
            return _("That would show your password to others.")
        case Cause.NAME_LIKE_CODE:
            return _("A name must not look like a code.")
        case Cause.NAME_TAKEN:
            return _("Another state has that name.")
        case Cause.NO_PICTURE:
            return _("Attach a picture to the letter that has this command.")
        case Cause.MESSAGE_TOO_LONG:
            return _("A letter to a state has up to {limit} characters.", limit=first)
        case Cause.TOO_MANY_MESSAGES:
            return _("The most letters to one state in a turn: {limit}.", limit=first)
        case Cause.LACKS_GOODS:
            return _("{city} is short of: {goods}.", city=names.city(first), goods=names.goods(fault.goods))
        case Cause.TOO_FEW_FREE_RESIDENTS:
            return _(
                "Free residents in {city}: only {count}. Release some with WORK first.",
                city=names.city(first),
                count=second,
            )
        case Cause.NEEDS_TECHNOLOGY:
            return _("It needs a technology: {technology}.", technology=names.technology(first))
        case Cause.GRANTS_FORBIDDEN:
            return _("In this game the treasury makes no grants.")
        case Cause.TREASURY_SHORT:
            return _("The treasury has only {amount}.", amount=first)
        case Cause.ALREADY_KNOWN:
            return _("You already know it.")
        case Cause.NOT_HEARD_OF:
            return _("You have not heard of it yet.")
        case Cause.SECTOR_FULL:
            return _(
                "{city} has no room for more buildings of that sector: the limit is {limit}.",
                city=names.city(first),
                limit=second,
            )
        case Cause.INLAND_CITY:
            return _("{city} is on neither a coast nor a river.", city=names.city(first))
        case Cause.WRONG_TRADE:
            return _("{building} does not make that.", building=names.thing(first))
        case Cause.NO_SOURCE:
            return _("The zone of {city} has no source of it.", city=names.city(first))
        case Cause.CITY_RECRUIT_LIMIT:
            return _("{city} can give only {count} more in this turn (R8.2).", city=names.city(first), count=second)
        case Cause.STATE_SERVICE_LIMIT:
            return _("Half of the state may serve, which leaves room for {count} more (R8.2).", count=first)
        case Cause.WRONG_EQUIPMENT:
            return _(
                "A unit takes one weapon, one armour and one gear. This does not fit: {item}.", item=names.item(first)
            )
        case Cause.ARMED_COLONISTS:
            return _("Colonists carry no weapon.")
        case Cause.NOT_IN_CITY:
            return _("{code} is not in a city that will do this for you.", code=first)
        case Cause.NO_SHIPYARD:
            return _("{city} has no building that makes such hulls.", city=names.city(first))
        case Cause.WRONG_NAVAL_WEAPON:
            return _("A ship mounts one kind of naval weapon.")
        case Cause.SHIP_OVERLOADED:
            return _("The hull cannot carry so much.")
        case Cause.NOT_A_HULL:
            return _("That is not a hull.")
        case Cause.OFF_MAP:
            return _("The cells run from 0,0 to {x},{y}.", x=first, y=second)
        case Cause.ROUTE_TOO_LONG:
            return _("A route has up to {limit} steps.", limit=first)
        case Cause.NO_WAY:
            return _("Your map shows no way to {cell}.", cell=first)
        case Cause.NOT_TOGETHER:
            return _(
                "{one} and {other} are not together at that moment. AT sets a later tick.", one=first, other=second
            )
        case Cause.ABOARD_SHIP:
            return _("{code} is aboard a ship.", code=first)
        case Cause.SHIPS_WITH_UNITS:
            return _("Ships go in fleets, and units in armies. To put a unit aboard, use LOAD.")
        case Cause.LAST_SHIP:
            return _("A fleet must keep a ship.")
        case Cause.JUST_LANDED:
            return _("{code} has landed in this turn, and cannot be loaded again.", code=first)
        case Cause.NO_ROOM_ABOARD:
            return _(
                "{code} weighs {weight}, and the most room left in a ship is {room}.",
                code=first,
                weight=second,
                room=third,
            )
        case Cause.NO_CARGO:
            return _("{code} carries nothing to unload.", code=first)
        case Cause.NO_SHORE:
            return _("Name a land cell beside the fleet.")
        case Cause.CELL_HELD:
            return _("Another state holds that cell.")
        case Cause.ENEMY_NEAR:
            return _("The unarmed do not land next to an armed enemy.")
        case Cause.CITY_TOO_CLOSE:
            return _(
                "At that tick it stands at {cell}, and a city must be {apart} cells from any other.",
                apart=first,
                cell=second,
            )
        case Cause.SITE_TOO_CLOSE:
            return _("{cell} will not do: a city must be {apart} cells from any other.", apart=first, cell=second)
        case Cause.TOO_FEW_FOUNDERS:
            return _("A city needs {count} people at least.", count=first)
        case Cause.UNFIT_GROUND:
            return _("That cannot be built on this ground, or in a city.")
        case Cause.ALREADY_IMPROVED:
            return _("The cell already has it.")
        case Cause.UNTRADABLE:
            return _("Hulls are not traded or carried.")
        case Cause.CARAVAN_SOLD_WHOLE:
            return _("A caravan is sold whole: give only its price.")
        case Cause.OFFER_NOT_OF_ONE_KIND:
            return _("An offer is of one kind of goods, and not of coins.")
        case Cause.BID_TOO_LOW:
            return _("The seller asks {price}.", price=first)
        case Cause.SOLD_OUT:
            return _("Nothing is left of {offer}.", offer=first)
        case Cause.CITY_CANNOT_PAY:
            return _("{city} cannot pay.", city=names.city(first))
        case Cause.SAME_CITY:
            return _("A route needs two cities.")
        case Cause.TRADE_CLOSED:
            return _("You cannot trade with the owner of {city}.", city=names.city(first))
        case Cause.ROUTE_NOT_PROPOSED:
            return _("{route} is not waiting for your consent.", route=first)
        case Cause.ROUTE_REPLACED:
            return _("Line {line} replaces this route. Write the whole way on one line.", line=first)
        case Cause.IMPASSABLE:
            return _("It cannot enter {cell}, so it will stop before that.", cell=first)
        case Cause.UNHEARD_OF_YET:
            return _("You have not heard of “{typed}”. The line is obeyed only if this game has it.", typed=first)
        case _:
            assert_never(cause)
