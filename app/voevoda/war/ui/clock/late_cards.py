"""The one question about cards that are entered after the deadline, however they came in."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from voevoda.base.language import _, ngettext
from voevoda.ui.question_bar import Answer, QuestionBar
from voevoda.ui.widgets import Callback
from voevoda.war.campaign.entries import CardEntered, CardLeft, Edit
from voevoda.war.ui.session import WarSession

Verdict = Literal["in time", "late", "left"]


class Settled(NamedTuple):
    """Some cards, and what the master has said of them."""

    entries: Sequence[CardEntered]
    verdict: Verdict

    @property
    def edits(self) -> list[Edit]:
        """What is to be stored for the cards."""
        if self.verdict == "left":
            return [CardLeft(entry.text, entry.card, entry.note) for entry in self.entries]
        if self.verdict == "late":
            return [replace(entry, late=True) for entry in self.entries]
        return list(self.entries)

    def notice(self, usual: str) -> str:
        """Return the notice of the storing. `usual` is that for cards which came in time."""
        count = len(self.entries)
        if self.verdict == "left":
            return ngettext(
                "{n} late card is left out. It is listed in the tally and the journal.",
                "{n} late cards are left out. They are listed in the tally and the journal.",
                count,
            )
        return f"{usual} · {_('late')}" if self.verdict == "late" else usual


def settle_lateness(
    session: WarSession,
    question_bar: QuestionBar,
    entries: Sequence[CardEntered],
    then: Callable[[Settled], object],
    cancel: Callback,
) -> None:
    """Call `then` with what is to be stored for these cards.

    Before the deadline, and within a pile that came in time, that is at once. Otherwise the master is asked first,
    and Esc calls `cancel`.
    """
    clock = session.clock
    if clock.countdown is None or not clock.is_past_deadline or clock.has_pile:
        then(Settled(entries, "in time"))
        return
    from voevoda.war.text.deadline import describe_instant  # the start has no need of it

    def begin_pile() -> None:
        clock.begin_pile()
        then(Settled(entries, "in time"))

    deadline = describe_instant(clock.countdown.deadline)
    if len(entries) == 1:
        question = _("The deadline was {time}. Is this card late?", time=deadline)
    else:
        question = _("The deadline was {time}. Are these cards late?", time=deadline)
    question_bar.ask(
        question,
        Answer(_("← Yes, leave out"), lambda: then(Settled(entries, "left"))),
        Answer(_("→ Yes, take as late"), lambda: then(Settled(entries, "late"))),
        cancel=cancel,
        usual=Answer(_("No, this pile came in time (Enter)"), begin_pile),
    )
