"""The tabletop's verdicts and acts, in words."""

from typing import assert_never

from voevoda.base.language import _, current_language, ngettext
from voevoda.tabletop.rules import acts
from voevoda.tabletop.rules.table import Formation, Move, Side, Table
from voevoda.tabletop.rules.verdict import Breach


def figure(number: float) -> str:
    """With a second decimal only if it is needed."""
    text = f"{round(number, 2) + 0:.2f}".removesuffix("0")
    return text.replace(".", ",") if current_language() == "ru" else text


def degrees(angle: float) -> str:
    return f"{figure(angle)[:-2] if round(angle, 2) % 1 == 0 else figure(angle)}°".replace("-", "−")


def tell_length(length: float, table: Table) -> str:
    return _("{length} cm · {units} UD", length=figure(length), units=figure(length / table.base.front))


def side_names() -> dict[Side, str]:
    return {"front": _("the front"), "right": _("the right"), "back": _("the back"), "left": _("the left")}


def markers(count: int) -> str:
    return ngettext("{n} marker", "{n} markers", count)


def tell_chain(move: Move) -> str:
    turns = " ".join(map(degrees, move.turns))
    return _(
        "{markers} from {side}: {turns}", markers=markers(len(move.turns)), side=side_names()[move.side], turns=turns
    )


def tell_cause(breach: Breach, table: Table) -> str:
    other = table.name_of(breach.other)
    match breach.cause:
        case "too-long":
            return _("the unit's speed is {speed}", speed=int(breach.limit))
        case "too-sharp":
            return _("a turn of {angle}; 90° at most", angle=degrees(breach.distance))
        case "in-melee":
            return _("it is in melee with {unit}", unit=other)
        case "too-near" if not breach.limit:
            return _("it touches {unit}", unit=other)
        case "too-near":
            gap, limit = figure(breach.distance), figure(breach.limit)
            if breach.must_exceed:
                return _("{distance} cm from {unit}; more than {limit} needed", distance=gap, unit=other, limit=limit)
            return _("{distance} cm from {unit}; {limit} needed", distance=gap, unit=other, limit=limit)
        case "overlap":
            return _("it overlaps {unit}", unit=other)
        case "edge":
            return _("it is over the table's edge")
        case "no-contact":
            return _("it does not touch {unit}", unit=other)
        case "detour":
            way = tell_chain(breach.shorter) if breach.shorter and breach.shorter.turns else markers(0)
            return _("there is a shorter way to {unit} ({way})", unit=other, way=way)


def tell_breach(breach: Breach, table: Table) -> str:
    subject = {"T8": _("The re-formed unit"), "T9": _("The charge")}.get(breach.rule, _("The march"))
    if breach.marker:
        subject = _("Marker {number}", number=breach.marker)
    return f"{subject}: {tell_cause(breach, table)} (§{breach.rule})."


def tell_place(unit: Formation) -> str:
    x, y = map(figure, unit.at)
    return _("x {x}, y {y}, facing {angle}", x=x, y=y, angle=degrees(unit.facing % 360))


def tell_unit(table: Table, key: str) -> str:
    unit, foes = table.units[key], ", ".join(map(table.name_of, table.foes_of(key)))
    facts = [
        ngettext("{n} base", "{n} bases", len(unit.speeds)),
        _("{count} in front", count=unit.width),
        _("speed {speed}", speed=unit.speed),
        _("demoralised") * unit.demoralised,
        _("in melee with {units}", units=foes) * bool(foes),
    ]
    return ", ".join(filter(None, facts))


def tell_act(act: acts.Act, table: Table) -> str:
    """The table is as it was before. If it is not to hand, an empty one gives units by their keys."""
    match act:
        case acts.Laid():
            return _("The table is laid.")
        case acts.TakenBack():
            return _("The table's last act is taken back.")
        case acts.Resized():
            sizes = ("×".join(map(figure, pair)) for pair in (act.size, (act.base.front, act.base.depth)))
            return _("The table is {size} cm, and a base {base} cm.", size=next(sizes), base=next(sizes))
        case acts.Deployed():
            return _("{unit} is placed: {place}.", unit=act.formation.name or act.unit, place=tell_place(act.formation))
        case acts.Marched(move):
            unit, chain = table.name_of(move.unit), tell_chain(move) if move.turns else markers(0)
            if move.charge is None:
                return _("{unit} marches: {chain}.", unit=unit, chain=chain)
            return _("{unit} charges {target}: {chain}.", unit=unit, target=table.name_of(move.charge), chain=chain)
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
