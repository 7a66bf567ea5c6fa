"""The order of a round, and when a battle ends."""

import numpy as np

from rulesets.battle.state import ROLES
from rulesets.games.feudal import combat
from rulesets.games.feudal.duel import can_be_hurt, strides
from rulesets.games.feudal.field import LINE, Battlefield, Roller
from rulesets.games.feudal.movement import move
from rulesets.games.feudal.rally import rally
from rulesets.games.feudal.troops import Mask, Setup

PHASES = ("movement", "shooting", "melee", "spells", "rally")
#: A melee that lasts longer goes on in strides of many rounds.
_SINGLE_ROUNDS = 100


def phases_of(setup: Setup, round: int, since: str = "") -> tuple[str, ...]:
    """The phases of the round: all of them, or those from `since` on."""
    if round <= len(setup.opening):
        return (setup.opening[round - 1],)
    phases = PHASES if setup.distance else ("melee",)
    return phases[phases.index(since) :] if since in phases else phases


def play(setup: Setup, field: Battlefield, roller: Roller, round: int, phase: str) -> None:
    opening = round <= len(setup.opening)
    if phase == "movement":
        move(setup, field, round - len(setup.opening))
    elif phase == "melee":
        if not setup.distance:
            if round > _SINGLE_ROUNDS:
                field.stride = strides(setup, field)
            for side in field.sides.values():
                side.melee = np.full_like(side.melee, LINE)
        combat.fight_melee(setup, field, roller)
    elif phase != "rally":
        combat.shoot(setup, field, roller, phase, opening=opening)
    if phase == phases_of(setup, round)[-1]:
        combat.burn(setup, field, roller)
    if phase == "rally":
        rally(setup, field, roller)


def end_round(setup: Setup, field: Battlefield, round: int) -> Mask:
    """Ends the round, and gives the runs that are over even if both sides still stand."""
    for side in field.sides.values():
        side.life_before, side.melee_before = side.life, side.melee
    fought = round - len(setup.opening)
    if setup.distance or fought < 1:
        return np.full(len(field.burning), fought >= setup.rules.armies.nightfall)
    calm, ablaze = (
        any(can_be_hurt(setup, role, burning=burning) for role in ROLES)
        for burning in (False, True)
    )
    return ~np.where(field.burning, ablaze, calm)
