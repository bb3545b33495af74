"""Reads a player's application to join the game (R16.6)."""

import re
import secrets
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import asdict, replace

from voevoda.base import progress
from voevoda.base.errors import RefusalError, excerpt, with_suggestions
from voevoda.base.language import Name, _
from voevoda.realm.files.emblem import make_emblem
from voevoda.realm.files.mail import Mail, read_mails
from voevoda.realm.rules.commands.admin import PASSWORD_LENGTH
from voevoda.realm.rules.deeds.joining import check_details
from voevoda.realm.rules.model.deeds import Application
from voevoda.realm.rules.model.world import World
from voevoda.realm.rules.orders.letter import body_of
from voevoda.realm.rules.orders.words import VERBS, WORD_LISTS, folded, keys_by_spelling

MODE_WORDS = {"compact": Name("COMPACT", "КУЧНО"), "scattered": Name("SCATTERED", "ВРАЗБРОС")}

# The word that begins each line of an application. All the keys but "game" are fields of `Application`.
_KEYWORDS = {
    "name": VERBS["country"].word,
    "leader": VERBS["leader"].word,
    "password": VERBS["password"].word,
    "email": VERBS["email"].word,
    "language": VERBS["language"].word,
    "game": Name("GAME", "ИГРА"),
    "mode": Name("MODE", "РАССЕЛЕНИЕ"),
}
_KEY_BY_SPELLING = keys_by_spelling(_KEYWORDS)
_SPELLINGS = [spelling for keyword in _KEYWORDS.values() for spelling in keyword.spellings]
_CHOICES = {"mode": MODE_WORDS, "language": WORD_LISTS["language"]}

_LONGEST_KEYWORD = 40  # no more of a word is looked at, so that a huge one costs no time
_LEAST_LIKENESS = 0.8  # for a word to count as a misspelt keyword
_AFTER_KEYWORD = re.compile(r"\s*:\s*|\s+")
_QUOTES = '"«»“”'
_PASSWORD_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none of them looks like another


class _Line(NamedTuple):
    number: int
    paragraph: int
    first_word: str
    key: str | None  # if the first word is a keyword
    rest: str


def new_password() -> str:
    """Return a random password. It does not come from the game's seed, which a player might guess."""
    return "".join(secrets.choice(_PASSWORD_LETTERS) for _place in range(PASSWORD_LENGTH))


def read_applications(files: Iterable[Path], world: World, **overrides: Any) -> tuple[list[Application], list[str]]:
    """Return the applications in some files of mail, with remarks on whatever is passed over.

    If any cannot be read, all are refused. The overrides are fields of `Application`, and replace what the mail says.
    """
    applications = []
    problems: list[str] = []
    remarks: list[str] = []
    taken_addresses = {state.email.lower() for state in world.states.values() if not state.is_out}
    with progress.stage(0, 0.5):
        mails = read_mails(files, problems)
    with progress.stage(0.5, 1):
        for mail in progress.track(mails):
            if not _has_keyword(mail):
                remarks.append(_("{file}: this is not an application, and is passed over.", file=mail.place))
                continue
            try:
                application = read_application(mail, world, **overrides)
            except RefusalError as refusal:
                problems += refusal.problems
                continue
            if application.email.lower() in taken_addresses:
                remarks.append(_("{file}: {address} already has a state.", file=mail.place, address=application.email))
                continue
            taken_addresses.add(application.email.lower())
            applications.append(_with_attached_emblem(application, mail, remarks))
    if problems:
        raise RefusalError(*problems)
    return applications, remarks


def _key_of(word: str) -> str | None:
    return _KEY_BY_SPELLING.get(folded(word[:_LONGEST_KEYWORD]))


def _has_keyword(mail: Mail) -> bool:
    """Return whether any line begins as a line of an application does."""
    for line in mail.lines:
        words = line.replace(":", " ").split()
        if words and _key_of(words[0]):
            return True
    return False


def _with_attached_emblem(application: Application, mail: Mail, remarks: list[str]) -> Application:
    """Give an application with no emblem the mail's first picture. One that cannot be read only adds a remark."""
    if application.picture or not mail.pictures:
        return application
    try:
        return replace(application, picture=make_emblem(mail.pictures[0], mail.place))
    except RefusalError as refusal:
        remarks += refusal.problems
        return application


def read_application(mail: Mail, world: World, **overrides: Any) -> Application:
    """Return the application that a mail makes. By default its address is the sender's, and its password is new."""
    written = _written_details(mail, world)
    written.pop("game", None)  # it is only checked
    details: dict[str, Any] = {"email": mail.sender, "password": new_password(), **written, **overrides}
    try:
        if "mode" not in details or not details["email"]:
            raise RefusalError(_("An application needs the lines EMAIL and MODE."))
        application = Application(**details)
        check_details(asdict(application))
    except RefusalError as refusal:
        raise RefusalError(f"{mail.place}: {refusal}") from None
    return application


def _written_details(mail: Mail, world: World) -> dict[str, str]:
    """Return the value of each keyword, from the first line that gives one.

    A keyword counts if it is in capitals, or in the paragraph that has MODE. So greetings and signatures do not.
    """
    lines = list(_split_lines(mail))
    paragraphs_with_mode = {line.paragraph for line in lines if line.key == "mode"}
    details: dict[str, str] = {}
    for line in lines:
        try:
            if line.key is None:
                _refuse_misspelt_keyword(line.first_word)
                continue
            is_meant = line.first_word.isupper() or line.paragraph in paragraphs_with_mode
            if is_meant and line.rest and line.key not in details:
                details[line.key] = _read_value(line.key, line.rest, world)
        except RefusalError as refusal:
            problem = _("{file}, line {line}: {cause}", file=mail.place, line=line.number, cause=refusal)
            raise RefusalError(problem) from None
    return details


def _split_lines(mail: Mail) -> Iterator[_Line]:
    body, _has_end = body_of(mail.lines)
    paragraph = 0
    for number, text in enumerate(body.split("\n"), start=1):
        first_word, *rest = _AFTER_KEYWORD.split(text.strip(), maxsplit=1)
        if not first_word:
            paragraph += 1
        yield _Line(number, paragraph, first_word, _key_of(first_word), "".join(rest))


def _refuse_misspelt_keyword(word: str) -> None:
    if not word.isupper():
        return
    if near_spellings := get_close_matches(word[:_LONGEST_KEYWORD], _SPELLINGS, n=1, cutoff=_LEAST_LIKENESS):
        raise RefusalError(with_suggestions(_("There is no such command."), near_spellings[0], near_spellings))


def _read_value(key: str, text: str, world: World) -> str:
    """Return what follows a keyword as the application stores it, or refuse it."""
    typed = " ".join(text.split()).strip(_QUOTES)
    if key in _CHOICES:
        return _read_choice(key, typed)
    if key == "game" and folded(typed) != folded(world.name):
        raise RefusalError(_("This application is for another game: this one is {game}.", game=world.name))
    if key == "email":
        typed = typed.strip("<>")
    check_details({key: typed})
    return typed


def _read_choice(key: str, typed: str) -> str:
    choices = _CHOICES[key]
    chosen = keys_by_spelling(choices).get(folded(typed))
    if chosen is None:
        spellings = ", ".join(map(str, choices.values()))
        raise RefusalError(_("“{typed}” is not one of: {choices}.", typed=excerpt(typed), choices=spellings))
    return chosen
