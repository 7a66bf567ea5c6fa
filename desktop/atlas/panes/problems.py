"""The pane of unnamed, doubly named and unreachable provinces."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QStringListModel, Qt, QTimer
from PySide6.QtWidgets import QAbstractItemView, QListView, QWidget

from desktop.atlas.editor.desk import Desk
from desktop.shell.jobs import LiveTask
from desktop.shell.widgets import EmptyHint, button, clear, column, row, set_role
from rulesets.atlas.model import Map
from rulesets.atlas.problems import map_problems
from rulesets.language import _, format_number
from rulesets.problems import Fix, Problem

_PAUSE_MS = 300
# Wrapped lines are laid out one by one, and nobody reads more.
_MOST_SHOWN = 300


class ProblemsPane(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._problems: Sequence[Problem[Map]] = ()
        self._lines = QStringListModel(self)
        self._list = QListView()
        self._list.setModel(self._lines)
        self._list.setAccessibleName(_("List of problems"))
        self._list.setWordWrap(True)
        self._list.setMinimumHeight(30)
        self._list.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.selectionModel().currentChanged.connect(self._jump)
        self._list.clicked.connect(self._jump)
        self._hint = EmptyHint(self._list, _("Checking…"))
        self._fixes = row()
        self.setLayout(column(self._list, self._fixes))
        self._task = LiveTask(self)
        self._task.result.connect(self._show)
        self._pause = QTimer(self)
        self._pause.setSingleShot(True)
        self._pause.timeout.connect(self._check)
        desk.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        self._task.cancel()
        self._pause.start(_PAUSE_MS)

    def _check(self) -> None:
        if self._desk.canvas.easel.is_painting:
            self._pause.start(_PAUSE_MS)  # the picture comes first
            return
        map = self._desk.map
        self._task.start(lambda _progress: map_problems(map))

    def _show(self, problems: Sequence[Problem[Map]]) -> None:
        self._hint.setText(_("✓ No problems. Every province has its own name and can be reached."))
        set_role(self._hint, "good")
        # The many unnamed must not crowd out the few that cannot be reached.
        self._problems = sorted(problems, key=lambda each: each.rule == "unnamed")[:_MOST_SHOWN]
        lines = [problem.message for problem in self._problems]
        if hidden := len(problems) - len(lines):
            lines.append(_("… and {count} more.").format(count=format_number(hidden)))
        if lines != self._lines.stringList():
            self._lines.setStringList(lines)
        self._offer_fixes()

    @property
    def _chosen(self) -> Problem[Map] | None:
        place = max(self._list.currentIndex().row(), 0)
        return self._problems[place] if place < len(self._problems) else None

    def _offer_fixes(self) -> None:
        clear(self._fixes)
        for fix in self._chosen.fixes if self._chosen else ():
            self._fixes.addWidget(button(fix.label, partial(self._apply, fix)))

    def _apply(self, fix: Fix[Map]) -> None:
        if self._desk.work(fix.label, fix.apply):
            self._pause.start(0)

    def _jump(self) -> None:
        self._offer_fixes()
        if problem := self._chosen:
            ids = [int(id) for id in problem.where if id in self._desk.map.provinces]
            self._desk.selection.choose(ids)
            self._desk.canvas.reveal(ids)
