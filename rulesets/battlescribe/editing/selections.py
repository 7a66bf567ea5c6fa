"""Chooses, counts and removes selections. Each edit also mends the automatic constraints."""

import math
from dataclasses import replace

from rulesets.battlescribe.data.entries import Entry
from rulesets.battlescribe.data.game import Game
from rulesets.battlescribe.editing.defaults import Draft, default_of
from rulesets.battlescribe.evaluation.breaches import Breach
from rulesets.battlescribe.evaluation.evaluation import evaluate
from rulesets.battlescribe.evaluation.nodes import Node, SelectionNode
from rulesets.battlescribe.evaluation.options import Option
from rulesets.battlescribe.evaluation.tree import options_in
from rulesets.battlescribe.roster.model import Roster, Selection
from rulesets.battlescribe.roster.tree import find, path_to, renumbered, replaced, without
from rulesets.language import _
from rulesets.problems import Refusal

_MENDS = 50


def select(game: Game, roster: Roster, parent_id: str, entry_id: str, count: int = 1) -> Roster:
    """Adds an entry with its defaults to a force or selection, even past a limit."""
    return settled(game, roster, _added(game, roster, parent_id, entry_id, count), entry_id)


def choose(game: Game, roster: Roster, parent_id: str, entry_id: str) -> Roster:
    """Selects an entry in place of the others of a group that allows only one."""
    parent = evaluate(game, roster).node(parent_id)
    entry = entry_in(parent, entry_id)
    groups = [Option(parent, group) for group in entry.groups]
    chosen = (each for group in groups if group.most == 1 for each in group.selections)
    changed = without(roster, {each.id for each in chosen if each.entry is not entry})
    if not Option(parent, entry).count:
        changed = _added(game, changed, parent_id, entry_id, 1)
    return settled(game, roster, changed, entry_id)


def set_count(game: Game, roster: Roster, parent_id: str, entry_id: str, count: int) -> Roster:
    """Adds or removes until each of the parent has so many of an entry. The last go first."""
    parent = evaluate(game, roster).node(parent_id)
    option = Option(parent, entry_in(parent, entry_id))
    return settled(game, roster, _with_count(game, roster, option, count), entry_id)


def set_number(game: Game, roster: Roster, selection_id: str, count: int) -> Roster:
    """Makes one selection stand for so many alike, for each of its parent."""
    *_above, parent, _selection = path_to(roster, selection_id)
    selection = find(roster, selection_id, Selection)
    number = count * ((parent.number or 1) if isinstance(parent, Selection) else 1)
    parts = [renumbered(selection, number)] if count > 0 else []
    return settled(game, roster, replaced(roster, selection_id, *parts), selection.entry_id)


def deselect(game: Game, roster: Roster, selection_id: str) -> Roster:
    """Takes one away from a selection, for each of its parent. The last one removes it."""
    node = evaluate(game, roster).selection(selection_id)
    count = -(-node.number // (node.parent.number or 1))
    return set_number(game, roster, selection_id, count - 1)


def remove(game: Game, roster: Roster, *part_ids: str) -> Roster:
    """Removes selections or forces with all that they hold."""
    nodes = [evaluate(game, roster).node(part_id) for part_id in part_ids]
    changed = without(roster, set(part_ids))
    return settled(game, roster, changed, *(node.entry.id for node in nodes if node.entry))


def entry_in(parent: Node, entry_id: str) -> Entry:
    entry = options_in(parent).find(entry_id)
    if entry is None:
        raise Refusal(_("“{name}” has no such option.").format(name=parent.name))
    return entry


def _added(game: Game, roster: Roster, parent_id: str, entry_id: str, count: int) -> Roster:
    if count <= 0:
        return roster
    draft = Draft(game, roster)
    parent = draft.parent(parent_id)
    draft.add(parent, entry_in(parent, entry_id), count)
    changed = replace(parent.stored, selections=draft.selections_of(parent))
    return replaced(roster, parent_id, changed)


def _with_count(game: Game, roster: Roster, option: Option, count: int) -> Roster:
    if count >= option.count:
        return _added(game, roster, option.parent.id, option.entry.id, count - option.count)
    surplus = sum(each.number for each in option.selections)
    surplus -= max(0, count) * (option.parent.number or 1)
    gone = set()
    for node in reversed(option.selections):
        if surplus >= node.number:
            gone.add(node.id)
        elif surplus > 0:
            roster = replaced(roster, node.id, renumbered(node.stored, node.number - surplus))
        surplus -= node.number
    return without(roster, gone)


def settled(game: Game, before: Roster, after: Roster, *edited_entries: str) -> Roster:
    """Mends the automatic constraints that an edit has broken on other entries than its own."""
    tried: set[object] | None = None
    for _mend in range(_MENDS):
        broken = [each for each in evaluate(game, after).breaches if _is_automatic(each)]
        if broken and tried is None:
            tried = {_identity(each) for each in evaluate(game, before).breaches if each.rule}
        breach = next((each for each in broken if _identity(each) not in (tried or ())), None)
        if breach is None or tried is None:
            break
        tried.add(_identity(breach))
        after = _mended(game, after, breach, edited_entries)
    return after


def _is_automatic(breach: Breach) -> bool:
    rule = breach.rule
    return rule is not None and rule.constraint.automatic and rule.counts_selections


def _identity(breach: Breach) -> object:
    assert breach.rule
    return breach.rule.constraint, breach.rule.scope.id or breach.place.id


def _mended(game: Game, roster: Roster, breach: Breach, edited: tuple[str, ...]) -> Roster:
    rule, parent, entry = breach.rule, breach.owner.parent, breach.owner.entry
    if rule is None or parent is None or entry is None:
        return roster
    change = rule.limit - rule.found
    if entry.is_group:
        chosen = (each.entry for each in reversed(breach.owner.selections) if each.entry)
        others = [each for each in chosen if each.id not in edited]
        entry = (default_of(parent, entry) if change > 0 else None) or next(iter(others), None)
    # A whole unit is never removed unasked.
    may_change = change > 0 or isinstance(parent, SelectionNode)
    if entry is None or not entry.type or entry.id in edited or not may_change:
        return roster
    option = Option(parent, entry)
    count = option.count + (math.ceil(change) if change > 0 else math.floor(change))
    return _with_count(game, roster, option, count)
