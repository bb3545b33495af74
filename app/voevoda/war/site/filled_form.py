"""Fills a deed's form in from the texts that a page has sent."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from voevoda.base.checked_fields import LARGEST_NUMBER, LONGEST_NAME
from voevoda.base.errors import RefusalError
from voevoda.base.language import Name, _, without_direction_controls
from voevoda.war.entry.deed_form import DeedForm, FormField, Values, nothing_to_choose
from voevoda.war.rules.model.goods import goods_of
from voevoda.war.rules.model.people import Person, people_in_play
from voevoda.war.rules.orders.person_names import owner_named


class Input(NamedTuple):
    """One input of a page."""

    key: str
    title: str
    kind: Literal["list", "number", "text"]
    text: str
    options: Mapping[str, str] = {}  # of a list, or else to complete a text from
    is_touched: bool = False  # whether the page is to send it, and not leave it to its default


class FilledForm:
    """A form with a value for each field. One that has been sent no text has its default."""

    def __init__(self, form: DeedForm, texts: Mapping[str, str], people: Mapping[str, Person]) -> None:
        self.form = form
        self.values: Values = {}
        self.inputs: list[Input] = []
        self.problem = ""  # with the first field that has any
        self.has_lost_a_choice = False  # a list no longer offers what was chosen, and shows its first option instead
        self._texts = texts
        self._people = people
        for field in form.fields:
            count_before = len(self.inputs)
            self.values[field.key] = self._value_of(field)
            if field.is_asked and not field.is_asked(self.values):
                del self.inputs[count_before:]

    def _value_of(self, field: FormField) -> object:
        default = field.default(self.values) if callable(field.default) else field.default
        if field.options:
            return self._choice(field, field.options(self.values), str(default))
        if field.resources:
            counts = {
                key: self._number(f"{field.key}.{key}", f"{field.title}: {name}", default=0, least=0)
                for key, name in field.resources.items()
            }
            return goods_of(counts)
        if field.person_of:
            assert isinstance(default, Name)
            return self._person(field, field.person_of(self.values), default)
        if isinstance(default, int):
            return self._number(field.key, field.title, default, field.least)
        return self._text(field.key, field.title, str(default), field.longest)

    def _choice(self, field: FormField, options: dict[str, str], default: str) -> str:
        key = self._texts.get(field.key, default)
        if key not in options:
            self.has_lost_a_choice |= field.key in self._texts
            key = next(iter(options), "")
        if not options:
            self._note_problem(str(nothing_to_choose(field)))
        self.inputs.append(Input(field.key, field.title, "list", key, options, is_touched=True))
        return key

    def _number(self, key: str, title: str, default: int, least: int) -> int:
        text = self._texts.get(key, str(default)).strip() or "0"
        self.inputs.append(Input(key, title, "number", text, is_touched=key in self._texts))
        is_number = text.isascii() and text.isdigit() and len(text) <= len(str(LARGEST_NUMBER))
        if is_number and least <= int(text) <= LARGEST_NUMBER:
            return int(text)
        self._note_problem(
            _("{what}: a whole number from {least} to {most} is needed.", what=title, least=least, most=LARGEST_NUMBER)
        )
        return least

    def _text(self, key: str, title: str, default: str, longest: int, options: Mapping[str, str] = {}) -> str:
        text = " ".join(without_direction_controls(self._texts.get(key, default)).split())
        if len(text) > longest:
            self._note_problem(_("{what}: at most {limit} characters fit here.", what=title, limit=longest))
        # A new code is sent back as it was shown, since the helper may have written it on a card.
        is_kept = key in self._texts or bool(default and not options)
        self.inputs.append(Input(key, title, "text", text[:longest], options, is_touched=is_kept))
        return text[:longest]

    def _person(self, field: FormField, faction: str | None, default: Name) -> Name:
        names = {key: str(person.name) for key, person in people_in_play(self._people, faction).items()}
        text = self._text(field.key, field.title, str(default), LONGEST_NAME, names)
        if text == str(default):
            return default  # in both languages, as it was
        try:
            return owner_named(text, self._people, faction)
        except RefusalError as refusal:
            self._note_problem(str(refusal))
            return default

    def _note_problem(self, problem: str) -> None:
        self.problem = self.problem or problem
