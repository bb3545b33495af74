"""The forms for what a faction, or one of its people, buys at the counter. What a person buys is that person's."""

from voevoda.base.checked_fields import LONGEST_NAME
from voevoda.base.codes import in_code_order
from voevoda.base.language import LANGUAGES, Name, _, using_language
from voevoda.war.entry.customer import Customer
from voevoda.war.entry.deed_form import DeedForm, FormField, Values, choice_field, owner_field, serial_from
from voevoda.war.rules.deeds.purchases import places_for_new_unit
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.enterprise_names import default_enterprise_name
from voevoda.war.rules.model.kinds import EnterpriseKind, UnitKind
from voevoda.war.text.names import comma_list

_USUAL_PLACE = ""  # the key of a place that is not named until the unit stands in it


def raise_unit(customer: Customer, kind: UnitKind) -> DeedForm:
    """Return the form for a new unit. The places that the rules allow come first."""
    rules = customer.rules
    traits = rules.kinds[kind]
    # A decoy is first offered the places of the kind that it is shown as, so as not to give itself away (I2).
    model = rules.shown_kind(kind) if traits.decoy else kind
    open_places = _places_within_reach(customer, kind)
    places = [*places_for_new_unit(customer.game, customer.faction, model), *open_places]
    if customer.is_kept_from_secrets and rules.kinds[model].raised_at and places:
        # The order of the list would show the faction's buildings, and so would trying one place after another.
        options = {_USUAL_PLACE: _("wherever the faction raises them")}
        options |= customer.sector_options(_places_of_own_raisers(customer, kind) if traits.raised_at else open_places)
    else:
        options = customer.sector_options(places)

    fields = [choice_field("at", _("Place"), options), FormField("name", _("Name"))]
    if not customer.person:
        fields.append(owner_field(lambda _values: customer.faction))
    fields.append(FormField("code", _("Code"), customer.campaign.new_unit_code(counter=customer.counter)))

    def make_deed(values: Values) -> deeds.Deed:
        code = values["code"].upper()
        place = values["at"] or places[0]
        owner = values.get("owner", customer.name)
        return deeds.Raise(customer.faction, code, kind, place, Name(values["name"]), owner, person=customer.person)

    upkeep = rules.upkeep_of(kind) if rules.settings.treasuries else {}
    hint = _("Upkeep: {amount} a turn.", amount=customer.names.goods(upkeep)) if upkeep else ""
    return DeedForm(_("A new unit: {kind}", kind=traits.name), fields, make_deed, is_priced=True, hint=hint)


def _places_within_reach(customer: Customer, kind: UnitKind) -> list[str]:
    """Return the faction's counties or, for a kind that sails, the seas beside them."""
    if customer.rules.kinds[kind].travels == "sea":
        return _seas_beside(customer, customer.counties())
    return customer.counties()


def _places_of_own_raisers(customer: Customer, kind: UnitKind) -> list[str]:
    """Return where a person's own enterprises raise this kind of unit."""
    traits = customer.rules.kinds[kind]
    counties = [county for county, enterprise in customer.enterprises() if enterprise.kind == traits.raised_at]
    return _seas_beside(customer, counties) if traits.travels == "sea" else counties


def _seas_beside(customer: Customer, counties: list[str]) -> list[str]:
    board = customer.game.board
    return in_code_order(filter(board.is_sea, board.around(set(counties))))


def upgrade(customer: Customer) -> DeedForm:
    """Return the form for making a unit stronger."""
    tokens = [token for token in customer.units() if customer.rules.kinds[token.kind].upgrades]

    def make_deed(values: Values) -> deeds.Deed:
        return deeds.Upgrade(customer.faction, values["unit"], person=customer.person)

    fields = [choice_field("unit", _("Unit"), customer.unit_options(tokens))]
    return DeedForm(_("Upgrade"), fields, make_deed, is_priced=True)


def build(customer: Customer) -> DeedForm:
    """Return the form for a new enterprise."""
    rules = customer.rules
    kinds = {kind: f"{name} — {customer.names.goods(rules.prices[kind])}" for kind, name in rules.enterprises.items()}
    fields = [
        choice_field("kind", _("Kind"), kinds),
        choice_field("county", _("County"), customer.sector_options(customer.counties())),
        FormField("name", _("Name")),
    ]

    def make_deed(values: Values) -> deeds.Deed:
        county = values["county"]
        kind = values["kind"]
        name = Name(values["name"]) or _usual_enterprise_name(customer, kind, county)
        enterprise_id = customer.campaign.new_enterprise_id(county)
        return deeds.Build(customer.faction, county, enterprise_id, kind, name, person=customer.person)

    return DeedForm(_("Build"), fields, make_deed, is_priced=True)


def _usual_enterprise_name(customer: Customer, kind: EnterpriseKind, county: str) -> Name:
    """Return a free name. One that bears its owner's needs no number, which would count a county's secret ones."""
    enterprises = customer.game.state.counties[county].enterprises
    if not customer.game.knows_only_own(customer.person):
        return default_enterprise_name(customer.rules, kind, enterprises)
    taken = {spelling for enterprise in enterprises for spelling in enterprise.name.spellings}
    word = default_enterprise_name(customer.rules, kind, taken=())
    number = 1
    while True:
        spellings = {}
        for language in LANGUAGES:
            with using_language(language):
                ending = f" {number}" if number > 1 else ""
                spellings[language] = f"{word!s} ({customer.name!s})"[: LONGEST_NAME - len(ending)] + ending
        if taken.isdisjoint(spellings.values()):
            return Name(**spellings)
        number += 1


def research(customer: Customer) -> DeedForm:
    """Return the form for a technology that the faction does not have. Those that need no other first come first."""
    rules = customer.rules
    names = customer.names
    known = customer.game.state.estates[customer.faction].technologies
    prices = {key: price for key, price in rules.researchable.items() if key not in known}
    missing = {key: [other for other in rules.prerequisites.get(key, ()) if other not in known] for key in prices}
    technologies = {}
    for key in sorted(prices, key=lambda key: bool(missing[key])):
        technologies[key] = f"{names.technology(key)} — {names.goods(prices[key])}"
        if missing[key]:
            technologies[key] += "; " + _("first: {names}", names=comma_list(map(names.technology, missing[key])))

    def make_deed(values: Values) -> deeds.Deed:
        return deeds.Research(customer.faction, values["what"], person=customer.person)

    hint = _("Whoever pays, the whole faction learns it.") if customer.person else ""
    fields = [choice_field("what", _("Technology"), technologies)]
    return DeedForm(_("Research"), fields, make_deed, is_priced=True, hint=hint)


def make_card(customer: Customer) -> DeedForm:
    """Return the form for a new operation card. The operations that the faction is seen to make come first."""
    known = customer.game.state.estates[customer.faction].technologies
    headquarters = [
        enterprise
        for code in customer.counties()
        for enterprise in customer.view.counties[code].enterprises
        if enterprise.kind == "headquarters"
    ]

    def obstacles(operation: str) -> tuple[bool, bool]:
        has_maker = any(not enterprise.makes or operation in enterprise.makes for enterprise in headquarters)
        return operation not in known, not has_maker

    operations = {key: customer.names.operation(key) for key in sorted(customer.rules.operations, key=obstacles)}
    fields = [
        choice_field("what", _("Operation"), operations),
        FormField("serial", _("Serial"), customer.campaign.new_serial(counter=customer.counter)),
    ]

    def make_deed(values: Values) -> deeds.Deed:
        return deeds.MakeCard(customer.faction, serial_from(values["serial"]), values["what"], person=customer.person)

    return DeedForm(_("Make a card"), fields, make_deed, is_priced=True)
