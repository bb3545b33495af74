"""What each command does with a War campaign. Qt is loaded only by the commands that need it."""

from collections.abc import Sequence
from pathlib import Path

import click
from msgspec.structs import replace

from voevoda.base.errors import RefusalError, already_exists, excerpt
from voevoda.base.language import _, ngettext
from voevoda.base.output import print_json, print_lines
from voevoda.base.toml_file import TomlFile
from voevoda.ruleset import OrdersOptions, ReportOptions
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.demo import LARGE_DEMO, SMALL_DEMO, make_demo
from voevoda.war.campaign.entries import CardEntered
from voevoda.war.campaign.json_output import game_json, turn_json
from voevoda.war.campaign.wording import (
    describe_doubted_photos,
    describe_second_cards,
    describe_stranded,
    describe_unplayed_seats,
)
from voevoda.war.cli import output
from voevoda.war.files.headings import ColumnsError, UnknownColumn
from voevoda.war.files.order_sheet import write_order_sheet
from voevoda.war.files.orders import Source, read_orders
from voevoda.war.files.scenario import read_scenario
from voevoda.war.files.sheet_stamp import Stamp
from voevoda.war.printing.print_queue import Choices, PrintQueue, choices_for_paper
from voevoda.war.rules.orders.person_names import people_meant
from voevoda.war.rules.visibility.secrecy import master_view
from voevoda.war.text.deadline import describe_marked_late
from voevoda.war.text.names import Names, comma_list
from voevoda.war.text.paper_kinds import FOR_A_PERSON, PaperKind

_LONGEST_LIST = 200  # in characters


def demo(folder: Path, *, large: bool = False) -> None:
    """Make a demo campaign in a folder, play its turn, and write the reports there."""
    with make_demo(folder / "demo.voevoda", LARGE_DEMO if large else SMALL_DEMO) as campaign:
        campaign.commit()
        files = _write_reports(campaign, folder, ("pdf", "html", "txt"))
    print_lines([_("The demo's turn is played. The campaign: {file}", file=campaign.path.resolve())])
    print_lines([_("The reports are in {folder}", folder=folder.resolve()), *(f"  {file.name}" for file in files)])


def new(game: Path, scenario: TomlFile) -> None:
    """Make a campaign from a scenario."""
    warnings: list[str] = []
    with Campaign.create(game, *read_scenario(scenario.path, warnings.append)) as campaign:
        state = campaign.game.state
    print_lines(warnings, warning=True)
    counts = (
        ngettext("{n} faction", "{n} factions", len(state.factions)),
        ngettext("{n} county", "{n} counties", len(state.counties)),
        ngettext("{n} unit", "{n} units", len(state.units)),
    )
    print_lines([_("Made {file}: {counts}.", file=game, counts=", ".join(counts))])


def orders(game: Path, files: Sequence[Path], options: OrdersOptions) -> None:
    """Store the cards of some files as one act, and warn of what will go wrong with them."""
    meanings = _meanings_of(options.columns)
    with Campaign(game) as campaign:
        sources = map(Source.read, files)
        try:
            batch = read_orders(campaign.game, sources, options.encoding, meanings=meanings, stamp=_stamp_of(campaign))
        except ColumnsError as refusal:
            raise RefusalError(*refusal.problems, *_advice_on_columns(refusal.columns)) from None
        remarks = [*batch.remarks, *_advice_on_columns(batch.unknown_columns)]
        if batch.wrong_sheets and not options.anyway:
            advice = _("No card was stored. Write a new sheet, or add --anyway to take this one.")
            raise RefusalError(*batch.wrong_sheets, advice)
        if batch.problems and not options.skip_bad:
            advice = _(
                "No card was stored. Mend these lines, start any that is no card with --, "
                "or add --skip-bad to store the rest."
            )
            raise RefusalError(*batch.problems, *remarks, advice)
        earlier_cards = campaign.draft.cards_without_computers()
        turn = campaign.turn
        late_cards = campaign.record_cards([CardEntered(line.text, line.card, line.note) for line in batch.lines])
        deadline = campaign.clock.deadline()
        steps = campaign.preview().steps
        names = Names(master_view(campaign.game))
    messages = [*batch.wrong_sheets, *batch.problems, *remarks]
    for line, warnings in batch.warnings(earlier_cards, steps, names):
        messages += [_("{place}: warning: {note}", place=line.place, note=warning) for warning in warnings]
    if late_cards and deadline:
        messages.append(describe_marked_late(deadline, late_cards))
    print_lines(messages, warning=True)
    count = len(batch.lines)
    print_lines([ngettext("{n} card stored for turn {turn}.", "{n} cards stored for turn {turn}.", count, turn=turn)])


def _meanings_of(columns: Sequence[str]) -> dict[str, str]:
    """Read the values of --column."""
    meanings = {}
    for text in columns:
        name, equals_sign, meaning = text.rpartition("=")
        if not equals_sign:
            raise click.UsageError(_('Write it as --column "HEADING=phase 1".'))
        meanings[name] = meaning
    return meanings


def _advice_on_columns(columns: Sequence[UnknownColumn]) -> list[str]:
    if not columns:
        return []
    advice = _(
        'To say what a column is, add --column "{heading}=MEANING": unit, phase 1, phase 2…, note or ignore.',
        heading=columns[0].name,
    )
    return [advice]


def _stamp_of(campaign: Campaign) -> Stamp:
    return Stamp.of(campaign.turn, campaign.log.secret)


def sheet(game: Path, file: Path) -> None:
    """Write a blank sheet of cards to a new file."""
    with Campaign(game) as campaign:
        if file.exists():
            raise already_exists(file)
        write_order_sheet(campaign.game, campaign.draft.cards_without_computers(), file, _stamp_of(campaign))
    print_lines([file])


def resolve(game: Path, *, commit: bool, as_json: bool) -> None:
    """Play the current turn and print it. It is kept only if `commit` is true."""
    with Campaign(game) as campaign:
        print_lines(describe_doubted_photos(campaign.draft), warning=True)
        print_lines(describe_second_cards(campaign.draft, Names(master_view(campaign.game))), warning=True)
        print_lines(describe_unplayed_seats(campaign.seats, campaign.draft, campaign.game), warning=True)
        turn = campaign.commit() if commit else campaign.preview()
        print_lines([*describe_stranded(campaign.draft, campaign.game), *campaign.backup_warnings], warning=True)
    if as_json:
        print_json(turn_json(turn, committed=commit))
    else:
        print_lines(output.turn_text(turn, committed=commit))


def show(game: Path, turn: int | None, *, as_json: bool) -> None:
    """Print the position before a turn is played, by default the current one."""
    with Campaign(game) as campaign:
        position = campaign.game if turn is None else campaign.game_at(turn)
    if as_json:
        print_json(game_json(position))
    else:
        print_lines(output.game_text(position))


def report(game: Path, folder: Path, options: ReportOptions) -> None:
    """Write each faction's report of a turn to a file of its own, and if asked each person's slip too."""
    if options.file_format == "eml":
        problem = _(
            "{file}: this is a {found} campaign, and that is only for {wanted}.", file=game, found="War", wanted="Realm"
        )
        raise RefusalError(problem)
    kinds: list[PaperKind] = ["short" if options.short else "packet"]
    if options.people:
        kinds.append(FOR_A_PERSON)
    with Campaign(game) as campaign:
        files = _write_reports(
            campaign,
            folder,
            formats=(options.file_format,),
            turn=options.turn,
            kinds=kinds,
            mono=options.mono,
            paper=options.paper,
        )
        print_lines(files)


def _write_reports(
    campaign: Campaign,
    folder: Path,
    formats: Sequence[str],
    turn: int | None = None,
    kinds: Sequence[PaperKind] = ("packet",),
    **changed_choices: object,
) -> list[Path]:
    """Write every faction's report in each format, and return the files.

    Of the choices that were made in the window only the languages count, so that a script always gets the same files.
    """
    from voevoda.painting.map.mesh_outlines import cached_outlines
    from voevoda.war.printing.delivery import letter_warnings, write_packets

    queue = PrintQueue(campaign)
    choices = replace(Choices(mono=False, languages=queue.choices.languages), **changed_choices)
    packets = queue.compose_items(kinds, choices, turn, list(campaign.game.state.factions))
    if FOR_A_PERSON in kinds and not queue.people_with_slips(turn):
        print_lines([_("There are no people in that turn, so there are no slips.")], warning=True)
    if "pdf" in formats or "zip" in formats:
        print_lines(letter_warnings(packets, campaign.game), warning=True)
    return write_packets(queue, packets, choices, cached_outlines(campaign.geometry), folder, formats)


def print_(
    game: Path,
    file: Path,
    kinds: Sequence[PaperKind],
    turn: int | None,
    unit: str | None,
    *,
    person: str | None,
    faction: str | None,
    corrected: bool,
    changes: bool,
    sent_back: bool,
    paper: str | None,
    marks: Path | None,
    **choice_flags: object,
) -> None:
    """Write papers as one PDF, and remember them as printed.

    Each of the further flags is a field of the print choices. If it is None, the choice made in the window stands.
    """
    from voevoda.painting.map.mesh_outlines import cached_outlines
    from voevoda.war.printing.delivery import letter_warnings, write_pdf
    from voevoda.war.printing.ticks.places import check_marks_file, tick_cards_in, write_marks_file

    selections = [selection for selection in (kinds, unit, person, corrected, changes, sent_back) if selection]
    if len(selections) > 1:
        raise click.UsageError(_("Give only one of --what, --slip, --person, --sent-back, --corrected and --changes."))
    if faction and selections and not kinds:
        raise click.UsageError(_("--faction goes only with --what, or with the chosen set."))
    changed_choices = {name: value for name, value in choice_flags.items() if value is not None}
    with Campaign(game) as campaign:
        queue = PrintQueue(campaign)
        choices = replace(queue.choices, **changed_choices)
        if paper:
            choices = replace(choices, sheets_too=False, **choices_for_paper(paper))
        if corrected or changes:
            items = queue.compose_change_notes(choices) if changes else queue.compose_corrected(choices)
            if not items:
                print_lines([queue.describe_nothing_to_correct()])
                return
        elif sent_back:
            items = queue.compose_return_slips(choices)
        elif unit:
            items = [queue.compose_dispute_slip(unit, choices, turn)]
        elif person:
            items = [queue.compose_person_slip(_id_of_person(person, queue, turn), choices, turn)]
        else:
            if set(kinds) == {FOR_A_PERSON} and not queue.people_with_slips(turn):
                raise RefusalError(_("There are no people in that turn, so there are no slips."))
            if faction:
                queue.check_faction(faction, turn)
            items = queue.compose_items(kinds or choices.cycle, choices, turn, [faction] if faction else None)
        if marks:
            check_marks_file(marks, items)
        booklets = write_pdf(items, choices, cached_outlines(campaign.geometry), file)
        warnings = queue.remember_printed(items, tick_cards_in(booklets))
        print_lines([*warnings, *letter_warnings(items, campaign.game)], warning=True)
        if marks:
            write_marks_file(marks, booklets, duplex=choices.duplex)
    print_lines([file])


def _id_of_person(typed: str, queue: PrintQueue, turn: int | None) -> str:
    """Return the id of the person whom a text means, or the text itself if it is an id or means nobody."""
    people = queue.people_with_slips(turn)
    meant = [] if typed in people else people_meant(typed, people)
    if len(meant) > 1:
        names = excerpt(comma_list(f"{people[key].name} ({key})" for key in meant), _LONGEST_LIST)
        raise RefusalError(_("“{typed}” could mean any of these people: {names}.", typed=excerpt(typed), names=names))
    return meant[0] if meant else typed


def export(game: Path, scenario: Path, turn: int) -> None:
    """Write the position before a turn is played as a scenario, with its map beside it."""
    from voevoda.war.files.scenario_writer import write_scenario  # shapely is slow to load

    with Campaign(game) as campaign:
        position = campaign.game_at(turn)
        print_lines(write_scenario(position, campaign.geometry(position.board), scenario))
