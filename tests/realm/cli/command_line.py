"""What the tests of Realm's commands share."""

import json

from voevoda.cli import run

SCENARIO = """
rules = "realm"
data = "classic"
seed = 1
size = [30, 24]
states = [{ password = "parol001", email = "one@example.org" }, { password = "parol002", language = "ru" }]
"""
# The first line of state 1's orders for turn 1.
HEADER = "REALM north 1 parol001 1"


class CommandLine:
    """Runs commands, and gives what they print."""

    def __init__(self, capsys):
        self._capsys = capsys

    def _capture(self, words, exit_code):
        assert run(list(map(str, words))) == exit_code, self._capsys.readouterr()
        return self._capsys.readouterr()

    def run(self, *words, exit_code=0):
        """Return a command's output, followed by its warnings."""
        output, warnings = self._capture(words, exit_code)
        return output + warnings

    def json(self, *words):
        """Return what a command prints with --json."""
        return json.loads(self._capture([*words, "--json"], exit_code=0).out)

    def codes_of(self, game, table, owner):
        """Return the codes of a state's cities, forces or the like."""
        records = self.json("show", game)[table]
        return [code for code, record in records.items() if record["owner"] == owner]
