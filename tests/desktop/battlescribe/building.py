"""Builds Saltmarch lists in the window, by clicks and keys."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import resources
from desktop.battlescribe.panes.option_lines import NAME

EXAMPLE = resources.FOLDER / "examples" / "saltmarch.rosz"


def pick(user, dialog, field, text):
    box = user.find(field, dialog)
    at = box.findText(text)
    assert at >= 0, [box.itemText(each) for each in range(box.count())]
    box.setCurrentIndex(at)
    box.activated.emit(at)


def new_list(user, catalogue="Harbour League"):
    def answer(dialog):
        pick(user, dialog, "Game", "Saltmarch")
        pick(user, dialog, "Catalogue", catalogue)
        user.click("Create", dialog)

    user.will_answer(answer)
    user.choose("new_army")
    return user.workspace


def example(user):
    user.window.open_copy(EXAMPLE)
    return user.workspace


def add(user, name):
    user.press("Ctrl+F")
    user.type(name)
    user.press("Return")


def line(view, text):
    items = list(view.items_in_order())
    found = [item for item in items if item.text(0).split(" · ")[0] == text]
    assert found, [item.text(0) for item in items]
    return found[0]


def click(view, text, column=NAME):
    index = view.indexFromItem(line(view, text), column)
    view.scrollTo(index)
    QTest.mouseClick(
        view.viewport(), Qt.MouseButton.LeftButton, pos=view.visualRect(index).center()
    )


def units(user):
    return [
        each.stored.custom_name or each.name for each in user.workspace.evaluation.root.below(False)
    ]


def held(user):
    return {each.name: each.number for each in user.workspace.node.selections}


def points(user):
    return user.workspace.evaluation.root.total.get("points", 0)


def pause(user):
    """Until the catalogue and the fixes have followed the last edit."""
    user.qtbot.waitUntil(lambda: not user.workspace._pause.isActive())
    user.wait()


def rows(model):
    """The rows of a list in sections, by their first cell."""
    headings = (model.index(row, 0) for row in range(model.rowCount()))
    return {
        model.index(row, 0, heading).data(): [
            model.index(row, column, heading).data() for column in range(1, model.columnCount())
        ]
        for heading in headings
        for row in range(model.rowCount(heading))
    }
