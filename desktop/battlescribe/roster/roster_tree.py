"""The roster as a tree: forces, their categories, their units, and what these hold."""

from collections.abc import Collection, Sequence
from functools import partial

from PySide6.QtCore import QAbstractItemModel, QItemSelectionModel, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QLineEdit, QStyleOptionViewItem, QWidget

from desktop.battlescribe.labels import (
    catalogue_name,
    contents_of,
    cost_title,
    one_line,
    shown_totals,
    unit_of,
)
from desktop.battlescribe.transfer import ENTRY
from desktop.widgets.basic import EmptyHint, named, tooltip
from desktop.widgets.outline import Item, Line, Outline
from desktop.widgets.sections import RIGHT, Cell, Column, Index, RoomyDelegate
from desktop.widgets.theme import colours, icon
from rulesets.battlescribe.advice.words import counted_title, title_of
from rulesets.battlescribe.evaluation.answers import categories_of
from rulesets.battlescribe.evaluation.evaluation import Evaluation
from rulesets.battlescribe.evaluation.nodes import ForceNode, Node, SelectionNode
from rulesets.language import _, format_number

_COST_COLUMNS = 3
_Select = QItemSelectionModel.SelectionFlag


class _NameEditor(RoomyDelegate):
    """Edits the user's own name for a force or selection. An empty one gives way to the game's."""

    renamed = Signal(str, str)
    node: ForceNode | SelectionNode

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = named(QLineEdit(title_of(self.node), parent), _("Name"))
        editor.setPlaceholderText(one_line(self.node.name))
        editor.selectAll()
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """Leaves what is typed alone while the line is drawn anew."""

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        assert isinstance(editor, QLineEdit)
        if editor.isModified():
            editor.setModified(False)
            self.renamed.emit(self.node.id, editor.text().strip())


class RosterTree(Outline[Node | None]):
    #: By Enter or a double click on a unit.
    opened = Signal()
    digit_typed = Signal(str)
    #: The id of an entry from the catalogue.
    entry_dropped = Signal(str)
    #: The id of a force or selection, and the name typed for it.
    renamed = Signal(str, str)

    def __init__(self) -> None:
        super().__init__(_("Roster"))
        self._alert = icon("alert", colours().bad)
        self._note = icon("note-text-outline")
        self._cost_types: Sequence[str] = ()
        self._faulty: set[Node] = set()
        #: By force: the names of its categories, in their order.
        self._headings: dict[tuple[str, object], dict[str, str]] = {}
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.setExpandsOnDoubleClick(False)
        self.setAcceptDrops(True)
        self.doubleClicked.connect(self.opened)
        self._names = _NameEditor(self)
        self._names.renamed.connect(self.renamed)
        self.setItemDelegateForColumn(0, self._names)
        EmptyHint(self, _("This roster has no force yet. Choose Add Force to begin."))

    def follow(self, evaluation: Evaluation, faulty: Collection[Node]) -> None:
        """Shows the roster, and marks the faulty places and the units that hold them."""
        self._faulty = {
            each
            for node in faulty
            for each in (node, *node.ancestors())
            if each is node or isinstance(each, SelectionNode)
        }
        totals = shown_totals(evaluation)
        units = evaluation.root.below(deep=False)
        spent = [each for each in totals[1:] if any(unit.total.get(each.type_id) for unit in units)]
        costs = [*totals[:1], *spent][:_COST_COLUMNS]
        self._cost_types = [total.type_id for total in costs]
        columns = [Column(_("Unit")), Column(_("With"))]
        columns += [Column(cost_title(total), RIGHT, tooltip(total.name)) for total in costs]
        number = self.fontMetrics().horizontalAdvance("9,999") + 16
        self.set_columns(columns, [None, None, *[number] * len(costs)])
        kept = [evaluation.nodes[each] for each in self.selected if each in evaluation.nodes]
        self.show_lines([self._force_line(force) for force in evaluation.root.forces])
        if len(self.selectedItems()) != len(kept):  # a line that has moved is a new one
            self._mark(kept)

    @property
    def selected(self) -> list[str]:
        """The ids of the selected forces and selections, from top to bottom."""
        chosen = {item.line.key for item in self.selectedItems() if isinstance(item, Item)}
        return [item.line.key for item in self.items_in_order() if item.line.key in chosen]

    def select(self, nodes: Sequence[Node]) -> None:
        """Selects these alone, and unfolds what holds them."""
        self._mark(nodes)
        self.itemSelectionChanged.emit()

    def edit_name(self) -> None:
        """Lets the user type a name in the selected line."""
        for item in self.selectedItems()[:1]:
            assert isinstance(item, Item)
            self._names.node = item.line.subject
            item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
            self.scrollToItem(item)
            self.editItem(item)

    def _mark(self, nodes: Sequence[Node]) -> None:
        wanted = {node.id for node in nodes}
        above = {each.id for node in nodes for each in node.ancestors()}
        for node in nodes:
            if (unit := unit_of(node)).parent:
                above |= {f"{unit.parent.id}\0{key}" for key in ("", unit.primary)}
        found = []
        for item in self.items_in_order():
            if item.line.key in above:
                item.setExpanded(True)
            if item.line.key in wanted:
                found.append(item)
        with QSignalBlocker(self):
            if found:
                self.setCurrentItem(found[0], 0, _Select.NoUpdate)
            self.clearSelection()
            for item in found:
                item.setSelected(True)

    def hint(self, subject: Node | None) -> str:
        if not isinstance(subject, ForceNode | SelectionNode):
            return ""
        contents = contents_of(subject) if isinstance(subject, SelectionNode) else ""
        return tooltip(subject.name, contents, subject.stored.custom_notes[:500])

    def _cost_cells(
        self, nodes: Sequence[Node], colour: str = "", bold: bool = False
    ) -> list[Cell]:
        values = (sum(node.total.get(key, 0) for node in nodes) for key in self._cost_types)
        return [Cell(format_number(v) if v else "", colour, bold, RIGHT) for v in values]

    def _name_cell(self, node: ForceNode | SelectionNode) -> Cell:
        mark = self._note if node.stored.custom_notes else None
        is_faulty = node in self._faulty
        return Cell(
            counted_title(node.number, title_of(node)),
            "bad" if is_faulty else "",
            bold=isinstance(node, ForceNode),
            icon=self._alert if is_faulty else mark,
        )

    def _force_line(self, force: ForceNode) -> Line[Node | None]:
        cells = [self._name_cell(force), Cell(catalogue_name(force), "muted")]
        cells += self._cost_cells([force], bold=True)
        below = partial(self._lines_in_force, force) if force.selections or force.forces else None
        return Line(force.id, force, cells, below, is_heading=True)

    def _lines_in_force(self, force: ForceNode) -> list[Line[Node | None]]:
        place = force.id, force.entry
        if place not in self._headings:
            self._headings[place] = {
                each.entry_id: each.custom_name or each.name for each in categories_of(force)
            }
        names = self._headings[place]
        groups: dict[str, list[SelectionNode]] = {key: [] for key in ("", *names)}
        for unit in force.selections:
            if unit.primary and unit.primary not in names:
                names[unit.primary] = next((c.name for c in categories_of(unit) if c.primary), "")
            groups.setdefault(unit.primary or "", []).append(unit)
        lines: list[Line[Node | None]] = []
        for key, units in groups.items():
            if units:
                title = Cell(one_line(names.get(key) or _("Uncategorised")), "muted", bold=True)
                cells = [title, Cell(), *self._cost_cells(units, "muted")]
                below = partial(self._selection_lines, units)
                lines.append(Line(f"{force.id}\0{key}", None, cells, below, is_selectable=False))
        return [*lines, *map(self._force_line, force.forces)]

    def _selection_lines(self, nodes: Sequence[SelectionNode]) -> list[Line[Node | None]]:
        lines: list[Line[Node | None]] = []
        for node in nodes:
            what = [one_line(node.name) if node.stored.custom_name else "", contents_of(node)]
            cells = [self._name_cell(node), Cell(": ".join(filter(None, what)), "muted")]
            below = partial(self._selection_lines, node.selections) if node.selections else None
            lines.append(
                Line(node.id, node, cells + self._cost_cells([node]), below, lambda: False)
            )
        return lines

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.state() == QAbstractItemView.State.EditingState:
            event.accept()  # the Enter that ends a name is passed on by its field
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.opened.emit()
        elif event.text().isdecimal():
            self.digit_typed.emit(event.text())
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self.dragMoveEvent(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        event.setAccepted(event.mimeData().hasFormat(ENTRY))

    def dropEvent(self, event: QDropEvent) -> None:
        event.acceptProposedAction()
        self.entry_dropped.emit(bytes(event.mimeData().data(ENTRY).data()).decode(errors="replace"))
