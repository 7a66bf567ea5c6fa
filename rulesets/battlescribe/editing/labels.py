"""Edits that leave the choices alone: names, notes, cost limits and associations."""

from collections.abc import Iterable
from dataclasses import replace

from rulesets.battlescribe.data.game import Game
from rulesets.battlescribe.data.logic import Association
from rulesets.battlescribe.evaluation.answers import categories_of
from rulesets.battlescribe.evaluation.evaluation import evaluate
from rulesets.battlescribe.roster.model import Cost, Roster, Selection, Tie
from rulesets.battlescribe.roster.tree import find, path_to, replaced


def rename(roster: Roster, part_id: str, name: str) -> Roster:
    """Names the roster, or gives a force or selection a name of the user's own."""
    part = path_to(roster, part_id)[-1]
    if isinstance(part, Roster):
        return replace(roster, name=name)
    return replaced(roster, part_id, replace(part, custom_name=name))


def set_notes(roster: Roster, part_id: str, notes: str) -> Roster:
    part = path_to(roster, part_id)[-1]
    if isinstance(part, Roster):
        return replace(roster, custom_notes=notes)
    return replaced(roster, part_id, replace(part, custom_notes=notes))


def label_category(
    game: Game, roster: Roster, force_id: str, category_id: str, name: str, notes: str
) -> Roster:
    """Gives one category of a force a name and notes of the user's own."""
    force = evaluate(game, roster).force(force_id)
    categories = tuple(
        replace(each, custom_name=name, custom_notes=notes)
        if each.entry_id == category_id
        else each
        for each in categories_of(force)
    )
    return replaced(roster, force_id, replace(force.stored, categories=categories))


def set_cost_limit(game: Game, roster: Roster, type_id: str, limit: float | None) -> Roster:
    """Sets the roster's limit of one cost type; None or a negative number lifts it."""
    limits = {cost.type_id: cost for cost in roster.cost_limits}
    if limit is None or limit < 0:
        limits.pop(type_id, None)
    else:
        kind = evaluate(game, roster).cost_types.get(type_id)
        old = limits.get(type_id) or Cost(type_id, kind.name if kind else "", limit)
        limits[type_id] = replace(old, value=limit)
    return replace(roster, cost_limits=tuple(limits.values()))


def associate(
    roster: Roster, selection_id: str, association: Association, partner_ids: Iterable[str]
) -> Roster:
    """Ties a selection to these others, in place of its earlier ties of this association."""
    selection = find(roster, selection_id, Selection)
    kept = [tie for tie in selection.ties if tie.association_id != association.id]
    ties = (*kept, *(Tie(association.id, to, association.name) for to in partner_ids))
    return replaced(roster, selection_id, replace(selection, ties=ties))
