"""Gathers the modifiers that bear on a node, and works out its name, price and visibility."""

from collections.abc import Iterator, Mapping, Sequence

from rulesets.battlescribe.data.elements import is_true, tidy
from rulesets.battlescribe.data.entries import Entry
from rulesets.battlescribe.data.logic import Modifier, Reach
from rulesets.battlescribe.evaluation.nodes import (
    ForceNode,
    Incoming,
    Node,
    roster_of,
    stand_in,
)
from rulesets.battlescribe.evaluation.operations import (
    Applied,
    changed_number,
    changed_text,
    in_order,
)
from rulesets.battlescribe.evaluation.queries import scope_of, times_applied


def send_out(holder: Node, modifiers: Sequence[Modifier]) -> None:
    """Lodges the modifiers that change other nodes with the node that is their scope."""
    for modifier in modifiers:
        if modifier.reach and (scope := scope_of(holder, modifier.reach.scope)):
            scope.incoming.setdefault(modifier.field, []).append(Incoming(modifier, holder))
            roster_of(holder).reached_fields.add(modifier.field)


def reaching(node: Node, field: str, info: Entry | None = None) -> Iterator[Incoming]:
    """The modifiers of other nodes that change this one, or this profile or rule of it."""
    if field not in roster_of(node).reached_fields:
        return
    scope: Node | None = node
    selections = forces = 0  # how many of each lie between the scope and the node, with the node
    while scope:
        for incoming in scope.incoming.get(field, ()):
            reach = incoming.modifier.reach
            if reach and _reaches(reach, node, selections, forces) and _means(reach, info):
                yield incoming
        if isinstance(scope, ForceNode):
            forces += scope.parent is not scope.root or scope is node
        else:
            selections += 1
        scope = scope.parent


def _reaches(reach: Reach, node: Node, selections: int, forces: int) -> bool:
    if reach.child_id != "any" and reach.child_id not in node.keys:
        return False
    if not selections:
        return (reach.forces and (forces == 1 or reach.recursive)) if forces else reach.itself
    if not reach.entries or (forces and not reach.forces):
        return False
    return reach.recursive or (selections == 1 and forces <= 1)


def _means(reach: Reach, info: Entry | None) -> bool:
    if info is None:
        return not reach.details
    if reach.details != info.target.tag + "s":
        return False
    wanted = reach.profile_type.casefold()
    return wanted in ("", "all", info.get("typeName").casefold(), info.get("typeId").casefold())


def bearing_on(node: Node, field: str, info: Entry | None = None) -> list[Incoming]:
    """All modifiers of a field of the node, or of one of its profiles or rules."""
    entry = info or node.entry
    own = entry.modifiers.get(field, ()) if entry else ()
    found = [
        Incoming(modifier, _inside(node) if info and not modifier.by_type else node)
        for modifier in own
    ]
    return [*found, *reaching(node, field, info)]


def _inside(node: Node) -> Node:
    """The place of a profile or rule in BattleScribe: both `self` and `parent` mean its owner."""
    inside = Node(node, node.entry)
    inside.keys, inside.name, inside.primary = node.keys, node.name, node.primary
    inside.number = node.number
    inside.selections, inside.forces, inside.tallies = node.selections, node.forces, node.tallies
    return inside


def applied_to(node: Node, field: str, info: Entry | None = None) -> list[Applied]:
    """Those of `bearing_on` that apply now, in their order."""
    entry = info or node.entry
    if entry is None or (
        field not in entry.modifiers and field not in roster_of(node).reached_fields
    ):
        return []
    return in_order(
        [
            (modifier, times)
            for modifier, holder in bearing_on(node, field, info)
            if (times := times_applied(holder, modifier))
        ]
    )


def number_of(node: Node, field: str, base: float) -> float:
    return changed_number(base, applied_to(node, field))


def text_of(node: Node, field: str, base: str, info: Entry | None = None) -> str:
    return changed_text(base, applied_to(node, field, info))


def name_of(node: Node, info: Entry | None = None) -> str:
    """The modified name, with its annotation in brackets."""
    entry = info or node.entry
    if entry is None:
        return node.name
    name, note = text_of(node, "name", entry.name, info), text_of(node, "annotation", "", info)
    return f"{name} ({note})" if note else name


def hides_itself(node: Node, info: Entry | None = None) -> bool:
    entry = info or node.entry
    hidden = entry is not None and entry.hidden
    for modifier, _times in applied_to(node, "hidden", info):
        if modifier.type == "set":
            hidden = is_true(modifier.value)
    return hidden


def is_hidden(node: Node) -> bool:
    """Whether the node's entry is hidden, or a group that holds it."""
    hidden: bool | None = node.memo.get("hidden")
    if hidden is None:
        entry, parent = node.entry, node.parent
        hidden = node.memo["hidden"] = bool(
            entry and parent and entry.groups and is_hidden(stand_in(parent, entry.groups[-1]))
        ) or hides_itself(node)
    return hidden


def price_of(node: Node) -> Mapping[str, float]:
    """What one of the node costs, without what it holds."""
    entry, force = node.entry, node.force
    if entry is None or force is None or force.catalogue is None:
        return {}
    price, types = entry.costs, force.catalogue.cost_types
    reached = roster_of(node).reached_fields
    for type_id in types if entry.modifiers or reached else ():
        if applied := applied_to(node, type_id):
            price = {**price, type_id: changed_number(price.get(type_id, 0.0), applied)}
    if not price.keys() <= types.keys():
        price = {type_id: value for type_id, value in price.items() if type_id in types}
    return price


def costs_of(node: Node) -> Mapping[str, float]:
    price = price_of(node)
    if node.number == 1 and node.entry and price is node.entry.costs:
        return price
    return {type_id: tidy(value * node.number) for type_id, value in price.items()}
