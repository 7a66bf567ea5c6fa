"""What differs between two BattleScribe rosters, with the points."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import TypeVar

from rulesets.battlescribe.advice.words import counted_title, main_total, plain, title_of
from rulesets.battlescribe.data.elements import tidy
from rulesets.battlescribe.evaluation.evaluation import Evaluation
from rulesets.battlescribe.evaluation.nodes import ForceNode, SelectionNode
from rulesets.comparison import Comparison, Difference, paired
from rulesets.language import _, format_list, format_number, signed

Part = TypeVar("Part", ForceNode, SelectionNode)
_NOTHING = "–"


def _contents(node: SelectionNode) -> Counter[str]:
    held: Counter[str] = Counter()
    for each in node.below():
        held[plain(each.name)] += each.number
    return held


def _layout(node: SelectionNode) -> Hashable:
    """Which model carries what, whatever their order."""
    held: Counter[tuple[str, ...]] = Counter()
    for each in node.below():
        above = (above.name for above in each.ancestors() if isinstance(above, SelectionNode))
        held[(each.name, *above)] += each.number
    return frozenset(held.items())


#: Units are paired by the first of these that they share.
_UNITS: tuple[Callable[[SelectionNode], Hashable], ...] = (
    lambda unit: (unit.id, unit.stored.entry_id),
    lambda unit: (unit.name, title_of(unit), unit.number, _layout(unit), unit.stored.custom_notes),
    lambda unit: (unit.name, unit.stored.custom_name or id(unit)),
    lambda unit: (unit.name, _layout(unit)),
    lambda unit: (unit.name, frozenset(_contents(unit))),
    lambda unit: unit.name,
    lambda unit: unit.stored.entry_id or id(unit),
)
_FORCES: tuple[Callable[[ForceNode], Hashable], ...] = (
    lambda force: (force.id, force.stored.entry_id, force.stored.catalogue_id),
    lambda force: (title_of(force), force.stored.entry_id, force.stored.catalogue_id),
    lambda force: (force.stored.entry_id, force.stored.catalogue_id),
)


def compare(before: Evaluation, after: Evaluation) -> Comparison:
    total = main_total(after) or main_total(before)
    points = total.type_id if total else ""
    forces = list(_pairs(before.forces, after.forces, _FORCES))
    became = dict(forces)
    differences = list(_settings(before, after))
    for old, new in forces:
        more = (new.costs.get(points, 0) if new else 0) - (old.costs.get(points, 0) if old else 0)
        if old and new:
            differences += _changed(new, list(_labels(old, new)), more)
        elif force := new or old:
            details = [force.stored.catalogue_name]
            differences.append(
                Difference("added" if new else "removed", title_of(force), details, more)
            )
    for was, now in _pairs(before.root.below(deep=False), after.root.below(deep=False), _UNITS):
        more = (now.total.get(points, 0) if now else 0) - (was.total.get(points, 0) if was else 0)
        if was and now:
            details = [*_labels(was, now), *_gear(was, now)]
            if now.force and became.get(was.force) is not now.force and len(after.forces) > 1:
                details.append(_("moved to {force}").format(force=title_of(now.force)))
            differences += _changed(now, details, more)
        elif unit := now or was:
            details = [counted_title(count, name) for name, count in _contents(unit).items()]
            title = counted_title(unit.number, title_of(unit))
            differences.append(Difference("added" if now else "removed", title, details, more))
    return Comparison(_summary(before, after), differences)


def _pairs(
    old: Sequence[Part], new: Sequence[Part], likenesses: Sequence[Callable[[Part], Hashable]]
) -> Iterator[tuple[Part | None, Part | None]]:
    partners = paired(old, new, likenesses)
    kept = set(partners.values())
    yield from ((old[partners[at]] if at in partners else None, n) for at, n in enumerate(new))
    yield from ((each, None) for at, each in enumerate(old) if at not in kept)


def _changed(node: Part, details: Sequence[str], points: float) -> list[Difference]:
    if not details and not tidy(points):
        return []
    return [Difference("changed", title_of(node), details or [_("price changed")], tidy(points))]


def _step(old: float | str | None, new: float | str | None) -> str:
    def shown(value: float | str | None) -> str:
        return format_number(value) if isinstance(value, int | float) else value or _NOTHING

    return f"{shown(old)} → {shown(new)}"


def _summary(before: Evaluation, after: Evaluation) -> str:
    old, new = ({t.name: t.value for t in side.totals if not t.hidden} for side in (before, after))
    steps = ((name, old.get(name, 0), new.get(name, 0)) for name in new | old)
    spent = [f"{_step(a, b)} {name} ({signed(tidy(b - a))})" for name, a, b in steps if a or b]
    return ", ".join(spent) or _step(0, 0)


def _settings(before: Evaluation, after: Evaluation) -> Iterator[Difference]:
    def fields(side: Evaluation) -> dict[str, float | str | None]:
        limits = {_("Limit ({cost})").format(cost=t.name): t.limit for t in side.totals}
        return {_("Name"): side.roster.name, _("Game"): side.roster.game_name, **limits}

    old, new = fields(before), fields(after)
    for title in old | new:
        if old.get(title) != new.get(title):
            yield Difference("changed", title, [_step(old.get(title), new.get(title))])
    if before.roster.custom_notes != after.roster.custom_notes:
        yield Difference("changed", _("Notes"), [_("notes changed")])


def _labels(old: Part, new: Part) -> Iterator[str]:
    if old.number != new.number:
        yield f"{_step(old.number, new.number)} × {plain(new.name)}"
    if title_of(old) != title_of(new):
        yield f"{_('Name')}: {_step(title_of(old), title_of(new))}"
    if old.stored.custom_notes != new.stored.custom_notes:
        yield _("notes changed")


def _gear(old: SelectionNode, new: SelectionNode) -> Iterator[str]:
    was, now = _contents(old), _contents(new)
    for name, count in now.items():
        if name in was and was[name] != count:
            yield f"{_step(was[name], count)} × {name}"
    if gained := [counted_title(count, name) for name, count in now.items() if name not in was]:
        yield _("gains {gear}").format(gear=format_list(gained))
    if lost := [counted_title(count, name) for name, count in was.items() if name not in now]:
        yield _("loses {gear}").format(gear=format_list(lost))
    if was == now and old.name == new.name and _layout(old) != _layout(new):
        yield _("gear moved between models")
    if _remarks(old) != _remarks(new):
        yield _("names or notes of its models changed")


def _remarks(unit: SelectionNode) -> list[tuple[str, str]]:
    labels = ((each.stored.custom_name, each.stored.custom_notes) for each in unit.below())
    return sorted(filter(any, labels))
