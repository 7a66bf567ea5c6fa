"""Two rosters side by side: what was added, removed and changed, with the points."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Generic, TypeVar

from PySide6.QtWidgets import QApplication, QDialog, QHeaderView

from desktop.shell.documents.document import Document
from desktop.shell.jobs import LiveTask
from desktop.shell.workspace import Host
from desktop.widgets import dialogs
from desktop.widgets.basic import EmptyHint, button, column, heading, label, row, tooltip
from desktop.widgets.for_whom import PUBLIC_OR_OWNER, ask_for_whom
from desktop.widgets.forms import Choice
from desktop.widgets.sections import Index, Role
from desktop.widgets.tables import CompactTable, TextTable, wrapped_height
from desktop.widgets.theme import colours, icon
from rulesets.audience import OWNER, Audience
from rulesets.comparison import Comparison, Difference
from rulesets.language import _, signed
from rulesets.progress import Progress

V = TypeVar("V")
_Comparisons = dict[Audience, Comparison]

_CHANGE, _SQUAD, _DETAILS, _POINTS = range(4)
_SIGNS = {
    "added": ("plus-circle-outline", "good"),
    "removed": ("minus-circle-outline", "bad"),
    "changed": ("pencil-outline", "gold"),
}


@dataclass(frozen=True)
class Comparer(Generic[V]):
    """Reads and compares the rosters of one kind, in the background."""

    endings: Sequence[str]
    from_file: Callable[[Path], V]
    compare: Callable[[V, V, Audience], Comparison]
    #: None if such a roster cannot be pasted.
    from_text: Callable[[str], V] | None = None
    #: Open rosters of other games are offered last.
    game_of: Callable[[V], object] = lambda _roster: None


class _DifferenceRows(TextTable):
    numeric = (_POINTS,)
    _differences: Sequence[Difference] = ()

    def show(self, differences: Sequence[Difference]) -> None:
        self._differences = differences
        rows = [
            (d.change_in_words, d.title, ", ".join(d.details), signed(d.points) if d.points else "")
            for d in differences
        ]
        self.replace([_("Change"), _("Unit"), _("Details"), _("Points")], rows)

    def data(self, index: Index, role: int = 0) -> Any:
        if role == Role.DecorationRole and index.column() == _CHANGE:
            sign, colour = _SIGNS[self._differences[index.row()].change]
            return icon(sign, getattr(colours(), colour))
        if role == Role.ToolTipRole and index.column() == _SQUAD:
            return tooltip(self._differences[index.row()].title)
        return super().data(index, role)


class CompareDialog(QDialog):
    def __init__(
        self,
        host: Host,
        document: Document[V],
        comparer: Comparer[V],
        files: Mapping[Path, str] | None = None,
    ) -> None:
        """`files` are offered first, by their titles."""
        super().__init__(host.widget)
        self.setWindowTitle(_("Compare “{name}”").format(name=document.title))
        self._roster, self._comparer = document.value, comparer
        self._comparisons: _Comparisons = {}
        self._others: dict[Callable[[], Any], str] = {
            partial(comparer.from_file, path): title for path, title in (files or {}).items()
        }
        self._other = Choice(_("Compare with"))
        self._other.setPlaceholderText(
            _("Choose a file, or paste a list") if comparer.from_text else _("Choose a file")
        )
        self._other.setMinimumContentsLength(28)
        of_other_games: dict[Callable[[], Any], str] = {}
        for workspace in host.workspaces():
            if (other := workspace.document).kind is document.kind and other is not document:
                is_alike = comparer.game_of(other.value) == comparer.game_of(document.value)
                listed = self._others if is_alike else of_other_games
                listed[partial(_at_hand, other.value)] = workspace.tab_title
        if document.path:
            self._others[partial(comparer.from_file, document.path)] = _(
                "This army as it was saved"
            )
        self._others |= of_other_games
        self._summary = heading(scale=1.1)
        self._rows = _DifferenceRows()
        self._rows.show(())
        self._table = self._make_table()
        self._hint = EmptyHint(self._table, _("Choose the list to compare this army with."))
        self._copy = button(_("Copy"), self._copy_text, "content-copy")
        self._copy.setEnabled(False)
        sources = row(
            label(_("Compare with")),
            self._other,
            button(_("File…"), self._choose_file, "folder-open-outline"),
            grow=1,
        )
        if comparer.from_text:
            paste = partial(self._paste, comparer.from_text)
            sources.addWidget(button(_("Paste"), paste, "content-paste"))
        foot = row(self._copy, None, button(_("Close"), self.reject))
        self.setLayout(column(sources, self._summary, self._table, foot, margin=12))
        self.resize(900, 520)

        self._task = LiveTask(self, self._show, self._clear)
        self._other.offer(self._others)
        self._other.activated.connect(self._follow)
        if self._others:
            self._follow()

    def _make_table(self) -> CompactTable:
        table = CompactTable(self._rows, _("Differences"))
        table.setAlternatingRowColors(True)
        table.setWordWrap(True)
        table.horizontalHeader().setSectionResizeMode(_DETAILS, QHeaderView.ResizeMode.Stretch)
        for at, width in ((_CHANGE, 120), (_SQUAD, 200), (_POINTS, 80)):
            table.setColumnWidth(at, width)
        table.horizontalHeader().sectionResized.connect(self._wrap_rows)
        return table

    def _wrap_rows(self) -> None:
        """Fits the rows to their text. Qt's own fitting takes seconds for thousands."""
        metrics, width = self._table.fontMetrics(), self._table.columnWidth(_DETAILS)
        for at, cells in enumerate(self._rows.rows):
            self._table.setRowHeight(at, wrapped_height(metrics, cells[_DETAILS], width))

    def _take(self, title: str, fetch: Callable[[], Any]) -> None:
        self._others[fetch] = title
        self._other.offer(self._others)
        self._other.show_value(fetch)
        self._follow()

    def _choose_file(self) -> None:
        types = {_("Armies"): " ".join(self._comparer.endings)}
        if path := dialogs.choose_file(self, _("Compare With"), types):
            self._take(path.name, partial(self._comparer.from_file, path))

    def _paste(self, read: Callable[[str], Any]) -> None:
        self._take(_("Pasted list"), partial(read, QApplication.clipboard().text()))

    def _follow(self) -> None:
        self._clear(_("Comparing…"))
        self._task.start(partial(_compared, self._other.value, self._roster, self._comparer))

    def _clear(self, hint: str) -> None:
        self._comparisons = {}
        self._rows.show(())
        self._summary.clear()
        self._hint.setText(hint)
        self._copy.setEnabled(False)

    def _show(self, comparisons: _Comparisons) -> None:
        self._clear(_("The two lists are the same."))
        self._comparisons, comparison = comparisons, comparisons[OWNER]
        self._summary.setText(comparison.summary)
        self._rows.show(comparison.differences)
        self._wrap_rows()
        self._copy.setEnabled(True)

    def _copy_text(self) -> None:
        if audience := ask_for_whom(self, PUBLIC_OR_OWNER, _("Copy")):
            QApplication.clipboard().setText(str(self._comparisons[audience]))


def _at_hand(roster: V) -> V:
    return roster


def _compared(
    fetch: Callable[[], V], roster: V, comparer: Comparer[V], progress: Progress
) -> _Comparisons:
    other = fetch()
    return {audience: comparer.compare(other, roster, audience) for audience in PUBLIC_OR_OWNER}
