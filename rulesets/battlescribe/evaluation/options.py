"""What can be chosen in a force or a selection, with limits, prices and visibility."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from rulesets.battlescribe.data.catalogue import Catalogue
from rulesets.battlescribe.data.elements import as_number
from rulesets.battlescribe.data.entries import Entry
from rulesets.battlescribe.evaluation.categories import prospect
from rulesets.battlescribe.evaluation.limits import Limit, limits_of
from rulesets.battlescribe.evaluation.modifiers import is_hidden, name_of, price_of
from rulesets.battlescribe.evaluation.nodes import ForceNode, Node, SelectionNode, stand_in
from rulesets.battlescribe.evaluation.slots import force_entries_in, slots_of
from rulesets.battlescribe.evaluation.tree import options_in
from rulesets.battlescribe.roster.model import NO_CATEGORY, Force
from rulesets.language import _


class Option:
    """An entry, group, category or force entry as it is offered in `parent`.

    Counts are for each of the parent, if that has a number. All is worked out on first use.
    """

    def __init__(self, parent: Node, entry: Entry, node: Node | None = None) -> None:
        self.parent = parent
        self.entry = entry
        self.is_group = entry.is_group
        #: The selections that have been made of it, or from it if it is a group.
        self.selections: Sequence[SelectionNode]
        if entry.type:
            self.selections = _by_entry(parent).get(entry, ())
        else:
            self.selections = (node or stand_in(parent, entry)).selections
        chosen = entry.type and self.selections and not isinstance(parent, ForceNode)
        #: Where its conditions are judged: its first selection, or a stand-in for one more.
        self.node: Node = node or (self.selections[0] if chosen else prospect(parent, entry))

    def __repr__(self) -> str:
        return f"Option({self.name!r})"

    @cached_property
    def name(self) -> str:
        return name_of(self.node)

    @property
    def hidden(self) -> bool:
        return is_hidden(self.node)

    @cached_property
    def count(self) -> int:
        return -(-sum(each.number for each in self.selections) // (self.parent.number or 1))

    @cached_property
    def price(self) -> Mapping[str, float]:
        """What one costs by itself. `editing.defaults.full_prices` adds what comes with it."""
        return price_of(self.node)

    @cached_property
    def limits(self) -> Sequence[Limit]:
        return list(limits_of(self.node))

    @cached_property
    def least(self) -> int:
        """How many its own constraints demand in this parent."""
        return max((math.ceil(limit.limit) for limit in self._local("min")), default=0)

    @cached_property
    def most(self) -> int | None:
        """How many its own constraints allow in this parent, whatever is chosen elsewhere."""
        found = [each for each in self.limits if each.constraint.type == "max"]
        limits = (max(0, math.floor(each.limit)) for each in found if self._counts_it(each))
        return min(limits, default=None)

    @cached_property
    def ceilings(self) -> Sequence[Limit]:
        """The maximums that one more counts towards: its own, its groups' and its categories'."""
        owners = [stand_in(self.parent, group) for group in self.entry.groups]
        force = self.parent.force
        if force and force.catalogue and self.entry.type:
            known, slots = force.catalogue.categories, slots_of(force)
            owners += [
                stand_in(force, slots.get(key) or known[key]) for key in self.node.categories
            ]
        found = [each for each in self.limits if each.constraint.type == "max"]
        found += [limit for owner in owners for limit in limits_of(owner, "max")]
        return [limit for limit in found if self._counts_it(limit)]

    @cached_property
    def room(self) -> int | None:
        """How many more fit under all `ceilings`; None if there is none."""
        each = self.parent.number or 1
        rooms = ((limit.limit - limit.found) * limit.each_of // each for limit in self.ceilings)
        return min((max(0, int(room)) for room in rooms), default=None)

    @property
    def step(self) -> int:
        """By how much a counter for it goes up and down."""
        return max(1, int(as_number(self.entry.get("step")) or 1))

    @cached_property
    def options(self) -> "Sequence[Option]":
        """What a group holds."""
        return _offered(self.parent, self.entry.options.direct) if self.is_group else ()

    def _local(self, kind: str) -> list[Limit]:
        return [
            limit
            for limit in self.limits
            if limit.constraint.type == kind
            and limit.counts_selections
            and (limit.scope is self.parent or (limit.scope is self.node and self.is_group))
        ]

    def _counts_it(self, limit: Limit) -> bool:
        query = limit.constraint.query
        if self.entry.target.tag == "forceEntry":
            return query.field in ("forces", "selections") and limit.scope is not self.node
        if not limit.counts_selections:
            return False
        if limit.scope is self.parent or limit.scope.parent is self.parent:
            return True
        nested = not isinstance(self.parent, ForceNode)
        return query.child_selections or not nested


@dataclass(frozen=True)
class Section:
    """One category of a force, with the entries whose primary category it is."""

    id: str
    name: str
    #: The category's own counts and limits; None for the entries that have no category.
    category: Option | None
    options: Sequence[Option]


def options_of(parent: Node) -> Sequence[Option]:
    """The entries and groups of a selection, hidden ones too, in the order to show them."""
    return _offered(parent, options_in(parent).direct)


def sections_of(force: ForceNode) -> Sequence[Section]:
    """All that a force can take, hidden entries too, by category in the force's order."""
    by_category: dict[str | None, list[Option]] = {}
    for entry in options_in(force).entries:
        option = Option(force, entry)
        by_category.setdefault(option.node.primary if slots_of(force) else None, []).append(option)
    sections = []
    if None in by_category:
        sections.append(Section(NO_CATEGORY, _("Uncategorised"), None, by_category[None]))
    for key, slot in slots_of(force).items():
        category = Option(force, slot)
        sections.append(Section(key, category.name, category, by_category.get(key, ())))
    return sections


def force_options(parent: Node, catalogue: Catalogue) -> Sequence[Option]:
    """The kinds of force of this catalogue that the roster or a force can take."""
    found = []
    for entry in _sorted(force_entries_in(parent, catalogue)):
        stored = Force(id="", name=entry.name, entry_id=entry.id, catalogue_id=catalogue.id)
        found.append(Option(parent, entry, ForceNode(parent, stored, catalogue, entry)))
    return found


def _offered(parent: Node, entries: Sequence[Entry]) -> list[Option]:
    return [Option(parent, entry) for entry in _sorted(entries)]


def _sorted(entries: Sequence[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: as_number(entry.get("sortIndex")) or math.inf)


def _by_entry(parent: Node) -> Mapping[Entry | None, Sequence[SelectionNode]]:
    found: dict[Entry | None, list[SelectionNode]] | None = parent.memo.get("by entry")
    if found is None:
        found = {}
        for selection in parent.selections:
            found.setdefault(selection.entry, []).append(selection)
        parent.memo["by entry"] = found
    return found
