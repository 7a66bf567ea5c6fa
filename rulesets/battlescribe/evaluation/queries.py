"""Finds a query's scope, counts there, and decides conditions and repeats."""

import math
import operator
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate

from rulesets.battlescribe.data.elements import bounded, tidy
from rulesets.battlescribe.data.entries import SEPARATOR, exactly
from rulesets.battlescribe.data.logic import (
    LIMIT_PREFIX,
    Condition,
    ConditionGroup,
    Modifier,
    Query,
    Repeat,
)
from rulesets.battlescribe.evaluation.nodes import (
    ForceNode,
    Node,
    SelectionNode,
    roster_of,
    stand_in,
)

_COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    "atLeast": operator.ge,
    "atMost": operator.le,
    "equalTo": operator.eq,
    "notEqualTo": operator.ne,
    "greaterThan": operator.gt,
    "lessThan": operator.lt,
}
_TYPE_SCOPES = {
    "unit": ("unit",),
    "model": ("model",),
    "upgrade": ("upgrade",),
    "model-or-unit": ("model", "unit"),
}


def scope_of(node: Node, scope: str) -> Node | None:
    """The node that a scope means as seen from this one, if there is any."""
    if scope == "parent":
        return node.parent
    if scope == "self":
        return node
    if scope == "force" or scope == "primary-catalogue":
        return node.force
    if scope == "roster":
        return node.root
    if scope == "ancestor":
        return None
    line = [node, *node.ancestors()]
    word = scope.removesuffix("-self")
    if word == "root-entry" or word == "primary-category":
        top = next((each for each in line if isinstance(each.parent, ForceNode)), None)
        if word == "root-entry" or top is None:
            return top
        return _category(node, top.primary or "")
    if types := _TYPE_SCOPES.get(word):
        if word == scope:  # the node itself serves only if nothing above it does
            line.append(line.pop(0))
        return next((each for each in line if each.entry and each.entry.type in types), None)
    for each in line:
        for group in each.entry.groups if each.entry else ():
            if each.parent and group.is_called(scope):
                return stand_in(each.parent, group)
        if scope in each.keys:
            return each
    beside = node.force.matching(scope, False, False) if node.force else ()
    return _category(node, scope) or next(iter(beside), None)


def _category(node: Node, category_id: str) -> Node | None:
    force = node.force
    entry = force.catalogue.categories.get(category_id) if force and force.catalogue else None
    return stand_in(force, entry) if force and entry else None


def amount(scope: Node, query: Query, key: str) -> float:
    """How many selections or forces in the scope count as this key, or what they cost."""
    field = query.field
    if field == "selections":
        found = scope.tally(query.child_selections, query.child_forces).get(key, 0)
        if not found and scope.forces and key != "any":  # New Recruit counts forces this way too
            return _forces(scope, query, key) if _is_force_entry(scope, key) else 0
        return found
    if field == "forces":
        return _forces(scope, query, key)
    if field == "associations":
        inside = scope.matching(key, query.child_selections, query.child_forces)
        own = [scope] if isinstance(scope, SelectionNode) and key in scope.keys else []
        return sum(len(each.stored.ties) for each in (*own, *inside))
    if field.startswith(LIMIT_PREFIX):
        return roster_of(scope).limits.get(field.removeprefix(LIMIT_PREFIX), -1)
    return cost_in(scope, query, key, field)


def _is_force_entry(scope: Node, key: str) -> bool:
    keys: set[str] | None = scope.memo.get("force keys")
    if keys is None:
        entries = (force.entry for force in scope.forces_below())
        keys = scope.memo["force keys"] = {key for each in entries if each for key in each.keys}
    return key in keys


def forces_in(scope: Node, query: Query, key: str) -> Sequence[ForceNode]:
    which = "forces", key, query.child_forces
    if which not in scope.memo:
        below = scope.forces_below(query.child_forces)
        scope.memo[which] = [force for force in below if key in force.keys]
    found: Sequence[ForceNode] = scope.memo[which]
    return found


def _forces(scope: Node, query: Query, key: str) -> int:
    return len(forces_in(scope, query, key))


def cost_in(scope: Node, query: Query, key: str, type_id: str) -> float:
    """What the selections of this key cost; with child selections, also what they hold."""
    roster_of(scope).costs_were_read = True
    deep, child_forces = query.child_selections, query.child_forces
    which = "cost", key, type_id, deep, child_forces
    found: float | None = scope.memo.get(which)
    if found is None:
        matches: Sequence[Node] = scope.matching(key, deep, child_forces)
        if deep:
            inner = {child for match in matches for child in match.below()}
            found = sum(each.total.get(type_id, 0.0) for each in matches if each not in inner)
        else:
            found = sum(each.costs.get(type_id, 0.0) for each in matches)
        if child_forces:
            found += sum(force.costs.get(type_id, 0.0) for force in forces_in(scope, query, key))
        found = scope.memo[which] = tidy(found)
    return found


def counted(node: Node, query: Query, each: ConditionGroup | None = None) -> float | None:
    """What a condition or repeat of this node finds. None if it has nowhere to look."""
    scope = counting_scope(node, query)
    if scope is None:
        found = _in_ancestors(node, query) if query.scope == "ancestor" else None
        return 0 if found is None and query.new_recruit else found
    if each is not None:
        return _count_where(node, scope, query, each)
    if not query.child_id and not query.field.startswith(LIMIT_PREFIX):
        return None
    if query.shared:
        found = amount(scope, query, query.child_id)
    else:
        found = sum(amount(scope, query, key) for key in _unshared_keys(node, query))
    if query.field.startswith(LIMIT_PREFIX):
        return found
    if query.new_recruit:
        found = _with_new_recruits_extras(scope, query, found)
    # What a selection holds is counted for one of it, except in BattleScribe's own stacks.
    number = times_over(scope)
    if number > 1 and (query.new_recruit or not (scope.entry and scope.entry.stacks)):
        return tidy(found / number)
    return found


def _with_new_recruits_extras(scope: Node, query: Query, found: float) -> float:
    if query.field != "selections":
        return found
    if query.scope.endswith("-self") and query.child_id in scope.keys:
        return found + scope.number
    # To New Recruit no force is empty. Data tells the two programs apart by that.
    return max(found, 1) if query.scope == "force" and query.child_id == "any" else found


def times_over(scope: Node) -> int:
    """How many alike a scope stands for: a selection's number, also as seen from its groups."""
    is_group = scope.entry is not None and scope.entry.is_group
    return (scope.parent.number if is_group and scope.parent else scope.number) or 1


def counting_scope(node: Node, query: Query) -> Node | None:
    """Where a condition counts. In BattleScribe, a unit's parent is its category in the force."""
    force, entry = node.parent, node.entry
    if (
        query.scope != "parent"
        or query.field == "forces"
        or not isinstance(force, ForceNode)
        or entry is None
        or not entry.type
        or entry.definitions[-1].document.from_new_recruit
    ):
        return scope_of(node, query.scope)
    slot: Node | None = force.memo.get(("slot", node.primary))
    if slot is None:
        known = force.catalogue.categories if force.catalogue else {}
        slot = force.memo["slot", node.primary] = Node(force, known.get(node.primary or ""))
        slot.name = slot.name or force.name
        slot.selections = [each for each in force.selections if each.primary == node.primary]
    return slot


def _in_ancestors(node: Node, query: Query) -> float | None:
    if not query.child_id:
        return None
    above = [each for each in node.ancestors() if isinstance(each, SelectionNode)]
    return max((amount(each, query, query.child_id) for each in above), default=None)


def _unshared_keys(node: Node, query: Query) -> Iterable[str]:
    """An entry that is not shared counts only if the same links lead to it as to the node."""
    entry, wanted = node.entry, query.child_id
    if (
        entry is None
        or query.field.startswith(LIMIT_PREFIX)
        or not entry.index.find(wanted, "selectionEntry", "selectionEntryGroup")
    ):
        return (wanted,)
    links = entry.prefix.split(SEPARATOR)[:-1]
    return [exactly(SEPARATOR.join((*links[:end], wanted))) for end in range(len(links) + 1)]


def _count_where(node: Node, scope: Node, query: Query, each: ConditionGroup) -> float:
    """Counts the selections that pass a local condition group, once for all who ask."""
    tests = tuple(part for part in each.parts if part.type != "before")
    which = tests, query
    if which not in scope.memo:
        inside: Sequence[Node]
        if query.field == "forces":
            inside = scope.forces_below(query.child_forces)
        else:
            key = next(filter(None, map(_required_key, tests)), "any")
            inside = scope.matching(key, query.child_selections, query.child_forces)
        passed = [one for one in inside if all(holds(one, test, node) for test in tests)]
        by_number = query.field in ("selections", "forces")
        roster_of(scope).costs_were_read |= not by_number
        sizes = (one.number if by_number else one.total.get(query.field, 0) for one in passed)
        scope.memo[which] = [one.order for one in passed], [0, *accumulate(sizes)]
    orders, sums = scope.memo[which]
    return float(sums[-1 if len(tests) == len(each.parts) else bisect_left(orders, node.order)])


def _required_key(test: Condition | ConditionGroup) -> str | None:
    if isinstance(test, Condition) and test.type == "instanceOf" and test.query.scope == "self":
        return test.query.child_id
    return None


def threshold(node: Node, query: Query, value: float) -> float:
    """The value that a count is compared with: as written, or that share of the whole."""
    if not query.percent:
        return value
    scope = counting_scope(node, query)
    return tidy(value * amount(scope, query, "any") / 100) if scope else 0


def is_instance(node: Node, query: Query) -> bool:
    wanted = query.child_id
    if query.scope == "ancestor":
        above: Node | None = node
        while above and wanted not in above.keys:
            above = above.parent
        return above is not None
    scope = scope_of(node, query.scope)
    if scope is None or wanted in scope.keys:
        return scope is not None
    if not query.new_recruit or query.scope != "parent" or scope is scope.force:
        return False
    # In New Recruit a parent selection also is of the kinds of force that hold it.
    return any(wanted in each.keys for each in scope.ancestors() if isinstance(each, ForceNode))


def holds(node: Node, test: Condition | ConditionGroup, asker: Node | None = None) -> bool:
    """Whether a condition is true of the node. `before` compares it with the `asker`."""
    kind = test.type
    if isinstance(test, ConditionGroup):
        if kind == "or":
            return any(holds(node, part, asker) for part in test.parts) or not test.parts
        if kind == "count":
            true = sum(holds(node, part, asker) for part in test.parts)
            return test.least <= true and (test.most is None or true <= test.most)
        every = all(holds(node, part, asker) for part in test.parts)
        return every if kind == "and" else kind == "not" and not every
    if compare := _COMPARISONS.get(kind):
        found = counted(node, test.query, test.each)
        return found is not None and compare(found, threshold(node, test.query, test.value))
    if kind == "instanceOf":
        return is_instance(node, test.query)
    if kind == "notInstanceOf":
        return not is_instance(node, test.query)
    if kind == "before":
        return asker is not None and node.order < asker.order
    return kind == "always"


def repetitions(node: Node, repeat: Repeat) -> int:
    found = counted(node, repeat.query, repeat.each)
    step = threshold(node, repeat.query, repeat.value)
    if not found or not step:
        return 0
    steps = tidy(bounded(found / step))
    return int(max(0, math.ceil(steps) if repeat.round_up else math.floor(steps)) * repeat.repeats)


def times_applied(node: Node, modifier: Modifier) -> int:
    """How often a modifier of this node applies; 0 if a condition fails."""
    times = 1
    for conditions, repeats in modifier.gates:
        for test in conditions:
            if not holds(node, test):
                return 0
        if repeats:
            times = int(bounded(times * sum(repetitions(node, repeat) for repeat in repeats)))
    return times
