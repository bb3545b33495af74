"""The commands that are the same under any rules."""

from pathlib import Path

from voevoda.campaign.check import find_damage
from voevoda.campaign.opening import open_campaign
from voevoda.cli.saying import say
from voevoda.game.refusal import RefusalError
from voevoda.language import _, ngettext


def undo(game: Path) -> None:
    with open_campaign(game) as campaign:
        entered = bool(campaign.draft.acts)
        campaign.undo_commit()
        say([_("Back at turn {turn}, with all that was entered in it.", turn=campaign.turn)])
        if entered:
            say([_("What was entered for turn {turn} will return after the next commit.", turn=campaign.turn + 1)])


def redo(game: Path) -> None:
    with open_campaign(game) as campaign:
        campaign.redo_commit()
        say([_("Turn {turn} is committed.", turn=campaign.turn - 1)])


def check(game: Path) -> None:
    with open_campaign(game) as campaign:
        if problems := list(find_damage(campaign)):
            raise RefusalError(*problems)
        say(
            [
                ngettext(
                    "{file} is sound: {n} turn played.",
                    "{file} is sound: {n} turns played.",
                    campaign.turn - 1,
                    file=game,
                )
            ]
        )
