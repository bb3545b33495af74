"""The text that `voevoda show` and `voevoda resolve` print."""

from collections.abc import Iterator

from voevoda.base.language import _
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.model.turn import Turn
from voevoda.war.rules.visibility.secrecy import master_view
from voevoda.war.rules.visibility.view import View
from voevoda.war.text.abilities import describe_spell
from voevoda.war.text.ability_papers import item_lines
from voevoda.war.text.names import Names, comma_list
from voevoda.war.text.rulings import describe_question, describe_ruling
from voevoda.war.text.turn_text import describe_turn, with_rule

_INDENT = "  "


def game_text(game: Game) -> Iterator[str]:
    """Yield the lines that show a position to the master, with all of its secrets."""
    view = master_view(game)
    names = Names(view)
    yield _("{title} · turn {turn}", title=view.title, turn=view.turn)
    for faction in view.factions:
        yield ""
        yield f"{names.faction(faction)} (@{faction})"
        for line in _faction_lines(game, view, names, faction):
            yield _INDENT + line
    for items in item_lines(view):
        yield ""
        yield str(items)
    for spell in game.state.spells:
        yield f"#{spell.serial}: {describe_spell(spell)}"


def _faction_lines(game: Game, view: View, names: Names, faction: str) -> Iterator[str]:
    if view.factions[faction].retired:
        yield _("It is out of the game.")
    if counties := [code for code, county in view.counties.items() if county.holder == faction]:
        yield _("Counties: {counties}", counties=comma_list(counties))
    for token in view.tokens.values():
        if token.faction == faction:
            yield f"{token.code}: {names.token(token)} · {names.sector(token.at)}"
    unspent_cards = [
        f"#{serial} ({names.operation(card.operation)})"
        for serial, card in game.state.cards.items()
        if card.faction == faction and not card.spent
    ]
    if unspent_cards:
        yield _("Unspent operations: {cards}.", cards=comma_list(unspent_cards))
    if game.rules.settings.abilities:
        yield f"{_('Energy:')} {game.state.estates[faction].energy}"


def turn_text(turn: Turn, *, committed: bool) -> Iterator[str]:
    """Yield the lines that tell the master what happens in a turn, and what is still open."""
    names = Names(master_view(turn.before))
    yield _("{title} · turn {turn}", title=turn.state.title, turn=turn.number)
    yield from describe_turn(turn.steps, names)
    yield ""
    if turn.units_without_cards:
        yield _("No card, so waiting: {units}.", units=comma_list(turn.units_without_cards))
    for question in turn.questions:
        yield _("Question: {question}", question=with_rule(describe_question(question, names), question.rule))
    for ruling in turn.unused_rulings:
        yield _("No longer applies. {ruling}", ruling=describe_ruling(ruling, names))
    if committed:
        yield _("Turn {turn} is committed.", turn=turn.number)
    else:
        yield _("Not committed. Add --commit to keep it.")
