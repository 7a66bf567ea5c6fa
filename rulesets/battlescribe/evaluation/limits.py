"""Measures a constraint: where it looks, what it finds there, and what it allows."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulesets.battlescribe.data.elements import tidy
from rulesets.battlescribe.data.entries import exactly
from rulesets.battlescribe.data.logic import LIMIT_PREFIX, Constraint, Query
from rulesets.battlescribe.evaluation.modifiers import number_of
from rulesets.battlescribe.evaluation.nodes import Node, SelectionNode
from rulesets.battlescribe.evaluation.queries import (
    amount,
    cost_in,
    forces_in,
    scope_of,
    times_over,
)


class Limit(NamedTuple):
    """A constraint as it stands in one place."""

    constraint: Constraint
    #: The node of the entry, group, category or force that has the constraint.
    owner: Node
    scope: Node
    #: What counts towards it.
    key: str
    found: float
    #: As modified; a percentage is worked out.
    limit: float
    #: As modified, but still a percentage if it is one.
    value: float
    #: The number of the parent by which `found` is divided, as each of them has the limit.
    each_of: int

    @property
    def broken(self) -> bool:
        if self.constraint.type == "max":
            return self.found > self.limit
        return self.found < self.limit

    @property
    def counts_selections(self) -> bool:
        """Whether it limits a plain number of selections."""
        return self.constraint.query.field == "selections" and not self.constraint.query.percent

    @property
    def counted(self) -> Sequence[Node]:
        """The selections or forces that count towards it."""
        query = self.constraint.query
        if self.scope is self.owner and self.key == "any":
            return [self.owner]
        if query.field == "forces" or _is_force(self.owner):
            return forces_in(self.scope, query, self.key)
        return self.scope.matching(self.key, query.child_selections, query.child_forces)


def limits_of(owner: Node, only: str | None = None) -> Iterator[Limit]:
    """The constraints of a node's entry that set a limit now; `only` the `min` or `max` ones."""
    for constraint in owner.entry.constraints if owner.entry else ():
        wanted = constraint.type == only if only else constraint.type in ("min", "max")
        if wanted and (limit := measure(owner, constraint)):
            yield limit


def measure(owner: Node, constraint: Constraint) -> Limit | None:
    """None if the constraint sets no limit, or has nowhere to look."""
    entry, query = owner.entry, constraint.query
    value = number_of(owner, constraint.id, constraint.value)
    if entry is None or (value == -1 and not constraint.negative):
        return None
    if constraint.type == "min" and not value and query.field == "selections":
        return None
    scope = scope_of(owner, query.scope)
    if scope is None:
        return None
    by_link = not query.shared and (entry.type or entry.is_group)
    key = exactly(entry.id) if by_link else entry.target.id
    if scope is owner:
        if entry.type and not isinstance(owner, SelectionNode):
            return None  # it is about a selection, and there is none yet
        key = query.child_id or "any"
    limit, field = value, query.field
    if query.percent:
        whole = amount(scope, query, "any")
        if whole < 0 and field.startswith(LIMIT_PREFIX):
            return None
        limit, field = tidy(value * whole / 100), field.removeprefix(LIMIT_PREFIX)
    found, each_of = _found(owner, scope, query._replace(field=field), key), 1
    if not query.percent and not query.field.startswith(LIMIT_PREFIX):
        counts_itself = scope is owner and key == "any" and entry.type and field == "selections"
        each_of = times_over(owner.parent if counts_itself and owner.parent else scope)
    return Limit(constraint, owner, scope, key, tidy(found / each_of), limit, value, each_of)


def _is_force(node: Node) -> bool:
    return node.entry is not None and node.entry.target.tag == "forceEntry"


def _found(owner: Node, scope: Node, query: Query, key: str) -> float:
    field = query.field
    if _is_force(owner) and scope is not owner:
        forces = forces_in(scope, query, key)
        if query.counts_costs:
            return sum(cost_in(force, query, "any", field) for force in forces)
        if field in ("forces", "selections"):
            return len(forces)
    if scope is owner and key == "any" and isinstance(owner, SelectionNode):
        if field == "selections":
            return owner.number
        if query.counts_costs and not query.new_recruit:  # which leaves out the own cost
            return (owner.total if query.child_selections else owner.costs).get(field, 0.0)
    return amount(scope, query, key)
