"""Starts a roster, and adds forces to it."""

from dataclasses import replace

from rulesets.battlescribe.data.entries import Options
from rulesets.battlescribe.data.game import Game
from rulesets.battlescribe.editing.defaults import Draft
from rulesets.battlescribe.evaluation.evaluation import evaluate
from rulesets.battlescribe.evaluation.slots import force_entries_in
from rulesets.battlescribe.roster.model import Cost, Force, Roster, new_id
from rulesets.battlescribe.roster.tree import appended, replaced
from rulesets.language import _
from rulesets.problems import Refusal


def new_roster(game: Game, name: str) -> Roster:
    """An empty roster with the game's usual cost limits."""
    limits = tuple(
        Cost(kind.id, kind.name, kind.default_limit)
        for kind in game.system.cost_types.values()
        if kind.default_limit is not None
    )
    return Roster(
        id=new_id(),
        name=name,
        game_id=game.id,
        game_name=game.name,
        game_revision=str(game.revision),
        cost_limits=limits,
    )


def add_force(
    game: Game, roster: Roster, catalogue_id: str, entry_id: str, parent_id: str | None = None
) -> Roster:
    """Adds a force with what it must have, to the roster or to the force `parent_id`."""
    catalogue = game.catalogue(catalogue_id)
    parent = evaluate(game, roster).node(parent_id or roster.id)
    entry = Options(force_entries_in(parent, catalogue)).find(entry_id)
    if entry is None:
        raise Refusal(_("“{name}” cannot hold such a force.").format(name=parent.name))
    force = Force(
        id=new_id(),
        name=entry.name,
        entry_id=entry.id,
        catalogue_id=catalogue.id,
        catalogue_name=catalogue.name,
        catalogue_revision=str(catalogue.revision),
    )
    roster = appended(roster, parent.id, force)
    draft = Draft(game, roster)
    draft.fill(node := draft.parent(force.id))
    return replaced(roster, force.id, replace(force, selections=draft.selections_of(node)))
