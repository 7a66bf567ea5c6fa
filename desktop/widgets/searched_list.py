"""A list in sections with a search field above it."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QHeaderView, QWidget

from desktop.widgets.basic import EmptyHint, column, search_field
from desktop.widgets.search_keys import SearchKeys
from desktop.widgets.sections import NO_INDEX, SectionModel, SectionView


class SearchedList(QWidget):
    def lay_out(
        self, model: SectionModel[Any], prompt: str, name: str, find: Callable[[str], object]
    ) -> None:
        """Builds the field and the list. `find` makes the model show what fits a search."""
        self.search = search_field(prompt)
        self.view = SectionView(model, name)
        self.empty = EmptyHint(self.view, "")
        self.parts = column(column(self.search, margin=4), self.view, spacing=0)
        self.setLayout(self.parts)
        self.search.textChanged.connect(find)
        self.keys = SearchKeys(self.search, self.view)
        model.modelReset.connect(self.size_columns)

    def size_columns(self) -> None:
        """Gives the names the spare room, and the headings the whole width."""
        self.view.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for heading in range(self.view.model().rowCount()):
            self.view.setFirstColumnSpanned(heading, NO_INDEX, True)
