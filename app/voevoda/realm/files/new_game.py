"""A new Realm game, from a few choices or from a scenario."""

import re
import secrets
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import asdict

from voevoda.base.checked_fields import Field
from voevoda.base.errors import RefusalError
from voevoda.base.language import LANGUAGES, Name, _
from voevoda.base.toml_file import TomlFile
from voevoda.realm.files.applications import MODES, new_password, read_emblem
from voevoda.realm.files.rules_file import read_rules
from voevoda.realm.rules.deeds.joining import LARGEST_KIT, MOST_STATES, check_details, new_game, planet_size
from voevoda.realm.rules.deeds.planet_generator import generate
from voevoda.realm.rules.model.deeds import Application
from voevoda.realm.rules.model.game import Game
from voevoda.realm.rules.model.planet import Cell, Planet
from voevoda.realm.rules.model.rules import Mode, Rules, default_rules
from voevoda.realm.rules.model.rules_check import SIDES
from voevoda.realm.rules.model.world import World


def game_name(text: str) -> str:
    """One word, for the first line of orders."""
    return "-".join(re.findall(r"[^\W_]+", text.lower()))[:24].strip("-") or "realm"


def new_seed() -> str:
    return secrets.token_hex(8)


def blank_applications(count: int, mode: Mode = "compact", *, steward: bool = False) -> list[Application]:
    if not 0 <= count <= MOST_STATES:
        raise RefusalError(_("A game has up to {limit} states.", limit=MOST_STATES))
    return [Application(new_password(), mode, steward=steward) for _state in range(count)]


class Founding(NamedTuple):
    title: Name
    name: str
    seed: str
    rules: Rules
    applications: Sequence[Application] = ()
    size: Cell | None = None
    address: str = ""

    def planet(self) -> Planet:
        if self.size and not all(SIDES[0] <= side <= SIDES[1] for side in self.size):
            raise RefusalError(_("A planet's sides are from {least} to {most} cells.", least=SIDES[0], most=SIDES[1]))
        return generate(self.seed, self.rules, self.size or planet_size(self.rules, len(self.applications)))

    def game(self) -> Game:
        check_details({"email": self.address})
        world = World(self.title, game_name(self.name), self.seed, 1, self.address)
        return new_game(world, self.rules, self.applications, self.planet())


def read_founding(file: TomlFile) -> Founding:
    root, folder = (
        file.root.table("title", "rules", "game", "seed", "address", "data", "size", "states"),
        file.path.parent,
    )
    seed = root["seed"]
    founding = Founding(
        root["title"].name() or Name(file.path.stem),
        root["game"].text(file.path.stem),
        str(seed.value) if type(seed.value) is int else seed.text() or new_seed(),
        read_rules(folder / data) if (data := root["data"].text()) else default_rules(),
        [_application(one, folder) for one in root["states"].each()[: MOST_STATES + 1]],
        _pair(root["size"], *SIDES) if root["size"].given else None,
        root["address"].text(),
    )
    _check(root["address"], {"email": founding.address})
    file.refuse_if_wrong()
    return founding


def _pair(field: Field, least: int, most: int) -> Cell:
    if len(both := [one.number(least, least, most) for one in field.each()]) != 2:
        field.wrong(_("A list of {count} numbers is needed here.", count=2))
    return (both[0], both[1]) if both[1:] else (least, least)


def _check(field: Field, details: dict[str, object]) -> None:
    try:
        check_details(details)
    except RefusalError as refusal:
        field.wrong(str(refusal))


def _application(field: Field, folder: Path) -> Application:
    field.table("email", "mode", "name", "leader", "password", "emblem", "language", "steward", "at", "kit")
    mode: Mode = "scattered" if field["mode"].choice(MODES, "compact") == "scattered" else "compact"
    application = Application(
        field["password"].text() or new_password(),
        mode,
        email=field["email"].text(),
        name=field["name"].text(),
        leader=field["leader"].text(),
        picture=read_emblem(folder / emblem) if (emblem := field["emblem"].text()) else "",
        language=field["language"].choice(LANGUAGES, "en") if field["language"].given else "",
        steward=field["steward"].flag(),
        sites=tuple(_pair(one, 0, SIDES[1]) for one in field["at"].each()[:10]),
        kit=field["kit"].number(100, 1, LARGEST_KIT),
    )
    for key, value in asdict(application).items():
        _check(field[key], {key: value})
    return application
