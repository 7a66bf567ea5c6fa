"""The order of a round, and when a battle ends."""

from functools import lru_cache

import numpy as np

from rulesets.battle.state import ROLES, Role, enemy_of
from rulesets.games.feudal import combat
from rulesets.games.feudal.attacks import attacks, fire
from rulesets.games.feudal.field import LINE, Field, Luck
from rulesets.games.feudal.movement import move
from rulesets.games.feudal.rally import rally
from rulesets.games.feudal.rules import DIE
from rulesets.games.feudal.troops import Mask, Setup

PHASES = ("movement", "shooting", "melee", "spells", "rally")
#: A melee that is rolled or simulated is broken off after so many rounds,
_LONGEST_MELEE = 5_000
#: and one that only one side can lose is given to the other after so many.
_LONGEST_ONE_SIDED = 200


def phases_of(setup: Setup, round: int) -> tuple[str, ...]:
    if round <= len(setup.opening):
        return (setup.opening[round - 1],)
    return PHASES if setup.distance else ("melee",)


def play(setup: Setup, field: Field, luck: Luck, round: int, phase: str) -> None:
    opening = round <= len(setup.opening)
    if phase == "movement":
        move(setup, field, round - len(setup.opening))
    elif phase == "melee":
        if not setup.distance:
            for host in field.hosts.values():
                host.melee = np.full_like(host.melee, LINE)
        combat.fight_melee(setup, field, luck)
    elif phase != "rally":
        combat.shoot(setup, field, luck, phase, opening=opening)
    if phase == phases_of(setup, round)[-1]:
        combat.burn(setup, field, luck)
    if phase == "rally":
        rally(setup, field, luck)


def end_round(setup: Setup, field: Field, round: int) -> Mask:
    """The runs that are over even if both sides still stand."""
    for host in field.hosts.values():
        host.life_before, host.melee_before = host.life, host.melee
    fought = round - len(setup.opening)
    if setup.distance or fought < 1:
        return np.full(len(field.burning), fought >= setup.rules.armies.nightfall)
    exposed = {
        role: np.where(
            field.burning,
            can_be_hurt(setup, role, burning=True),
            can_be_hurt(setup, role, burning=False),
        )
        for role in ROLES
    }
    for role, host in field.hosts.items() if fought >= _LONGEST_ONE_SIDED else ():
        doomed = exposed[role] & ~exposed[enemy_of(role)]
        host.set_life(host.life * ~doomed[:, None], setup.troops[role])
    return np.asarray(~(exposed["attacker"] | exposed["defender"]) | (fought >= _LONGEST_MELEE))


@lru_cache(maxsize=16)
def can_be_hurt(setup: Setup, role: Role, *, burning: bool) -> bool:
    """In the later rounds of one squad's melee against one."""
    troops, foes = setup.troops[role], setup.troops[enemy_of(role)]
    own, foe = np.flatnonzero(troops.count), np.flatnonzero(foes.count)
    if attacks(setup, "melee", enemy_of(role), foe, own, own * 0).chances[0] > 0:
        return True
    flames = troops.flame["melee"][own[0]] or foes.flame["melee"][foe[0]]
    burns = (burning or (setup.terrain.ignites and flames)) and fire(setup, role, own).chances[0]
    sinks = setup.terrain.wading and troops.k[own[0]] < DIE
    return bool(not troops.mounted[own[0]] and (burns or sinks))
