"""Score, titles, elimination and victory (R3.2, R16.1, R16.2)."""

from fractions import Fraction

from voevoda.realm.rules.model import formulas, steps
from voevoda.realm.rules.model.editor import WorldEditor
from voevoda.realm.rules.model.rules import COINS
from voevoda.realm.rules.model.survey import Survey
from voevoda.realm.rules.model.world import Caravan, City, State, Unit


def score_of(survey: Survey, code: str) -> steps.Scored:
    """Return a state's score as it stands, with what it is made of (R16.1)."""
    state = survey.world.states[code]
    holders: list[City | Caravan | Unit] = [
        *survey.cities_of(code),
        *survey.caravans_of(code),
        *_units_of(survey, code),
    ]
    money = state.treasury + sum(holder.goods.get(COINS, 0) for holder in holders)
    people = survey.people_of(code)
    technologies = len(state.known)
    return steps.Scored(people, money, technologies, formulas.score(people, money, technologies))


def _units_of(survey: Survey, code: str) -> list[Unit]:
    return [member for member in survey.units_and_ships_of(code) if isinstance(member, Unit)]


def eliminate_beaten_states(editor: WorldEditor) -> None:
    """Put out each state that has neither a city nor a unit. Its ships, caravans and spies go with it (R3.2)."""
    for code, state in editor.world.states.items():
        if state.is_out or editor.cities_of(code) or _units_of(editor, code):
            continue
        for record in (*editor.units_and_ships_of(code), *editor.caravans_of(code), *editor.movers(code)):
            editor.drop(record)
        editor.update(state, is_out=True, treasury=0, score=Fraction(0))
        editor.record_step("R3.2", steps.Eliminated(code), code, *state.stances)


def score_and_judge(editor: WorldEditor) -> None:
    """Score each state that is in the game, award titles, and declare a winner if there is one (R16.1, R16.2)."""
    living = [state for state in editor.world.states.values() if not state.is_out]
    if not living:
        return
    for state in living:
        step = score_of(editor, state.code)
        editor.update(state, score=step.score)
        editor.record_step("R16.1", step, state.code)
    total = Fraction(sum(state.score for state in living))
    if editor.world.turn >= editor.rules.victory.from_turn:
        for state in living:
            _award_title(editor, state, total)

    leader = max(living, key=lambda state: _rank_of(editor, state))
    if victory := _victory_of(editor, leader, len(living), total):
        editor.update(editor.world, winner=leader.code)
        editor.record_step("R16.2", steps.Won(leader.code, leader.name, victory), *editor.world.states)


def _has_share(state: State, percent: int, total: Fraction) -> bool:
    return 100 * state.score >= percent * total


def _award_title(editor: WorldEditor, state: State, total: Fraction) -> None:
    """Give a state the title that its share earns. A title is for life."""
    title = len([percent for percent in editor.rules.victory.titles if _has_share(state, percent, total)])
    if title > state.title:
        editor.update(state, title=title)
        editor.record_step("R16.2", steps.Titled(title), state.code)


def _rank_of(editor: WorldEditor, state: State) -> tuple[Fraction, int, int]:
    """Return the key by which the greatest state leads: its score, then its people if they count, then a lot."""
    people = editor.people_of(state.code) if editor.rules.victory.ties_by_people else 0
    return state.score, people, editor.lot("lead", state.code)


def _victory_of(editor: WorldEditor, leader: State, survivors: int, total: Fraction) -> steps.Victory | None:
    rules = editor.rules.victory
    world = editor.world
    if survivors == 1 and len(world.states) > 1:
        return "survival"
    if world.turn >= rules.from_turn and _has_share(leader, rules.share, total):
        return "share"
    if world.turn >= rules.last_turn:
        return "lead"
    return None
