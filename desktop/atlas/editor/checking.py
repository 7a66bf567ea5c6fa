"""Checks the map after each edit, and keeps the pane of its problems up to date."""

from collections.abc import Sequence

from PySide6.QtCore import QObject

from desktop.atlas.editing.state import EditorState
from desktop.shell.jobs import LiveTask
from desktop.widgets.problems_pane import ProblemsPane
from desktop.widgets.timers import delayed
from rulesets.atlas.model.map import Map
from rulesets.atlas.problems import map_problems
from rulesets.language import _
from rulesets.problems import Fix

_PAUSE_MS = 300


class Checker(QObject):
    def __init__(self, editing: EditorState) -> None:
        super().__init__(editing)
        self._editing = editing
        self.pane = ProblemsPane(
            locate=_("Show it on the map"),
            fine=_("✓ No problems. Every province has its own name and can be reached."),
            unchecked=_("Once there are provinces, their names and their ways are checked here."),
            stacked=True,
        )
        self.pane.located.connect(self._jump)
        self.pane.fix_chosen.connect(self._apply)
        self._task = LiveTask(self)
        self._task.result.connect(self.pane.follow)
        self._pause = delayed(self, self._check)
        editing.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        self._task.cancel()
        self._pause.start(_PAUSE_MS)

    def _check(self) -> None:
        if self._editing.canvas.pictures.is_painting:
            self._pause.start(_PAUSE_MS)  # the picture comes first
            return
        map = self._editing.map
        self._task.start(lambda _progress: map_problems(map) if map.provinces else None)

    def _apply(self, fix: Fix[Map]) -> None:
        if self._editing.work(fix.label, fix.apply):
            self._pause.start(0)

    def _jump(self, where: Sequence[int]) -> None:
        ids = [id for id in where if id in self._editing.map.provinces]
        self._editing.selection.choose(ids)
        self._editing.canvas.reveal(ids)
