"""Adds, updates and removes games for the window, and tells open rosters of it."""

from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from desktop.battlescribe.games.user_games import user_games
from desktop.shell import jobs
from desktop.widgets import dialogs
from rulesets.battlescribe.library import adding
from rulesets.battlescribe.library.adding import Addition
from rulesets.battlescribe.library.summary import GameSummary
from rulesets.language import _
from rulesets.problems import Refusal


class _LibrarySignals(QObject):
    changed = Signal()


@cache
def _library_signals() -> _LibrarySignals:
    return _LibrarySignals()


class GameWatcher(QObject):
    """Emits `changed` when its game was added, updated or removed.

    It notices a change from the command line when the user comes back to the window.
    """

    changed = Signal()

    def __init__(self, parent: QObject, game_id: str) -> None:
        super().__init__(parent)
        self._game_id = game_id
        self._version = user_games().version_of(game_id)
        _library_signals().changed.connect(self._look)
        if isinstance(application := QGuiApplication.instance(), QGuiApplication):
            application.applicationStateChanged.connect(self._look)

    def _look(self) -> None:
        version = user_games().version_of(self._game_id)
        if version != self._version:
            self._version = version
            self.changed.emit()


def add_paths(parent: QWidget, paths: Sequence[Path]) -> list[Addition]:
    """Adds the games in these files and folders. Nothing if it was refused or cancelled."""
    return _add(parent, partial(adding.from_paths, user_games(), paths))


def add_address(parent: QWidget, address: str) -> list[Addition]:
    return _add(parent, partial(adding.from_address, user_games(), address))


def update_game(parent: QWidget, game: GameSummary) -> list[Addition]:
    failure = _("{game} was not updated, and stays as it was.").format(game=game.name)
    work = partial(adding.update_of, user_games(), game)
    return _prepare_and_store(parent, _("Updating the game…"), failure, work)


def remove_game(parent: QWidget, game: GameSummary) -> bool:
    """Asks first, and says whether the game is gone."""
    question = _("Remove {game}?").format(game=game.name)
    detail = _("Its rosters stay. You can read and print them, and edit them once it is back.")
    if dialogs.ask(parent, question, detail, {"cancel": _("Keep"), "discard": _("Remove")}) is None:
        return False
    try:
        user_games().remove(game)
    except Refusal as refusal:
        dialogs.tell(parent, _("The game was not removed."), str(refusal))
        return False
    _library_signals().changed.emit()
    return True


def _add(parent: QWidget, work: jobs.Work[list[Addition]]) -> list[Addition]:
    return _prepare_and_store(parent, _("Adding the game…"), _("The game was not added."), work)


def _prepare_and_store(
    parent: QWidget, title: str, failure: str, work: jobs.Work[list[Addition]]
) -> list[Addition]:
    """Only the preparing can be cancelled, so Cancel always means that nothing has changed."""
    stored = []
    for addition in jobs.attempt(parent, title, failure, work) or []:
        try:
            _store(parent, title, addition)
        except Refusal as refusal:
            dialogs.tell(parent, failure, str(refusal))
            break
        stored.append(addition)
    _library_signals().changed.emit()
    return stored


def _store(parent: QWidget, title: str, addition: Addition) -> None:
    store = partial(user_games().store, addition.game.id, addition.packed)
    jobs.wait_for(parent, title, lambda _progress: store(), cancellable=False)
