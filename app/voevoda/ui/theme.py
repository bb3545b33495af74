"""A light theme for sunlight, and a dark one for night."""

from string import Template
from typing import NamedTuple

from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from voevoda.base.paths import bundled_path
from voevoda.painting.fonts import font
from voevoda.painting.inks import DAY, NIGHT, Inks
from voevoda.ui.scale import scale_percent, scaled, scaled_css

TYPE_SIZE = 13  # of ordinary text, in pixels


class Theme(NamedTuple):
    """The colours of the window and of its map."""

    inks: Inks
    window: str
    base: str  # of fields and pages
    text: str
    faint: str
    line: str
    accent: str
    on_accent: str
    chosen: str
    bar: str  # of the header and the rail
    on_bar: str
    faint_on_bar: str
    warning: str
    error: str
    good: str

    @property
    def colours(self) -> dict[str, str]:
        """The window's colours by name."""
        return {name: colour for name, colour in zip(self._fields, self, strict=True) if isinstance(colour, str)}


LIGHT = Theme(
    inks=DAY,
    window="#f5f2ea",
    base="#fffdf8",
    text="#221d15",
    faint="#655d4e",
    line="#d2cab8",
    accent="#1f5a8a",
    on_accent="#ffffff",
    chosen="#dce9f3",
    bar="#2a3138",
    on_bar="#f2eee4",
    faint_on_bar="#80858a",
    warning="#8a5200",
    error="#b3261e",
    good="#256b34",
)
DARK = Theme(
    inks=NIGHT,
    window="#1d2126",
    base="#262b31",
    text="#ece8df",
    faint="#a9a598",
    line="#414850",
    accent="#82b8e4",
    on_accent="#0f1c27",
    chosen="#30465a",
    bar="#111417",
    on_bar="#dcd8cf",
    faint_on_bar="#6c7176",
    warning="#f0b65a",
    error="#ff8a7a",
    good="#84cf92",
)


def apply_theme(theme: Theme) -> None:
    """Give the whole application this theme's style sheet and palette, and the bundled font, at the scale in use."""
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    _apply_font()
    style_sheet = _style_sheet_of(theme)
    if application.styleSheet() == style_sheet:
        return
    application.setPalette(_palette_of(theme))
    application.setStyleSheet(style_sheet)
    _apply_font()  # with a new style, Qt takes the system's fonts again


def _apply_font() -> None:
    """Give every widget the bundled font.

    Windows and macOS have fonts of their own for menus, message boxes, tooltips, lists and more. Qt keeps those by
    class, and forgets them all when it is given a font for no class in particular.
    """
    QApplication.setFont(font(scaled(TYPE_SIZE)))


def _style_sheet_of(theme: Theme) -> str:
    names = ["window.qss"] if scale_percent() == 100 else ["window.qss", "larger.qss"]
    text = "".join(bundled_path("resources", "templates", name).read_text(encoding="utf-8") for name in names)
    return scaled_css(Template(text).substitute(theme.colours))


def _palette_of(theme: Theme) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.base), QColor(theme.window))
    colours = {
        role.WindowText: theme.text,
        role.Text: theme.text,
        role.ButtonText: theme.text,
        role.ToolTipText: theme.text,
        role.BrightText: theme.on_bar,
        role.Base: theme.base,
        role.ToolTipBase: theme.base,
        role.Highlight: theme.accent,
        role.Link: theme.accent,
        role.Accent: theme.accent,
        role.HighlightedText: theme.on_accent,
        role.PlaceholderText: theme.faint,
    }
    for colour_role, colour in colours.items():
        palette.setColor(colour_role, QColor(colour))
    disabled_text = QColor(theme.line).darker(130 if theme is LIGHT else 60)
    for text_role in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, text_role, disabled_text)
    palette.setColor(QPalette.ColorGroup.Disabled, role.BrightText, QColor(theme.faint_on_bar))
    return palette
