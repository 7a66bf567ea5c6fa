"""What the editor's pages and their parts have in common."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QWidget

from desktop.homebrew.brewery import Brewery
from desktop.shell.sections import RoomyDelegate
from rulesets.army.ruleset import Ruleset
from rulesets.army.ruleset_tree import Place


class Part(QWidget):
    """What the menu's commands work on while it has the focus. Each does nothing by default."""

    #: What `can` answers may differ now.
    selection_changed = Signal()

    def __init__(self, brewery: Brewery) -> None:
        super().__init__()
        self.brewery = brewery

    def can(self, command: str) -> bool:
        """Whether the method of this name can be called now."""
        return False

    def follow(self) -> None:
        """Show the ruleset as it is now."""

    def reveal(self, place: Place) -> bool:
        return False


class Page(Part):
    """One entry of the list on the left. Only the page in front follows the edits."""

    title: str
    #: The name of its icon.
    picture: str
    #: The keys of the ruleset file that it shows.
    sections: Sequence[str] = ()
    parts: Sequence[Part] = ()

    def applies_to(self, ruleset: Ruleset) -> bool:
        return True

    def follow(self) -> None:
        for part in self.parts:
            part.follow()

    def reveal(self, place: Place) -> bool:
        return any(part.reveal(place) for part in self.parts)


def plain_list(name: str, headings: Sequence[str], wide: int) -> QTreeWidget:
    """The column `wide` takes the spare room."""
    view = QTreeWidget()
    view.setAccessibleName(name)
    view.setRootIsDecorated(False)
    view.setUniformRowHeights(True)
    view.setAllColumnsShowFocus(True)
    view.setItemDelegate(RoomyDelegate(view))
    view.setHeaderLabels(headings)
    view.header().setStretchLastSection(False)
    view.header().setSectionResizeMode(wide, QHeaderView.ResizeMode.Stretch)
    return view
