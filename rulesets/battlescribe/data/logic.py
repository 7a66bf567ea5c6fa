"""Queries, conditions, repeats, modifiers and constraints, as values."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple
from xml.etree.ElementTree import Element

from rulesets.battlescribe.data.elements import as_number, flag, items, number

#: Starts the field of a query about a cost limit; the cost type's id follows.
LIMIT_PREFIX = "limit::"
_THINGS = ("selections", "forces", "associations")
#: The modifiers that BattleScribe itself has. It applies them in the order of the file.
CLASSIC_MODIFIERS = frozenset(
    {"set", "increment", "decrement", "append", "add", "remove", "set-primary", "unset-primary"}
)


class Query(NamedTuple):
    """What is counted, and where."""

    #: `selections`, `forces`, `associations`, a cost type's id, or `limit::` and such an id.
    field: str
    #: A word such as `parent` or `force`, or the id of something that holds the selection.
    scope: str
    #: The id or type of what counts, or `any`. A constraint counts its owner, and has none.
    child_id: str
    #: Whether an entry counts by whichever link it was reached.
    shared: bool
    child_selections: bool
    #: Always true of the roster, which means the whole army.
    child_forces: bool
    percent: bool
    #: Whether it was written for New Recruit, which counts differently in a few cases.
    new_recruit: bool

    @property
    def counts_costs(self) -> bool:
        return self.field not in _THINGS and not self.field.startswith(LIMIT_PREFIX)


class Condition(NamedTuple):
    """Compares a count with `value`, or tests what the scope is an instance of.

    A local condition group has `each`, and counts the selections of which all that holds.
    """

    type: str
    value: float
    query: Query
    each: "ConditionGroup | None" = None


class ConditionGroup(NamedTuple):
    """`and`, `or`, `not`, or `count`, which holds if `least` to `most` of its parts do."""

    type: str
    parts: "tuple[Condition | ConditionGroup, ...]"
    least: float = 0
    most: float | None = None


class Repeat(NamedTuple):
    """Applies a modifier `repeats` times for every `value` that the query counts."""

    value: float
    repeats: float
    round_up: bool
    query: Query
    each: ConditionGroup | None = None


class Gate(NamedTuple):
    """The conditions and repeats of a modifier, or of a group of modifiers."""

    conditions: tuple[Condition | ConditionGroup, ...]
    repeats: tuple[Repeat, ...]


class Reach(NamedTuple):
    """What a modifier changes if not its own entry: up to `scope`, and down from there."""

    scope: str
    itself: bool
    entries: bool
    forces: bool
    recursive: bool
    #: The id or type that the changed selections must have, or `any`.
    child_id: str
    #: `profiles`, `rules`, or nothing for the selections themselves.
    details: str
    profile_type: str


@dataclass(frozen=True, slots=True, eq=False)
class Modifier:
    type: str
    field: str
    value: str
    number: float | None
    #: Those of the groups that hold it, then its own. All must let it through.
    gates: tuple[Gate, ...]
    reach: Reach | None
    join: str
    arg: str
    #: Nothing is appended or prepended to a text that holds this.
    skip_if_present: str
    #: Which number or match in a text is meant, from 1 or from -1; 0 means all.
    position: int
    #: Whether it was written for New Recruit, which orders modifiers by their type.
    by_type: bool

    def always_lowers(self, constraint: "Constraint") -> bool:
        if self.number is None or any(gate.conditions or gate.repeats for gate in self.gates):
            return False
        if self.type == "set":
            return self.number < constraint.value
        return self.type == "decrement" and self.number > 0


@dataclass(frozen=True, slots=True, eq=False)
class Constraint:
    id: str
    #: `min` or `max`.
    type: str
    value: float
    query: Query
    #: Whether an edit mends a breach by itself.
    automatic: bool
    #: Whether -1 is a limit like any other. Otherwise it means no limit.
    negative: bool
    #: The author's own wording of a breach, with placeholders such as `{value}`.
    message: str
    #: The id of the entry or link on which it is written.
    owner_id: str


@dataclass(frozen=True, slots=True, eq=False)
class Association:
    """Ties a selection to `least` to `most` others, as a banner to its bearer."""

    id: str
    name: str
    least: int
    most: int | None
    query: Query


def conditions_in(tests: Iterable[Condition | ConditionGroup]) -> Iterator[Condition]:
    for test in tests:
        yield from conditions_in(test.parts) if isinstance(test, ConditionGroup) else (test,)


def read_query(element: Element, new_recruit: bool) -> Query:
    field, scope = element.get("field", "selections"), element.get("scope", "parent")
    return Query(
        field,
        scope,
        element.get("childId", ""),
        flag(element, "shared") or (new_recruit and element.tag != "constraint"),
        flag(element, "includeChildSelections") or (new_recruit and field not in _THINGS),
        scope == "roster" or flag(element, "includeChildForces"),
        flag(element, "percentValue"),
        new_recruit,
    )


def read_constraints(owner: Element, new_recruit: bool) -> Iterator[Constraint]:
    for element in items(owner, "constraints"):
        stated = element.get("type", "")
        for kind in ("min", "max") if stated == "exactly" else (stated,):
            yield Constraint(
                element.get("id", ""),
                kind,
                number(element, "value"),
                read_query(element, new_recruit),
                flag(element, "automatic"),
                flag(element, "negative"),
                element.get("message", ""),
                owner.get("id", ""),
            )


def read_association(element: Element) -> Association:
    most = int(number(element, "max", -1))
    return Association(
        element.get("id", ""),
        element.get("name", ""),
        int(number(element, "min")),
        None if most < 0 else most,
        read_query(element, True),
    )


def read_modifiers(
    owner: Element, new_recruit: bool, gates: tuple[Gate, ...] = ()
) -> Iterator[Modifier]:
    """An element's modifiers, then those in its modifier groups."""
    for element in items(owner, "modifiers"):
        get = element.get
        kind, reach = get("type", ""), _reach(element)
        yield Modifier(
            kind,
            get("field", ""),
            get("value", ""),
            as_number(get("value")),
            gates + _gate(element, new_recruit),
            reach,
            get("join", " "),
            get("arg", ""),
            get("skipIfPresent", ""),
            int(number(element, "position")),
            new_recruit or reach is not None or kind not in CLASSIC_MODIFIERS,
        )
    for group in items(owner, "modifierGroups"):
        yield from read_modifiers(group, new_recruit, gates + _gate(group, new_recruit))


def _gate(element: Element, new_recruit: bool) -> tuple[Gate, ...]:
    if not len(element):
        return ()
    conditions = _conditions(element, new_recruit)
    repeats = [_repeat(repeat, new_recruit) for repeat in items(element, "repeats")]
    # Directly below a modifier, a local group that asks for matches is a repeat as well.
    repeats += [
        _repeat(group, new_recruit, _each(group))
        for group in items(element, "localConditionGroups")
        if group.get("type") in ("always", "atLeast") and number(group, "repeats")
    ]
    return (Gate(conditions, tuple(repeats)),) if conditions or repeats else ()


def _each(local_group: Element) -> ConditionGroup:
    return ConditionGroup("and", _conditions(local_group, True))


def _repeat(element: Element, new_recruit: bool, each: ConditionGroup | None = None) -> Repeat:
    return Repeat(
        number(element, "value", 1),
        number(element, "repeats", 1),
        flag(element, "roundUp"),
        read_query(element, new_recruit),
        each,
    )


def _conditions(owner: Element, new_recruit: bool) -> tuple[Condition | ConditionGroup, ...]:
    found: list[Condition | ConditionGroup] = []
    for holder in owner:
        if holder.tag == "conditions":
            found += [_condition(element, new_recruit) for element in holder]
        elif holder.tag == "conditionGroups":
            found += [_group(element, new_recruit) for element in holder]
        elif holder.tag == "localConditionGroups":
            found += [_condition(each, new_recruit, _each(each)) for each in holder]
    return tuple(found)


def _condition(
    element: Element, new_recruit: bool, each: ConditionGroup | None = None
) -> Condition:
    return Condition(
        element.get("type", ""), number(element, "value"), read_query(element, new_recruit), each
    )


def _group(element: Element, new_recruit: bool) -> ConditionGroup:
    most = number(element, "max", -1)
    return ConditionGroup(
        element.get("type", "and"),
        _conditions(element, new_recruit),
        number(element, "min", 1),
        None if most < 0 else most,
    )


def _reach(element: Element) -> Reach | None:
    scope, affects = element.get("scope") or "self", element.get("affects") or "self"
    return None if scope == affects == "self" else read_reach(scope, affects)


def read_reach(scope: str, affects: str) -> Reach:
    """Reads a path such as `self.entries.recursive.ID.profiles.Weapon`."""
    words = affects.split(".")
    at = next((at for at, word in enumerate(words) if word in ("profiles", "rules")), len(words))
    path, details = words[:at], words[at:]
    entries, forces = "entries" in path, "forces" in path
    filters = [word for word in path if word not in ("self", "entries", "forces", "recursive")]
    return Reach(
        scope,
        "self" in path or not (entries or forces),
        entries,
        forces,
        "recursive" in path,
        ".".join(filters) or "any",
        details[0] if details else "",
        ".".join(details[1:]),
    )
