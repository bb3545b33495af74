"""Whoever is being served at the counter, and what the forms may offer them."""

from collections.abc import Iterable

from voevoda.base.language import Name
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.rules.model.people import NO_NAME, Account
from voevoda.war.rules.model.state import OperationCard
from voevoda.war.rules.turn.economy import HeldEnterprise
from voevoda.war.rules.visibility.view import Token, View
from voevoda.war.text.names import Names


class Customer:
    """A faction or one of its people. Its lists hold only what it may deal with, and a person's own things first."""

    def __init__(
        self, campaign: Campaign, account: Account, view: View, *, is_before_master: bool, counter: str = ""
    ) -> None:
        """`view` is that of whoever sees the form. Unless that is a master, it is the customer.

        `counter` tells a helper's counter from the laptop's, and from the other helpers'.
        """
        self.counter = counter
        self.campaign = campaign
        self.view = view
        self.is_before_master = is_before_master
        self.game = campaign.game
        self.rules = self.game.rules
        self.names = Names(view)
        self.faction, self.person = account
        self.name = self.game.state.people[self.person].name if self.person else NO_NAME
        self._knows_only_own = self.game.knows_only_own(self.person)

    @property
    def is_kept_from_secrets(self) -> bool:
        """Whether a person is looking on from whom the faction's secrets are kept (L4)."""
        return self._knows_only_own and not self.is_before_master

    def _owns(self, owner: Name) -> bool:
        return bool(self.person) and self.game.roll.owner(self.faction, owner) == self.person

    def _may_deal_with(self, owner: Name) -> bool:
        return not self._knows_only_own or self._owns(owner)

    def rules_over(self, county: str) -> bool:
        """Return whether the customer is a county's ruler."""
        ruler = self.game.state.counties[county].ruler
        return bool(self.person) and self.game.roll.ruler(self.faction, ruler) == self.person

    def counties(self) -> list[str]:
        """Return all the faction's counties, which are no secret from its people."""
        held = [code for code, county in self.game.state.counties.items() if county.holder == self.faction]
        return sorted(held, key=lambda code: not self.rules_over(code))

    def counties_to_give(self) -> list[str]:
        """Return the counties that the customer can give away. A person who is no leader must rule them."""
        may_give_any = not self.person or self.game.state.people[self.person].leader
        return [code for code in self.counties() if may_give_any or self.rules_over(code)]

    def units(self) -> list[Token]:
        """Return the units that the customer can strengthen, disband or hand over."""
        tokens = [token for token in self.view.tokens.values() if token.faction == self.faction]
        known = [token for token in tokens if self._may_deal_with(token.owner)]
        return sorted(known, key=lambda token: not self._owns(token.owner))

    def enterprises(self) -> list[HeldEnterprise]:
        """Return the enterprises that the customer can hand over."""
        known = [
            HeldEnterprise(code, enterprise)
            for code in self.counties()
            for enterprise in self.view.counties[code].enterprises
            if self._may_deal_with(enterprise.owner)
        ]
        return sorted(known, key=lambda held: not self._owns(held.enterprise.owner))

    def cards(self) -> dict[str, OperationCard]:
        """Return the unspent cards that the customer can hand over, by serial."""
        known = [
            (serial, card)
            for serial, card in self.game.state.cards.items()
            if card.faction == self.faction and not card.spent and self._may_deal_with(card.owner)
        ]
        return dict(sorted(known, key=lambda entry: not self._owns(entry[1].owner)))

    def sector_options(self, codes: Iterable[str]) -> dict[str, str]:
        """Return the options of a list of sectors."""
        return {code: self.names.sector(code) for code in codes}

    def describe_card(self, serial: str, card: OperationCard) -> str:
        """Return what a list calls an operation card."""
        return f"#{serial} ({self.names.operation(card.operation)})"

    def unit_options(self, tokens: Iterable[Token]) -> dict[str, str]:
        """Return the options of a list of units."""
        return {token.code: f"{token.code} {self.names.token(token)} · {token.at}" for token in tokens}
