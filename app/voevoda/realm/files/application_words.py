"""The words in which players apply, and what can be guessed from an application in prose (R16.6)."""

import re

from voevoda.base.language import Name
from voevoda.realm.rules.commands.admin import HIDDEN_PASSWORD
from voevoda.realm.rules.model.rules import Mode
from voevoda.realm.rules.model.world import World
from voevoda.realm.rules.orders.lines import PASSWORD_WORD
from voevoda.realm.rules.orders.words import VERBS, folded, keys_by_spelling

MODE_WORDS = {"compact": Name("COMPACT", "КУЧНО"), "scattered": Name("SCATTERED", "ВРАЗБРОС")}

# The word that begins each line of an application. All the keys but "game" are fields of `Application`.
KEYWORDS = {
    "name": VERBS["country"].word,
    "leader": VERBS["leader"].word,
    "password": VERBS["password"].word,
    "email": VERBS["email"].word,
    "language": VERBS["language"].word,
    "game": Name("GAME", "ИГРА"),
    "mode": Name("MODE", "РАССЕЛЕНИЕ"),
}
# The book's words for the same, and those that players think of by themselves.
_OTHER_KEYWORDS = {
    "name": ("state", "state name", "country name", "государство", "название государства", "название страны"),
    "leader": ("ruler", "leader name", "лидер", "имя лидера", "имя правителя"),
    "email": ("email address", "почта", "адрес", "электронный адрес", "электронная почта"),
    "game": ("партия", "название партии", "название игры"),
    "mode": ("placement", "placement mode", "размещение", "режим размещения", "способ размещения", "тип размещения"),
}
_KEY_BY_SPELLING = keys_by_spelling(KEYWORDS)
_KEY_BY_SPELLING |= {folded(word): key for key, words in _OTHER_KEYWORDS.items() for word in words}
LONGEST_KEYWORD = 40  # no more of a word is looked at, so that a huge one costs no time

_MODE_STEMS: dict[Mode, re.Pattern[str]] = {
    "compact": re.compile(r"(?i)\b(compact|кучн|компакт)"),
    "scattered": re.compile(r"(?i)\b(scatter|вразброс|разброс|рассеян|рассредоточ)"),
}
_JOINING = re.compile(r"(?i)\b(appl(y|ication)|join|play|заявк|принять|примите|вступ|запиш|сыграть|играть|участв)")
_LINK = r"(?:\s*[—–:=-]\s*|\s+(?:is called|is named|is|will be|called|named|называется|зовут|будет)\s+|\s+)"
_PROPER_NAME = r"[«\"“]?([A-ZА-ЯЁ][\w'’-]*(?: (?:the |of )?[A-ZА-ЯЁ][\w'’-]*)*)"
_IN_PROSE = {
    "name": re.compile(rf"\b(?i:state|country|государство|страна){_LINK}{_PROPER_NAME}"),
    "leader": re.compile(rf"\b(?i:leader|ruler|лидер|правитель){_LINK}{_PROPER_NAME}"),
    "password": re.compile(rf"\b(?i:password|пароль){_LINK}[«\"“]?([^\s,;»\"”]*[^\s,;»\"”.])"),
}
# A line that ends in a colon or a dash goes on below.
_SENTENCE = re.compile(r"\w(?:[:—–=-]\s*\n|[^\n.!?]|[.!?](?=\S))*")


def key_of(words: str) -> str | None:
    """Return the field that these words name, if any."""
    return _KEY_BY_SPELLING.get(folded(words[:LONGEST_KEYWORD]))


def mode_in(text: str) -> Mode | None:
    """Return the placement that a text names, in any form of the word. One that names both names none."""
    modes = [mode for mode, stem in _MODE_STEMS.items() if stem.search(text)]
    return modes[0] if len(modes) == 1 else None


def details_in_prose(text: str) -> dict[str, str]:
    """Return the fields that some sentences seem to give."""
    details = {key: found[1] for key, pattern in _IN_PROSE.items() if (found := pattern.search(text))}
    if mode := mode_in(text):
        details["mode"] = mode
    return details


def signs_of_application(text: str, world: World) -> int:
    """Return how many things in a text suggest that its writer wants to join this game."""
    names = [world.name, *filter(None, world.title.spellings)]
    names_game = any(re.search(rf"(?i)\b{re.escape(name)}\b", text) for name in names)
    signs = [names_game, _JOINING.search(text), *(details_in_prose(text).keys() - {"password"})]
    return len(list(filter(None, signs)))


def with_passwords_hidden(text: str, password: str) -> str:
    """Return some sentences with dots in place of the applicant's password.

    Any other sentence that speaks of a password is hidden whole, since nobody can tell which of its words that is.
    """

    def hide(sentence: re.Match[str]) -> str:
        is_suspect = PASSWORD_WORD.search(sentence[0]) and HIDDEN_PASSWORD not in sentence[0]
        return HIDDEN_PASSWORD if is_suspect else sentence[0]

    return _SENTENCE.sub(hide, text.replace(password, HIDDEN_PASSWORD))
