"""The one question about cards that are entered after the deadline, however they came in."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from voevoda.base.language import _, ngettext
from voevoda.ui.question_bar import Answer, QuestionBar
from voevoda.ui.widgets import Callback
from voevoda.war.campaign.entries import CardEntered, CardLeft
from voevoda.war.campaign.lateness import Verdict, count_new, with_verdict
from voevoda.war.text.deadline import describe_instant
from voevoda.war.ui.session import WarSession


class Settled(NamedTuple):
    """What is to be stored for some cards, and what the master has said of them."""

    edits: Sequence[CardEntered | CardLeft]  # one for each card, in their order
    verdict: Verdict
    new_cards: int  # how many were not in already, and so come under the verdict

    def notice(self, usual: str) -> str:
        """Return the notice of the storing. `usual` is that for cards which came in time."""
        if self.verdict == "left":
            return ngettext(
                "{n} late card is left out. It is listed in the tally and the journal.",
                "{n} late cards are left out. They are listed in the tally and the journal.",
                self.new_cards,
            )
        if self.verdict == "in time":
            return usual
        if len(self.edits) == 1:
            return f"{usual.removesuffix('.')} · {_('late')}"
        return f"{usual} {_('Taken late:')} {self.new_cards}."


def settle_lateness(
    session: WarSession,
    question_bar: QuestionBar,
    entries: Sequence[CardEntered],
    then: Callable[[Settled], object],
    cancel: Callback,
) -> None:
    """Call `then` with what is to be stored for these cards.

    Before the deadline, within a pile that came in time, and for cards that are already in, that is at once.
    Otherwise the master is asked first, and Esc calls `cancel`.
    """
    clock = session.clock
    # With secrets off, even that a card is the same as the earlier one is not told.
    new_cards = count_new(entries, session.campaign.draft) if session.audience.master else len(entries)

    def settle(verdict: Verdict) -> None:
        then(Settled(with_verdict(entries, verdict, session.campaign.draft), verdict, new_cards))

    def begin_pile() -> None:
        clock.begin_pile()
        settle("in time")

    if clock.countdown is None or not clock.is_past_deadline or clock.has_pile or not new_cards:
        settle("in time")
        return
    deadline = describe_instant(clock.countdown.deadline)
    if len(entries) == 1:
        question = _("The deadline was {time}. Is this card late?", time=deadline)
    else:
        question = _("The deadline was {time}. Are the new cards late? New: {count}.", time=deadline, count=new_cards)
    question_bar.ask(
        question,
        Answer(_("← Yes, leave out"), lambda: settle("left")),
        Answer(_("→ Yes, take as late"), lambda: settle("late")),
        cancel=cancel,
        usual=Answer(_("No, this pile came in time (Enter)"), begin_pile),
    )
