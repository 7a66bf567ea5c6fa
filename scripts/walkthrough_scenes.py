"""The window as the manual's walk-throughs show it, in whichever language is spoken."""

from collections.abc import Callable
from typing import Any
from unittest import mock

from PIL import Image, ImageQt
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QDialog, QLineEdit, QWidget

import resources
from desktop.army.kind import KIND as ARMY
from desktop.shell.jobs import finish_all
from desktop.shell.window import MainWindow
from desktop.widgets import dialogs
from desktop.widgets.basic import children_of
from rulesets.army.model.roster import Roster, Squad
from rulesets.language import _

#: A scene prepares the window. One that is not of the window returns its own picture.
Scene = Callable[[MainWindow], Image.Image | None]


def settle() -> None:
    # A finished job may start another after a pause, as the map's painter does.
    for _pause in range(4):
        QTest.qWait(300)
        finish_all()


def _click(within: QWidget, text: str) -> None:
    buttons = children_of(within, QAbstractButton)
    {each.text(): each for each in buttons if each.isVisible()}[text].click()
    settle()


def _dialog(window: MainWindow, command: str, operate: Callable[[QDialog], object]) -> Image.Image:
    """Chooses a command, and returns the picture of its dialog before `operate` closes that."""
    pictures = []

    def run(dialog: QDialog) -> bool:
        dialog.show()
        settle()
        pictures.append(ImageQt.fromqpixmap(dialog.grab()))
        operate(dialog)
        return dialog.result() == QDialog.DialogCode.Accepted

    with mock.patch.object(dialogs, "run", run):
        next(a for a in children_of(window, QAction) if a.objectName() == command).trigger()
        settle()
    return pictures[0]


def army(window: MainWindow) -> None:
    squads = (Squad(unit="soldier", count=100, gear=("spear",)), Squad(unit="knight", count=5))
    roster = Roster(name="Rheingau", ruleset="feudal", points_limit=3000, squads=squads)
    workspace: Any = window.add_document(ARMY, roster, unsaved=False)
    workspace.roster_view.select([0])


def repair(window: MainWindow) -> Image.Image:
    army(window)
    return _dialog(window, "repair", QDialog.reject)


def club_game(window: MainWindow) -> None:
    def answer(dialog: QDialog) -> None:
        for text in ("Saltmarch", "Harbour League"):
            box = next(each for each in children_of(dialog, QComboBox) if each.findText(text) >= 0)
            box.setCurrentText(text)
            box.activated.emit(box.currentIndex())
        children_of(dialog, QLineEdit)[0].setText("Harbour Watch")
        _click(dialog, _("Create"))

    _dialog(window, "new_army", answer)
    workspace: Any = window.current
    QTest.keyClicks(workspace.catalogue.search, "Harbour Captain")
    QTest.keyClick(workspace.catalogue.search, Qt.Key.Key_Return)
    workspace.catalogue.search.clear()
    for option in ("Halberd", "Commander"):
        settle()
        workspace.options.view.keyboardSearch(option)
        QTest.keyClick(workspace.options.view, Qt.Key.Key_Space)


def games(window: MainWindow) -> Image.Image:
    return _dialog(window, "games", QDialog.reject)


def founding(window: MainWindow) -> Image.Image:
    window.open_copy(resources.FOLDER / "examples" / "four-crowns.hbmap")
    return _dialog(window, "new_campaign", lambda dialog: _click(dialog, _("Begin the Campaign")))


def campaign(window: MainWindow) -> None:
    founding(window)
    workspace: Any = window.current
    board = workspace.board
    ids = {province.name: id for id, province in board.pieces.view.map.provinces.items()}
    for home in ("Faleth", "Grisholt"):
        ((_card, counter),) = board.pieces.placed(board.viewport, ids[home])
        for point in (counter.center(), board.pieces.pixel_of(board.viewport, ids["Belora"])):
            QTest.mouseClick(board, Qt.MouseButton.LeftButton, pos=point.toPoint())
            settle()
    for text in (_("Let All March"), _("Enter a Result…")):
        _click(window, text)
    tabs = workspace.table.records
    tabs.setCurrentIndex([*map(tabs.tabText, range(tabs.count()))].index(_("Fixtures")))
    window.toast.hide()


SCENES: dict[str, Scene] = {
    "first-army": army,
    "first-repair": repair,
    "first-club-game": club_game,
    "first-games": games,
    "first-founding": founding,
    "first-campaign": campaign,
}
