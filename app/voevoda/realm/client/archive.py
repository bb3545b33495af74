"""Reads the reports in a ZIP that came by mail, and so may be anything. Nothing is unpacked to the disk."""

import io
import zipfile
import zlib
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from voevoda.base import progress
from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.base.reading import read_bytes
from voevoda.realm.client.soundness import checked_report
from voevoda.realm.files.client_file import CLIENT_FILE, damaged_report, not_a_report
from voevoda.realm.rules.model.view import Report

_MEGABYTE = 1_000_000

MOST_ENTRIES = 10_000
LARGEST_REPORT = 20 * _MEGABYTE  # of one report's file, unpacked
LARGEST_UNPACKED = 500 * _MEGABYTE  # of all the entries, most of which are never unpacked

_LARGEST_READ = 100 * _MEGABYTE  # of all the reports' files
_SIGNATURE = b"PK"
_DIRECTORY_ENTRY = b"PK\x01\x02"
_SAFE_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # the library unpacks the others without a bound
_HAS_PASSWORD = 0x1  # a flag of an entry


class ReceivedReport(NamedTuple):
    """A sound report, with the file that it was read from."""

    report: Report
    data: bytes


def read_archive(path: Path) -> list[ReceivedReport]:
    """Return every report in a ZIP, the oldest first, or else refuse the whole of it."""
    data = read_bytes(path)
    if not data.startswith(_SIGNATURE):
        raise not_a_report(path)
    # The library reads the whole list of entries as it opens the file, so they are counted before that.
    if data.count(_DIRECTORY_ENTRY) > MOST_ENTRIES:
        raise RefusalError(_("{file}: it holds more than {limit} files.", file=path, limit=MOST_ENTRIES))
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            files = [_unpack(archive, entry) for entry in _report_entries(archive, path)]
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OverflowError, NotImplementedError):
        raise damaged_report(path, _("the ZIP cannot be unpacked")) from None
    received = [ReceivedReport(checked_report(file, path), file) for file in progress.track(files)]
    if len({(report.view.world.name, report.view.reader) for report, _file in received}) > 1:
        raise damaged_report(path, _("its reports are of different states"))
    return sorted(received, key=lambda entry: entry.report.turn)


def _report_entries(archive: zipfile.ZipFile, path: Path) -> list[zipfile.ZipInfo]:
    """Return the entries that hold reports, once all is within the limits. A ZIP that was packed again will do."""
    entries = archive.infolist()
    reports = [entry for entry in entries if _name_of(entry) == CLIENT_FILE]
    _require_size(entries, LARGEST_UNPACKED, path)
    _require_size(reports, _LARGEST_READ, path)
    for entry in reports:
        _require_size([entry], LARGEST_REPORT, path)
        if entry.flag_bits & _HAS_PASSWORD or entry.compress_type not in _SAFE_METHODS:
            raise damaged_report(path, _("it has a password or an unusual packing"))
    if reports:
        return reports
    if {"report.json", "orders.txt"} <= set(map(_name_of, entries)):
        problem = _(
            "{file}: this report was made by an older Voevoda, and the client cannot read it. "
            "Ask the master to update the program and send it again. Until then, unpack it and open report.html.",
            file=path,
        )
        raise RefusalError(problem)
    raise not_a_report(path)


def _name_of(entry: zipfile.ZipInfo) -> str:
    return PurePosixPath(entry.filename.replace("\\", "/")).name


def _require_size(entries: list[zipfile.ZipInfo], limit: int, path: Path) -> None:
    if sum(entry.file_size for entry in entries) > limit:
        size = limit // _MEGABYTE
        raise RefusalError(_("{file}: unpacked, it is larger than the limit of {size} MB.", file=path, size=size))


def _unpack(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    """Unpack no more than an entry claims to hold. If it has lied, its checksum fails."""
    with archive.open(entry) as stream:
        return stream.read(entry.file_size + 1)
