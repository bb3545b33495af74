"""What `show` and `resolve` print."""

from collections.abc import Iterator

from voevoda.base.language import _
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.turn.resolve import Turn
from voevoda.war.rules.visibility.secrecy import master_view
from voevoda.war.text.abilities import tell_spell
from voevoda.war.text.ability_papers import items_line
from voevoda.war.text.names import Names, describe_token, listed
from voevoda.war.text.rulings import tell_question, tell_ruling
from voevoda.war.text.turn_text import account, with_rule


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
        if game.rules.settings.abilities:
            yield f"  {_('Energy:')} {game.state.estates[key].energy}"
    yield from (text for line in items_line(view) for text in ("", str(line)))
    yield from (f"#{spell.serial}: {tell_spell(spell)}" for spell in game.state.spells)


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
