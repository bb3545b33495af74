"""What the master should be told before a turn is committed."""

from collections.abc import Iterable

from voevoda.base.errors import excerpt
from voevoda.base.language import _, ngettext
from voevoda.war.campaign.draft import Draft
from voevoda.war.campaign.wording import describe_doubted_photos, describe_second_cards
from voevoda.war.rules.model.rulings import SentBack
from voevoda.war.rules.model.turn import Turn
from voevoda.war.text.names import Names, comma_list

_LONGEST_LIST = 160  # characters


def sent_back_warning(turn: Turn) -> str:
    """Return a sentence that lists the cards to be rewritten, or an empty string if there are none."""
    heads = [question.box.head for question in turn.questions if isinstance(question, SentBack)]
    if not heads:
        return ""
    return _("First send these cards back to be rewritten: {units}.", units=_short_list(heads))


def table_warnings(draft: Draft, turn: Turn, names: Names) -> list[str]:
    """Return a sentence for each battle that was fought on a table, and whose result was not sent back."""
    if not draft.tables:
        return []
    from voevoda.war.campaign.tabletop_battles import battles_awaiting_ruling  # shapely is slow to load

    titles = [names.battle(battle.place) for battle in battles_awaiting_ruling(draft, turn)]
    return [
        _("{battle}: what was done at its table is not sent back, and does not count.", battle=title)
        for title in titles
    ]


def loose_ends(draft: Draft, turn: Turn, names: Names) -> list[str]:
    """Return a sentence each on missing cards, doubtful and late cards, open questions and lapsed rulings."""
    warnings = describe_second_cards(draft, names)
    for sentence in describe_doubted_photos(draft):
        warnings.append(f"{sentence} {_('A card that is not settled does not count.')}")
    if turn.units_without_cards:
        warnings.append(_("No card, so waiting: {units}.", units=_short_list(turn.units_without_cards)))
    if draft.doubts:
        warnings.append(_("Still marked to come back to: {units}.", units=_short_list(draft.doubts)))
    if draft.left:
        warnings.append(f"{_('Late, and left out:')} {_short_list(draft.left)}.")
    if count := len(turn.questions):
        warnings.append(
            ngettext("{n} question gets its default answer.", "{n} questions get their default answers.", count)
        )
    if count := len(turn.unused_rulings):
        warnings.append(ngettext("{n} ruling no longer applies.", "{n} rulings no longer apply.", count))
    return warnings


def _short_list(codes: Iterable[str]) -> str:
    return excerpt(comma_list(codes), _LONGEST_LIST)
