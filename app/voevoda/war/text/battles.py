"""Describes a battle in full, with every total and clash, which only the master may see (B3-B8)."""

from collections.abc import Iterator
from typing import NamedTuple

from voevoda.base.language import _
from voevoda.war.rules.model.steps import Battle, Modifier, Piece, Side
from voevoda.war.text.names import Names, capitalised, comma_list

# The rule of a battle, or of a piece's fate, that the master has decided.
_BY_RULING = "war.T5"


class CitedSentence(NamedTuple):
    text: str
    rule: str  # the one that it rests on


def describe_battle(battle: Battle, names: Names) -> Iterator[CitedSentence]:
    """Yield the whole battle: the sides, the fort, each clash, and the outcome."""
    for side in battle.sides:
        yield CitedSentence(describe_side(side, names), "war.B3")
    yield from describe_fort(battle)
    for number in range(1, len(battle.clashes) + 1):
        yield CitedSentence(describe_clash(battle, number), "war.B5")
    yield from describe_aftermath(battle, names)


def piece_name(piece: Piece) -> str:
    """Return what a piece in a battle line is called: "the fort", "L1", or "X1+L1" for a fleet with a passenger."""
    if piece.unit is None:
        return _("the fort")
    return f"{piece.unit}+{piece.passenger}" if piece.passenger else piece.unit


def describe_modifier(modifier: Modifier) -> str:
    """Return a change of strength with its cause, such as "+2 attack"."""
    causes = {
        "attack": _("attack"),
        "defence": _("defence"),
        "passenger": _("passenger"),
        "breach": _("breach"),
        "engines": _("siege engine"),
        "ruling": _("ruling"),
        "ability": _("abilities"),
    }
    return f"{modifier.amount:+} {causes[modifier.cause]}".replace("-", "−", 1)


def _fort_among(pieces: list[Piece]) -> Piece | None:
    return next((piece for piece in pieces if piece.unit is None), None)


def _survivors_among(pieces: list[Piece]) -> list[str]:
    return [piece_name(piece) for piece in pieces if piece.unit and not piece.falls]


# Before the clashes


def describe_side(side: Side, names: Names) -> str:
    """Return a side's total, and its line with the sum for each piece (B3)."""
    who = names.side(side.factions)
    is_unheld_fort = not side.factions[0]
    if is_unheld_fort:
        who = capitalised(who)
    line = comma_list(_piece_with_sum(piece, names) for piece in side.line)
    return _("{side}, total {total}: {line}.", side=who, total=side.total, line=line)


def _piece_with_sum(piece: Piece, names: Names) -> str:
    """Return a piece with how its strength adds up, such as "L1 (2 +2 attack = 4)"."""
    details = str(piece.printed)
    if piece.modifiers:
        details += f" {' '.join(map(describe_modifier, piece.modifiers))} = {piece.strength}"
    kind = names.rules.kinds.get(piece.kind)
    # The standard kinds that do the fighting need no mention.
    if kind and not (kind.ambushes and piece.kind == kind.like):
        details = f"{names.kind(piece.kind)}, {details}"
    return f"{piece_name(piece)} ({details})"


def describe_fort(battle: Battle) -> Iterator[CitedSentence]:
    """Yield why the fort counts for what it does, if the battle has one."""
    for piece in battle.pieces:
        if piece.unit is None:
            yield _explain_fort_strength(piece)


def _explain_fort_strength(fort: Piece) -> CitedSentence:
    causes = {modifier.cause for modifier in fort.modifiers}
    if "ruling" in causes:
        text = _(
            "The fort stands first in line, and counts as {strength} by the master's word.", strength=fort.strength
        )
        return CitedSentence(text, _BY_RULING)
    if "breach" in causes:
        return CitedSentence(_("The fort stands first in line, but counts as 0: it is breached."), "war.O5")
    if "engines" in causes:
        text = _("The fort stands first in line, but counts as 0: the attackers have an army with an engine.")
        return CitedSentence(text, "war.B8")
    text = _(
        "The fort stands first in line, and counts as {strength}: no breach, and no army with an engine.",
        strength=fort.strength,
    )
    return CitedSentence(text, "war.B3")


# The clashes


def describe_clash(battle: Battle, number: int) -> str:
    """Return who met whom in one clash, and what became of them. Clashes are numbered from 1."""
    clash = battle.clashes[number - 1]
    first = [battle.sides[0].line[place] for place in clash.first]
    second = [battle.sides[1].line[place] for place in clash.second]
    if first and second:
        meeting = _("{one} against {other}.", one=_with_strengths(first), other=_with_strengths(second))
    else:
        meeting = _("The fort counts as 0, and costs the attackers nothing.")
    return " ".join([_("Clash {number}:", number=number), meeting, *_results_of_clash(first + second)])


def _with_strengths(pieces: list[Piece]) -> str:
    return comma_list(f"{piece_name(piece)} ({piece.strength})" for piece in pieces)


def _results_of_clash(pieces: list[Piece]) -> Iterator[str]:
    if fort := _fort_among(pieces):
        yield _("The fort is taken.") if fort.falls else _("The fort holds.")
    if dead := [piece_name(piece) for piece in pieces if piece.unit and piece.falls]:
        yield _("Destroyed: {units}.", units=comma_list(dead))
    if survivors := _survivors_among(pieces):
        yield _("Too strong for what is left, and unharmed: {units}.", units=comma_list(survivors))


def clash_number_of(battle: Battle, piece: Piece) -> int | None:
    """Return the number of the clash in which the piece took part, or None if it was in none."""
    first_line = battle.sides[0].line
    second_line = battle.sides[1].line
    for number, clash in enumerate(battle.clashes, start=1):
        if any(first_line[place] is piece for place in clash.first):
            return number
        if any(second_line[place] is piece for place in clash.second):
            return number
    return None


# After the clashes


def describe_fate(battle: Battle, piece: Piece, names: Names) -> str:
    """Return why one unit fell or lived."""
    unit = piece_name(piece)
    if piece.rule == _BY_RULING:
        if piece.falls:
            return _("{unit} is destroyed by the master's word.", unit=unit)
        return _("{unit} survives by the master's word.", unit=unit)
    kind = names.rules.kinds.get(piece.kind)
    if kind and kind.decoy:
        return _("{unit} is a bluff, and is destroyed.", unit=unit)
    if kind and kind.machine:
        if piece.falls:
            return _("The engine {unit} breaks, since its side did not win.", unit=unit)
        return _("The engine {unit} survives with the winners.", unit=unit)

    strongest = battle.sides[0]
    if not battle.won:
        return _(
            "{unit} is destroyed: the strongest sides had {total} each, so nobody won.",
            unit=unit,
            total=strongest.total,
        )
    if piece not in strongest.line:
        its_side = next(side for side in battle.sides if piece in side.line)
        return _(
            "{unit} is destroyed: its side had {own} against {best}, and a losing side loses all.",
            unit=unit,
            own=its_side.total,
            best=strongest.total,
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


def describe_battle_result(battle: Battle, names: Names) -> str:
    """Return who won the battle, and who is left standing."""
    is_by_ruling = battle.rule == _BY_RULING
    sentences = []
    if is_by_ruling:
        sentences.append(_("By the master's word."))
    if battle.won:
        sentences.append(_("Winner: {side}.", side=names.side(battle.sides[0].factions)))
    elif is_by_ruling:
        sentences.append(_("Nobody wins."))
    else:
        sentences.append(_("The greatest total is shared, so all are destroyed."))
    if is_by_ruling and battle.dead:
        sentences.append(_("Destroyed: {units}.", units=comma_list(battle.dead)))
    if survivors := _survivors_among(battle.pieces):
        sentences.append(_("Left standing: {units}.", units=comma_list(survivors)))
    return " ".join(sentences)


def describe_outcome(battle: Battle, names: Names) -> Iterator[CitedSentence]:
    """Yield the fates of those who were in no clash, and then who won. With the clashes, that names every unit."""
    if battle.rule != _BY_RULING:
        # Only the two strongest sides clash.
        for side in battle.sides[2:]:
            units = comma_list(map(piece_name, side.line))
            text = _("{side}: defeated without striking a blow: {units}.", side=names.side(side.factions), units=units)
            yield CitedSentence(text, "war.B5")
    for piece in battle.pieces:
        is_bluff_or_engine = piece.rule == "war.B7"
        if is_bluff_or_engine or _falls_for_want_of_strength(battle, piece):
            yield CitedSentence(describe_fate(battle, piece, names), piece.rule)
    yield CitedSentence(describe_battle_result(battle, names), battle.rule)


def _falls_for_want_of_strength(battle: Battle, piece: Piece) -> bool:
    """Return whether a unit of the two strongest sides falls in no clash, as one whose strength is down to 0 does."""
    if piece.unit is None or not piece.falls or piece.strength > 0 or piece.rule == _BY_RULING:
        return False
    return any(piece in side.line for side in battle.sides[:2])


def describe_aftermath(battle: Battle, names: Names) -> Iterator[CitedSentence]:
    """Yield what follows the clashes: the outcome, and what becomes of the fort."""
    yield from describe_outcome(battle, names)
    fort = _fort_among(battle.pieces)
    if fort is None:
        return
    if battle.won and fort in battle.sides[0].line and fort.faction:
        text = _("The storm fails, and the defenders keep the county: {faction}.", faction=names.faction(fort.faction))
        yield CitedSentence(text, "war.C1")
    if fort.falls:
        yield CitedSentence(_("The fort will have its full strength in the next battle."), "war.B6")
