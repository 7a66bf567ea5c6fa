"""Tabs that are out of sight for a while, such as the game master's while a player sits here."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QTabWidget

from desktop.shell.workspace import Workspace


class HiddenTabs(QObject):
    """They leave the tab bar altogether, so that no key and no list of open documents has them."""

    #: With the documents for whose sake tabs are hidden now.
    keepers_changed = Signal(object)

    def __init__(self, tabs: QTabWidget, insert: Callable[[int, Workspace[Any]], None]) -> None:
        super().__init__(tabs)
        self._tabs, self._insert = tabs, insert
        #: In the order in which they left: for whose sake, and from which place.
        self._hidden: dict[Workspace[Any], tuple[Workspace[Any], int]] = {}
        self._keepers: set[Workspace[Any]] = set()

    @property
    def hidden(self) -> list[Workspace[Any]]:
        return list(reversed(self._hidden))

    def is_kept_by(self, keeper: Workspace[Any]) -> bool:
        return keeper in self._keepers

    def hide_all_but(self, keeper: Workspace[Any]) -> None:
        if keeper in self._hidden:
            return
        self._keepers.add(keeper)
        self._tabs.setCurrentWidget(keeper)
        for index in reversed(range(self._tabs.count())):
            tab = self._tabs.widget(index)
            if isinstance(tab, Workspace) and tab is not keeper:
                self._hidden[tab] = keeper, index
                self._tabs.removeTab(index)
        self._announce()

    def bring_back(self, keeper: Workspace[Any] | None = None) -> None:
        """Those that left for this keeper's sake, or all."""
        self._keepers = self._keepers - {keeper} if keeper else set()
        for tab in self.hidden:
            if keeper in (None, self._hidden[tab][0]):
                self.reveal(tab)
        self._announce()

    def _announce(self) -> None:
        self.keepers_changed.emit({keeper.document for keeper, _index in self._hidden.values()})

    def reveal(self, tab: Workspace[Any]) -> None:
        if tab in self._hidden:
            self._insert(self._hidden.pop(tab)[1], tab)
