"""Reads a campaign's tick cards from pictures, and says in words whatever is doubtful."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from voevoda.base import progress
from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.scanning.flaws import Cause
from voevoda.scanning.pictures import Picture, pictures_in, pictures_of_file
from voevoda.scanning.reading import SeenForm, read_forms
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.printing.ticks.code import campaign_mark, parse_code
from voevoda.war.printing.ticks.layout import TickLayout
from voevoda.war.scanning import snapshots
from voevoda.war.scanning.forms import KnownCards
from voevoda.war.scanning.scanned_card import ScannedCard, with_repeats_doubted


class Scan(NamedTuple):
    """All that has been read from some files."""

    cards: list[ScannedCard]
    warnings: list[str]  # of pictures that have no card
    problems: list[str]  # of files that could not be opened


class CardReader:
    """Reads cards for a campaign's current turn. Once it is made, it does not use the campaign's file."""

    def __init__(self, campaign: Campaign) -> None:
        self.turn = campaign.turn
        self._known = KnownCards(campaign)
        self._mark = campaign_mark(campaign.log.secret)
        self._units = campaign.game.state.units

    def read_files(self, paths: Sequence[Path]) -> Scan:
        """Read every picture and page. A file that cannot be opened does not stop the others."""
        scan = Scan([], [], [])
        for path in progress.track(paths):
            try:
                for picture in pictures_in(path):
                    cards = self.read(picture)
                    scan.cards.extend(cards)
                    if not cards:
                        scan.warnings.append(_("{file}: no tick card was found in it.", file=picture.name))
            except RefusalError as refusal:
                scan.problems.extend(refusal.problems)
        return scan._replace(cards=with_repeats_doubted(scan.cards))

    def read_upload(self, data: bytes, name: str) -> list[ScannedCard]:
        """Read one file that has come by phone, or refuse it if it has no card."""
        cards = [card for picture in pictures_of_file(data, Path(name)) for card in self.read(picture)]
        if not cards:
            raise RefusalError(_("{file}: no tick card was found in it.", file=name))
        return with_repeats_doubted(cards)

    def read(self, picture: Picture) -> list[ScannedCard]:
        """Return the cards in one picture, from its top down."""
        forms = read_forms(picture.pixels, self._known.form_of, is_our_code=lambda code: bool(parse_code(code)))
        cards = []
        for form in forms:
            layout = self._known.layout_of(form.code)
            cards.append(self._read_card(picture, form, layout) if layout else self._unread_card(picture, form))
        return cards

    def _read_card(self, picture: Picture, form: SeenForm, layout: TickLayout) -> ScannedCard:
        assert form.pixels is not None
        card = ScannedCard(
            picture.name,
            layout.unit,
            reasons=(),
            picture=snapshots.picture_of_card(form.pixels, is_doubtful=bool(form.doubts)),
            corners=form.outline.round().astype(int).tolist(),
            code=form.code,
            layout=layout,
            marked=form.marked,
            doubts=form.doubts,
            is_foreign=layout.turn != self.turn,
        )
        reasons = [*self._doubts_about_unit(layout), *(_describe_cause(doubt.cause) for doubt in form.doubts)]
        for phase, marked in enumerate(card.choices, start=1):
            if len(marked) > 1:
                reasons.append(_("Phase {number} has more than one mark.", number=phase))
        return card._replace(reasons=tuple(dict.fromkeys(reasons)))

    def _doubts_about_unit(self, layout: TickLayout) -> Iterator[str]:
        unit = self._units.get(layout.unit)
        if layout.turn != self.turn:
            yield self._describe_other_turn(layout.turn)
        elif unit is None:
            yield _("The unit is no longer in play.")
        elif unit.faction != layout.faction:
            yield _("The unit has changed sides since this card was printed.")

    def _unread_card(self, picture: Picture, form: SeenForm) -> ScannedCard:
        code = parse_code(form.code)
        if code is None:
            reason = _("A card is seen here, but its code cannot be read. Type it, or photograph it again.")
        elif code.campaign != self._mark:
            reason = _("This card is from another campaign.")
        elif not code.is_for_turn(self.turn):
            reason = self._describe_other_turn(code.turn)
        else:
            reason = _("This campaign has no record of printing this card. It may be forged.")
        return ScannedCard(
            picture.name,
            code.unit if code else "",
            reasons=(reason,),
            picture=snapshots.pointed_out(picture.pixels, form.outline),
            corners=form.outline.round().astype(int).tolist(),
            code=form.code,
            is_foreign=code is not None and (code.campaign != self._mark or not code.is_for_turn(self.turn)),
        )

    def _describe_other_turn(self, turn: int) -> str:
        return _("This card is for turn {found}, and it is now turn {turn}.", found=turn, turn=self.turn)


def _describe_cause(cause: Cause) -> str:
    sentences = {
        Cause.BLURRED: _("The picture is too blurred, small or dark to be sure."),
        Cause.CUT: _("A part of the card is cut off, covered or in glare."),
        Cause.GLARE: _("Glare or a stain hides a part of the card."),
        Cause.WRITING: _("Something is written in."),
        Cause.STRAY_INK: _("There is ink outside the boxes."),
        Cause.CROSSED_OUT: _("Something may be crossed out."),
        Cause.FAINT: _("A mark is faint or very small."),
        Cause.BETWEEN_BOXES: _("A mark is not clearly in one box."),
    }
    return sentences[cause]
