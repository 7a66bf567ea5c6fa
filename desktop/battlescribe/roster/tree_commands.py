"""What the menus and keys do to the selected forces and selections."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtWidgets import QApplication, QMenu

from desktop.battlescribe import transfer
from desktop.battlescribe.force_fields import ask_for_force, ask_for_limits
from desktop.battlescribe.labels import unit_of
from desktop.battlescribe.roster.roster_tree import RosterTree
from desktop.battlescribe.tab import Change, RosterTab
from desktop.shell import commands
from desktop.shell.commands import Command
from rulesets.battlescribe.data.game import Game
from rulesets.battlescribe.editing import copies, labels, selections
from rulesets.battlescribe.editing.forces import add_force
from rulesets.battlescribe.editing.order import swapped
from rulesets.battlescribe.evaluation.nodes import ForceNode, Node, SelectionNode
from rulesets.battlescribe.evaluation.options import Option
from rulesets.battlescribe.roster.model import Roster
from rulesets.language import N_, _, pgettext

ADD_FORCE = Command(
    "add_force",
    N_("Add Force…"),
    "Ctrl+Shift+A",
    "flag-plus-outline",
    N_("Add a further force to the roster, or within one of its forces."),
)
COST_LIMITS = Command("cost_limits", N_("Cost Limits…"), place=1)


def _neighbours(node: Node) -> list[Node]:
    """The node and those beside it under the same heading, in their order."""
    assert node.parent
    if isinstance(node, ForceNode):
        return list(node.parent.forces)
    is_unit = isinstance(node.parent, ForceNode)
    return [each for each in node.parent.selections if not is_unit or each.primary == node.primary]


def _is_within_a_unit(node: Node | None) -> bool:
    return node is not None and isinstance(node.parent, SelectionNode)


def models_of(node: Node | None) -> Option | None:
    """The option that says how large a unit is: its most numerous models of no fixed number."""
    if not isinstance(node, SelectionNode):
        return None
    chosen = [node] if isinstance(node.parent, SelectionNode) else node.selections
    options = [Option(e.parent, e.entry) for e in chosen if e.entry and e.type == "model"]
    free = [option for option in options if option.least != option.most]
    return max(free, key=lambda option: option.count, default=None)


class TreeCommands(QObject):
    def __init__(self, tab: RosterTab, tree: RosterTree) -> None:
        super().__init__(tab)
        self._tab, self._tree = tab, tree
        table: list[tuple[Command, Callable[[], object], Callable[[], bool]]] = [
            (commands.RENAME, tree.edit_name, self._one),
            (commands.ONE_MORE, partial(self._step_models, 1), self._has_models),
            (commands.ONE_FEWER, partial(self._step_models, -1), self._has_models),
            (commands.CUT, self._cut, self._any),
            (commands.COPY, self._copy, lambda: bool(tab.selected)),
            (commands.PASTE, self._paste, self._editable),
            (commands.DUPLICATE, self._duplicate, self._any),
            (commands.DELETE, self._delete, self._any),
            (commands.MOVE_UP, partial(self._shift, -1), self._one),
            (commands.MOVE_DOWN, partial(self._shift, 1), self._one),
            (ADD_FORCE, self._ask_for_force, self._editable),
        ]
        self._actions = {command: tab.offer(command, run, when) for command, run, when in table}
        tab.offer(COST_LIMITS, self._ask_for_limits, self._editable)
        tab.offer(commands.SELECT_ALL, self._select_units)
        # In the options or the catalogue, Delete must not cost a whole unit.
        for command in (commands.DELETE, commands.ONE_MORE, commands.ONE_FEWER):
            tree.addAction(self._actions[command])
            self._actions[command].setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        tree.renamed.connect(self._rename)
        tree.customContextMenuRequested.connect(self._show_menu)

    def add(self, option: Option) -> None:
        """Adds one of an option: a unit, an upgrade, or a force within a force."""
        label = _("Add {models}").format(models=option.name)
        parent, entry, force = option.parent.id, option.entry.id, option.node

        def add(game: Game, roster: Roster) -> Roster:
            if isinstance(force, ForceNode):
                return add_force(game, roster, force.stored.catalogue_id, entry, parent)
            return selections.select(game, roster, parent, entry)

        self.insert(label, add)

    def _editable(self) -> bool:
        return self._tab.game is not None

    def _any(self) -> bool:
        return self._editable() and bool(self._tab.selected)

    def _one(self) -> bool:
        return self._editable() and self._tab.node is not None

    def _has_models(self) -> bool:
        return self._editable() and models_of(self._tab.node) is not None

    def _outermost(self) -> list[str]:
        """The selected parts, without those that lie in another of them."""
        nodes, ids = self._tab.evaluation.nodes, set(self._tab.selected)
        return [
            each
            for each in self._tab.selected
            if not any(above.id in ids for above in nodes[each].ancestors())
        ]

    def insert(self, label: str, change: Change) -> None:
        """Makes an edit, and selects what it has added, or the unit that has gained it."""
        before, was_inside = self._tab.document.value, _is_within_a_unit(self._tab.node)
        if self._tab.edit(label, change):
            nodes = self._tab.evaluation.nodes
            added = {nodes[each] for each in copies.added_ids(before, self._tab.document.value)}
            if outermost := [node for node in added if node.parent not in added]:
                self._tree.select(outermost if was_inside else list(map(unit_of, outermost)))

    def _select_units(self) -> None:
        self._tree.select(self._tab.evaluation.root.below(deep=False))

    def _step_models(self, step: int) -> None:
        if option := models_of(self._tab.node):
            where, count = (option.parent.id, option.entry.id), max(1, option.count + step)
            self._tab.edit(
                _("Change the number of models"),
                lambda game, roster: selections.set_count(game, roster, *where, count),
                where,
            )

    def _rename(self, part_id: str, name: str) -> None:
        self._tab.document.edit(_("Rename"), partial(labels.rename, part_id=part_id, name=name))

    def _copy(self) -> None:
        data = transfer.parts_as_mime(self._tab.evaluation, self._outermost())
        QApplication.clipboard().setMimeData(data)

    def _cut(self) -> None:
        self._copy()
        self._delete()

    def _paste(self) -> None:
        target = self._tab.node or self._tab.force or self._tab.evaluation.root

        def paste(game: Game, roster: Roster) -> Roster:
            parts = transfer.parts_from_mime(QApplication.clipboard().mimeData(), roster.game_id)
            return copies.paste(game, roster, target.id, parts)

        self.insert(_("Paste"), paste)

    def _duplicate(self) -> None:
        def duplicate(game: Game, roster: Roster) -> Roster:
            for part_id in self._outermost():
                roster = copies.duplicate(game, roster, part_id)
            return roster

        self.insert(_("Duplicate"), duplicate)

    def _delete(self) -> None:
        ids = self._outermost()
        first = self._tab.evaluation.node(ids[0])
        beside = _neighbours(first)
        at = beside.index(first)
        # A neighbour is selected afterwards, so that the keyboard keeps its place.
        heirs = [each.id for each in (*beside[at:], *beside[:at][::-1], *first.ancestors())]
        if self._tab.edit(_("Delete"), lambda game, roster: selections.remove(game, roster, *ids)):
            nodes = self._tab.evaluation.nodes
            self._tree.select([nodes[each] for each in heirs if each in nodes][:1])

    def _shift(self, step: int) -> None:
        if (node := self._tab.node) is None:
            return
        beside = _neighbours(node)
        if 0 <= (at := beside.index(node) + step) < len(beside):
            swap = partial(swapped, one_id=node.id, other_id=beside[at].id)
            self._tab.document.edit(pgettext("undo", "Move"), swap)

    def _ask_for_force(self) -> None:
        tab = self._tab
        if tab.game and (add := ask_for_force(tab, tab.game, tab.evaluation, tab.force)):
            self.insert(_("Add Force"), lambda _game, roster: add(roster))

    def _ask_for_limits(self) -> None:
        tab = self._tab
        if tab.game and (limited := ask_for_limits(tab, tab.game, tab.evaluation)):
            tab.document.edit(_("Cost Limits"), lambda _roster: limited)

    def _show_menu(self, at: QPoint) -> None:
        menu = QMenu(self._tree)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for command, action in self._actions.items():
            if command in (commands.CUT, commands.MOVE_UP, ADD_FORCE):
                menu.addSeparator()
            menu.addAction(action)
        menu.popup(self._tree.viewport().mapToGlobal(at))
