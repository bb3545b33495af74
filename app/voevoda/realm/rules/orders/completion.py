"""What could come next in a line of orders."""

from collections.abc import Iterator

from voevoda.realm.rules.model.survey import Survey
from voevoda.realm.rules.model.view import View
from voevoda.realm.rules.model.world import KINDS
from voevoda.realm.rules.orders.parser import verb_of, words_in
from voevoda.realm.rules.orders.words import KEYWORDS, LISTS, VERBS, Slot, folded, lookup

_OPEN_ENDED = ("things", "equipment", "goods", "path", "text")


def _slot_after(verb: str, words: list[str]) -> Slot | None:
    slots, keywords = VERBS[verb].slots, lookup(KEYWORDS)
    keyed = {slot.after: slot for slot in slots if slot.after}
    said = [key for word in words if (key := keywords.get(folded(word), "")) in keyed]
    if said:
        return keyed[said[-1]]
    plain = [slot for slot in slots if not slot.after]
    return plain[len(words)] if len(words) < len(plain) else plain[-1] if plain[-1].kind in _OPEN_ENDED else None


def _fitting(view: View, slot: Slot) -> Iterator[str]:
    survey, rules, reader = Survey(view), view.rules, view.reader
    if slot.kind in ("thing", "things", "code"):
        for kind in dict.fromkeys(KINDS[letter] for letter in slot.among):
            for code, one in survey.table(kind).items():
                owner = view.world.cities[one.city].owner if hasattr(one, "city") else one.owner
                yield from [code] * (code[0] in slot.among and (slot.kind == "code" or owner == reader))
    elif slot.kind == "word":
        yield from map(str, LISTS[slot.among].values())
    elif slot.kind == "technologies":
        yield from (str(one.name) for key, one in rules.technologies.items() if survey.may_study(reader, key))
    elif slot.kind in ("buildings", "improvements"):
        yield from (str(one.name) for one in getattr(rules, slot.kind).values() if survey.knows(reader, one.technology))
    elif slot.kind in ("items", "equipment", "goods"):
        stored = {key for city in survey.cities_of(reader) for key in city.goods}
        yield from (str(one).lower() for one in LISTS["stock"].values() if slot.kind == "goods")
        yield from (
            str(one.name).lower()
            for key, one in rules.items.items()
            if key in stored or survey.knows(reader, one.technology)
        )
    elif slot.key == "other":
        yield from view.world.states[reader].stances


def completions(view: View, line: str) -> tuple[str, list[str]]:
    """For the text before the cursor: the word that is begun, and what it could be."""
    begun = "" if line[-1:].isspace() else (line.split() or [""])[-1]
    words = [one.text for one in words_in(line[: len(line) - len(begun)])]
    if "#" in line:
        return begun, []
    if not words:
        offered = [str(one.word) for one in VERBS.values()] + [
            text for one in VERBS.values() for text in one.word.spellings if begun
        ]
    elif verb := verb_of(words[0]):
        slot = _slot_after(verb, words[1:])
        offered = list(_fitting(view, slot)) if slot else []
        offered += [str(KEYWORDS[one.after]) for one in VERBS[verb].slots if one.after and begun and words[1:]]
    else:
        offered = []
    return begun, [one for one in dict.fromkeys(offered) if one.lower().startswith(begun.lower()) and one != begun]
