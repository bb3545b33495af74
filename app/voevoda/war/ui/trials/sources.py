"""The positions that the ways into the trial offer. Each function is slow, and is for another thread."""

from voevoda.base.language import _
from voevoda.maps.model.editable_map import EditableMap
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.relocation import Relocation
from voevoda.war.rules.model.state import Game
from voevoda.war.ui.new_campaign.answers import GuidedStartAnswers
from voevoda.war.ui.trials.ground import ReadyStart, TrialSource, ground_of

# A secret scatters the kit. With the same one each time, two trials of a map differ only in what the master changed.
_SECRET_OF_A_BARE_MAP = "trial"


def running_campaign(campaign: Campaign) -> TrialSource:
    """Return a campaign as its current turn begins."""
    game = campaign.game

    def about() -> str:
        return _("The campaign from turn {turn} on, without the cards that are handed in.", turn=game.state.turn)

    return TrialSource(ground_of(game, EditableMap.from_board(game.board, campaign.geometry())), "campaign", about)


def campaign_on_edited_map(relocation: Relocation) -> TrialSource:
    """Return a campaign as it would be if its edited map were applied with the suggested answers."""
    game = relocation.suggested_game()
    has_questions = bool(relocation.questions)

    def about() -> str:
        text = _("The campaign from turn {turn} on, on the map as you have edited it.", turn=game.state.turn)
        if has_questions:
            text += " " + _("What stood in a split or deleted sector goes to the safest place.")
        return text

    return TrialSource(ground_of(game, relocation.new_map), "campaign", about)


def new_campaign(game: Game, editable_map: EditableMap) -> TrialSource:
    """Return the game that the guided start would make."""
    ground = ground_of(game, editable_map)
    return TrialSource(ground, "new campaign", lambda: _("The new campaign, as you have set it up so far."))


def bare_map(editable_map: EditableMap) -> TrialSource:
    """Return the games that would begin on a map if the guided start were only told which set of rules to take."""
    answers = GuidedStartAnswers(secret=_SECRET_OF_A_BARE_MAP)
    answers.use_map(editable_map)
    starts = []
    for ready in answers.sets:
        answers.choose_set(ready)
        starts.append(ReadyStart(ready.name, answers.make_game()))
    ground = ground_of(starts[0].game, answers.editable_map)
    return TrialSource(
        ground, "bare map", lambda: _("This map, with a faction in each province and the usual kit."), starts
    )
