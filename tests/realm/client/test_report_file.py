"""The client's file in a report's ZIP: what it tells, and how a bad one is refused."""

import io
import json
import zipfile

import pytest
from msgspec.structs import replace

from tests.realm.board import Board
from tests.realm.client.archives import unruly_reports
from tests.realm.long_game import game_of_stewards
from voevoda.base.errors import RefusalError
from voevoda.base.language import Name
from voevoda.documents.files import zip_files
from voevoda.realm.client import archive
from voevoda.realm.client.archive import read_archive
from voevoda.realm.client.soundness import checked_report
from voevoda.realm.files.client_file import CLIENT_FILE, FORMAT, decode_report, encode_report
from voevoda.realm.printing.packet import ReportPacket
from voevoda.realm.rules.model.faults import Cause
from voevoda.realm.rules.model.steps import Skipped
from voevoda.realm.rules.turn.order_preview import preview_orders
from voevoda.realm.rules.turn.play import play_turn
from voevoda.realm.rules.visibility.secrecy import opening_report, turn_reports
from voevoda.realm.text.order_check import describe_skipped_lines
from voevoda.realm.text.report import compose_report


@pytest.fixture(scope="module")
def game():
    return game_of_stewards("seed-of-the-game", states=2)


def as_received(report):
    return checked_report(encode_report(report), "report")


def test_the_client_words_a_report_as_the_master_does():
    for report, _letter in unruly_reports():
        assert compose_report(as_received(report)) == compose_report(report)


def test_the_clients_check_agrees_with_the_masters_on_random_letters():
    def check(view, letter):
        return describe_skipped_lines(view, preview_orders(view, letter).faults)

    for report, letter in unruly_reports():
        masters = check(report.view, letter)
        assert masters
        assert check(decode_report(encode_report(report), "").view, letter) == masters


@pytest.mark.parametrize("secret", ["seed-of-the-game", "secret01", "gunpowder", "saltpetre", "musket", "castle"])
def test_the_file_lacks_the_seed_the_passwords_of_others_and_what_is_unheard_of(game, secret):
    report = turn_reports(play_turn(game, {}))["1"]
    assert secret not in encode_report(report).decode()


def test_the_file_does_not_change_with_definitions_that_its_state_does_not_know(game):
    rules = game.rules
    other_rules = replace(
        rules,
        technologies=rules.technologies | {"law": replace(rules.technologies["law"], name=Name("Secret"), cost=1)},
        # It has heard of the technologies for these, and so knows their names.
        buildings=rules.buildings | {"temple": replace(rules.buildings["temple"], labour=7, jobs=7, cost={"iron": 7})},
        items=rules.items | {"bow": replace(rules.items["bow"], attack=77, range=7)},
        resources=rules.resources | {"copper": replace(rules.resources["copper"], terrains=("sea",))},
    )
    file = encode_report(opening_report(game, "1"))
    assert b"Temple" in file
    assert encode_report(opening_report(replace(game, rules=other_rules), "1")) == file


def test_the_check_doubts_a_plan_for_what_is_unheard_of_and_skips_a_slip(game):
    preview = preview_orders(opening_report(game, "1").view, "QUEUE Gunpowder\nQUEUE Gunpwder\nBUILD ALL Castle 5")
    assert [step.line for step in preview.doubts] == [2]
    assert [step.fault.cause for step in preview.skipped] == [Cause.UNKNOWN_WORD] * 2
    assert "Gunpowder" not in preview.skipped[0].fault.nearest


@pytest.mark.parametrize("arms", ["", "3 ballista"])
def test_the_check_of_a_hull_that_is_only_heard_of_gives_the_turns_own_cause(arms):
    board = Board()
    port = board.city((19, 6))
    board.play()
    board["1"].heard = tuple(board.rules.items[key].technology for key in ("galley", "ballista"))
    letter = f"SHIP {port} galley 20 {arms}"
    (foreseen,) = preview_orders(board.view(), letter).skipped
    board.play(letter, faults=["lacks"])
    assert foreseen.fault == board.one(Skipped).fault


def test_the_file_at_most_doubles_a_zip(game):
    for report in (opening_report(game, "1"), turn_reports(play_turn(game, {}))["1"], unruly_reports()[-1][0]):
        files = dict(ReportPacket(report).files())
        without = {name: data for name, data in files.items() if name != CLIENT_FILE}
        assert len(zip_files(files)) <= 2 * len(zip_files(without))


def test_the_largest_planets_sight_is_read_back(game):
    report = opening_report(game, "1")
    report.view.sight = 1 << 400 * 400 - 1
    assert decode_report(encode_report(report), "").view.sight == report.view.sight


def edited(file, **fields):
    return zip_files({CLIENT_FILE: json.dumps(json.loads(file) | fields).encode()})


def packed_by_bzip2(file):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_BZIP2) as packed:
        packed.writestr(CLIENT_FILE, file)
    return data.getvalue()


BAD_ARCHIVES = {
    "not the ZIP of a Realm report": lambda _file: b"REALM north 1",
    "this is not the ZIP": lambda _file: zip_files({"photo.jpg": b""}),
    "this is not the ZIP of": lambda file: edited(file, kind="other"),
    "the ZIP cannot be unpacked": lambda file: zip_files({CLIENT_FILE: file})[:-40],
    "older Voevoda": lambda _file: zip_files({"report.json": b"{}", "orders.txt": b""}),
    "newer Voevoda": lambda file: edited(file, format=FORMAT + 1, report=None),
    "damaged .*report": lambda file: edited(file, report=[]),
    "is damaged": lambda _file: zip_files({CLIENT_FILE: b'{"x":' + b"[" * 100_000}),
    "damaged .turn": lambda file: zip_files({CLIENT_FILE: file.replace(b'"turn":0', b'"turn":5', 1)}),
    "unusual packing": packed_by_bzip2,
    "limit of 20 MB": lambda _file: zip_files({CLIENT_FILE: bytes(archive.LARGEST_REPORT + 1)}),
    "more than 10000 files": lambda _file: zip_files(dict.fromkeys(map(str, range(10_001)), b"")),
}


@pytest.mark.parametrize("cause", BAD_ARCHIVES)
def test_a_bad_zip_is_refused_with_its_name_and_its_cause(game, tmp_path, cause):
    path = tmp_path / "bad.zip"
    path.write_bytes(BAD_ARCHIVES[cause](encode_report(opening_report(game, "1"))))
    with pytest.raises(RefusalError, match=f"bad.zip: .*{cause}"):
        read_archive(path)
