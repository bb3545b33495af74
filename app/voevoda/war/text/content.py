"""The kinds of thing that War puts on paper, with no layout yet."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from voevoda.base.language import _
from voevoda.documents.model import Document, Heading, Line
from voevoda.documents.text import texts_in
from voevoda.maps.model.board import Place
from voevoda.maps.model.grid import Cell
from voevoda.war.rules.visibility.view import Report, Route, View

if TYPE_CHECKING:
    from voevoda.war.rules.abilities.sketch import Sketch

MOST_BOXES_ACROSS = 5  # on a card; more than these make another tier


def heading_for(view: View, what: str, faction: str | None = None) -> Heading:
    """Return the heading of a faction's paper, or of one for everyone if no faction is given."""
    reader = view.factions[faction] if faction else None
    whose = str(reader.name) if reader else _("For everyone")
    return Heading(whose, what, str(view.title), reader)


def heading_for_person(view: View, what: str, person: str) -> Heading:
    """Return the heading of a person's own paper, which bears the faction's shield."""
    reader = view.people[person]
    faction = view.factions[reader.faction]
    return Heading(str(reader.name), f"{what} · {faction.name}", str(view.title), faction)


def heading_of_report(report: Report, what: str) -> Heading:
    """Return the heading of a paper that is made from a report.

    If secrets are the owner's, a faction's paper tells more than most of its people may know (L4), and it says so.
    """
    if report.person:
        return heading_for_person(report.view, what, report.person)
    if has_secrets_within(report):
        what += " · " + _("for the leader only")
    return heading_for(report.view, what, report.faction)


def has_secrets_within(report: Report) -> bool:
    """Return whether any of a faction's people is kept from the secrets of the others (L4)."""
    view = report.view
    people = (person for person in view.people.values() if person.faction == report.faction and not person.gone)
    return view.rules.settings.secrets == "owner" and any(not person.leader for person in people)


def title_for_turn(what: str, view: View) -> str:
    """Return a paper's title, followed by the turn in which it is to be used."""
    return f"{what} · " + _("turn {turn}", turn=view.turn)


class Figure(NamedTuple):
    """What a map on paper shows."""

    view: View
    routes: tuple[Route, ...] = ()
    battles: tuple[Place, ...] = ()
    faction: str | None = None  # whose part is shown if the whole map is too large


class Diagram(NamedTuple):
    """The zone of an ability, as its card shows it."""

    sketch: "Sketch"
    lit: frozenset[Cell]


class Way(NamedTuple):
    """A sector to which a unit can move."""

    code: str
    name: str
    beyond: str  # the codes of the sectors to which it can go on


class Ways(NamedTuple):
    """An order card's table of moves."""

    heading: str
    beyond_heading: str
    rows: Sequence[Way]


class CardFace(NamedTuple):
    """One card. Whatever is empty is left to a pencil."""

    title: str
    name: str
    facts: Sequence[str]
    boxes: Sequence[str] = ()  # the headings of the boxes to write in
    rows: int = 1  # in each box
    notes: Sequence[Sequence[Line]] = ()  # ever shorter versions, of which the first that fits is printed
    spare_boxes: int = 0  # how many of the last boxes are only for actions that an operation may add
    ways: Ways | None = None
    diagram: Diagram | None = None  # it stays last, since digests leave the last field out


class Deck(NamedTuple):
    """Cards to cut out, and how many of them a page holds."""

    heading: Heading
    faces: Sequence[CardFace]
    columns: int = 2
    rows: int = 4


class Tick(NamedTuple):
    """One box of a tick card, and the words beside it."""

    action: str  # as it would be typed, in English
    label: str  # what a player would write: a sector's code, a verb, or both
    name: str = ""  # of that sector
    is_move: bool = False


class TickPhase(NamedTuple):
    """The boxes of which a player ticks one."""

    headings: Sequence[str]  # ever shorter versions, of which the first that fits is printed
    ticks: Sequence[Tick]


class TickFace(NamedTuple):
    """One tick card."""

    title: str  # the unit's code
    name: str
    turn: int
    when: str  # the turn and the deadline, in words
    facts: Sequence[str]
    phases: Sequence[TickPhase]


class TickDeck(NamedTuple):
    """A faction's tick cards."""

    heading: Heading
    faces: Sequence[TickFace]
    secret: str = ""  # the campaign's, with which the cards' codes are signed


class Poster(NamedTuple):
    """The public map, for the wall."""

    heading: Heading
    figure: Figure
    across: int = 1  # its width in pages


class WallTokens(NamedTuple):
    """Tokens and shields to cut out and pin on the wall map."""

    heading: Heading
    figure: Figure


WarDocument = Document[Figure]
Content = WarDocument | Deck | TickDeck | Poster | WallTokens


def printed_texts(content: Content) -> Iterator[str]:
    """Yield all the words that a paper may show, in the language in use. A name on its map may yet find no room."""
    yield content.heading.whose
    yield content.heading.subtitle
    match content:
        case Deck():
            for face in content.faces:
                yield from (face.title, face.name, *face.facts)
                yield from (str(line) for version in face.notes for line in version)
                if face.ways:
                    yield from (f"{way.code} {way.name} {way.beyond}" for way in face.ways.rows)
        case TickDeck():
            for card in content.faces:
                yield from (card.title, card.name, *card.facts)
                yield from (f"{tick.label} {tick.name}" for phase in card.phases for tick in phase.ticks)
        case WallTokens():
            view = content.figure.view
            yield from view.tokens
            yield from (str(view.rules.kinds[token.kind].name) for token in view.tokens.values())
        case Poster():
            yield from _texts_on_map(content.figure.view)
        case Document():
            yield from texts_in(content)
            if content.figure:
                yield from _texts_on_map(content.figure.view)


def _texts_on_map(view: View) -> Iterator[str]:
    for code, sector in view.board.sectors.items():
        yield code
        yield str(sector.name)
    yield from view.tokens
    yield from (str(faction.name) for faction in view.factions.values() if not faction.retired)
