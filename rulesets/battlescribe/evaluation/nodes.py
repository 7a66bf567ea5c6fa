"""The evaluated tree, whose nodes count what they hold."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from rulesets.battlescribe.data.catalogue import Catalogue
from rulesets.battlescribe.data.elements import tidy
from rulesets.battlescribe.data.entries import Entry
from rulesets.battlescribe.data.logic import Modifier
from rulesets.battlescribe.roster.model import Force, Roster, Selection

_NO_COSTS: Mapping[str, float] = {}


class Incoming(NamedTuple):
    """A modifier, and the node whose entry has it."""

    modifier: Modifier
    holder: "Node"


class Node:
    """A place in the roster. A plain one stands for a group, a category or an unchosen entry.

    Once its evaluation is made, a node does not change.
    """

    id = ""
    #: How many there are in all.
    number = 0
    #: As modified, and without the user's own name for it.
    name = ""
    hidden = False
    #: By cost type, for all `number` of it, and without what it holds.
    costs = _NO_COSTS
    #: The ids of its categories and of the primary one, as modified.
    categories: tuple[str, ...] = ()
    primary: str | None = None
    #: The category modifiers that stay applied, although their own result undoes their condition.
    latched: frozenset[Modifier] = frozenset()
    #: Its position in the whole roster. What is not chosen yet comes last.
    order = sys.maxsize
    selections: "Sequence[SelectionNode]" = ()
    forces: "Sequence[ForceNode]" = ()

    def __init__(self, parent: "Node | None", entry: Entry | None) -> None:
        self.parent = parent
        #: None if the game lacks it. Such a node keeps what was stored.
        self.entry = entry
        #: The force that it is, or lies in.
        self.force: ForceNode | None = parent.force if parent else None
        self.root: Node = parent.root if parent else self
        #: All ids and types that it counts as.
        self.keys: frozenset[str] = frozenset()
        #: The modifiers of other nodes whose scope this is, by their field.
        self.incoming: dict[str, list[Incoming]] = {}
        #: What has been worked out about it, until the tree changes.
        self.memo: dict[object, Any] = {}
        self.tallies: dict[tuple[bool, bool], dict[str, int]] = {}
        if entry:
            self.name = entry.name
            self.keys = entry.plain_keys
            self.categories, self.primary = entry.categories

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.name!r})"

    def ancestors(self) -> "Iterator[Node]":
        node = self.parent
        while node:
            yield node
            node = node.parent

    def below(self, deep: bool = True, child_forces: bool = True) -> "list[SelectionNode]":
        """The selections in it, each before what it holds."""
        found: list[SelectionNode] = []
        for selection in self.selections:
            found.append(selection)
            if deep and selection.selections:
                found += selection.below()
        if child_forces or self.parent is None:
            for force in self.forces:
                found += force.below(deep, child_forces)
        return found

    def forces_below(self, deep: bool = True) -> "list[ForceNode]":
        if not deep:
            return list(self.forces)
        return [each for force in self.forces for each in (force, *force.forces_below())]

    def tally(self, deep: bool, child_forces: bool) -> Mapping[str, int]:
        """How many of the selections in it count as each key."""
        which = deep, child_forces and bool(self.forces)
        tally = self.tallies.get(which)
        if tally is None:
            tally = {}
            get = tally.get
            for selection in self.below(*which):
                number = selection.number
                for key in selection.keys:
                    tally[key] = get(key, 0) + number
            self.tallies[which] = tally
        return tally

    def matching(self, key: str, deep: bool, child_forces: bool) -> "Sequence[SelectionNode]":
        """The selections in it that count as this key."""
        by_key = self.memo.get(("matching", deep, child_forces))
        if by_key is None:
            by_key = {}
            for selection in self.below(deep, child_forces):
                for each in selection.keys:
                    by_key.setdefault(each, []).append(selection)
            self.memo["matching", deep, child_forces] = by_key
        found: Sequence[SelectionNode] = by_key.get(key, ())
        return found

    @property
    def total(self) -> Mapping[str, float]:
        """Its costs with those of all that it holds, by cost type."""
        total: dict[str, float] | None = self.memo.get("total")
        if total is None:
            total = dict(self.costs)
            if self.selections or self.forces:
                for child in (*self.selections, *self.forces):
                    for type_id, value in child.total.items():
                        if value or type_id not in total:
                            total[type_id] = total.get(type_id, 0.0) + value
                total = {type_id: tidy(value) for type_id, value in total.items()}
            self.memo["total"] = total
        return total


class RosterNode(Node):
    forces: "list[ForceNode]"

    def __init__(self, roster: Roster) -> None:
        super().__init__(None, None)
        self.roster = roster
        self.id, self.name, self.number = roster.id, roster.name, 1
        self.forces = []
        #: The limits that are set, by cost type.
        self.limits = {cost.type_id: cost.value for cost in roster.cost_limits if cost.value >= 0}
        #: The fields that some node's modifiers change on other nodes.
        self.reached_fields: set[str] = set()
        #: Whether anything has asked for a cost, which may then depend on other costs.
        self.costs_were_read = False


class ForceNode(Node):
    parent: Node
    selections: "list[SelectionNode]"
    forces: "list[ForceNode]"

    def __init__(
        self, parent: Node, stored: Force, catalogue: Catalogue | None, entry: Entry | None
    ) -> None:
        super().__init__(parent, entry)
        self.stored = stored
        self.catalogue = catalogue
        self.force = self
        self.id, self.number = stored.id, 1
        self.selections, self.forces = [], []
        # A force entry's category links are its slots, and not what it counts as.
        self.categories, self.primary = (), None
        own = entry.keys if entry else frozenset(("any", *stored.entry_id.split("::")))
        self.keys = own | {stored.catalogue_id}
        if entry is None:
            self.name = stored.name
            self.costs = {cost.type_id: cost.value for cost in stored.costs}


class SelectionNode(Node):
    parent: Node
    selections: "list[SelectionNode]"

    def __init__(self, parent: Node, stored: Selection, entry: Entry | None) -> None:
        super().__init__(parent, entry)
        self.stored = stored
        self.id, self.number = stored.id, stored.number
        self.type = entry.type if entry else stored.type
        self.selections = []
        if entry is None:
            self.name = stored.name
            self.costs = {cost.type_id: cost.value for cost in stored.costs}
            ids = {each: each.entry_id.rpartition("::")[2] for each in stored.categories}
            self.categories = tuple(ids.values())
            self.primary = next((key for each, key in ids.items() if each.primary), None)
            self.keys = frozenset(
                ("any", self.type, *stored.entry_id.split("::"), *self.categories)
            )


def recount(node: SelectionNode, change: int) -> None:
    """Brings what the ancestors have counted up to date with a change in the node's number."""
    nested = in_child_force = False
    for above in node.ancestors():
        above.memo.clear()
        for (deep, child_forces), tally in above.tallies.items():
            if (deep or not nested) and (child_forces or not in_child_force):
                for key in node.keys:
                    tally[key] = tally.get(key, 0) + change
        nested = nested or isinstance(above, SelectionNode)
        in_child_force |= isinstance(above, ForceNode) and above.parent is not above.root


def roster_of(node: Node) -> RosterNode:
    assert isinstance(node.root, RosterNode)
    return node.root


def stand_in(parent: Node, entry: Entry) -> Node:
    """A node for a group or category in `parent`, or for one more selection of an entry."""
    node: Node | None = parent.memo.get(entry)
    if node is None:
        node = parent.memo[entry] = Node(parent, entry)
        if entry.is_group:
            node.selections = [
                each for each in parent.selections if each.entry and entry in each.entry.groups
            ]
        elif entry.target.tag == "categoryEntry":
            node.selections = parent.matching(entry.target.id, False, False)
    return node
