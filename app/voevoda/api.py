"""The public Python API. It is described in docs/python.md, and only ever grows."""

import operator
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any, Self

import msgspec

from voevoda.base.errors import RefusalError
from voevoda.base.errors import excerpt as _excerpt
from voevoda.base.errors import with_suggestions as _with_suggestions
from voevoda.base.language import _
from voevoda.base.toml_file import TomlFile as _TomlFile
from voevoda.realm.campaign import scripting as _realm
from voevoda.realm.campaign.campaign import RealmCampaign as _RealmCampaign
from voevoda.realm.ruleset import REALM as _REALM
from voevoda.shell.rulesets import rule_set_of as _rule_set_of
from voevoda.storage.file_errors import ReplacedError as _ReplacedError
from voevoda.storage.recovery import RecoverySnapshot as _RecoverySnapshot
from voevoda.war.campaign.campaign import Campaign as _Campaign
from voevoda.war.campaign.demo import LARGE_DEMO, SMALL_DEMO, make_demo
from voevoda.war.campaign.entries import CardEntered as _CardEntered
from voevoda.war.campaign.json_output import game_json, turn_json
from voevoda.war.campaign.wording import describe_unplayed_seats
from voevoda.war.files.orders import Source, read_orders
from voevoda.war.files.rules_file import write_rules_file as _write_rules_file
from voevoda.war.files.scenario import read_scenario
from voevoda.war.files.sheet_stamp import Stamp
from voevoda.war.printing.plain_text import report_text as _report_text
from voevoda.war.printing.plain_text import slip_text as _slip_text
from voevoda.war.rules.model.deeds import Grant as _Grant
from voevoda.war.rules.model.goods import COINS as _COINS

__all__ = ["Campaign", "RefusalError"]


class Campaign:
    """An open campaign file. Each call first catches up with what other programs have done to it."""

    def __init__(self, path: str | PathLike[str], /) -> None:
        """Open a campaign's file, of War or of Realm."""
        file = Path(path).expanduser()
        self._campaign: _Campaign | _RealmCampaign = _rule_set_of(file).open_campaign(file)
        self._recovery = _RecoverySnapshot(self._campaign)
        self._recovery.keep_up()

    @classmethod
    def create(cls, path: str | PathLike[str], /, scenario: str | PathLike[str]) -> Self:
        """Make a new campaign file from a scenario, and open it. A file that exists is never overwritten."""
        campaign_path = Path(path).expanduser()
        scenario_file = _TomlFile(Path(scenario).expanduser())
        if scenario_file.rule_set == _REALM.name:
            _REALM.read_scenario(scenario_file)(campaign_path).close()
            return cls(path)
        doubts: list[str] = []
        game, chart = read_scenario(Path(scenario).expanduser(), doubts.append)
        for doubt in doubts:
            warnings.warn(doubt, stacklevel=2)
        _Campaign.create(campaign_path, game, chart).close()
        return cls(path)

    @classmethod
    def demo(cls, path: str | PathLike[str], /, *, large: bool = False) -> Self:
        """Make the small demo campaign or the large one in a new file, with a turn's cards entered, and open it."""
        make_demo(Path(path).expanduser(), LARGE_DEMO if large else SMALL_DEMO).close()
        return cls(path)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the file. Nothing needs saving, since each change is on disk when its call returns.

        If another copy has been put in the file's place, this version is kept beside it, with a `warnings.warn`.
        """
        try:
            self._campaign.log.store.check_not_replaced()
        except _ReplacedError as refusal:
            if not self._recovery.has_kept_own_version:
                warnings.warn(str(self._keep_own_version(refusal)), stacklevel=2)
        except RefusalError:
            pass  # it is closed already, or out of reach, and either way there is nothing to keep
        finally:
            self._campaign.close()

    @property
    def turn(self) -> int:
        """The number of the turn that is being entered."""
        with self._caught_up() as campaign:
            return campaign.turn

    def show(self, turn: int | None = None) -> dict[str, Any]:
        """Return the position before a turn is played, by default the current one, as `voevoda show --json` does."""
        with self._caught_up() as campaign:
            number = campaign.turn if turn is None else operator.index(turn)
            if isinstance(campaign, _RealmCampaign):
                return _as_json(_realm.show(campaign, number))
            return _as_json(game_json(campaign.game_at(number)))

    def enter(self, cards: str, /, *, anyway: bool = False, columns: Mapping[str, str] | None = None) -> int:
        """Store the cards in this text, and return how many there were. If any line cannot be read, none is stored.

        A sheet that is stamped for another turn or campaign is refused, unless `anyway` is true. `columns` says what a
        table's columns are, by their headings. A doubt about how the text was read is told with `warnings.warn`.
        In Realm the text is one state's letter, with its first line.
        """
        source = Source("<cards>", cards.encode("utf-8-sig", "replace"))
        with self._caught_up() as campaign:
            if isinstance(campaign, _RealmCampaign):
                return _realm.enter(campaign, cards, anyway=anyway)
            stamp = None if anyway else Stamp.of(campaign.turn, campaign.log.secret)
            batch = read_orders(campaign.game, [source], meanings=columns, stamp=stamp)
            if batch.wrong_sheets or batch.problems:
                raise RefusalError(*batch.wrong_sheets, *batch.problems)
            # These come first, so that nothing is stored by a script that makes warnings into errors.
            doubts = list(batch.remarks) if batch.lines or batch.unknown_columns else []
            doubts += [f"{line.place}: {warning}" for line in batch.lines for warning in line.reading.warnings]
            for doubt in doubts:
                warnings.warn(doubt, stacklevel=2)
            campaign.record_cards([_CardEntered(line.text, line.card, line.note) for line in batch.lines])
        return len(batch.lines)

    def resolve(self, *, commit: bool = False) -> dict[str, Any]:
        """Play the current turn, and return it as `voevoda resolve --json` does. It is kept only if `commit` is true.

        A backup that fails does not undo the commit, and is told with `warnings.warn`.
        """
        with self._caught_up() as campaign:
            if isinstance(campaign, _RealmCampaign):
                result = _realm.resolve(campaign, commit=commit)
            else:
                for warning in describe_unplayed_seats(campaign.seats, campaign.draft, campaign.game):
                    warnings.warn(warning, stacklevel=2)
                result = turn_json(campaign.commit() if commit else campaign.preview(), committed=commit)
        while campaign.backup_warnings:
            warnings.warn(campaign.backup_warnings.pop(0), stacklevel=2)
        return _as_json(result)

    def undo(self) -> None:
        """Take the last commit back, and return to that turn with its cards and rulings."""
        with self._caught_up() as campaign:
            campaign.undo_commit()

    def report(
        self, faction: str, /, turn: int | None = None, *, short: bool = False, language: str | None = None
    ) -> str:
        """Return a faction's report on a committed turn as plain text. By default it is the last; 0 is the opening.

        It is in the faction's language, unless `language` is "en" or "ru". It does not count as printed.
        """
        with self._caught_up() as campaign:
            if isinstance(campaign, _RealmCampaign):
                return _realm.report(campaign, str(faction), _turn_number(turn), short=short, language=language)
            return _report_text(campaign, faction, _turn_number(turn), short=short, language=language)

    def slip(self, person: str, /, turn: int | None = None, *, language: str | None = None) -> str:
        """Return the slip of the person with this id as plain text. The other arguments are as for `report`."""
        with self._caught_up_war() as campaign:
            return _slip_text(campaign, person, _turn_number(turn), language=language)

    def grant(self, to: str, amount: int | Mapping[str, int], /) -> None:
        """Give coins, or so much of each resource, to the faction or the person with this id. Less than 0 is a fine.

        It is one act of the master's in the current turn: if any part is refused, nothing is given.
        """
        goods = amount if isinstance(amount, Mapping) else {_COINS: amount}
        counts = {resource: operator.index(count) for resource, count in goods.items()}
        with self._caught_up_war() as campaign:
            faction, person = _account_with_id(campaign, to)
            if grants := [_Grant(faction, count, resource, person) for resource, count in counts.items() if count]:
                campaign.do_deeds(*grants)

    def export(self, scenario: str | PathLike[str], /, turn: int = 1) -> list[Path]:
        """Write the position before a turn is played as a scenario, as `voevoda export` does, and return the files."""
        from voevoda.war.files.scenario_writer import write_scenario  # shapely is slow to load

        with self._caught_up_war() as campaign:
            game = campaign.game_at(operator.index(turn))
            return write_scenario(game, campaign.geometry(game.board), Path(scenario).expanduser())

    def export_rules(self, path: str | PathLike[str], /) -> None:
        """Write the house rules as they now stand to a TOML file, which another campaign can import."""
        with self._caught_up() as campaign:
            if isinstance(campaign, _RealmCampaign):
                _realm.export_rules(campaign, Path(path).expanduser())
            else:
                _write_rules_file(campaign.game.rules, Path(path).expanduser())

    @contextmanager
    def _caught_up_war(self) -> Iterator[_Campaign]:
        with self._caught_up() as campaign:
            if isinstance(campaign, _RealmCampaign):
                raise RefusalError(
                    _(
                        "{file}: this is a {found} campaign, and that is only for {wanted}.",
                        file=campaign.path,
                        found="Realm",
                        wanted="War",
                    )
                )
            yield campaign

    @contextmanager
    def _caught_up(self) -> Iterator[_Campaign | _RealmCampaign]:
        """Give the campaign as its file now has it, and keep in memory what is needed if the file is replaced."""
        try:
            self._campaign.refresh()
            yield self._campaign
        except _ReplacedError as refusal:
            raise self._keep_own_version(refusal) from None
        finally:
            self._recovery.keep_up()

    def _keep_own_version(self, refusal: RefusalError) -> RefusalError:
        """Write this version beside the file that has replaced it, and return the refusal with a word of where."""
        path = self._recovery.keep_own_version()
        return RefusalError(*refusal.problems, _("The version that was open is saved as {file}", file=path))


def _turn_number(turn: int | None) -> int | None:
    return None if turn is None else operator.index(turn)


def _account_with_id(campaign: _Campaign, key: str) -> tuple[str, str]:
    """Return the faction with this id and no person, or else the person with it after that person's faction."""
    state = campaign.game.state
    people = {other: person for other, person in state.people.items() if not person.gone}
    if key in state.factions:
        return key, ""
    if key in people:
        return people[key].faction, key
    problem = _("No faction or person has the id “{typed}”.", typed=_excerpt(key))
    raise RefusalError(_with_suggestions(problem, key, [*state.factions, *people]))


def _as_json(value: dict[str, object]) -> dict[str, Any]:
    """Return just what the command prints: it has lists for tuples, and shares nothing with the campaign."""
    return msgspec.json.decode(msgspec.json.encode(value), type=dict[str, Any])
