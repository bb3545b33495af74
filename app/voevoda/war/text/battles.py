"""A battle in full, for the master (B3-B8)."""

from collections.abc import Iterator

from voevoda.base.language import _
from voevoda.war.rules.model.steps import Battle, Modifier, Piece, Side
from voevoda.war.text.names import Names, kind_name, listed


def piece_name(piece: Piece) -> str:
    if piece.unit is None:
        return _("the fort")
    return f"{piece.unit}+{piece.passenger}" if piece.passenger else piece.unit


def modifier_text(modifier: Modifier) -> str:
    cause = {
        "attack": _("attack"),
        "defence": _("defence"),
        "passenger": _("passenger"),
        "breach": _("breach"),
        "engines": _("siege engine"),
        "ruling": _("ruling"),
        "ability": _("abilities"),
    }[modifier.cause]
    return f"{modifier.amount:+} {cause}".replace("-", "−", 1)


def _with_strength(piece: Piece) -> str:
    return f"{piece_name(piece)} ({piece.strength})"


def _in_full(piece: Piece) -> str:
    kind = f"{kind_name(piece.kind)}, " if piece.kind in ("engine", "bluff", "scouts") else ""
    working = " ".join([str(piece.printed), *map(modifier_text, piece.modifiers)])
    return f"{piece_name(piece)} ({kind}{working}{f' = {piece.strength}' if piece.modifiers else ''})"


def tell_side(side: Side, names: Names) -> str:
    line = listed(map(_in_full, side.line))
    who = names.side(side.factions)
    return _(
        "{side}, total {total}: {line}.",
        side=who if side.factions[0] else who[0].upper() + who[1:],
        total=side.total,
        line=line,
    )


def tell_clash(battle: Battle, number: int) -> str:
    """Clashes are numbered from 1."""
    clash = battle.clashes[number - 1]
    first = [battle.sides[0].line[place] for place in clash.first]
    second = [battle.sides[1].line[place] for place in clash.second]
    if first and second:
        meeting = _(
            "{one} against {other}.", one=listed(map(_with_strength, first)), other=listed(map(_with_strength, second))
        )
    else:
        meeting = _("The fort counts as 0, and costs the attackers nothing.")
    return " ".join([_("Clash {number}:", number=number), meeting, *_fates(first + second)])


def _fates(pieces: list[Piece]) -> Iterator[str]:
    if fort := next((piece for piece in pieces if piece.unit is None), None):
        yield _("The fort is taken.") if fort.falls else _("The fort holds.")
    if dead := [piece_name(piece) for piece in pieces if piece.unit and piece.falls]:
        yield _("Destroyed: {units}.", units=listed(dead))
    if alive := [piece_name(piece) for piece in pieces if piece.unit and not piece.falls]:
        yield _("Too strong for what is left, and unharmed: {units}.", units=listed(alive))


def clash_of(battle: Battle, piece: Piece) -> int | None:
    first, second = battle.sides[0].line, battle.sides[1].line
    for number, clash in enumerate(battle.clashes, start=1):
        if any(first[n] is piece for n in clash.first) or any(second[n] is piece for n in clash.second):
            return number
    return None


def tell_fate(battle: Battle, piece: Piece) -> str:
    """Why one unit fell or lived."""
    unit, best = piece_name(piece), battle.sides[0]
    if piece.rule == "war.T5":
        return (
            _("{unit} is destroyed by the master's word.", unit=unit)
            if piece.falls
            else _("{unit} survives by the master's word.", unit=unit)
        )
    if piece.kind == "bluff":
        return _("{unit} is a bluff, and is destroyed.", unit=unit)
    if piece.kind == "engine":
        return (
            _("The engine {unit} breaks, since its side did not win.", unit=unit)
            if piece.falls
            else _("The engine {unit} survives with the winners.", unit=unit)
        )
    if not battle.won:
        return _(
            "{unit} is destroyed: the strongest sides had {total} each, so nobody won.", unit=unit, total=best.total
        )
    if piece not in best.line:
        own = next(side.total for side in battle.sides if piece in side.line)
        return _(
            "{unit} is destroyed: its side had {own} against {best}, and a losing side loses all.",
            unit=unit,
            own=own,
            best=best.total,
        )
    cost = battle.sides[1].total
    if piece.falls:
        return _(
            "{unit} is destroyed: the winners pay {cost} down their line, and its whole strength was paid.",
            unit=unit,
            cost=cost,
        )
    return _(
        "{unit} survives: the winners pay {cost} down their line, and that does not cover it.", unit=unit, cost=cost
    )


def tell_verdict(battle: Battle, names: Names) -> str:
    ruled = battle.rule == "war.T5"
    if battle.won:
        verdict = _("Winner: {side}.", side=names.side(battle.sides[0].factions))
    else:
        verdict = _("Nobody wins.") if ruled else _("The greatest total is shared, so all are destroyed.")
    if ruled:
        verdict = _("By the master's word.") + " " + verdict
    if ruled and battle.dead:
        verdict += " " + _("Destroyed: {units}.", units=listed(battle.dead))
    if left := [piece_name(piece) for piece in battle.pieces if piece.unit and not piece.falls]:
        verdict += " " + _("Left standing: {units}.", units=listed(left))
    return verdict


def tell_outcome(battle: Battle, names: Names) -> Iterator[tuple[str, str]]:
    """What follows the clashes: sentences, each with its rule."""
    for side in battle.sides[2:] if battle.rule != "war.T5" else ():
        units = listed(map(piece_name, side.line))
        yield (
            _("{side}: defeated without striking a blow: {units}.", side=names.side(side.factions), units=units),
            "war.B5",
        )
    yield from ((tell_fate(battle, piece), piece.rule) for piece in battle.pieces if piece.rule == "war.B7")
    yield tell_verdict(battle, names), battle.rule
    if fort := next((piece for piece in battle.pieces if piece.unit is None), None):
        if battle.won and fort in battle.sides[0].line and fort.faction:
            yield (
                _(
                    "The storm fails, and the defenders keep the county: {faction}.",
                    faction=names.faction(fort.faction),
                ),
                "war.C1",
            )
        if fort.falls:
            yield _("The fort will have its full strength in the next battle."), "war.B6"


def tell_muster(battle: Battle, names: Names) -> Iterator[tuple[str, str]]:
    for side in battle.sides:
        yield tell_side(side, names), "war.B3"
    yield from tell_fort(battle)


def tell_fort(battle: Battle) -> Iterator[tuple[str, str]]:
    """Why the fort counts for what it does."""
    for fort in (piece for piece in battle.pieces if piece.unit is None):
        causes = {modifier.cause for modifier in fort.modifiers}
        if "ruling" in causes:
            yield (
                _(
                    "The fort stands first in line, and counts as {strength} by the master's word.",
                    strength=fort.strength,
                ),
                "war.T5",
            )
        elif "breach" in causes:
            yield _("The fort stands first in line, but counts as 0: it is breached."), "war.O5"
        elif "engines" in causes:
            yield (
                _("The fort stands first in line, but counts as 0: the attackers have an army with an engine."),
                "war.B8",
            )
        else:
            yield (
                _(
                    "The fort stands first in line, and counts as {strength}: no breach, and no army with an engine.",
                    strength=fort.strength,
                ),
                "war.B3",
            )


def tell_battle(battle: Battle, names: Names) -> Iterator[tuple[str, str]]:
    yield from tell_muster(battle, names)
    for number in range(1, len(battle.clashes) + 1):
        yield tell_clash(battle, number), "war.B5"
    yield from tell_outcome(battle, names)
