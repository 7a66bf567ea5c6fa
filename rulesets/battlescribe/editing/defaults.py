"""Makes selections together with all that they must or usually have."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import replace

from rulesets.battlescribe.data.elements import as_number
from rulesets.battlescribe.data.entries import Entry
from rulesets.battlescribe.data.game import Game
from rulesets.battlescribe.evaluation.categories import prospect, settle_categories
from rulesets.battlescribe.evaluation.limits import limits_of
from rulesets.battlescribe.evaluation.modifiers import (
    applied_to,
    is_hidden,
    text_of,
)
from rulesets.battlescribe.evaluation.nodes import ForceNode, Node, SelectionNode, recount
from rulesets.battlescribe.evaluation.operations import changed_number
from rulesets.battlescribe.evaluation.options import Option
from rulesets.battlescribe.evaluation.slots import has_slot
from rulesets.battlescribe.evaluation.tree import Tree, options_in
from rulesets.battlescribe.roster.model import NUMBER, SELECTIONS, Cost, Roster, Selection, new_id
from rulesets.battlescribe.roster.tree import not_in_roster

Parent = ForceNode | SelectionNode

#: One default can call for another that stands before it, so the options are gone through again.
_PASSES = 3


class Draft:
    """A private tree of a roster that grows, so that each default sees those before it."""

    def __init__(self, game: Game, roster: Roster) -> None:
        self._tree = Tree(game, roster)

    def parent(self, parent_id: str) -> Parent:
        node = self._tree.nodes.get(parent_id)
        if not isinstance(node, ForceNode | SelectionNode):
            raise not_in_roster()
        return node

    def add(self, parent: Parent, entry: Entry, count: int = 1) -> None:
        """Adds `count` for each of the parent, with their defaults."""
        number = count * (parent.number or 1)
        NUMBER.enforce(number)
        each = parent.number or 1
        same = [node for node in parent.selections if node.entry is entry and node.number]
        nested = isinstance(parent, SelectionNode)
        stack = next((n for n in same if entry.stacks or (n.number > each and _is_fixed(n))), None)
        if nested and stack:
            self._renumber(stack, stack.number + number)
        elif nested and entry.stacks:
            self.fill(self._attach(parent, entry, number))
        else:
            self.fill(first := self._attach(parent, entry, each))
            if nested and count > 1 and _is_fixed(first):
                self._renumber(first, number)
                return
            SELECTIONS.enforce(len(self._tree.selections) + (count - 1) * (1 + len(first.below())))
            for _copy in range(count - 1):
                self.fill(self._attach(parent, entry, each))

    def fill(self, parent: Parent) -> None:
        """Gives a new force or selection what its constraints and defaults call for."""
        for turn in range(_PASSES):
            before = len(self._tree.selections)
            for entry in options_in(parent).direct:
                self._fill_option(parent, entry, first=not turn)
            if len(self._tree.selections) == before:
                return

    def _fill_option(self, parent: Parent, entry: Entry, first: bool) -> None:
        if entry.is_group:
            for member in entry.options.direct:
                self._fill_option(parent, member, first)
        usual = first and (entry.get("defaultAmount") or "defaultAmount" in entry.modifiers)
        if not entry.may_be_required and not usual:
            return
        node = prospect(parent, entry)
        count = _missing(parent, node)
        if usual and not entry.is_group:
            count = max(count, _default_amount(node, entry))
        if count <= 0 or is_hidden(node) or not has_slot(parent, node):
            return
        if chosen := default_of(parent, entry) if entry.is_group else entry:
            self.add(parent, chosen, count)

    def _attach(self, parent: Parent, entry: Entry, number: int) -> SelectionNode:
        SELECTIONS.enforce(len(self._tree.selections) + 1)
        group_id = entry.groups[-1].id if entry.groups else ""
        stored = Selection(
            id=new_id(),
            name=entry.name,
            entry_id=entry.id,
            group_id=group_id,
            type=entry.type,
            number=number,
        )
        node = self._tree.add_selection(parent, stored, entry)
        recount(node, number)
        self._tree.send_modifiers(node)
        settle_categories([node])
        return node

    def _renumber(self, node: SelectionNode, number: int) -> None:
        NUMBER.enforce(number)
        for child in node.selections:
            self._renumber(child, -(-child.number * number // (node.number or 1)))
        recount(node, number - node.number)
        node.number = number

    def selections_of(self, parent: Parent) -> tuple[Selection, ...]:
        """What the parent holds now. The new selections have their costs stored."""
        self._settle([each for each in parent.below(child_forces=False) if self._is_new(each)])
        return tuple(map(self._frozen, parent.selections))

    def _is_new(self, node: Node) -> bool:
        return node.id not in self._tree.nodes

    def _settle(self, nodes: list[SelectionNode]) -> None:
        for node in nodes:
            node.memo.clear()
        settle_categories(nodes)
        self._tree.settle_costs(nodes)

    def _frozen(self, node: SelectionNode) -> Selection:
        stored, below = node.stored, tuple(map(self._frozen, node.selections))
        if self._is_new(node) and node.force and node.force.catalogue:
            types = node.force.catalogue.cost_types
            costs = (Cost(key, types[key].name, v) for key, v in node.costs.items() if key in types)
            stored = replace(stored, costs=tuple(costs))
        if node.number == stored.number and below == stored.selections:
            return stored
        return replace(stored, number=node.number, selections=below)

    def price(self, parent: Parent, entry: Entry) -> Mapping[str, float]:
        """What one more would cost with its defaults. The draft is left as it was."""
        start = len(self._tree.selections)
        node = self._attach(parent, entry, parent.number or 1)
        self.fill(node)
        added = self._tree.selections[start:]
        self._settle(added)
        for each in added:
            each.memo.clear()
        total = node.total
        for each in added:
            recount(each, -each.number)
        parent.selections.pop()
        del self._tree.selections[start:]
        for above in node.ancestors():
            above.memo.clear()
            for incoming in above.incoming.values():
                while incoming and _comes_from(incoming[-1].holder, node):
                    incoming.pop()
        return total


def full_prices(
    game: Game, roster: Roster, parent_id: str, entries: Iterable[Entry]
) -> dict[str, Mapping[str, float]]:
    """What one more of each entry costs there with its defaults, by entry id and cost type."""
    draft = Draft(game, roster)
    parent = draft.parent(parent_id)
    return {entry.id: draft.price(parent, entry) for entry in entries}


def default_of(parent: Node, group: Entry) -> Entry | None:
    """The entry that a group starts on: its default, if that is visible."""
    wanted = text_of(
        prospect(parent, group), "defaultSelectionEntryId", group.get("defaultSelectionEntryId")
    )
    for member in group.options.all:
        if wanted and member.is_called(wanted) and not is_hidden(prospect(parent, member)):
            return default_of(parent, member) if member.is_group else member
    return None


def _is_fixed(node: SelectionNode) -> bool:
    """Whether a selection leaves nothing to choose, so that several can be one with a number."""
    offered = (Option(node, entry) for entry in options_in(node).entries)
    return all(
        option.entry.collective or option.hidden or option.least == option.count == option.most
        for option in offered
    ) and all(map(_is_fixed, node.selections))


def _missing(parent: Parent, node: Node) -> int:
    """How many more the node's minimums ask of this parent."""
    at_root = isinstance(parent, ForceNode)
    lacking = (
        math.ceil(limit.limit - limit.found)
        for limit in limits_of(node, "min")
        if limit.counts_selections and (at_root or limit.scope in (parent, node))
    )
    return max(lacking, default=0)


def _default_amount(node: Node, entry: Entry) -> int:
    # "1,1,1" stands for three selections of one each.
    amount = sum(as_number(part) or 0 for part in entry.get("defaultAmount").split(","))
    return int(changed_number(amount, applied_to(node, "defaultAmount")))


def _comes_from(holder: Node, top: SelectionNode) -> bool:
    is_its_group = not holder.id and list(holder.selections) == [top]
    return holder is top or is_its_group or top in holder.ancestors()
