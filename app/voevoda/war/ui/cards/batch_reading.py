"""Reads many cards at once, from files or a paste, and finds their warnings. It runs in a task's thread."""

from collections.abc import Sequence
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from voevoda.base import progress
from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.base.reading import detect_encoding
from voevoda.war.campaign.draft import Draft
from voevoda.war.files.card_batch import CardBatch, CardLine
from voevoda.war.files.headings import ColumnsError, Meanings, UnknownColumn
from voevoda.war.files.orders import Source, read_orders
from voevoda.war.files.sheet_stamp import Stamp
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.turn.resolve import resolve_until_battles
from voevoda.war.text.names import Names

_WORKBOOK_SIGNATURE = b"PK"  # an .xlsx file is a zip archive
_READING_SHARE = 0.7  # of the progress bar


class BatchInput(NamedTuple):
    """The files or the paste that the master has given."""

    sources: list[Source]
    encodings: list[str]  # those that its texts seem to be in; none if there are only workbooks
    encoding: str | None = None  # the master's choice, if one has been made
    meanings: Meanings = MappingProxyType({})  # what the master has said of a table's columns
    explained: tuple[UnknownColumn, ...] = ()  # those columns, so that an answer can be changed


class CheckedBatch(NamedTuple):
    """The cards that were read, and what to warn of."""

    batch: CardBatch
    warnings: list[tuple[CardLine, list[str]]]  # every line, and those that have warnings first


def input_from_files(paths: Sequence[Path]) -> BatchInput:
    """Read the bytes of some files."""
    return _input_from([Source(path.name, Source.read(path).data) for path in paths])


def input_from_text(text: str) -> BatchInput:
    """Take text that was pasted or dropped."""
    return _input_from([Source(_("pasted text"), text.encode(errors="replace"))])


def _input_from(sources: list[Source]) -> BatchInput:
    texts = [source.data for source in sources if not source.data.startswith(_WORKBOOK_SIGNATURE)]
    return BatchInput(sources, sorted(set(map(detect_encoding, texts))))


def read_batch(given: BatchInput, stamp: Stamp, game: Game, draft: Draft, names: Names) -> CheckedBatch:
    """Read the cards, and play the turn with them on top of the stored ones. A refusal becomes the batch's problems."""
    try:
        with progress.stage(0, _READING_SHARE):
            batch = read_orders(game, given.sources, given.encoding, meanings=given.meanings, stamp=stamp)
    except RefusalError as refusal:
        batch = CardBatch()
        batch.problems += refusal.problems
        if isinstance(refusal, ColumnsError):
            batch.unknown_columns += refusal.columns
    with progress.stage(_READING_SHARE, 1):
        cards = [*draft.cards.values(), *(line.card for line in batch.lines)]
        steps = resolve_until_battles(game, cards, draft.rulings)
        progress.report(1)
    with_warnings = []
    without_warnings = []
    for line, warnings in batch.warnings(draft.cards_without_computers(), steps, names):
        if warnings:
            with_warnings.append((line, warnings))
        else:
            without_warnings.append((line, warnings))
    return CheckedBatch(batch, with_warnings + without_warnings)
