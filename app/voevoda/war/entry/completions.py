"""Works out what could be written in a field of the card form."""

import re
from collections.abc import Container, Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from voevoda.base.codes import in_code_order
from voevoda.base.language import Name, fold_by_key, fold_by_look, words_of
from voevoda.war.entry.ability_targets import continuations, has_all_targets, is_playable
from voevoda.war.entry.card_entry_model import CardEntryModel, is_same_word
from voevoda.war.rules.model.cards import (
    Action,
    Card,
    Embark,
    Hide,
    Load,
    Move,
    Pillage,
    Play,
    Unload,
    Wait,
    form_head_of,
    is_form,
)
from voevoda.war.rules.model.state import Game, Unit
from voevoda.war.rules.orders.writer import VERBS, write_action

_MOST_COMPLETIONS = 30
_LAST_WORD = re.compile(r"[=\s]+\w*$")


class Completion(NamedTuple):
    """A text that can be put into a field, and the names by which it can also be found."""

    text: str
    caption: Name = Name()
    sector: str | None = None  # to be lit on the map
    verb: Name = Name()


def head_completions(model: CardEntryModel, typed: str, entered: Container[str]) -> list[Completion]:
    """Return the units and the global forms that fit what is typed. Units whose cards are still to come go first."""
    if not typed.strip():
        return []
    look = fold_by_look(typed.strip())
    key = fold_by_key(typed.strip())
    # A cheap sieve goes first, since this runs at every key and over every unit.
    tokens = [
        token
        for token, is_named, code_by_look, code_by_key in model.folded_tokens
        if is_named or code_by_look.startswith(look) or code_by_key.startswith(key)
    ]
    if not model.secrets_off:
        tokens.sort(key=lambda token: token.code in entered)
    units = (Completion(token.code, token.name) for token in tokens)
    forms = (Completion(form_head_of(key), faction.name) for key, faction in model.view.factions.items())
    return [_by_name(model, completion) for completion in _matching(chain(units, forms), typed)]


def _by_name(model: CardEntryModel, completion: Completion) -> Completion:
    """Return a global form under its faction's name, if that is read as the same form. Any other is left as it is."""
    if is_form(completion.text):
        named = f"@{completion.caption}"
        reading = model.read_head(named, keys_first=None).reading
        if reading and reading.card == Card(completion.text, ()):
            return Completion(named)
    return completion


def box_completions(model: CardEntryModel, before: Card, typed: str, most: int = _MOST_COMPLETIONS) -> list[Completion]:
    """Return what the unit can do from where the boxes before this one will have taken it."""
    game = model.known_game(before.head)
    intention = model.intention(before)
    if intention is None and not before.is_form:
        return []
    actions: list[Action] = []
    unit_sector = None
    if intention is not None:
        unit_sector = intention.at
        actions += _unit_actions(model, game, game.state.units[before.head], unit_sector, model.moves_by_zone(before))
    may_play = before.is_form or "play" in game.kind_of(game.state.units[before.head]).may
    if may_play or game.rules.settings.abilities:  # an ability card may have allowed it
        # A faction's hoard is its secret, so onlookers are offered only the targets of a serial already typed.
        offers_serials = may_play and not model.secrets_off
        for play in _plays(model, before, unit_sector, typed):
            if offers_serials or play != Play(play.serial):
                actions.append(play)
    return _matching((_completion_for(game, action) for action in actions), typed, most)


def _matching(completions: Iterable[Completion], typed: str, most: int = _MOST_COMPLETIONS) -> list[Completion]:
    """Return the first completions that the typed words begin, by code or by name, in either language and layout."""
    beginnings = [(fold_by_look(word), fold_by_key(word)) for word in words_of(typed)]
    # In the Russian layout, the keys of # and @ give № and a quotation mark.
    first_character = typed.strip().replace("№", "#").replace('"', "@")[:1]

    def fits(completion: Completion) -> bool:
        if first_character in ("#", "@") and not completion.text.startswith(first_character):
            return False
        if not beginnings:
            return True
        words = words_of(" ".join([completion.text, *completion.caption.spellings, *completion.verb.spellings]))
        for look, key in beginnings:
            if not any(fold_by_look(word).startswith(look) or fold_by_key(word).startswith(key) for word in words):
                return False
        return True

    return list(islice(filter(fits, completions), most))


def _unit_actions(model: CardEntryModel, game: Game, unit: Unit, sector: str, by_zone: set[str]) -> Iterator[Action]:
    """Yield all that a unit could do in a sector, other than to play an operation card."""
    board = game.board
    kind = game.kind_of(unit)
    may = kind.may
    neighbours = in_code_order(board.neighbours[sector])
    if unit.aboard:
        # A passenger's card names the county where it would land.
        yield from map(Move, _landing_places(game, game.state.units[unit.aboard], sector))
    else:
        yield from (Move(code) for code in neighbours if kind.can_stand(at_sea=board.is_sea(code)))
        yield from map(Move, in_code_order(by_zone.difference(neighbours)))
    if "embark" in may and not unit.aboard:
        yield from (Embark(code) for code in neighbours if board.is_sea(code))
    has_passenger = unit.code in model.empty_world(unit.code).passengers
    if "unload" in may and (has_passenger or model.secrets_off):
        yield Unload()
        yield from map(Unload, board.shores(sector))
    if "load" in may and not has_passenger:
        yield Load()
        yield from map(Load, _friends_ashore(game, unit.faction, sector))
    if "pillage" in may and not unit.aboard and not board.is_sea(sector):
        yield Pillage()
    if "hide" in may and not unit.aboard:
        yield Hide()
    yield Wait()


def _landing_places(game: Game, fleet: Unit, sector: str) -> list[str]:
    """Return the counties that a fleet can reach from a sector, with an action left to unload."""
    board = game.board
    shores: set[str] = set()
    for code in board.around({sector}, game.kind_of(fleet).actions - 1):
        if board.is_sea(code):
            shores.update(board.shores(code))
    return in_code_order(shores)


def _friends_ashore(game: Game, faction: str, sector: str) -> list[str]:
    """Return the units of a faction and its allies that stand on the shores of a sea sector."""
    shores = set(game.board.shores(sector))
    ashore = (unit for unit in game.state.units.values() if unit.at in shores)
    friends = (unit for unit in ashore if unit.faction == faction or game.stances.allied(unit.faction, faction))
    return in_code_order(unit.code for unit in friends)


def _plays(model: CardEntryModel, before: Card, unit_sector: str | None, typed: str) -> Iterator[Play]:
    """Yield the serial of each card that can be played, or its targets if that serial is already typed."""
    game = model.known_game(before.head)
    faction = game.faction_of(before.head)
    words = words_of(typed)
    for serial, card in game.state.cards.items():
        if card.faction != faction or card.spent or not is_playable(game, serial, before):
            continue
        is_typed = words and is_same_word(words[0], serial)
        if not is_typed or has_all_targets(game.operation_of(serial), Play(serial)):
            yield Play(serial)
        elif card.operation in game.rules.operations:
            yield from _operation_targets(game, serial, faction, unit_sector)
        else:
            yield from _ability_targets(model, before.head, unit_sector, typed)


def _operation_targets(game: Game, serial: str, faction: str, unit_sector: str | None) -> Iterator[Play]:
    """Yield a play of an ordinary operation card on each thing in its reach."""
    operation = game.operation_of(serial)
    reach = game.board.around({unit_sector}) if unit_sector else set(game.board.sectors)
    if "unit" in operation.targets:
        seen = (unit for unit in game.state.units.values() if unit.at in reach and unit.in_the_open)
        for code in in_code_order(unit.code for unit in seen if unit.faction != faction):
            yield Play(serial, unit=code)
        return
    if "breach" in operation.kinds or "enterprise" in operation.targets:
        reach &= {code for code, county in game.state.counties.items() if county.fort or "idle" in operation.kinds}
    for code in in_code_order(reach):
        yield Play(serial, code)


def _ability_targets(model: CardEntryModel, head: str, unit_sector: str | None, typed: str) -> list[Play]:
    """Return the ways to go on with an ability card that is partly typed."""
    texts = [typed]
    if not typed.endswith(" "):
        texts.append(_LAST_WORD.sub("", typed))  # the last word may be whole, or only begun
    begun_plays: list[Play] = []
    for text in texts:
        actions = model.read_box(head, text, keys_first=None).actions
        if actions and isinstance(actions[0], Play) and actions[0] not in begun_plays:
            begun_plays.append(actions[0])
    longer_plays: list[Play] = []
    for play in begun_plays:
        longer_plays += continuations(model.known_game(head), head, play, unit_sector)
    return list(dict.fromkeys(longer_plays))


def _completion_for(game: Game, action: Action) -> Completion:
    """Return an action as a completion, whose caption is the name of the last thing that it names."""
    text = write_action(action)
    verb = VERBS.get(type(action), Name())
    match action:
        case Move(str(sector)) | Embark(str(sector)) | Unload(str(sector)) | Play(sectors=(*_, str(sector))):
            return Completion(text, game.board.sectors[sector].name, sector, verb)
        case Load(str(unit)) | Play(units=(*_, str(unit))):
            return Completion(text, game.state.units[unit].name, verb=verb)
        case Play(item=str(item)):
            return Completion(text, game.state.items[item].name)
        case Play():
            return Completion(text, game.operation_of(action.serial).name)
    return Completion(text, verb=verb)
