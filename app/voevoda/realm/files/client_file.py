"""The file in a report's ZIP that the player's client reads. It holds the report, and only the rules that are known."""

from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.exact_fractions import decode_fraction, encode_fraction
from voevoda.base.language import _
from voevoda.realm.rules.model.view import Report, View
from voevoda.realm.rules.visibility.known_rules import report_with_known_rules

CLIENT_FILE = "client.json"
FORMAT = 1  # it rises whenever a report can hold something that an older client would misread

_KIND = "voevoda-realm-report"
_VIEW_FIELDS = ("view", "before", "opening")
_LONGEST_CAUSE = 120  # characters


class _Label(Struct):
    """What every format of the file has."""

    kind: str
    format: int


class _Contents(_Label):
    report: Report
    sights: dict[str, str]  # each view's mask, in hexadecimal, since it may be too long for a number in JSON


def encode_report(report: Report) -> bytes:
    """Return the file for a state's report."""
    report = report_with_known_rules(report)
    views = _views_in(report)
    sights = {field: f"{view.sight:x}" for field, view in views.items()}
    report = replace(report, **{field: replace(view, sight=0) for field, view in views.items()})
    contents = msgspec.to_builtins(_Contents(_KIND, FORMAT, report, sights), enc_hook=encode_fraction)
    for field in views:
        del contents["report"][field]["world"]["seed"]  # a view's is blank, and the file has no place for one
    return msgspec.json.encode(contents)


def decode_report(data: bytes, place: object) -> Report:
    """Return the report in a file, or refuse it. Whether its parts agree with each other is not looked at."""
    try:
        label = msgspec.json.decode(data, type=_Label)
        if label.kind != _KIND or label.format < 1:
            raise not_a_report(place)
        if label.format > FORMAT:
            raise RefusalError(_("{file}: this report needs a newer Voevoda. Update the program.", file=place))
        contents = msgspec.convert(_with_blank_seeds(msgspec.json.decode(data)), _Contents, dec_hook=decode_fraction)
        report = contents.report
        views = _views_in(report)
        sighted = {field: replace(view, sight=int(contents.sights.get(field, ""), 16)) for field, view in views.items()}
    except (msgspec.MsgspecError, ValueError, RecursionError) as error:
        raise damaged_report(place, error) from None
    return replace(report, **sighted)


def _views_in(report: Report) -> dict[str, View]:
    return {field: view for field in _VIEW_FIELDS if (view := getattr(report, field))}


def _with_blank_seeds(contents: dict[str, Any]) -> dict[str, Any]:
    for field in _VIEW_FIELDS:
        with suppress(KeyError, TypeError):  # there is no such view, or else it is about to be refused
            contents["report"][field]["world"]["seed"] = ""
    return contents


def not_a_report(place: object) -> RefusalError:
    """Return the refusal for a file that is something else."""
    return RefusalError(_("{file}: this is not the ZIP of a Realm report.", file=place))


def damaged_report(place: object, cause: object) -> RefusalError:
    """Return the refusal for a report that cannot be used."""
    problem = _(
        "{file}: the report is damaged ({cause}). Ask the master to send it again.",
        file=place,
        cause=excerpt(cause, _LONGEST_CAUSE),
    )
    return RefusalError(problem)
