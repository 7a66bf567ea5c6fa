"""Everybody in the order of the phase, with health and conditions."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFont, QPainter
from PySide6.QtWidgets import QAbstractItemView, QStyledItemDelegate, QStyleOptionViewItem

from desktop.battle.odds_view import colour_of
from desktop.battle.text_table import ROOT, CompactTable, Index, ItemRole, TextTable
from desktop.shell.theme import colours, faded
from desktop.shell.widgets import tooltip
from rulesets.battle.encounter.encounter import AnyEncounter
from rulesets.battle.encounter.figures import Status
from rulesets.battle.state import Role
from rulesets.language import _

TURN, NAME, RANK, HEALTH, STATE = range(5)
#: The shapes of the sides, as on the grid.
MARKS: dict[Role, str] = {"attacker": "●", "defender": "■"}


class OrderModel(TextTable):
    numeric = (RANK,)

    def __init__(self, rank_title: str) -> None:
        super().__init__()
        self.headings = ("", _("Name"), rank_title, _("Health"), _("State"))
        self.order: Sequence[int] = ()
        self._encounter: AnyEncounter | None = None
        self._statuses: dict[int, Status] = {}
        self._roles: dict[tuple[int, int], dict[int, object]] = {}

    def follow(self, encounter: AnyEncounter) -> None:
        self.beginResetModel()
        self._encounter, self.order = encounter, encounter.in_order()
        self._statuses, self._roles = {}, {}
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.order)

    def status(self, row: int) -> Status:
        if row not in self._statuses and self._encounter:
            self._statuses[row] = self._encounter.status(self.order[row])
        return self._statuses[row]

    def data(self, index: Index, role: int = 0) -> Any:
        key = index.row(), index.column()
        if key not in self._roles:
            if not index.isValid() or self._encounter is None:
                return None
            self._roles[key] = self._cell(self._encounter, *key)
        return self._roles[key].get(role)

    def forget_colours(self) -> None:
        self._roles.clear()

    def _cell(self, encounter: AnyEncounter, row: int, column: int) -> dict[int, object]:
        who, status = self.order[row], self.status(row)
        figure, theme, has_turn = encounter.figures[who], colours(), who == encounter.turn
        states = [title for title, _hint in status.conditions]
        if encounter.stands(who):
            states.append(status.doing)
        else:
            states = [_("Gone")] if figure.gone else [_("Down"), *states[:1]]
        text = (
            "▶" if has_turn else "✓" * (who in encounter.done),
            f"{MARKS[figure.side]} {encounter.names[who]}",
            "" if status.rank is None else str(status.rank),
            "  ".join(f"{bar.title} {bar.left}/{bar.full}" for bar in status.health),
            " · ".join(filter(None, states)),
        )[column]
        colour = colour_of(figure.side) if column == NAME else theme.text
        roles: dict[int, object] = {
            ItemRole.DisplayRole: text,
            ItemRole.TextAlignmentRole: self._alignment(column),
            ItemRole.ForegroundRole: QColor(colour if encounter.stands(who) else theme.muted),
        }
        if column == STATE:
            hints = (f"{title}: {hint}" for title, hint in status.conditions)
            roles[ItemRole.ToolTipRole] = tooltip(status.doing, *hints)
        elif column == NAME:
            side = encounter.engagement.force(figure.side).title
            roles[ItemRole.ToolTipRole] = tooltip(encounter.names[who], side)
        if has_turn:
            roles[ItemRole.FontRole] = font = QFont()
            font.setBold(True)
            roles[ItemRole.BackgroundRole] = faded(theme.accent, 0.16)
        return roles


class _HealthBars(QStyledItemDelegate):
    def __init__(self, view: "OrderView") -> None:
        super().__init__(view)
        self._model = view.order

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        theme, bars = colours(), self._model.status(index.row()).health
        whole = QRectF(option.rect)  # type: ignore[attr-defined, unused-ignore]
        cell = whole.adjusted(6, 2, 0, -2)
        width = cell.width() / len(bars)
        if background := index.data(ItemRole.BackgroundRole):
            painter.fillRect(whole, background)
        for place, bar in enumerate(bars):
            box = QRectF(cell.left() + place * width, cell.top(), width - 3, cell.height())
            share = min(1, bar.left / bar.full) if bar.full else 0
            fill = theme.accent if place else theme.good if share > 1 / 3 else theme.bad
            painter.fillRect(box, QColor(theme.band))
            painter.fillRect(box.adjusted(0, 0, (share - 1) * box.width(), 0), faded(fill, 0.35))
            painter.setPen(QColor(theme.text))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, f"{bar.title} {bar.left}")


class OrderView(CompactTable):
    #: The user selected this figure.
    picked = Signal(int)

    def __init__(self, rank_title: str, bars: int) -> None:
        self.order = OrderModel(rank_title)
        super().__init__(self.order, _("Order"))
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setItemDelegateForColumn(HEALTH, _HealthBars(self))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 9)
        self.horizontalHeader().setStretchLastSection(True)
        width = self.fontMetrics().horizontalAdvance
        samples = "▶", "■ Orc archer 10", f"{rank_title} ", "LP 100 " * bars + "  "
        for column, sample in enumerate(samples):
            self.setColumnWidth(column, width(sample) + 12)
        self.clicked.connect(self._pick)
        self.activated.connect(self._pick)

    @property
    def chosen(self) -> int | None:
        return next((self.order.order[row] for row in self.selected), None)

    def choose(self, who: int) -> None:
        self.selectRow(self.order.order.index(who))

    def follow(self, encounter: AnyEncounter) -> None:
        """The selection goes, so that the game master's commands mean whose turn it is."""
        self.order.follow(encounter)
        if encounter.turn is not None:
            self.scrollTo(self.order.index(self.order.order.index(encounter.turn), TURN))

    def _pick(self, index: Index) -> None:
        self.picked.emit(self.order.order[index.row()])

    def changeEvent(self, event: Any) -> None:
        self.order.forget_colours()
        super().changeEvent(event)
