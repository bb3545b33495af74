"""The forms for what a faction, or one of its people, gives up at the counter, hands over or trades."""

from msgspec import UNSET

from voevoda.base.factions import active_faction_names
from voevoda.base.language import Name, _
from voevoda.war.entry.customer import Customer
from voevoda.war.entry.deed_form import DeedForm, FormField, Values, choice_field, owner_field
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.people import NO_NAME, Account
from voevoda.war.rules.model.rules import Rules

# In a list of things, a county's key is its code. These tell the other things from counties.
_MONEY_KEY = ""
_CARD_PREFIX = "#"
_UNIT_PREFIX = "@"
_ENTERPRISE_PREFIX = "*"


def has_trade(rules: Rules) -> bool:
    """Return whether there is more to trade than coins between factions, for which Pass on is enough."""
    return rules.settings.has_purses or (rules.settings.treasuries and rules.has_resources)


def disband(customer: Customer) -> DeedForm:
    """Return the form for disbanding a unit."""

    def make_deed(values: Values) -> deeds.Deed:
        return deeds.Disband(customer.faction, values["unit"], person=customer.person)

    return DeedForm(_("Disband"), [choice_field("unit", _("Unit"), customer.unit_options(customer.units()))], make_deed)


def set_owner(customer: Customer) -> DeedForm:
    """Return the form for giving a unit, an enterprise or a card to one of the faction's people, or to the faction."""
    faction = customer.faction
    # A unit's key is its bare code, so that a click on the map chooses it.
    things = customer.unit_options(customer.units())
    owners = {token.code: token.owner for token in customer.units()}
    enterprises = {f"{_ENTERPRISE_PREFIX}{held.county} {held.enterprise.id}": held for held in customer.enterprises()}
    for key, (county, enterprise) in enterprises.items():
        things[key] = f"{customer.names.enterprise(enterprise.name, enterprise.kind)} · {county}"
        owners[key] = enterprise.owner
    for serial, card in customer.cards().items():
        things[_CARD_PREFIX + serial] = customer.describe_card(serial, card)
        owners[_CARD_PREFIX + serial] = card.owner

    def make_deed(values: Values) -> deeds.Deed:
        thing = values["what"]
        owner = values["owner"]
        if thing in enterprises:
            county, enterprise = enterprises[thing]
            return deeds.SetEnterpriseOwner(
                faction, county, enterprise.id, enterprise.name, owner, person=customer.person
            )
        if thing.startswith(_CARD_PREFIX):
            return deeds.SetCardOwner(faction, thing.removeprefix(_CARD_PREFIX), owner, person=customer.person)
        return deeds.SetOwner(faction, thing, owner, person=customer.person)

    fields = [
        choice_field("what", _("What"), things),
        owner_field(lambda _values: faction, lambda values: owners.get(values["what"], NO_NAME)),
    ]
    return DeedForm(_("Owner"), fields, make_deed, hint=_("With no owner, it is the faction's."))


def pass_on(customer: Customer) -> DeedForm:
    """Return the form for giving a card, a unit or a county to another faction, or coins if there is no trade."""
    giver = customer.faction
    person = customer.person
    state = customer.game.state
    offers_money = customer.rules.settings.treasuries and not has_trade(customer.rules)
    others = {key: name for key, name in active_faction_names(state.factions).items() if key != giver}
    fields = [
        choice_field("to", _("To"), others),
        choice_field("what", _("What"), _things_to_pass_on(customer, offers_money=offers_money)),
    ]
    if state.people:
        owner = owner_field(lambda values: values["to"], _no_owner, title=_("Its owner there"))
        fields.append(owner._replace(is_asked=lambda values: values["what"].startswith((_CARD_PREFIX, _UNIT_PREFIX))))
    if offers_money:
        fields.append(FormField("amount", _("Money"), 1, least=1))

    def make_deed(values: Values) -> deeds.Deed:
        receiver = values["to"]
        thing = values["what"]
        if thing == _MONEY_KEY:
            return deeds.Pay(giver, receiver, values["amount"], person=person)
        if thing.startswith(_CARD_PREFIX):
            serial = thing.removeprefix(_CARD_PREFIX)
            return deeds.PassCard(giver, receiver, serial, values.get("owner", NO_NAME), person=person)
        if thing.startswith(_UNIT_PREFIX):
            unit = thing.removeprefix(_UNIT_PREFIX)
            return deeds.PassUnit(giver, receiver, unit, values.get("owner", UNSET), person=person)
        return deeds.PassCounty(giver, receiver, thing, person=person)

    hint = _("Coins and other resources change hands under “Trade goods”.") if has_trade(customer.rules) else ""
    return DeedForm(_("Pass on"), fields, make_deed, is_priced=offers_money, hint=hint)


def _no_owner(_values: Values) -> Name:
    """Empty the owner's field whenever the faction or the thing is another."""
    return NO_NAME


def _things_to_pass_on(customer: Customer, *, offers_money: bool) -> dict[str, str]:
    things = {_MONEY_KEY: _("money")} if offers_money else {}
    for serial, card in customer.cards().items():
        if not card.owners:
            things[_CARD_PREFIX + serial] = customer.describe_card(serial, card)
    if customer.is_before_master:  # whether the other faction has room for a unit is that faction's secret
        for token in customer.units():
            things[_UNIT_PREFIX + token.code] = f"{token.code} {customer.names.token(token)}"
    return things | customer.sector_options(customer.counties_to_give())


def trade(customer: Customer) -> DeedForm:
    """Return the form for exchanging goods with any other purse.

    While a player looks on, goods only go out. Whether the other side could pay would tell what is in its purse.
    """
    has_purses = customer.rules.settings.has_purses
    factions = active_faction_names(customer.game.state.factions)
    partners = {key: name for key, name in factions.items() if _other_purses(customer, key)}
    resources = customer.rules.resources
    is_two_way = customer.is_before_master

    fields = [choice_field("to", _("With"), partners, default=customer.faction)]
    if has_purses:
        fields.append(FormField("purse", _("Purse"), options=lambda values: _other_purses(customer, values["to"])))
    fields.append(FormField("gives", _("Gives"), {}, resources=resources))
    if is_two_way:
        fields.append(FormField("takes", _("Gets"), {}, resources=resources))

    def make_deed(values: Values) -> deeds.Deed:
        other = Account(values["to"], values.get("purse", ""))
        return deeds.Trade(customer.faction, *other, values["gives"], values.get("takes", {}), person=customer.person)

    hint = "" if is_two_way else _("What the other side gives is entered in the master's view.")
    return DeedForm(_("Trade goods"), fields, make_deed, is_priced=True, hint=hint)


def _other_purses(customer: Customer, faction: str) -> dict[str, str]:
    """Return a faction's treasury and its people's purses, without the one that the customer pays from."""
    purses = {"": _("the faction's treasury")}
    payer = ""
    if customer.rules.settings.has_purses:
        people = customer.game.state.people
        names = {key: str(person.name) for key, person in people.items() if person.faction == faction}
        purses |= {
            key: names[key] for key in sorted(names, key=lambda key: names[key].casefold()) if not people[key].gone
        }
        payer = customer.person
    if faction == customer.faction:
        del purses[payer]
    return purses
