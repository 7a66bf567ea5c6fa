"""The questions that a kind adds to another kind's dialog for a new document."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QDialog

from desktop.kinds import Kind, all_kinds
from desktop.widgets.forms import FormLayout


class GuestForm(QObject):
    """Offers further games in the dialog, and adds rows to its form for what they ask."""

    #: `is_complete` may differ now.
    changed = Signal()

    kind: Kind
    #: A line about the chosen game.
    about = ""

    def __init__(self, dialog: QDialog, form: FormLayout) -> None:
        super().__init__(dialog)
        self.dialog, self.form = dialog, form

    def games(self) -> Mapping[str, str]:
        """The entries for the list of games, by key. One of them may add a game."""
        raise NotImplementedError

    def choose(self, key: str) -> str | None:
        """Turns to an entry. Gives the key of the game that is chosen then, if there is one."""
        raise NotImplementedError

    def set_visible(self, visible: bool) -> None:
        raise NotImplementedError

    @property
    def is_complete(self) -> bool:
        raise NotImplementedError

    def create(self, name: str) -> Any:
        """The value of the new document."""
        raise NotImplementedError


def guest_forms(host: Kind, dialog: QDialog, form: FormLayout) -> list[GuestForm]:
    guests = (kind for kind in all_kinds() if kind.among == host.format)
    return [import_module(f"{kind.package}.new_form").FORM(dialog, form) for kind in guests]
