from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDockWidget, QFrame, QToolButton

from rulesets.army.model.roster import Squad
from tests.rosters import EXAMPLE


def ringed(window):
    frames = window.findChildren(QFrame)
    return [f.parentWidget() for f in frames if f.property("role") == "focus" and f.isVisible()]


def test_f6_goes_round_the_panes_and_shows_where_the_focus_is(user):
    workspace = user.open(EXAMPLE)
    user.wait()
    roster, visited = workspace.roster_view, []
    for _pane in range(12):
        user.press("F6")
        visited.append(QApplication.focusWidget())
        if visited[-1] is roster:
            break
    assert ringed(user.window) == [roster]
    docks = workspace.findChildren(QDockWidget)
    titles = {dock.windowTitle() for dock in docks if any(map(dock.isAncestorOf, visited))}
    assert titles >= {"Catalogue", "Gear", "Ladder"}
    assert not titles & {"Notes", "Limits"}, "they lie behind a tab"
    assert any(isinstance(w, QToolButton) and w.text() == "Save" for w in visited)
    user.press("Shift+F6")
    assert QApplication.focusWidget() is visited[-2]
    QTest.mouseClick(roster.viewport(), Qt.MouseButton.LeftButton)
    assert (roster.hasFocus(), ringed(user.window)) == (True, [])


def test_tab_goes_from_a_problem_to_its_own_fixes(user):
    user.open(EXAMPLE)
    squads = (Squad(unit="knight", count=3), Squad(unit="priest", count=3))
    user.workspace.document.edit("", lambda roster: roster.but(squads=squads))
    user.wait()
    buttons = [b for b in user.find("Problems").findChildren(QAbstractButton) if b.isVisible()]
    assert sum(isinstance(each, QToolButton) for each in buttons) > 1
    buttons[0].setFocus()
    for following in buttons[1:]:
        user.press("Tab")
        assert following.hasFocus()
