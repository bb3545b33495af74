"""`voevoda serve`, as a process of its own."""

import json
import os
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from http.client import HTTPException
from pathlib import Path

import pytest

import voevoda
from tests.war.site.phones import LOOPBACK, Phone
from voevoda.cli import run
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.wording import short_receipt


@contextmanager
def serving(game, *options):
    """Yield the process and its links."""
    file = game.with_name("links.json")
    file.unlink(missing_ok=True)
    command = [sys.executable, "-m", "voevoda", "serve", game, "--port", "0", "--links", file, *options]
    variables = os.environ | {"PYTHONPATH": str(Path(voevoda.__file__).parents[1])}
    with subprocess.Popen(command, env=variables, stdout=subprocess.DEVNULL) as process:
        try:
            while not file.exists():
                assert process.poll() is None
                time.sleep(0.05)
            yield process, json.loads(file.read_bytes())
        finally:
            process.kill()


def test_it_serves_its_links_and_follows_another_commands_commit(game):
    with serving(game) as (process, links):
        assert links["public"].startswith(f"http://{LOOPBACK}:")
        assert "Miller" in Phone(links["people"]["miller"]).get().text
        assert Phone(links["helper"]).send("T1: A3").status == 200
        red = Phone(links["factions"]["red"])
        assert red.send("L1: A2").status == 200
        assert run(["resolve", str(game), "--commit"]) == 0
        assert "L1 moves from A1 to A2" in red.get().text
        if sys.platform != "win32":  # there it would be a kill
            process.terminate()
            assert process.wait() == 0
    with serving(game, "--no-orders") as (_process, later_links):
        assert later_links["factions"]["red"][-24:] == red.link[-24:]
        assert Phone(later_links["factions"]["red"]).send("L1: A1", turn=2).status == 403


def test_a_kill_loses_no_order_that_had_a_receipt(game):
    receipts = []

    def send_until_killed(link):
        with suppress(OSError, HTTPException):
            for number in range(100):
                receipts.append(Phone(link).send("L2: A2", key=str(number)).json["receipt"])

    with serving(game) as (process, links), ThreadPoolExecutor() as threads:
        senders = [links["helper"], links["factions"]["red"], links["people"]["miller"]]
        sendings = [threads.submit(send_until_killed, link) for link in senders]
        while len(receipts) < 20 and not all(sending.done() for sending in sendings):
            time.sleep(0.001)
        process.kill()
    assert 20 <= len(receipts) < 300
    with Campaign(game) as campaign:
        stored = {short_receipt(entry.sender.receipt) for entry in campaign.draft.typed}
    assert stored >= set(receipts)
    assert run(["check", str(game)]) == 0


def test_a_taken_port_is_refused(game, capsys):
    with socket.create_server((LOOPBACK, 0)) as other:
        port = other.getsockname()[1]
        assert run(["serve", str(game), "--port", str(port), "--links", str(game.with_name("links.json"))]) == 1
    assert f"Port {port} is taken" in capsys.readouterr().err
    assert not game.with_name("links.json").exists()


@pytest.mark.parametrize("name", ["game.voevoda", "other.voevoda"])
def test_the_links_are_never_written_over_a_campaign(game, capsys, name):
    assert run(["serve", str(game), "--links", str(game.with_name(name))]) == 1
    assert "a file of their own" in capsys.readouterr().err
