"""The words of the notation, in English and in Russian."""

from typing import Generic, NamedTuple, TypeVar

from voevoda.base.language import Name, fold_by_look
from voevoda.war.rules.abilities.notation.scanner import Scanner
from voevoda.war.rules.model.ability import Condition, EffectKind, Policy, Target, Timing, Touch, Verb

Key = TypeVar("Key", bound=str)

_WORD = r"[^\W\d_]+"


class _Forms(NamedTuple):
    """The ways to write one word. All of them are read, and the first of each language is the one that is written."""

    english: list[str]
    russian: list[str]


class Vocabulary(Generic[Key]):
    """The words that may stand at one place in the notation, each under the key by which it is stored."""

    def __init__(self, spellings: dict[Key, str]) -> None:
        """Take, for each key, a text with the English forms, a slash, and the Russian forms."""
        self.forms: dict[Key, _Forms] = {}
        self._key_by_word: dict[str, Key] = {}
        for key, text in spellings.items():
            english, russian = text.split("/")
            forms = _Forms(english.split(), russian.split())
            self.forms[key] = forms
            for word in forms.english + forms.russian:
                self._key_by_word[fold_by_look(word)] = key

    def __getitem__(self, key: Key) -> str:
        """Return the word for this key, in the language in use."""
        forms = self.forms[key]
        return str(Name(forms.english[0], forms.russian[0]))

    def __str__(self) -> str:
        """List all the words, for a message."""
        return ", ".join(self[key] for key in self.forms)

    def after_number(self, key: Key, number: int) -> str:
        """Return the word in the form that follows this number.

        The word's English forms must begin with the singular and the plural, and its Russian forms with those that
        follow one, two and five.
        """
        forms = self.forms[key]
        english = forms.english[0 if number == 1 else 1]
        russian = forms.russian[_russian_plural_form(number)]
        return str(Name(english, russian))

    def take(self, scanner: Scanner) -> Key | None:
        """Move past the next word and return its key, if it is one of these words."""
        word = scanner.peek(_WORD)
        if word is None:
            return None
        key = self._key_by_word.get(fold_by_look(word[0]))
        if key:
            scanner.take(_WORD)
        return key


def _russian_plural_form(number: int) -> int:
    """Return 0 if a noun after this number goes as it does after one, 1 if as after two, and 2 if as after five."""
    if 11 <= number % 100 <= 14:
        return 2
    if number % 10 == 1:
        return 0
    if number % 10 in (2, 3, 4):
        return 1
    return 2


TAGS = Vocabulary[str](
    {
        "side": "side / поб побочное побочная",
        "multi": "multi / множ множественное",
        "when": "when / усл условие",
        "passive": "passive / пасс пассивное пассивная",
        "form": "form / бланк",
        "near": "near / рядом",
    }
)
TIMINGS = Vocabulary[Timing]({"before": "before / до", "after": "after / после"})
CONDITIONS = Vocabulary[Condition](
    {
        "turn": "turn / ход",
        "moves": "moves / движение",
        "returns": "returns / возврат",
        "stopped": "stopped / остановка",
        "fights": "fights / бой",
        "dies": "dies / гибель",
        "captures": "captures / захват",
        "enters": "enters / вторжение",
    }
)
BACK = Vocabulary[str]({"back": "back / назад"})  # "moves back" is another way to write "returns"
EFFECTS = Vocabulary[EffectKind](
    {
        "strength": "strength / сила",
        "attack": "attack / атака",
        "defence": "defence defense / оборона",
        "actions": "actions action / действия действие",
        "fort": "fort / укрепление",
        "breach": "breach / пролом",
        "hide": "hide / скрыть",
        "reveal": "reveal / раскрыть",
        "report": "report / разведать",
        "move": "move / переместить",
        "carry": "carry / перенести",
        "idle": "idle / простой",
        "ban": "ban / запретить запрет",
        "allow": "allow / разрешить",
        "ask": "ask / спросить",
        "destroy": "destroy / уничтожить",
        "weaken": "weaken / ослабить",
        "travel": "travel / ходить",
    }
)
TARGETS = Vocabulary[Target](
    {
        "self": "self / сам себя себе",
        "unit": "unit units / отряд отряда отрядов отряды",
        "sector": "sector sectors / сектор сектора секторов секторы",
        "enterprise": "enterprise / предприятие",
        "item": "item / предмет",
        "zone": "zone / зона",
    }
)
TOUCHES = Vocabulary[Touch](
    {
        "own": "own / свои свой",
        "allied": "allied allies / союзные союзный союзники",
        "enemy": "enemy enemies / вражеские вражеский враги враг",
        "others": "others / чужие чужой",
        "all": "all / все любые любой",
    }
)
VERBS = Vocabulary[Verb](
    {
        "move": "move / движение",
        "enter": "enter / вход",
        "embark": "embark / посадка посадку",
        "load": "load / погрузка погрузку",
        "unload": "unload / выгрузка выгрузку",
        "pillage": "pillage / погром",
        "hide": "hide / маскировка маскировку",
        "play": "play / карты",
    }
)
POLICIES = Vocabulary[Policy](
    {"explicit": "explicit / явный", "forgiving": "forgiving / прощающий", "unforgiving": "unforgiving / непрощающий"}
)
TURNS = Vocabulary[str]({"turns": "turn turns / ход хода ходов ходы"})
BONUS = Vocabulary[str]({"bonus": "bonus / бонус"})
# The numbers of a card that a bonus can change.
UPGRADES = Vocabulary[str]({"price": "price / цена", "size": "size / размер", "turns": "turns / ходы ходов"})
