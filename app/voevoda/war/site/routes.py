"""Which link may ask for what, and what is done round every request."""

import socket
from collections.abc import Callable, Collection
from http import HTTPStatus
from typing import Any, NamedTuple

from flask import Flask, Response, g, make_response, render_template, request
from flask.typing import ResponseReturnValue
from jinja2 import StrictUndefined
from werkzeug.exceptions import HTTPException

from voevoda import __version__
from voevoda.base import wall_clock
from voevoda.base.language import LANGUAGES, _, current_language, set_language
from voevoda.base.paths import bundled_path
from voevoda.site import guards
from voevoda.site.errors import RequestRefusedError
from voevoda.site.server import Server
from voevoda.war.campaign.entries import Role
from voevoda.war.site import cards, counter, photos, reports, tally
from voevoda.war.site.site import Site
from voevoda.war.site.visit import Visit, no_such_page

_HELPERS: tuple[Role, ...] = ("helper",)
_PLAYERS: tuple[Role, ...] = ("faction", "person")
_WRITERS = _HELPERS + _PLAYERS
_EVERYONE: tuple[Role, ...] = ("public", *_WRITERS)

_STATIC_KEPT_SECONDS = 60 * 60
_LANGUAGE_KEPT_SECONDS = 7 * 24 * 60 * 60


class Route(NamedTuple):
    """One thing that can be asked for under a link."""

    method: str
    path: str
    roles: Collection[Role]
    answer: Callable[..., ResponseReturnValue]  # it is given the visit


def _first_page(visit: Visit) -> str:
    if visit.guest.role == "public":
        return reports.public_page(visit)
    return cards.card_page(visit) if visit.guest.role == "helper" else reports.report_page(visit)


ROUTES = (
    Route("GET", "", _EVERYONE, _first_page),
    Route("GET", "/now", _EVERYONE, reports.now),
    Route("GET", "/map", ("public", *_PLAYERS), reports.map_picture),
    Route("GET", "/report/<int:turn>", _PLAYERS, reports.report_page),
    Route("GET", "/orders", _PLAYERS, cards.orders_page),
    Route("GET", "/card", _WRITERS, cards.card_page),
    Route("POST", "/check", _WRITERS, cards.check_line),
    Route("POST", "/cards", _WRITERS, cards.store_cards),
    Route("POST", "/withdraw", _WRITERS, cards.withdraw_card),
    Route("GET", "/tally", _HELPERS, tally.tally_page),
    Route("GET", "/photos", _HELPERS, photos.photos_page),
    Route("POST", "/photos", _HELPERS, photos.store_photo),
    Route("GET", "/counter", _HELPERS, counter.counter_page),
    Route("POST", "/counter/check", _HELPERS, counter.check_deed),
    Route("POST", "/counter", _HELPERS, counter.store_deed),
)


def serve(site: Site, listener: socket.socket) -> Server:
    """Begin to answer requests."""

    def takes_upload(path: str) -> bool:
        token, _slash, rest = path.removeprefix("/").partition("/")
        guest = site.holder.snapshot.guests.get(guards.fingerprint_of(token))
        return rest == "photos" and guest is not None and guest.role == "helper"

    return Server(_application(site), listener, takes_upload)


def _application(site: Site) -> Flask:
    application = Flask(__name__, root_path=str(bundled_path("resources", "site")))
    application.config["SEND_FILE_MAX_AGE_DEFAULT"] = _STATIC_KEPT_SECONDS
    application.config["PROVIDE_AUTOMATIC_OPTIONS"] = False
    application.url_map.merge_slashes = False
    application.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    names: dict[str, Any] = {"_": _, "language": current_language, "version": __version__}
    application.jinja_env.globals.update(names, languages=LANGUAGES)
    for route in ROUTES:
        endpoint = f"{route.method} {route.path}"
        application.add_url_rule(f"/<token>{route.path}", endpoint, _view_of(site, route), methods=[route.method])
    application.before_request(lambda: set_language(_chosen_language() or site.holder.snapshot.language))
    application.after_request(guards.finish)
    # Flask's own handling of a crash would write the link to a log.
    application.register_error_handler(Exception, lambda error: _answer_to_error(site, error))
    return application


def _view_of(site: Site, route: Route) -> Callable[..., Response]:
    def view(token: str, **arguments: object) -> Response:
        time = wall_clock.now()  # before any waiting, so that a queue makes nobody late
        site.holder.catch_up()
        snapshot = site.holder.snapshot
        guest = site.gate.admit(token, snapshot.guests)
        visit = Visit(site, snapshot, guest, token, time)
        g.link = f"/{token}"  # for a way back from a refusal
        if visit.faction:
            set_language(_chosen_language() or snapshot.languages[visit.faction.id] or snapshot.language)
        if route.method == "POST":
            guards.refuse_other_sites()
        if guest.role not in route.roles:
            raise RequestRefusedError(HTTPStatus.FORBIDDEN, _("This link is not for that."))
        site.note_presence(guest, request.remote_addr or "")
        with site.turnstile.inside():
            response = make_response(route.answer(visit, **arguments))
        if request.args.get("lang") in LANGUAGES:
            response.set_cookie("lang", request.args["lang"], max_age=_LANGUAGE_KEPT_SECONDS, samesite="Lax")
        return response

    return view


def _chosen_language() -> str:
    """Return the language that the guest has asked for, now or before, or an empty text."""
    language = request.args.get("lang") or request.cookies.get("lang", "")
    return language if language in LANGUAGES else ""


def _answer_to_error(site: Site, error: Exception) -> ResponseReturnValue:
    if isinstance(error, RequestRefusedError):
        refusal = error
    elif isinstance(error, HTTPException):
        refusal = guards.no_such_link() if request.path == "/" else no_such_page()
    else:
        site.holder.report(error)
        problem = _("Something went wrong on the master's laptop. Look again to see what is stored.")
        refusal = RequestRefusedError(HTTPStatus.INTERNAL_SERVER_ERROR, problem)
    if request.method in ("GET", "HEAD"):
        return render_template("refusal.html", problems=refusal.problems, link=g.get("link")), refusal.status
    return {"problems": refusal.problems}, refusal.status
