"""Duplicates and pastes selections and forces, and tells what an edit has added."""

from collections.abc import Iterable
from dataclasses import replace

from rulesets.battlescribe.data.entries import Options
from rulesets.battlescribe.data.game import Game
from rulesets.battlescribe.editing.selections import settled
from rulesets.battlescribe.evaluation.evaluation import evaluate
from rulesets.battlescribe.evaluation.nodes import Node
from rulesets.battlescribe.evaluation.slots import force_entries_in
from rulesets.battlescribe.evaluation.tree import options_in
from rulesets.battlescribe.roster.model import (
    SELECTIONS,
    Force,
    Roster,
    Selection,
    count_selections,
    walk,
)
from rulesets.battlescribe.roster.tree import appended, copied, not_in_roster, path_to
from rulesets.language import _
from rulesets.problems import Refusal


def duplicate(game: Game, roster: Roster, part_id: str) -> Roster:
    """Adds a copy of a selection or force to its parent."""
    *holders, part = path_to(roster, part_id)
    if isinstance(part, Roster):
        raise not_in_roster()
    changed = appended(roster, holders[-1].id, copied(part))
    SELECTIONS.enforce(count_selections(changed))
    return settled(game, roster, changed, part.entry_id)


def paste(game: Game, roster: Roster, parent_id: str, parts: Iterable[Force | Selection]) -> Roster:
    """Adds copies from any roster to the parent, or to the nearest above it that takes them."""
    start, changed, entries = evaluate(game, roster).node(parent_id), roster, []
    for part in parts:
        for parent in (start, *start.ancestors()):
            if entry_id := _entry_id_in(game, parent, part):
                changed = appended(changed, parent.id, replace(copied(part), entry_id=entry_id))
                entries.append(entry_id)
                break
        else:
            message = _("“{part}” cannot be added to “{name}”.")
            raise Refusal(message.format(part=part.name, name=start.name))
    SELECTIONS.enforce(count_selections(changed))
    return settled(game, roster, changed, *entries)


def _entry_id_in(game: Game, parent: Node, part: Force | Selection) -> str | None:
    if isinstance(part, Selection):
        options = options_in(parent)
    elif game.has_catalogue(part.catalogue_id) and parent in (parent.root, parent.force):
        options = Options(force_entries_in(parent, game.catalogue(part.catalogue_id)))
    else:
        return None
    entry = options.find(part.entry_id)
    return entry.id if entry else None


def added_ids(before: Roster, after: Roster) -> list[str]:
    """The ids of the forces and selections that an edit has made, each before what it holds."""
    old = {part.id for part in walk(before)}
    return [part.id for part in walk(after) if part.id not in old]
