"""Each state's score and its parts, turn by turn."""

from voevoda.base import progress
from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.realm.rules.model.game import Game
from voevoda.realm.rules.model.survey import Survey
from voevoda.realm.rules.turn.victory import score_of

Standing = dict[str, dict[str, int]]  # by measure, and then by state


class Standings:
    """Works out how the states stood after each turn, and remembers it, since reading every turn is slow."""

    def __init__(self, campaign: RealmCampaign) -> None:
        self._campaign = campaign
        self._by_commit: dict[int, Standing] = {}

    def by_turn(self) -> list[Standing]:
        """Return the standing before the first turn, of the states that played it, and then that after each turn."""
        campaign = self._campaign
        standings = [_standing_in(campaign.game_at(1))]
        commits = [campaign.opening_of(turn) for turn in range(2, campaign.turn + 1)]
        for commit in progress.track(commits):
            if commit not in self._by_commit:
                self._by_commit[commit] = _standing_in(campaign.log.game(commit))
            standings.append(self._by_commit[commit])
        return standings


def _standing_in(game: Game) -> Standing:
    survey = Survey(game)
    scores = {code: score_of(survey, code) for code, state in game.world.states.items() if not state.is_out}
    return {
        "score": {code: int(score.score) for code, score in scores.items()},
        "people": {code: score.people for code, score in scores.items()},
        "money": {code: score.money for code, score in scores.items()},
        "technologies": {code: score.technologies for code, score in scores.items()},
    }
