"""What is wrong with a document. Each problem leads to its place, and offers fixes."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QPushButton, QWidget

from desktop.widgets.basic import (
    ClickableLabel,
    button,
    column,
    icon_button,
    label,
    literal,
    narrowable,
    row,
    set_role,
    show_or_hide,
)
from desktop.widgets.sections import RIGHT
from desktop.widgets.theme import colours, icon
from rulesets.language import _, format_number
from rulesets.problems import Problem

# Nobody reads more, and each line costs widgets.
MOST_SHOWN = 25
_LEAST_MESSAGE_WIDTH = 230


class _Line(QWidget):
    def __init__(self, pane: "ProblemsPane") -> None:
        super().__init__()
        self._pane = pane
        self._problem = Problem[Any]("", "")
        self._buttons: list[QPushButton] = []
        self._show = icon_button(pane.locate, icon("alert", colours().bad), self._locate)
        self._show.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._message = ClickableLabel()
        self._message.clicked.connect(self._locate)
        statement = row(self._show, self._message, grow=1)
        self._fixes = row()
        self._layout = row(statement, self._fixes)
        self.setLayout(self._layout)
        # The fixes move to where they fit, so they must not widen the pane.
        narrowable(self)

    def show_problem(self, problem: Problem[Any]) -> None:
        self._problem = problem
        self._message.setText(problem.message)
        while len(self._buttons) < len(problem.fixes):
            self._buttons.append(button("", partial(self._fix, len(self._buttons))))
            self._fixes.addWidget(self._buttons[-1])
            self.setTabOrder(*[self._show, *self._buttons][-2:])
        for place, widget in enumerate(self._buttons):
            widget.setVisible(place < len(problem.fixes))
            if place < len(problem.fixes):
                widget.setText(literal(problem.fixes[place].label))
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """Puts the fixes beside the message, or below it if they would leave it little room."""
        shown = self._buttons[: len(self._problem.fixes)]
        wanted = sum(each.sizeHint().width() + self._fixes.spacing() for each in shown)
        is_below = self._pane.stacked or wanted > self.width() - _LEAST_MESSAGE_WIDTH
        is_column = self._pane.stacked or wanted > self.width()
        ways = QBoxLayout.Direction.LeftToRight, QBoxLayout.Direction.TopToBottom
        self._layout.setDirection(ways[is_below])
        self._layout.setStretch(0, int(not is_below))
        self._layout.setAlignment(self._fixes, Qt.AlignmentFlag(0) if is_column else RIGHT)
        self._fixes.setDirection(ways[is_column])

    def _locate(self) -> None:
        if not self._pane.is_outdated:
            self._pane.located.emit(self._problem.where)

    def _fix(self, place: int) -> None:
        if not self._pane.is_outdated:
            self._pane.fix_chosen.emit(self._problem.fixes[place])


class ProblemsPane(QWidget):
    located = Signal(object)
    fix_chosen = Signal(object)

    def __init__(
        self, *, locate: str, fine: str, unchecked: str = "", stacked: bool = False
    ) -> None:
        """Builds the list. `stacked` puts the fixes under their problem, for a narrow pane.

        The texts are a problem's button, and what to say with no problems, or with no check.
        """
        super().__init__()
        self.stacked = stacked
        #: The lines belong to an earlier state of the document, so their buttons do nothing.
        self.is_outdated = False
        self.locate, self._fine, self._unchecked = locate, fine, unchecked
        self._lines: list[_Line] = []
        self._list = column(spacing=3)
        self._footer, self._remark = label(wrap=True), label("", "muted", wrap=True)
        self.setLayout(column(self._list, self._footer, self._remark, None, margin=5))

    def follow(
        self, problems: Sequence[Problem[Any]] | None, remark: str = "", *, certain: bool = True
    ) -> None:
        """Shows the problems, and a remark below. `None`: the document cannot be checked.

        Unless the check was `certain`, a lack of problems is not called fine.
        """
        self.is_outdated = False
        shown = (problems or ())[:MOST_SHOWN]
        while len(self._lines) < len(shown):
            self._lines.append(_Line(self))
            self._list.addWidget(self._lines[-1])
        for line, problem in zip(self._lines, shown, strict=False):
            line.show_problem(problem)
        for place, line in enumerate(self._lines):
            line.setVisible(place < len(shown))
        if problems is None:
            footer = self._unchecked
        elif hidden := len(problems) - len(shown):
            footer = _("… and {count} more.").format(count=format_number(hidden))
        else:
            footer = self._fine if certain and not problems else ""
        show_or_hide(self._footer, footer)
        show_or_hide(self._remark, remark)
        set_role(self._footer, "good" if problems is not None and not problems else "muted")
