"""Turns the rows of a roster into deeds. A row that differs from the game becomes the deed that makes them agree."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from msgspec import UNSET
from msgspec.structs import asdict, replace

from voevoda.base import progress
from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import Name, _, fold_by_look
from voevoda.maps.edit.sector_table.filling import clean_name
from voevoda.war.files.roster_cells import (
    faction_vocabulary,
    is_same,
    read_flag,
    read_income,
    read_number,
    sector_vocabulary,
)
from voevoda.war.files.roster_names import Answers, NameMatcher, NamesError
from voevoda.war.files.roster_people import PersonRowReader
from voevoda.war.files.roster_rows import Roster, RosterRow, column_heading, describe_own_income
from voevoda.war.files.roster_vocabulary import KnownCodes, Vocabulary, translated_vocabulary
from voevoda.war.rules.deeds.apply_deed import apply_deed
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.deeds import Deed
from voevoda.war.rules.model.enterprise_names import default_enterprise_name
from voevoda.war.rules.model.facts import Enterprise
from voevoda.war.rules.model.goods import Amount
from voevoda.war.rules.model.kinds import USUAL_KIND, EnterpriseKind
from voevoda.war.rules.model.operation_names import other_names
from voevoda.war.rules.model.people import NO_NAME
from voevoda.war.rules.model.state import Game
from voevoda.war.text.names import RuleNames, comma_list

_MOST_PROBLEMS = 200
_NO_HOLDER = ("", "-", "–", "—", "nobody", "никто", "ничьё", "ничье")


class CodeMakers(NamedTuple):
    """Where the codes of new things come from."""

    code: Callable[[list[str]], str]  # is given the codes that the earlier rows have taken
    serial: Callable[[list[str]], str]  # is given the serials of the earlier rows
    enterprise: Callable[[str, int], str]  # is given the county, and how many rows came earlier


class RosterChanges(NamedTuple):
    """What some rows come to."""

    deeds: list[Deed]
    about_people: Sequence[str] = ()  # which names are new people, and which were taken for known ones
    warnings: Sequence[str] = ()  # what follows from the rows, though they do not say it


def changes_from_rows(
    game: Game,
    roster: Roster,
    rows: Sequence[tuple[str, RosterRow]],
    fresh: CodeMakers,
    reason: str,
    answers: Answers | None = None,
) -> RosterChanges:
    """Return the deeds that make the game agree with the rows. If any row is wrong, all are refused.

    Each row comes after its place in words, by which a problem names it. A name that is only like a person's raises
    `NamesError`, until `answers` says who is meant.
    """
    matcher = NameMatcher(answers or {})
    reader = _RowReader(game, fresh, matcher)
    read_row = {
        "units": reader.read_unit,
        "cards": reader.read_card,
        "enterprises": reader.read_enterprise,
        "counties": reader.read_county,
        "people": reader.read_person,
    }[roster]
    all_deeds: list[Deed] = []
    problems = []
    fleets_first = sorted(rows, key=_is_passenger)  # a fleet must be placed before its passenger
    for place, row in progress.track(fleets_first):
        try:
            for deed in read_row({column: clean_name(text) for column, text in row.items()}):
                reader.game = apply_deed(reader.game, deed)
                all_deeds.append(replace(deed, reason=reason))
        except RefusalError as refusal:
            problems.append(f"{place}: {refusal}")
        if len(problems) >= _MOST_PROBLEMS:
            problems.append(_("The rows after these {count} problems were not checked.", count=_MOST_PROBLEMS))
            break
    if problems:
        raise RefusalError(*problems)
    if matcher.questions:
        raise NamesError(list(matcher.questions.values()))
    warnings = []
    if reader.ownerless:
        warnings.append(
            _("These change faction, and so lose their owners: {things}.", things=comma_list(reader.ownerless))
        )
    return RosterChanges(all_deeds, matcher.describe(game, reader.game), warnings)


def _is_passenger(placed_row: tuple[str, RosterRow]) -> bool:
    _place, row = placed_row
    return bool(row.get("aboard"))


def removal_deed(game: Game, roster: Roster, row: RosterRow, reason: str) -> Deed:
    """Return the deed that takes a row's subject out of the game."""
    match roster:
        case "units":
            return deeds.RemoveUnit(row["code"], reason=reason)
        case "enterprises":
            return deeds.RemoveEnterprise(row["county"], row["id"], Name(row["name"]), reason=reason)
        case "cards":
            # An operation card is only spent, since an order card that is in may name its serial.
            card = game.state.cards[row["serial"]]
            return deeds.PutCard(row["serial"], card.faction, card.operation, spent=True, reason=reason)
        case "people":
            return deeds.Bequeath(row["id"], reason=reason)
        case "counties":
            raise RefusalError(_("Only the map editor can take a county off the map."))


class _RowReader:
    """Reads the rows of one roster in turn. Its caller keeps `game` up with the deeds of the earlier rows."""

    def __init__(self, game: Game, fresh: CodeMakers, matcher: NameMatcher) -> None:
        self.game = game
        self.ownerless: list[str] = []  # the things that have lost their owners by a change of faction
        self._matcher = matcher
        self._people = PersonRowReader(game, matcher)
        self._fresh = fresh
        self._taken_codes: list[str] = []
        self._seen_subjects: set[str] = set()
        state = game.state
        rules = game.rules
        card_keys = list(rules.operations)
        if rules.settings.abilities:
            card_keys += rules.abilities
        self._factions = faction_vocabulary(game)
        self._sectors = sector_vocabulary(game)
        self._operations = translated_vocabulary(
            card_keys, lambda key: str(rules.card(key).name), lambda key: other_names(key, rules.card(key))
        )
        self._unit_kinds = translated_vocabulary(rules.kinds, RuleNames(rules).kind)
        self._enterprise_kinds: Vocabulary[EnterpriseKind] = translated_vocabulary(
            rules.enterprises, RuleNames(rules).purchase
        )
        self._units = KnownCodes(state.units)
        self._serials = KnownCodes(state.cards)

    def _check_not_repeated(self, subject: str) -> None:
        if subject and fold_by_look(subject) in self._seen_subjects:
            raise RefusalError(_("{name} is in an earlier row too.", name=excerpt(subject)))
        self._seen_subjects.add(fold_by_look(subject))

    def _read_owner(
        self, row: RosterRow, thing: str, faction: str | None, old_faction: str | None = None, old: Name = NO_NAME
    ) -> Name:
        """Return the owner of a row's thing. An old one is not carried over to be another faction's new person."""
        if "owner" not in row:
            if old and faction != old_faction:
                self.ownerless.append(f"{thing} ({old})")
                return NO_NAME
            return old
        if faction == old_faction and is_same(old, Name(row["owner"])):
            return old
        return self._matcher.owner(self.game, row["owner"], faction)

    def read_person(self, row: RosterRow) -> list[Deed]:
        """Return the deeds, if any are needed, that add a row's person or change one."""
        return self._people.read(self.game, row)

    def read_county(self, row: RosterRow) -> list[Deed]:
        """Return the deed, if any is needed, that gives a row's county its holder, ruler and fort."""
        code = row.get("id") or self._sectors.read(row, "county")
        self._check_not_repeated(code)
        old = self.game.state.counties.get(code)
        if old is None:
            raise RefusalError(_("There is no county “{typed}”.", typed=code))
        new = old
        if "holder" in row:
            is_unheld = row["holder"].casefold() in _NO_HOLDER
            new = replace(new, holder=None if is_unheld else self._factions.read(row, "holder"))
        if "fort" in row:
            new = replace(new, fort=read_number(row["fort"] or "0", column_heading("fort")))
        if "ruler" in row and not is_same(old.ruler, Name(row["ruler"])):
            new = replace(new, ruler=self._matcher.ruler(self.game, row["ruler"], new.holder))
        if new.holder != old.holder:
            self.ownerless += [f"{built.name} ({built.owner})" for built in old.enterprises if built.owner]  # L3
        old_fields = asdict(old)
        changes = {key: value for key, value in asdict(new).items() if value != old_fields[key]}
        return [deeds.ChangeCounty(code, **changes)] if changes else []

    def read_unit(self, row: RosterRow) -> list[Deed]:
        """Return the deed, if any is needed, that changes a row's unit or places it."""
        fields = self._read_unit_fields(row)
        # With no faction it cannot be a new unit, so it may be an old one's code in the other keyboard layout.
        code = self._units.read(row.get("code", ""), "code", may_be_new=bool(row.get("faction")))
        self._check_not_repeated(code)
        if unit := self.game.state.units.get(code):
            old_fields = asdict(unit)
            changes = {key: value for key, value in fields.items() if not is_same(old_fields[key], value)}
            owner = self._read_owner(row, code, fields.get("faction", unit.faction), unit.faction, unit.owner)
            if owner != unit.owner:
                changes["owner"] = owner
            return [deeds.ChangeUnit(code, **changes)] if changes else []
        code = code or self._fresh.code(self._taken_codes)
        self._taken_codes.append(code)
        self._units.add(code)
        kind = fields.setdefault("kind", USUAL_KIND)
        fields.setdefault("strength", self.game.rules.kinds[kind].weakest)
        # A new unit needs these two, so they are read even if they are blank, and are then refused.
        fields["faction"] = self._factions.read(row, "faction")
        fields["at"] = "" if fields.get("aboard") else self._sectors.read(row, "at")
        if owner := self._read_owner(row, code, fields["faction"]):
            fields["owner"] = owner
        return [deeds.PlaceUnit(code, **fields)]

    def _read_unit_fields(self, row: RosterRow) -> dict[str, Any]:
        """Return those fields of a unit that the row gives, but for its owner, by their names in `Unit`."""
        fields: dict[str, Any] = {}
        if row.get("faction"):
            fields["faction"] = self._factions.read(row, "faction")
        if row.get("kind"):
            fields["kind"] = self._unit_kinds.read(row, "kind")
        if row.get("at"):
            fields["at"] = self._sectors.read(row, "at")
        if row.get("strength"):
            fields["strength"] = read_number(row["strength"], column_heading("strength"))
        # In the remaining columns a blank is a value too.
        if "hidden" in row:
            fields["hidden"] = read_flag(row, "hidden")
        if "aboard" in row:
            fields["aboard"] = self._units.read(row["aboard"], "aboard", may_be_new=False) or None
        if "name" in row:
            fields["name"] = Name(row["name"])
        return fields

    def read_card(self, row: RosterRow) -> list[Deed]:
        """Return the deed, if any is needed, that changes a row's operation card or makes it."""
        typed = row.get("serial", "").lstrip("#№")
        may_be_new = bool(row.get("faction") and row.get("operation"))
        serial = self._serials.read(typed, "serial", may_be_new=may_be_new) or self._fresh.serial(self._taken_codes)
        self._taken_codes.append(serial)
        self._check_not_repeated(serial)
        old = self.game.state.cards.get(serial)
        faction = old.faction if old and not row.get("faction") else self._factions.read(row, "faction")
        operation = old.operation if old and not row.get("operation") else self._operations.read(row, "operation")
        spent = old.spent if old and "spent" not in row else read_flag(row, "spent")
        old_owner = old.owner if old else NO_NAME
        owner = self._read_owner(row, f"#{serial}", faction, old.faction if old else None, old_owner)
        if old and (old.faction, old.operation, old.spent, old.owner) == (faction, operation, spent, owner):
            return []
        return [deeds.PutCard(serial, faction, operation, spent, owner if owner or old_owner else UNSET)]

    def read_enterprise(self, row: RosterRow) -> list[Deed]:
        """Return the deeds, if any are needed, that change a row's enterprise, move it or build it."""
        county = self._sectors.read(row, "county")
        old_county, old = self._find_enterprise(row, county)
        kind = self._read_enterprise_kind(row, old)
        makes = self._read_makes(row, old, kind)
        enterprise_id = old.id if old else self._fresh.enterprise(county, len(self._taken_codes))
        self._taken_codes.append(enterprise_id)
        name = Name(row.get("name", ""))
        if old and is_same(old.name, name):
            name = old.name
        if not name:
            name = default_enterprise_name(self.game.rules, kind, self._enterprises_in(county))
        self._check_not_repeated(f"{county} {name}")
        old_owner = old.owner if old else NO_NAME
        owner = self._read_owner(row, str(name), self._holder_of(county), self._holder_of(old_county), old_owner)
        income = self._read_income(row, old)
        stays = old_county == county
        if old and stays and old == replace(old, kind=kind, name=name, makes=makes, owner=owner, income=income):
            return []
        put = deeds.PutEnterprise(county, enterprise_id, kind, name, makes)
        if owner or old_owner:
            put = replace(put, owner=owner)
        if income is not None or (old and old.income is not None):
            put = replace(put, income=income)
        return [put] if stays else [deeds.RemoveEnterprise(old_county, enterprise_id, name), put]

    def _read_income(self, row: RosterRow, old: Enterprise | None) -> Amount | None:
        if old and row.get("income") in (None, describe_own_income(self.game, old)):
            return old.income
        return read_income(row.get("income", ""), self.game.rules)

    def _holder_of(self, code: str) -> str | None:
        county = self.game.state.counties.get(code)
        return county.holder if county else None

    def _enterprises_in(self, code: str) -> tuple[Enterprise, ...]:
        county = self.game.state.counties.get(code)  # the row may name a sea
        return county.enterprises if county else ()

    def _find_enterprise(self, row: RosterRow, county: str) -> tuple[str, Enterprise | None]:
        """Return where a row's enterprise stands now, and the enterprise, which is None if it is new.

        A row from the window has an id. One from a sheet is known only by its name within its county.
        """
        if row.get("id"):
            for code, candidate in self.game.state.counties.items():
                for enterprise in candidate.enterprises:
                    if enterprise.id == row["id"]:
                        return code, enterprise
        else:
            folded_name = fold_by_look(row.get("name", ""))
            for enterprise in self._enterprises_in(county):
                if folded_name in map(fold_by_look, enterprise.name.spellings):
                    return county, enterprise
        return county, None

    def _read_enterprise_kind(self, row: RosterRow, old: Enterprise | None) -> EnterpriseKind:
        if row.get("kind"):
            return self._enterprise_kinds.read(row, "kind")
        if old:
            return old.kind
        # A list with no column for the kind may well have "barracks" for a name.
        return self._enterprise_kinds.find_whole(row.get("name", "")) or "other"

    def _read_makes(self, row: RosterRow, old: Enterprise | None, kind: EnterpriseKind) -> tuple[str, ...]:
        """Return the keys of the operations that an enterprise makes."""
        if old and "makes" not in row:
            return old.makes
        words = [word.strip() for word in re.split("[,;]", row.get("makes", ""))]
        makes = tuple(self._operations.read_word(word, "makes") for word in words if word)
        is_unchanged = old is not None and old.makes == makes
        if makes and kind != "headquarters" and not is_unchanged:
            raise RefusalError(_("Only a headquarters makes operation cards."))
        return makes
