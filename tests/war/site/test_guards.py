"""Nobody gets in where they do not belong."""

import json
import logging
import socket
import sys
from contextlib import ExitStack

import pytest
from msgspec.structs import replace

from tests.war.games import scenario_from_file
from tests.war.site.conftest import small_scenario
from tests.war.site.phones import LOOPBACK, USUAL_RECORD, Phone, ServedCampaign
from voevoda.site import limits
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.entries import Guest
from voevoda.war.campaign.links import new_site
from voevoda.war.site import reports
from voevoda.war.site.routes import ROUTES

JSON = {"Content-Type": "application/json"}
ORDER = json.dumps({"turn": 1, "cards": "L2: A2"})
OTHER_DEVICE = "127.0.0.2"

needs_two_addresses = pytest.mark.skipif(sys.platform == "darwin", reason="its loopback has only one address")

PLAYERS = {"faction", "person"}
WRITERS = {"helper", *PLAYERS}
# For each route: a good request, and the links that it is for. They are in an order in which all can succeed.
REQUESTS = {
    ("GET", ""): ("", None, {"public", *WRITERS}),
    ("GET", "/now"): ("/now", None, {"public", *WRITERS}),
    ("GET", "/map"): ("/map", None, {"public", *PLAYERS}),
    ("GET", "/report/<int:turn>"): ("/report/0", None, PLAYERS),
    ("GET", "/orders"): ("/orders", None, PLAYERS),
    ("GET", "/card"): ("/card?unit=L2", None, WRITERS),
    ("POST", "/check"): ("/check", {"line": "L2: A2"}, WRITERS),
    ("POST", "/cards"): ("/cards", {"turn": 1, "cards": "L2: A2"}, WRITERS),
    ("POST", "/withdraw"): ("/withdraw", {"turn": 1, "head": "L2"}, WRITERS),
    ("GET", "/tally"): ("/tally", None, {"helper"}),
    ("GET", "/photos"): ("/photos", None, {"helper"}),
    ("POST", "/photos"): ("/photos?turn=1", {}, {"helper"}),
    ("GET", "/counter"): ("/counter", None, {"helper"}),
    ("POST", "/counter/check"): ("/counter/check", {"faction": "red", "action": "A"}, {"helper"}),
    ("POST", "/counter"): ("/counter", {"turn": 1, "answers": {"faction": "red", "action": "D"}}, {"helper"}),
}
GUESTS = [Guest("public"), Guest("helper", "1"), Guest("faction", "red"), Guest("person", "miller")]


def statuses_of(phone):
    """Return the status that each route answers a phone with."""
    return {
        route: (phone.get(path) if fields is None else phone.post(path, **fields)).status
        for route, (path, fields, _roles) in REQUESTS.items()
    }


def test_every_route_is_listed_here():
    assert {(route.method, route.path) for route in ROUTES} == REQUESTS.keys()


@pytest.mark.parametrize("guest", GUESTS, ids=lambda guest: guest.role)
def test_each_kind_of_link_opens_its_own_routes_and_none_once_it_is_withdrawn(site, guest):
    phone = site.phone(guest.role, guest.id)
    wanted = {route: 200 if guest.role in roles else 403 for route, (_path, _fields, roles) in REQUESTS.items()}
    if guest.role == "helper":
        wanted["POST", "/photos"] = 415  # it is let in, and told that this is no picture
    assert statuses_of(phone) == wanted
    site.change(lambda record: record.with_link_withdrawn(guest))
    acts = len(site.draft.acts)
    assert set(statuses_of(phone).values()) == {404}
    assert len(site.draft.acts) == acts


def test_a_renewed_link_replaces_the_old_one_which_looks_like_any_unknown(site, red, miller):
    site.change(lambda record: record.with_link_renewed(Guest("faction", "red")))
    assert site.phone("faction", "red").get().status == 200
    assert miller.get().status == 200
    assert red.get().status == 404
    assert red.get().body == Phone(red.link[:-3] + "abc").get().body


def test_another_campaign_has_other_links():
    first, second = (new_site().token_of(Guest("public")) for _campaign in range(2))
    assert first != second


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        (JSON | {"Origin": "http://elsewhere.invalid"}, 403),
        (JSON | {"Origin": "null"}, 403),
        (JSON | {"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Content-Type": "text/plain"}, 415),
        ({"Content-Type": "application/x-www-form-urlencoded"}, 415),
    ],
)
def test_another_site_cannot_post(site, miller, headers, status):
    assert miller.ask("POST", "/cards", ORDER, headers).status == status
    assert site.cards == []


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"[]",
        b"\xff\xfe",
        b"[" * 20_000,
        b'{"turn": "1", "cards": "L2: A2"}',
        b'{"turn": true, "cards": "L2: A2"}',
        b'{"turn": 1}',
        b'{"turn": 1, "cards": ["L2: A2"]}',
        b'{"turn": 1, "cards": "\\ud800"}',
        b'{"turn": 1, "cards": " -- nothing"}',
        b'{"turn": 99999999999999999999999, "cards": "L2: A2", "key": "k"}',
        b'{"turn": -1, "cards": "L2: A2", "key": "k"}',
        json.dumps({"turn": 1, "cards": "L2: " + "A2, " * 100}).encode(),
        json.dumps({"turn": 1, "cards": "L2: A2\n" * 201}).encode(),
        json.dumps({"turn": 1, "cards": "x" * 40_000}).encode(),
    ],
    ids=lambda body: repr(body[:40]),
)
def test_a_bad_body_gets_problems_and_stores_nothing(site, miller, body):
    answer = miller.ask("POST", "/cards", body, JSON)
    assert 400 <= answer.status < 500
    assert answer.json["problems"]
    assert site.cards == []


@pytest.mark.parametrize(("role", "key", "size"), [("person", "miller", 2), ("helper", "1", 26)])
def test_an_upload_past_the_limit_is_refused_before_it_is_sent(site, role, key, size):
    headers = {"Content-Type": "application/octet-stream", "Content-Length": str(size * limits.MEGABYTE)}
    assert site.phone(role, key).ask("POST", "/photos?turn=1", None, headers).status == 413


def test_a_helpers_upload_may_be_larger_than_any_other_body(helper):
    headers = {"Content-Type": "application/octet-stream"}
    assert helper.ask("POST", "/photos?turn=1", bytes(2 * limits.MEGABYTE), headers).status == 422


@needs_two_addresses
def test_a_guesser_is_not_told_a_right_guess_and_nobody_else_suffers(site, red, miller):
    red.get("/now")
    statuses = [Phone(f"{red.link}{number}").get().status for number in range(limits.MOST_WRONG_LINKS + 1)]
    assert statuses == [404] * limits.MOST_WRONG_LINKS + [429]
    assert miller.get("/now").status == 429
    assert red.get("/now").status == 200
    assert site.phone("person", "miller", OTHER_DEVICE).get("/now").status == 200


def test_one_link_cannot_flood_the_file_or_the_laptop(monkeypatch, site, red, miller):
    monkeypatch.setattr(limits, "MOST_SENDINGS", 2)
    monkeypatch.setattr(limits, "MOST_REQUESTS", 4)
    assert [miller.send(f"L2: {sector}").status for sector in ("A2", "B1", "B3")] == [200, 200, 429]
    assert [miller.get("/now").status for _request in range(2)] == [200, 429]
    assert red.send("L1: A2").status == 200


def test_the_counts_start_afresh_each_minute():
    times = [0]
    counts = limits.MinuteCounts(lambda: times[-1])
    assert [counts.add("phone", link) for link in ("one", "one", "other")] == [1, 1, 2]
    times.append(60)
    assert counts.count("phone") == 0


@needs_two_addresses
def test_one_device_cannot_take_all_the_connections(site, red):
    with ExitStack() as opened:
        connections = [
            opened.enter_context(socket.create_connection((LOOPBACK, site.port), 30, (OTHER_DEVICE, 0)))
            for _connection in range(limits.MOST_CONNECTIONS_OF_ONE_DEVICE + 1)
        ]
        assert connections[-1].recv(100).startswith(b"HTTP/1.1 429")
        assert red.get("/now").status == 200


def test_every_answer_has_the_strict_policy_and_passes_no_referrer(site, red):
    root = Phone(f"http://{LOOPBACK}:{site.port}")
    for answer in (red.get(), red.get("/map"), red.get("/nothing"), red.send("?"), root.get("/static/site.js")):
        assert answer.headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self'")
        assert answer.headers["Referrer-Policy"] == "no-referrer"
    assert red.get().headers["Cache-Control"] == "no-store"


def test_a_crash_puts_no_link_in_any_log(monkeypatch, game, caplog, capfd):
    monkeypatch.setattr(reports, "_purse_lines", lambda _visit: 1 / 0)
    caplog.set_level(logging.DEBUG)
    with ServedCampaign(game) as site:
        red = site.phone("faction", "red")
        assert red.get().status == 500
    assert [type(trouble) for trouble in site.troubles] == [ZeroDivisionError]
    assert red.link.rpartition("/")[2] not in caplog.text + "".join(capfd.readouterr())


def test_names_stay_text_on_every_page(tmp_path):
    markup = "\"'><script>alert(1)</script>"
    scenario = small_scenario()
    scenario["title"] = markup
    scenario["factions"] = scenario["factions"] | {"red": scenario["factions"]["red"] | {"name": markup}}
    scenario["people"]["miller"]["name"] = markup
    scenario["units"]["L2"]["name"] = markup
    Campaign.create(tmp_path / "game.voevoda", *scenario_from_file(scenario)).close()
    with ServedCampaign(tmp_path / "game.voevoda", replace(USUAL_RECORD, helpers={"1": markup})) as site:
        helper = site.phone("helper", "1")
        answers = [helper.get(f"/counter?faction=red{more}") for more in ("", "&person=miller", "&action=O")]
        shown = [answer.body.decode() for answer in answers]
        helper.send('L2: !"<script>alert(1)</script>"')
        for guest in GUESTS:
            phone = site.phone(guest.role, guest.id)
            pages = [phone.get(path) for path, fields, _roles in REQUESTS.values() if fields is None and path != "/map"]
            shown += [page.body.decode() for page in pages]
            shown.append(phone.post("/check", line=f"L2: {markup}").json.get("reading", ""))
    assert sum("&lt;script&gt;alert" in text for text in shown) > 15
    assert [text for text in shown if "<script>alert" in text] == []
