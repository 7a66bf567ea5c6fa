"""Shows why a node is hidden, limited or priced as it is: its modifiers and their conditions."""

from dataclasses import dataclass

from rulesets.battlescribe.data.logic import Condition, ConditionGroup, Modifier, Repeat
from rulesets.battlescribe.evaluation.modifiers import bearing_on, hides_itself
from rulesets.battlescribe.evaluation.nodes import Node, stand_in
from rulesets.battlescribe.evaluation.queries import (
    counted,
    counting_scope,
    holds,
    repetitions,
    scope_of,
    threshold,
    times_applied,
)


@dataclass(frozen=True)
class Check:
    """A condition, a group of conditions or a repeat, and how it came out."""

    test: Condition | ConditionGroup | Repeat
    #: For a repeat, whether it applies at all.
    holds: bool
    scope: Node | None = None
    #: What was counted, and the number that it was compared with or divided by.
    found: float | None = None
    value: float | None = None
    parts: "tuple[Check, ...]" = ()


@dataclass(frozen=True)
class Reason:
    modifier: Modifier
    #: The node whose entry has the modifier.
    holder: Node
    #: How often it applies; 0 if it does not.
    times: int
    #: All must hold for it to apply.
    checks: tuple[Check, ...]


def reasons_for(node: Node, field: str) -> list[Reason]:
    """All modifiers of a field: `hidden`, `name`, or the id of a constraint or cost type."""
    return [
        Reason(
            modifier,
            holder,
            times_applied(holder, modifier),
            tuple(
                check(holder, test)
                for gate in modifier.gates
                for test in (*gate.conditions, *gate.repeats)
            ),
        )
        for modifier, holder in bearing_on(node, field)
    ]


def hidden_by(node: Node) -> Node | None:
    """The node itself or the group whose `hidden` hides it; None if it is visible."""
    entry, parent = node.entry, node.parent
    groups = [stand_in(parent, group) for group in entry.groups] if entry and parent else []
    return next((each for each in (*groups, node) if hides_itself(each)), None)


def check(node: Node, test: Condition | ConditionGroup | Repeat) -> Check:
    if isinstance(test, ConditionGroup):
        return Check(test, holds(node, test), parts=tuple(check(node, p) for p in test.parts))
    true = bool(repetitions(node, test)) if isinstance(test, Repeat) else holds(node, test)
    if isinstance(test, Condition) and test.type in ("instanceOf", "notInstanceOf"):
        return Check(test, true, scope_of(node, test.query.scope))
    scope, found = counting_scope(node, test.query), counted(node, test.query, test.each)
    return Check(test, true, scope, found, threshold(node, test.query, test.value))
