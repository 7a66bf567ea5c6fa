"""An entry at one place in a catalogue, joined with the link that leads to it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from rulesets.battlescribe.data.definitions import TARGET_TAGS, Definition, Index
from rulesets.battlescribe.data.elements import as_number, flag, items
from rulesets.battlescribe.data.logic import Association, Constraint, Modifier, read_association
from rulesets.files.limits import InputLimit
from rulesets.language import N_

SEPARATOR = "::"
OPTION_LISTS = ("selectionEntries", "entryLinks", "selectionEntryGroups")
FORCE_LISTS = ("forceEntries", "forceEntryLinks")
INFO_LISTS = ("profiles", "rules", "infoGroups", "infoLinks")

OPTIONS = InputLimit(20_000, N_("An entry has more options than the limit of {limit}."))


class Entry:
    """A selection entry, group, force entry, category, profile or rule, with its link.

    `id` is what a roster stores: the ids of all links on the way, and then the entry's own.
    """

    def __init__(
        self,
        index: Index,
        target: Definition,
        link: Definition | None = None,
        prefix: str = "",
        groups: "tuple[Entry, ...]" = (),
    ) -> None:
        self.index = index
        self.target = target
        self.link = link
        #: The groups that hold it within the same parent selection, outermost first.
        self.groups = groups
        self.definitions = (target, link) if link else (target,)
        self._outer_prefix = prefix
        self.prefix = prefix + link.id + SEPARATOR if link else prefix
        self.id = self.prefix + target.id
        self.name = target.name or (link.name if link else "")
        self.hidden = target.hidden or (link is not None and link.hidden)
        self.is_group = target.tag == "selectionEntryGroup"
        #: `unit`, `model` or `upgrade`; nothing for what is no selection entry.
        self.type = target.element.get("type", "upgrade") if target.tag == "selectionEntry" else ""

    def __repr__(self) -> str:
        return f"Entry({self.name!r}, {self.id!r})"

    def get(self, attribute: str) -> str:
        """An attribute of the link, or else of its target."""
        linked = self.link.element.get(attribute) if self.link else None
        return linked or self.target.element.get(attribute, "")

    def is_called(self, identifier: str) -> bool:
        """Whether this is the id of the entry, of its link, or of the two together."""
        return identifier == self.id or any(own.id == identifier for own in self.definitions)

    def listed(self, *list_tags: str) -> "list[Entry]":
        """What these lists of the target and the link hold, without dangling links."""
        groups = (*self.groups, self) if self.is_group else ()
        found = list(resolve(self.index, self.target.listed(*list_tags), self.prefix, groups))
        if self.link:  # what the link itself holds is not reached through it
            found += resolve(self.index, self.link.listed(*list_tags), self._outer_prefix, groups)
        return found

    @cached_property
    def options(self) -> "Options":
        """The entries and groups directly below."""
        return Options(self.listed(*OPTION_LISTS))

    @cached_property
    def infos(self) -> "list[Entry]":
        return self.listed(*INFO_LISTS)

    @cached_property
    def category_links(self) -> "list[Entry]":
        found = [item for own in self.definitions for item in own.listed("categoryLinks")]
        return list(resolve(self.index, found))

    @cached_property
    def categories(self) -> tuple[tuple[str, ...], str | None]:
        """The ids of its categories and of the primary one, before any modifier."""
        links = [link for owner in (*self.groups, self) for link in owner.category_links]
        if not links:
            return (), None
        # The link's primary category beats its target's, and that the groups'.
        nearest_first = [own for owner in (*self.groups, self) for own in owner.definitions][::-1]
        marked = (
            target.id
            for own in nearest_first
            for link in own.listed("categoryLinks")
            if flag(link.element, "primary") and (target := self.index.target_of(link))
        )
        return tuple(dict.fromkeys(link.target.id for link in links)), next(marked, None)

    @cached_property
    def keys(self) -> frozenset[str]:
        """All that a selection of it counts as, but for its categories."""
        keys = {"any", self.type or "any"}
        for owner in (*self.groups, self):
            keys.update((owner.target.id, exactly(owner.id)))
            # BattleScribe never counts by the link to a group, and its data's prices rely on that.
            if owner.link and (not owner.is_group or owner.link.document.from_new_recruit):
                keys.add(owner.link.id)
        return frozenset(keys)

    @cached_property
    def plain_keys(self) -> frozenset[str]:
        """`keys` with the categories that it has before any modifier."""
        return self.keys.union(self.categories[0])

    @cached_property
    def costs(self) -> Mapping[str, float]:
        return {**self.target.costs, **self.link.costs} if self.link else self.target.costs

    @cached_property
    def constraints(self) -> tuple[Constraint, ...]:
        return tuple(each for own in self.definitions for each in own.constraints)

    @cached_property
    def modifiers(self) -> Mapping[str, Sequence[Modifier]]:
        """The modifiers that change the entry itself, by their field."""
        by_field: dict[str, list[Modifier]] = {}
        for own in self.definitions:
            for modifier in own.modifiers:
                if modifier.reach is None or own.tag == "costType":
                    by_field.setdefault(modifier.field, []).append(modifier)
        return by_field

    @cached_property
    def reaching(self) -> tuple[Modifier, ...]:
        """The modifiers that change something else, with those of its profiles and rules."""
        found = [each for own in self.definitions for each in own.modifiers if each.reach]
        if any(own.document.from_new_recruit for own in self.definitions):
            infos = (own for info in all_infos(self.infos) for own in info.definitions)
            found += [each for own in infos for each in own.modifiers if each.reach]
        return tuple(found)

    @cached_property
    def associations(self) -> tuple[Association, ...]:
        listed = self.listed("associations", "associationLinks")
        return tuple(read_association(entry.target.element) for entry in listed)

    @cached_property
    def collective(self) -> bool:
        return any(flag(own.element, "collective") for own in self.definitions)

    @cached_property
    def stacks(self) -> bool:
        """Whether several of it are one selection with a number, as they cannot differ."""
        known = self.index.stacking
        if self.definitions not in known:
            known[self.definitions] = all(
                (option.collective or option.hidden) and option.stacks
                for option in self.options.entries
            )
        return known[self.definitions]

    @cached_property
    def has_default_amount(self) -> bool:
        return bool(self.get("defaultAmount")) or "defaultAmount" in self.modifiers

    @cached_property
    def waived_minimum(self) -> int:
        """A minimum that the data states and always lowers, or 0.

        BattleScribe has no default amounts, so authors write this in their place. It means that
        so many are chosen at first, and that the player may take them away.
        """
        waived = (
            int(constraint.value)
            for constraint in self.constraints
            if constraint.type == "min"
            and constraint.query.field == "selections"
            and not constraint.query.percent
            and any(
                each.always_lowers(constraint) for each in self.modifiers.get(constraint.id, ())
            )
        )
        return max(waived, default=0)

    @cached_property
    def has_defaults(self) -> bool:
        """Whether a group may choose something by itself."""
        inside = (each.may_be_required or each.has_default_amount for each in self.options.all)
        return self.may_be_required or any(inside)

    @cached_property
    def may_be_required(self) -> bool:
        """Whether some constraint can be broken while none of it is chosen."""
        for own in self.definitions:
            for element in items(own.element, "constraints"):
                if element.get("type") != "max" and (
                    element.get("type") != "min"
                    or as_number(element.get("value")) not in (0, -1)
                    or element.get("id") in self.modifiers
                    or element.get("id") in self.index.reached_fields
                ):
                    return True
        return False


class Options:
    """What can be chosen in one place."""

    def __init__(self, direct: Sequence[Entry]) -> None:
        self.direct = direct

    @cached_property
    def all(self) -> Sequence[Entry]:
        """The entries and groups, with all that the groups hold, in the data's order."""
        found: list[Entry] = []
        for entry in self.direct:
            found.append(entry)
            if entry.is_group:
                found += entry.options.all
                OPTIONS.enforce(len(found))
        return found

    @cached_property
    def entries(self) -> Sequence[Entry]:
        return [entry for entry in self.all if not entry.is_group]

    @cached_property
    def maybe_required(self) -> Sequence[Entry]:
        return [entry for entry in self.all if entry.may_be_required]

    @cached_property
    def _by_id(self) -> dict[str, Entry]:
        return {entry.id: entry for entry in reversed(self.entries)}

    def find(self, entry_id: str) -> Entry | None:
        """The entry with this id, or else the same entry by the most similar links."""
        if found := self._by_id.get(entry_id):
            return found
        *links, own = entry_id.split(SEPARATOR)
        same = [entry for entry in self.entries if entry.target.id == own]
        same = same or [entry for entry in self.entries if entry.is_called(own)]
        known = set(links)
        return max(same, key=lambda entry: len(known & entry.keys), default=None)


def all_infos(infos: Iterable[Entry]) -> list[Entry]:
    """These profiles, rules and info groups with all that the groups hold, each group once."""
    found, opened = list(infos), set()
    for info in found:
        if info.target.tag == "infoGroup" and info.target not in opened:
            opened.add(info.target)
            found += info.infos
    return found


def exactly(entry_id: str) -> str:
    """The key that counts an entry only as reached by these very links."""
    return "=" + entry_id


def resolve(
    index: Index, listed: Iterable[Definition], prefix: str = "", groups: tuple[Entry, ...] = ()
) -> Iterator[Entry]:
    """The entries that these definitions are or link to. Dangling links are left out."""
    for definition in listed:
        if definition.tag not in TARGET_TAGS:
            yield Entry(index, definition, None, prefix, groups)
        elif target := index.target_of(definition):
            yield Entry(index, target, definition, prefix, groups)
