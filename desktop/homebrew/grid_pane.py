"""A table with its heading and the commands that add, remove and reset its rows."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QApplication

from desktop.homebrew.brewery import Brewery
from desktop.homebrew.grid_model import GridModel
from desktop.homebrew.grid_view import GridView
from desktop.homebrew.pages import Part
from desktop.homebrew.row_dialog import RowDialog
from desktop.shell import dialogs
from desktop.shell.widgets import EmptyHint, button, column, heading, row, search_field
from rulesets.army.homebrew import revisions
from rulesets.army.homebrew.draft import Brew
from rulesets.army.homebrew.grid import Grid, Row
from rulesets.army.ruleset_tree import Place
from rulesets.files.cells import read_cells
from rulesets.language import _
from rulesets.problems import Refusal
from rulesets.searching import matches

# What a new row takes over from the selected one.
_NEIGHBOURLY = ("people", "rank", "branch", "group")
_STEPS = {"move_up": -1, "move_down": 1}


class GridPane(Part):
    def __init__(
        self,
        brewery: Brewery,
        make: Callable[[Brew], Grid],
        adding: str = "",
        hint: str = "",
        *,
        searchable: bool = False,
        narrow: bool = False,
    ) -> None:
        """`adding` names the command that adds a row. `hint` stands in an empty table.

        A `narrow` pane leaves moving its rows to the menu.
        """
        super().__init__(brewery)
        self.make, self._adding = make, adding
        self.model = GridModel(brewery, self)
        self.view = GridView(self.model)
        self._hint = EmptyHint(self.view, hint)
        self._hint_text = hint
        self._title = heading("", 1.1)
        self.search = search_field(_("Search"))
        self.search.setMaximumWidth(220)
        self.search.textChanged.connect(self.follow)
        self._add = button(f"{adding}…", self.add, "plus")
        self._remove = button(_("Remove"), self.remove, "minus")
        self._up = button(_("Up"), self.move_up, "arrow-up")
        self._down = button(_("Down"), self.move_down, "arrow-down")
        tools = (self._up, self._down, self._add, self._remove)
        self.bar = row(self._title, None, self.search, *tools)
        self.setLayout(column(self.bar, self.view))
        self.search.setVisible(searchable)
        self._searchable, self._narrow = searchable, narrow
        self.view.selectionModel().selectionChanged.connect(self._follow_selection)

    @property
    def grid(self) -> Grid:
        return self.model.grid

    @property
    def current(self) -> Row | None:
        at = self.view.currentIndex().row()
        return self.grid.rows[at] if at >= 0 else None

    def follow(self) -> None:
        grid = self.make(self.brewery.brew)
        if wanted := self.search.text().strip():
            found = [row for row in grid.rows if matches(wanted, _searched_in(grid, row))]
            grid = replace(grid, rows=found)
        self._hint.setText(_("Nothing matches.") if wanted else self._hint_text)
        self.model.show(grid)
        self._title.setText(grid.title)
        for widget in (self._add, self._remove):
            widget.setVisible(bool(grid.home and self._adding))
        self._follow_selection()

    def _follow_selection(self) -> None:
        self._remove.setEnabled(self.can("remove"))
        for widget, command in ((self._up, "move_up"), (self._down, "move_down")):
            widget.setVisible(not self._narrow and self.grid.ordering is not None)
            widget.setEnabled(self.can(command))
        self.selection_changed.emit()

    def reveal(self, place: Place) -> bool:
        self.search.clear()
        return self.view.reveal(place)

    def _rows(self) -> list[Row]:
        return [self.grid.rows[at] for at in self.view.chosen_rows()]

    def can(self, command: str) -> bool:
        grows = bool(self.grid.home and self._adding)
        chosen = self.view.selectionModel().hasSelection()
        if command == "reset":
            return any(self.grid.brew.mark(row.place) for row in self._rows())
        if command in _STEPS:
            is_whole = not self.search.text().strip()
            return is_whole and self.grid.can_move(self.current, _STEPS[command])
        if command == "remove":
            return grows and not all(map(self.grid.is_removed, self._rows()))
        answers = {"add": grows, "duplicate": grows and chosen, "begin_search": self._searchable}
        return answers.get(command, chosen or (command == "paste" and grows))

    def begin_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def add(self) -> None:
        grid, after = self.grid, self.current or next(reversed(self.grid.rows), None)
        start: Any = grid.entry(after) if after else grid.blank
        if after and after.shape:
            start = None
        elif not grid.is_list:
            start = {key: start[key] for key in _NEIGHBOURLY if key in start and self.current}
        self._ask_for_row(
            self._adding, start, after if grid.is_list or not self.grid.placing else self.current
        )

    def duplicate(self) -> None:
        start = self.grid.entry(self._rows()[0])
        if isinstance(start, Mapping):
            start = {k: v for k, v in start.items() if k not in ("name", "plural", "house")}
        self._ask_for_row(_("Duplicate"), start, self._rows()[0])

    def _ask_for_row(self, title: str, start: Any, after: Row | None) -> None:
        dialog = RowDialog(self, self.brewery, self.grid, title, start, after)
        if dialogs.run(dialog):
            self.reveal(dialog.place)

    def remove(self) -> None:
        rows = self._rows()
        label = _("Remove {what}").format(what=", ".join(map(self.grid.name_of, rows[:3])))
        self.brewery.edit(label, lambda brew: revisions.without(brew, [row.place for row in rows]))

    def move_up(self) -> None:
        self._move(-1)

    def move_down(self) -> None:
        self._move(1)

    def _move(self, step: int) -> None:
        if row := self.current:
            changes = self.grid.moving(row, step)
            label = _("Move {what}").format(what=self.grid.name_of(row))
            self.brewery.edit(label, lambda brew: revisions.changed(brew, changes))
            self.reveal(row.place)

    def _means_whole_rows(self) -> bool:
        """A row's first cell stands for the row, if that is its name."""
        starts_at_name = self.grid.names_its_rows and self.view.chosen()[0].column() == 0
        return bool(self.grid.home) and (
            starts_at_name or bool(self.view.selectionModel().selectedRows())
        )

    def delete(self) -> None:
        if self._means_whole_rows() and self._adding:
            self.remove()
        else:
            self.model.type_in(_("Clear"), [(i.row(), i.column(), "") for i in self.view.chosen()])

    def reset(self) -> None:
        grid = self.grid
        rows = {index.row() for index in self.view.selectionModel().selectedRows()}
        places = {
            row.place
            if index.row() in rows
            or grid.is_removed(row)
            or (grid.names_its_rows and not index.column())
            else self.model.cell(index).place
            for index in self.view.chosen()
            for row in [grid.rows[index.row()]]
        }
        self.brewery.edit(_("Reset to the base"), lambda brew: revisions.reset(brew, places))

    def copy(self) -> None:
        self.view.copy()

    def _paste_rows(self, block: list[list[str]]) -> bool:
        grid, first = self.grid, next(iter(self.view.chosen_rows()), len(self.grid.rows))
        grows = grid.is_list and first + len(block) > len(grid.rows)
        if not (grows and len(block[0]) == len(grid.fields)):
            return False
        change = grid.rows_from(first, block)
        self.brewery.edit(_("Paste"), lambda brew: revisions.changed(brew, [change]))
        return True

    def paste(self) -> None:
        try:
            text = QApplication.clipboard().text()
            block = read_cells(text) if text.strip() else []
            cause = "" if self._paste_rows(block) else self.view.paste(block)
        except Refusal as refusal:
            cause = str(refusal)
        if cause:
            self.brewery.document.refused.emit(cause)


def _searched_in(grid: Grid, row: Row) -> Iterator[str]:
    return (grid.cell(row, field).shown for field in grid.fields[:4])
