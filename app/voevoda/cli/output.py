"""What `show` and `resolve` print. Scripts rely on the JSON keys: add to them, never change them."""

from collections.abc import Iterator

import msgspec

from voevoda.game.codes import in_code_order
from voevoda.language import _
from voevoda.narration.account import account, with_rule
from voevoda.narration.names import Names, describe_token, listed
from voevoda.narration.rulings import tell_question, tell_ruling
from voevoda.war.economy import income_of, room_in
from voevoda.war.findings import LedgerLine
from voevoda.war.resolve import Turn
from voevoda.war.secrecy import master_view
from voevoda.war.state import Estate, Game


def game_json(game: Game) -> dict[str, object]:
    state = game.state
    return {
        "title": str(state.title),
        "rules": "war",
        "turn": state.turn,
        "settings": msgspec.to_builtins(game.rules.settings),
        "units": {
            unit.code: {
                "faction": unit.faction,
                "kind": unit.kind,
                "strength": unit.strength,
                "at": unit.at,
                "hidden": unit.hidden,
                "aboard": unit.aboard,
                "name": str(unit.name),
                "owner": str(unit.owner),
            }
            for unit in map(state.units.__getitem__, in_code_order(state.units))
        },
        "counties": {
            code: {
                "holder": county.holder,
                "fort": county.fort,
                "enterprises": {one.name.en: one.kind for one in county.enterprises},
                "idle": [one.name.en for one in county.enterprises if one.idle_until >= state.turn],
                "pillage_due": list(county.pillage_due),
            }
            for code, county in state.counties.items()
        },
        "factions": {
            key: {
                "name": str(faction.name),
                "colour": faction.colour,
                "emblem": faction.emblem,
                "wild": faction.wild,
                "treasury": state.estates[key].treasury,
                "technologies": list(state.estates[key].technologies),
                "retired": faction.retired,
                "income": income_of(state, game.rules, key),
                "barracks": room_in(state, game.rules, key, "barracks")._asdict(),
                "shipyards": room_in(state, game.rules, key, "shipyard")._asdict(),
                "ledger": _ledger_json(state.estates[key]),
            }
            for key, faction in state.factions.items()
        },
        "cards": {serial: msgspec.to_builtins(state.cards[serial]) for serial in in_code_order(state.cards)},
        "peace": state.peace,
        "alliances": state.alliances,
        "pacts": msgspec.to_builtins(state.pacts),
    }


def _ledger_json(estate: Estate) -> list[dict[str, object]]:
    earlier = LedgerLine(0, "brought-forward", estate.treasury - sum(line.amount for line in estate.ledger))
    return [msgspec.structs.asdict(line) for line in (earlier, *estate.ledger)]


def game_text(game: Game) -> Iterator[str]:
    view = master_view(game)
    names = Names(view)
    yield _("{title} · turn {turn}", title=view.title, turn=view.turn)
    for key in view.factions:
        yield from ("", f"{names.faction(key)} (@{key})")
        if held := [code for code, county in view.counties.items() if county.holder == key]:
            yield "  " + _("Counties: {counties}", counties=listed(held))
        for token in view.tokens.values():
            if token.faction == key:
                yield f"  {token.code}: {describe_token(token)} · {names.sector(token.at)}"
        cards = game.state.cards
        if unspent := [
            f"#{s} ({names.operation(c.operation)})" for s, c in cards.items() if c.faction == key and not c.spent
        ]:
            yield "  " + _("Unspent operations: {cards}.", cards=listed(unspent))


def turn_json(turn: Turn, *, committed: bool) -> dict[str, object]:
    return {
        "turn": turn.number,
        "committed": committed,
        "steps": msgspec.to_builtins(turn.steps),
        "questions": msgspec.to_builtins(turn.questions),
        "unused_rulings": msgspec.to_builtins(turn.unused_rulings),
        "without_cards": turn.without_cards,
    }


def turn_text(turn: Turn, *, committed: bool) -> Iterator[str]:
    names = Names(master_view(turn.before))
    yield _("{title} · turn {turn}", title=turn.state.title, turn=turn.number)
    yield from account(turn.steps, names)
    yield ""
    if turn.without_cards:
        yield _("No card, so waiting: {units}.", units=listed(turn.without_cards))
    for question in turn.questions:
        yield _("Question: {question}", question=with_rule(tell_question(question, names), question.rule))
    for ruling in turn.unused_rulings:
        yield _("No longer applies. {ruling}", ruling=tell_ruling(ruling, names))
    yield (
        _("Turn {turn} is committed.", turn=turn.number) if committed else _("Not committed. Add --commit to keep it.")
    )
