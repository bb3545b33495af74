"""Completion: what could be written in a field."""

import re
from collections.abc import Container, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from voevoda.base.codes import in_code_order
from voevoda.base.language import Name, by_key, by_look, words_of
from voevoda.war.rules.model.cards import Action, Card, Embark, Hide, Load, Move, Pillage, Play, Unload, Wait, form_of
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.orders import write_action
from voevoda.war.rules.orders.writer import VERBS
from voevoda.war.ui.cards.card_entry_model import Clerk, is_same_word
from voevoda.war.ui.cards.targets import is_full, is_playable, longer

_MOST = 30


class Option(NamedTuple):
    text: str
    caption: Name = Name()
    sector: str | None = None  # to be lit
    verb: Name = Name()


def matching(options: Iterable[Option], typed: str) -> list[Option]:
    """Those that the typed words begin, by code or by name, in either language and layout."""
    wanted = [(by_look(word), by_key(word)) for word in words_of(typed)]
    mark = typed.strip().replace("№", "#").replace('"', "@")[:1]

    def fits(option: Option) -> bool:
        if mark in ("#", "@") and not option.text.startswith(mark):
            return False
        words = words_of(" ".join([option.text, *option.caption.spellings, *option.verb.spellings])) if wanted else []
        return all(any(by_look(w).startswith(look) or by_key(w).startswith(key) for w in words) for look, key in wanted)

    return list(islice(filter(fits, options), _MOST))


def head_options(clerk: Clerk, typed: str, entered: Container[str]) -> list[Option]:
    """Units whose cards are still to come go first."""
    if not typed.strip():
        return []
    look, key = by_look(typed.strip()), by_key(typed.strip())
    # A cheap sieve first: this runs at every key, over every unit.
    tokens = [
        t
        for t in clerk.view.tokens.values()
        if t.name or by_look(t.code).startswith(look) or by_key(t.code).startswith(key)
    ]
    tokens.sort(key=lambda token: not clerk.discreet and token.code in entered)
    forms = [Option(form_of(key), faction.name) for key, faction in clerk.view.factions.items()]
    return matching([*(Option(token.code, token.name) for token in tokens), *forms], typed)


def box_options(clerk: Clerk, before: Card, typed: str) -> list[Option]:
    """What the unit can do from where the boxes before this one will have taken it."""
    game, intention = clerk.known_game(before.head), clerk.intention(before)
    if intention is None and not before.is_form:
        return []
    actions = [] if intention is None else list(_actions(clerk, game, before, intention.at))
    is_able = before.is_form or "play" in game.kind_of(game.state.units[before.head]).may
    if is_able or game.rules.settings.abilities:  # a card may have allowed it
        plays = _plays(clerk, before, intention.at if intention else None, typed)
        # A faction's hoard is its secret, so onlookers are offered only the targets of a serial already typed.
        actions += (play for play in plays if (is_able and not clerk.discreet) or play != Play(play.serial))
    return matching((_option(game, action) for action in actions), typed)


def _actions(clerk: Clerk, game: Game, before: Card, at: str) -> Iterator[Action]:
    board, unit = game.board, game.state.units[before.head]
    may, near = game.kind_of(unit).may, in_code_order(board.neighbours[at])
    if unit.aboard:
        # A passenger's card names the county where it would land.
        sea = board.around({at}, game.kind_of(game.state.units[unit.aboard]).actions - 1)
        yield from map(
            Move, in_code_order({shore for code in sea if board.is_sea(code) for shore in board.shores(code)})
        )
    else:
        yield from (Move(code) for code in near if board.is_sea(code) == board.is_sea(at))
    if "embark" in may and not unit.aboard:
        yield from (Embark(code) for code in near if board.is_sea(code))
    carrying = unit.code in clerk.world(unit.code).passengers
    if "unload" in may and (carrying or clerk.discreet):
        yield from (Unload(), *map(Unload, board.shores(at)))
    if "load" in may and not carrying:
        shores = set(board.shores(at))
        ashore = (one for one in game.state.units.values() if one.at in shores)
        friends = (
            one.code for one in ashore if one.faction == unit.faction or game.stances.allied(one.faction, unit.faction)
        )
        yield from (Load(), *map(Load, in_code_order(friends)))
    simple: dict[str, Action] = {"pillage": Pillage(), "hide": Hide()}
    yield from (action for ability, action in simple.items() if ability in may and not unit.aboard)
    yield Wait()


def _plays(clerk: Clerk, before: Card, at: str | None, typed: str) -> Iterator[Play]:
    game, words = clerk.known_game(before.head), words_of(typed)
    faction = game.faction_of(before.head)
    for serial, card in game.state.cards.items():
        if card.faction != faction or card.spent or not is_playable(game, serial, before):
            continue
        if not (words and is_same_word(words[0], serial)) or is_full(game.operation_of(serial), Play(serial)):
            yield Play(serial)
        elif card.operation in game.rules.operations:
            yield from _operation_targets(game, serial, faction, at)
        else:
            # The last word may be whole, or only begun.
            texts = (typed, re.sub(r"[=\s]+\w*$", "", typed)) if typed[-1] != " " else (typed,)
            begun = (one for text in texts for one in clerk.box(before.head, text, None).actions[:1])
            plays = dict.fromkeys(one for one in begun if isinstance(one, Play))
            yield from dict.fromkeys(more for play in plays for more in longer(game, before.head, play, at))


def _operation_targets(game: Game, serial: str, faction: str, at: str | None) -> Iterator[Play]:
    operation, reach = game.operation_of(serial), game.board.around({at}) if at else set(game.board.sectors)
    if "unit" in operation.targets:
        seen = (one for one in game.state.units.values() if one.at in reach and one.in_the_open)
        yield from (Play(serial, unit=code) for code in in_code_order(u.code for u in seen if u.faction != faction))
        return
    if "breach" in operation.kinds or "enterprise" in operation.targets:
        reach &= {code for code, county in game.state.counties.items() if county.fort or "idle" in operation.kinds}
    yield from (Play(serial, code) for code in in_code_order(reach))


def _option(game: Game, action: Action) -> Option:
    text, verb = write_action(action), VERBS.get(type(action), Name())
    match action:
        case Move(str(sector)) | Embark(str(sector)) | Unload(str(sector)) | Play(sectors=(*_, str(sector))):
            return Option(text, game.board.sectors[sector].name, sector, verb)
        case Load(str(unit)) | Play(units=(*_, str(unit))):
            return Option(text, game.state.units[unit].name, None, verb)
        case Play(item=str(item)):
            return Option(text, game.state.items[item].name)
        case Play():
            return Option(text, game.operation_of(action.serial).name)
    return Option(text, verb=verb)
