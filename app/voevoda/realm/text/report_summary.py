"""The lines at the top of a state's report, which say what its player must not miss."""

from collections.abc import Iterator

from voevoda.base.language import _
from voevoda.documents.model import Line
from voevoda.realm.rules.economy.accounts import TREASURY, accounts_of
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.view import Race, Report
from voevoda.realm.rules.model.world import State, World
from voevoda.realm.rules.orders.letter import header_of
from voevoda.realm.text.cities import city_warnings, describe_treasury_account
from voevoda.realm.text.names import Names, format_number, title_name
from voevoda.realm.text.step_sentences import describe_step


def summary_lines(report: Report, names: Names) -> Iterator[Line]:
    """Yield how the state stands, how to send its next orders, and what is wrong in its cities."""
    world = report.view.world
    state = world.states[report.view.reader]
    yield from _game_over_lines(state, report, names)
    if world.announcement:
        yield Line(world.announcement, _("The master announces:"))
    if leader := " ".join(filter(None, (title_name(state.title), state.leader))):
        yield Line(leader, _("Leader:"))
    yield from _mailing_lines(state, world)
    yield _treasury_line(state, report)
    yield _score_line(state, names)
    if report.race and not (world.winner or state.is_out):
        yield _race_line(report.race, names)
    if report.before:
        yield _orders_line(report, names)
    for city in names.survey.cities_of(state.code):
        if warnings := city_warnings(city, report.events, names):
            yield Line(f"{'; '.join(warnings)}.", f"! {city.name}:")


def _game_over_lines(state: State, report: Report, names: Names) -> Iterator[Line]:
    """Yield, in bold, the news that someone has won or that this state is out."""
    for step in report.events:
        is_own_defeat = isinstance(step, steps.Eliminated) and step.state == state.code
        if is_own_defeat or isinstance(step, steps.Won):
            yield Line("", lead=describe_step(step, names))


def _mailing_lines(state: State, world: World) -> Iterator[Line]:
    """Yield what the player needs in order to send orders."""
    yield Line(_("{number}. Password: {password}", number=state.code, password=state.password), _("State number:"))
    if world.winner or state.is_out:
        return
    yield Line(header_of(world, state), _("The first line of your orders:"))
    if world.address:
        yield Line(world.address, _("Send them to:"))


def _treasury_line(state: State, report: Report) -> Line:
    account = accounts_of(report.events, state.code).get(TREASURY, {})
    text = str(state.treasury)
    if changes := describe_treasury_account(account):
        text += f" ({changes})"
    return Line(text, _("Treasury:"))


def _score_line(state: State, names: Names) -> Line:
    text = _(
        "{score}. People {people}, cities {cities}, technologies {known}.",
        score=format_number(state.score),
        people=names.survey.people_of(state.code),
        cities=len(names.survey.cities_of(state.code)),
        known=len(state.known),
    )
    return Line(text, _("Score:"))


def _race_line(race: Race, names: Names) -> Line:
    """Return the line on the state's share of the score, and on how near anyone is to winning."""
    victory = names.rules.victory
    text = _(
        "yours is {share}%, and the largest is {largest}%. "
        "To win takes {needed}% from turn {first} on, or the lead after turn {last}.",
        share=race.share,
        largest=race.largest_share,
        needed=victory.share,
        first=victory.from_turn,
        last=victory.last_turn,
    )
    return Line(text, _("Share of the world's score:"))


def _orders_line(report: Report, names: Names) -> Line:
    """Return the line that says whether orders came, and how many commands they had."""
    for step in report.events:
        if isinstance(step, steps.OrdersRead):
            return Line(describe_step(step, names))
    return Line(_("No orders came, so everything went on as it was set."))
