"""Reads order files: a line a card."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from voevoda.game.refusal import RefusalError
from voevoda.game.text import read_text
from voevoda.language import _
from voevoda.war.cards import Card
from voevoda.war.grammar import Reader, UnreadableError
from voevoda.war.state import Game

MOST_CARDS = 100_000


class Line(NamedTuple):
    place: str
    text: str
    card: Card
    retyped: tuple[tuple[str, str], ...]


class Orders(NamedTuple):
    lines: list[Line]
    problems: list[str]


def read_orders(game: Game, paths: Iterable[Path]) -> Orders:
    reader, orders = Reader(game), Orders([], [])
    for path in paths:
        lines = read_text(path).split("\n")
        if sum(map(bool, lines)) > MOST_CARDS:
            raise RefusalError(_("{file}: more than the limit of {limit} cards.", file=path, limit=MOST_CARDS))
        for number, text in enumerate(lines, start=1):
            place = _("{file}, line {line}", file=path, line=number)
            try:
                if reading := reader.line(text):
                    orders.lines.append(Line(place, text.strip(), *reading))
            except UnreadableError as error:
                problem = _("{place}, column {column}: {cause}", place=place, column=error.start + 1, cause=error.cause)
                orders.problems.append(problem)
    return orders
