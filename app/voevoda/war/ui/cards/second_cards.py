"""The question about a unit whose cards have come from two sources."""

from functools import partial

from msgspec.structs import replace

from voevoda.base.language import _
from voevoda.ui.question_bar import Answer, QuestionBar
from voevoda.ui.widgets import Callback
from voevoda.war.campaign.card_sources import SecondCard
from voevoda.war.campaign.entries import CardEntered, Edit, SecondCardSettled
from voevoda.war.campaign.wording import describe_edit
from voevoda.war.ui.session import WarSession


def ask_about_second_card(session: WarSession, question_bar: QuestionBar, second: SecondCard, then: Callback) -> None:
    """Show both cards with their sources, and store the master's choice. `then` follows any answer."""
    draft = session.campaign.draft
    names = session.names

    def choose(entry: CardEntered) -> None:
        edits: list[Edit] = [SecondCardSettled(second.head, second.serial)]
        if entry is second.earlier:
            edits.insert(0, replace(entry, note=draft.notes.get(second.head, "") or entry.note))
        if second in session.campaign.draft.sources.second_cards():
            session.record(edits, _("Stored: {card}", card=names.card(entry.card)))
        else:
            session.notified.emit(_("Yet another card has come for this unit. Look again."), "warning")
        then()

    old, new = (describe_edit(entry, names) for entry in (second.earlier, second.later))
    question_bar.ask(
        _("Two cards came for one unit. Which counts?\nBefore:  {old}\nNow:  {new}", old=old, new=new),
        Answer(_("← The earlier"), partial(choose, second.earlier)),
        Answer(_("→ The later"), partial(choose, second.later)),
        cancel=then,
    )
