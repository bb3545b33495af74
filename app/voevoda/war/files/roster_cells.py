"""Reads the cells of a roster that hold a yes or no, a number, a faction, a sector, or so much of each resource."""

import re

from voevoda.base.checked_fields import LARGEST_NUMBER
from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import Name, _
from voevoda.war.files.roster_rows import RosterRow, column_heading
from voevoda.war.files.roster_vocabulary import Vocabulary, translated_vocabulary
from voevoda.war.rules.model.goods import COINS, Amount, Goods, amount_of
from voevoda.war.rules.model.rules import Rules
from voevoda.war.rules.model.state import Game
from voevoda.war.text.names import RuleNames

_FLAGS = Vocabulary(
    {
        True: ("yes", "y", "true", "1", "+", "x", "✓", "✔", "v", "да", "д", "истина"),
        False: ("no", "n", "false", "0", "-", "–", "—", "нет", "н", "ложь"),
    }
)
_WHOLE_NUMBER = re.compile(r"([0-9]{1,7})(?:[.,]0*)?")  # a spreadsheet may write 2 as 2,0
_BETWEEN_RESOURCES = re.compile(r";|(?<!\d),|,(?!\d)")  # "iron 2,5" is a bad number, and not iron and 5 coins
_COUNT = r"(?P<sign>[-−–+]?) ?(?P<count>[0-9]{1,6})"
# English shows the number first and Russian the resource, and either may be typed in both.
_SO_MUCH_OF = (re.compile(rf"{_COUNT} ?(?P<resource>\D.*)?"), re.compile(rf"(?P<resource>.+?):? ?{_COUNT}"))


def faction_vocabulary(game: Game) -> Vocabulary[str]:
    """Return the words for a game's factions."""
    return Vocabulary({key: (key, *faction.name.spellings) for key, faction in game.state.factions.items()})


def sector_vocabulary(game: Game) -> Vocabulary[str]:
    """Return the words for a game's sectors: a code, a name, or both as the roster of counties shows them."""
    words = {}
    for code, sector in game.board.sectors.items():
        names = sector.name.spellings
        words[code] = (code, *names, *(f"{code} ({name})" for name in names))
    return Vocabulary(words)


def read_flag(row: RosterRow, column: str) -> bool:
    """Return whether a cell says yes. An empty one says no."""
    return _FLAGS.read(row, column) if row.get(column) else False


def read_number(text: str, heading: str, most: int = LARGEST_NUMBER - 1) -> int:
    """Return the whole number in a cell under this heading, or refuse the cell."""
    number = _WHOLE_NUMBER.fullmatch(text)
    if number and int(number[1]) <= most:
        return int(number[1])
    cause = _("This must be a whole number from {least} to {most}.", least=0, most=most)
    raise RefusalError(f"{heading}: {cause}")


def read_income(text: str, rules: Rules) -> Amount | None:
    """Return an enterprise's own income, such as "5" or "iron -2, arms 1". An empty text gives None, for its kind's."""
    if not text:
        return None
    if number := _WHOLE_NUMBER.fullmatch(text):
        return read_number(number[1], column_heading("income"))
    resources = translated_vocabulary(rules.resources, RuleNames(rules).resource)
    goods: Goods = {}
    for part in filter(None, (part.strip() for part in _BETWEEN_RESOURCES.split(text))):
        resource, count = _read_so_much(part, resources, rules)
        if resource in goods:
            cause = _("“{name}” is given twice.", name=rules.resources[resource])
            raise RefusalError(f"{column_heading('income')}: {cause}")
        goods[resource] = count
    if not goods:
        raise _bad_income(text, rules)
    return amount_of(goods)


def _read_so_much(text: str, resources: Vocabulary[str], rules: Rules) -> tuple[str, int]:
    """Return the resource that one part of an income names, and its number. A bare number is coins."""
    found = next(filter(None, (pattern.fullmatch(text) for pattern in _SO_MUCH_OF)), None)
    if found is None:
        raise _bad_income(text, rules)
    resource = resources.read_word(found["resource"], "income") if found["resource"] else COINS
    count = int(found["count"])
    return resource, count if found["sign"] in ("", "+") else -count


def _bad_income(text: str, rules: Rules) -> RefusalError:
    cause = _(
        "“{typed}” is not understood. Write it like this: {example}",
        typed=excerpt(text),
        example=_income_example(rules),
    )
    return RefusalError(f"{column_heading('income')}: {cause}")


def income_hint(rules: Rules) -> str:
    """Return a sentence on how an enterprise's own income is written."""
    return _(
        "An own income is written like “{example}”. Leave it empty for the kind's.", example=_income_example(rules)
    )


def _income_example(rules: Rules) -> str:
    """Return an income in this campaign's resources, to show how one is written."""
    if not rules.has_resources:
        return rules.describe_goods({COINS: 5})
    *_others, taken, made = rules.resources
    return rules.describe_goods({taken: -2, made: 1})


def is_same(old: object, new: object) -> bool:
    """Return whether a cell leaves a value as it is. A name in two languages is not changed by showing one of them."""
    if isinstance(old, Name) and isinstance(new, Name):
        return new.en in (old.spellings or ("",))
    return old == new
