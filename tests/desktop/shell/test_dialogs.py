import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from desktop.widgets import dialogs


@pytest.fixture
def parent(application, qtbot):
    qtbot.addWidget(widget := QWidget())
    return widget


def in_the_dialog(operate):
    QTimer.singleShot(0, lambda: operate(QApplication.activeModalWidget()))


@pytest.mark.parametrize(
    ("key", "answer"), [(Qt.Key.Key_Return, "save"), (Qt.Key.Key_Escape, None)]
)
def test_enter_takes_the_first_choice_and_escape_cancels(parent, key, answer):
    def press(box):
        assert box.textFormat() == Qt.TextFormat.PlainText
        QTest.keyClick(box, key)

    in_the_dialog(press)
    assert dialogs.ask(parent, "<b>Orcs</b>", "", {"save": "Save", "discard": "Drop"}) == answer


@pytest.mark.parametrize(
    ("typed", "written"),
    [("host", "host.roster.yaml"), ("v1.2", "v1.2.roster.yaml"), ("host.yaml", "host.yaml")],
)
def test_a_chosen_file_gets_its_ending(parent, tmp_path, typed, written):
    def type_name(chooser):
        chooser.findChild(QLineEdit, "fileNameEdit").setText(str(tmp_path / typed))
        chooser.accept()

    in_the_dialog(type_name)
    assert (
        dialogs.choose_target(parent, "Save", "a/b", {"Army": ".roster.yaml"}) == tmp_path / written
    )
