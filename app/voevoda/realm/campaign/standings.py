"""Each state's score and its parts, turn by turn."""

from voevoda.base import progress
from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.realm.rules.model.survey import Survey
from voevoda.realm.rules.turn.victory import scored

Standing = dict[str, dict[str, int]]  # by measure and state

MEASURES = ("score", "people", "money", "technologies")


class Standings:
    def __init__(self, campaign: RealmCampaign) -> None:
        self._campaign = campaign
        self._kept: dict[int, Standing] = {}  # by the commit that opened a turn

    def by_turn(self) -> list[Standing]:
        """From the opening position, which has the states that played the first turn."""
        campaign = self._campaign
        return [
            _standing(Survey(campaign.game_at(1))),
            *map(self._at, progress.track([campaign.opening_of(turn) for turn in range(2, campaign.turn + 1)])),
        ]

    def _at(self, opening: int) -> Standing:
        if opening not in self._kept:
            self._kept[opening] = _standing(Survey(self._campaign.log.game(opening)))
        return self._kept[opening]


def _standing(survey: Survey) -> Standing:
    scores = {code: scored(survey, code) for code, one in survey.world.states.items() if not one.is_out}
    return {measure: {code: int(getattr(one, measure)) for code, one in scores.items()} for measure in MEASURES}
