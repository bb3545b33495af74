"""The grammar of a card: a head, and then boxes with commas between them."""

import re
from collections.abc import Callable

from voevoda.base.errors import excerpt
from voevoda.base.language import _
from voevoda.war.rules.model.ability import TargetSlots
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
    form_head_of,
    is_form,
)
from voevoda.war.rules.orders.cursor import Cursor
from voevoda.war.rules.orders.lexicon import Lexicon, Match, WordKind
from voevoda.war.rules.orders.tokens import UnreadableError
from voevoda.war.rules.orders.vocabulary import Vocabulary

_ACTIONS_WITHOUT_TARGET: dict[str, Action] = {"wait": Wait(), "pillage": Pillage(), "hide": Hide()}
_PRICE = re.compile("[0-9]{1,4}")
_LIKELY_LINKS = 2  # Sectors this near to the unit are suggested first.


class CardParser:
    """Reads one line from a cursor. Each `read` method steps over what it reads, or raises `UnreadableError`.

    Commas are optional, so the parser often looks ahead to tell an action's target from the next action.
    """

    def __init__(self, vocabulary: Vocabulary, cursor: Cursor) -> None:
        self._vocabulary = vocabulary
        self._game = vocabulary.game
        self._cursor = cursor
        self._head = ""  # of the card whose boxes are being read
        self._first_box_index = 0  # of the token with which its boxes begin

    def read_card(self) -> Card:
        """Read a head and its boxes."""
        head = self._read_head()
        self._cursor.skip("colon", "comma")
        return self.read_boxes(head)

    def read_lone_head(self) -> Card:
        """Read a head with nothing after it, and return an empty card."""
        head = self._read_head()
        self._cursor.skip("colon")
        if self._cursor.token.kind != "end":
            raise self._cursor.error(_("Only the unit belongs here."))
        return Card(head)

    def read_boxes(self, head: str) -> Card:
        """Read the rest of the line as the boxes of the card with this head."""
        self._head = head
        cursor = self._cursor
        self._first_box_index = cursor.index
        boxes: list[list[Action]] = [[]]
        while cursor.token.kind != "end":
            first_token = cursor.token
            if cursor.skip("comma"):
                boxes.append([])
                continue
            action = self._read_action()
            if is_form(head) and not isinstance(action, Play):
                cause = _("A global form takes only operation cards.")
                raise UnreadableError(cause, first_token.start, first_token.end)
            boxes[-1].append(action)
        return card_from_boxes(head, boxes)

    def _read_head(self) -> str:
        cursor = self._cursor
        units = self._vocabulary.units
        factions = self._vocabulary.factions
        if cursor.skip("at"):
            return form_head_of(self._read_code(factions, _("There is no faction “{typed}”.", typed=self._typed())))

        token = cursor.token
        if token.kind != "word":
            raise cursor.error(_("A card begins with a unit, or with @ and a faction."))
        if matches := cursor.peek(units):
            code = cursor.take(matches).codes[0]
        elif matches := cursor.peek(factions):
            name = self._game.state.factions[matches[0].codes[0]].name
            raise cursor.error(_("A global form begins with @, as in @{faction}.", faction=name))
        else:
            raise cursor.error(_("There is no unit “{typed}”.", typed=self._typed()), units)
        if turn := self._game.state.fallen.get(code):
            cause = _("{unit} was destroyed in turn {turn}.", unit=code, turn=turn)
            raise UnreadableError(cause, token.start, token.end)
        return code

    # Actions.

    def _read_action(self) -> Action:
        cursor = self._cursor
        token = cursor.token
        if token.kind == "dash":
            return self._read_dash()
        if cursor.skip("quoted"):
            quoted = token.text.removeprefix('!"').removesuffix('"')
            return Nonsense(quoted.replace('""', '"'))
        if cursor.skip("hash"):
            serial = self._read_code(self._vocabulary.serials, _("There is no card #{typed}.", typed=self._typed()))
            return self._read_play(serial)
        if cursor.skip("arrow"):
            return self._read_after_arrow()

        matches = self._peek_action()
        if not matches:
            raise self._not_an_action()
        match = cursor.take(matches)
        code = match.codes[0]
        if match.kind == "sector":
            return self._move_to(code)
        if match.kind == "serial":
            return self._read_play(code)
        return self._read_after_verb(code)

    def _read_dash(self) -> Wait:
        """Read a dash as a wait. With no comma on either side it may only have been meant to join its neighbours."""
        cursor = self._cursor
        follows_word = cursor.index > 0 and cursor.previous_token.kind == "word"
        follows_head = cursor.index == self._first_box_index
        cursor.advance()
        if follows_word and cursor.token.kind in ("word", "hash", "arrow"):
            if follows_head:
                cursor.warn(
                    _("The dash after the unit is read as a wait. If it only stands for a colon, write a colon.")
                )
            else:
                cursor.warn(_("The dash between two actions is read as a wait. If it only joins them, write a comma."))
        return Wait()

    def _read_after_arrow(self) -> Action:
        """Read a move. An arrow may also lead to a verb or a serial, where no sector can be meant."""
        cursor = self._cursor
        is_verb = not cursor.peek(self._vocabulary.sectors) and cursor.peek(self._vocabulary.verbs)
        if is_verb or cursor.token.kind == "hash":
            return self._read_action()
        return self._move_to(self._read_sector())

    def _not_an_action(self) -> UnreadableError:
        """Return the error for a token that begins no action."""
        cursor = self._cursor
        words = self._vocabulary
        typed = self._typed()
        if cursor.token.kind != "word":
            return cursor.error(_("“{typed}” does not belong here.", typed=typed))
        if any(match.is_whole and words.may_suggest("unit", match.codes[0]) for match in cursor.peek(words.units)):
            return cursor.error(_("“{typed}” is a unit, and a sector or an action is needed here.", typed=typed))
        unit = self._game.state.units.get(self._head)
        near = self._game.board.around({unit.at}, _LIKELY_LINKS) if unit else set()
        cause = _("“{typed}” is not a sector, an action or a card.", typed=typed)
        return cursor.error(cause, words.sectors, words.verbs, words.serials, words.units, likely=near)

    def _move_to(self, sector: str) -> Action:
        """Return the action that a bare sector stands for. For a land unit, a sea sector means to embark there."""
        unit = self._game.state.units.get(self._head)
        keeps_to_land = unit is None or self._game.kind_of(unit).travels == "land"
        if self._game.board.is_sea(sector) and keeps_to_land:
            return Embark(sector)
        return Move(sector)

    def _read_after_verb(self, verb: str) -> Action:
        """Return the action that a verb begins, with its target if one follows."""
        if verb == "board":
            # This is the Russian word for both. On a land unit's card, only a unit after it makes it `load`.
            verb = "load" if self._is_fleets_card() or self._is_unit_next() else "embark"
        match verb:
            case "embark":
                return Embark(self._read_target("sector"))
            case "load":
                return Load(self._read_target("unit", fits=self._could_be_loaded))
            case "unload":
                return Unload(self._read_target("sector", fits=self._is_county))
        return _ACTIONS_WITHOUT_TARGET[verb]

    def _is_fleets_card(self) -> bool:
        unit = self._game.state.units.get(self._head)
        return unit is not None and self._game.kind_of(unit).travels == "sea"

    def _is_county(self, code: str) -> bool:
        return not self._game.board.is_sea(code)

    def _could_be_loaded(self, code: str) -> bool:
        """Return whether a code after `load` names a unit. It may be better read as the sea sector that has it too."""
        sector = self._game.board.sectors.get(code)
        if sector is None or not sector.sea:
            return True
        unit = self._game.state.units.get(code)
        return unit is not None and "embark" in self._game.kind_of(unit).may

    # Operation cards and ability cards.

    def _read_play(self, serial: str) -> Play:
        """Read what follows a serial: a price, an item, units and sectors, and an enterprise, as the card slots.

        A target of the wrong sort is still what the player wrote for this card. It is kept, to make it void (O4).
        """
        price = self._read_price()
        slots = self._game.operation_of(serial).target_slots(price)
        if not any(slots):
            return self._read_unwanted_target(serial, price)

        item = self._read_item() if slots.item else None
        units, sectors = self._read_units_and_sectors(slots)
        if slots.enterprise:
            county, name = self._read_enterprise()
            if county:
                sectors.append(county)
            return Play.of(serial, sectors, units, price=price, item=item, enterprise=name)
        if item or units or sectors:
            return Play.of(serial, sectors, units, price=price, item=item)

        if sector := self._read_target("sector"):
            return Play(serial, sector=sector, price=price)
        return Play(serial, unit=self._read_target("unit"), price=price)

    def _read_unwanted_target(self, serial: str, price: int | None) -> Play:
        """Return the play of a card that wants no target. On a unit's card, a sector after it is the next move."""
        if self._is_unit_next():
            return Play(serial, unit=self._read_target("unit"), price=price)
        if is_form(self._head):
            return Play(serial, sector=self._read_target("sector"), price=price)
        return Play(serial, price=price)

    def _read_price(self) -> int | None:
        cursor = self._cursor
        if cursor.token.text != "=" or not self._game.rules.settings.abilities:
            return None
        cursor.advance()
        digits = cursor.token.text
        if not _PRICE.fullmatch(digits):
            raise cursor.error(_("The price is needed after the = sign."))
        cursor.advance()
        return int(digits)

    def _read_item(self) -> str | None:
        if self._cursor.token.kind != "word":
            return None
        return self._read_code(self._vocabulary.items, _("There is no item “{typed}”.", typed=self._typed()))

    def _read_units_and_sectors(self, slots: TargetSlots) -> tuple[list[str], list[str]]:
        """Read as many units and sectors as a card wants, in any order."""
        most_units = slots.most_units
        most_sectors = slots.most_sectors
        if slots.enterprise:
            most_sectors -= 1  # An enterprise's county is read with its name.
        # Items are brought to a unit or to a sector, never to both. So naming one leaves no room for the other.
        has_either_recipient = slots.to_unit and slots.to_sector
        centres = 1 if slots.centre else 0

        units: list[str] = []
        sectors: list[str] = []
        while True:
            # Where a unit and a sector share a code, it is taken for the unit only if no unit has been named yet.
            may_be_unit = len(units) < most_units and (not units or self._is_unit_next())
            unit = self._read_target("unit") if may_be_unit else None
            if unit:
                units.append(unit)
                if has_either_recipient:
                    most_sectors -= 1
                continue
            sector = self._read_target("sector") if len(sectors) < most_sectors else None
            if not sector:
                return units, sectors
            sectors.append(sector)
            if has_either_recipient and len(sectors) > centres and not units:
                most_units -= 1

    def _read_enterprise(self) -> tuple[str | None, str | None]:
        """Read an enterprise's county and its name. A unit's card may leave the county out."""
        cursor = self._cursor
        start = cursor.index
        matches = cursor.peek(self._vocabulary.sectors)
        looks_like_code = any(character.isdigit() for character in cursor.token.text)
        begins_with_county = cursor.token.kind == "word" and (bool(matches) or looks_like_code or is_form(self._head))
        county = self._read_sector() if begins_with_county else None
        name = self._read_rest_of_box()
        if county and not name and not matches[0].is_whole and not is_form(self._head):
            # What looked like the beginning of a county's name is the enterprise, in the unit's own county.
            cursor.index = start
            county = None
            name = self._read_rest_of_box()
        return county, name or None

    def _read_rest_of_box(self) -> str:
        """Read free text, up to a comma or the next serial."""
        cursor = self._cursor
        cursor.skip("colon", "dash")
        start = cursor.token.start
        end = start
        while cursor.token.kind not in ("comma", "end") and not self._is_serial_next():
            end = cursor.token.end
            cursor.advance()
        return " ".join(cursor.text[start:end].split())

    # Single words.

    def _typed(self) -> str:
        """Return the next token as an error quotes it."""
        return excerpt(self._cursor.token.text)

    def _read_code(self, lexicon: Lexicon, cause_if_unknown: str) -> str:
        """Read something that must be in this lexicon, and return its code."""
        cursor = self._cursor
        if matches := cursor.peek(lexicon):
            return cursor.take(matches).codes[0]
        if cursor.token.kind != "word":
            raise cursor.error(_("A code is missing here."))
        raise cursor.error(cause_if_unknown, lexicon)

    def _read_sector(self) -> str:
        return self._read_code(self._vocabulary.sectors, _("There is no sector “{typed}”.", typed=self._typed()))

    def _read_target(self, kind: WordKind, fits: Callable[[str], bool] | None = None) -> str | None:
        """Read the sector or unit straight after an action. Return None if the words there begin the next action."""
        matches = self._peek_action(self._vocabulary.units) if kind == "unit" else self._peek_action()
        targets = [match for match in matches if match.kind == kind]
        if fits:
            targets = [match for match in targets if any(map(fits, match.codes))]
        if not targets:
            return None
        # A whole code is the target even if something else has it too. A name that is cut short must be unambiguous.
        readings = targets if targets[0].is_whole else matches
        return self._cursor.take(readings).codes[0]

    def _peek_action(self, *more_lexicons: Lexicon) -> list[Match]:
        """Return the readings of the words ahead as the start of an action, or as something in these lexicons."""
        words = self._vocabulary
        return self._cursor.peek(words.verbs, words.sectors, words.serials, *more_lexicons)

    def _is_unit_next(self) -> bool:
        """Return whether the words ahead name a unit, and cannot as well begin an action."""
        return {match.kind for match in self._peek_action(self._vocabulary.units)} == {"unit"}

    def _is_serial_next(self) -> bool:
        cursor = self._cursor
        start = cursor.index
        is_serial = cursor.skip("hash") and bool(cursor.peek(self._vocabulary.serials))
        cursor.index = start
        return is_serial
