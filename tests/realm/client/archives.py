"""Makes the ZIPs that a client is given."""

from functools import cache
from itertools import pairwise

from tests.realm.unruly import unruly_turns
from voevoda.documents.files import zip_files
from voevoda.realm.files.client_file import CLIENT_FILE, encode_report
from voevoda.realm.rules.visibility.secrecy import turn_reports


@cache
def unruly_reports():
    """Return the reports of a short game in which much happens, each with the letter that answered it."""
    turns = list(unruly_turns(1, count=5))
    return [
        (report, letters[code])
        for (turn, _letters), (_next_turn, letters) in pairwise(turns)
        for code, report in turn_reports(turn).items()
        if code in letters
    ]


def write_archive(path, report, *earlier):
    """Write a ZIP with only what the client reads, and return its path."""
    files = {"report.html": b"", CLIENT_FILE: encode_report(report)}
    files |= {f"turn-{past.turn}/{CLIENT_FILE}": encode_report(past) for past in earlier}
    path.write_bytes(zip_files(files))
    return path
