"""What `voevoda scan` does."""

from collections.abc import Sequence
from pathlib import Path

from voevoda.base.errors import RefusalError
from voevoda.base.language import _, ngettext
from voevoda.base.output import print_json, print_lines
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.scanning.card_reader import CardReader
from voevoda.war.scanning.scanned_card import ScannedCard


def scan_pictures(game: Path, pictures: Sequence[Path], *, enter: bool, as_json: bool) -> None:
    """Read tick cards, print what is on each, and store the sure ones if asked to."""
    with Campaign(game) as campaign:
        scan = CardReader(campaign).read_files(pictures)
        if scan.problems:
            raise RefusalError(*scan.problems)
        print_lines(scan.warnings, warning=True)
        summary = _enter(campaign, scan.cards, as_json=as_json) if enter else []
    if as_json:
        print_json({"cards": [_card_json(card) for card in scan.cards]})
    else:
        print_lines([*map(_describe, scan.cards), *summary])


def _enter(campaign: Campaign, cards: Sequence[ScannedCard], *, as_json: bool) -> list[str]:
    from voevoda.war.scanning.intake import take_in  # the engine is needed only for its warnings

    intake = take_in(campaign, cards, "file", late=campaign.clock.is_late(), can_ask=False)
    # The plain list tells of each doubtful reading already.
    left_out = [
        _("Not stored: {card}", card=_describe(card)) for card in intake.doubted if as_json or card not in cards
    ]
    print_lines([*intake.warnings, *left_out], warning=True)
    count = len(intake.stored) + len(intake.already_in)
    return [
        ngettext("{n} card stored for turn {turn}.", "{n} cards stored for turn {turn}.", count, turn=campaign.turn)
    ]


def _card_json(card: ScannedCard) -> dict[str, object]:
    return {
        "unit": card.unit or None,
        "actions": card.actions,
        "sure": card.is_sure,
        "why": " ".join(card.reasons) or None,
        "file": card.file,
        "corners": card.corners,
    }


def _describe(card: ScannedCard) -> str:
    """Return a card as a line that `voevoda orders` would take, with any doubt as its comment."""
    line = f"{card.unit or '?'}: " + ", ".join(" / ".join(marked) or "-" for marked in card.choices)
    return line if card.is_sure else f"{line.rstrip()}  -- {card.file}: {' '.join(card.reasons)}"
