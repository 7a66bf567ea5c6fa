"""Finds all that is wrong with a roster, as values that are worded elsewhere."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from rulesets.battlescribe.data.entries import Entry
from rulesets.battlescribe.data.logic import Association
from rulesets.battlescribe.evaluation.categories import prospect
from rulesets.battlescribe.evaluation.limits import Limit, limits_of
from rulesets.battlescribe.evaluation.modifiers import applied_to, is_hidden
from rulesets.battlescribe.evaluation.nodes import ForceNode, Node, SelectionNode, stand_in
from rulesets.battlescribe.evaluation.queries import scope_of
from rulesets.battlescribe.evaluation.slots import force_entries_in, has_slot, slots_of
from rulesets.battlescribe.evaluation.tree import Tree, options_in


class Fault(StrEnum):
    #: A constraint, which `Breach.rule` holds.
    TOO_FEW = "min"
    TOO_MANY = "max"
    #: The roster's limit of the cost type whose id is `Breach.text`.
    COST_LIMIT = "cost-limit"
    #: A chosen entry is hidden, or its group is.
    HIDDEN = "hidden"
    #: The force has no place for the selection's primary category.
    NO_SLOT = "no-slot"
    #: The game no longer has the entry, force entry or catalogue.
    GONE = "gone"
    #: Costs that raise each other without end.
    COST_LOOP = "cost-loop"
    #: Too few or too many ties for the association whose name is `Breach.text`.
    ASSOCIATION = "association"
    #: The data's own message, in `Breach.text`. The last two leave the roster legal.
    ERROR = "error"
    WARNING = "warning"
    INFO = "info"


@dataclass(frozen=True)
class Breach:
    fault: Fault
    #: What is at fault. For a group, a category or an unchosen entry it is a plain `Node`.
    owner: Node
    rule: Limit | None = None
    found: float | None = None
    limit: float | None = None
    text: str = ""

    @property
    def illegal(self) -> bool:
        return self.fault not in (Fault.WARNING, Fault.INFO)

    @property
    def place(self) -> Node:
        """The selection, force or roster to show: the owner, or the nearest that holds it."""
        return next(node for node in (self.owner, *self.owner.ancestors()) if node.id)


def find_breaches(tree: Tree) -> list[Breach]:
    """In the roster's order. A limit that several selections break together comes once."""
    found: dict[object, Breach] = {}
    for breach in _all_breaches(tree):
        rule, key = breach.rule, object()
        if rule:
            key = rule.constraint, rule.scope, rule.key, rule.limit
        elif breach.fault in _MESSAGES:
            key = breach.fault, breach.text, breach.place
        found.setdefault(key, breach)
    return list(found.values())


_MESSAGES = (Fault.ERROR, Fault.WARNING, Fault.INFO)


def _all_breaches(tree: Tree) -> Iterator[Breach]:
    root = tree.root
    for type_id, limit in root.limits.items():
        if (total := root.total.get(type_id, 0.0)) > limit:
            yield Breach(Fault.COST_LIMIT, root, None, total, limit, type_id)
    if tree.cost_loop:
        yield Breach(Fault.COST_LOOP, tree.cost_loop[0])
    for force in tree.forces:
        yield from _of_force(force)
        for selection in force.below(child_forces=False):
            yield from _of_selection(selection)


def _of_force(force: ForceNode) -> Iterator[Breach]:
    if force.entry is None or force.catalogue is None:
        yield Breach(Fault.GONE, force)
        return
    yield from _of_owner(force)
    if force.parent.parent and is_hidden(force):
        yield Breach(Fault.HIDDEN, force)
    present = {child.entry.target for child in force.forces if child.entry}
    for entry in force_entries_in(force, force.catalogue):
        if entry.may_be_required and entry.target not in present:
            yield from _of_unchosen(force, entry)
    slots = slots_of(force)
    others = (e for e in force.catalogue.constrained_categories if e.target.id not in slots)
    for category in (*slots.values(), *others):
        if category.constraints or category.modifiers:
            yield from _of_owner(stand_in(force, category), skip_if_hidden="min")
    for selection in force.selections:
        if selection.entry and not has_slot(force, selection):
            yield Breach(Fault.NO_SLOT, selection)
    yield from _of_options(force)


def _of_selection(node: SelectionNode) -> Iterator[Breach]:
    entry, parent = node.entry, node.parent
    if entry is None:
        if parent.entry:
            yield Breach(Fault.GONE, node)
        return
    if is_hidden(node):
        yield Breach(Fault.HIDDEN, node)
    else:
        yield from _of_owner(node)
    for link in entry.category_links:
        if link.link and link.link.constraints:
            yield from _of_category_link(node, link)
    for association in entry.associations:
        yield from _of_association(node, association)
    yield from _of_options(node)


def _of_options(parent: Node) -> Iterator[Breach]:
    """The groups in use, and what is required but not chosen."""
    chosen = {each.entry: None for each in parent.selections if each.entry}
    groups = {group: None for entry in chosen for group in entry.groups}
    for group in groups:
        if not is_hidden(node := stand_in(parent, group)):
            yield from _of_owner(node)
    for entry in options_in(parent).maybe_required:
        if entry not in chosen and entry not in groups:
            yield from _of_unchosen(parent, entry)


def _of_unchosen(parent: Node, entry: Entry) -> Iterator[Breach]:
    node = prospect(parent, entry)
    broken = [limit for limit in limits_of(node, "min") if limit.broken]
    if broken and not is_hidden(node) and has_slot(parent, node):
        yield from map(_breach, broken)


def _of_owner(node: Node, skip_if_hidden: str = "") -> Iterator[Breach]:
    for limit in limits_of(node):
        if limit.broken and not (limit.constraint.type == skip_if_hidden and is_hidden(node)):
            yield _breach(limit)
    for fault in _MESSAGES:
        for modifier, _times in applied_to(node, fault.value):
            yield Breach(fault, node, text=modifier.value)


def _of_category_link(node: SelectionNode, link: Entry) -> Iterator[Breach]:
    for limit in limits_of(Node(node.parent, link)):
        if limit.broken and link.link and limit.constraint in link.link.constraints:
            yield _breach(limit)


def _breach(limit: Limit) -> Breach:
    return Breach(Fault(limit.constraint.type), limit.owner, limit, limit.found, limit.limit)


def partners(node: SelectionNode, association: Association) -> Sequence[SelectionNode]:
    """The selections that this one may be tied to."""
    query = association.query
    scope = scope_of(node, query.scope)
    found = scope.matching(query.child_id or "any", True, query.child_forces) if scope else ()
    return [each for each in found if each is not node]


def _of_association(node: SelectionNode, association: Association) -> Iterator[Breach]:
    """Until the user ties the selection to some, it is enough that there are partners for it."""
    possible = {each.id: each.number for each in partners(node, association)}
    tied = [tie.to for tie in node.stored.ties if tie.association_id == association.id]
    found = sum(to in possible for to in tied)
    if association.most is not None and found > association.most * node.number:
        limit = association.most * node.number
        yield Breach(Fault.ASSOCIATION, node, None, found, limit, association.name)
    elif (found := found or sum(possible.values())) < association.least:
        yield Breach(Fault.ASSOCIATION, node, None, found, association.least, association.name)
