"""Messages, questions and file choosers. Call them as `dialogs.ask(…)`, so tests can answer."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QObject, QPoint, QRect, QStandardPaths, Qt
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QApplication,
    QColorDialog,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QLineEdit,
    QMessageBox,
    QPushButton,
    QSpinBox,
    QWidget,
)

from desktop.preferences import preference, set_preference
from desktop.widgets.basic import Part, column, literal
from desktop.widgets.typed_text import FormText
from rulesets.language import _
from rulesets.naming import file_stem

# Each system has its own place for such buttons.
_ROLES = {
    "cancel": QMessageBox.ButtonRole.RejectRole,
    "discard": QMessageBox.ButtonRole.DestructiveRole,
}


def _box(parent: QWidget, icon: QMessageBox.Icon, headline: str, detail: str) -> QMessageBox:
    box = QMessageBox(icon, "Heerbann", "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{headline}\n\n{detail}".strip())
    box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return box


class SideWindow(QDialog):
    """A window of help that can be read while a dialog waits, where F1 brings it up."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)

    def bring_up(self) -> None:
        if not self.isVisible():
            # Qt would centre it on its parent, where the title bar can end up off the screen.
            screen = self.screen().availableGeometry()
            place = QRect(QPoint(), self.size().boundedTo(screen.size() * 0.88))
            place.moveCenter(screen.center())
            self.setGeometry(place)
        # A window with an owner stays above it, and is blocked by that owner's dialogs.
        self.winId()
        self.windowHandle().setTransientParent(None)  # type: ignore[arg-type]
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self.raise_()
        self.activateWindow()


def run(dialog: QDialog) -> bool:
    """Show a dialog until it closes, and say whether it was accepted. Read its results at once."""
    for side in QApplication.topLevelWidgets():
        if isinstance(side, SideWindow) and side.isVisible():
            # Only now, because macOS makes a sheet of a dialog that blocks just its own window.
            dialog.setWindowModality(Qt.WindowModality.WindowModal)
            QShortcut(QKeySequence("F1"), dialog).activated.connect(side.bring_up)
    accepted = dialog.exec() == QDialog.DialogCode.Accepted
    dialog.deleteLater()
    return accepted


def may_drop_text(parent: QWidget, title: str) -> bool:
    """Ask whether what was typed into the form with this title may be lost."""
    question = _("Discard what you typed in “{form}”?").format(form=title)
    # The default keeps it, so that a second Esc or a stray Return loses nothing.
    choices = {"cancel": _("Keep Typing"), "discard": _("Discard")}
    return ask(parent, question, "", choices) == "discard"


class _TextGuard(QObject):
    """Asks before Esc, Cancel or the window's close button drops what was typed in a dialog."""

    def __init__(self, dialog: QDialog) -> None:
        super().__init__(dialog)
        self._dialog, self._text = dialog, FormText(dialog)
        dialog.finished.connect(self._end)
        dialog.installEventFilter(self)

    def _end(self) -> None:
        self._text.end()

    def _may_close(self) -> bool:
        return not self._text.texts() or may_drop_text(self._dialog, self._text.title)

    def cancel(self) -> None:
        if self._may_close():
            self._dialog.reject()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            return event.matches(QKeySequence.StandardKey.Cancel) and not self._may_close()
        is_closing = event.type() == QEvent.Type.Close and self._dialog.isVisible()
        if is_closing and not self._may_close():
            event.ignore()
            return True
        return False


class Buttons(QDialogButtonBox):
    ok: QPushButton


def buttons(dialog: QDialog, accept: str) -> Buttons:
    """A button that names what it does, and Cancel. They also guard the dialog's typed text."""
    box = Buttons(Buttons.StandardButton.Ok | Buttons.StandardButton.Cancel)
    box.ok = box.button(Buttons.StandardButton.Ok)
    box.ok.setText(literal(accept))
    box.accepted.connect(dialog.accept)
    box.rejected.connect(_TextGuard(dialog).cancel)
    return box


def run_form(
    parent: QWidget,
    title: str,
    accept: str,
    *parts: Part,
    start: QSpinBox | QLineEdit | None = None,
) -> bool:
    """Like `run`, for these parts above the buttons. Typing replaces `start`'s text."""
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setLayout(column(*parts, buttons(dialog, accept), margin=14))
    if start:
        start.setFocus()
        start.selectAll()
    return run(dialog)


def tell(parent: QWidget, headline: str, detail: str = "") -> None:
    run(_box(parent, QMessageBox.Icon.Warning, headline, detail))


def ask(parent: QWidget, headline: str, detail: str, choices: Mapping[str, str]) -> str | None:
    """Asks by buttons, given as texts by key. The first is the default; `cancel` gives `None`."""
    box = _box(parent, QMessageBox.Icon.Question, headline, detail)
    keys = {}
    for key, text in {**choices, "cancel": choices.get("cancel", _("Cancel"))}.items():
        role = _ROLES.get(key, QMessageBox.ButtonRole.AcceptRole)
        keys[box.addButton(literal(text), role)] = key
    box.setDefaultButton(next(iter(keys)))
    run(box)
    chosen = next((key for made, key in keys.items() if made is box.clickedButton()), "cancel")
    return None if chosen == "cancel" else chosen


def _chooser(parent: QWidget, title: str, types: Mapping[str, str]) -> QFileDialog:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    chooser = QFileDialog(parent, title, preference("folder", documents))
    chooser.setNameFilters(
        [f"{name} (*{' *'.join(endings.split())})" for name, endings in types.items()]
    )
    return chooser


def _chosen(chooser: QFileDialog) -> list[Path]:
    paths = [Path(name) for name in chooser.selectedFiles()] if run(chooser) else []
    if paths:
        start_beside(paths[0])
    return paths


def start_beside(file: Path) -> None:
    """Has the next file chooser start in this file's folder."""
    set_preference("folder", str(file.parent))


def choose_files(parent: QWidget, title: str, types: Mapping[str, str]) -> list[Path]:
    """Asks for files to open. `types` are endings by name: `{"Pictures": ".png .jpg"}`."""
    chooser = _chooser(parent, title, types)
    chooser.setFileMode(QFileDialog.FileMode.ExistingFiles)
    return _chosen(chooser)


def choose_file(parent: QWidget, title: str, types: Mapping[str, str]) -> Path | None:
    chooser = _chooser(parent, title, types)
    chooser.setFileMode(QFileDialog.FileMode.ExistingFile)
    return next(iter(_chosen(chooser)), None)


def choose_folder(parent: QWidget, title: str) -> Path | None:
    chooser = _chooser(parent, title, {})
    chooser.setFileMode(QFileDialog.FileMode.Directory)
    return next(iter(_chosen(chooser)), None)


def choose_target(parent: QWidget, title: str, name: str, types: Mapping[str, str]) -> Path | None:
    """Asks where to write, suggesting `name`. The result has one of the `types`' endings."""
    chooser = _chooser(parent, title, types)
    chooser.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    # We ask ourselves, since only we know the name with its ending.
    chooser.setOption(QFileDialog.Option.DontConfirmOverwrite)
    chooser.selectFile(file_name(name))
    path = next(iter(_chosen(chooser)), None)
    if path is None:
        return None
    endings = dict(zip(chooser.nameFilters(), types.values(), strict=True))
    if not path.name.lower().endswith(tuple(types.values())):
        chosen = endings.get(chooser.selectedNameFilter()) or next(iter(types.values()))
        path = path.with_name(_with_ending(path.name, chosen))
    question = _("“{name}” exists already. Replace it?").format(name=path.name)
    if path.exists() and not ask(parent, question, "", {"replace": _("Replace")}):
        return None
    return path


def _with_ending(name: str, ending: str) -> str:
    """Completes `Club`, `Club.ruleset` or `Club.yaml`, which a Mac's dialog makes of `Club`."""
    for part in reversed(ending.split(".")[1:]):
        stem, _dot, last = name.rpartition(".")
        if stem and last.lower().replace("yml", "yaml") == part:
            name = stem
    return name + ending


def local_paths(data: QMimeData) -> list[Path]:
    """The files and folders of a drop, or on the clipboard."""
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def file_name(name: str) -> str:
    """A document's name, made safe as a file name on every system."""
    return file_stem(name) or _("Untitled")


def choose_colour(parent: QWidget, current: str, usual: Iterable[str]) -> str | None:
    """Asks for a colour such as `#aa3311`, and keeps the `usual` ones at hand."""
    for place, colour in enumerate(usual):
        QColorDialog.setCustomColor(place, QColor(colour))
    dialog = QColorDialog(QColor(current), parent)
    return dialog.selectedColor().name() if run(dialog) else None
