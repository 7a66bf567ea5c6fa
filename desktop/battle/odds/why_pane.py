"""The chain of rolls behind a number, with each roll's cell lit in its table."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QColor, QFontMetrics
from PySide6.QtWidgets import QHeaderView, QSplitter

from desktop.battle.odds.live_pane import LivePane
from desktop.battle.odds.odds_view import colour_of
from desktop.widgets.basic import EmptyHint, column, holding, label, row, search_field, tooltip
from desktop.widgets.forms import Choice
from desktop.widgets.sections import Index, Role
from desktop.widgets.tables import CompactTable, TextTable, wrapped_height
from desktop.widgets.theme import bold_font, colours
from rulesets.battle.engagement import Engagement
from rulesets.battle.odds import Reason, TableCell, format_chance
from rulesets.battle.wording import words_of
from rulesets.battle.words import ARMIES
from rulesets.forms import Table
from rulesets.language import _
from rulesets.searching import matches


class ReasonsModel(TextTable):
    """A row for each reason, followed by one for each of its links."""

    numeric = (1,)
    #: For each row: its reason, and the cell of its link.
    sources: Sequence[tuple[Reason, TableCell | None, bool]] = ()

    def follow(self, reasons: Sequence[Reason]) -> None:
        rows, sources = [], []
        for reason in reasons:
            rows.append((reason.heading, _chance(reason.chance)))
            sources.append((reason, next((k.cell for k in reason.links if k.cell), None), True))
            rows += [(f"     {link.text}", _chance(link.chance)) for link in reason.links]
            sources += [(reason, link.cell, False) for link in reason.links]
        self.sources = sources
        self.replace((_("Roll"), _("Chance")), rows)

    def data(self, index: Index, role: int = 0) -> Any:
        if index.isValid():
            reason, _cell, is_title = self.sources[index.row()]
            if role == Role.FontRole and is_title:
                return bold_font()
            if role == Role.ForegroundRole and is_title and reason.side:
                return QColor(colour_of(reason.side))
            if role == Role.ToolTipRole:
                return tooltip(reason.title, *reason.lines)
        return super().data(index, role)


def _chance(chance: float | None) -> str:
    return "" if chance is None else format_chance(chance)


class ReferenceModel(TextTable):
    lit: tuple[int, int] | None = None

    def data(self, index: Index, role: int = 0) -> Any:
        if not index.isValid():
            return None
        place, theme = (index.row(), index.column()), colours()
        is_lit = place == self.lit
        if role == Role.BackgroundRole and self.lit:
            in_line = place[0] == self.lit[0] or place[1] == self.lit[1]
            return QColor(theme.accent if is_lit else theme.band) if in_line else None
        if role == Role.ForegroundRole and is_lit:
            return QColor(theme.on_accent)
        if role == Role.FontRole and (is_lit or index.column() == 0):
            return bold_font()
        if role == Role.ToolTipRole:
            return tooltip(self.rows[place[0]][place[1]])
        return super().data(index, role)


class WhyPane(LivePane):
    def __init__(self) -> None:
        super().__init__()
        self._engagement: Engagement | None = None
        self._all: Sequence[Reason] = ()
        self._tables: Sequence[Table] = ()
        self.reasons, self.reference = ReasonsModel(), ReferenceModel()
        self.list = CompactTable(self.reasons, _("Rolls"))
        self.list.horizontalHeader().hide()
        self.list.setWordWrap(True)
        self.list.horizontalHeader().sectionResized.connect(self._fit_rows)
        self.search = search_field(_(ARMIES.search_hint))
        self.grid = CompactTable(self.reference, _("Table"))
        self.grid.setSelectionMode(CompactTable.SelectionMode.NoSelection)
        self.grid.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 1)
        self.chooser, self._note = Choice(_("Tables")), label("", "muted", wrap=True)
        self.chooser.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        EmptyHint(self.list, _("The rolls behind the odds appear here."))
        head = row(self.chooser, self._note, grow=1)
        self._right = holding(column(head, self.grid))
        halves = QSplitter(Qt.Orientation.Horizontal)
        halves.addWidget(holding(column(self.search, self.list)))
        halves.addWidget(self._right)
        self._right.hide()  # until it is known that the game has tables
        halves.setSizes([520, 750])
        self.setLayout(column(halves, margin=6))
        self.task.result.connect(self._show_reasons)
        self.search.textChanged.connect(self._filter)
        self.list.selectionModel().currentRowChanged.connect(self._light)
        self.chooser.currentIndexChanged.connect(self._show_table)

    def follow(self, engagement: Engagement | None) -> None:
        self._engagement = engagement
        hint = _(words_of(engagement).search_hint)
        self.search.setPlaceholderText(hint)
        self.search.setAccessibleName(hint)
        self.renew()

    def forget(self) -> None:
        self._show_reasons(())
        self._show_table()

    def work_out(self) -> None:
        engagement = self._engagement
        tables = engagement.game.tables_in(engagement) if engagement else ()
        self._right.setVisible(bool(tables))
        if tables != self._tables:
            self._tables = tables
            with QSignalBlocker(self.chooser):
                self.chooser.offer({table.id: table.title for table in tables})
            self._show_table()
        if engagement and not engagement.problems:
            self.task.start(lambda _progress: engagement.game.why(engagement))

    def _show_reasons(self, reasons: Sequence[Reason]) -> None:
        self._all = reasons
        self._filter()

    def _filter(self) -> None:
        search = self.search.text()
        self.reasons.follow([r for r in self._all if matches(search, [r.title])])
        self.list.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.list.setColumnWidth(1, self.fontMetrics().horizontalAdvance("> 99.9 %") + 20)
        self._fit_rows()
        self.list.selectRow(0)

    def _fit_rows(self) -> None:
        """Wraps long lines, since their ends hold the numbers."""
        plain, bold = self.fontMetrics(), QFontMetrics(bold_font())
        for at, (text, _chance) in enumerate(self.reasons.rows):
            metrics = bold if self.reasons.sources[at][2] else plain
            self.list.setRowHeight(at, wrapped_height(metrics, text, self.list.columnWidth(0)))

    def _light(self, index: Index) -> None:
        if index.isValid() and (cell := self.reasons.sources[index.row()][1]):
            self.chooser.prefer(cell.table)
        self._show_table()

    def _show_table(self) -> None:
        if not self._tables:
            return
        table = self._tables[self.chooser.currentIndex()]
        current = self.list.currentIndex()
        links = self.reasons.sources[current.row()][0].links if current.isValid() else ()
        chosen = self.reasons.sources[current.row()][1] if current.isValid() else None
        cells = (cell for cell in (chosen, *(link.cell for link in links)) if cell)
        lit = next(((c.row, c.column) for c in cells if c.table == table.id), None)
        is_prose = any(len(text) > 40 for cells in table.texts for text in cells)
        self.reference.lit = lit
        self.reference.numeric = () if is_prose else range(1, len(table.columns))
        self.reference.replace(table.columns, table.texts)
        self._note.setText(" ".join((table.text, _("House values") * table.house)).strip())
        self.grid.setWordWrap(is_prose)
        self.grid.resizeColumnsToContents()
        if is_prose:
            last = len(table.columns) - 1
            spare = self.grid.viewport().width() - self.grid.columnViewportPosition(last)
            self.grid.setColumnWidth(last, max(spare, 150))
            self.grid.resizeRowsToContents()
        else:
            even = min(self.grid.viewport().width() // len(table.columns) - 2, 48)
            for at in range(len(table.columns)):
                self.grid.setColumnWidth(at, max(self.grid.columnWidth(at), even))
        if lit:
            self.grid.scrollTo(self.reference.index(*lit), self.grid.ScrollHint.PositionAtCenter)
