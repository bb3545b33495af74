"""Units, enterprises and operation cards as tables of text. A row that differs from the game becomes a deed."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, get_args

from msgspec.structs import replace

from voevoda.base.checked_fields import LARGEST_NUMBER
from voevoda.base.codes import in_code_order
from voevoda.base.errors import RefusalError, excerpt, with_nearest
from voevoda.base.language import LANGUAGES, Name, _, by_key, by_look, speaking
from voevoda.maps.edit.sector_table import plain
from voevoda.war.files.starting_kit import usual_name
from voevoda.war.rules.deeds.apply_deed import perform
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.deeds import Deed
from voevoda.war.rules.model.rules import EnterpriseKind
from voevoda.war.rules.model.state import Game
from voevoda.war.text.names import kind_name, listed, priced_name

Roster = Literal["units", "enterprises", "cards"]
Row = dict[str, str]  # by column. An enterprise's also has its "id", which is not shown

COLUMNS: dict[Roster, tuple[str, ...]] = {
    "units": ("code", "faction", "kind", "strength", "at", "aboard", "hidden", "name", "owner"),
    "enterprises": ("county", "name", "kind", "makes"),
    "cards": ("serial", "faction", "operation", "spent"),
}

_FLAGS = {
    word: yes
    for yes, words in ((True, "yes y true 1 + x ✓ да истина"), (False, "no n false 0 - нет ложь"))
    for word in words.split()
}


class Fresh(NamedTuple):
    """Each is told what has been made so far."""

    code: Callable[[list[str]], str]
    serial: Callable[[list[str]], str]
    enterprise: Callable[[str, int], str]


def heading(column: str) -> str:
    return {
        "code": _("Code"), "faction": _("Faction"), "kind": _("Kind"), "strength": _("Strength"), "at": _("Place"),
        "aboard": _("Aboard"), "hidden": _("Hidden"), "name": _("Name"), "owner": _("Owner"), "county": _("County"),
        "makes": _("Makes"), "serial": _("Serial"), "operation": _("Operation"), "spent": _("Spent"),
    }[column]  # fmt: skip


def rows_of(game: Game, roster: Roster) -> list[Row]:
    state, rows = game.state, list[Sequence[object]]()

    def operation(key: str) -> str:
        return str(game.rules.card(key).name)

    if roster == "units":
        for unit in map(state.units.__getitem__, in_code_order(state.units)):
            facts = (state.factions[unit.faction].name, kind_name(unit.kind), unit.strength, unit.at, unit.aboard or "")
            rows.append((unit.code, *facts, _("yes") * unit.hidden, unit.name, unit.owner))
    elif roster == "cards":
        for serial, card in ((serial, state.cards[serial]) for serial in in_code_order(state.cards)):
            rows.append((serial, state.factions[card.faction].name, operation(card.operation), _("yes") * card.spent))
    else:
        for code, one in ((code, one) for code, county in state.counties.items() for one in county.enterprises):
            rows.append((code, one.name, priced_name(one.kind), ", ".join(map(operation, one.makes)), one.id))
    return [dict(zip((*COLUMNS[roster], "id"), map(str, row), strict=False)) for row in rows]


class _Words:
    """What may be written for each of some things: in any letter case, keyboard layout or language."""

    def __init__(self, spellings: Mapping[Any, Iterable[str]], usual: Sequence[str] = ()) -> None:
        """`usual` lists them, if they are few. Then a word may be cut short."""
        self._usual = usual
        pairs = [(text, key) for key, texts in spellings.items() for text in texts]
        self._spellings = [text for text, _key in pairs]
        self._found: list[dict[str, set[Any]]] = [{}, {}]
        for text, key in pairs:
            for table, fold in zip(self._found, (by_look, by_key), strict=True):
                table.setdefault(fold(text), set()).add(key)

    @classmethod
    def told(cls, keys: Iterable[str], name: Callable[[str], str]) -> "_Words":
        spellings = {key: [key] for key in keys}
        for language in LANGUAGES:
            with speaking(language):
                for key, texts in spellings.items():
                    texts.append(name(key))
        return cls(spellings, list(map(name, spellings)))

    def get(self, text: str) -> set[Any]:
        found = self._found[0].get(by_look(text)) or self._found[1].get(by_key(text), set())
        if found or not (self._usual and text):
            return found
        return {key for word, keys in self._found[0].items() if word.startswith(by_look(text)) for key in keys}

    def read(self, row: Row, column: str, text: str | None = None) -> Any:
        text = row.get(column, "") if text is None else text
        if len(found := self.get(text)) == 1:
            return next(iter(found))
        cause = _("{column}: “{typed}” names no one thing.", column=heading(column), typed=excerpt(text))
        if not text:
            raise RefusalError(_("{name} is missing.", name=heading(column)))
        raise RefusalError(
            f"{cause} ({listed(self._usual)})" if self._usual else with_nearest(cause, text, self._spellings)
        )


class _Reader:
    def __init__(self, game: Game, fresh: Fresh) -> None:
        self.game, self._fresh, self._made = game, fresh, list[str]()
        self._seen: set[str] = set()
        state, rules = game.state, game.rules
        self._factions = _Words({key: (key, *one.name.spellings) for key, one in state.factions.items()})
        self._sectors = _Words({code: (code, *one.name.spellings) for code, one in game.board.sectors.items()})
        self._operations = _Words.told(
            [*rules.operations, *(rules.abilities if rules.settings.abilities else ())],
            lambda key: str(rules.card(key).name),
        )
        self._kinds, self._buildings = (
            _Words.told(rules.kinds, kind_name),
            _Words.told(get_args(EnterpriseKind), priced_name),
        )
        self._flags = _Words({yes: [word for word in _FLAGS if _FLAGS[word] == yes] for yes in (True, False)})
        self._codes = {by_look(code): code for code in state.units}
        self._serials = {by_look(serial): serial for serial in state.cards}

    def _once(self, subject: str) -> None:
        if subject and by_look(subject) in self._seen:
            raise RefusalError(_("{name} is in an earlier row too.", name=excerpt(subject)))
        self._seen.add(by_look(subject))

    def _flag(self, row: Row, column: str) -> bool:
        return bool(row.get(column) and self._flags.read(row, column))

    def _facts(self, row: Row) -> dict[str, Any]:
        """Only those that the row gives."""
        words = {"faction": self._factions, "kind": self._kinds, "at": self._sectors}
        facts = {column: one.read(row, column) for column, one in words.items() if row.get(column)}
        if text := row.get("strength"):
            if not (whole := re.fullmatch(r"([0-9]{1,6})(?:[.,]0*)?", text)):
                cause = _("This must be a whole number from {least} to {most}.", least=0, most=LARGEST_NUMBER - 1)
                raise RefusalError(f"{heading('strength')}: {cause}")
            facts["strength"] = int(whole[1])
        facts |= {"hidden": self._flag(row, "hidden")} if "hidden" in row else {}
        facts |= {"aboard": self._codes.get(by_look(row["aboard"]), row["aboard"]) or None} if "aboard" in row else {}
        return facts | {column: Name(row[column]) for column in ("name", "owner") if column in row}

    def units(self, row: Row) -> list[Deed]:
        facts, code = self._facts(row), self._codes.get(by_look(row.get("code", "")), row.get("code", ""))
        if code not in self.game.state.units and not row.get("faction"):  # so it cannot be a new one
            code = next((one for one in self.game.state.units if by_key(one) == by_key(code)), code)
        self._once(code)
        if unit := self.game.state.units.get(code):
            changes = {key: one for key, one in facts.items() if not _is_same(getattr(unit, key), one)}
            return [deeds.ChangeUnit(code, **changes)] if changes else []
        self._made.append(code := code or self._fresh.code(self._made))
        self._codes[by_look(code)] = code
        kind = facts.setdefault("kind", "army")
        facts.setdefault("strength", self.game.rules.kinds[kind].weakest)
        facts["faction"] = self._factions.read(row, "faction")
        facts["at"] = "" if facts.get("aboard") else self._sectors.read(row, "at")
        return [deeds.PlaceUnit(code, **facts)]

    def cards(self, row: Row) -> list[Deed]:
        typed = row.get("serial", "").lstrip("#№")
        serial = self._serials.get(by_look(typed), typed) or self._fresh.serial(self._made)
        self._made.append(serial)
        self._once(serial)
        old = self.game.state.cards.get(serial)
        faction = old.faction if old and not row.get("faction") else self._factions.read(row, "faction")
        operation = old.operation if old and not row.get("operation") else self._operations.read(row, "operation")
        spent = old.spent if old and "spent" not in row else self._flag(row, "spent")
        is_same = old and (old.faction, old.operation, old.spent) == (faction, operation, spent)
        return [] if is_same else [deeds.PutCard(serial, faction, operation, spent)]

    def enterprises(self, row: Row) -> list[Deed]:
        county, name, counties = self._sectors.read(row, "county"), row.get("name", ""), self.game.state.counties
        among = counties if row.get("id") else {county: counties[county]} if county in counties else {}
        known = ((code, one) for code, place in among.items() for one in place.enterprises)
        spelt = by_look(name)
        was, old = next(
            (
                pair
                for pair in known
                if (pair[1].id == row["id"] if row.get("id") else spelt in map(by_look, pair[1].name.spellings))
            ),
            (county, None),
        )
        kind = self._buildings.read(row, "kind") if row.get("kind") else old.kind if old else "other"
        named = filter(None, map(str.strip, re.split("[,;]", row.get("makes", ""))))
        makes = (
            old.makes
            if old and "makes" not in row
            else tuple(self._operations.read(row, "makes", one) for one in named)
        )
        if makes and kind != "headquarters" and not (old and old.makes == makes):
            raise RefusalError(_("Only a headquarters makes operation cards."))
        self._made.append(key := old.id if old else self._fresh.enterprise(county, len(self._made)))
        called = old.name if old and _is_same(old.name, Name(name)) else Name(name)
        called = called or usual_name(kind, counties[county].enterprises if county in counties else ())
        self._once(f"{county} {called}")
        if old and (was, old.kind, old.name, old.makes) == (county, kind, called, makes):
            return []
        moved: list[Deed] = [deeds.RemoveEnterprise(was, key, called)] * (was != county)
        return [*moved, deeds.PutEnterprise(county, key, kind, called, makes)]


def _is_same(old: object, new: object) -> bool:
    """A name in two languages is not changed by a table that shows one."""
    return new.en in (old.spellings or ("",)) if isinstance(old, Name) and isinstance(new, Name) else old == new


def deeds_from(game: Game, roster: Roster, rows: Sequence[tuple[str, Row]], fresh: Fresh, reason: str) -> list[Deed]:
    """Each row comes with its place. If any is wrong, all are refused."""
    reader, found, problems = _Reader(game, fresh), list[Deed](), list[str]()
    read = {"units": reader.units, "cards": reader.cards, "enterprises": reader.enterprises}[roster]
    for place, row in sorted(rows, key=lambda one: bool(one[1].get("aboard"))):  # a fleet before its passenger
        try:
            for deed in read({column: plain(text) for column, text in row.items()}):
                reader.game = perform(reader.game, deed)
                found.append(replace(deed, reason=reason))
        except RefusalError as refusal:
            problems.append(f"{place}: {refusal}")
        if len(problems) >= 50:
            break
    if problems:
        raise RefusalError(*problems)
    return found


def removal(game: Game, roster: Roster, row: Row, reason: str) -> Deed:
    """A card is only spent, since its serial may be on a card that is in."""
    if roster == "units":
        return deeds.RemoveUnit(row["code"], reason=reason)
    if roster == "enterprises":
        return deeds.RemoveEnterprise(row["county"], row["id"], Name(row["name"]), reason=reason)
    card = game.state.cards[row["serial"]]
    return deeds.PutCard(row["serial"], card.faction, card.operation, spent=True, reason=reason)
