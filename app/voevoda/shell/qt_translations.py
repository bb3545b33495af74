"""Qt's part in the window's language: which one the desktop asks for, and the words of Qt's own dialogs."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QObject, QTranslator

from voevoda.base.language import current_language
from voevoda.base.paths import bundled_path


def language_of_desktop() -> str:
    """Return Russian if that is the first language that the user's desktop asks for, and otherwise English."""
    preferred = QLocale.system().uiLanguages()
    return "ru" if preferred and preferred[0].startswith("ru") else "en"


class QtTranslations:
    """Keeps Qt's own dialogs and buttons in the language in use."""

    def __init__(self, owner: QObject) -> None:
        qt_folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        own_folder = str(bundled_path("resources", "translations"))
        self._sources = [
            (QTranslator(owner), "qtbase", qt_folder),
            (QTranslator(owner), "qt", own_folder),
        ]

    def follow_language(self) -> None:
        """Load the translations for the language that is now in use."""
        for translator, name, folder in self._sources:
            QCoreApplication.removeTranslator(translator)
            if translator.load(f"{name}_{current_language()}", folder):
                QCoreApplication.installTranslator(translator)
