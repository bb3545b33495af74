"""The commands that make a Realm game, and change who plays in it and by what data."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from voevoda.base.errors import RefusalError, already_there, excerpt
from voevoda.base.language import Name, _, ngettext
from voevoda.base.output import say
from voevoda.base.toml_file import TomlFile
from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.realm.files.applications import new_password, read_applications, read_emblem
from voevoda.realm.files.new_game import Founding, blank_applications, new_seed, read_founding
from voevoda.realm.files.rules_file import read_rules, rules_text
from voevoda.realm.rules.model import deeds
from voevoda.realm.rules.model.deeds import Application
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.rules import Mode, default_rules
from voevoda.realm.rules.visibility.secrecy import master_view
from voevoda.realm.text.names import Names, cell


def new(
    game: Path,
    *,
    states: int | None,
    seed: str | None,
    mode: Mode | None,
    stewards: bool,
    size: Cell | None,
    data: Path | None,
    title: str | None,
    address: str | None,
) -> None:
    applications = blank_applications(states or 0, mode or "compact", steward=stewards)
    rules, name = read_rules(data) if data else default_rules(), Name(excerpt(title or game.stem, 200))
    _create(game, Founding(name, game.stem, seed or new_seed(), rules, applications, size, address or ""))


def new_from(game: Path, scenario: TomlFile) -> None:
    _create(game, read_founding(scenario))


def _create(path: Path, founding: Founding) -> None:
    if path.exists():
        raise already_there(path)
    with RealmCampaign.create(path, founding.game()) as campaign:
        planet, world = campaign.game.planet, campaign.game.world
    counts = ngettext("{n} state", "{n} states", len(world.states)), f"{planet.width}×{planet.height}"
    say(
        [_("Made {file}: {counts}.", file=path, counts=", ".join(counts)), *[_first_reports(path)] * bool(world.states)]
    )


def _first_reports(path: Path) -> str:
    return _("The first reports give the passwords: voevoda report {file} --out DIR --format zip", file=path)


def _given(details: dict[str, Any]) -> dict[str, Any]:
    if emblem := details.pop("emblem"):
        details["picture"] = read_emblem(emblem)
    return {key: value for key, value in details.items() if value is not None}


def join(game: Path, files: Iterable[Path], **choices: Any) -> None:
    """All are admitted, or none. The options overrule what the applications say."""
    given = _given(choices)
    with RealmCampaign(game) as campaign:
        campaign.check_not_over()
        world = campaign.game.world
        applications, remarks = read_applications(files, world, **given)
        if files and not applications:
            raise RefusalError(*remarks)
        say(remarks, warning=True)
        campaign.do(*map(deeds.Admit, applications or [replace(Application(new_password()), **given)]))
        say(
            [
                *_states(campaign, [code for code in campaign.game.world.states if code not in world.states]),
                _first_reports(game),
            ]
        )


def _states(campaign: RealmCampaign, codes: Iterable[str], *, passwords: bool = False) -> Iterator[str]:
    names = Names(master_view(campaign.game))
    for one in map(campaign.game.world.states.__getitem__, codes):
        has_sent = _("orders are in") if one.code in campaign.draft.letters else _("no orders yet")
        facts = [
            one.leader,
            one.email,
            " ".join(cell(city.at) for city in names.survey.cities_of(one.code)[:2]),
            _("steward") * one.steward,
            _("eliminated") if one.is_out else has_sent,
            f"{_('password')} {one.password}" * passwords,
        ]
        yield " · ".join(filter(None, [names.state(one.code), *facts]))


def state(game: Path, number: int | None, *, show_password: bool, **choices: Any) -> None:
    if (given := _given(choices)) and number is None:
        raise click.UsageError(_("{name} is missing.", name="NUMBER"))
    with RealmCampaign(game) as campaign:
        if number is not None and str(number) not in campaign.game.world.states:
            raise RefusalError(_("There is no {code} in the game.", code=_("state {number}", number=number)))
        if given:
            campaign.do(deeds.Describe(str(number), **given))
        say(_states(campaign, campaign.game.world.states if number is None else [str(number)], passwords=show_password))


def rules_data(game: Path | None, data: Path | None, address: str | None) -> None:
    if game is None:
        if data or address is not None:
            raise click.UsageError(_("{name} is missing.", name="GAME"))
        say([rules_text(default_rules()).rstrip()])
        return
    with RealmCampaign(game) as campaign:
        changes: list[deeds.Deed] = [deeds.SetRules(read_rules(data, campaign.game.rules))] if data else []
        changes += [] if address is None else [deeds.Announce(campaign.game.world.title, address)]
        if changes:
            campaign.do(*changes)
        say(
            [
                _("It holds from turn {turn} on.", turn=campaign.turn)
                if changes
                else rules_text(campaign.game.rules).rstrip()
            ]
        )
