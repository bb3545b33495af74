"""A state's report on a turn.

To add a section, write a function here that takes the `Report` and the `Names` and yields a `Section`, and put it in
`SECTIONS` at the end of this file. A section with no lines and no rows is left out. If the section needs a fact that
`Report` does not hold, add it in `rules/visibility`, which decides what a state may know.
"""

from collections.abc import Callable, Iterable, Iterator

from voevoda.base.language import _
from voevoda.documents.model import Document, Heading, Line, Section, non_empty_sections, title_after_turn
from voevoda.realm.rules.economy.accounts import accounts_of, holdings
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.rules import Goods
from voevoda.realm.rules.model.view import Report
from voevoda.realm.rules.model.world import City
from voevoda.realm.rules.orders.words import VERBS
from voevoda.realm.text import caravans, tables
from voevoda.realm.text.battles import battle_title, describe_battlefield, describe_winner, fighters_table
from voevoda.realm.text.cities import account_table, buildings_table, city_lines
from voevoda.realm.text.definitions import definitions_table, known_definitions, new_definitions
from voevoda.realm.text.faults import command_usage, describe_skipped
from voevoda.realm.text.master_changes import change_lines
from voevoda.realm.text.names import Names, as_faction, format_cell
from voevoda.realm.text.passings import passings_section
from voevoda.realm.text.report_summary import summary_lines
from voevoda.realm.text.step_sentences import describe_step, is_news

SectionMaker = Callable[[Report, Names], Iterator[Section]]


def compose_report(report: Report) -> Document[None]:
    """Return all that a state's report says. Whoever lays it out adds the map."""
    view = report.view
    names = Names(view, report.before)
    state = view.world.states[view.reader]
    heading = Heading(
        whose=str(state.name),
        what=title_after_turn(_("Report"), report.turn),
        campaign=str(view.world.title),
        faction=as_faction(state),
        picture=state.picture,
    )
    return Document(
        heading=heading,
        summary=list(summary_lines(report, names)),
        figure=None,
        sections=_make_sections(SECTIONS, report, names),
    )


def compose_appendix(report: Report) -> list[Section]:
    """Return the sections for looking things up. Only the web page has them, since its length costs nothing."""
    return _make_sections(APPENDIX_SECTIONS, report, Names(report.view))


def _make_sections(makers: Iterable[SectionMaker], report: Report, names: Names) -> list[Section]:
    sections: list[Section] = []
    for make_sections in makers:
        sections += make_sections(report, names)
    return non_empty_sections(*sections)


# The sections of the report


def standings_section(report: Report, names: Names) -> Iterator[Section]:
    """Give every state's place, once the game is over."""
    if report.race:
        yield Section(_("Final standings"), table=tables.standings_table(report.race.standings))


def letters_section(report: Report, names: Names) -> Iterator[Section]:
    """Print the letters that other states have sent, and then the state's own."""
    letters = [step for step in report.events if isinstance(step, steps.Wrote)]
    reader = report.view.reader
    lines = [
        Line(step.text, _("From {state}:", state=names.state(step.sender)))
        for step in letters
        if step.addressee == reader
    ]
    lines += [
        Line(step.text, _("You wrote to {state}:", state=names.state(step.addressee)))
        for step in letters
        if step.sender == reader
    ]
    yield Section(_("Letters between states"), lines)


def master_changes_section(report: Report, names: Names) -> Iterator[Section]:
    """Tell what the master changed before the turn, as far as the state can see it."""
    if report.opening and report.before:
        yield Section(_("What the master changed before this turn"), change_lines(report.opening, report.before))


def skipped_section(report: Report, names: Names) -> Iterator[Section]:
    """List the commands that were skipped, in the order of the letter, each with its fault."""
    skipped = [step for step in report.events if isinstance(step, steps.Skipped)]
    skipped.sort(key=lambda step: step.line)
    yield Section(_("Commands that were skipped"), [Line(describe_skipped(step, names)) for step in skipped])


def news_section(report: Report, names: Names) -> Iterator[Section]:
    """Tell each event that no table shows, and then the moves."""
    lines = []
    shipments = caravans.shipment_codes(report)
    for step in caravans.with_seizures_joined(filter(is_news, report.events)):
        if caravans.is_summed_up(step, shipments):
            continue
        lead = _("Tick {tick}:", tick=step.tick) if step.tick else ""
        lines.append(Line(describe_step(step, names), lead))
    lines += caravans.caravan_lines(report.events, shipments, names)
    if moves := _describe_moves(report, shipments):
        lines.append(Line(f"{moves}.", _("Moved:")))
    yield Section(_("What happened"), lines)


def _describe_moves(report: Report, shipments: set[str]) -> str:
    """Return where each force and spy that moved began the turn, and where it ended it. Shipments are left out."""
    moves = [step for step in report.events if isinstance(step, steps.Moved) and step.code not in shipments]
    starts = {move.code: move.origin for move in reversed(moves)}
    ends = {move.code: move.to for move in moves}
    return "; ".join(f"{code} {format_cell(starts[code])} → {format_cell(end)}" for code, end in ends.items())


def battle_sections(report: Report, names: Names) -> Iterator[Section]:
    """Give each battle that was fought out a section, with its outcome and its fighters."""
    for step in report.events:
        if isinstance(step, steps.Battle) and step.bouts:
            outcome = Line(describe_battlefield(step, names), describe_winner(step.winner))
            yield Section(battle_title(step, names), [outcome], fighters_table(step, names))


def city_sections(report: Report, names: Names) -> Iterator[Section]:
    """Give each of the state's cities a section with its account, and an untitled one with its buildings."""
    accounts = accounts_of(report.events, report.view.reader)
    for city in names.survey.cities_of(report.view.reader):
        account = accounts.get(city.code, {})
        opening = _opening_holdings(city, report)
        table = account_table(account, opening, holdings(city), names, closing_title=_("It has"))
        yield Section(names.thing(city.code), city_lines(city, names), table)
        yield Section("", table=buildings_table(city, report.events, names, output_title=_("Made")))


def _opening_holdings(city: City, report: Report) -> Goods | None:
    """Return what a city had when the turn began, or None if it was not the reader's then."""
    earlier = report.before.world.cities.get(city.code) if report.before else None
    if earlier and earlier.owner == report.view.reader:
        return holdings(earlier)
    return None


def forces_section(report: Report, names: Names) -> Iterator[Section]:
    """List the state's armies and fleets, and then the caravans that its routes have sent."""
    forces = names.survey.forces_of(report.view.reader)
    shipments = [force for force in forces if caravans.is_shipment(force, names.survey)]
    others = [force for force in forces if not caravans.is_shipment(force, names.survey)]
    yield Section(_("Armies and fleets"), table=tables.forces_table(others, names))
    yield Section(_("Caravans on their routes"), table=caravans.shipments_table(shipments, names))


def spies_section(report: Report, names: Names) -> Iterator[Section]:
    """List the state's spies."""
    spies = names.survey.spies_of(report.view.reader)
    yield Section(_("Spies"), table=tables.spies_table(spies, names))


def knowledge_section(report: Report, names: Names) -> Iterator[Section]:
    """List the technologies that the state knows, and those that it has heard of."""
    state = report.view.world.states[report.view.reader]
    known = ", ".join(map(names.technology, state.known))
    lines = [Line(f"{known}.", _("Known:"))]
    if queue := ", ".join(map(names.technology, state.queue)):
        lines.append(Line(f"{queue}.", _("Queue of studies:")))
    yield Section(_("Knowledge"), lines, tables.research_table(state.code, names))


def other_states_section(report: Report, names: Names) -> Iterator[Section]:
    """List the states that it has met, with the stances between them."""
    yield Section(_("Other states"), table=tables.stances_table(report.view.reader, names))


def foreign_cities_section(report: Report, names: Names) -> Iterator[Section]:
    """List the other states' cities that are on its map."""
    yield Section(_("Their cities"), table=tables.foreign_cities_table(names))


def foreign_forces_section(report: Report, names: Names) -> Iterator[Section]:
    """List the other states' forces that it sees, and then those that it saw go by."""
    foreign = [force for force in report.view.world.forces.values() if force.owner != report.view.reader]
    convoys = [force for force in foreign if names.survey.has_only_caravans(force)]
    others = [force for force in foreign if not names.survey.has_only_caravans(force)]
    lines = caravans.foreign_caravan_lines(convoys, names)
    yield Section(_("Their forces in sight"), lines, tables.foreign_forces_table(others, names))
    yield passings_section(names)


def offers_section(report: Report, names: Names) -> Iterator[Section]:
    """List the offers that the state knows of."""
    yield Section(_("Offers"), table=tables.offers_table(names))


def routes_section(report: Report, names: Names) -> Iterator[Section]:
    """List the trade and freight routes that begin or end in its cities."""
    yield Section(_("Trade and freight routes"), table=tables.routes_table(report.view.reader, names))


def new_definitions_section(report: Report, names: Names) -> Iterator[Section]:
    """Define whatever the state has come to know in this turn (R16.5)."""
    yield Section(_("Newly learned"), table=definitions_table(new_definitions(report), names))


# The sections of the appendix


def settings_section(report: Report, names: Names) -> Iterator[Section]:
    """List the commands that did just what they say."""
    lines = [Line(describe_step(step, names)) for step in report.events if isinstance(step, steps.Obeyed)]
    # A command for all cities is obeyed once in each.
    yield Section(_("Settings that were made"), list(dict.fromkeys(lines)))


def every_caravan_section(report: Report, names: Names) -> Iterator[Section]:
    """List the state's caravans one by one, since the report itself sums them up."""
    yield Section(_("Every caravan"), table=caravans.every_caravan_table(names))


def old_definitions_section(report: Report, names: Names) -> Iterator[Section]:
    """Define again whatever the state knew before this turn."""
    new_entries = new_definitions(report)
    old_entries = [entry for entry in known_definitions(report.view) if entry not in new_entries]
    yield Section(_("Learned before"), table=definitions_table(old_entries, names))


def commands_section(report: Report, names: Names) -> Iterator[Section]:
    """Show how each command is written."""
    yield Section(_("Every command"), [Line(command_usage(verb)) for verb in VERBS])


# What the report holds, in the order in which it is printed.

SECTIONS: list[SectionMaker] = [
    standings_section,
    letters_section,
    master_changes_section,
    skipped_section,
    news_section,
    battle_sections,
    city_sections,
    forces_section,
    spies_section,
    knowledge_section,
    other_states_section,
    foreign_cities_section,
    foreign_forces_section,
    offers_section,
    routes_section,
    new_definitions_section,
]
APPENDIX_SECTIONS: list[SectionMaker] = [
    settings_section,
    every_caravan_section,
    old_definitions_section,
    commands_section,
]
