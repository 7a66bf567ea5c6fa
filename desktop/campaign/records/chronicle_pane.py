"""The news of the round that is shown and of the one before, or whatever a search finds."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFont, QResizeEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from desktop.campaign.panes.cards import seat_icon
from desktop.campaign.viewer_state import ViewerState
from desktop.shell.jobs import LiveTask
from desktop.widgets.basic import EmptyHint, column, named, search_field, tooltip
from desktop.widgets.sections import Index, RoomyDelegate
from desktop.widgets.theme import icon
from rulesets.campaign.views.news import News
from rulesets.language import _
from rulesets.problems import Refusal
from rulesets.progress import Progress
from rulesets.searching import matches

_PROVINCE = Qt.ItemDataRole.UserRole
_MOST_FOUND = 1000


class _WrappingDelegate(RoomyDelegate):
    """Wraps a tree's rows, whose height Qt asks for without telling the columns' widths."""

    def __init__(self, tree: QTreeWidget) -> None:
        super().__init__(tree)
        self._tree = tree

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        size = super().sizeHint(option, index)
        room = self._tree.columnWidth(1) - 2 * self._tree.indentation()
        if index.column() == 1 and size.width() > room > 0:
            lines = ceil(1.08 * size.width() / room)
            size.setHeight(lines * self._tree.fontMetrics().lineSpacing() + 7)
        return size


class ChroniclePane(QWidget):
    def __init__(self, viewing: ViewerState) -> None:
        super().__init__()
        self._viewing = viewing
        self.search = search_field(_("Search the chronicle"))
        self.tree = named(QTreeWidget(), _("Chronicle"))
        self.tree.setHeaderLabels([_("Round"), _("What happened"), _("Dice")])
        self.tree.setHeaderHidden(True)
        self.tree.setWordWrap(True)
        self.tree.setVerticalScrollMode(QTreeWidget.ScrollMode.ScrollPerPixel)
        self.tree.setTreePosition(1)
        self.tree.setItemDelegate(_WrappingDelegate(self.tree))
        header = self.tree.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        EmptyHint(self.tree, _("The chronicle has nothing on this."))
        self.setLayout(column(self.tree))
        self._task = LiveTask(self, self._show_found, viewing.host.notify)
        self.search.textEdited.connect(self.fill)
        self.tree.itemClicked.connect(self._go)
        self.tree.itemActivated.connect(self._go)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.tree.doItemsLayout()
        if self._viewing.view.live:
            self.tree.scrollToBottom()

    def forget(self) -> None:
        self._task.cancel()
        self.search.clear()
        self.tree.clear()

    def fill(self) -> None:
        viewing = self._viewing
        if wanted := self.search.text().strip():
            read, last = viewing.reader, viewing.last_round

            def find(progress: Progress) -> tuple[list[News], int]:
                found: list[News] = []
                for round in range(last, 0, -1):
                    progress(1 - round / last)
                    found[:0] = (item for item in read(round) if matches(wanted, [item.text]))
                    if len(found) > _MOST_FOUND:
                        return found, round
                return found, 1

            self._task.start(find)
            return
        self._task.cancel()
        view = viewing.view
        try:
            earlier = viewing.reader(view.round - 1) if view.live and view.round > 1 else []
        except Refusal:  # the timeline says so, if the user goes there
            earlier = []
        self._show([*earlier, *viewing.news], len(earlier) + viewing.stale_news)
        if not view.live:
            self.tree.scrollToTop()

    def _show_found(self, result: tuple[list[News], int]) -> None:
        found, back_to = result
        self._show(found)
        if back_to > 1:
            notice = _("Searched back to round {round}. Type more words to reach earlier rounds.")
            self.tree.addTopLevelItem(QTreeWidgetItem(["", notice.format(round=back_to)]))
            self.tree.scrollToBottom()

    def _show(self, news: Sequence[News], fresh_from: int | None = None) -> None:
        bold = QFont(self.font())
        bold.setBold(True)
        told = [(at, item) for at, item in enumerate(news) if not item.routine]
        lines = []
        for (round, phase), group in groupby(told, lambda pair: (pair[1].round, pair[1].phase)):
            for position, (at, item) in enumerate(group):
                lines.append(line := self._line(item))
                if position == 0:
                    line.setText(0, _("Round {round}: {phase}").format(round=round, phase=phase))
                if fresh_from is not None and at >= fresh_from:
                    line.setFont(1, bold)
        self.tree.clear()
        self.tree.addTopLevelItems(lines)
        self.tree.scrollToBottom()

    def _line(self, item: News) -> QTreeWidgetItem:
        view = self._viewing.view
        line = QTreeWidgetItem(["", " ".join(item.text.split()), " ".join(map(str, item.dice))])
        line.setToolTip(1, tooltip(item.text))
        line.setData(0, _PROVINCE, item.province)
        if item.override:
            line.setIcon(1, icon("gavel"))
        elif item.player in view.map.owners:
            line.setIcon(1, seat_icon(view, item.player))
        if item.dice:
            line.setIcon(2, icon("dice-5-outline"))
        line.addChildren([QTreeWidgetItem(["", detail]) for detail in item.details])
        return line

    def _go(self, line: QTreeWidgetItem) -> None:
        self._viewing.go_to(line.data(0, _PROVINCE))
