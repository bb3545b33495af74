"""Gets the text that a player wrote out of a message's parts, whatever charset, wrapping or HTML they have."""

import re
from collections.abc import Sequence
from contextlib import suppress
from email.message import Message
from html.parser import HTMLParser

from voevoda.base.errors import RefusalError
from voevoda.base.reading import decode_text, detect_encoding

_WESTERN_CHARSETS = ("iso-8859-1", "latin1", "windows-1252")  # some mail programs give these without knowing
# Names that Python lacks, and charsets whose name is given to a larger one too.
_CHARSET_ALIASES = {
    "win-1251": "cp1251",
    "x-cp1251": "cp1251",
    "x-mac-cyrillic": "mac-cyrillic",
    "windows-874": "cp874",
    "iso-8859-8-i": "iso-8859-8",
    "iso-8859-1": "cp1252",
    "gb2312": "gb18030",
}
_CHARSET_OF_PAGE = re.compile(rb"(?i)<meta[^>]{1,200}charset=[\"']?([\w-]+)")
_RUSSIAN_ENCODINGS = ("cp1251", "koi8-r")
_COMMON_RUSSIAN_LETTERS = "оеаинтсрвл"
_SAMPLE_LENGTH = 20_000  # in bytes
_NARROWEST_WRAPPING = 60  # in bytes: no mail program wraps lines shorter than this

_BLOCK_TAGS = (
    *("p", "div", "pre", "blockquote", "hr", "center", "address", "section", "article", "header", "footer"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "li", "dt", "dd", "table", "caption", "tr"),
)
_CELL_TAGS = ("td", "th")
_UNSEEN_TAGS = ("style", "script", "title")
_STYLE_THAT_KEEPS_SPACES = re.compile(r"white-space:\s*pre")


def text_of_parts(parts: Sequence[Message], encoding: str | None, place: str) -> str:
    """Return the text of a message's plain parts, or else of its HTML parts. `place` names it in a refusal."""
    for content_type in ("text/plain", "text/html"):
        # There may be several, because Apple's mail cuts the text in two around a picture.
        pieces = [_text_of_part(part, encoding, place) for part in parts if part.get_content_type() == content_type]
        if text := "\n".join(pieces).strip():
            return text
    return ""


def payload_of(part: Message) -> bytes:
    """Return a part's content, with its base64 or quoted-printable undone."""
    payload = part.get_payload(decode=True)
    return payload if isinstance(payload, bytes) else b""


def decode_mail_text(data: bytes, charset: str | None, place: str) -> str:
    """Return bytes as text. A charset that is wrong, or is not given, is guessed."""
    if charset and not _is_named_blindly(data, charset):
        with suppress(RefusalError, LookupError, ValueError):
            text = decode_text(data, place, _CHARSET_ALIASES.get(charset, charset))
            return text.encode(errors="replace").decode()  # UTF-7 can spell half of a character
    guess = detect_encoding(data)
    if guess == "cp1251":
        # Any bytes can be read in either of these, so only the letters that come out tell them apart.
        guess = max(_RUSSIAN_ENCODINGS, key=lambda encoding: _likeness_to_russian(data, encoding))
    return decode_text(data, place, guess)


def _is_named_blindly(data: bytes, charset: str) -> bool:
    """Return whether bytes that are said to be Western text cannot be. Its accented letters stand among plain ones."""
    if charset not in _WESTERN_CHARSETS:
        return False
    runs = re.findall(rb"[\x80-\xff]+", data[:_SAMPLE_LENGTH])
    in_whole_words = sum(len(run) for run in runs if len(run) > 2)
    return detect_encoding(data) != "cp1251" or 2 * in_whole_words > sum(map(len, runs))


def _likeness_to_russian(data: bytes, encoding: str) -> int:
    text = data[:_SAMPLE_LENGTH].decode(encoding, "replace")
    common_letters = sum(map(text.lower().count, _COMMON_RUSSIAN_LETTERS))
    capitals_inside_words = len(re.findall("[а-я][А-Я]", text))
    return common_letters - 2 * capitals_inside_words


def _text_of_part(part: Message, encoding: str | None, place: str) -> str:
    data = payload_of(part)
    text = decode_mail_text(data, encoding or part.get_content_charset() or _charset_of_page(data), place)
    if part.get_content_subtype() == "html":
        return _HtmlTextReader().read(text)
    if str(part.get_param("format", "")).lower() == "flowed":
        return _unwrap_flowed(text, deletes_space=str(part.get_param("delsp", "")).lower() == "yes")
    return text


def _charset_of_page(data: bytes) -> str | None:
    named = _CHARSET_OF_PAGE.search(data[:_SAMPLE_LENGTH])
    return named[1].decode().lower() if named else None


def _unwrap_flowed(text: str, *, deletes_space: bool) -> str:
    """Join each line that ends in a space to the next (RFC 3676).

    A line that is too short to have been wrapped is not joined, since its space is only a stray one.
    """
    lines = [line.removeprefix(" ") for line in text.split("\n")]
    pieces = []
    for line, next_line in zip(lines, [*lines[1:], ""], strict=True):
        next_word = next_line.partition(" ")[0]
        was_wrapped = line.endswith(" ") and len(line.encode()) + len(next_word.encode()) >= _NARROWEST_WRAPPING
        if not was_wrapped:
            pieces.append(f"{line}\n")
        elif deletes_space:
            pieces.append(line[:-1])
        else:
            pieces.append(line)
    return "".join(pieces)


class _HtmlTextReader(HTMLParser):
    """Reads a page as the lines that a browser would show. Quoted lines get a > before them, as in plain mail."""

    def __init__(self) -> None:
        super().__init__()
        self._pieces = [""]
        # How many of each of these are open. An element whose style keeps spaces counts as a "pre".
        self._depths = dict.fromkeys(("pre", "blockquote", *_UNSEEN_TAGS), 0)
        # By tag, for each element that is open: whether its style keeps spaces.
        self._open_elements: dict[str, list[bool]] = {}
        self._row_start = 0  # the place in `_pieces` where the latest row of a table begins
        self._row_cells = 0

    def read(self, page: str) -> str:
        """Return a page's text. A reader serves for one page."""
        with suppress(AssertionError):  # that is how Python's parser refuses some malformed declarations
            self.feed(page)
            self.close()
        lines = "".join(self._pieces).split("\n")
        return "\n".join(line.strip() for line in lines)

    @property
    def _is_at_line_start(self) -> bool:
        return self._pieces[-1] == "\n"

    def _change_depth(self, tag: str, change: int) -> None:
        if tag in self._depths:
            self._depths[tag] = max(0, self._depths[tag] + change)

    def _break_line_if_block(self, tag: str) -> None:
        if tag in _BLOCK_TAGS and not self._is_at_line_start:
            self._pieces.append("\n")

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        keeps_spaces = any(_STYLE_THAT_KEEPS_SPACES.search(value or "") for _name, value in attrs)
        self._open_elements.setdefault(tag, []).append(keeps_spaces)
        if keeps_spaces:
            self._change_depth("pre", 1)
        self._change_depth(tag, 1)
        if tag == "br":
            self._pieces.append("\n")
        self._break_line_if_block(tag)
        if tag in _CELL_TAGS and not self._is_at_line_start:
            self._pieces.append(" ")
        self._follow_table(tag)

    def _follow_table(self, tag: str) -> None:
        if tag == "tr":
            self._row_start = len(self._pieces)
            self._row_cells = 0
        elif tag in _CELL_TAGS:
            self._row_cells += 1

    def _join_row(self) -> None:
        """Make one line of a row whose cells have a line each. A word processor puts a paragraph in every cell."""
        lines = [line for line in "".join(self._pieces[self._row_start :]).split("\n") if line.strip()]
        if 1 < len(lines) <= self._row_cells and not self._depths["blockquote"]:
            self._pieces[self._row_start :] = [" ".join(lines)]
        self._row_start = len(self._pieces)
        self._row_cells = 0

    def handle_endtag(self, tag: str) -> None:
        if open_elements := self._open_elements.get(tag):
            kept_spaces = open_elements.pop()
            if kept_spaces:
                self._change_depth("pre", -1)
        self._change_depth(tag, -1)
        if tag == "tr":
            self._join_row()
        self._break_line_if_block(tag)

    def handle_data(self, data: str) -> None:
        if any(self._depths[tag] for tag in _UNSEEN_TAGS):
            return
        if self._is_at_line_start and not data.strip():
            return
        if not self._depths["pre"]:
            data = re.sub(r"\s+", " ", data)
        if self._depths["blockquote"]:
            data = data.replace("\n", "\n> ")
            if self._is_at_line_start:
                data = f"> {data}"
        self._pieces.append(data)
