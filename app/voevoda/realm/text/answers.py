"""The short answers that go to whoever has written. Anyone can forge an address, so they tell no state's secrets."""

from datetime import datetime
from typing import NamedTuple

from voevoda.base.language import _
from voevoda.realm.rules.model.world import World
from voevoda.realm.text.deadline import describe_lateness


class Answer(NamedTuple):
    subject: str
    text: str


def _answer(world: World, subject: str, *paragraphs: str) -> Answer:
    return Answer(f"{world.name}: {subject}", "\n\n".join([str(world.title), *paragraphs]) + "\n")


def letter_refused(world: World, cause: str) -> Answer:
    """Return the answer that tells why a letter is not taken."""
    return _answer(
        world, _("your letter is not taken"), cause, _("It has changed nothing. Mend it, and send it again.")
    )


def letter_came(world: World) -> Answer:
    """Return the receipt for an address that is not the state's own."""
    text = _("Your letter has come. Checks and reports go only to the address that the state has in the game.")
    return _answer(world, _("your letter has come"), text)


def letter_outdated(world: World) -> Answer:
    """Return the answer to orders that are older than those that stand."""
    text = _("Orders with a later date stand. If these are your newest, check your clock, and send them again.")
    return _answer(world, _("your letter is not taken"), text)


def letter_late(world: World, deadline: datetime) -> Answer:
    """Return the answer to orders that have come after the deadline."""
    return _answer(world, _("your orders are late"), describe_lateness(deadline))


def late_letter_taken(world: World) -> Answer:
    """Return the news that late orders count."""
    return _answer(
        world, _("your orders are taken"), _("The master has taken your late orders for turn {turn}.", turn=world.turn)
    )


def late_letter_left(world: World) -> Answer:
    """Return the news that late orders do not count."""
    text = _("The master has not taken your late orders for turn {turn}.", turn=world.turn)
    return _answer(world, _("your letter is not taken"), text)


def application_came(world: World) -> Answer:
    """Return the receipt for an application."""
    text = _(
        "Your application has come. When the master admits you, your first report will follow, with your password."
    )
    return _answer(world, _("your letter has come"), text)


def application_declined(world: World) -> Answer:
    """Return the news that an applicant is not admitted."""
    return _answer(world, _("your letter is not taken"), _("The master has turned your application down."))
