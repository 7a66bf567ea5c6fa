"""Judges an open event's lists in the background, and again when they or their rules change."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from desktop.event.results import Referee, Result
from desktop.shell.jobs import LiveTask
from rulesets.event.judgement import Terms
from rulesets.files.stamps import stamp_of
from rulesets.progress import Progress

Content = Path | str
#: By content: the state of its file when it was read, and what became of it.
_Judged = dict[Content, tuple[object, Result]]
_SECONDS_BETWEEN_NEWS = 0.3


def _state(content: Content) -> object:
    return stamp_of(content) if isinstance(content, Path) else None


def _judge(
    terms: Terms, contents: Sequence[Content], known: _Judged, progress: Progress
) -> Iterator[_Judged]:
    referee, news, told = Referee(terms), _Judged(), time.monotonic()
    for at, content in enumerate(contents):
        progress(at / len(contents))
        state = _state(content)
        if content not in known or known[content][0] != state:
            # Without its entry, which would keep a whole game in memory.
            news[content] = state, replace(referee.result_of(content), entry=None)
        if time.monotonic() - told > _SECONDS_BETWEEN_NEWS:
            yield news
            news, told = {}, time.monotonic()
    yield news


class Judging(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._terms: Terms | None = None
        self._judged: _Judged = {}
        self._task = LiveTask(self, self._take)

    def result_of(self, content: Content) -> Result | None:
        """None until the list is judged by the present terms."""
        return self._judged[content][1] if content in self._judged else None

    def follow(self, terms: Terms | None, contents: Sequence[Content]) -> None:
        if terms != self._terms:
            self._terms, self._judged = terms, {}
        if terms:
            self._task.start(partial(_judge, terms, contents, dict(self._judged)))
        else:
            self._task.cancel()

    def renew(self) -> None:
        """Has every list judged again, while its last result is still shown."""
        self._judged = {key: (object(), result) for key, (_state, result) in self._judged.items()}

    def _take(self, news: _Judged) -> None:
        self._judged |= news
        self.changed.emit()
