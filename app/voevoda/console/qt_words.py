"""Qt's own dialogs in the language in use."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QObject, QTranslator

from voevoda.bundled import bundled
from voevoda.language import current_language


class QtWords:
    def __init__(self, owner: QObject) -> None:
        self._sources = [
            (QTranslator(owner), "qtbase", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)),
            (QTranslator(owner), "qt", str(bundled("resources", "translations"))),
        ]

    def follow_language(self) -> None:
        for translator, name, folder in self._sources:
            QCoreApplication.removeTranslator(translator)
            if translator.load(f"{name}_{current_language()}", folder):
                QCoreApplication.installTranslator(translator)
