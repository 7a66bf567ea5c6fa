"""The game's dice tables, events and other numbers."""

from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from desktop.homebrew.grids.grid_model import SIGNS
from desktop.homebrew.grids.grid_pane import GridPane
from desktop.homebrew.live_ruleset import LiveRuleset
from desktop.homebrew.parts import EditorPage
from desktop.widgets.basic import column, holding, named, row
from desktop.widgets.sections import RoomyDelegate
from rulesets.army.model.ruleset import Ruleset
from rulesets.army.model.ruleset_tree import Place
from rulesets.homebrew.draft import BuiltRuleset
from rulesets.homebrew.grids.catalogue_grids import province_fields_grid
from rulesets.homebrew.grids.grid import Grid
from rulesets.homebrew.grids.rule_grids import RulePart, rule_parts
from rulesets.language import N_, _


class TablesPage(EditorPage):
    title, picture = N_("Tables"), "dice-multiple-outline"
    sections = ("rules", "province_fields")

    def __init__(self, live: LiveRuleset) -> None:
        super().__init__(live)
        self._entries: list[tuple[RulePart, QTreeWidgetItem]] = []
        self._shown: RulePart | None = None
        self.contents = named(QTreeWidget(), _("Tables"))
        self.contents.setHeaderHidden(True)
        self.contents.setIndentation(12)
        self.contents.setItemDelegate(RoomyDelegate(self.contents))
        self.contents.setFixedWidth(205)
        hint = _("This table is empty. Add rows, or paste them from another table.")
        self.main = GridPane(live, lambda built: self._grid(built, 0), _("Add Row"), hint)
        self.values = GridPane(live, lambda built: self._grid(built, 1), _("Add Row"))
        self.values.setMaximumHeight(150)
        self.parts = [self.main, self.values]
        self.setLayout(row(self.contents, holding(column(self.main, self.values))))
        self.contents.currentItemChanged.connect(self._show_current)

    @staticmethod
    def applies_to(ruleset: Ruleset) -> bool:
        return bool(ruleset.rules or ruleset.province_fields)

    def _grid(self, built: BuiltRuleset, at: int) -> Grid:
        grids = self._shown.grids if self._shown else ()
        return grids[at] if at < len(grids) else Grid(built, "", (), ())

    def follow(self) -> None:
        built = self.live.built
        root = rule_parts(built)
        parts = [RulePart(root.title, root.place, root.grids)] if root.grids else []
        parts += root.parts
        if built.tree.get("province_fields"):
            grid = province_fields_grid(built)
            parts.append(RulePart(grid.title, grid.home, [grid]))
        scrolled = self.contents.verticalScrollBar().value()
        self.contents.blockSignals(True)
        self.contents.clear()
        self._entries = []
        for part in parts:
            self.contents.addTopLevelItem(self._item(part))
        self.contents.expandAll()
        self._select(self._shown.place if self._shown else ())
        self.contents.verticalScrollBar().setValue(scrolled)
        self.contents.blockSignals(False)
        self._show_current()

    def _item(self, part: RulePart) -> QTreeWidgetItem:
        rows = (row for grid in part.grids for row in grid.rows)
        differs = any(self.live.built.mark(row.place) for row in rows)
        item = QTreeWidgetItem([f"{part.title} {SIGNS['changed'] * differs}".strip()])
        self._entries.append((part, item))
        item.addChildren([self._item(inner) for inner in part.parts])
        return item

    def _select(self, place: Place) -> bool:
        holding = [(p, item) for p, item in self._entries if place[: len(p.place)] == p.place]
        for _part, item in holding[-1:] or self._entries[:1]:
            self.contents.setCurrentItem(item)
        return bool(holding)

    def _show_current(self) -> None:
        current = self.contents.currentItem()
        chosen = (part for part, item in self._entries if item is current)
        self._shown = next((x for part in chosen for x in part.walk() if x.grids), None)
        super().follow()
        self.main.setVisible(self._shown is not None)
        self.values.setVisible(bool(self.values.grid.rows))

    def reveal(self, place: Place) -> bool:
        return self._select(place) and super().reveal(place)
