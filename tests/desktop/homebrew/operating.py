"""Working the ruleset editor as a user does."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QComboBox, QLabel


def turn_to(user, title):
    pages = user.find("Pages")
    pages.setCurrentItem(pages.findItems(title, Qt.MatchFlag.MatchExactly)[0])
    QApplication.processEvents()


def fill_in(user, within, values):
    for name, text in values.items():
        widget = user.find(name, within)
        if isinstance(widget, QComboBox):
            assert widget.findText(text) >= 0, f"{name} does not offer {text}"
            widget.setCurrentIndex(widget.findText(text))
            widget.activated.emit(widget.currentIndex())
        else:
            widget.setText(text)


def add(user, button, **values):
    def operate(dialog):
        fill_in(user, dialog, values)
        user.click("Add", dialog)

    user.will_answer(operate)
    user.click(button)
    QApplication.processEvents()


def type_at(user, place, text):
    user.window.activateWindow()  # on a slow machine, a progress dialog has had the focus
    user.qtbot.waitUntil(user.window.isActiveWindow)
    user.workspace.reveal(place)
    for key in text:  # the first opens the cell, which then has the focus
        user.type(key)
    user.press("Return")
    QApplication.processEvents()


def texts(widget):
    return " ".join(label.text() for label in widget.findChildren(QLabel) if label.isVisible())
