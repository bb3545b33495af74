"""What every request must pass, and what every answer carries."""

import gzip
from collections.abc import Mapping
from hashlib import sha256
from http import HTTPStatus
from typing import TypeVar

import msgspec
from flask import Response, request

from voevoda.base.language import _
from voevoda.site import limits
from voevoda.site.errors import RequestRefusedError

T = TypeVar("T")

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "X-Robots-Tag": "noindex",
    "Cross-Origin-Resource-Policy": "same-origin",
}
_SMALLEST_COMPRESSED = 500  # bytes
_COMPRESSED_TYPES = ("text/html", "text/css", "text/javascript", "application/json", "image/svg+xml")


def fingerprint_of(token: str) -> bytes:
    """Return what a link is looked up by. How long that takes then tells nothing of any real link."""
    return sha256(token.encode(errors="replace")).digest()


class Gate:
    """Finds who holds a link, slows guessing, and counts each holder's requests."""

    def __init__(self) -> None:
        self._counts = limits.MinuteCounts()
        self._used: set[tuple[str, bytes]] = set()  # the devices that have come with each good link

    def admit(self, token: str, holders: Mapping[bytes, T]) -> T:
        """Return who holds the present request's link, or refuse it. They are listed by their fingerprints."""
        device = request.remote_addr or ""
        fingerprint = fingerprint_of(token)
        # A guesser must not be told a right guess from a wrong one. A link that it has used before is no guess.
        is_guessing = self._counts.count(("wrong links", device)) >= limits.MOST_WRONG_LINKS
        if is_guessing and (device, fingerprint) not in self._used:
            raise _too_often()
        holder = holders.get(fingerprint)
        if holder is None:
            self._counts.add(("wrong links", device), fingerprint)
            raise no_such_link()
        self._used.add((device, fingerprint))
        self._count(("requests", device, fingerprint), limits.MOST_REQUESTS)
        return holder

    def count_sending(self, token: str) -> None:
        """Count a request that is to store something, and refuse it if there have been too many."""
        self._count(("sendings", request.remote_addr, fingerprint_of(token)), limits.MOST_SENDINGS)

    def _count(self, asker: tuple[object, ...], limit: int) -> None:
        if self._counts.count(asker) >= limit:
            raise _too_often()
        self._counts.add(asker)


def no_such_link() -> RequestRefusedError:
    """Return the refusal for a link that never was, or that is withdrawn. The two are not told apart."""
    return RequestRefusedError(HTTPStatus.NOT_FOUND, _("This link does not work. Ask the master for your QR code."))


def _too_often() -> RequestRefusedError:
    return RequestRefusedError(HTTPStatus.TOO_MANY_REQUESTS, _("Too many requests. Wait a minute, and try again."))


def refuse_other_sites() -> None:
    """Refuse a request that another site's page has made a browser send."""
    own_origin = request.host_url.removesuffix("/")
    is_foreign = request.headers.get("Origin", own_origin) != own_origin
    if is_foreign or request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin":
        raise RequestRefusedError(HTTPStatus.FORBIDDEN, _("Only this site's own pages can send to it."))


def require_type(media_type: str) -> None:
    """Refuse a body of any other type. Another site's form cannot send this one."""
    if request.mimetype != media_type:
        problem = _("The request must be of the type {type}.", type=media_type)
        raise RequestRefusedError(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, problem)


def read_json(record_type: type[T]) -> T:
    """Return the present request's body as a record, or refuse it."""
    require_type("application/json")
    if (request.content_length or 0) > limits.LARGEST_BODY:
        problem = _("The request is larger than the limit of {size} KB.", size=limits.LARGEST_BODY // limits.KILOBYTE)
        raise RequestRefusedError(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, problem)
    try:
        return msgspec.json.decode(request.get_data(), type=record_type)
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        raise RequestRefusedError(
            HTTPStatus.BAD_REQUEST, _("The request cannot be read: {cause}", cause=error)
        ) from None


def finish(response: Response) -> Response:
    """Add the protective headers to an answer, and compress it."""
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    if response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
        response.headers["Retry-After"] = "60"
    if response.mimetype in _COMPRESSED_TYPES and response.status_code == HTTPStatus.OK:
        response.direct_passthrough = False
        data = response.get_data()
        response.vary.add("Accept-Encoding")
        if len(data) >= _SMALLEST_COMPRESSED and request.accept_encodings["gzip"]:
            response.set_data(gzip.compress(data, compresslevel=6, mtime=0))
            response.content_encoding = "gzip"
    return response
