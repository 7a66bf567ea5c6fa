"""What the editor's pages and their parts have in common, and the list that turns the pages."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import (
    QFrame,
    QHeaderView,
    QListWidget,
    QListWidgetItem,
    QTreeWidget,
    QWidget,
)

from desktop.homebrew.live_ruleset import LiveRuleset
from desktop.shell.commands import Command
from desktop.widgets.sections import style_tree
from desktop.widgets.theme import icon
from rulesets.army.model.ruleset import Ruleset
from rulesets.army.model.ruleset_tree import Place
from rulesets.language import N_, _

ADD = Command("add", N_("Add…"), "Ins", "plus", N_("Add a row to the current table."))
RESET = Command(
    "reset", N_("Reset to Base"), "Ctrl+R", "restore", N_("Take the base's value again."), place=1
)


class Part(QWidget):
    """What the menu's commands work on while it has the focus."""

    #: What `can` answers may differ now.
    selection_changed = Signal()

    def __init__(self, live: LiveRuleset) -> None:
        super().__init__()
        self.live = live
        self._offers: dict[Command, tuple[Callable[[], object], Callable[[], object]]] = {}

    def offer(
        self, command: Command, run: Callable[[], object], when: Callable[[], object] = lambda: True
    ) -> None:
        self._offers[command] = run, when

    def can(self, command: Command) -> bool:
        if command not in self._offers:
            return False
        _run, when = self._offers[command]
        return bool(when())

    def run(self, command: Command) -> None:
        if self.can(command):
            run, _when = self._offers[command]
            run()

    def follow(self) -> None:
        """Show the ruleset as it is now."""

    def reveal(self, place: Place) -> bool:
        return False


class EditorPage(Part):
    """One entry of the list on the left. Only the page in front follows the edits."""

    title: str
    #: The name of its icon.
    picture: str
    #: The keys of the ruleset file that it shows.
    sections: Sequence[str] = ()
    parts: Sequence[Part] = ()

    @staticmethod
    def applies_to(ruleset: Ruleset) -> bool:
        return True

    def follow(self) -> None:
        for part in self.parts:
            part.follow()

    def reveal(self, place: Place) -> bool:
        return any(part.reveal(place) for part in self.parts)


def plain_list(name: str, headings: Sequence[str], wide: int) -> QTreeWidget:
    """A list with headings, in which the column `wide` takes the spare room."""
    view = QTreeWidget()
    style_tree(view, name)
    view.setRootIsDecorated(False)
    view.setHeaderLabels(headings)
    view.header().setSectionResizeMode(wide, QHeaderView.ResizeMode.Stretch)
    return view


_STYLE = """
QListWidget::item { border-left: 3px solid transparent; padding-left: 3px; }
QListWidget::item:selected { color: palette(text); background: palette(window);
    border-left-color: palette(highlight); }
"""


class PageList(QListWidget):
    def __init__(self, pages: Sequence[type[EditorPage]]) -> None:
        super().__init__()
        self._pages = pages
        self.setAccessibleName(_("Pages"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setStyleSheet(_STYLE)
        self.setIconSize(QSize(20, 20))
        metrics = self.fontMetrics()
        width = max(metrics.horizontalAdvance(_(page.title)) for page in pages) + 60
        self.setFixedWidth(width)
        for page in pages:
            item = QListWidgetItem(icon(page.picture, on_highlight=False), _(page.title), self)
            item.setSizeHint(QSize(width, metrics.height() + 18))

    def follow(self, ruleset: Ruleset) -> None:
        """Lists the pages that this game has."""
        for at, page in enumerate(self._pages):
            self.setRowHidden(at, not page.applies_to(ruleset))
        if self.isRowHidden(self.currentRow()):
            self.setCurrentRow(0)
