"""The text that `voevoda show`, `voevoda resolve` and `voevoda state` print."""

from collections.abc import Iterable, Iterator

from voevoda.base.language import _
from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.realm.campaign.post_wording import missed_orders_by_state
from voevoda.realm.rules.economy.accounts import holdings
from voevoda.realm.rules.model.steps import StageBegan, Step
from voevoda.realm.rules.model.turn import Turn
from voevoda.realm.rules.model.view import View
from voevoda.realm.rules.model.world import State
from voevoda.realm.rules.visibility.secrecy import master_view
from voevoda.realm.text.names import Names, format_cell, format_number, title_name
from voevoda.realm.text.step_sentences import describe_step

_INDENT = "  "
_MOST_READERS_LISTED = 4
_MOST_CITIES_LISTED = 2


def _join_facts(facts: Iterable[str]) -> str:
    return " · ".join(filter(None, facts))


def game_text(view: View) -> Iterator[str]:
    """Yield the lines that show a position to the master, with all of its secrets but the passwords."""
    names = Names(view)
    world = view.world
    yield _("{title} · turn {turn}", title=world.title, turn=world.turn)
    if world.winner:
        yield _("The winner: {state}.", state=names.state(world.winner))
    for state in world.states.values():
        yield ""
        yield _state_heading(state, names)
        for line in _state_possessions(state, names):
            yield _INDENT + line


def _state_heading(state: State, names: Names) -> str:
    if state.is_out:
        return _join_facts([names.state(state.code), _("eliminated")])
    score = f"{_('Score:')} {format_number(state.score)}"
    treasury = f"{_('Treasury:')} {state.treasury}"
    return _join_facts([names.state(state.code), score, treasury, title_name(state.title)])


def _state_possessions(state: State, names: Names) -> Iterator[str]:
    yield f"{_('Known:')} {', '.join(map(names.technology, state.known))}"
    for city in names.survey.cities_of(state.code):
        yield f"{names.thing(city.code)} · {format_cell(city.at)} · {names.goods(holdings(city))}"
    for force in names.survey.forces_of(state.code):
        yield f"{names.thing(force.code)} · {format_cell(force.at)} · {'; '.join(names.describe_members(force))}"
    for spy in names.survey.spies_of(state.code):
        yield f"{names.thing(spy.code)} · {format_cell(spy.at)}"


def turn_text(turn: Turn, *, committed: bool) -> Iterator[str]:
    """Yield the lines that tell the master what happens in a turn, under the names of its stages and ticks."""
    names = Names(master_view(turn.after), master_view(turn.before))
    yield _("{title} · turn {turn}", title=turn.state.title, turn=turn.number)
    tick = 0
    for step in turn.steps:
        if isinstance(step, StageBegan):
            yield ""
            yield describe_step(step, names).upper()
            continue
        if step.tick and step.tick != tick:
            tick = step.tick
            yield _("Tick {tick}:", tick=tick)
        yield _INDENT + _step_line(step, names)
    yield ""
    if committed:
        yield _("Turn {turn} is committed.", turn=turn.number)
    else:
        yield _("Not committed. Add --commit to keep it.")


def _step_line(step: Step, names: Names) -> str:
    """Return a step with its rule, after the states that learn of it if they are few."""
    line = f"{describe_step(step, names)} ({step.rule.removeprefix('realm.')})"
    if 0 < len(step.told) <= _MOST_READERS_LISTED:
        return f"[{' '.join(step.told)}] {line}"
    return line


def states_text(campaign: RealmCampaign, codes: Iterable[str], *, with_passwords: bool = False) -> Iterator[str]:
    """Yield a line for each of these states: who plays it, where it lies, and whether its orders are in."""
    names = Names(master_view(campaign.game))
    missed = missed_orders_by_state(campaign)
    for code in codes:
        state = campaign.game.world.states[code]
        cities = names.survey.cities_of(code)[:_MOST_CITIES_LISTED]
        facts = [names.state(code), state.leader, state.email, " ".join(format_cell(city.at) for city in cities)]
        if state.steward:
            facts.append(_("steward"))
        if state.is_out:
            facts.append(_("eliminated"))
        elif code in campaign.draft.letters:
            facts.append(_("orders are in"))
        else:
            facts.append(_("no orders yet"))
        facts.append(missed.get(code, ""))
        if with_passwords:
            facts.append(f"{_('password')} {state.password}")
        yield _join_facts(facts)
