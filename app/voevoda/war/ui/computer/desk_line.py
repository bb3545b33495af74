"""The desk's line about the factions that the computer plays."""

from functools import partial

from voevoda.base.language import _, ngettext
from voevoda.ui.page import Link, Styled, TextPage
from voevoda.war.campaign.wording import describe_unplayed_seats
from voevoda.war.ui.computer.seats_dialog import open_seats_dialog
from voevoda.war.ui.session import WarSession


def write_computer_line(page: TextPage, session: WarSession) -> None:
    """Say for how many factions the computer plays, with links to have it write again and to change them."""
    campaign = session.campaign
    seats = campaign.seats
    count = ngettext("The computer plays {n} faction", "The computer plays {n} factions", len(seats.styles))
    write = partial(session.run, campaign.play_computer, _("The computer has written its cards."))
    change = partial(open_seats_dialog, session, page)
    page.line(count, " · ", Link(_("write again"), write), " · ", Link(_("who plays…"), change))
    for warning in describe_unplayed_seats(seats, campaign.draft, campaign.game):
        page.line(Styled(warning, "warning"))
