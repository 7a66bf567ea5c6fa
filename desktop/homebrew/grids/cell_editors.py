"""The widgets in which a value of each shape is typed or picked."""

from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QCompleter, QGroupBox, QLineEdit, QWidget

from desktop.widgets.theme import icon
from rulesets.homebrew.grids.shapes import ChoiceShape, ChoicesShape, Shape, Switch
from rulesets.language import _


class NamesEdit(QLineEdit):
    """Names with commas between them. A list offers what the last one may become."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._names = QStringListModel(self)
        self._completer = QCompleter(self._names, self)
        self._completer.setWidget(self)
        self._completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self._completer.setFilterMode(Qt.MatchFlag.MatchContains)
        self._completer.setMaxVisibleItems(12)
        self._completer.activated.connect(self._take)
        if popup := self._completer.popup():
            popup.setStyleSheet("QListView { border: 1px solid palette(highlight); }")
        self._kept = ""
        pick = self.addAction(icon("menu-down"), QLineEdit.ActionPosition.TrailingPosition)
        pick.setText(_("Add from the list"))
        pick.setShortcut("Alt+Down")
        pick.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        pick.triggered.connect(self._offer_all)
        self.textEdited.connect(self._offer_matches)

    def offer(self, shape: ChoiceShape) -> None:
        self._names.setStringList(list(shape.labels.values()))

    def _offer_all(self) -> None:
        self._show_list(self.text(), "")

    def _offer_matches(self, text: str) -> None:
        kept, _comma, last = text.rpartition(",")
        is_whole = last.strip().casefold() in map(str.casefold, self._names.stringList())
        if last.strip() and not is_whole:
            self._show_list(kept, last.strip())
        elif popup := self._completer.popup():
            popup.hide()

    def _show_list(self, kept: str, begun: str) -> None:
        self._kept = kept.strip(" ,")
        self._completer.setCompletionPrefix(begun)
        box = self.rect()
        box.setWidth(max(box.width(), 200))
        self._completer.complete(box)
        # Return and Tab finish a name that is begun. Left unfinished, it might become a new one.
        names, popup = self._completer.completionModel(), self._completer.popup()
        found = names.match(names.index(0, 0), Qt.ItemDataRole.DisplayRole, begun) if begun else []
        if popup and found:
            popup.setCurrentIndex(found[0])

    def _take(self, name: str) -> None:
        self.setText(", ".join(filter(None, (self._kept, name))))


def make_editor(shape: Shape, parent: QWidget | None = None) -> QWidget:
    editor: QWidget
    if isinstance(shape, Switch):
        editor = QCheckBox(parent)
    elif isinstance(shape, ChoicesShape):
        editor = NamesEdit(parent)
    elif isinstance(shape, ChoiceShape):
        editor = QComboBox(parent)
        editor.setEditable(shape.is_open)
        editor.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        editor.setMaxVisibleItems(15)
        editor.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    else:
        editor = QLineEdit(parent)
    return editor


def show_in(editor: QWidget, shape: Shape, text: str) -> None:
    if isinstance(editor, QCheckBox | QGroupBox):
        editor.setChecked(text == "true")
    elif isinstance(editor, QLineEdit):
        editor.setMaxLength(max(editor.maxLength(), len(text)))
        editor.setText(text)
        editor.setPlaceholderText(shape.example)
        if isinstance(editor, NamesEdit) and isinstance(shape, ChoiceShape):
            editor.offer(shape)
    elif isinstance(editor, QComboBox) and isinstance(shape, ChoiceShape):
        editor.clear()
        if not shape.default:
            editor.addItem(shape.nothing or "–", "")
        for name in dict.fromkeys(filter(None, (*shape.labels.values(), text))):
            editor.addItem(name, name)
        editor.setCurrentIndex(max(0, editor.findData(text)))
        if line := editor.lineEdit():
            line.selectAll()
        editor.view().setMinimumWidth(editor.view().sizeHintForColumn(0) + 30)


def text_in(editor: QWidget) -> str:
    if isinstance(editor, QCheckBox | QGroupBox):
        return "true" if editor.isChecked() else "false"
    if isinstance(editor, QComboBox):
        is_typed = editor.currentText() != editor.itemText(editor.currentIndex())
        return editor.currentText() if is_typed else str(editor.currentData() or "")
    return editor.text() if isinstance(editor, QLineEdit) else ""
