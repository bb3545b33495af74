"""Prints from the real window, through Qt's own dialog and a real CUPS: `python -m tests.spooler [DIR]`.

It needs Debian's cups and printer-driver-cups-pdf, and root, as which alone that printer runs.
It leaves each job in DIR, as a PDF and as a picture of each page.
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path

from PySide6.QtWidgets import QApplication

from tests.spooler.cups import DRIVER, running_spooler
from tests.spooler.jobs import Jobs
from voevoda.shell.application import QT_ARGUMENTS


def main(folder):
    if not DRIVER.exists() or not shutil.which("cupsd") or os.geteuid() != 0:
        sys.exit("Install cups and printer-driver-cups-pdf, and run this as root.")
    folder.mkdir(parents=True, exist_ok=True)
    if any(folder.iterdir()):
        sys.exit(f"{folder} is not empty")
    os.environ["VOEVODA_HOME"] = str(folder / "home")
    # The server has a folder apart, since a socket's path must be short, and the user lp must be able to reach it.
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch).chmod(0o755)
        with running_spooler(Path(scratch)) as spooler:
            _application = QApplication([*QT_ARGUMENTS, "-platform", "offscreen"])
            failures = Jobs(spooler, folder).print_all()
    print(f"The jobs are in {folder}")
    if failures:
        sys.exit(f"{failures} failed")


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else tempfile.mkdtemp(prefix="voevoda-spooler-")).resolve())
