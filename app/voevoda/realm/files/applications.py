"""A player's application, and the emblem that comes with it (R16.6)."""

import base64
import io
import re
import secrets
from collections.abc import Iterable
from difflib import get_close_matches
from itertools import accumulate
from pathlib import Path
from typing import Any

from msgspec.structs import asdict, replace

from voevoda.base.errors import RefusalError, excerpt, with_nearest
from voevoda.base.files import read_bytes
from voevoda.base.language import Name, _
from voevoda.realm.files.mail import Mail, read_mails
from voevoda.realm.rules.commands.admin import PASSWORD_LENGTH
from voevoda.realm.rules.deeds.joining import check_details
from voevoda.realm.rules.model.deeds import Application
from voevoda.realm.rules.model.world import World
from voevoda.realm.rules.orders.letter import body_of
from voevoda.realm.rules.orders.words import LISTS, VERBS, folded, lookup

EMBLEM_SIDE = 80
MODES = {"compact": Name("COMPACT", "КУЧНО"), "scattered": Name("SCATTERED", "ВРАЗБРОС")}

_WORDS = (
    {key: VERBS[verb].word for key, verb in (("name", "country"), ("leader", "leader"), ("password", "password"))}
    | {key: VERBS[key].word for key in ("email", "language")}
    | {"game": Name("GAME", "ИГРА"), "mode": Name("MODE", "РАССЕЛЕНИЕ")}
)
_KEYS, _SPELLINGS = lookup(_WORDS), [text for name in _WORDS.values() for text in name.spellings]
_CHOICES = {"mode": MODES, "language": LISTS["language"]}


def new_password() -> str:
    """Not from the game's seed, which a player might guess. It has no letters that look alike."""
    return "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _place in range(PASSWORD_LENGTH))


def emblem_of(data: bytes, source: object) -> str:
    """Any picture is fitted to 80×80, and stored as a PNG of our own making."""
    from PIL import Image, ImageOps

    from voevoda.maps.formats.pictures import open_picture

    picture, saved = open_picture(data, source, ("GIF", "WEBP", "TIFF", "ICO")), io.BytesIO()
    ImageOps.pad(picture, (EMBLEM_SIDE, EMBLEM_SIDE), Image.Resampling.LANCZOS, (0, 0, 0, 0)).save(saved, "PNG")
    return base64.b64encode(saved.getvalue()).decode()


def read_emblem(path: Path) -> str:
    return emblem_of(read_bytes(path), path)


def read_application(mail: Mail, world: World, **overruled: Any) -> Application:
    """A word counts if it is in capitals, or in the paragraph that has MODE. So greetings and signatures do not."""
    given: dict[str, Any] = {}
    lines = [[*re.split(r"\s*:\s*|\s+", line.strip(), maxsplit=1), ""] for line in body_of(mail.lines)[0].split("\n")]
    paragraphs = list(accumulate(not line[0] for line in lines))
    own = {number for number, line in zip(paragraphs, lines, strict=True) if _KEYS.get(folded(line[0][:40])) == "mode"}
    for number, ((word, rest, *_more), paragraph) in enumerate(zip(lines, paragraphs, strict=True), start=1):
        try:
            if (
                (key := _KEYS.get(folded(word[:40])))
                and rest
                and key not in given
                and (word.isupper() or paragraph in own)
            ):
                given[key] = _value(key, " ".join(rest.split()).strip('"«»“”'), world)
            elif not key and word.isupper() and (close := get_close_matches(word[:40], _SPELLINGS, 1, 0.8)):
                raise RefusalError(with_nearest(_("There is no such command."), close[0], close))
        except RefusalError as refusal:
            raise RefusalError(_("{file}, line {line}: {cause}", file=mail.place, line=number, cause=refusal)) from None
    given = (
        {"email": mail.sender, "password": new_password()} | {k: v for k, v in given.items() if k != "game"} | overruled
    )
    try:
        if "mode" not in given or not given["email"]:
            raise RefusalError(_("An application needs the lines EMAIL and MODE."))
        check_details(asdict(application := Application(**given)))
    except RefusalError as refusal:
        raise RefusalError(f"{mail.place}: {refusal}") from None
    return application


def read_applications(files: Iterable[Path], world: World, **overruled: Any) -> tuple[list[Application], list[str]]:
    """With remarks on what is passed over. If any cannot be read, none is given."""
    problems, remarks, found = list[str](), list[str](), list[Application]()
    taken = {one.email.lower() for one in world.states.values() if not one.is_out}
    for mail in read_mails(files, problems):
        if not any(folded(word[:40]) in _KEYS for line in mail.lines for word in line.replace(":", " ").split()[:1]):
            remarks.append(_("{file}: this is not an application, and is passed over.", file=mail.place))
            continue
        try:
            application = read_application(mail, world, **overruled)
        except RefusalError as refusal:
            problems += refusal.problems
            continue
        if application.email.lower() in taken:
            remarks.append(_("{file}: {address} already has a state.", file=mail.place, address=application.email))
            continue
        taken.add(application.email.lower())
        try:
            application = replace(
                application,
                picture=application.picture or next((emblem_of(one, mail.place) for one in mail.pictures), ""),
            )
        except RefusalError as refusal:
            remarks += refusal.problems
        found.append(application)
    if problems:
        raise RefusalError(*problems)
    return found, remarks


def _value(key: str, typed: str, world: World) -> str:
    if key == "game" and folded(typed) != folded(world.name):
        raise RefusalError(_("This application is for another game: this one is {game}.", game=world.name))
    if key not in _CHOICES:
        check_details({key: (typed := typed.strip("<>") if key == "email" else typed)})
        return typed
    if (chosen := lookup(_CHOICES[key]).get(folded(typed))) is None:
        choices = ", ".join(map(str, _CHOICES[key].values()))
        raise RefusalError(_("“{typed}” is not one of: {choices}.", typed=excerpt(typed), choices=choices))
    return chosen
