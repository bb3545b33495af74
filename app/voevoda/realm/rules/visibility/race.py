"""What a state may know of the other states' scores (R16.1, R16.2)."""

from voevoda.realm.rules.model.view import Place, Race
from voevoda.realm.rules.model.world import World


def race_for(world: World, reader: str) -> Race:
    """Return a state's share of the score and the largest share, and once the game is over everyone's place."""
    total = sum(state.score for state in world.states.values())
    shares = {code: 100 * state.score // total if total else 0 for code, state in world.states.items()}
    standings = []
    if world.winner:
        ranked = sorted(world.states.values(), key=lambda state: (state.code != world.winner, -state.score))
        standings = [
            Place(state.code, state.name, state.leader, state.score, shares[state.code], state.title, state.is_out)
            for state in ranked
        ]
    return Race(shares[reader], max(shares.values()), tuple(standings))
