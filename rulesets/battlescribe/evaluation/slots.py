"""The places that a force has: its categories, and the forces that it can hold."""

from collections.abc import Mapping, Sequence

from rulesets.battlescribe.data.catalogue import Catalogue
from rulesets.battlescribe.data.entries import Entry
from rulesets.battlescribe.evaluation.modifiers import is_hidden
from rulesets.battlescribe.evaluation.nodes import ForceNode, Node, stand_in


def slots_of(force: ForceNode) -> Mapping[str, Entry]:
    """The categories of a force, joined with their links, by the category's id."""
    slots: dict[str, Entry] | None = force.memo.get("slots")
    if slots is None:
        slots = {}
        for link in force.entry.category_links if force.entry else ():
            slots.setdefault(link.target.id, link)
        force.memo["slots"] = slots
    return slots


def has_slot(parent: Node, node: Node) -> bool:
    """Whether the parent has a place for the node. Only a force with categories can lack one."""
    if not isinstance(parent, ForceNode) or node.primary is None or not slots_of(parent):
        return True
    slot = slots_of(parent).get(node.primary)
    return slot is not None and not is_hidden(stand_in(parent, slot))


def force_entries_in(parent: Node, catalogue: Catalogue) -> Sequence[Entry]:
    """The force entries that a force of this catalogue can be, in the roster or in a force."""
    if parent.parent is None:
        return catalogue.forces.direct
    above = catalogue.find_force(parent.entry.id) if parent.entry else None
    return catalogue.forces_in(above).direct if above else ()
