"""Says how much paper a job takes."""

import math
from collections.abc import Sequence

from voevoda.base.language import _, ngettext
from voevoda.documents.job import count_sheets, sides_of
from voevoda.documents.sheet import MM, Booklet
from voevoda.war.ui.printing.proofs import CYCLE, Proofs


def describe_paper_used(proofs: Proofs) -> str:
    """Return what the picked papers take, and what the whole cycle does."""
    duplex = proofs.choices.duplex
    lines = []
    if proofs.selection.kind != CYCLE and not proofs.picked.problems:
        lines.append(_("On show: {amount}", amount=_amount(proofs.booklets, duplex=duplex)))
    if not proofs.cycle.problems:
        lines.append(_("The whole cycle: {amount}", amount=_amount(proofs.cycle.booklets, duplex=duplex)))
    return "\n".join(lines)


def _amount(booklets: Sequence[Booklet], *, duplex: bool) -> str:
    sheets = count_sheets(booklets, duplex=duplex)
    pieces = sides_of([booklet for booklet in booklets if booklet.paper.is_roll])
    parts = []
    if sheets or not pieces:
        parts.append(ngettext("{n} sheet", "{n} sheets", sheets))
    if pieces:
        centimetres = math.ceil(sum(piece.size.height() for piece in pieces) / MM / 10)
        metres, rest = divmod(centimetres, 100)
        length = _("{metres} m {rest} cm", metres=metres, rest=rest) if metres else _("{length} cm", length=rest)
        parts.append(ngettext("{n} slip, {length} of roll", "{n} slips, {length} of roll", len(pieces), length=length))
    return "; ".join(parts)
