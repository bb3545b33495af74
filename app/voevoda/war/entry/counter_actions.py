"""What can be asked for at the counter, and the key of each thing."""

from collections.abc import Callable
from functools import partial
from string import ascii_uppercase
from typing import NamedTuple

from voevoda.base.language import _, fold_by_key
from voevoda.war.entry import handover_forms, purchase_forms
from voevoda.war.entry.customer import Customer
from voevoda.war.entry.deed_form import DeedForm
from voevoda.war.rules.model.kinds import STANDARD_KINDS, UnitKind
from voevoda.war.rules.model.rules import Rules
from voevoda.war.text.names import capitalised

# When the bare letters run out, the next kinds take them with Shift, and then with Alt. That is enough for any rules.
_MODIFIERS = ("", "Shift+", "Alt+")
ALL_KEYS = tuple(modifier + letter for modifier in _MODIFIERS for letter in ascii_uppercase)

_STANDARD_KEYS = dict(zip(STANDARD_KINDS, "ASFEB", strict=True))


class CounterAction(NamedTuple):
    """One of the counter's buttons."""

    key: str  # on the keyboard
    title: str
    build_form: Callable[[Customer], DeedForm]


def unit_actions(rules: Rules) -> list[CounterAction]:
    """Return a button for each kind of unit that is for sale."""
    keys = keys_of_kinds(rules)
    return [
        CounterAction(keys[key], capitalised(str(kind.name)), partial(purchase_forms.raise_unit, kind=key))
        for key, kind in rules.kinds.items()
        if kind.for_sale
    ]


def other_actions(rules: Rules) -> list[CounterAction]:
    """Return the buttons that follow those for units."""
    has_trade = handover_forms.has_trade(rules)
    return [action for action in _all_other_actions() if has_trade or action.build_form is not handover_forms.trade]


def _all_other_actions() -> list[CounterAction]:
    return [
        CounterAction("U", _("Upgrade"), purchase_forms.upgrade),
        CounterAction("H", _("Build"), purchase_forms.build),
        CounterAction("R", _("Research"), purchase_forms.research),
        CounterAction("C", _("Make a card"), purchase_forms.make_card),
        CounterAction("D", _("Disband"), handover_forms.disband),
        CounterAction("O", _("Owner"), handover_forms.set_owner),
        CounterAction("P", _("Pass on"), handover_forms.pass_on),
        CounterAction("T", _("Trade goods"), handover_forms.trade),
    ]


def keys_of_kinds(rules: Rules) -> dict[UnitKind, str]:
    """Return the key of every kind of unit. A master's own kind takes the first free letter of its id, or else any.

    So no key moves when a kind is added, renamed or taken off sale, nor with the language.
    """
    keys = dict(_STANDARD_KEYS)
    taken = {*keys.values(), *(action.key for action in _all_other_actions())}
    for kind in rules.kinds:
        if kind in keys:
            continue
        letters = [letter for letter in fold_by_key(kind).upper() + ascii_uppercase if letter in ascii_uppercase]
        wanted = (modifier + letter for modifier in _MODIFIERS for letter in letters)
        keys[kind] = next(key for key in wanted if key not in taken)
        taken.add(keys[kind])
    return keys
