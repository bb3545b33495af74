"""Reads a line, or one box of it, into a card."""

import re
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import NamedTuple

from voevoda.base.errors import excerpt
from voevoda.base.language import _, other_layout, speaking
from voevoda.war.rules.model.cards import (
    Action,
    Card,
    Embark,
    Hide,
    Load,
    Move,
    Nonsense,
    Pillage,
    Play,
    Unload,
    Wait,
    card_from_boxes,
    form_of,
    is_form,
)
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.orders.lexicon import Lexicon, Match
from voevoda.war.rules.orders.tokens import UnreadableError, tidy, tokens_of
from voevoda.war.rules.orders.words import Cursor, Vocabulary
from voevoda.war.rules.orders.writer import write_action, write_card


class Reading(NamedTuple):
    card: Card
    retyped: tuple[tuple[str, str], ...] = ()  # what was typed in the wrong layout, and what it was read as


class Reader:
    """Where look and key name different things (А2 is A2 or F2), `keys_first` decides.

    With `on_show`, players can see its errors: it knows no unit's name, and suggests only those units' codes.
    """

    def __init__(self, game: Game, *, keys_first: bool = False, on_show: Collection[str] | None = None) -> None:
        self.game = game
        self._words = Vocabulary(game, on_show)
        self._keys_first = keys_first

    def ration_suggestions(self, most: int) -> None:
        """Each costs a pass over every spelling, which a long file of bad lines cannot afford."""
        self._words.suggestions_left = most

    def line(self, text: str) -> Reading | None:
        """None for a line that is blank or only a comment."""
        text = tidy(text)
        kinds = {token.kind for token in tokens_of(text)}
        if kinds <= {"comma"}:
            return None
        if not kinds & {"comma", "colon"} and (gap := re.search(r"\S(\t\t+)(?!--)\S", text)):
            cause = _("Two tabs may be an empty box or only spacing. Put commas between the boxes.")
            raise UnreadableError(cause, *gap.span(1))
        return self._read(text, lambda parser: parser.card(), write_card)

    def head(self, text: str) -> Reading:
        """A unit, or `@` and a faction, and nothing more."""
        return self._read(tidy(text), lambda parser: parser.only_head(), lambda card: card.head)

    def box(self, head: str, text: str) -> Reading:
        """What one box of this card holds. An empty box holds nothing."""
        return self._read(
            tidy(text),
            lambda parser: Card(head, parser.boxes(head)),
            lambda card: ", ".join(map(write_action, card.actions)),
        )

    def spell(self, head: str, action: Action) -> str:
        """Text for one box that is sure to be read back as this action."""
        text = write_action(action)
        with suppress(UnreadableError):
            if self.box(head, text).card.actions == (action,):
                return text
        if isinstance(action, Move):
            return f">{text}"  # a serial has the sector's code
        with speaking("en"):
            return write_action(action)  # only English can tell a fleet to embark

    def _read(self, text: str, parse: Callable[["_Parser"], Card], write: Callable[[Card], str]) -> Reading:
        try:
            cursor = Cursor(self._words, text, keys_first=self._keys_first)
            return Reading(parse(_Parser(self._words, cursor)), tuple(cursor.retyped))
        except UnreadableError as error:
            # The punctuation too may have been struck in the wrong layout.
            if (mended := other_layout(text)) == text:
                raise
            try:
                cursor = Cursor(self._words, mended, keys_first=True)
                card = parse(_Parser(self._words, cursor))
            except UnreadableError:
                raise error from None
            if not cursor.retyped and not text.lstrip().startswith('"'):
                raise
            return Reading(card, ((excerpt(text.strip()), write(card)),))


class _Parser:
    def __init__(self, words: Vocabulary, cursor: Cursor) -> None:
        self._words = words
        self._game = words.game
        self._cursor = cursor
        self._head = ""

    def card(self) -> Card:
        head = self._read_head()
        self._cursor.skip("colon", "comma")
        return Card(head, self.boxes(head))

    def only_head(self) -> Card:
        head = self._read_head()
        self._cursor.skip("colon")
        if self._cursor.token.kind != "end":
            raise self._cursor.refuse(_("Only the unit belongs here."))
        return Card(head)

    def _read_head(self) -> str:
        cursor = self._cursor
        if cursor.skip("at"):
            return form_of(self._expect(self._words.factions, _("There is no faction “{typed}”.", typed=self._typed())))
        start = cursor.token
        if start.kind != "word":
            raise cursor.refuse(_("A card begins with a unit, or with @ and a faction."))
        if not cursor.peek(self._words.units) and (factions := cursor.peek(self._words.factions)):
            raise cursor.refuse(_("A global form begins with @, as in @{faction}.", faction=factions[0].codes[0]))
        code = self._expect(self._words.units, _("There is no unit “{typed}”.", typed=self._typed()))
        if turn := self._game.state.fallen.get(code):
            raise UnreadableError(
                _("{unit} was destroyed in turn {turn}.", unit=code, turn=turn), start.start, start.end
            )
        return code

    def boxes(self, head: str) -> tuple[Action, ...]:
        cursor, self._head = self._cursor, head
        boxes: list[list[Action]] = [[]]
        while cursor.token.kind != "end":
            start = cursor.token
            if cursor.skip("comma"):
                boxes.append([])
                continue
            boxes[-1].append(self._action())
            if is_form(head) and not isinstance(boxes[-1][-1], Play):
                raise UnreadableError(_("A global form takes only operation cards."), start.start, start.end)
        return card_from_boxes(head, boxes).actions

    def _action(self) -> Action:
        cursor, words = self._cursor, self._words
        token = cursor.token
        if cursor.skip("dash"):
            return Wait()
        if cursor.skip("quoted"):
            return Nonsense(token.text[2:-1].replace('""', '"'))
        if cursor.skip("hash"):
            return self._play(self._expect(words.serials, _("There is no card #{typed}.", typed=self._typed())))
        if cursor.skip("arrow"):
            return self._move(self._expect(words.sectors, _("There is no sector “{typed}”.", typed=self._typed())))
        matches = self._ahead()
        if not matches:
            raise self._not_an_action()
        match = cursor.take(matches)
        return {"sector": self._move, "serial": self._play, "verb": self._verb}[match.kind](match.codes[0])

    def _not_an_action(self) -> UnreadableError:
        cursor, words = self._cursor, self._words
        if cursor.token.kind != "word":
            return cursor.refuse(_("“{typed}” does not belong here.", typed=self._typed()))
        if any(match.whole and words.may_suggest(match.kind, match.codes[0]) for match in cursor.peek(words.units)):
            return cursor.refuse(
                _("“{typed}” is a unit, and a sector or an action is needed here.", typed=self._typed())
            )
        unit = self._game.state.units.get(self._head)
        near = self._game.board.around({unit.at}, 2) if unit else set()
        cause = _("“{typed}” is not a sector, an action or a card.", typed=self._typed())
        return cursor.refuse(cause, words.sectors, words.verbs, words.serials, words.units, likely=near)

    def _typed(self) -> str:
        return excerpt(self._cursor.token.text)

    def _expect(self, lexicon: Lexicon, cause: str) -> str:
        if matches := self._cursor.peek(lexicon):
            return self._cursor.take(matches).codes[0]
        raise self._cursor.refuse(cause if self._cursor.token.kind == "word" else _("A code is missing here."), lexicon)

    def _ahead(self, *more: Lexicon) -> list[Match]:
        return self._cursor.peek(self._words.verbs, self._words.sectors, self._words.serials, *more)

    def _target(self, kind: str, fits: Callable[[str], bool] = bool) -> str | None:
        """The sector or unit straight after an action, unless the words there begin the next action."""
        matches = self._ahead(self._words.units) if kind == "unit" else self._ahead()
        wanted = [match for match in matches if match.kind == kind and any(map(fits, match.codes))]
        if not wanted:
            return None
        # A whole code is the target even if something else has it too; a cut name must be unambiguous.
        return self._cursor.take(wanted if wanted[0].whole else matches).codes[0]

    def _sails(self) -> bool:
        unit = self._game.state.units.get(self._head)
        return unit is not None and self._game.kind_of(unit).travels == "sea"

    def _move(self, sector: str) -> Action:
        return Embark(sector) if self._game.board.is_sea(sector) and not self._sails() else Move(sector)

    def _verb(self, verb: str) -> Action:
        if verb == "board":
            # On a land unit's card, only a unit after it makes it `load`.
            loads = self._sails() or {match.kind for match in self._ahead(self._words.units)} == {"unit"}
            verb = "load" if loads else "embark"
        match verb:
            case "embark":
                return Embark(self._target("sector"))
            case "load":
                return Load(self._target("unit", self._could_be_loaded))
            case "unload":
                return Unload(self._target("sector", lambda code: not self._game.board.is_sea(code)))
        simple: dict[str, Action] = {"wait": Wait(), "pillage": Pillage(), "hide": Hide()}
        return simple[verb]

    def _could_be_loaded(self, code: str) -> bool:
        """False where the code is better read as the sea sector that has it too."""
        sector, unit = self._game.board.sectors.get(code), self._game.state.units.get(code)
        return not (sector and sector.sea) or (unit is not None and "embark" in self._game.kind_of(unit).may)

    def _play(self, serial: str) -> Action:
        price = self._price()
        wants = self._game.operation_of(serial).wants(price)
        if not any(wants):
            only_a_unit = {match.kind for match in self._ahead(self._words.units)} == {"unit"}
            if is_form(self._head) and not only_a_unit:
                return Play(serial, sector=self._target("sector"), price=price)
            return Play(serial, unit=self._target("unit") if only_a_unit else None, price=price)
        item, units, sectors = self._item() if wants.item else None, list[str](), list[str]()
        most = wants.most_sectors - wants.enterprise  # an enterprise's county is read with its name
        room = wants.most_units  # items are brought to a unit or to a sector, never to both
        while True:
            if len(units) < room and (not units or self._is_unit_next()) and (code := self._target("unit")):
                units.append(code)
                most -= wants.to_unit and wants.to_sector
            elif len(sectors) < most and (code := self._target("sector")):
                sectors.append(code)
                room -= wants.to_unit and wants.to_sector and len(sectors) > wants.centre and not units
            else:
                break
        if wants.enterprise:
            county, name = self._enterprise()
            return Play.of(serial, [*sectors, *filter(None, [county])], units, price=price, item=item, enterprise=name)
        if not (item or units or sectors):
            # A target of the wrong kind is still what the player wrote for this card (O4).
            return Play(serial, sector := self._target("sector"), None if sector else self._target("unit"), price=price)
        return Play.of(serial, sectors, units, price=price, item=item)

    def _is_unit_next(self) -> bool:
        """Where a unit and a sector share a code, only a card's first target is taken for the unit."""
        return {match.kind for match in self._ahead(self._words.units)} == {"unit"}

    def _price(self) -> int | None:
        cursor = self._cursor
        if cursor.token.text != "=" or not self._game.rules.settings.abilities:
            return None
        cursor.index += 1
        if not re.fullmatch("[0-9]{1,4}", digits := cursor.token.text):
            raise cursor.refuse(_("The price is needed after the = sign."))
        cursor.index += 1
        return int(digits)

    def _item(self) -> str | None:
        if self._cursor.token.kind != "word":
            return None
        return self._expect(self._words.items, _("There is no item “{typed}”.", typed=self._typed()))

    def _enterprise(self) -> tuple[str | None, str | None]:
        """Its county, and its name."""
        cursor, sectors = self._cursor, self._words.sectors
        start, county = cursor.index, None
        matches = cursor.peek(sectors)
        looks_like_code = any(map(str.isdigit, cursor.token.text))
        if cursor.token.kind == "word" and (matches or looks_like_code or is_form(self._head)):
            county = self._expect(sectors, _("There is no sector “{typed}”.", typed=self._typed()))
        name = self._rest_of_box()
        if county and not name and not matches[0].whole and not is_form(self._head):
            # What looked like a cut county is the whole name, in the unit's own county.
            cursor.index, county = start, None
            name = self._rest_of_box()
        return county, name or None

    def _rest_of_box(self) -> str:
        cursor = self._cursor
        cursor.skip("colon", "dash")
        start = end = cursor.token.start
        while cursor.token.kind not in ("comma", "end") and not self._at_next_card():
            end = cursor.token.end
            cursor.index += 1
        return " ".join(cursor.text[start:end].split())

    def _at_next_card(self) -> bool:
        cursor, start = self._cursor, self._cursor.index
        found = cursor.skip("hash") and bool(cursor.peek(self._words.serials))
        cursor.index = start
        return found
