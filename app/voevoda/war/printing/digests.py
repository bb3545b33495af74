"""Digests of what a paper's reader sees, which tell whether a correction has changed the paper.

They are stored in campaigns, so the same paper must always give the same digest.
"""

import hashlib

import msgspec

from voevoda.base.language import LEFT_TO_RIGHT_MARK
from voevoda.documents.model import Document
from voevoda.war.rules.visibility.view import Wall
from voevoda.war.text.content import Content, Deck, Figure, TickDeck


def digest_of_wall(wall: Wall) -> str:
    """Return the digest of a checklist, which is that of the wall map that it leads to."""
    return _digest(wall)


def digest_of_content(content: Content) -> str:
    """Return the digest of a paper's words, and of what its map shows."""
    if isinstance(content, Deck):
        return _digest([_without_diagrams(content), None])
    if isinstance(content, TickDeck):
        return _digest([content.heading, content.faces])
    words: tuple[object, ...] = content._replace(figure=None)  # type: ignore[arg-type]
    if isinstance(content, Document):
        words = words[:-1]  # a new link corrects no paper
    drawn = _as_drawn(content.figure) if content.figure else None
    return _digest([words, drawn])


def _digest(value: object) -> str:
    # The invisible marks around a Hebrew or Arabic name are no part of what a paper tells.
    data = msgspec.json.encode(value).replace(LEFT_TO_RIGHT_MARK.encode(), b"")
    return hashlib.sha256(data).hexdigest()


def _without_diagrams(deck: Deck) -> Deck:
    """Drop each face's last field, its diagram, which order cards do not use and stored digests do not have."""
    return deck._replace(faces=[face[:-1] for face in deck.faces])  # type: ignore[misc]


def _as_drawn(figure: Figure) -> object:
    """Return only those parts of a figure's view that are painted."""
    view = figure.view
    counties = {
        code: (county.holder, county.fort, county.seen, county.pillage_due) for code, county in view.counties.items()
    }
    return view.board.edition, counties, view.tokens, figure.routes, figure.battles, *view.items.items()
