"""Builds the nodes of a roster, and settles their categories and costs."""

from collections.abc import Sequence
from itertools import count

from rulesets.battlescribe.data.entries import Entry, Options
from rulesets.battlescribe.data.game import Game
from rulesets.battlescribe.evaluation.categories import settle_categories
from rulesets.battlescribe.evaluation.modifiers import costs_of, send_out
from rulesets.battlescribe.evaluation.nodes import (
    ForceNode,
    Node,
    RosterNode,
    SelectionNode,
    stand_in,
)
from rulesets.battlescribe.roster.model import Force, Roster, Selection

_COST_ROUNDS = 40
_ENDLESS = 1e12
NO_OPTIONS = Options(())


def options_in(node: Node) -> Options:
    """The entries and groups that a force or selection can hold."""
    if isinstance(node, ForceNode):
        return node.catalogue.options if node.catalogue and node.entry else NO_OPTIONS
    return node.entry.options if node.entry else NO_OPTIONS


class Tree:
    """The nodes of one roster. Without a game they keep what is stored."""

    def __init__(self, game: Game | None, roster: Roster) -> None:
        self.game = game
        self.root = RosterNode(roster)
        #: Each comes before what it holds.
        self.forces: list[ForceNode] = []
        self.selections: list[SelectionNode] = []
        #: The nodes whose costs raise each other without end. They have their plain costs.
        self.cost_loop: list[Node] = []
        self._order = count()
        for force in roster.forces:
            self._add_force(self.root, force)
        self.nodes: dict[str, Node] = {
            node.id: node for node in (self.root, *self.forces, *self.selections)
        }
        for node in (*self.forces, *self.selections):
            self.send_modifiers(node)
        settle_categories(self.selections)
        self.settle_costs([*self.forces, *self.selections])

    def _add_force(self, parent: RosterNode | ForceNode, stored: Force) -> None:
        catalogue = entry = None
        if self.game and self.game.has_catalogue(stored.catalogue_id):
            catalogue = self.game.catalogue(stored.catalogue_id)
            above = catalogue.find_force(parent.entry.id) if parent.entry else None
            entry = catalogue.forces_in(above).find(stored.entry_id) if above else None
            entry = entry or catalogue.find_force(stored.entry_id)
        node = ForceNode(parent, stored, catalogue, entry)
        node.order = next(self._order)
        parent.forces.append(node)
        self.forces.append(node)
        options = catalogue.options if catalogue else NO_OPTIONS
        for selection in stored.selections:
            self.add_selection(node, selection, options.find(selection.entry_id))
        for force in stored.forces:
            self._add_force(node, force)

    def add_selection(
        self, parent: ForceNode | SelectionNode, stored: Selection, entry: Entry | None
    ) -> SelectionNode:
        node = SelectionNode(parent, stored, entry)
        node.order = next(self._order)
        parent.selections.append(node)
        self.selections.append(node)
        for child in stored.selections:
            self.add_selection(node, child, entry.options.find(child.entry_id) if entry else None)
        return node

    def send_modifiers(self, node: Node) -> None:
        """Lodges what the node's entry changes elsewhere, and what its groups and categories do."""
        entry, parent = node.entry, node.parent
        if entry is None or parent is None:
            return
        send_out(node, entry.reaching)
        if isinstance(node, ForceNode) and node.catalogue:
            for category in node.catalogue.constrained_categories:
                if category.reaching and (members := stand_in(node, category)).selections:
                    send_out(members, category.reaching)
        for group in entry.groups:
            if group.reaching and (holder := stand_in(parent, group)).selections[0] is node:
                send_out(holder, group.reaching)

    def forget(self) -> None:
        """Drops what the nodes remember, after their costs or categories have changed."""
        for node in (self.root, *self.forces, *self.selections):
            node.memo.clear()

    def settle_costs(self, nodes: Sequence[Node]) -> None:
        """Works out costs, again and again while some depend on others that still change."""
        open_nodes, dependent = [node for node in nodes if node.entry], []
        for node in open_nodes:
            self.root.costs_were_read = False
            node.costs = costs_of(node)
            if self.root.costs_were_read:
                dependent.append(node)
        if not dependent:
            return
        for node in dependent:
            node.costs = _plain_costs(node)
        changed: set[Node] = set()
        for _round in range(_COST_ROUNDS):
            self.forget()
            found = [(node, costs_of(node)) for node in dependent]
            if all(costs == node.costs for node, costs in found):
                return
            changed.update(node for node, costs in found if costs != node.costs)
            for node, costs in found:
                node.costs = costs
            if any(abs(value) >= _ENDLESS for node in changed for value in node.costs.values()):
                break
        self.cost_loop = [node for node in dependent if node in changed]
        for node in self.cost_loop:
            node.costs = _plain_costs(node)
        self.forget()


def _plain_costs(node: Node) -> dict[str, float]:
    costs = node.entry.costs if node.entry else {}
    return {type_id: value * node.number for type_id, value in costs.items()}
