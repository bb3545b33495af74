"""The master's forms for enterprises. They ask for an owner, and for an own income, only in a game that has such."""

from collections.abc import Callable

from msgspec import UNSET
from msgspec.structs import replace

from voevoda.base.errors import RefusalError
from voevoda.base.language import Name, _
from voevoda.war.entry.deed_form import DeedForm, FormField, Values, choice_field, owner_field
from voevoda.war.files.roster_cells import income_hint, read_income
from voevoda.war.files.roster_rows import describe_own_income, has_own_economy
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.enterprise_names import default_enterprise_name
from voevoda.war.rules.model.facts import Enterprise
from voevoda.war.rules.model.people import people_in_play
from voevoda.war.ui.session import WarSession

_BLANK = Enterprise("", Name(), "")


def new_enterprise_form(session: WarSession) -> DeedForm:
    """Return the form for adding an enterprise to a county, free of charge."""
    game = session.game
    fields = [
        choice_field("code", _("County"), {code: session.names.sector(code) for code in game.board.counties}),
        choice_field("kind", _("Kind of enterprise"), _kinds(session)),
        FormField("name", _("Name")),
    ]
    if people_in_play(game.state.people):
        fields.append(owner_field(_holder_in(session)))
    if has_own_economy(game):
        fields.append(FormField("income", _("Own income")))

    def make_deed(values: Values) -> deeds.Deed:
        county = values["code"]
        kind = values["kind"]
        name = Name(values["name"]) or default_enterprise_name(
            game.rules, kind, game.state.counties[county].enterprises
        )
        deed = deeds.PutEnterprise(county, session.campaign.new_enterprise_id(county), kind, name)
        income = read_income(values["income"], game.rules) if values.get("income") else UNSET
        return replace(deed, owner=values.get("owner") or UNSET, income=income)

    hint = income_hint(game.rules) if has_own_economy(game) else ""
    return DeedForm(_("Add an enterprise"), fields, make_deed, needs_reason=True, hint=hint)


def enterprise_form(session: WarSession) -> DeedForm:
    """Return the form for changing an enterprise. Each field begins with what the chosen one has."""
    game = session.game
    counties = {code: county.enterprises for code, county in game.state.counties.items() if county.enterprises}

    def enterprises(values: Values) -> dict[str, str]:
        return {
            built.id: session.names.enterprise(built.name, built.kind) for built in counties.get(values["code"], ())
        }

    def chosen(values: Values) -> Enterprise:
        return next((built for built in counties.get(values["code"], ()) if built.id == values["id"]), _BLANK)

    fields = [
        choice_field("code", _("County"), {code: session.names.sector(code) for code in counties}),
        FormField("id", _("Enterprise"), options=enterprises),
        choice_field("kind", _("Kind of enterprise"), _kinds(session), lambda values: chosen(values).kind),
        FormField("name", _("Name"), lambda values: str(chosen(values).name)),
        owner_field(_holder_in(session), lambda values: chosen(values).owner),
        FormField("income", _("Own income"), lambda values: describe_own_income(game, chosen(values))),
    ]

    def make_deed(values: Values) -> deeds.Deed:
        old = chosen(values)
        name = old.name if values["name"] == str(old.name) else Name(values["name"])
        deed = deeds.PutEnterprise(values["code"], old.id, values["kind"], name, old.makes)
        if values["owner"] != old.owner:
            deed = replace(deed, owner=values["owner"])
        if values["income"] != describe_own_income(game, old):
            deed = replace(deed, income=read_income(values["income"], game.rules))
        if (deed.kind, deed.name, deed.owner, deed.income) == (old.kind, old.name, UNSET, UNSET):
            raise RefusalError(_("Nothing is changed yet."))
        return deed

    return DeedForm(_("Change an enterprise"), fields, make_deed, needs_reason=True, hint=income_hint(game.rules))


def _kinds(session: WarSession) -> dict[str, str]:
    return {kind: str(name) for kind, name in session.game.rules.enterprises.items()}


def _holder_in(session: WarSession) -> Callable[[Values], str | None]:
    """Return a function that says who holds the county that is chosen in a form."""
    counties = session.game.state.counties
    return lambda values: counties[values["code"]].holder if values["code"] else None
