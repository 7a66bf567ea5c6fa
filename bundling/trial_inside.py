"""Runs inside a bundle, and uses each thing that is loaded only on first use."""

import os
import ssl
import sys
import traceback
from importlib import import_module, metadata
from pathlib import Path

import certifi
from PySide6.QtCore import QCollator, QLocale
from PySide6.QtGui import QFontDatabase, QImageReader
from PySide6.QtWidgets import QApplication

import resources
from desktop.examples import example_files
from desktop.font_files import font_files
from desktop.kinds import all_kinds
from desktop.loading import load_file
from desktop.shell.application import start_qt
from desktop.shell.help.manual import Manual
from desktop.shell.localising import speak
from desktop.shell.window import MainWindow
from rulesets.language import _, format_number
from rulesets.progress import unwatched


def expect(holds: object, what: str) -> None:
    if not holds:
        raise SystemExit(f"The bundle lacks {what}.")


def import_everything() -> None:
    for library in (metadata.distribution("heerbann").read_text("libraries.txt") or "").split():
        import_module(library)
    top = resources.FOLDER.parent
    for file in (*(top / "desktop").rglob("[!_]*.py"), *(top / "rulesets").rglob("[!_]*.py")):
        import_module(".".join(file.relative_to(top).with_suffix("").parts))


def read_data() -> None:
    import chardet

    ssl.create_default_context(cafile=certifi.where())
    expect(chardet.detect("Grüße vom König".encode("cp1252"))["encoding"], "chardet's models")
    formats = {bytes(name.data()) for name in QImageReader.supportedImageFormats()}
    expect({b"png", b"jpeg", b"svg"} <= formats, "one of Qt's picture formats")
    expect(all(QFontDatabase.addApplicationFont(str(f)) >= 0 for f in font_files()), "a font")
    expect(QCollator(QLocale("de")).compare("Öde", "Pfalz") < 0, "the order of German letters")
    speak("de")
    expect(_("Army") == "Armee", "our German")
    expect(QApplication.translate("QPlatformTheme", "Cancel") == "Abbrechen", "Qt's German")
    expect(format_number(1234.5) == "1.234,5", "German numbers")
    speak("en")


def export_in_every_format() -> None:
    for kind in all_kinds():
        example = min(filter(kind.suffix_of, example_files()), key=lambda f: f.stat().st_size)
        value = load_file(example)[1]
        for ending in kind.handler.exports:
            expect(kind.handler.export(value, ending, {}, unwatched), f"{ending} of {example.name}")


def open_each_kind() -> None:
    window = MainWindow()
    window.show()
    manual = Manual(window)
    for count, kind in enumerate(all_kinds(), 1):
        window.open_copy(next(filter(kind.suffix_of, example_files())))
        QApplication.processEvents()
        expect(len(window.workspaces()) == count, f"the workspace of a {kind.format}")
        manual.show_page(kind.help_page)
        expect(manual.page.toPlainText(), f"the manual's page {kind.help_page}")
    expect(any(Path(resources.FOLDER, "manual").rglob("*.png")), "the manual's pictures")
    window.close()


def fail(*error: object) -> None:
    """Ends the trial at an error in a slot too, after which Qt would carry on."""
    traceback.print_exception(*error)  # type: ignore[call-overload]
    os._exit(1)


if __name__ == "__main__":
    sys.excepthook = fail
    application = start_qt()
    for step in (import_everything, read_data, export_in_every_format, open_each_kind):
        print("Trying to", step.__name__.replace("_", " "), file=sys.stderr, flush=True)
        step()
