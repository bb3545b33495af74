"""A battle in full, for the master (B3-B8)."""

from collections.abc import Iterator

from voevoda.language import _
from voevoda.narration.names import Names, kind_name, listed
from voevoda.war.steps import Battle, Modifier, Piece, Side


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
    return _("{side}, total {total}: {line}.", side=names.side(side.factions), total=side.total, line=line)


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


def tell_outcome(battle: Battle, names: Names) -> Iterator[tuple[str, str]]:
    """What follows the clashes: sentences, each with its rule."""
    ruled = battle.rule == "war.T5"
    if not ruled:
        for side in battle.sides[2:]:
            units = listed(map(piece_name, side.line))
            yield (
                _("{side}: defeated without striking a blow: {units}.", side=names.side(side.factions), units=units),
                "war.B5",
            )
        for piece in battle.pieces:
            if piece.kind == "bluff":
                yield _("{unit} is a bluff, and is destroyed.", unit=piece.unit), piece.rule
            elif piece.kind == "engine" and piece.falls:
                yield _("The engine {unit} breaks, since its side did not win.", unit=piece.unit), piece.rule
            elif piece.kind == "engine":
                yield _("The engine {unit} survives with the winners.", unit=piece.unit), piece.rule
    if battle.won:
        verdict = _("Winner: {side}.", side=names.side(battle.sides[0].factions))
    else:
        verdict = _("Nobody wins.") if ruled else _("The greatest total is shared, so all are destroyed.")
    if ruled and battle.dead:
        verdict += " " + _("Destroyed: {units}.", units=listed(battle.dead))
    if left := [piece_name(piece) for piece in battle.pieces if piece.unit and not piece.falls]:
        verdict += " " + _("Left standing: {units}.", units=listed(left))
    yield verdict, battle.rule
    if any(piece.unit is None and piece.falls for piece in battle.pieces):
        yield _("The fort will have its full strength in the next battle."), "war.B6"


def tell_battle(battle: Battle, names: Names) -> Iterator[tuple[str, str]]:
    for side in battle.sides:
        yield tell_side(side, names), "war.B3"
    for number in range(1, len(battle.clashes) + 1):
        yield tell_clash(battle, number), "war.B5"
    yield from tell_outcome(battle, names)
