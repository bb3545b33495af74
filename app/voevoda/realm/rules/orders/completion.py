"""Suggests what could come next in a line of orders."""

from collections.abc import Iterable, Iterator

from voevoda.realm.rules.model.rules import Definition
from voevoda.realm.rules.model.survey import Survey
from voevoda.realm.rules.model.view import View
from voevoda.realm.rules.model.world import KIND_BY_LETTER, Building
from voevoda.realm.rules.orders.lines import verb_of, words_in
from voevoda.realm.rules.orders.words import ALL, KEYWORDS, VERBS, WORD_LISTS, Slot, Verb, folded, keys_by_spelling

# The kinds of slot that take any number of words.
_OPEN_ENDED = ("things", "subjects", "equipment", "goods", "path", "text", "message")


def completions(view: View, line: str) -> tuple[str, list[str]]:
    """Return the word that is begun at the end of this text, and the words that it could become."""
    begun = line.split()[-1] if line and not line[-1].isspace() else ""
    if "#" in line:
        return begun, []
    finished_words = [word.text for word in words_in(line.removesuffix(begun))]
    candidates = dict.fromkeys(_candidates(view, finished_words, is_begun=bool(begun)))
    return begun, [word for word in candidates if word.lower().startswith(begun.lower()) and word != begun]


def _candidates(view: View, finished_words: list[str], *, is_begun: bool) -> Iterator[str]:
    """Yield the words that could follow. The other language's verbs, and keywords, wait for a first letter."""
    if not finished_words:
        yield from (str(verb.word) for verb in VERBS.values())
        if is_begun:
            yield from (spelling for verb in VERBS.values() for spelling in verb.word.spellings)
        return
    first_word, *arguments = finished_words
    verb = VERBS.get(verb_of(first_word))
    if verb is None:
        return
    if slot := _next_slot(verb, arguments):
        yield from _words_for(view, slot)
    if is_begun and arguments:
        yield from (str(KEYWORDS[keyed.after]) for keyed in verb.slots if keyed.after)


def _next_slot(verb: Verb, arguments: list[str]) -> Slot | None:
    """Return the slot of the last keyword, or else the one that comes after so many words."""
    keyword_keys = keys_by_spelling(KEYWORDS)
    slot_by_keyword = {slot.after: slot for slot in verb.slots if slot.after}
    for word in reversed(arguments):
        if slot := slot_by_keyword.get(keyword_keys.get(folded(word), "")):
            return slot
    positional = [slot for slot in verb.slots if not slot.after]
    if len(arguments) < len(positional):
        return positional[len(arguments)]
    return positional[-1] if positional[-1].kind in _OPEN_ENDED else None


def _words_for(view: View, slot: Slot) -> Iterable[str]:
    survey = Survey(view)
    rules = view.rules
    reader = view.reader
    match slot.kind:
        case "thing" | "things" | "code":
            codes = list(_codes_for(survey, reader, slot))
            return [*codes, str(ALL)] if slot.takes_all else codes
        case "word":
            return map(str, WORD_LISTS[slot.among].values())
        case "technologies":
            return [str(subject.name) for key, subject in rules.technologies.items() if survey.may_study(reader, key)]
        case "subjects":
            return [str(rules.technologies[key].name) for key in view.world.states[reader].heard]
        case "buildings":
            return _unlocked_names(survey, reader, rules.buildings.values())
        case "improvements":
            return _unlocked_names(survey, reader, rules.improvements.values())
        case "items" | "equipment":
            return _item_names(survey, reader)
        case "goods":
            food_and_coins = [str(name).lower() for name in WORD_LISTS["stock"].values()]
            return food_and_coins + _item_names(survey, reader)
    if slot.key == "other":
        states = view.world.states
        return [code for code in states[reader].stances if not states[code].is_out]
    return ()


def _codes_for(survey: Survey, reader: str, slot: Slot) -> Iterator[str]:
    for kind in dict.fromkeys(KIND_BY_LETTER[letter] for letter in slot.among):
        for code, record in survey.table(kind).items():
            owner = survey.world.cities[record.city].owner if isinstance(record, Building) else record.owner
            if code[0] in slot.among and (slot.kind == "code" or owner == reader):
                yield code


def _unlocked_names(survey: Survey, reader: str, definitions: Iterable[Definition]) -> list[str]:
    return [str(definition.name) for definition in definitions if survey.knows(reader, definition.technology)]


def _item_names(survey: Survey, reader: str) -> list[str]:
    """Return the items that a state has in store, or knows how to make."""
    stored = {key for city in survey.cities_of(reader) for key in city.goods}
    return [
        str(item.name).lower()
        for key, item in survey.rules.items.items()
        if key in stored or survey.knows(reader, item.technology)
    ]
