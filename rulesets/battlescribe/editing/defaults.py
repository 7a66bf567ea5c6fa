"""Makes selections together with all that they must or usually have."""

import math
import sys
from collections.abc import Iterable, Mapping
from dataclasses import replace

from rulesets.battlescribe.data.elements import as_number
from rulesets.battlescribe.data.entries import Entry
from rulesets.battlescribe.data.game import Game
from rulesets.battlescribe.data.logic import conditions_in
from rulesets.battlescribe.evaluation.categories import prospect, settle_categories
from rulesets.battlescribe.evaluation.limits import limits_of
from rulesets.battlescribe.evaluation.modifiers import (
    is_hidden,
    text_of,
)
from rulesets.battlescribe.evaluation.nodes import ForceNode, Node, SelectionNode, recount
from rulesets.battlescribe.evaluation.options import Option
from rulesets.battlescribe.evaluation.slots import has_slot
from rulesets.battlescribe.evaluation.tree import Tree, options_in
from rulesets.battlescribe.roster.model import NUMBER, SELECTIONS, Cost, Roster, Selection, new_id
from rulesets.battlescribe.roster.tree import not_in_roster

Parent = ForceNode | SelectionNode

#: One default can call for another that stands before it, so the options are gone through again.
_PASSES = 3
#: The variant of a model that is added later: it has none of the variants' own options.
_PLAIN = sys.maxsize
_MOST_PICKS = 100


class Draft:
    """A private tree of a roster that grows, so that each default sees those before it."""

    def __init__(self, game: Game, roster: Roster) -> None:
        self._tree = Tree(game, roster)

    def parent(self, parent_id: str) -> Parent:
        node = self._tree.nodes.get(parent_id)
        if not isinstance(node, ForceNode | SelectionNode):
            raise not_in_roster()
        return node

    def add(self, parent: Parent, entry: Entry, count: int, variant: int | None = None) -> None:
        """Adds `count` for each of the parent, with their defaults."""
        number = count * (parent.number or 1)
        NUMBER.enforce(number)
        each = parent.number or 1
        same = [node for node in parent.selections if node.entry is entry and node.number]
        nested = isinstance(parent, SelectionNode)
        stack = next((node for node in reversed(same) if entry.stacks or node.number > each), None)
        if "," in entry.get("defaultAmount") and variant is None:
            variant = _PLAIN
        if nested and stack:
            self._renumber(stack, stack.number + number)
        elif nested and entry.stacks:
            self.fill(self._attach(parent, entry, number), variant)
        else:
            self.fill(first := self._attach(parent, entry, each), variant)
            if nested and count > 1 and _is_fixed(first):
                self._renumber(first, number)
                return
            SELECTIONS.enforce(len(self._tree.selections) + (count - 1) * (1 + len(first.below())))
            for _copy in range(count - 1):
                self.fill(self._attach(parent, entry, each), variant)

    def fill(self, parent: Parent, variant: int | None = None) -> None:
        """Gives a new force or selection what its constraints and defaults call for.

        A default amount such as "1,1,8" makes three variants of a model. Below them, "1,0,0"
        gives an option to the first variant only.
        """
        for turn in range(_PASSES):
            before = len(self._tree.selections)
            for entry in options_in(parent).direct:
                self._fill_option(parent, entry, variant, first=not turn)
            if len(self._tree.selections) == before:
                return

    def _fill_option(self, parent: Parent, entry: Entry, variant: int | None, first: bool) -> None:
        if entry.is_group:
            if not entry.has_defaults:
                return
            for member in entry.options.direct:
                self._fill_option(parent, member, variant, first)
        elif first and entry.has_default_amount and _is_offered(parent, entry):
            self._add_usual(parent, entry, variant)
        if not entry.may_be_required:
            return
        if first and not (entry.is_group or entry.has_default_amount) and entry.waived_minimum:
            self._add_waived(parent, entry, variant)
        count = _missing(parent, prospect(parent, entry))
        if count <= 0 or not _is_offered(parent, entry):
            return
        if not entry.is_group:
            self.add(parent, entry, count, variant)
        elif chosen := _stated_default(parent, entry):
            # If the minimum depends on the default, the next pass measures it anew.
            self.add(parent, chosen, 1 if first and _asks_for(entry, chosen) else count, variant)
        else:
            for _each in range(min(count, _MOST_PICKS)):
                if chosen := default_of(parent, entry):
                    self.add(parent, chosen, 1, variant)

    def _add_usual(self, parent: Parent, entry: Entry, variant: int | None) -> None:
        stated = text_of(
            prospect(parent, entry), "defaultAmount", entry.get("defaultAmount") or "0"
        )
        amounts = [max(0, int(as_number(part) or 0)) for part in stated.split(",")]
        if len(amounts) > 1 and variant is None:
            for at, amount in enumerate(amounts):
                room = Option(parent, entry).room
                if amount := amount if room is None else min(amount, room):
                    self.fill(node := self._attach(parent, entry, parent.number or 1), at)
                    self._renumber(node, node.number * amount)
            return
        at = variant if len(amounts) > 1 and variant is not None else 0
        if at < len(amounts) and amounts[at]:
            self.add(parent, entry, amounts[at], variant)

    def _add_waived(self, parent: Parent, entry: Entry, variant: int | None) -> None:
        option = Option(parent, entry)
        count = entry.waived_minimum - option.count
        count = count if option.room is None else min(count, option.room)
        if count > 0 and _is_offered(parent, entry):
            self.add(parent, entry, count, variant)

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
    """The entry that a group starts on.

    Where none is stated, New Recruit takes the first that fits, unless the default is `none`.
    """
    if stated := _stated_default(parent, group):
        return stated
    if not group.target.document.from_new_recruit or _default_id(parent, group) == "none":
        return None
    for option in Option(parent, group).options:
        if not option.hidden and option.room != 0:
            found = default_of(parent, option.entry) if option.is_group else option.entry
            if found:
                return found
    return None


def _default_id(parent: Node, group: Entry) -> str:
    field = "defaultSelectionEntryId"
    return text_of(prospect(parent, group), field, group.get(field))


def _stated_default(parent: Node, group: Entry) -> Entry | None:
    wanted = _default_id(parent, group)
    for member in group.options.all if wanted else ():
        if member.is_called(wanted) and not is_hidden(prospect(parent, member)):
            return default_of(parent, member) if member.is_group else member
    return None


def _asks_for(group: Entry, member: Entry) -> bool:
    """Whether the group's limits have conditions about this member."""
    return any(
        member.is_called(condition.query.child_id)
        for constraint in group.constraints
        for modifier in group.modifiers.get(constraint.id, ())
        for gate in modifier.gates
        for condition in conditions_in(gate.conditions)
    )


def _is_offered(parent: Parent, entry: Entry) -> bool:
    node = prospect(parent, entry)
    return not is_hidden(node) and has_slot(parent, node)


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


def _comes_from(holder: Node, top: SelectionNode) -> bool:
    is_its_group = not holder.id and list(holder.selections) == [top]
    return holder is top or is_its_group or top in holder.ancestors()
