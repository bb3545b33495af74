"""What is stored for cards that come in time, that are taken late, or that are left out."""

from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from voevoda.war.campaign.draft import Draft
from voevoda.war.campaign.entries import CardEntered, CardLeft
from voevoda.war.rules.model.cards import Card

Verdict = Literal["in time", "late", "left"]


def is_already_in(card: Card, draft: Draft) -> bool:
    """Return whether a card says nothing that the turn does not have."""
    earlier = draft.cards.get(card.head)
    if earlier and card.is_form:
        return all(action in earlier.actions for action in card.actions)
    return earlier == card


def count_new(entries: Iterable[CardEntered], draft: Draft) -> int:
    """Return how many of these cards say something that the turn does not have."""
    return len([entry for entry in entries if not is_already_in(entry.card, draft)])


def with_verdict(entries: Iterable[CardEntered], verdict: Verdict, draft: Draft) -> list[CardEntered | CardLeft]:
    """Return what to store for these cards.

    One that is already in keeps its mark, so a sheet that is read again for one new row does not make the rest late.
    """
    edits: list[CardEntered | CardLeft] = []
    for entry in entries:
        if is_already_in(entry.card, draft):
            edits.append(replace(entry, late=entry.card.head in draft.late))
        elif verdict == "left":
            edits.append(CardLeft(entry.text, entry.card, entry.note))
        else:
            edits.append(replace(entry, late=verdict == "late"))
    return edits
