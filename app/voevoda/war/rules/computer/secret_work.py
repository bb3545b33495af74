"""Plays the operations that need no unit: scouting, sabotage and camouflage."""

from voevoda.war.rules.computer.order_book import OrderBook
from voevoda.war.rules.computer.situation import Situation


def do_secret_work(situation: Situation, book: OrderBook) -> None:
    """Play at most one card of each of these sorts from the global form."""
    _scout_a_unit(situation, book)
    _scout_a_sector(situation, book)
    _sabotage(situation, book)
    _camouflage(situation, book)


def _scout_a_unit(situation: Situation, book: OrderBook) -> None:
    """Learn the strength of an enemy in the fort that is to be stormed, or else of one that is near."""
    if not book.unplayed("scout a unit"):
        return
    from_home = situation.ways.distances(situation.own_counties, "air")
    strangers = [
        enemy
        for enemy in situation.enemies
        if enemy.code not in situation.scouted_strengths
        and enemy.at in from_home
        and book.can_reach_from_form("scout a unit", enemy.at)
    ]
    if strangers:
        enemy = min(strangers, key=lambda enemy: (enemy.at != situation.fort_to_besiege, from_home[enemy.at]))
        book.play_on_form("scout a unit", unit=enemy.code)


def _scout_a_sector(situation: Situation, book: OrderBook) -> None:
    """Learn the enterprises of an enemy's county."""
    if not book.unplayed("scout a sector"):
        return
    unknown = [code for code in situation.targets if situation.counties[code].holder]
    unknown = [code for code in unknown if code not in situation.scouted_sectors]
    for code in sorted(unknown, key=lambda code: situation.worth_of(code) * situation.random_factor(), reverse=True):
        if book.can_reach_from_form("scout a sector", code):
            book.play_on_form("scout a sector", code)
            return


def _sabotage(situation: Situation, book: OrderBook) -> None:
    """Strike at an enemy's enterprise whose name scouting has told."""
    if not book.unplayed("sabotage"):
        return
    known = [
        (code, str(name))
        for code in situation.targets
        if code in situation.scouted_sectors and book.can_reach_from_form("sabotage", code)
        for name, _kind in situation.scouted_sectors[code].enterprises
    ]
    if known:
        county, name = situation.dice.choice(known)
        book.play_on_form("sabotage", county, name=name)


def _camouflage(situation: Situation, book: OrderBook) -> None:
    """Hide the units that wait in a threatened sector.

    With ambushes they will fall on whoever comes. Without, they let the enemy by (H3), so only the doomed are hidden.
    """
    if not book.unplayed("camouflage"):
        return
    posts = []
    for code, strength in book.strength_staying().items():
        bearable = 0 if situation.rules.settings.ambush else strength + situation.own_fort(code)
        if situation.threats.get(code, 0) > bearable and book.can_reach_from_form("camouflage", code):
            posts.append(code)
    if posts:
        book.play_on_form("camouflage", max(posts, key=situation.threats.__getitem__))
