"""What a form for one deed asks, and how a deed is made of the answers."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from voevoda.base.errors import RefusalError
from voevoda.base.language import Name, _
from voevoda.war.rules.model.deeds import Deed

Values = dict[str, Any]  # what a form's fields hold, by their keys
FactionOf = Callable[[Values], str | None]


class FormField(NamedTuple):
    """One field of a form. Unless it asks for an option, a person or goods, its default's type chooses the widget.

    The options, and a default that is a function, are worked out again whenever a list above the field changes.
    """

    key: str
    title: str
    default: object = ""
    options: Callable[[Values], dict[str, str]] | None = None
    least: int = 0  # for a number
    longest: int = 200  # for a text
    tip: str = ""
    make_widget: Callable[[], Any] | None = None  # a `CompoundField`, for a form that only the window has
    is_asked: Callable[[Values], bool] | None = None  # while this says no, the field is hidden
    person_of: FactionOf | None = None  # it asks for one of this faction's people, and its value is a `Name`
    resources: Mapping[str, Name] | None = None  # it asks for so much of each, and its value is `Goods`


class DeedForm(NamedTuple):
    """What to ask the master, and how to make a deed of the answers."""

    title: str
    fields: Sequence[FormField]
    make_deed: Callable[[Values], Deed]
    is_priced: bool = False
    needs_reason: bool = False
    hint: str = ""


def choice_field(key: str, title: str, options: dict[str, str], default: object = "") -> FormField:
    """Return a drop-down list whose options do not depend on the other fields."""
    return FormField(key, title, default, lambda _values: options)


def owner_field(faction_of: FactionOf, default: object = Name(), *, title: str = "") -> FormField:
    """Return a field with the key "owner", which completes the names of a faction's people."""
    return FormField("owner", title or _("Owner"), default, person_of=faction_of)


def serial_from(typed: str) -> str:
    """Return a card's serial as it is stored, without the sign that may be typed before it."""
    return typed.lstrip("#№").upper()


def code_in_use(code: str) -> RefusalError:
    """Return the refusal of a code or a serial that something else already has."""
    return RefusalError(_("The code {code} cannot be used. Take another.", code=code))


def nothing_to_choose(field: FormField) -> RefusalError:
    """Return the refusal of a form that has an empty list."""
    return RefusalError(_("{what}: there is none to choose.", what=field.title))
