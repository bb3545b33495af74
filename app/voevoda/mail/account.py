"""What is needed to reach a mailbox, but for its password. Importing this loads nothing that could connect."""

import re

from msgspec import Struct

from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import _

IMAP_PORT = 993
SMTP_PORT = 465

_SERVER = re.compile(r"(?P<host>[\w-]{1,63}(\.[\w-]{1,63})*)(:(?P<port>[0-9]{1,5}))?")
_HIGHEST_PORT = 65_535


class Server(Struct, frozen=True):
    """A host and a port. This record is part of the file format."""

    host: str
    port: int

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"


class Account(Struct, frozen=True, omit_defaults=True):
    """A mailbox, and the servers that serve it. This record is part of the file format."""

    address: str
    user: str
    imap: Server
    smtp: Server
    folder: str = "INBOX"
    ca_file: str = ""  # certificates that are trusted in place of the system's


def read_server(text: str, usual_port: int) -> Server:
    """Return the server that is written as HOST or HOST:PORT, or refuse the text."""
    written = _SERVER.fullmatch(text.strip())
    port = int(written["port"] or usual_port) if written else 0
    if not written or not 0 < port <= _HIGHEST_PORT:
        problem = _(
            "“{typed}” is not a server. Write it as mail.example.org or mail.example.org:993.", typed=excerpt(text)
        )
        raise RefusalError(problem)
    return Server(written["host"].lower(), port)
