"""Runs a site in threads of its own, with waitress, until it is stopped."""

import errno
import logging
import socket
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from threading import Event, Thread
from typing import Any
from wsgiref.types import WSGIApplication

from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import create_server

from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import _
from voevoda.site import limits

_THREADS = 48  # most of them only wait, for the turnstile or for the campaign
_SECONDS_TO_STOP = 2
# A body that is somewhat too long is still read, so that the site can refuse it in the sender's language.
_LARGEST_BODY_READ = limits.MEGABYTE
_TOO_MANY_CONNECTIONS = (
    b"HTTP/1.1 429 Too Many Requests\r\nRetry-After: 5\r\nConnection: close\r\nContent-Length: 0\r\n\r\n"
)


class Server:
    """Listens from when it is made."""

    def __init__(self, site: WSGIApplication, listener: socket.socket, takes_upload: Callable[[str], bool]) -> None:
        """`takes_upload` says whether a path may be sent a large body. It must be quick."""
        # Its messages name the path of a request, and every path is a secret link.
        for name in ("waitress", "waitress.queue"):
            logging.getLogger(name).disabled = True
        self._sockets: dict[int, Any] = {}
        server: Any = create_server(
            site,
            map=self._sockets,
            sockets=[listener],
            ident="Voevoda",
            threads=_THREADS,
            connection_limit=limits.MOST_CONNECTIONS + 10,  # so that one too many is refused, and not left waiting
            channel_timeout=limits.IDLE_SECONDS,
            cleanup_interval=1,
            max_request_header_size=limits.LARGEST_HEADER,
            max_request_body_size=_LARGEST_BODY_READ,
            recv_bytes=1 << 16,
        )
        server.channel_class = self._open_channel
        self._server = server
        self._parser_class = _parser_class(takes_upload)
        self._is_stopping = Event()
        self._thread = Thread(target=self._run, name="site", daemon=True)
        self._thread.start()

    def _open_channel(self, server: Any, connection: socket.socket, address: Any, settings: Any, map: Any) -> None:
        """Take a connection, unless there are too many. The computer itself may have any share of them."""
        devices = [channel.addr[0] for channel in server.active_channels.values()]
        is_own = address[0] == connection.getsockname()[0]
        has_too_many = not is_own and devices.count(address[0]) >= limits.MOST_CONNECTIONS_OF_ONE_DEVICE
        if has_too_many or len(devices) >= limits.MOST_CONNECTIONS:
            with connection, suppress(OSError):
                connection.send(_TOO_MANY_CONNECTIONS)
            return
        HTTPChannel(server, connection, address, settings, map=map).parser_class = self._parser_class

    def _run(self) -> None:
        while not self._is_stopping.is_set():
            wasyncore.loop(timeout=1, map=self._sockets, count=1)
        self._server.task_dispatcher.shutdown(timeout=_SECONDS_TO_STOP)
        wasyncore.close_all(self._sockets)

    def stop(self) -> None:
        """Close every connection, and wait for the threads to end."""
        self._is_stopping.set()
        with suppress(OSError):  # it may have seen the flag and closed already
            self._server.pull_trigger()
        self._thread.join()


def _parser_class(takes_upload: Callable[[str], bool]) -> type[HTTPRequestParser]:
    class Parser(HTTPRequestParser):
        """Allows a large body only on a path that takes one. Any other is refused before it is read."""

        path: str

        def parse_header(self, header_plus: bytes) -> None:
            super().parse_header(header_plus)
            if takes_upload(self.path):
                self.adj = copy(self.adj)
                self.adj.max_request_body_size = limits.LARGEST_UPLOAD

    return Parser


def listen_at(host: str, port: int) -> socket.socket:
    """Return a socket that listens at an address of this computer. Port 0 is any free one."""
    try:
        return socket.create_server((host, port))
    except (OSError, UnicodeError, TypeError) as error:
        if getattr(error, "errno", None) in (errno.EADDRINUSE, errno.EACCES):
            problem = _("Port {port} is taken by another program, or is not allowed. Choose another.", port=port)
        else:
            problem = _("{address} is not an address of this computer.", address=excerpt(host))
        raise RefusalError(problem) from None
