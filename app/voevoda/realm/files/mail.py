"""Gets the text out of whatever a mail program or an editor has saved: text, .eml, an mbox, or a folder of them."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from email import message_from_bytes, policy
from email.message import Message
from email.utils import parseaddr, parsedate_to_datetime
from html.parser import HTMLParser
from pathlib import Path
from typing import NamedTuple

from voevoda.base.errors import RefusalError, unreadable
from voevoda.base.files import LARGEST_FILE, decode, encoding_of, read_bytes
from voevoda.base.language import _

MOST_MAILS = 5000

_SUFFIXES = (".txt", ".eml", ".mbox", ".mbx", "")  # that are looked at in a folder
_HEADERS = re.compile(rb"(?:[!-9;-~]+:.*\n(?:[ \t].*\n)*)+")
_SURE_HEADER = re.compile(rb"(?im)^(from|date|received|mime-version|content-type|subject|message-id):")
_MBOX_LINE = re.compile(rb"(?m)(?:\A|(?<=\n\n))From \S+.*\n(?=[!-9;-~]+:)")
_INVISIBLE = re.compile("[\u200b-\u200f\u202a-\u202e\u2060\u00ad]|<mailto:[^<>\\s]{1,300}>")
_SAVED_HEADERS = re.compile(r"(?i)(?:(?:from|to|cc|date|sent|subject|от|кому|копия|дата|отправлено|тема):\s*.*\n+){2,}")


class Mail(NamedTuple):
    place: str
    source: str  # the file's name, without its folder
    text: str
    sent: datetime  # a file with no date of its own is as old as its last change
    sender: str = ""
    pictures: tuple[bytes, ...] = ()
    has_attachments: bool = False

    @property
    def lines(self) -> list[str]:
        """From the first that is not blank. A letter that was saved as text has its headers above that."""
        text = _INVISIBLE.sub("", self.text).lstrip()
        return (text[saved.end() :].lstrip() if (saved := _SAVED_HEADERS.match(text[:5000])) else text).split("\n")


def read_mails(paths: Iterable[Path], problems: list[str], encoding: str | None = None) -> list[Mail]:
    """What cannot be read is added to the problems."""
    mails: list[Mail] = []
    for path in (file for given in paths for file in _files_of(given, problems)):
        try:
            data = read_bytes(path, 10 * LARGEST_FILE if path.suffix.lower() in (".mbox", ".mbx") else LARGEST_FILE)
            changed = datetime.fromtimestamp(path.stat().st_mtime, UTC)
            mails += _mails_in(data, Mail(str(path), path.name, "", changed), problems, encoding)
        except RefusalError as refusal:
            problems += refusal.problems
        if len(mails) > MOST_MAILS:
            raise RefusalError(_("{file}: more than the limit of {limit} letters.", file=path, limit=MOST_MAILS))
    return mails


def _files_of(path: Path, problems: list[str]) -> list[Path]:
    if not path.is_dir():
        return [path]
    try:
        inside = sorted(one for one in path.iterdir() if one.is_file() and not one.name.startswith("."))
    except OSError as error:
        problems += unreadable(path, error).problems
        return []
    if not (files := [one for one in inside if one.suffix.lower() in _SUFFIXES]):
        problems.append(_("{file}: there is no .txt, .eml or .mbox file in it.", file=path))
    return files


def _mails_in(data: bytes, file: Mail, problems: list[str], encoding: str | None) -> Iterator[Mail]:
    plain = data.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n").lstrip(b"\n")
    if is_mbox := _MBOX_LINE.match(plain):
        messages = _MBOX_LINE.split(plain, MOST_MAILS + 1)[1:]
    elif (headers := _HEADERS.match(plain[:100_000])) and _SURE_HEADER.search(headers[0]):
        messages = [plain]
    else:
        yield file._replace(text=_text_of(data, encoding, file.place))
        return
    for number, raw in enumerate(messages, start=1):
        place = _("{file}, letter {number}", file=file.place, number=number) if is_mbox else file.place
        try:
            yield _mail_of(message_from_bytes(raw, policy=policy.compat32), file._replace(place=place), encoding)
        except RefusalError as refusal:
            problems += refusal.problems
        except RecursionError:
            problems.append(_("{file}: this is not a text file.", file=place))


def _text_of(data: bytes, charset: str | None, place: str) -> str:
    """A charset that is wrong, or is not given, is guessed. KOI8-R and Windows-1251 are told by Russian's letters."""
    if charset and charset not in ("us-ascii", "iso-8859-1"):
        with suppress(RefusalError, LookupError, ValueError):
            return decode(data, place, {"win-1251": "cp1251", "x-cp1251": "cp1251"}.get(charset, charset))
    guess = encoding_of(data)
    return decode(
        data, place, max(("cp1251", "koi8-r"), key=lambda one: _usual(data, one)) if guess == "cp1251" else guess
    )


def _usual(data: bytes, encoding: str) -> int:
    text = data[:20_000].decode(encoding, "replace")
    return sum(map(text.lower().count, "оеаинтсрвл")) - 2 * len(re.findall("[а-я][А-Я]", text))


def _mail_of(message: Message, file: Mail, encoding: str | None) -> Mail:
    parts = [one for one in message.walk() if not one.is_multipart()]
    inline = [one for one in parts if one.get_content_disposition() != "attachment" and not one.get_filename()]
    # Apple's mail cuts the text in two around a picture.
    texts = (
        "\n".join(_part_text(one, encoding, file.place) for one in inline if one.get_content_type() == kind).strip()
        for kind in ("text/plain", "text/html")
    )
    is_picture = re.compile(r"image/|.*\.(bmp|png|jpe?g|gif|webp)$", re.IGNORECASE).match
    pictures = (one for one in parts if is_picture(one.get_content_type()) or is_picture(one.get_filename() or ""))
    return file._replace(
        text=next(filter(None, texts), ""),
        sent=_date_of(message) or file.sent,
        sender=parseaddr(str(message.get("From", "")))[1],
        pictures=tuple(map(_payload, pictures)),
        has_attachments=len(inline) < len(parts),
    )


def _date_of(message: Message) -> datetime | None:
    with suppress(ValueError, OverflowError):
        sent = parsedate_to_datetime(str(message.get("Date", "")))
        return sent.astimezone(UTC) if sent.tzinfo else sent.replace(tzinfo=UTC)
    return None


def _payload(part: Message) -> bytes:
    return data if isinstance(data := part.get_payload(decode=True), bytes) else b""


def _part_text(part: Message, encoding: str | None, place: str) -> str:
    text = _text_of(_payload(part), encoding or part.get_content_charset(), place)
    if part.get_content_subtype() == "html":
        return _WebText().read(text)
    if str(part.get_param("format", "")).lower() != "flowed":
        return text
    return _unflowed(text, deletes_space=str(part.get_param("delsp", "")).lower() == "yes")


def _unflowed(text: str, *, deletes_space: bool) -> str:
    """RFC 3676: a line that ends in a space goes on. One too short to have been wrapped has only a stray space."""
    pieces, lines = [], [line.removeprefix(" ") for line in text.split("\n")]
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        is_soft = line.endswith(" ") and len(line.encode()) + len(following.partition(" ")[0].encode()) >= 60
        pieces.append((line[:-1] if deletes_space else line) if is_soft else f"{line}\n")
    return "".join(pieces)


class _WebText(HTMLParser):
    _BLOCKS = ("p", "div", "li", "tr", "pre", "blockquote", "h1", "h2", "h3", "table", "hr")
    _UNSEEN = ("style", "script", "title")

    def read(self, page: str) -> str:
        self._pieces, self._within = [""], dict.fromkeys(("pre", "blockquote", *self._UNSEEN), 0)
        self._open: dict[str, list[bool]] = {}  # by tag: whether each open one keeps its spaces
        with suppress(AssertionError):  # how Python's parser refuses some malformed declarations
            self.feed(page)
            self.close()
        return "\n".join(line.strip() for line in "".join(self._pieces).split("\n"))

    def _tag(self, tag: str, depth: int) -> None:
        if tag in self._within:
            self._within[tag] = max(0, self._within[tag] + depth)
        if (tag == "br" and depth > 0) or (tag in self._BLOCKS and self._pieces[-1] != "\n"):
            self._pieces.append("\n")

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        is_pre = any(re.search(r"white-space:\s*pre", value or "") for _key, value in attrs)
        self._open.setdefault(tag, []).append(is_pre)
        self._within["pre"] += is_pre
        self._tag(tag, 1)

    def handle_endtag(self, tag: str) -> None:
        if (opened := self._open.get(tag)) and opened.pop():
            self._within["pre"] = max(0, self._within["pre"] - 1)
        self._tag(tag, -1)

    def handle_data(self, data: str) -> None:
        is_at_start = self._pieces[-1] == "\n"
        if not any(self._within[tag] for tag in self._UNSEEN) and (data.strip() or not is_at_start):
            quote = "> " * (is_at_start and self._within["blockquote"] > 0)
            self._pieces.append(quote + (data if self._within["pre"] else re.sub(r"\s+", " ", data)))
