"""Finds the warnings for the card that is being typed, by playing the turn with it."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from voevoda.war.entry.card_entry_model import CardEntryModel, FailedBoxes
from voevoda.war.rules.model.cards import Card
from voevoda.war.ui.cards.forecaster import Forecaster
from voevoda.war.ui.session import WarSession

MOST_UNITS_FOR_QUICK_CHECK = 300  # in a larger game every warning follows the typing


class CardChecker(QObject):
    """Checks one card at a time against the stored cards, and remembers the answer until the card changes."""

    checked = Signal(object)  # the failed boxes, once the whole turn has been played

    def __init__(self, session: WarSession, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self._card: Card | None = None
        self._failed_boxes: FailedBoxes = []
        self._forecaster = Forecaster(self)
        self._forecaster.ready.connect(self._take_forecast)

    def failed_boxes(self, card: Card, model: CardEntryModel) -> FailedBoxes:
        """Return what is known so far to fail on this card. In a large game the full answer comes later."""
        if card != self._card:
            self._card = card
            self._failed_boxes = []
            self._check(card, model)
        return self._failed_boxes

    def forget(self) -> None:
        """Have the card checked afresh when it is next asked about, because the turn has changed."""
        self._card = None

    def cancel(self) -> None:
        """Drop the check, because there is no card in the form."""
        self._card = None
        self._forecaster.cancel()

    def postpone(self) -> None:
        """Put the check off, since the master is still typing."""
        self._forecaster.postpone()

    def _check(self, card: Card, model: CardEntryModel) -> None:
        others = list(self._session.cards_on_desk().values())
        rulings = list(self._session.campaign.draft.rulings)
        unit_count = len(self._session.game.state.units)
        self._forecaster.request(partial(model.failed_boxes, card, others, rulings), unit_count)
        if self._forecaster.is_late and unit_count <= MOST_UNITS_FOR_QUICK_CHECK:
            # Until the whole turn has been played, the enemy is taken to stand still.
            self._failed_boxes = model.failed_boxes(card, model.friendly_cards(card, others), rulings)

    def _take_forecast(self, failed_boxes: FailedBoxes) -> None:
        self._failed_boxes = failed_boxes
        self.checked.emit(failed_boxes)
