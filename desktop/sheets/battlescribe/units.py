"""A roster's forces and units in words and figures, the same for every printout and page."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from desktop.sheets.battlescribe.picks import (
    Line,
    Pick,
    counted,
    lines_of,
    notes_of,
    one_line,
    pick_of,
)
from desktop.sheets.battlescribe.profiles import Fact, Layout, Profiles, fact_of
from rulesets.battlescribe.advice.words import main_total
from rulesets.battlescribe.evaluation.answers import categories_of, keywords_of
from rulesets.battlescribe.evaluation.details import profiles_of, rules_of
from rulesets.battlescribe.evaluation.evaluation import Evaluation
from rulesets.battlescribe.evaluation.nodes import ForceNode, SelectionNode
from rulesets.battlescribe.marks import plain
from rulesets.battlescribe.roster.model import NO_CATEGORY
from rulesets.language import _, format_number

#: What moves to the end if several units have it: all but the models' values, or only prose.
#: The second is for cards, which have no room for any rule's text either.
Once = Literal["all", "prose"]


@dataclass(frozen=True)
class Mention:
    """Names a profile or a rule that stands at the end."""

    name: str
    anchor: str


@dataclass(frozen=True)
class Mentions:
    title: str
    names: Sequence[Mention]


@dataclass(frozen=True)
class Unit:
    #: With its number, if there are several alike.
    title: str
    #: Empty unless the title is the user's own name for it.
    unit: str
    costs: str
    lines: Sequence[Line]
    #: The lines as one.
    contents: str
    profiles: Sequence[Profiles]
    mentions: Sequence[Mentions]
    keywords: str
    notes: str


@dataclass(frozen=True)
class Group:
    """The units of one category."""

    name: str
    total: str
    units: Sequence[Unit]


@dataclass(frozen=True)
class Force:
    name: str
    #: Its catalogue, or the force that it lies in.
    origin: str
    total: str
    notes: str
    mentions: Sequence[Mentions]
    groups: Sequence[Group]


@dataclass(frozen=True)
class Contents:
    forces: Sequence[Force]
    #: What several units have, and the forces' own rules.
    shared: Sequence[Profiles]

    @property
    def count(self) -> int:
        """How many different units there are."""
        return sum(len(group.units) for force in self.forces for group in force.groups)


class _Alike(NamedTuple):
    """Units that differ in nothing."""

    pick: Pick
    number: int
    facts: tuple[Fact, ...]
    keywords: tuple[str, ...]
    costs: tuple[tuple[str, float], ...]


def contents_of(evaluation: Evaluation, once: Once = "all") -> Contents:
    return _Lister(evaluation, once).contents()


class _Lister:
    def __init__(self, evaluation: Evaluation, once: Once) -> None:
        main = main_total(evaluation)
        totals = sorted(evaluation.totals, key=lambda total: total is not main)
        self._cost_names = {t.type_id: t.name for t in totals if not t.hidden}
        self._groups = {force: _grouped(force) for force in evaluation.forces}
        self._own = {force: _facts([force]) for force in evaluation.forces}
        holders = Counter(
            fact
            for groups in self._groups.values()
            for units in groups.values()
            for unit in units
            for fact in unit.facts
        )
        of_forces = dict.fromkeys(fact for facts in self._own.values() for fact in facts)
        models = (plain(node.name) for node in evaluation.selections if node.type != "upgrade")
        self._layout = layout = Layout([*holders, *of_forces], models)
        stays = layout.is_of_model if once == "all" else layout.is_tabular
        repeated = [fact for fact, count in holders.items() if count > 1 and not stays(fact)]
        rules = [fact for fact in holders if once == "prose" and fact.name and not fact.kind]
        shared = sorted(
            {*of_forces, *repeated, *rules}, key=lambda fact: (fact.name.casefold(), fact)
        )
        self._anchors = {fact: f"shared-{at}" for at, fact in enumerate(shared)}

    def contents(self) -> Contents:
        shared = self._layout.arrange(self._anchors, self._anchors)
        shared = [replace(each, title=each.title or _("Rules")) for each in shared]
        return Contents(list(map(self._force, self._groups)), shared)

    def _force(self, node: ForceNode) -> Force:
        own_name, above = one_line(node.stored.custom_name), node.parent
        origin = plain(node.catalogue.name if node.catalogue else node.stored.catalogue_name)
        if isinstance(above, ForceNode):
            is_same = above.stored.catalogue_id == node.stored.catalogue_id
            within = _("in {force}").format(force=plain(above.stored.custom_name or above.name))
            origin = within if is_same else f"{origin}, {within}"
        return Force(
            own_name or plain(node.name),
            f"{plain(node.name)} · {origin}" if own_name else origin,
            self._costs(node.total.items()),
            node.stored.custom_notes.strip(),
            self._mentions(self._own[node]),
            [self._group(name, units) for name, units in self._groups[node].items()],
        )

    def _group(self, name: str, units: Mapping[_Alike, Sequence[SelectionNode]]) -> Group:
        costs = (c for nodes in units.values() for node in nodes for c in node.total.items())
        return Group(name, self._costs(costs), [self._unit(*each) for each in units.items()])

    def _unit(self, alike: _Alike, nodes: Sequence[SelectionNode]) -> Unit:
        pick, costs = alike.pick, self._costs(alike.costs)
        title = counted(pick.own_name or pick.name, alike.number)
        if len(nodes) > 1:
            title = f"{format_number(len(nodes))} × {f'({title})' if alike.number > 1 else title}"
            costs = costs and _("{costs} each").format(costs=costs)
        lines = list(lines_of(pick))
        own = [fact for fact in alike.facts if fact not in self._anchors]
        return Unit(
            title,
            pick.name if pick.own_name else "",
            costs,
            lines,
            "; ".join(map(str, lines)),
            self._layout.arrange(own, {}),
            self._mentions(alike.facts),
            ", ".join(alike.keywords),
            "\n".join(notes_of(pick)),
        )

    def _mentions(self, facts: Iterable[Fact]) -> list[Mentions]:
        kinds: dict[str, list[Mention]] = {}
        for fact in facts:
            if anchor := self._anchors.get(fact):
                kinds.setdefault(fact.kind, []).append(Mention(fact.name or "…", anchor))
        in_order = sorted(kinds, key=lambda kind: not kind)
        return [Mentions(kind or _("Rules"), kinds[kind]) for kind in in_order]

    def _costs(self, costs: Iterable[tuple[str, float]]) -> str:
        sums = dict.fromkeys(self._cost_names, 0.0)
        for key, value in costs:
            if key in sums:
                sums[key] += value
        names = self._cost_names
        return " · ".join(f"{format_number(v)}\u00a0{names[k]}" for k, v in sums.items() if v)


def _grouped(force: ForceNode) -> dict[str, dict[_Alike, list[SelectionNode]]]:
    """The force's units by their primary category, in the order of the force's own."""
    groups: dict[str, dict[_Alike, list[SelectionNode]]] = {
        plain(slot.name): {} for slot in categories_of(force) if slot.entry_id != NO_CATEGORY
    }
    for node in force.selections:
        primary = (c.name for c in categories_of(node) if c.primary and c.entry_id != NO_CATEGORY)
        group, everything = plain(next(primary, _("Other"))), [node, *node.below()]
        bearers = (each for each in everything if each is node or each.type != "upgrade")
        keywords = dict.fromkeys(plain(word) for each in bearers for word in keywords_of(each))
        alike = _Alike(
            pick_of(node),
            node.number,
            _facts(everything),
            tuple(keywords) if list(keywords) != [group] else (),
            tuple(node.total.items()),
        )
        groups.setdefault(group, {}).setdefault(alike, []).append(node)
    return {name: units for name, units in groups.items() if units}


def _facts(nodes: Iterable[ForceNode | SelectionNode]) -> tuple[Fact, ...]:
    infos = (info for node in nodes for of in (profiles_of, rules_of) for info in of(node))
    return tuple(dict.fromkeys(fact_of(info) for info in infos if not info.hidden))
