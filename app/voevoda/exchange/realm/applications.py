"""A player's application, and the emblem that comes with it (R16.6)."""

import base64
import io
import secrets
from pathlib import Path
from typing import Any

from msgspec.structs import asdict

from voevoda.exchange.realm.mail import Mail
from voevoda.game.refusal import RefusalError, excerpt
from voevoda.game.text import read_bytes
from voevoda.language import Name, _
from voevoda.realm.admin import PASSWORD_LENGTH
from voevoda.realm.joining import Application, check_details
from voevoda.realm.orders.letter import body_of
from voevoda.realm.orders.words import LISTS, VERBS, folded, lookup
from voevoda.realm.world import World

EMBLEM_SIDE = 80
MODES = {"compact": Name("COMPACT", "КУЧНО"), "scattered": Name("SCATTERED", "ВРАЗБРОС")}

_KEYS = lookup(
    {key: VERBS[verb].word for key, verb in (("name", "country"), ("leader", "leader"), ("password", "password"))}
    | {key: VERBS[key].word for key in ("email", "language")}
    | {"game": Name("GAME", "ИГРА"), "mode": Name("MODE", "РАССЕЛЕНИЕ")}
)
_CHOICES = {"mode": MODES, "language": LISTS["language"]}


def new_password() -> str:
    """Not from the game's seed, which a player might guess. It has no letters that look alike."""
    return "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _place in range(PASSWORD_LENGTH))


def emblem_of(data: bytes, source: object) -> str:
    """Any picture is fitted to 80×80, and stored as a PNG of our own making."""
    from PIL import Image, ImageOps

    from voevoda.atlas.pictures import open_picture

    picture, saved = open_picture(data, source, ("GIF", "WEBP")), io.BytesIO()
    ImageOps.pad(picture, (EMBLEM_SIDE, EMBLEM_SIDE), Image.Resampling.LANCZOS, (0, 0, 0, 0)).save(saved, "PNG")
    return base64.b64encode(saved.getvalue()).decode()


def read_emblem(path: Path) -> str:
    return emblem_of(read_bytes(path), path)


def read_application(mail: Mail, world: World) -> Application:
    """Lines that begin with none of its words, such as a greeting, are passed over."""
    given: dict[str, Any] = {}
    for number, line in enumerate(body_of(mail.lines)[0].split("\n"), start=1):
        word, *rest = line.replace(":", " ", line.strip().split(" ")[0].count(":") > 0).split(maxsplit=1) or [""]
        if (key := _KEYS.get(folded(word[:40]))) and rest:
            try:
                given[key] = _value(key, " ".join(rest[0].split()).strip('"«»“”'), world)
            except RefusalError as refusal:
                raise RefusalError(
                    _("{file}, line {line}: {cause}", file=mail.place, line=number, cause=refusal)
                ) from None
    given = {"email": mail.sender, "password": new_password()} | {k: v for k, v in given.items() if k != "game"}
    try:
        if "mode" not in given or not given["email"]:
            raise RefusalError(_("An application needs the lines EMAIL and MODE."))
        application = Application(
            **given, picture=emblem_of(mail.pictures[0], _("the emblem")) if mail.pictures else ""
        )
        check_details(asdict(application))
    except RefusalError as refusal:
        raise RefusalError(f"{mail.place}: {refusal}") from None
    return application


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
