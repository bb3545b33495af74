"""What a walk types and pastes: text that fits the open game, and text that fits nothing."""

import re
from functools import cache

from voevoda.base.paths import bundled_path
from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.war.campaign.campaign import Campaign

NUMBERS = ("0", "1", "1", "2", "2", "3", "5", "12", "40", "100", "1,5", "0.5", "-1", "99999999999")
_NAMES = ("Watch", "Red March", "Дружина", "Ёлкин брод", "Север", "red", "blue", "AB12", "Z9", "a reason")
_SILLY = (
    " ",
    "<b>&amp;</b><img src=x>",
    "{name} %s %1 \\",
    "'; -- \"",
    "=1+1",
    "../..",
    "#@:,=",
    "1/0",
    "1e999",
    "nan",
    "٣²½",
    "ß İ ǅ",
    "\u202eяблоко",
    "🐉 龍",
    "ъ" * 70,
)
_WAR_WORDS = ("wait", "pillage", "ждать", "погром", "-", "?")
_NOTATION = ("[1-3] D1\nstrength -1x, unit", "D2", "strength +2", "[2]", "\n")
_TABLES = ("code\tname\nA1\tБор\nA2\tЛуг", "Бор\nЛуг\nБрод", "unit,faction,at\nQ1,red,A1", "\t\t\n\t")
_REALM_CODE = re.compile(r"\b([A-Z])\d{4}\b")


def any_text(dice, campaign):
    """Return a short text for any field."""
    kinds = [NUMBERS, NUMBERS, _NAMES, _NAMES, _SILLY, _NOTATION, _codes(campaign) or _NAMES]
    return dice.choice(dice.choice(kinds))


def order(dice, campaign):
    """Return a line of orders for the open game. Its words are real, though the rules may not allow it."""
    if isinstance(campaign, Campaign):
        return _war_card(dice, campaign.game)
    if isinstance(campaign, RealmCampaign):
        return _realm_command(dice, campaign.game)
    return any_text(dice, campaign)


def long_text(dice, campaign):
    """Return several lines, as they might be pasted or dropped."""
    if dice.random() < 0.3:
        return dice.choice(_TABLES + _SILLY)
    lines = [order(dice, campaign) for _line in range(dice.randint(1, 5))]
    if isinstance(campaign, RealmCampaign) and campaign.game.world.states:
        world = campaign.game.world
        state = dice.choice(list(world.states.values()))
        lines.insert(0, f"REALM {world.name} {state.code} {state.password} {world.turn}")
    return "\n".join(lines)


def _codes(campaign):
    if isinstance(campaign, Campaign):
        game = campaign.game
        return [*game.state.units, *game.state.cards, *game.board.sectors]
    if isinstance(campaign, RealmCampaign):
        world = campaign.game.world
        return [*world.cities, *world.buildings, *world.forces, *world.units, *world.ships, *world.spies]
    return []


def _war_card(dice, game):
    units = list(game.state.units.values())
    if not units:
        return dice.choice(_WAR_WORDS)
    unit = dice.choice(units)
    sector = unit.at if unit.at in game.board.sectors else dice.choice(list(game.board.sectors))
    boxes = []
    for _box in range(dice.randint(1, 2)):
        sector = dice.choice([sector, *sorted(game.board.neighbours[sector])])
        boxes.append(sector if dice.random() < 0.8 else dice.choice(_WAR_WORDS))
    if game.state.cards and dice.random() < 0.25:
        target = dice.choice(["", sector, dice.choice(units).code])
        boxes.insert(0, f"#{dice.choice(list(game.state.cards))} {target}")
    return f"{unit.code}: {', '.join(boxes)}"


def _realm_command(dice, game):
    """Return one of the players' guide's examples, about things that are in this game."""
    world = game.world
    codes = [*world.cities, *world.buildings, *world.forces, *world.units, *world.ships, *world.spies]

    def real_code(found):
        return dice.choice([code for code in codes if code.startswith(found[1])] or [found[0]])

    return _REALM_CODE.sub(real_code, dice.choice(_realm_examples()))


@cache
def _realm_examples():
    pages = [bundled_path("docs", "realm-players.md"), bundled_path("docs", "ru", "realm-players.md")]
    guides = "\n".join(page.read_text(encoding="utf-8") for page in pages)
    return re.findall(r"^\| `(.+?)` \|", guides, re.MULTILINE)
