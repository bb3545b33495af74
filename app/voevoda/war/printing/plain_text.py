"""One reader's paper as plain text, for a script. It needs no Qt."""

from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import LANGUAGES, _, using_language
from voevoda.documents.model import Document
from voevoda.documents.text import as_text
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.printing.print_queue import Choices, PrintItem, PrintQueue


def report_text(campaign: Campaign, faction: str, turn: int | None, *, short: bool, language: str | None) -> str:
    """Return a faction's report of a turn, in this language or else in the faction's."""
    queue = PrintQueue(campaign)
    queue.check_faction(faction, turn)
    choices = _choices(campaign, queue, language)
    reports = queue.compose_items(["short" if short else "packet"], choices, turn, [faction])
    if not reports:  # it has joined since
        raise RefusalError(_("No faction “{typed}” has papers in that turn.", typed=excerpt(faction)))
    return _text_of(reports[0])


def slip_text(campaign: Campaign, person: str, turn: int | None, *, language: str | None) -> str:
    """Return a person's slip of a turn, in this language or else in the faction's."""
    queue = PrintQueue(campaign)
    return _text_of(queue.compose_person_slip(person, _choices(campaign, queue, language), turn))


def _choices(campaign: Campaign, queue: PrintQueue, language: str | None) -> Choices:
    if language is None:
        return queue.choices
    if language not in LANGUAGES:
        raise RefusalError(_("A paper's language is one of these: {languages}.", languages=", ".join(LANGUAGES)))
    return Choices(languages=dict.fromkeys(campaign.game.state.factions, language))


def _text_of(item: PrintItem) -> str:
    assert isinstance(item.content, Document)
    with using_language(item.language):
        return as_text(item.content)
