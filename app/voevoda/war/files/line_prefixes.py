"""Finds what a messenger or a word processor has put before a card: a time stamp, a sender, or a list's mark."""

import re
from typing import NamedTuple

_MONTH = r"(?:янв|фев|мар|апр|ма[йя]|июн|июл|авг|сен|окт|ноя|дек|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w*\.?"
_YEAR = r"(?:,?\s+\d{4}(?:\s*г\b\.?)?)?"
_DATE = (
    rf"(?:\d{{1,4}}[./-]\d{{1,2}}[./-]\d{{1,4}}|\d{{1,2}}\s+{_MONTH}{_YEAR}|{_MONTH}\s+\d{{1,2}}{_YEAR}"
    r"|сегодня|вчера|today|yesterday)"
)
_TIME = r"\d{1,2}:\d\d(?::\d\d)?(?:\s?[ap]\.?m\b\.?)?"
_BARE_STAMP = rf"(?:(?:{_DATE},?\s+(?:(?:в|at)\s+)?)?{_TIME}(?:,?\s+{_DATE})?)"
_BRACKETED_STAMP = r"(?:[\[(][^\[\]()]{0,40}\d:\d\d[^\[\]()]{0,40}[\])])"
_STAMP = rf"(?:{_BRACKETED_STAMP}|{_BARE_STAMP})"
_SENDER = r"(?P<sender>[^:\s][^:]{0,60}?)"
_START = r"[\s\u200e\u200f]*"  # WhatsApp begins some lines with a mark of direction


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(_START + text, re.IGNORECASE)


# Each of these may come before a card on its line.
_STAMP_PREFIXES = (
    _pattern(rf"{_STAMP}\s*(?:[-–—:]\s+)?"),
    _pattern(rf"{_STAMP}\s*(?:[-–—]\s+)?{_SENDER}:(?!\d\d\b)\s*"),
    _pattern(rf"{_STAMP}\s*<{_SENDER}>\s*"),
    _pattern(rf"{_SENDER},?\s+{_BRACKETED_STAMP}:?\s*"),
)
_LONE_SENDER = _pattern(rf"{_SENDER}:\s*(?=[^:]+:)")  # only before a card that has its own colon
# Each of these is a whole line that holds no card.
_CAPTIONS = (
    _pattern(rf"(?:{_STAMP}|{_DATE})\s*"),
    _pattern(rf"{_STAMP}\s*(?:[-–—]\s+)?{_SENDER}:\s*"),
    _pattern(rf"{_SENDER}(?:,|\s[-–—·])?\s+{_STAMP}:?\s*"),
    _pattern(rf">\s*{_SENDER}:\s*"),
)
_LONE_TIME = _pattern(rf"{_STAMP}\s*")

_BULLETS = "•◦▪▫■□●○‣∙·⁃*+✓✔✅☐☑➢➤►▶🔹🔸\uf0b7\uf0a7\uf0d8\uf0fc"  # the last four are Word's own
_LIST_MARK = _pattern(
    rf"""(?x:
      (?:[{_BULLETS}]\ufe0f?|[-–—−](?!-))(?:\s*\[[\ x]\])?
    | (?:\d{{1,3}}\.)*\d{{1,3}}(?:\.\)|[.)]|\ufe0f?\u20e3|\s[-–—]\s|\t)  # the third is a keycap
    | \((?:\d{{1,3}}|[a-zа-я])\)
    | [№\#]\s?\d{{1,3}}[.):]?\s
    | (?:[a-zа-я]|[ivx]{{2,4}})[.)]\s
    | o\t  # the second level of Word's bullets
    )\s*"""
)
_LIKE_A_CODE = re.compile(r"(?<!\w)[^\W\d]{1,2}\d{1,4}(?!\w)")
_LONGEST_CAPTION = 160


class Prefix(NamedTuple):
    """One guess at where the card begins in a line."""

    end: int
    sender: str = ""  # who is taken to have written it, when no time stamp bears that out


def prefixes_of(line: str) -> list[Prefix]:
    """Return each start of a line that may be no part of its card, the shortest first."""
    prefixes = [Prefix(match.end()) for pattern in _STAMP_PREFIXES if (match := _match(pattern, line))]
    if not prefixes and (match := _match(_LONE_SENDER, line)):
        prefixes.append(Prefix(match.end(), match["sender"]))
    for prefix in [Prefix(0), *prefixes]:
        if mark := _LIST_MARK.match(line, prefix.end):
            prefixes.append(Prefix(mark.end(), prefix.sender))
    return sorted(set(prefixes))


def caption_sender(line: str, next_line: str) -> str | None:
    """Return the sender in a line that only says who wrote, or when. Return None if it is no such line."""
    if len(line) > _LONGEST_CAPTION:
        return None
    for pattern in _CAPTIONS:
        match = pattern.fullmatch(line)
        if match and not _has_code_for_sender(match):
            return match.groupdict().get("sender", "")
    # VK puts the name on one line, and the time on the next.
    if _LONE_TIME.fullmatch(next_line) and ":" not in line and not _LIKE_A_CODE.search(line):
        return line.strip()
    return None


def _match(pattern: re.Pattern[str], line: str) -> re.Match[str] | None:
    match = pattern.match(line)
    return None if match is None or _has_code_for_sender(match) else match


def _has_code_for_sender(match: re.Match[str]) -> bool:
    """Return whether what would be passed over as a sender may be a card, or a mistyped unit."""
    return bool(_LIKE_A_CODE.search(match.groupdict().get("sender", "")))
