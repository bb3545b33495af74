"""What the commands of a turn do with a Realm campaign."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from voevoda.base.errors import RefusalError, make_folder
from voevoda.base.files import write_together
from voevoda.base.language import _, current_language, ngettext, speaking
from voevoda.base.output import say, say_json
from voevoda.base.toml_file import TomlFile
from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.realm.campaign.json_output import turn_json, view_json
from voevoda.realm.campaign.wording import tell_awaited, tell_left_out
from voevoda.realm.cli import setup
from voevoda.realm.files.letters import Post
from voevoda.realm.files.mail import read_mails
from voevoda.realm.rules.economy.accounts import holdings
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.view import View
from voevoda.realm.rules.orders.parser import Parser
from voevoda.realm.rules.turn.order_preview import foresee
from voevoda.realm.rules.turn.resolve import Turn
from voevoda.realm.rules.visibility.secrecy import Seer, master_view
from voevoda.realm.text.names import Names, cell, number, title_name
from voevoda.realm.text.report import check_of, check_reply
from voevoda.realm.text.sentences import tell
from voevoda.ruleset import OrdersOptions, ReportOptions


def new(game: Path, scenario: TomlFile) -> None:
    setup.new_from(game, scenario)


def orders(game: Path, files: Sequence[Path], options: OrdersOptions) -> None:
    problems: list[str] = []
    with RealmCampaign(game) as campaign:
        campaign.check_not_over()
        world, seer = campaign.game.world, Seer(campaign.game)
        post = Post(
            world,
            {} if options.check else campaign.draft.letters,
            read_mails(files, problems, options.encoding),
            problems,
            anyway=options.anyway,
        )
        if not post.good:
            raise RefusalError(*post.problems, _("No orders were stored."))
        views = {code: seer.view(code) for code in post.letters}
        if options.replies:
            _write_replies({code: (views[code], letter.body) for code, letter in post.letters.items()}, options.replies)
        if not options.check:
            campaign.receive(post.letters.values())
        say([*post.problems, *post.remarks], warning=True)
        for code, letter in post.letters.items():
            skipped = foresee(views[code], letter.body).faults
            say((f"{letter.source}: {fault}" for fault in check_of(views[code], skipped)), warning=True)
            count, state = len(Parser(campaign.game.rules).read(letter.body)), Names(views[code]).state(code)
            told = ngettext(
                "{state}: {n} command for turn {turn}.",
                "{state}: {n} commands for turn {turn}.",
                count,
                state=state,
                turn=world.turn,
            )
            say([told])
        if options.check or not post.letters:
            say([_("No orders were stored.")])
        say(tell_awaited(campaign.game.world, campaign.draft))


def _write_replies(letters: dict[str, tuple[View, str]], folder: Path) -> None:
    files = {}
    for code, (view, body) in letters.items():
        with speaking(view.world.states[code].language or current_language()):
            files[folder / f"{code}.check.txt"] = check_reply(view, foresee(view, body).faults).encode()
    make_folder(folder)
    write_together(files)


def _turn_text(turn: Turn) -> Iterator[str]:
    names, tick = Names(master_view(turn.after), master_view(turn.before)), 0
    yield _("{title} · turn {turn}", title=turn.state.title, turn=turn.number)
    for step in turn.steps:
        if isinstance(step, steps.StageBegan):
            yield from ("", tell(step, names).upper())
            continue
        if step.tick and step.tick != tick:
            yield _("Tick {tick}:", tick=(tick := step.tick))
        whose = f"[{' '.join(step.told)}] " * (0 < len(step.told) <= 4)
        yield f"  {whose}{tell(step, names)} ({step.rule.removeprefix('realm.')})"


def resolve(game: Path, *, commit: bool, as_json: bool) -> None:
    with RealmCampaign(game) as campaign:
        campaign.check_not_over()
        warnings = [*tell_awaited(campaign.game.world, campaign.draft), *tell_left_out(campaign.current)]
        turn = campaign.commit() if commit else campaign.preview()
        say([*warnings, *campaign.backup_troubles], warning=True)
    if as_json:
        say_json(turn_json(turn, committed=commit))
    else:
        last = (
            _("Turn {turn} is committed.", turn=turn.number) if commit else _("Not committed. Add --commit to keep it.")
        )
        say([*_turn_text(turn), "", last])


def _game_text(view: View) -> Iterator[str]:
    names, world = Names(view), view.world
    yield _("{title} · turn {turn}", title=world.title, turn=world.turn)
    if world.winner:
        yield _("The winner: {state}.", state=names.state(world.winner))
    for code, state in world.states.items():
        standing = f"{_('Score:')} {number(state.score)}", f"{_('Treasury:')} {state.treasury}", title_name(state.title)
        yield from (
            "",
            " · ".join(filter(None, (names.state(code), *((_("eliminated"),) if state.is_out else standing)))),
        )
        yield f"  {_('Known:')} {', '.join(map(names.technology, state.known))}"
        for city in names.survey.cities_of(code):
            yield f"  {names.thing(city.code)} · {cell(city.at)} · {names.goods(holdings(city))}"
        for force in names.survey.forces_of(code):
            yield f"  {names.thing(force.code)} · {cell(force.at)} · {'; '.join(names.members(force))}"
        yield from (f"  {names.thing(spy.code)} · {cell(spy.at)}" for spy in names.survey.spies_of(code))


def show(game: Path, turn: int | None, *, as_json: bool) -> None:
    with RealmCampaign(game) as campaign:
        view = master_view(campaign.game if turn is None else campaign.game_at(turn))
    say_json(view_json(view)) if as_json else say(_game_text(view))


def report(game: Path, folder: Path, options: ReportOptions) -> None:
    from voevoda.documents.sheet import Paper
    from voevoda.realm.printing.delivery import Delivery, unaddressed

    if options.short:
        raise RefusalError(_("A Realm report has no short form."))
    with RealmCampaign(game) as campaign:
        delivery = Delivery(campaign, Paper(options.paper, options.mono))
        say(delivery.write(packets := delivery.packets(options.turn), folder, options.file_format))
        say(unaddressed(packets) if options.file_format == "eml" else (), warning=True)
