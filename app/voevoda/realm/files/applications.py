"""Reads a player's application to join the game (R16.6)."""

import secrets
from collections.abc import Iterable
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import asdict, replace

from voevoda.base import progress
from voevoda.base.errors import RefusalError, at_line, excerpt, with_suggestions
from voevoda.base.language import _
from voevoda.realm.files.application_lines import FieldLine, applications_in, split_lines
from voevoda.realm.files.application_words import (
    KEYWORDS,
    LONGEST_KEYWORD,
    MODE_WORDS,
    details_in_prose,
    mode_in,
    signs_of_application,
    with_passwords_hidden,
)
from voevoda.realm.files.emblem import make_emblem
from voevoda.realm.files.mail import Mail, read_mails
from voevoda.realm.files.own_words import find_orders, own_lines
from voevoda.realm.rules.commands.admin import PASSWORD_LENGTH
from voevoda.realm.rules.deeds.joining import check_details
from voevoda.realm.rules.model.deeds import Application
from voevoda.realm.rules.model.world import World
from voevoda.realm.rules.orders.words import WORD_LISTS, folded, keys_by_spelling

_SPELLINGS = [spelling for keyword in KEYWORDS.values() for spelling in keyword.spellings]
_CHOICES = {"mode": MODE_WORDS, "language": WORD_LISTS["language"]}

_LEAST_LIKENESS = 0.8  # for a word to count as a misspelt keyword
_LONGEST_PROSE = 5000
_QUOTES = '"«»“”'
_PASSWORD_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none of them looks like another


class OtherGameError(RefusalError):
    """An application names another game."""


class Applicant(NamedTuple):
    application: Application
    prose: str = ""  # the letter, if it is no form. The application is then only a guess, for the master to check


def new_password() -> str:
    """Return a random password. It does not come from the game's seed, which a player might guess."""
    return "".join(secrets.choice(_PASSWORD_LETTERS) for _place in range(PASSWORD_LENGTH))


def addresses_in_use(world: World) -> set[str]:
    """Return the addresses of the states that are still in the game, in small letters."""
    return {state.email.lower() for state in world.states.values() if state.email and not state.is_out}


def read_applications(files: Iterable[Path], world: World, **overrides: Any) -> tuple[list[Applicant], list[str]]:
    """Return the applications in some files of mail, with remarks on whatever is passed over.

    If any cannot be read, all are refused. The overrides are fields of `Application`, and replace what the mail says.
    """
    applicants = []
    problems: list[str] = []
    remarks: list[str] = []
    taken_addresses = addresses_in_use(world)
    with progress.stage(0, 0.5):
        mails = read_mails(files, problems, skipped=remarks)
    with progress.stage(0.5, 1):
        for mail in progress.track(mails):
            try:
                found = applicants_in(mail, world, remarks, **overrides)
            except RefusalError as refusal:
                problems += refusal.problems
                continue
            if not found:
                remarks.append(_("{file}: this is not an application, and is passed over.", file=mail.place))
            for applicant in found:
                address = applicant.application.email
                if address and address.lower() in taken_addresses:
                    remarks.append(_("{file}: {address} already has a state.", file=mail.place, address=address))
                    continue
                taken_addresses.add(address.lower())
                applicants.append(applicant)
    if problems:
        raise RefusalError(*problems, *remarks)
    return applicants, remarks


def has_form(mail: Mail) -> bool:
    """Return whether a mail is written as an application's form is, and not in sentences."""
    fields = [line for application in applications_in(split_lines(mail)) for line in application]
    return any(line.keyword.isupper() or (line.key == "mode" and mode_in(line.value)) for line in fields)


def prose_of(mail: Mail) -> str:
    """Return a mail's subject, and the beginning of what its sender wrote."""
    return "\n".join([mail.subject, *own_lines(mail)]).strip()[:_LONGEST_PROSE]


def applicants_in(mail: Mail, world: World, remarks: list[str], **overrides: Any) -> list[Applicant]:
    """Return the applications that a mail makes. By default an address is the sender's, and a password is new."""
    if find_orders(mail).header:
        return []
    if has_form(mail):
        lines = split_lines(mail)
        _refuse_misspelt_keywords(lines, mail)
        applicants = [Applicant(_read_form(form, mail, world, overrides)) for form in applications_in(lines)]
    elif signs_of_application(prose_of(mail), world):
        applicants = [_guess_from_prose(mail, overrides)]
    else:
        return []
    for index, picture in enumerate(mail.pictures[: len(applicants)]):
        applicants[index] = _with_emblem(applicants[index], picture, mail, remarks)
    return applicants


def _with_emblem(applicant: Applicant, picture: bytes, mail: Mail, remarks: list[str]) -> Applicant:
    """Give an application with no emblem this picture. One that cannot be read only adds a remark."""
    if applicant.application.picture:
        return applicant
    try:
        emblem = make_emblem(picture, mail.place)
    except RefusalError as refusal:
        remarks += refusal.problems
        return applicant
    return applicant._replace(application=replace(applicant.application, picture=emblem))


def _guess_from_prose(mail: Mail, overrides: dict[str, Any]) -> Applicant:
    prose = prose_of(mail)
    guesses = {"email": mail.sender, **details_in_prose(prose)}
    details: dict[str, Any] = {"password": new_password()}
    for key, value in guesses.items():
        with suppress(RefusalError):
            check_details({key: value})
            details[key] = value
    return Applicant(Application(**details | overrides), with_passwords_hidden(prose, details["password"]))


def _read_form(lines: list[FieldLine], mail: Mail, world: World, overrides: dict[str, Any]) -> Application:
    details: dict[str, Any] = {"email": mail.sender, "password": new_password()}
    for line in sorted(lines, key=lambda line: line.key != "game"):  # another game's faults are not ours to tell
        assert line.key is not None
        try:
            details[line.key] = _read_value(line.key, line.value, world)
        except RefusalError as refusal:
            raise type(refusal)(at_line(mail.place, line.number, refusal)) from None
    details.pop("game", None)  # it is only checked
    details |= overrides
    try:
        if "mode" not in details or not details["email"]:
            raise RefusalError(_("An application needs the lines EMAIL and MODE."))
        application = Application(**details)
        check_details(asdict(application))
    except RefusalError as refusal:
        raise RefusalError(f"{mail.place}: {refusal}") from None
    return application


def _refuse_misspelt_keywords(lines: list[FieldLine], mail: Mail) -> None:
    for line in lines:
        if line.key or not line.keyword.isupper():
            continue
        word = line.keyword.partition(":")[0][:LONGEST_KEYWORD]
        if near_spellings := get_close_matches(word, _SPELLINGS, n=1, cutoff=_LEAST_LIKENESS):
            cause = with_suggestions(_("There is no such command."), near_spellings[0], near_spellings)
            raise RefusalError(at_line(mail.place, line.number, cause))


def _read_value(key: str, text: str, world: World) -> str:
    """Return what follows a keyword as the application stores it, or refuse it."""
    typed = " ".join(text.split()).strip(_QUOTES)
    if key in _CHOICES:
        return _read_choice(key, typed)
    if key == "game" and folded(typed) not in map(folded, (world.name, *world.title.spellings)):
        raise OtherGameError(_("This application is for another game: this one is {game}.", game=world.name))
    if key == "email":
        typed = typed.strip("<>")
    check_details({key: typed})
    return typed


def _read_choice(key: str, typed: str) -> str:
    choices = _CHOICES[key]
    chosen = mode_in(typed) if key == "mode" else keys_by_spelling(choices).get(folded(typed))
    if chosen is None:
        spellings = ", ".join(map(str, choices.values()))
        raise RefusalError(_("“{typed}” is not one of: {choices}.", typed=excerpt(typed), choices=spellings))
    return chosen
