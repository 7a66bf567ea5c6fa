"""A table with its heading and the commands that add, remove and reset its rows."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QApplication

from desktop.homebrew.grids.grid_model import GridModel
from desktop.homebrew.grids.grid_view import GridView
from desktop.homebrew.grids.row_dialog import RowDialog
from desktop.homebrew.live_ruleset import LiveRuleset
from desktop.homebrew.parts import ADD, RESET, Part
from desktop.shell import commands
from desktop.widgets import dialogs
from desktop.widgets.basic import (
    EmptyHint,
    button,
    column,
    heading,
    icon_button,
    row,
    search_field,
)
from desktop.widgets.theme import icon
from rulesets.army.model.ruleset_tree import Place
from rulesets.files.cells import read_cells
from rulesets.homebrew import revisions
from rulesets.homebrew.draft import BuiltRuleset
from rulesets.homebrew.grids.grid import Grid, GridRow
from rulesets.language import _
from rulesets.problems import Refusal
from rulesets.searching import matches


class GridPane(Part):
    def __init__(
        self,
        live: LiveRuleset,
        make: Callable[[BuiltRuleset], Grid],
        adding: str = "",
        hint: str = "",
        *,
        searching: str = "",
    ) -> None:
        """Builds the pane. `hint` stands in an empty table.

        `adding` names the command that adds a row, and `searching` the search field, if any.
        """
        super().__init__(live)
        self.make, self._adding = make, adding
        self.model = GridModel(live, self)
        self.view = GridView(self.model)
        self._hint = EmptyHint(self.view, hint)
        self._hint_text = hint
        self._title = heading("", 1.1)
        self.search = search_field(searching or _("Search"))
        self.search.setMaximumWidth(220)
        self.search.textChanged.connect(self.follow)
        self._add = button(f"{adding}…", self.add, "plus")
        self._remove = button(_("Delete"), self.remove, "minus")
        self._up = icon_button(_("Move Up"), icon("arrow-up"), partial(self._move, -1))
        self._down = icon_button(_("Move Down"), icon("arrow-down"), partial(self._move, 1))
        self._add_column = button(_("Add Column"), self.add_column, "plus")
        self._remove_column = button(_("Delete Column"), self.remove_columns, "minus")
        columns = (self._add_column, self._remove_column)
        tools = (*columns, self._up, self._down, self._add, self._remove)
        self.bar = row(self._title, None, self.search, *tools)
        self.setLayout(column(self.bar, self.view))
        self.search.setVisible(bool(searching))
        self._offer_commands(searchable=bool(searching))
        self._show_tools()
        self.view.selectionModel().selectionChanged.connect(self._follow_selection)

    def _offer_commands(self, *, searchable: bool) -> None:
        chosen = self.view.selectionModel().hasSelection
        self.offer(ADD, self.add, lambda: self._grows)
        self.offer(commands.DUPLICATE, self.duplicate, lambda: self._grows and chosen())
        self.offer(commands.DELETE, self.delete, chosen)
        self.offer(RESET, self.reset, self._can_reset)
        self.offer(commands.MOVE_UP, partial(self._move, -1), lambda: self._can_move(-1))
        self.offer(commands.MOVE_DOWN, partial(self._move, 1), lambda: self._can_move(1))
        self.offer(commands.CUT, self.cut, lambda: chosen() and not self._means_whole_rows())
        self.offer(commands.COPY, self.view.copy, chosen)
        self.offer(commands.PASTE, self.paste, lambda: self._grows or chosen())
        self.offer(commands.SELECT_ALL, self.select_all, lambda: self.grid.rows)
        if searchable:
            self.offer(commands.FIND, self.begin_search)

    @property
    def grid(self) -> Grid:
        return self.model.grid

    @property
    def current(self) -> GridRow | None:
        at = self.view.currentIndex().row()
        return self.grid.rows[at] if at >= 0 else None

    @property
    def _grows(self) -> bool:
        return bool(self.grid.home and self._adding)

    def follow(self) -> None:
        grid = self.make(self.live.built)
        if wanted := self.search.text().strip():
            found = [row for row in grid.rows if matches(wanted, _searched_in(grid, row))]
            grid = replace(grid, rows=found)
        self._hint.setText(_("Nothing matches.") if wanted else self._hint_text)
        self.model.show(grid)
        self._title.setText(grid.title)
        self._follow_selection()

    def _follow_selection(self) -> None:
        self._show_tools()
        self.selection_changed.emit()

    def _show_tools(self) -> None:
        grid, columns = self.grid, len(self.view.chosen_columns())
        for widget, is_shown, is_enabled in (
            (self._up, grid.ordering is not None, self.can(commands.MOVE_UP)),
            (self._down, grid.ordering is not None, self.can(commands.MOVE_DOWN)),
            (self._add, self._grows, True),
            (self._remove, self._grows, not all(map(grid.is_removed, self._rows()))),
            (self._add_column, grid.is_matrix, True),
            (self._remove_column, grid.is_matrix, 0 < columns < len(grid.fields)),
        ):
            widget.setVisible(is_shown)
            widget.setEnabled(is_enabled)
        self._remove.setText(_("Delete Row") if grid.is_matrix else _("Delete"))

    def reveal(self, place: Place) -> bool:
        self.search.clear()
        return self.view.reveal(place)

    def _rows(self) -> list[GridRow]:
        return [self.grid.rows[at] for at in self.view.chosen_rows()]

    def _can_reset(self) -> bool:
        return any(self.grid.built.mark(row.place) for row in self._rows())

    def _can_move(self, step: int) -> bool:
        return not self.search.text().strip() and self.grid.can_move(self.current, step)

    def select_all(self) -> None:
        self.view.setFocus()
        self.view.selectAll()

    def begin_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def add(self) -> None:
        grid = self.grid
        # Without a selection, a grid that places its rows knows best where a new one goes.
        after = self.current or (grid.rows[-1] if grid.rows and not grid.placing else None)
        self._ask_for_row(self._adding, grid.start_beside(self.current), after)

    def duplicate(self) -> None:
        start = self.grid.entry(self._rows()[0])
        if isinstance(start, Mapping):
            start = {k: v for k, v in start.items() if k not in ("name", "plural", "house")}
        self._ask_for_row(_("Duplicate"), start, self._rows()[0])

    def _ask_for_row(self, title: str, start: Any, after: GridRow | None) -> None:
        dialog = RowDialog(self, self.live, self.grid, title, start, after)
        if dialogs.run(dialog):
            self.reveal(dialog.place)

    def remove(self) -> None:
        rows = self._rows()
        label = _("Delete {what}").format(what=", ".join(map(self.grid.name_of, rows[:3])))
        self.live.edit(label, lambda built: revisions.without(built, [row.place for row in rows]))

    def add_column(self) -> None:
        """Adds a copy of the selected column, or of the last."""
        count = len(self.grid.fields)
        at = max(self.view.chosen_columns(), default=count - 1)
        self._arrange_columns(_("Add Column"), [*range(at + 1), *range(at, count)], at + 1)

    def remove_columns(self) -> None:
        gone = self.view.chosen_columns()
        kept = [at for at in range(len(self.grid.fields)) if at not in gone]
        self._arrange_columns(_("Delete Column"), kept, min(gone[0], len(kept) - 1))

    def _arrange_columns(self, label: str, columns: list[int], selecting: int) -> None:
        row, change = self.current or self.grid.rows[0], self.grid.with_columns(columns)
        if self.live.edit(label, lambda built: revisions.changed(built, [change])):
            self.reveal((*row.place, selecting))

    def _move(self, step: int) -> None:
        if row := self.current:
            changes = self.grid.moving(row, step)
            label = _("Move {what}").format(what=self.grid.name_of(row))
            self.live.edit(label, lambda built: revisions.changed(built, changes))
            self.reveal(row.place)

    def _means_whole_rows(self) -> bool:
        """Whether the selection means whole rows. A row's name stands for the row."""
        starts_at_name = self.grid.names_its_rows and self.view.chosen_columns()[0] == 0
        return self._grows and (starts_at_name or bool(self.view.selectionModel().selectedRows()))

    def delete(self) -> None:
        if self.grid.is_matrix and self.view.selectionModel().selectedColumns():
            self.remove_columns()
        elif self._means_whole_rows():
            self.remove()
        else:
            self._clear(_("Clear"))

    def cut(self) -> None:
        self.view.copy()
        self._clear(_("Cut"))

    def _clear(self, label: str) -> None:
        self.model.type_in(label, [(i.row(), i.column(), "") for i in self.view.chosen()])

    def _place_to_reset(self, index: QModelIndex) -> Place:
        grid, row = self.grid, self.grid.rows[index.row()]
        is_name = grid.names_its_rows and index.column() == 0
        is_whole = self.view.selectionModel().isRowSelected(index.row())
        means_row = is_name or is_whole or grid.is_removed(row)
        return row.place if means_row else self.model.cell(index).place

    def reset(self) -> None:
        places = set(map(self._place_to_reset, self.view.chosen()))
        if self.grid.is_list and places == {row.place for row in self.grid.rows}:
            places = {self.grid.home}  # with the rows that it has lost
        self.live.edit(_("Reset to Base"), lambda built: revisions.reset(built, places))

    def _paste_rows(self, block: list[list[str]]) -> bool:
        grid, first = self.grid, next(iter(self.view.chosen_rows()), len(self.grid.rows))
        grows = grid.is_list and first + len(block) > len(grid.rows)
        if not (grows and len(block[0]) == len(grid.fields)):
            return False
        change = grid.rows_from(first, block)
        self.live.edit(_("Paste"), lambda built: revisions.changed(built, [change]))
        return True

    def paste(self) -> None:
        try:
            text = QApplication.clipboard().text()
            block = read_cells(text) if text.strip() else []
            cause = "" if self._paste_rows(block) else self.view.paste(block)
        except Refusal as refusal:
            cause = str(refusal)
        if cause:
            self.live.document.refused.emit(cause)


def _searched_in(grid: Grid, row: GridRow) -> Iterator[str]:
    return (grid.cell(row, field).shown for field in grid.fields[:4])
