"""Compare two builds of Voevoda, and print every difference in what they say, write and show.

Run it as `python -m tests.released.compare OLD_CHECKOUT NEW_CHECKOUT`. A build is reached only through the command
line, `voevoda.api` and plain Qt, so the two may be laid out in any way.
"""

import argparse
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.released.differences import compare_folders, kept_files
from tests.released.parts import PARTS
from tests.released.recorder import Setup
from tests.released.tours import TOURS

HERE = Path(__file__).resolve().parent
CACHE = Path(tempfile.gettempdir(), "voevoda-compare")
BUILD_FOLDERS = ("app", "resources", "maps", "docs")


def read_arguments():
    parser = argparse.ArgumentParser(prog="python -m tests.released.compare", description=__doc__)
    parser.add_argument("old", type=Path, help="a checkout of the release")
    parser.add_argument("new", type=Path, help="the checkout to judge")
    parser.add_argument("--only", default=",".join(PARTS), help="some of: %(default)s")
    parser.add_argument("--turns", type=int, default=3, help="turns of each random game (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=1, help="another seed gives other random games")
    parser.add_argument("--inputs", type=Path, help="a folder with more inputs in war/, realm/ and maps/")
    parser.add_argument("--tours", default=",".join(TOURS), help="the window's tours, some of: %(default)s")
    arguments = parser.parse_args()
    for chosen, known in ((arguments.only, PARTS), (arguments.tours, TOURS)):
        if unknown := set(chosen.split(",")) - set(known):
            parser.error(f"unknown: {', '.join(sorted(unknown))}")
    return arguments


def digest_of(folders):
    """Return a digest of the names and contents of all files in these folders."""
    digest = hashlib.sha256()
    for folder in folders:
        for path in sorted(folder.rglob("*")):
            if path.is_file() and "__pycache__" not in path.parts:
                digest.update(path.relative_to(folder).as_posix().encode())
                digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def run_worker(build, task, setup):
    """Do one task with one build, in a process of its own."""
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join([str(build / "app"), str(HERE.parents[1])]),
        "PYTHONPYCACHEPREFIX": str(CACHE / "bytecode"),
        "PYTHONUTF8": "1",
        "PYTHONHASHSEED": "0",  # The order in which links are painted follows it.
        "QT_HASH_SEED": "0",  # So does the order of fonts in a PDF, and equal files need no rendering.
        "QT_QPA_PLATFORM": "offscreen",
        "LANGUAGE": "en",
        "TZ": "UTC",
        "COLUMNS": "100",
        "OPENBLAS_NUM_THREADS": "1",
    }
    environment.pop("VOEVODA_DEBUG", None)
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    command = [sys.executable, "-P", "-m", "tests.released.worker", str(build), task, setup.to_json()]
    return subprocess.run(command, env=environment, check=False).returncode == 0


def old_results(old, task, setup, key):
    """Return the folder with the old build's results and starting files, and make it if it is not cached."""
    cached = CACHE / f"{key}-{task.replace('/', '-')}"
    if cached.exists():
        return cached
    folder = Path(tempfile.mkdtemp(prefix="making-", dir=CACHE))
    if not run_worker(old, task, setup._replace(results=str(folder / "results"), starts=str(folder / "starts"))):
        sys.exit(f"The old build could not finish {task}. Its results are in {folder}")
    try:
        folder.rename(cached)
    except OSError:  # Another comparison has made the same folder meanwhile.
        shutil.rmtree(folder)
    return cached


def tasks_of(arguments):
    for part in arguments.only.split(","):
        if part == "window":
            yield from (f"window/{tour}" for tour in arguments.tours.split(","))
        else:
            yield part


def main():
    arguments = read_arguments()
    old = arguments.old.resolve()
    inputs = [arguments.inputs.resolve()] if arguments.inputs else []
    setup = Setup(str(old), str(inputs[0]) if inputs else "", arguments.turns, arguments.seed)
    CACHE.mkdir(exist_ok=True)
    sources = digest_of([*(old / name for name in BUILD_FOLDERS), HERE])
    key = f"{sources}-{digest_of(inputs)[:8]}-{arguments.turns}-{arguments.seed}"
    folder = Path(tempfile.mkdtemp(prefix="run-", dir=CACHE))
    total = 0
    for task in tasks_of(arguments):
        cached = old_results(old, task, setup, key)
        began = time.monotonic()
        results = folder / "new" / task
        new_setup = setup._replace(results=str(results), starts=str(cached / "starts"))
        is_finished = run_worker(arguments.new.resolve(), task, new_setup)
        differences = list(compare_folders(cached / "results", results, folder / "pictures" / task))
        if not is_finished:
            differences.append("The new build did not finish: see the traceback above.")
        for difference in differences:
            print(f"DIFFERENT {task}: {difference}\n")
        count = len(kept_files(cached / "results"))
        print(f"{task}: {count} results, {len(differences)} differences, {time.monotonic() - began:.0f} s", flush=True)
        total += len(differences)
    if total:
        print(f"{total} differences. The new results and any pictures are in {folder}, and the old in {CACHE / key}-*")
        return 1
    shutil.rmtree(folder)
    print("No difference.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
