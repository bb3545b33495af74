"""The page of the journal: what is still open, and then what was done, shift by shift."""

from functools import partial
from itertools import groupby

from voevoda.base.language import _
from voevoda.ui.page import Styled, Switch, TextPage
from voevoda.ui.theme import Theme
from voevoda.war.campaign.journal import JournalLine
from voevoda.war.ui.photos.links import ShowPhoto, photo_parts

_MOST_OPEN_MATTERS = 60
_MOST_CARDS_UNFOLDED = 12
_INDENT = 14


class JournalPage(TextPage):
    """Folds a long run of cards into one line, or a turn's hundred cards would bury all else that was done."""

    def __init__(self, theme: Theme, show_photo: ShowPhoto) -> None:
        super().__init__(theme)
        self._show_photo = show_photo
        self._open_matters: list[str] = []
        self._events: list[JournalLine] = []
        self._unfolded: set[JournalLine] = set()  # the earliest card of each run
        self._last_clock = ""

    def show_journal(self, open_matters: list[str], events: list[JournalLine]) -> None:
        """Write the page afresh. The events come latest first."""
        self._open_matters = open_matters
        self._events = events
        with self:
            self.heading(_("Still open"))
            if not open_matters:
                self.line("—")
            for text in open_matters[:_MOST_OPEN_MATTERS]:
                self.line(Styled("⚠ ", "warning"), text, gap=5)
            for (turn, master), events_of_shift in groupby(events, key=lambda event: (event.turn, event.master)):
                title = _("Turn {turn}", turn=turn)
                self.heading(f"{title} · {master}" if master else title)
                self._last_clock = ""
                for _kind, run in groupby(events_of_shift, key=lambda event: event.kind):
                    self._write_run(list(run))

    def _write_run(self, run: list[JournalLine]) -> None:
        """Write events of one kind that came one after another."""
        titles = {
            "card": _("Cards entered: {count}", count=len(run)),
            "photo-doubted": _("Tick cards set aside for the master: {count}", count=len(run)),
        }
        if run[0].kind in titles and len(run) > _MOST_CARDS_UNFOLDED:
            is_unfolded = run[-1] in self._unfolded
            text = f"{titles[run[0].kind]} {'↓' if is_unfolded else '›'}"
            self._write_clock(run[0])
            self.line(Switch(text, partial(self._toggle, run[-1]), "accent"), indent=_INDENT, gap=2)
            if not is_unfolded:
                return
        for event in run:
            self._write_clock(event)
            how_it_came = photo_parts(event.photo, self._show_photo) if event.photo else []
            self.line(event.text, *how_it_came, indent=_INDENT, gap=2)

    def _write_clock(self, event: JournalLine) -> None:
        if event.clock != self._last_clock:
            self._last_clock = event.clock
            self.line(Styled(event.clock, "faint"), gap=1)

    def _toggle(self, earliest: JournalLine) -> None:
        self._unfolded ^= {earliest}
        self.show_journal(self._open_matters, self._events)
