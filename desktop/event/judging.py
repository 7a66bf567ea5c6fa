"""Judges an open event's lists in the background, and again when they or their rules change."""

import time
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from desktop.event.results import Referee, Result
from desktop.kinds import army_kinds
from desktop.loading import army_files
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
            news[content] = state, referee.result_of(content)
        if time.monotonic() - told > _SECONDS_BETWEEN_NEWS:
            yield news
            news, told = {}, time.monotonic()
    yield news


class Judging(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._rules: object = None
        self._judged: _Judged = {}
        self._earlier: _Judged = {}
        self._task = LiveTask(self, self._take)

    def result_of(self, content: Content) -> Result | None:
        """None until the list is judged by the present terms."""
        return self._judged[content][1] if content in self._judged else None

    def follow(self, terms: Terms | None, contents: Sequence[Content]) -> None:
        versions = [army_files(k).game_version(terms.game_id) for k in army_kinds() if terms]
        if (terms, versions) != self._rules:
            # The old results hold their game, so that it need not be read again.
            self._earlier = self._judged or self._earlier
            self._rules, self._judged = (terms, versions), {}
        if terms:
            self._task.start(partial(_judge, terms, contents, dict(self._judged)))
        else:
            self._task.cancel()

    def _take(self, news: _Judged) -> None:
        self._judged |= news
        self._earlier = {}
        self.changed.emit()
