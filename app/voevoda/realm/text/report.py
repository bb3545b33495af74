"""A state's report, the template for its next orders, and the check of a letter. They are made of its view alone."""

from collections.abc import Iterator

from voevoda.base.factions import Faction
from voevoda.base.language import _, ngettext
from voevoda.documents.model import Document, Heading, Line, Section, after_turn, filled
from voevoda.realm.rules.economy.accounts import TREASURY, accounts_of, holdings
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.planet import UNKNOWN
from voevoda.realm.rules.model.rules import LETTERS
from voevoda.realm.rules.model.view import Report, View
from voevoda.realm.rules.model.world import State
from voevoda.realm.rules.orders.letter import header_of
from voevoda.realm.rules.orders.words import END, VERBS
from voevoda.realm.text import tables
from voevoda.realm.text.battles import battle_title, fighters_table, tell_ground, winner_name
from voevoda.realm.text.cities import account_table, buildings_table, city_lines, tell_treasury, warnings_on
from voevoda.realm.text.definitions import definitions_table, known_to, newly_known
from voevoda.realm.text.faults import tell_skipped, usage
from voevoda.realm.text.names import Names, cell, number, title_name
from voevoda.realm.text.sentences import is_news, tell


def faction_of(state: State) -> Faction:
    return Faction(state.code, state.name, state.colour, state.emblem)


def _summary(report: Report, names: Names) -> Iterator[Line]:
    world, own = report.view.world, report.view.world.states[report.view.reader]
    for step in report.events:
        if isinstance(step, steps.Won) or (isinstance(step, steps.Eliminated) and step.state == own.code):
            yield Line("", tell(step, names))
    if ruler := " ".join(filter(None, (title_name(own.title), own.leader))):
        yield Line(ruler, _("Leader:"))
    yield Line(_("{number}. Password: {password}", number=own.code, password=own.password), _("State number:"))
    if not (world.winner or own.is_out):
        yield Line(header_of(world, own), _("The first line of your orders:"))
        yield from [Line(world.address, _("Send them to:"))] * bool(world.address)
    flows = tell_treasury(accounts_of(report.events, own.code).get(TREASURY, {}), names)
    yield Line(f"{own.treasury}" + f" ({flows})" * bool(flows), _("Treasury:"))
    yield Line(
        _(
            "{score}. People {people}, cities {cities}, technologies {known}.",
            score=number(own.score),
            people=names.survey.people_of(own.code),
            cities=len(names.survey.cities_of(own.code)),
            known=len(own.known),
        ),
        _("Score:"),
    )
    if report.before:
        read = next((step for step in report.events if isinstance(step, steps.OrdersRead)), None)
        yield Line(tell(read, names) if read else _("No orders came, so everything went on as it was set."))
    for city in names.survey.cities_of(own.code):
        if warnings := warnings_on(city, report.events, names):
            yield Line(f"{'; '.join(warnings)}.", f"! {city.name}:")


def _news(report: Report, names: Names) -> Iterator[Line]:
    for step in filter(is_news, report.events):
        yield Line(tell(step, names), _("Tick {tick}:", tick=step.tick) * bool(step.tick))


def _moves(report: Report) -> list[Line]:
    ends = {step.code: step.to for step in report.events if isinstance(step, steps.Moved)}
    starts = {step.code: step.origin for step in reversed(report.events) if isinstance(step, steps.Moved)}
    moves = "; ".join(f"{code} {cell(starts[code])} → {cell(end)}" for code, end in ends.items())
    return [Line(f"{moves}.", _("Moved:"))] * bool(moves)


def _sections(report: Report, names: Names) -> Iterator[Section]:
    view, events, code, survey = report.view, report.events, report.view.reader, names.survey
    skipped = sorted((step for step in events if isinstance(step, steps.Skipped)), key=lambda step: step.line)
    yield Section(_("Commands that were skipped"), [Line(tell_skipped(step, names)) for step in skipped])
    yield Section(_("What happened"), [*_news(report, names), *_moves(report)])
    for battle in (step for step in events if isinstance(step, steps.Battle) and step.bouts):
        outcome = Line(tell_ground(battle, names), winner_name(battle.winner))
        yield Section(battle_title(battle, names), [outcome], fighters_table(battle, names))
    accounts, before = accounts_of(events, code), report.before.world.cities if report.before else {}
    for city in survey.cities_of(code):
        opening = holdings(was) if (was := before.get(city.code)) and was.owner == code else None
        account = account_table(accounts.get(city.code, {}), opening, holdings(city), names, _("It has"))
        yield Section(names.thing(city.code), city_lines(city, names), account)
        yield Section("", table=buildings_table(city, events, names, _("Made")))
    yield Section(_("Armies and fleets"), table=tables.forces_table(survey.forces_of(code), names))
    yield Section(_("Spies"), table=tables.spies_table(survey.spies_of(code), names))
    known = Line(", ".join(map(names.technology, view.world.states[code].known)) + ".", _("Known:"))
    yield Section(_("Knowledge"), [known], tables.research_table(code, names))
    yield Section(_("Other states"), table=tables.stances_table(code, names))
    yield Section(_("Their cities"), table=tables.foreign_cities_table(names))
    yield Section(_("Their forces in sight"), table=tables.strangers_table(names))
    yield Section(_("Offers"), table=tables.offers_table(names))
    yield Section(_("Trade and freight routes"), table=tables.routes_table(code, names))
    yield Section(_("Newly learned"), table=definitions_table(newly_known(report), names))


def report_document(report: Report) -> Document[None]:
    view, names = report.view, Names(report.view, report.before)
    own = view.world.states[view.reader]
    what = after_turn(_("Report"), report.turn)
    heading = Heading(str(own.name), what, str(view.world.title), faction_of(own), picture=own.picture)
    return Document(heading, list(_summary(report, names)), None, filled(*_sections(report, names)))


def appendix(report: Report) -> list[Section]:
    """For looking things up, where pages cost nothing."""
    new = newly_known(report)
    older = [entry for entry in known_to(report.view) if entry not in new]
    obeyed = [Line(tell(step, Names(report.view))) for step in report.events if isinstance(step, steps.Obeyed)]
    return filled(
        Section(_("Settings that were made"), obeyed),
        Section(_("Learned before"), table=definitions_table(older, Names(report.view))),
        Section(_("Every command"), [Line(usage(verb)) for verb in VERBS]),
    )


def text_map(view: View, columns: range, rows: range) -> Section:
    """Two letters a cell."""
    names, planet = Names(view), view.planet

    def spelt(x: int, y: int) -> str:
        at, survey = (x % planet.width, y % planet.height), names.survey
        forces, city = survey.forces_at(at), survey.city_at(at)
        ground = LETTERS[survey.terrain_key(at)] if planet.is_known(at) else UNKNOWN
        force = (
            "&"
            if any(one.owner != view.reader for one in forces)
            else "+"
            if forces
            else "*"
            if survey.deposit_at(at)
            else " "
        )
        return ("@" if city.owner == view.reader else "#") + force if city else ground + force

    lines = ["    " + "".join(f"{x % planet.width:<10}" for x in columns[::5])]
    lines += [f"{y % planet.height:>3} " + "".join(spelt(x, y) for x in columns) for y in rows]
    key = [f"{letter} {names.ground(key).lower()}" for key, letter in LETTERS.items()]
    key += [_("? unknown, @ your city, # another's, + your force, & another's, * a resource")]
    deposits = (one for one in map(names.survey.deposit_at, planet.cells()) if one)
    lines += [", ".join(key), "; ".join(f"{cell(one.at)} {names.ground(one.kind).lower()}" for one in deposits)]
    return Section(_("Map"), [Line(line.rstrip()) for line in lines])


def orders_template(view: View) -> str:
    """As it stands it changes nothing: each command is behind a #."""
    names, own = Names(view), view.world.states[view.reader]
    verbs, survey = {key: str(one.word) for key, one in VERBS.items()}, names.survey
    lines = [header_of(view.world, own), "# " + _("Take the # off a line to use it.")]
    for city in survey.cities_of(own.code):
        lines += ["", f"## {names.thing(city.code)}, {cell(city.at)}; " + _("free residents {count}", count=city.free)]
        lines += [f"# {verbs['tax']} {city.code} {city.tax}", f"# {verbs['ration']} {city.code} {number(city.ration)}"]
        for one in survey.buildings_in(city):
            kind = survey.type_of(one)
            if kind.jobs or one.to_build:
                lines.append(f"# {verbs['work']} {one.code} {city.jobs.get(one.code, 0)}  # {kind.name}")
            if one.product:
                lines.append(f"# {verbs['make']} {one.code} {names.item(one.product)}")
        branches = {survey.type_of(one).branch for one in survey.buildings_in(city)} - set(city.subjects)
        open_to = (key for key in own.heard if survey.may_study(own.code, key))
        subjects = (key for key in open_to if view.rules.technologies[key].branch in branches)
        lines += [f"# {verbs['study']} {city.code} {names.technology(key)}" for key in subjects]
    for mover in survey.movers(own.code):
        about = "" if mover.code[0] == "X" else names.members(view.world.forces[mover.code])[0]
        lines += ["", f"## {names.thing(mover.code)}; {about}"[:60].rstrip("; ")]
        lines.append(f"# {verbs['move']} {mover.code} {names.route(mover.at, mover.route) or cell(mover.at)}")
    return "\n".join([*lines, "", str(END), ""])


def check_of(view: View, skipped: list[steps.Skipped]) -> list[str]:
    """Put into words the lines that the preview of a letter would skip."""
    names = Names(view)
    return [tell_skipped(step, names) for step in skipped]


def check_reply(view: View, skipped: list[steps.Skipped]) -> str:
    faults, world = check_of(view, skipped), view.world
    verdict = ngettext("{n} line needs mending:", "{n} lines need mending:", len(faults))
    lines = [
        _(
            "{title}: the orders of {state} for turn {turn} have come.",
            title=world.title,
            state=Names(view).state(view.reader),
            turn=world.turn,
        ),
        "",
        verdict if faults else _("No fault is found in them."),
        *faults,
        "",
        _("The check knows only what you know, and not what others will do. Newer orders replace these whole."),
    ]
    return "\n".join(lines) + "\n"
