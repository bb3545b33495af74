"""A CUPS server of the check's own, on a socket in a scratch folder, with Debian's PDF printer behind it."""

import os
import re
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

DRIVER = Path("/usr/share/ppd/cups-pdf/CUPS-PDF_noopt.ppd")
EDGE_POINTS = 18  # a quarter of an inch, which an office printer cannot print on

_WAIT_SECONDS = 60

_SERVER = """
Listen {socket}
Browsing No
WebInterface No
DefaultAuthType None
<Policy default>
  <Limit All>
    Order deny,allow
  </Limit>
</Policy>
"""
_FILES = """
ServerRoot {folder}
StateDir {folder}
CacheDir {folder}/cache
RequestRoot {folder}/spool
TempDir {folder}/temp
AccessLog {folder}/access.log
ErrorLog {folder}/error.log
PageLog {folder}/page.log
Printcap {folder}/printcap
"""
# The PDF printer has no second side, so the command that would turn the sheet leaves a note in the PDF instead.
_OFFICE_OPTIONS = """
*cupsManualCopies: True
*OpenUI *Duplex/Two-sided: PickOne
*OrderDependency: 50 AnySetup *Duplex
*DefaultDuplex: {duplex}
*Duplex None/Off: "[ /Subject (one-sided) /DOCINFO pdfmark"
*Duplex DuplexNoTumble/Long edge: "[ /Subject (two-sided) /DOCINFO pdfmark"
*Duplex DuplexTumble/Short edge: "[ /Subject (two-sided) /DOCINFO pdfmark"
*CloseUI: *Duplex
"""


class Spooler:
    """Has two printers. Unless they are told otherwise, "office" prints on one side, and "thrifty" on both."""

    def __init__(self, folder):
        self._folder = folder
        self._tray = Path.home() / "PDF"  # the PDF printer reads its settings from /etc, and they say this
        self._known = set(self._tray.glob("*.pdf"))

    def add_printers(self):
        for name, duplex in (("office", "None"), ("thrifty", "DuplexNoTumble")):
            driver = self._folder / f"{name}.ppd"
            driver.write_text(_office_driver(duplex), encoding="latin-1")
            _run("lpadmin", "-p", name, "-E", "-v", "cups-pdf:/", "-P", driver)
        _run("lpadmin", "-d", "office")

    def take_job(self, path):
        """Wait for the queue to empty, and move what was printed to this path. Return whether anything was."""
        printed = self._wait_for_jobs()
        assert len(printed) <= 1, printed
        for file in printed:
            shutil.move(file, path)
        return bool(printed)

    def take_jobs(self, folder):
        """Wait for the queue to empty, move each job that was printed to this folder, and return them in order."""
        folder.mkdir()
        return [Path(shutil.move(file, folder)) for file in self._wait_for_jobs()]

    def _wait_for_jobs(self):
        _wait_until(lambda: not _run("lpstat", "-o"))
        return sorted(set(self._tray.glob("*.pdf")) - self._known, key=lambda file: file.stat().st_mtime_ns)


@contextmanager
def running_spooler(folder):
    """Start the server, and point this process and its children at it. Qt must not have asked for printers yet."""
    for name in ("cache", "spool", "temp"):
        (folder / name).mkdir(parents=True)
    shutil.chown(folder / "temp", group="lp")  # the filters run as lp
    (folder / "temp").chmod(0o1770)
    socket = folder / "cups.sock"
    (folder / "cupsd.conf").write_text(_SERVER.format(socket=socket))
    (folder / "cups-files.conf").write_text(_FILES.format(folder=folder))
    os.environ["CUPS_SERVER"] = str(socket)
    server = subprocess.Popen(["cupsd", "-f", "-c", folder / "cupsd.conf", "-s", folder / "cups-files.conf"])
    try:
        _wait_until(socket.exists)
        spooler = Spooler(folder)
        spooler.add_printers()
        yield spooler
    finally:
        server.terminate()
        server.wait()


def _office_driver(duplex):
    """Return the PDF printer's description, with two sides, and with an edge on which it cannot print."""

    def within_edge(area):
        right = float(area[2]) - EDGE_POINTS
        top = float(area[3]) - EDGE_POINTS
        return f'{area[1]}"{EDGE_POINTS} {EDGE_POINTS} {right} {top}"'

    text = DRIVER.read_text(encoding="latin-1")
    text = re.sub(r'(\*ImageableArea [^"]+)"0 0 ([\d.]+) ([\d.]+)"', within_edge, text)
    return text + _OFFICE_OPTIONS.format(duplex=duplex)


def _run(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def _wait_until(condition):
    deadline = time.monotonic() + _WAIT_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "The spooler has not finished in time."
        time.sleep(0.1)
