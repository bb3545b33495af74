"""The tabletop's verdicts and acts, in words."""

from typing import assert_never

from voevoda.base.language import _, current_language, ngettext
from voevoda.tabletop.rules import acts
from voevoda.tabletop.rules.table import Formation, Move, Side, Table
from voevoda.tabletop.rules.verdict import Breach


def format_number(number: float) -> str:
    """Write a number with one decimal, or with two if it needs them. Russian takes a decimal comma."""
    rounded = round(number, 2) + 0  # adding 0 turns -0.0 into 0.0
    text = f"{rounded:.2f}".removesuffix("0")
    return text.replace(".", ",") if current_language() == "ru" else text


def format_angle(angle: float) -> str:
    """Write an angle with a true minus sign, and with no decimals if it is whole."""
    text = format_number(angle).removesuffix(".0").removesuffix(",0")
    return text.replace("-", "−") + "°"


def side_names() -> dict[Side, str]:
    """Return the words for the sides from which a chain may start."""
    return {"front": _("the front"), "right": _("the right"), "back": _("the back"), "left": _("the left")}


def describe_length(length: float, table: Table) -> str:
    """Write a length both in centimetres and in UD."""
    return _("{length} cm · {units} UD", length=format_number(length), units=format_number(length / table.base.front))


def describe_place(unit: Formation) -> str:
    """Say where a unit stands, and which way it faces."""
    x, y = unit.at
    return _(
        "x {x}, y {y}, facing {angle}", x=format_number(x), y=format_number(y), angle=format_angle(unit.facing % 360)
    )


def describe_unit(table: Table, key: str) -> str:
    """Say how large and how fast a unit is, and what state it is in."""
    unit = table.units[key]
    facts = [
        ngettext("{n} base", "{n} bases", len(unit.speeds)),
        _("{count} in front", count=unit.width),
        _("speed {speed}", speed=unit.speed),
    ]
    if unit.demoralised:
        facts.append(_("demoralised"))
    if foes := ", ".join(map(table.name_of, table.foes_of(key))):
        facts.append(_("in melee with {units}", units=foes))
    return ", ".join(facts)


def describe_chain(move: Move) -> str:
    """Say how many markers a move has, from which side they start, and how each turns."""
    return _(
        "{markers} from {side}: {turns}",
        markers=_count_markers(len(move.turns)),
        side=side_names()[move.side],
        turns=" ".join(map(format_angle, move.turns)),
    )


def _describe_chain_if_any(move: Move | None) -> str:
    return describe_chain(move) if move and move.turns else _count_markers(0)


def _count_markers(count: int) -> str:
    return ngettext("{n} marker", "{n} markers", count)


def describe_breach(breach: Breach, table: Table) -> str:
    """Say in a whole sentence what breaks which rule, and how."""
    if breach.marker:
        subject = _("Marker {number}", number=breach.marker)
    elif breach.rule == "T8":
        subject = _("The re-formed unit")
    elif breach.rule == "T9":
        subject = _("The charge")
    else:
        subject = _("The march")
    return f"{subject}: {describe_cause_and_rule(breach, table)}."


def describe_cause_and_rule(breach: Breach, table: Table) -> str:
    """Say how a rule is broken, and which. Its bare number could be taken for the code of a unit."""
    return _("{cause} (rule {number})", cause=describe_cause(breach, table), number=breach.rule)


def describe_cause(breach: Breach, table: Table) -> str:
    """Say in a short phrase how a rule is broken."""
    other = table.name_of(breach.other)
    match breach.cause:
        case "too-long":
            return _("the unit's speed is {speed}", speed=int(breach.limit))
        case "too-sharp":
            return _("a turn of {angle}; 90° at most", angle=format_angle(breach.distance))
        case "in-melee":
            return _("it is in melee with {unit}", unit=other)
        case "too-near":
            return _describe_gap(breach, other)
        case "overlap":
            return _("it overlaps {unit}", unit=other)
        case "edge":
            return _("it is over the table's edge")
        case "no-contact":
            return _("it does not touch {unit}", unit=other)
        case "detour":
            return _("there is a shorter way to {unit} ({way})", unit=other, way=_describe_chain_if_any(breach.shorter))


def _describe_gap(breach: Breach, other: str) -> str:
    if not breach.limit:
        return _("it touches {unit}", unit=other)
    distance = format_number(breach.distance)
    limit = format_number(breach.limit)
    if breach.must_exceed:
        return _("{distance} cm from {unit}; more than {limit} needed", distance=distance, unit=other, limit=limit)
    return _("{distance} cm from {unit}; {limit} needed", distance=distance, unit=other, limit=limit)


def describe_act(act: acts.Act, table: Table) -> str:
    """Say what an act did. The table is as it was before; if that is not to hand, an empty one names units by key."""
    match act:
        case acts.Laid():
            return _("The table is laid.")
        case acts.TakenBack():
            return _("The table's last act is taken back.")
        case acts.Resized():
            size = _describe_size(*act.size)
            base = _describe_size(act.base.front, act.base.depth)
            return _("The table is {size} cm, and a base {base} cm.", size=size, base=base)
        case acts.Deployed():
            return _(
                "{unit} is placed: {place}.", unit=act.formation.name or act.unit, place=describe_place(act.formation)
            )
        case acts.Marched():
            return _describe_move(act.move, table)
        case acts.BaseLost():
            return _("{unit} loses a base.", unit=table.name_of(act.unit))
        case acts.MoraleSet(demoralised=True):
            return _("{unit} is demoralised.", unit=table.name_of(act.unit))
        case acts.MoraleSet():
            return _("{unit} is steady again.", unit=table.name_of(act.unit))
        case acts.MeleeEnded():
            return _("{unit} is out of melee.", unit=table.name_of(act.unit))
        case acts.Removed():
            return _("{unit} leaves the table.", unit=table.name_of(act.unit))
        case _:
            assert_never(act)


def _describe_size(length: float, breadth: float) -> str:
    return f"{format_number(length)}×{format_number(breadth)}"


def _describe_move(move: Move, table: Table) -> str:
    unit = table.name_of(move.unit)
    chain = _describe_chain_if_any(move)
    if move.charge is None:
        return _("{unit} marches: {chain}.", unit=unit, chain=chain)
    return _("{unit} charges {target}: {chain}.", unit=unit, target=table.name_of(move.charge), chain=chain)
