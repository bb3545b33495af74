"""Run commands in this process, and keep what they print as files that can be compared."""

import contextlib
import io
import json
import lzma
import os
import re
import shutil
import sys
from pathlib import Path
from typing import NamedTuple
from unittest import mock

LANGUAGES = ("en", "ru")
FIXTURES = Path(__file__).resolve().parent / "fixtures"
RELEASED_REALM_DATA = "rules-data.toml"  # the fixture that holds what `voevoda data` printed
FIXED_TIME = 1_700_000_000


class Setup(NamedTuple):
    """What a worker is told. Both builds read their inputs from the old checkout."""

    old: str
    inputs: str
    turns: int
    seed: int
    results: str = ""
    starts: str = ""

    def to_json(self):
        return json.dumps(self._asdict())


class Outcome(NamedTuple):
    status: int
    output: str
    errors: str


def run_command(*arguments):
    """Run `voevoda` with these arguments, as a shell would."""
    from voevoda.cli import main

    output = io.StringIO()
    errors = io.StringIO()
    with (
        mock.patch.object(sys, "argv", ["voevoda", *map(str, arguments)]),
        contextlib.redirect_stdout(output),
        contextlib.redirect_stderr(errors),
    ):
        try:
            status = main()
        except SystemExit as stop:
            status = stop.code
    return Outcome(status or 0, output.getvalue(), errors.getvalue())


def unpack_fixture(name, folder):
    """Write a copy of a file that the release made into a folder, and return its path."""
    path = Path(folder, name)
    path.write_bytes(lzma.decompress((FIXTURES / f"{name}.xz").read_bytes()))
    return path


class Recorder:
    """Does one job in the current folder. Whatever is left in that folder is compared."""

    def __init__(self, setup, job):
        self.setup = setup
        self.old = Path(setup.old)
        self._starts = Path(setup.starts, job)
        self._count = 0

    def note(self, title, text):
        """Keep a text under the next number."""
        text = text.replace(str(Path.cwd()), "<folder>").replace(os.environ["VOEVODA_HOME"], "<home>")
        text = re.sub(r"\d{4}-\d\d-\d\d[_ ]\d\d[-:]\d\d", "<time>", text)
        Path(f"{self.next_name(title)}.txt").write_text(text, encoding="utf-8")

    def next_name(self, title):
        self._count += 1
        return f"{self._count:03}_" + re.sub(r"\W+", "-", title)[:60]

    def run(self, *arguments, language="en"):
        """Run a command, and keep its exit status and all that it prints. `{language}` in an argument is filled in."""
        words = [str(argument).replace("{language}", language) for argument in arguments]
        outcome = run_command("--lang", language, *words)
        title = " ".join([language, *(Path(word).name for word in words)])
        self.note(title, f"exit {outcome.status}\n{outcome.output}\nstandard error:\n{outcome.errors}")
        return outcome

    def run_in_both(self, *arguments):
        """Run a command in English and in Russian, and return the English outcome."""
        outcomes = [self.run(*arguments, language=language) for language in LANGUAGES]
        return outcomes[0]

    def must(self, *arguments, language="en"):
        """Run a command without which the job cannot go on."""
        outcome = self.run(*arguments, language=language)
        if outcome.status:
            raise RuntimeError(f"voevoda {arguments} failed: {outcome.errors}")
        return outcome

    def show(self, game):
        return json.loads(self.must("show", game, "--json").output)

    def write(self, name, content):
        """Write an input file. Its time is fixed, because Realm dates a letter by it."""
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        os.utime(path, (FIXED_TIME, FIXED_TIME))
        return name

    def share(self, name):
        """Make both builds go on from the old build's copy of this file, since a campaign's secret is random.

        The file as this build made it is kept too, and compared.
        """
        start = self._starts / name
        if not start.exists():
            start.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(name, start)
        Path(name).rename(f"as-made-{name}")
        shutil.copyfile(start, name)
        return name

    def new_campaign(self, name, scenario):
        self.must("new", name, "--from", scenario)
        return self.share(name)

    def fixture(self, name):
        return unpack_fixture(name, ".").name

    def more_inputs(self, folder):
        """Copy the files in one folder of `--inputs` here, and return their names."""
        if not self.setup.inputs:
            return []
        paths = sorted(path for path in Path(self.setup.inputs, folder).glob("*") if path.is_file())
        return [self.write(f"inputs/{path.name}", path.read_bytes()) for path in paths]
