"""The ladder in the army builder."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QLabel, QPushButton

from desktop.army.kind import KIND
from tests.inspection import faults_of
from tests.rosters import army


def ladder_of(user, roster):
    workspace = user.window.add_document(KIND, roster, unsaved=False)
    user.wait()
    return workspace.ladder


def lines_in(pane, *kinds):
    widgets = [
        each for kind in kinds or (QLabel, QAbstractButton) for each in pane.findChildren(kind)
    ]
    return [each.text() for each in widgets if each.isVisible()]


def test_each_rank_says_how_full_it_is_and_what_it_opens(user):
    ladder = ladder_of(user, army(emperor=1, soldier=130, burgher=44, mendicant=3, duke=2))
    assert set(lines_in(ladder)) >= {
        "130 of 160 places filled",
        "120 here open 40 places in Burghers",
        "160 here will open 80 places (30 to go)",
        "44 of 40: 4 too many",
        "Nobility (chosen)",
        "Clergy: 3 of 8",
        "0 of 15 places filled",
        "30 here will open 10 places in Middle rank",
        "locked",
        "locked: 2 too many",
    }
    assert not faults_of(user.window)


def test_the_button_of_a_locked_rank_opens_it_at_its_price(user):
    ladder = ladder_of(user, army(emperor=1))
    before = user.workspace.review.muster.points
    buttons = [each for each in ladder.findChildren(QPushButton) if each.isVisible()]
    assert len(buttons) == 5
    low_rank = buttons[1]
    text = low_rank.text()
    assert low_rank.accessibleName() == f"Open Low rank: {text}"
    QTest.keyClick(low_rank, Qt.Key.Key_Space)
    review = user.workspace.review
    assert text == f"Fill Earlier Ranks: +{review.muster.points - before:,} points"
    assert review.legal
    assert "0 of 15 places filled" in lines_in(ladder)
    assert len(lines_in(ladder, QPushButton)) == 3
    user.press("Ctrl+Z")
    assert user.value.models == 1


def test_clicking_a_branch_pins_it_and_clicking_again_unpins(user):
    ladder = ladder_of(user, army(emperor=1, soldier=120, burgher=20))
    user.click("Burghers (Clergy)")
    assert user.value.branches == {"burghers": "clergy"}
    assert {"Nobility: 20 of 8", "Clergy (chosen)"} <= set(lines_in(ladder))
    user.click("Burghers (Clergy)")
    assert user.value.branches == {}


def test_a_button_that_passes_the_limit_says_so(user):
    ladder = ladder_of(user, army({"points_limit": 1000}, emperor=1))
    hints = [each.toolTip() for each in ladder.findChildren(QPushButton) if each.isVisible()]
    assert "over the limit" not in hints[0] and "820 points over the limit" in hints[1]
