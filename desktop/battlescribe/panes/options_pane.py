"""The selected unit's options, and below them why the marked one cannot be had."""

from collections.abc import Iterator

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLabel, QWidget

from desktop.battlescribe.labels import cost_title, shown_totals
from desktop.battlescribe.panes.option_lines import (
    COST,
    NAME,
    Offered,
    OptionLines,
)
from desktop.battlescribe.panes.options_view import OptionsView
from desktop.battlescribe.panes.unit_card import details_html
from desktop.battlescribe.tab import RosterTab
from desktop.widgets.basic import EmptyHint, column, label
from desktop.widgets.outline import Item
from rulesets.battlescribe.advice.words import title_of
from rulesets.battlescribe.evaluation.nodes import Node, SelectionNode
from rulesets.language import _


class OptionsPane(QWidget):
    #: With the node of a marked option that is not chosen but has profiles or rules, else None.
    previewed = Signal(object)

    def __init__(self, tab: RosterTab) -> None:
        super().__init__()
        self._tab = tab
        self._unit_id = ""
        self.view = OptionsView(tab)
        self._empty = EmptyHint(self.view, "")
        self.why: QLabel = label("", "house", wrap=True)
        self.why.setContentsMargins(6, 3, 6, 3)
        self.why.hide()
        self._layout = column(self.view, self.why, spacing=0)
        self.setLayout(self._layout)
        self.view.currentItemChanged.connect(self._explain)
        self.view.currentItemChanged.connect(self._preview)

    def follow(self, unit: Node | None, *, with_hidden: bool) -> None:
        self.view.end_typing()
        if (unit_id := unit.id if unit else "") != self._unit_id:
            self._unit_id = unit_id
            self.view.show_lines([])
        lines = OptionLines(self._tab.evaluation, with_hidden=with_hidden)
        self.view.show_lines(lines.of(unit) if unit else [])
        is_unit = isinstance(unit, SelectionNode)
        totals, titles = shown_totals(self._tab.evaluation), self.view.headerItem()
        titles.setText(NAME, title_of(unit) if unit and is_unit else "")
        titles.setText(COST, cost_title(totals[0]) if totals and is_unit else "")
        self._empty.setText(
            _("There is nothing to choose.") if is_unit else _("Select a unit to see its options.")
        )
        self._explain()

    def begin(self) -> None:
        """Takes the focus, where it was or else at the first thing to choose."""
        first = next(self._items_with("radio", "tick", "count"), None)
        if first and not self.view.currentIndex().isValid():
            self.view.setCurrentItem(first)
        self.view.setFocus()

    def _items_with(self, *controls: str) -> Iterator[Item]:
        for item in self.view.items_in_order():
            if isinstance(item.line.subject, Offered) and item.line.subject.control in controls:
                yield item

    def reveal(self, node: Node) -> None:
        """Marks the line of a selection within the unit."""
        wanted = {node, *node.ancestors()}
        for item in self.view.items_in_order():
            subject = item.line.subject
            held = subject.option.selections if isinstance(subject, Offered) else [subject]
            if not wanted.isdisjoint(held):
                item.setExpanded(True)
                if isinstance(subject, Offered) or subject is not node:
                    self.view.setCurrentItem(item)

    def _preview(self) -> None:
        subject, node = self.view.current, None
        if isinstance(subject, Offered) and subject.control != "group" and not subject.option.count:
            node = subject.option.node if details_html([subject.option.node]) else None
        self.previewed.emit(node)

    def _explain(self) -> None:
        if (reason := self.view.reason(self.view.current)) != self.why.text():
            self.why.setText(reason)
            self.why.setVisible(bool(reason))
            if reason:  # it takes room from the list, perhaps that of the marked line
                self._layout.activate()
                self.view.scrollTo(self.view.currentIndex())
