"""The notation's words. Of each language's forms, the first is the one that is written."""

from typing import Generic, TypeVar

from voevoda.base.language import Name, by_look
from voevoda.war.rules.abilities.notation.scanner import Scanner
from voevoda.war.rules.model.ability import Condition, EffectKind, Policy, Target, Timing, Touch, Verb

K = TypeVar("K", bound=str)

WORD = r"[^\W\d_]+"


class Words(Generic[K]):
    def __init__(self, forms: dict[K, str]) -> None:
        """The English forms, a slash, and the Russian ones."""
        self.forms = {key: [part.split() for part in text.split("/")] for key, text in forms.items()}
        self._keys = {by_look(word): key for key, text in forms.items() for word in text.replace("/", " ").split()}

    def __getitem__(self, key: K) -> str:
        return str(Name(*(forms[0] for forms in self.forms[key])))

    def counted(self, key: K, count: int) -> str:
        """Its forms are those for one, for two and for five."""
        english, russian = self.forms[key]
        form = 2 if 11 <= count % 100 <= 14 or count % 10 not in (1, 2, 3, 4) else int(count % 10 != 1)
        return str(Name(english[count != 1], russian[form]))

    def take(self, scanner: Scanner) -> K | None:
        found = scanner.peek(WORD)
        key = self._keys.get(by_look(found[0])) if found else None
        if key:
            scanner.take(WORD)
        return key

    def __str__(self) -> str:
        return ", ".join(map(self.__getitem__, self.forms))


TAGS = Words[str](
    {
        "side": "side / поб побочное побочная",
        "multi": "multi / множ множественное",
        "when": "when / усл условие",
        "passive": "passive / пасс пассивное пассивная",
        "form": "form / бланк",
        "near": "near / рядом",
    }
)
TIMINGS = Words[Timing]({"before": "before / до", "after": "after / после"})
CONDITIONS = Words[Condition](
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
EFFECTS = Words[EffectKind](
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
    }
)
TARGETS = Words[Target](
    {
        "self": "self / сам себя себе",
        "unit": "unit units / отряд отряда отрядов отряды",
        "sector": "sector sectors / сектор сектора секторов секторы",
        "enterprise": "enterprise / предприятие",
        "item": "item / предмет",
        "zone": "zone / зона",
    }
)
TOUCHES = Words[Touch](
    {
        "own": "own / свои свой",
        "allied": "allied allies / союзные союзный союзники",
        "enemy": "enemy enemies / вражеские вражеский враги враг",
        "others": "others / чужие чужой",
        "all": "all / все любые любой",
    }
)
VERBS = Words[Verb](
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
POLICIES = Words[Policy](
    {"explicit": "explicit / явный", "forgiving": "forgiving / прощающий", "unforgiving": "unforgiving / непрощающий"}
)
TURNS = Words[str]({"turns": "turn turns / ход хода ходов ходы"})
BONUS = Words[str]({"bonus": "bonus / бонус"})
UPGRADES = Words[str]({"price": "price / цена", "size": "size / размер", "turns": "turns / ходы ходов"})
