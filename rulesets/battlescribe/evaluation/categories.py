"""Applies the modifiers that add, remove and promote categories."""

from collections.abc import Sequence

from rulesets.battlescribe.data.entries import Entry
from rulesets.battlescribe.data.logic import Modifier, conditions_in
from rulesets.battlescribe.evaluation.modifiers import bearing_on, send_out
from rulesets.battlescribe.evaluation.nodes import (
    Node,
    SelectionNode,
    recount,
    roster_of,
    stand_in,
)
from rulesets.battlescribe.evaluation.queries import scope_of, times_applied

_ROUNDS = 6


def settle_categories(nodes: Sequence[Node]) -> None:
    """Goes through the nodes in order until none changes, since conditions ask for categories."""
    everywhere = bool(nodes) and "category" in roster_of(nodes[0]).reached_fields
    open_nodes = [
        node for node in nodes if node.entry and (everywhere or "category" in node.entry.modifiers)
    ]
    for _round in range(_ROUNDS):
        if not sum(map(_update, open_nodes)):
            return


def prospect(parent: Node, entry: Entry) -> Node:
    """A `stand_in` with the categories that one more selection of the entry would have."""
    node = stand_in(parent, entry)
    if entry.type and "categorised" not in node.memo:
        if entry.reaching:
            own = [m for m in entry.reaching if m.reach and scope_of(node, m.reach.scope) is node]
            send_out(node, own)
        settle_categories([node])
        node.memo["categorised"] = True
    return node


def _update(node: Node) -> bool:
    assert node.entry
    found = _categories(node, node.entry)
    if found == (node.categories, node.primary):
        return False
    if isinstance(node, SelectionNode):
        recount(node, -node.number)
    node.categories, node.primary = found
    node.keys = node.entry.keys.union(node.categories)
    if isinstance(node, SelectionNode):
        recount(node, node.number)
    return True


def _categories(node: Node, entry: Entry) -> tuple[tuple[str, ...], str | None]:
    listed, primary = entry.categories
    categories = dict.fromkeys(listed)
    known = node.force.catalogue.categories if node.force and node.force.catalogue else {}
    for modifier, holder in bearing_on(node, "category"):
        kind, category = modifier.type, modifier.value
        if category not in known:
            continue
        if modifier not in node.latched:
            if not times_applied(holder, modifier):
                continue
            if _asks_for_its_result(modifier):
                node.latched |= {modifier}
        if kind in ("add", "set-primary"):
            categories[category] = None
        elif kind == "remove":
            categories.pop(category, None)
        if kind == "set-primary":
            primary = category
        elif kind in ("remove", "unset-primary") and primary == category:
            primary = None
    return tuple(categories), primary


def _asks_for_its_result(modifier: Modifier) -> bool:
    """As in "becomes the leader if the force has none", which holds for the first only."""
    return any(
        condition.query.child_id == modifier.value
        for gate in modifier.gates
        for condition in conditions_in(gate.conditions)
    )
