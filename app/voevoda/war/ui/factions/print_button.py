"""The button that prints the card of what has just been bought."""

from PySide6.QtWidgets import QWidget

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.ui.keys import key_name
from voevoda.ui.widgets import button, column
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.people import Account
from voevoda.war.ui.printing.paper_sender import PaperSender
from voevoda.war.ui.session import WarSession


class PrintButton(QWidget):
    """Remembers the latest unit or operation that was bought, and offers its card to the buyer alone."""

    def __init__(self, session: WarSession, sender: PaperSender) -> None:
        super().__init__()
        self._session = session
        self._sender = sender
        self._buyer: Account | None = None
        self._title = ""  # the unit's code, or "#" and the operation's serial
        self._button = button("", self.print_card, "small")
        self.setLayout(column(self._button))

    def note(self, deed: deeds.FactionDeed) -> None:
        """Remember a deed, if it has bought something that has a card."""
        if isinstance(deed, deeds.Raise | deeds.MakeCard):
            self._buyer = deed.account
            self._title = deed.code if isinstance(deed, deeds.Raise) else f"#{deed.serial}"

    def forget(self) -> None:
        """Stop offering the card."""
        self._buyer = None

    def show_for(self, customer: Account | None) -> None:
        """Show the button if this customer is the buyer, and hide it otherwise."""
        self._button.setText(_("Print the card of {unit} ({key})", key=key_name("Ctrl+P"), unit=self._title))
        self.setVisible(customer is not None and customer == self._buyer and self._still_has_it(customer))

    def _still_has_it(self, buyer: Account) -> bool:
        """Return False if the purchase has been undone, or the master has since handed the thing to another."""
        game = self._session.game
        is_card = self._title.startswith("#")
        thing = game.state.cards.get(self._title[1:]) if is_card else game.state.units.get(self._title)
        if thing is None or thing.faction != buyer.faction:
            return False
        return not buyer.person or game.roll.owner(thing.faction, thing.owner) == buyer.person

    def print_card(self) -> None:
        """Print the card, if it is on offer."""
        if self._buyer is None or not self.isVisible():
            return
        print_queue = self._session.print_queue
        try:
            self._sender.print(print_queue.compose_new_card(self._buyer.faction, self._title, print_queue.choices))
        except RefusalError as refusal:
            self._session.show_refusal(refusal)
