from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from desktop.widgets.basic import column
from desktop.widgets.inputs import Control, InputGrid
from rulesets.forms import Input, options_of

PACE = Input("pace", "Pace", "choice", options=options_of({"walk": "Walk", "run": "Run"}))
STEPS = Input("steps", "Steps", "number", 3, applies=lambda values: values["pace"] == "run")


def test_every_kind_is_read_set_and_followed_alike(qtbot):
    kinds = {"switch": True, "text": "<b>", "lines": "a\nb", "number": 7}
    for input, value in [(PACE, "run"), *((Input("", "", k), v) for k, v in kinds.items())]:
        control = Control(input)
        qtbot.addWidget(control.widget)
        assert control.value == input.start
        with qtbot.waitSignal(control.changed):
            control.show_value(value)
        assert control.value == value


def test_a_grid_tells_only_of_the_users_edits(qtbot):
    grid, edits = InputGrid(across=2), []
    qtbot.addWidget(grid)
    grid.edited.connect(lambda *edit: edits.append(edit))
    grid.ask([PACE, STEPS, Input("grid", "Grid", "data")], {"steps": 5})
    assert (grid.values, edits) == ({"pace": "walk", "steps": 5}, [])
    assert not grid.controls[1].widget.isEnabled()
    grid.controls[0].widget.setCurrentIndex(1)
    assert edits == [(PACE, "run")]


def test_new_inputs_keep_the_focus_and_their_place_for_the_tab_key(qtbot):
    window, above, grid, below = QWidget(), QLineEdit(), InputGrid(across=2), QLineEdit()
    qtbot.addWidget(window)
    window.setLayout(column(above, grid, below))
    with qtbot.waitActive(window):
        window.show()
    grid.ask([Input("old", "Old", "number")])
    grid.controls[0].widget.setFocus()
    grid.ask([PACE, STEPS], {"pace": "run"})
    for widget in (*(control.widget for control in grid.controls), below, above):
        assert QApplication.focusWidget() is widget
        qtbot.keyClick(widget, Qt.Key.Key_Tab)
