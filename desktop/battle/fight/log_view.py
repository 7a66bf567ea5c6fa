"""The log of a fight, with every die."""

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QApplication

from desktop.battle.odds.odds_view import colour_of
from desktop.battle.odds.party_view import party_colour
from desktop.widgets.basic import EmptyHint, tooltip
from desktop.widgets.sections import NO_INDEX, Index, Role
from desktop.widgets.tables import CompactTable, TextTable, wrapped_height
from desktop.widgets.theme import colours
from rulesets.audience import PUBLIC
from rulesets.battle.engagement import Engagement
from rulesets.battle.parties import listed_parties
from rulesets.battle.state import Fight, LogLine, title_of
from rulesets.battle.state import Role as Side
from rulesets.battle.wording import log_cells, log_columns, side_names
from rulesets.files.cells import write_cells
from rulesets.language import _
from rulesets.secrecy import known_log

ROUND, PHASE, SIDE, TEXT, DICE = range(5)
#: Sides with longer names are called attacker and defender.
_LONGEST_NAME = 18


class LogModel(TextTable):
    lines: Sequence[LogLine] = ()
    phases: Mapping[str, str] = {}
    names: Mapping[Side, str] = {}
    #: The places of the further parties, by name.
    parties: Mapping[str, int] = {}
    #: The first row in full view. It names its round and phase, as does each that begins one.
    top = 0
    is_brief = False

    def follow(self, lines: Sequence[LogLine], phases: Mapping[str, str]) -> None:
        self.beginResetModel()
        self.headings, self.lines, self.phases, self.top = log_columns(), lines, phases, 0
        self.endResetModel()

    def rowCount(self, parent: Index = NO_INDEX) -> int:
        return 0 if parent.isValid() else len(self.lines)

    def cells(self, row: int) -> Sequence[str]:
        return self.cells_of(self.lines[row])

    def cells_of(self, line: LogLine) -> Sequence[str]:
        round, phase, _role, text, dice = log_cells(line, self.phases)
        return round, phase, line.party or (self.names[line.side] if line.side else ""), text, dice

    def data(self, index: Index, role: int = 0) -> Any:
        if not index.isValid():
            return None
        row, column = index.row(), index.column()
        if role == Role.DisplayRole:
            line, above = self.lines[row], self.lines[row - 1]
            is_alike = line.round == above.round and (self.is_brief or line.phase == above.phase)
            repeated = is_alike and row not in (0, self.top)
            return "" if column <= PHASE and repeated else self.cells(row)[column]
        side = self.lines[row].side
        if role == Role.ForegroundRole and column == TEXT and self.is_brief and side:
            return QColor(colour_of(side))
        if role == Role.ForegroundRole and column != TEXT:
            if column == SIDE and self.lines[row].party in self.parties:
                return QColor(party_colour(self.parties[self.lines[row].party]))
            return QColor(colour_of(side) if side and column == SIDE else colours().muted)
        if role == Role.ToolTipRole:
            return tooltip(*self.cells(row)[TEXT:])
        return super().data(index, role)


class LogView(CompactTable):
    #: For a narrow pane: the phase and the side are left out, and the dice to the tooltip.
    is_brief = False

    def __init__(self, hint: str = "") -> None:
        self.log = LogModel()
        self._engagement: Engagement | None = None
        super().__init__(self.log, _("Log"))
        self.log.follow((), {})
        self.setWordWrap(True)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerItem)
        self.horizontalHeader().setStretchLastSection(True)
        EmptyHint(self, hint or _("Every roll of the fight will be listed here."))

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        self.log.top = self.rowAt(self.verticalHeader().defaultSectionSize() - 1)
        self._wrap_from(self.rowAt(0))
        self.viewport().update()

    def _wrap_from(self, first: int) -> None:
        """Makes room for long texts. Only a page of them, since a log has thousands."""
        for at in range(max(first, 0), min(first + self._page, self.log.rowCount())):
            height = wrapped_height(
                self.fontMetrics(), self.log.lines[at].text, self.columnWidth(TEXT)
            )
            self.setRowHeight(at, height)

    @property
    def _page(self) -> int:
        return self.viewport().height() // self.verticalHeader().defaultSectionSize() + 2

    def _show_the_end(self) -> None:
        self._wrap_from(self.log.rowCount() - self._page)
        self.updateGeometries()
        self.scrollToBottom()

    def show_fight(self, engagement: Engagement | None, fight: Fight | None) -> None:
        self._engagement = engagement
        lines = fight.log if engagement and fight and not engagement.problems else ()
        if lines is self.log.lines:
            return
        phases = engagement.game.phases(engagement) if engagement and lines else {}
        names = side_names(engagement) if engagement else {}
        fit = all(len(name) <= _LONGEST_NAME for name in names.values())
        self.log.names = names if fit else {role: title_of(role) for role in names}
        parties = listed_parties(engagement) if engagement else ()
        self.log.parties = {party.title: party.place for party in parties if party.own_name}
        self.log.follow(lines, phases)
        self.log.is_brief = self.is_brief
        for column in (PHASE, SIDE):
            self.setColumnHidden(column, self.is_brief)
        has_dice = engagement is None or engagement.game.has_dice
        self.setColumnHidden(DICE, self.is_brief or not has_dice)
        self._size_columns(phases)
        self._show_the_end()
        self.scrollContentsBy(0, 0)

    def _size_columns(self, phases: Mapping[str, str]) -> None:
        headings = log_columns()
        sides = [*self.log.names.values(), *(name[:_LONGEST_NAME] for name in self.log.parties)]
        samples = {PHASE: phases.values(), SIDE: sides, ROUND: ()}
        for column, texts in samples.items():
            widths = map(self.fontMetrics().horizontalAdvance, (headings[column], *texts))
            self.setColumnWidth(column, max(widths) + 14)
        self._share_width()

    def _share_width(self) -> None:
        spare = self.viewport().width() - sum(map(self.columnWidth, (ROUND, PHASE, SIDE)))
        if not self.isColumnHidden(DICE):
            spare = spare * 3 // 4 if spare < 700 else spare * 2 // 3
        self.setColumnWidth(TEXT, max(200, spare))

    def resizeEvent(self, event: QResizeEvent) -> None:
        bar = self.verticalScrollBar()
        at_the_end = bar.value() == bar.maximum()
        super().resizeEvent(event)
        self._share_width()
        if at_the_end:
            self._show_the_end()
        self.scrollContentsBy(0, 0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        else:
            super().keyPressEvent(event)

    def copy(self) -> None:
        """Copies the selected lines, or all, without the names of secret gear."""
        if self._engagement:
            lines = [self.log.lines[row] for row in self.selected] or self.log.lines
            known = known_log(self._engagement, lines, PUBLIC)
            QApplication.clipboard().setText(write_cells(map(self.log.cells_of, known)))
