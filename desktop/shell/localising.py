"""Sets the language of our own texts and of Qt's together."""

from functools import cache

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from rulesets.language import use_language


@cache
def _translator() -> QTranslator:
    return QTranslator()


def speak(language: str) -> None:
    use_language(language)
    QLocale.setDefault(QLocale(language))
    if QCoreApplication.instance() is None:
        return
    QCoreApplication.removeTranslator(_translator())
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if language != "en" and _translator().load(f"qtbase_{language}", folder):
        QCoreApplication.installTranslator(_translator())
