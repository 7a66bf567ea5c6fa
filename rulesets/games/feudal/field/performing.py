"""Carrying out an action, and moving the battle on from phase to phase."""

from rulesets.battle.state import ROLES, enemy_of
from rulesets.games.feudal.field import combat, marching, melee, rally, victory
from rulesets.games.feudal.field.actions import Action, EndPhase
from rulesets.games.feudal.field.checking import RULES, why_not
from rulesets.games.feudal.field.deployment import standing_pace
from rulesets.games.feudal.field.offers import has_work
from rulesets.games.feudal.field.state import PHASES, Field
from rulesets.language import N_
from rulesets.problems import Refusal

#: What the attacker must roll to begin each round: an even chance.
FIRST_TURN = 6


def perform(field: Field, action: Action) -> None:
    """Carries out an action with the field's dice, or refuses it."""
    if cause := why_not(field, action):
        raise Refusal(cause)
    perform_allowed(field, action)


def perform_allowed(field: Field, action: Action) -> None:
    """Carries out an action that is known to be possible."""
    if not isinstance(action, EndPhase):
        RULES[type(action)].carry_out(field, action)
        # In a melee the fallen may still have blows to strike.
        if field.phase != "melee" or not has_work(field):
            field.outcome = victory.last_standing(field)
        _date_log(field)
        return
    _finish_phase(field)
    while field.outcome is None and not has_work(field):
        _finish_phase(field)


def _date_log(field: Field) -> None:
    lines = field.rolls.lines or []
    for at in range(len(lines) - 1, -1, -1):
        if lines[at].round:
            break
        lines[at] = lines[at].model_copy(update={"round": field.round, "phase": field.phase})


def _finish_phase(field: Field) -> None:
    """Does what is compulsory, and begins the next phase."""
    if (field.phase, field.active) == ("deployment", "defender"):
        _roll_off(field)
    elif field.phase == "movement":
        marching.wade_on(field)
    elif field.phase == "melee":
        melee.finish_melee(field)
    elif field.phase == "spells":
        combat.burn(field)
    combat.clear_away(field)
    field.outcome = victory.last_standing(field)
    if field.outcome is None and field.phase == "rally" and field.is_last_turn_of_round:
        for role in ROLES:
            rally.take_urge_tests(field, role)
        combat.clear_away(field)
        victory.score_ground(field)
        field.outcome = victory.verdict(field)
    _date_log(field)
    if field.outcome is None:
        begin_next_phase(field)


def _roll_off(field: Field) -> None:
    if field.plan.scenario.roll_off:
        forces, message = (
            field.plan.forces,
            N_("{squad}: the roll for the first turn succeeds on {need}"),
        )
        name = forces["attacker"].title
        won = field.rolls.on_table("attacker", message, (FIRST_TURN, 1), 1, squad=name)
        field.first = "attacker" if won else "defender"
        field.rolls.tell(
            field.first, N_("{side}: moves first in every round"), side=forces[field.first].title
        )


def begin_next_phase(field: Field) -> None:
    """Moves on by one phase, without rolling anything."""
    if field.phase == "deployment" and field.active == "attacker":
        field.active = "defender"
    elif field.phase in ("deployment", "rally"):
        _begin_turn(field)
    else:
        field.phase = PHASES[PHASES.index(field.phase) + 1]
        for block in field.squads:
            block.fighting = block.blows_left = 0
        if field.phase == "melee":
            melee.begin_melee(field)
        elif field.phase == "rally":
            rally.begin_rally(field)


def jump_to(field: Field, round: int, phase: str) -> None:
    """Sets the round and the phase by hand. Another round begins with its first turn."""
    if round != field.round or field.phase == "deployment":
        field.active = enemy_of(field.first)
        _begin_turn(field)
    field.round, field.phase = round, phase
    if phase == "melee":
        melee.begin_melee(field)


def _begin_turn(field: Field) -> None:
    for block in field.side(field.active):
        block.life_before = block.life
    following = field.first if field.phase == "deployment" else enemy_of(field.active)
    if following == field.first:
        field.round += field.phase == "rally"
        for block in field.squads:
            block.models_before = block.models
    field.active, field.phase = following, "movement"
    for block in field.squads:
        block.done, block.was_engaged = frozenset(), bool(block.foes)
    for block in field.side(field.active):
        block.pace = standing_pace(field, block)
        if block.boosts:
            block.set_boosts(*(boost for boost in block.boosts if boost.kind != "manoeuvre"))
