"""Writes each faction's report into a folder."""

import io
import re
import zipfile
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from PySide6.QtCore import QCoreApplication
from PySide6.QtGui import QGuiApplication

from voevoda.atlas.chart import Chart
from voevoda.atlas.plan import Plan
from voevoda.drawing.outlines import Outlines
from voevoda.game.refusal import make_folder
from voevoda.game.text import write_whole
from voevoda.narration.document import Document
from voevoda.narration.report import compose
from voevoda.paper.html import as_html
from voevoda.paper.pages import as_pdf
from voevoda.paper.text import as_text
from voevoda.war.view import Report

_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)", re.IGNORECASE)  # no file on Windows may be called so


@cache
def need_qt() -> QCoreApplication:
    """Qt needs one for its fonts. Paper needs no display, and the cache keeps it alive."""
    return QGuiApplication.instance() or QGuiApplication(["voevoda", "-platform", "offscreen"])


def file_name(faction: str, form: str) -> str:
    stem = re.sub(r"[^\w-]", "_", faction)
    return f"{stem}{'_' if _DEVICES.fullmatch(stem) else ''}.{form}"


def write_reports(reports: Sequence[Report], chart: Chart, folder: Path, forms: Iterable[str]) -> list[Path]:
    make_folder(folder)
    if not reports:
        return []
    need_qt()
    outlines = Outlines(Plan.of(reports[0].view.board, chart))
    files = []
    for report in reports:
        document = compose(report)
        for form in forms:
            files.append(folder / file_name(report.faction, form))
            write_whole(files[-1], render(document, outlines, form))
    return files


def render(document: Document, outlines: Outlines, form: str) -> bytes:
    if form == "pdf":
        return as_pdf(document, outlines)
    if form != "zip":
        return (as_html(document, outlines) if form == "html" else as_text(document)).encode()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for inner in ("pdf", "html", "txt"):
            entry = zipfile.ZipInfo(file_name(document.faction.id, inner))
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, render(document, outlines, inner), zipfile.ZIP_DEFLATED)
    return packed.getvalue()
