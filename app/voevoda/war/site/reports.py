"""The pages that are only read: a player's reports, the public page, and their maps."""

from typing import NamedTuple

from flask import Response, request

from voevoda.base.language import _
from voevoda.documents.model import Line
from voevoda.war.printing.digests import digest_of_content
from voevoda.war.rules.visibility.person_secrecy import person_report
from voevoda.war.rules.visibility.view import Report
from voevoda.war.site.cards import figure_of
from voevoda.war.site.desks import desk_of, holdings_of
from voevoda.war.site.visit import Visit, no_such_page
from voevoda.war.text.chronicle import chronicle
from voevoda.war.text.content import Figure, WarDocument
from voevoda.war.text.names import Names
from voevoda.war.text.person_slip import person_slip
from voevoda.war.text.report import compose_report, describe_purse

_MARK_LENGTH = 16
_PICTURE_KEPT_SECONDS = 3 * 24 * 60 * 60


class _News(NamedTuple):
    """All that one player may read of one turn."""

    known: Report
    own: Report | None  # for a person, the part of it that is their own

    @property
    def figure(self) -> Figure:
        report = self.known
        return Figure(report.view, report.routes, tuple(battle.place for battle in report.battles), report.faction)

    def documents(self) -> list[WarDocument]:
        """Return a person's slip, and the faction's report if the reader may know it."""
        slip = [person_slip(self.own)] if self.own else []
        return slip if self.known is self.own else [*slip, compose_report(self.known)]


def _news_of(visit: Visit, turn: int) -> _News | None:
    """Return a player's news of a turn, or None if they did not play it for their present faction."""
    assert visit.faction is not None
    if not 0 <= turn < visit.snapshot.turn:
        raise no_such_page()
    faction = visit.faction.id
    sources = visit.site.played(visit.snapshot, turn)
    if not sources.has_played(faction):
        return None
    if visit.guest.role == "faction":
        return _News(sources.report(faction), None)
    person = visit.guest.id
    if person not in sources.people or sources.people[person].faction != faction:
        return None
    own = sources.own_report(person)
    if sources.after.knows_only_own(person):
        return _News(own, own)
    return _News(person_report(sources.after, sources.report(faction), person), own)


def report_page(visit: Visit, turn: int | None = None) -> str:
    """Return a player's report of a turn, by default the last, under their purse as it is now."""
    last_turn = visit.snapshot.turn - 1
    if turn is None:
        turn = last_turn
    news = _news_of(visit, turn)
    return visit.render(
        "report.html",
        shown_turn=turn,
        last_turn=last_turn,
        purse=_purse_lines(visit),
        documents=news.documents() if news else [],
        news=_news_mark(visit),
        map=visit.site.maps.page_map(news.figure) if news else None,
    )


def _purse_lines(visit: Visit) -> list[Line]:
    report = holdings_of(visit).report
    names = Names(report.view)
    if not names.rules.settings.treasuries:
        return []
    leads = {report.person: _("Your purse now:")} | {"": _("The treasury now:")}
    return [
        Line(describe_purse(report.purses[key], names), lead) for key, lead in leads.items() if key in report.purses
    ]


def _public_document(visit: Visit) -> WarDocument:
    bulletin = visit.site.bulletin(visit.snapshot)
    return chronicle(bulletin)._replace(figure=Figure(bulletin.view))


def public_page(visit: Visit) -> str:
    """Return the map and the chronicle as the last turn left them, as the public window does."""
    document = _public_document(visit)
    assert document.figure is not None
    page_map = visit.site.maps.page_map(document.figure)
    return visit.render("public.html", document=document, map=page_map, news=_news_mark(visit))


def _news_mark(visit: Visit) -> str:
    """Return a text that is another whenever the guest's news of the last turn is, as after a correction."""

    def work_out() -> str:
        if visit.guest.role == "public":
            return digest_of_content(_public_document(visit))[:_MARK_LENGTH]
        news = _news_of(visit, visit.snapshot.turn - 1)
        return "".join(digest_of_content(document)[:_MARK_LENGTH] for document in news.documents()) if news else "none"

    return visit.site.worked_out(visit.snapshot, ("news", visit.guest, visit.snapshot.opening), work_out)


def now(visit: Visit) -> dict[str, object]:
    """Return what an open page asks for now and then: the turn and the clock."""
    news = _news_mark(visit) if visit.guest.role != "helper" else ""
    return {"turn": visit.snapshot.turn, "clock": visit.clock._asdict(), "news": news}


def map_picture(visit: Visit) -> Response:
    """Return the land of the guest's own map: of a turn's report if one is named, and otherwise as it is now."""
    figure: Figure | None
    turn = request.args.get("turn", type=int)
    if visit.guest.role == "public":
        figure = Figure(visit.site.bulletin(visit.snapshot).view)
    elif turn is None:
        figure = figure_of(desk_of(visit))
    else:
        news = _news_of(visit, turn)
        figure = news.figure if news else None
    if figure is None:
        raise no_such_page()
    response = Response(visit.site.maps.picture(figure), mimetype="image/webp")
    response.headers["Cache-Control"] = f"private, max-age={_PICTURE_KEPT_SECONDS}"
    return response
