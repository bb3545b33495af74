"""A helper's counter. Its forms are the window's own, and are filled in by the campaign's holder."""

from http import HTTPStatus
from typing import NamedTuple

from flask import render_template, request
from msgspec import Struct
from msgspec.structs import replace

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.documents.model import non_empty_sections
from voevoda.site.errors import RequestRefusedError
from voevoda.site.guards import read_json
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.entries import DeedDone, Sender
from voevoda.war.entry.counter_actions import CounterAction, other_actions, unit_actions
from voevoda.war.entry.customer import Customer
from voevoda.war.rules.deeds.apply_deed import preview_deed
from voevoda.war.rules.model.deeds import Deed
from voevoda.war.rules.model.people import Account, people_in_play
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.visibility.person_secrecy import own_report
from voevoda.war.rules.visibility.secrecy import master_view, opening_report
from voevoda.war.site.desks import desk_of
from voevoda.war.site.filled_form import FilledForm
from voevoda.war.site.sendings import Sending, Store, describe_receipt, store_once
from voevoda.war.site.visit import Visit, no_such_page
from voevoda.war.text.deeds import describe_deed
from voevoda.war.text.person_slip import person_slip
from voevoda.war.text.report import stock_section, units_section


class _Answers(Struct):
    """What a helper has put into a form. A field that they have not touched is left out."""

    faction: str
    action: str
    person: str = ""
    texts: dict[str, str] = {}
    at_table: bool = False


class _Purchase(Sending):
    answers: _Answers


class _Verdict(NamedTuple):
    form: FilledForm
    deed: Deed | None  # None if it cannot be done
    text: str


def _account_in(game: Game, faction: str, person: str) -> Account:
    factions = game.state.factions
    if faction not in factions or factions[faction].retired:
        raise no_such_page()
    if person and person not in people_in_play(game.state.people, faction):
        raise no_such_page()
    return Account(faction, person)


def _actions_in(game: Game) -> dict[str, CounterAction]:
    return {action.key: action for action in (*unit_actions(game.rules), *other_actions(game.rules))}


def _people_by_name(game: Game, faction: str) -> list[tuple[str, str]]:
    """Return the name and the id of each of a faction's people."""
    return sorted((str(person.name), key) for key, person in people_in_play(game.state.people, faction).items())


def counter_page(visit: Visit) -> str:
    """Return the list of customers, one customer's page, or one of its forms."""
    game = visit.snapshot.game
    if "faction" not in request.args:
        people = {faction: _people_by_name(game, faction) for faction in game.state.factions}
        factions = [faction for faction in game.state.factions.values() if not faction.retired]
        return visit.render("customers.html", "/counter", factions=factions, people=people)

    account = _account_in(game, request.args["faction"], request.args.get("person", ""))
    values = {"account": account, "customer": desk_of(visit).model.names.account(*account)}
    if action := request.args.get("action"):
        verdict = visit.site.on_campaign(
            lambda campaign: _judge(visit, campaign, _Answers(account.faction, action, account.person))
        )
        offers_table = verdict.form.form.is_priced and game.rules.settings.treasuries
        return visit.render(
            "deed.html", "/counter", action=action, verdict=verdict, offers_table=offers_table, **values
        )

    report = opening_report(game, account.faction)
    if account.person:
        sections = person_slip(own_report(game, report, account.person)).sections[::-1]
    else:
        sections = non_empty_sections(stock_section(report), units_section(report))
    # These are written for the customer, and a helper is reading them.
    titles = {_("Your stock"): "", _("Your units"): _("Units"), _("Your enterprises"): _("Enterprises")}
    sections = [section._replace(title=titles.get(section.title, section.title)) for section in sections]
    groups = {_("A new unit"): unit_actions(game.rules), _("Anything else"): other_actions(game.rules)}
    return visit.render("customer.html", "/counter", groups=groups, sections=sections, **values)


def _judge(visit: Visit, campaign: Campaign, answers: _Answers) -> _Verdict:
    """Fill a form in, and say what its deed costs or why it cannot be done."""
    game = campaign.game
    action = _actions_in(game).get(answers.action)
    if action is None:
        raise no_such_page()
    account = _account_in(game, answers.faction, answers.person)
    customer = Customer(campaign, account, master_view(game), is_before_master=True, counter=visit.guest.id)
    filled = FilledForm(action.build_form(customer), answers.texts, game.state.people)
    if filled.problem:
        return _Verdict(filled, None, filled.problem)
    try:
        deed = replace(filled.form.make_deed(filled.values), at_table=answers.at_table and filled.form.is_priced)
        outcome = preview_deed(game, deed)
    except RefusalError as refusal:
        return _Verdict(filled, None, " ".join(refusal.problems))
    if outcome.exceeded_limits:
        limits = [*outcome.exceeded_limits.values(), _("Only the master at the laptop can override that.")]
        return _Verdict(filled, None, " ".join(limits))
    price = _("Price: {price}.", price=customer.names.goods(outcome.price)) if outcome.price else ""
    return _Verdict(filled, deed, price)


def check_deed(visit: Visit) -> dict[str, str]:
    """Return the parts of the page that follow a form as it is filled in."""
    answers = read_json(_Answers)
    verdict = visit.site.on_campaign(lambda campaign: _judge(visit, campaign, answers))
    return {part: render_template(f"deed_{part}.html", verdict=verdict) for part in ("fields", "verdict")}


def store_deed(visit: Visit) -> dict[str, object]:
    """Do what a form asks for."""
    sending = read_json(_Purchase)

    def store(campaign: Campaign, sender: Sender) -> None:
        verdict = _judge(visit, campaign, sending.answers)
        if verdict.deed is None:
            raise RequestRefusedError(HTTPStatus.UNPROCESSABLE_ENTITY, verdict.text)
        if verdict.form.has_lost_a_choice:
            problem = _("What you chose is no longer on offer. Look at the form again.")
            raise RequestRefusedError(HTTPStatus.CONFLICT, problem)
        campaign.do_deeds(verdict.deed, sender=sender)

    def prepare(_visit: Visit) -> Store:
        return store

    stored = store_once(visit, sending, prepare, content=f"deed {visit.time}")
    names = desk_of(visit.with_latest_snapshot()).model.names
    done = [
        describe_deed(edit.deed, names).removesuffix(".") + "." for edit in stored.edits if isinstance(edit, DeedDone)
    ]
    message = " ".join([*done, describe_receipt(stored.receipt)])
    return {"turn": sending.turn, "receipt": stored.receipt, "message": message}
