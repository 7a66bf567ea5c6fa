"""Whether an action is possible now, and why not."""

from collections.abc import Callable
from typing import Any, NamedTuple

from rulesets.games.feudal.field import (
    actions,
    combat,
    deployment,
    marching,
    melee,
    rally,
    transport,
    victory,
)
from rulesets.games.feudal.field.actions import Action, Cast, EndPhase, React
from rulesets.games.feudal.field.state import PHASES, Block, Field
from rulesets.language import N_, _

_OVER = N_("The battle is over.")
_WRONG_PHASE = N_("That is not done in this phase.")
#: The fields of actions that name a squad.
_SQUADS = ("squad", "target", "host", "vehicle", "passenger")


class Rule(NamedTuple):
    phases: tuple[str, ...]
    why_not: Callable[[Field, Any], str | None]
    carry_out: Callable[[Field, Any], None]


def _why_not_cast(field: Field, action: Cast) -> str | None:
    spell = field.squads[action.squad].spell(action.spell)
    if spell is None:
        return N_("It knows no such spell.")
    if spell.kind == "teleport" or (spell.kind == "attack") != (field.phase == "spells"):
        return _WRONG_PHASE
    return (combat.why_not_blast if spell.kind == "attack" else rally.why_not_aid)(
        field, action, spell
    )


def _cast(field: Field, action: Cast) -> None:
    if spell := field.squads[action.squad].spell(action.spell):
        (combat.blast if spell.kind == "attack" else rally.aid)(field, action, spell)


def _why_not_generate(field: Field, _action: Action) -> str | None:
    return None if field.has_positions else N_("At a real table the players lay out the terrain.")


_SETTING_UP, _MOVING = ("deployment",), ("movement",)
RULES: dict[type, Rule] = {
    actions.Deploy: Rule(_SETTING_UP, deployment.why_not_deploy, deployment.deploy),
    actions.AddPiece: Rule(_SETTING_UP, deployment.why_not_add, deployment.add),
    actions.RemovePiece: Rule(_SETTING_UP, deployment.why_not_remove, deployment.remove),
    actions.GenerateTerrain: Rule(_SETTING_UP, _why_not_generate, deployment.generate),
    actions.Move: Rule(_MOVING, marching.why_not_move, marching.move),
    actions.Manoeuvre: Rule(_MOVING, marching.why_not_manoeuvre, marching.manoeuvre),
    actions.Teleport: Rule(_MOVING, transport.why_not_teleport, transport.teleport),
    actions.Join: Rule(_SETTING_UP + _MOVING, transport.why_not_join, transport.board),
    actions.Load: Rule(_SETTING_UP + _MOVING, transport.why_not_load, transport.board),
    actions.Leave: Rule(_SETTING_UP + _MOVING, transport.why_not_alight, transport.alight),
    actions.Unload: Rule(_SETTING_UP + _MOVING, transport.why_not_alight, transport.alight),
    actions.Shoot: Rule(("shooting",), combat.why_not_shoot, combat.shoot),
    actions.Attack: Rule(("melee",), melee.why_not_attack, melee.attack),
    actions.Cast: Rule(("spells", "rally"), _why_not_cast, _cast),
    actions.Pray: Rule(("rally",), rally.why_not_pray, rally.pray),
    actions.Rest: Rule(("rally",), rally.why_not_rest, rally.rest),
    actions.React: Rule(PHASES, combat.why_not_react, combat.react),
    actions.Hold: Rule(PHASES, victory.why_not_hold, victory.hold),
    actions.Restate: Rule(PHASES[1:], deployment.why_not_restate, deployment.restate),
}


def why_not_now(field: Field, block: Block) -> str | None:
    """Why the squad cannot act at all, as a message that is not yet translated."""
    if field.outcome:
        return _OVER
    if not block.models:
        return N_("Nobody is left of that squad.")
    return None if block.role == field.active else N_("It is the other side's turn.")


def _obstacle(field: Field, action: Action) -> str | None:
    if field.outcome:
        return _OVER
    if isinstance(action, EndPhase):
        return None
    rule, named = RULES[type(action)], vars(action)
    if any(not 0 <= (named.get(key) or 0) < len(field.squads) for key in _SQUADS):
        return N_("There is no such squad.")
    if field.phase not in rule.phases:
        return _WRONG_PHASE
    is_turn_bound = "squad" in named and not isinstance(action, React | actions.Restate)
    if is_turn_bound and (cause := why_not_now(field, field.squads[named["squad"]])):
        return cause
    return rule.why_not(field, action)


def allowed(field: Field, action: Action) -> bool:
    return _obstacle(field, action) is None


def why_not(field: Field, action: Action) -> str | None:
    """Why the action is not possible now. `None` if it is."""
    cause = _obstacle(field, action)
    return cause and _(cause)
