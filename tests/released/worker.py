"""Do one task of the comparison with the build that is on the path. Only `compare` starts it."""

import json
import os
import sys
import tempfile
import traceback
from contextlib import chdir
from importlib.util import find_spec
from pathlib import Path

from tests.released.parts import PARTS
from tests.released.recorder import Recorder, Setup
from tests.released.tours import take_tour


def do_job(setup, name, job):
    """Do a job in a folder of its own, and say whether it came to its end."""
    folder = Path(setup.results, name)
    folder.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as home, chdir(folder):
        os.environ["VOEVODA_HOME"] = home
        try:
            job(Recorder(setup, name))
        except Exception:
            traceback.print_exc()
            return False
    return True


def main(build, task, setup_json):
    setup = Setup(**json.loads(setup_json))
    if not Path(find_spec("voevoda").origin).is_relative_to(build):
        sys.exit(f"There is no app/voevoda in {build}")
    part, _slash, tour = task.partition("/")
    if tour:
        return do_job(setup, tour, lambda recorder: take_tour(recorder, tour))
    finished = [do_job(setup, job.__name__, job) for job in PARTS[part]]
    return all(finished)


if __name__ == "__main__":
    sys.exit(0 if main(*sys.argv[1:]) else 1)
