"""The papers for the map on the wall: the public map itself, its tokens, and the checklist that keeps it up to date."""

from voevoda.base.language import _
from voevoda.documents.model import Document, Heading, Line, Section, non_empty_sections, title_after_turn
from voevoda.war.rules.visibility.view import Token, View, Wall
from voevoda.war.text.content import Figure, Poster, WallTokens, WarDocument, heading_for
from voevoda.war.text.names import Names


def public_map(view: View, across: int = 1) -> Poster:
    """Return the public map on one page, or as a poster that is this many pages across."""
    title = _("Public map") if across == 1 else _("Poster")
    return Poster(_heading(view, title), Figure(view), across)


def wall_tokens(view: View) -> WallTokens:
    """Return the tokens and shields to pin on the wall map."""
    return WallTokens(_heading(view, _("Wall tokens")), Figure(view))


def wall_checklist(view: View, was: Wall, since: int | None) -> WarDocument:
    """Return the changes that bring the wall from what it `was` to this public view.

    `since` is the turn of the last checklist, or None if the wall is empty.
    """
    now = Wall.of(view)
    sections = non_empty_sections(*_token_sections(Names(view), was, now), *_county_sections(view, was, now))
    if since is None:
        summary = [Line(_("From an empty wall map."))]
    else:
        last_title = title_after_turn(_("Wall checklist"), since)
        summary = [Line(_("From the last checklist: “{title}”.", title=last_title))]
    if was.edition and was.edition != now.edition:
        summary.append(Line(_("The map itself has been redrawn: print the public map again.")))
    if not sections:
        summary.append(Line(_("Nothing changes on the wall.")))
    return Document(_heading(view, _("Wall checklist")), summary, figure=None, sections=sections)


def _heading(view: View, title: str) -> Heading:
    return heading_for(view, title_after_turn(title, view.turn - 1))


def _task(subject: str, change: str) -> Line:
    return Line(change, lead=subject, has_tick_box=True)


def _token_sections(names: Names, was: Wall, now: Wall) -> list[Section]:
    """Return the tokens to take off, to move and to put on.

    A token that goes is only "taken off", because whether its unit fell, hid or embarked is a secret.
    """
    take_off = []
    for code, old in was.tokens.items():
        if not _looks_same(old, now.tokens.get(code)):
            take_off.append(_task(code, f"{names.sector(old.at)} · {_look(old, names)}"))
    move = []
    put_on = []
    for code, token in now.tokens.items():
        if not _looks_same(token, was.tokens.get(code)):
            put_on.append(_task(code, f"→ {names.sector(token.at)} · {_look(token, names)}"))
        elif was.tokens[code].at != token.at:
            route = f"{was.tokens[code].at} → {names.sector(token.at)}"
            move.append(_task(code, f"{route} · {names.faction(token.faction)}"))
    return [
        Section(_("Take off"), take_off, small=True),
        Section(_("Move"), move, small=True),
        Section(_("Put on"), put_on, small=True),
    ]


def _looks_same(token: Token, other: Token | None) -> bool:
    return other is not None and other.faction == token.faction and other.kind == token.kind


def _look(token: Token, names: Names) -> str:
    return f"{names.kind(token.kind)}, {names.faction(token.faction)}"


def _county_sections(view: View, was: Wall, now: Wall) -> list[Section]:
    """Return the counties to recolour, and the forts to change."""
    names = Names(view)
    recolour = []
    forts = []
    for code in view.board.counties:
        holder = now.holders.get(code)
        if holder != was.holders.get(code):
            recolour.append(_task(names.sector(code), f"→ {names.faction(holder)}"))
        fort = now.forts.get(code)
        # An empty wall has no edition. Its map is yet to be printed, and will show the forts.
        if was.edition and fort != was.forts.get(code):
            forts.append(_task(names.sector(code), f"→ {fort or _('no fort')}"))
    return [Section(_("Recolour"), recolour, small=True), Section(_("Forts"), forts, small=True)]
