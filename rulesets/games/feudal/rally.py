"""The rally phase of whole armies: healing, revival and urge tests."""

import numpy as np

from rulesets.battle.odds import Integers
from rulesets.battle.state import ROLES, Role, enemy_of
from rulesets.games.feudal.field import Battlefield, FieldSide, Luck, Test
from rulesets.games.feudal.troops import Mask, Setup


def rally(setup: Setup, field: Battlefield, luck: Luck) -> None:
    stands = {role: host.stands for role, host in field.hosts.items()}
    for role in ROLES:
        troops, host = setup.troops[role], field.hosts[role]
        if troops.heals.any():
            whole = np.maximum(host.models * troops.lp, host.life_before)
            healed = _restore(setup, host, luck, role, "heal", whole - host.life)
            host.set_life(host.life + healed, troops)
        due = np.logical_or.reduce(list(urge_causes(setup, host, role).values()))
        if troops.revives.any():
            fallen = troops.count - host.fled - host.models
            raised = _restore(setup, host, luck, role, "revive", fallen)
            host.set_life(host.life + raised * troops.lp, troops)
        _test_urge(setup, host, luck, role, due & stands[enemy_of(role)])


def _restore(
    setup: Setup, host: FieldSide, luck: Luck, role: Role, spell: Test, lacking: Integers
) -> Integers:
    """Each caster who passes a G test makes good one of `lacking`, in the dearest squad first."""
    troops, alive = setup.troops[role], host.life > 0
    lacking = lacking * alive
    casting = (troops.heals if spell == "heal" else troops.revives) & alive
    casting &= (host.casts < troops.g) & setup.may_cast(role, host.pace)
    casting &= lacking.any(axis=1, keepdims=True)
    host.casts = host.casts + casting
    runs, squads = np.nonzero(casting)
    passed = luck.passes(spell, role, squads, troops.g[squads], host.models[runs, squads])
    successes = np.bincount(runs, passed, len(lacking)).astype(np.int64)
    order = np.argsort(-np.array(troops.force.prices), kind="stable")
    wanted = lacking[:, order]
    left = successes[:, None] - (wanted.cumsum(axis=1) - wanted)
    return np.asarray(np.minimum(np.maximum(left, 0), wanted)[:, order.argsort()])


def urge_causes(setup: Setup, host: FieldSide, role: Role) -> dict[str, Mask]:
    """For each cause of an urge test, the runs in which this round gave it."""
    troops, urge = setup.troops[role], setup.rules.urge
    before = troops.models(host.life_before)
    lost = np.maximum(before - host.models, 0)
    shaken_below = float(int(troops.count.sum()) * setup.rules.armies.shaken_below)
    return {
        "heroes": lost[:, troops.hero].sum(axis=1) >= urge.heroes,
        "squads": ((before > 0) & (host.models == 0)).sum(axis=1) >= urge.squads,
        "ruler": np.asarray(lost[:, troops.ruler].any(axis=1)),
        "shaken": lost.any(axis=1) & (host.models.sum(axis=1) < shaken_below),
    }


def _test_urge(setup: Setup, host: FieldSide, luck: Luck, role: Role, due: Mask) -> None:
    troops, share = setup.troops[role], setup.rules.armies.fleeing
    runs, squads = np.nonzero(host.models * due[:, None])
    failed = luck.passes("urge", role, squads, troops.d[squads], np.ones_like(squads)) == 0
    runs, squads = runs[failed], squads[failed]
    if len(runs):
        fleeing = np.zeros_like(host.models)
        fleeing[runs, squads] = -(-host.models[runs, squads] * share.numerator // share.denominator)
        host.fled = host.fled + fleeing
        host.set_life(np.minimum(host.life, (host.models - fleeing) * troops.lp), troops)
