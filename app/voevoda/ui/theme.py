"""A light theme for sunlight, and a dark one for night."""

from string import Template
from typing import NamedTuple

from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from voevoda.base.bundled import bundled
from voevoda.painting.fonts import font
from voevoda.painting.inks import DAY, NIGHT, Inks


class Theme(NamedTuple):
    inks: Inks
    window: str
    base: str
    text: str
    faint: str
    line: str
    accent: str
    on_accent: str
    chosen: str
    bar: str
    on_bar: str
    warning: str
    error: str
    good: str


LIGHT = Theme(
    DAY, "#f5f2ea", "#fffdf8", "#221d15", "#655d4e", "#d2cab8", "#1f5a8a", "#ffffff",
    "#dce9f3", "#2a3138", "#f2eee4", "#8a5200", "#b3261e", "#256b34",
)  # fmt: skip
DARK = Theme(
    NIGHT, "#1d2126", "#262b31", "#ece8df", "#a9a598", "#414850", "#82b8e4", "#0f1c27",
    "#30465a", "#111417", "#dcd8cf", "#f0b65a", "#ff8a7a", "#84cf92",
)  # fmt: skip


def apply_theme(theme: Theme) -> None:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    colours = {name: colour for name, colour in theme._asdict().items() if isinstance(colour, str)}
    sheet = Template(bundled("resources", "templates", "window.qss").read_text(encoding="utf-8")).substitute(colours)
    if application.styleSheet() == sheet:
        return
    palette, role = QPalette(QColor(theme.base), QColor(theme.window)), QPalette.ColorRole
    for roles, colour in (
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), theme.text),
        ((role.Base, role.ToolTipBase), theme.base),
        ((role.Highlight, role.Link, role.Accent), theme.accent),
        ((role.HighlightedText,), theme.on_accent),
        ((role.PlaceholderText,), theme.faint),
    ):
        for one in roles:
            palette.setColor(one, QColor(colour))
    for one in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, one, QColor(theme.line).darker(130 if theme is LIGHT else 60))
    if not application.styleSheet() and application.style().name() != "fusion":
        application.setStyle("Fusion")
    application.setFont(font(13))
    application.setPalette(palette)
    application.setStyleSheet(sheet)
