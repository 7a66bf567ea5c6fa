"""The dice of the rally phase for many runs. It follows `field/rally.py`, step by step."""

from fractions import Fraction
from math import ceil

import numpy as np

from rulesets.battle.odds import Integers
from rulesets.battle.state import Role
from rulesets.games.feudal.chances import passing
from rulesets.games.feudal.field import rally
from rulesets.games.feudal.field.actions import Cast, Pray, Rest
from rulesets.games.feudal.field.geometry import SLACK
from rulesets.games.feudal.field.state import Block, Boosted
from rulesets.games.feudal.field.strikes import range_of
from rulesets.games.feudal.odds.combat import value_test
from rulesets.games.feudal.odds.runs import Mask, Runs
from rulesets.games.feudal.troops import Spell


def _lacking(runs: Runs, block: Block, spell: Spell) -> Integers:
    life, models, lp = runs.life[block.id], runs.models(block), block.troop.lp
    lacking = fallen = block.count - runs.fled[block.id] - models
    if spell.kind == "heal":
        wounds = models * lp - life
        fresh = np.minimum(runs.life_before[block.id] - life, fallen * lp + wounds)
        lacking = np.maximum(wounds, fresh)
    return np.asarray(lacking * (life > 0))


def aid(runs: Runs, action: Cast, spell: Spell) -> None:
    field = runs.field
    block = field.squads[action.squad]
    target = block if action.target is None else field.squads[action.target]
    block.done |= {"rallied"}
    block.spent_mana += spell.mana
    passed = runs.draw(runs.models(block), runs.by_luck(lambda: passing(block.values.g), block))
    others = sorted(field.living(block.role), key=lambda other: -other.price)
    for each in dict.fromkeys((target, *others)):
        if field.distance(block, each) > range_of(field, spell) + SLACK:
            continue
        if spell.kind == "support":
            boost = Boosted("spell", spell.id, spell.boost)
            had = runs.has_boost(each, boost)
            gets = (passed > 0) & (runs.life[each.id] > 0) & ~had
            runs.set_boost(each, boost, had | gets)
            passed = passed - gets
        else:
            used = np.minimum(passed, _lacking(runs, each, spell))
            gained = used * (each.troop.lp if spell.kind == "revive" else 1)
            runs.set_life(each, runs.life[each.id] + gained)
            passed = passed - used
        if not passed.any():
            break


def pray(runs: Runs, action: Pray) -> None:
    block = runs.field.squads[action.squad]
    prayer = next(each for each in runs.field.prayers_of(block) if each.id == action.prayer)
    block.done |= {"rallied"}
    heard = runs.passes(value_test(runs, block, "g"))
    runs.set_boost(block, Boosted("prayer", prayer.id, prayer.boost), heard)


def rest(runs: Runs, action: Rest) -> None:
    block = runs.field.squads[action.squad]
    rally.rest(runs.field, action)
    life = runs.life[block.id]
    runs.set_life(block, life + (life % block.troop.lp > 0))


def begin_rally(runs: Runs) -> None:
    for block in runs.field.side(runs.field.active):
        runs.luck.pop(block.id, None)


def _share_of(models: Integers, share: Fraction) -> Integers:
    """The share, rounded up. The margin keeps a float's error from adding one."""
    return np.ceil(models * float(share) - 1e-9).astype(np.int64)


def _all_must_test(runs: Runs, role: Role, models: Integers, lost: Integers) -> Mask:
    field = runs.field
    urge, side = field.rules.urge, field.side(role)
    heroes = [block.troop.hero for block in side]
    rulers = [block.troop.rank == urge.top_rank for block in side]
    few = ceil(sum(block.count for block in side) * field.rules.armies.shaken_below)
    bled = lost > 0
    return np.asarray(
        (lost[heroes].sum(axis=0) >= urge.heroes)
        | ((bled & (models == 0)).sum(axis=0) >= urge.squads)
        | bled[rulers].any(axis=0)
        | (bled.any(axis=0) & (models.sum(axis=0) < few))
    )


def take_urge_tests(runs: Runs, role: Role) -> None:
    field, rows = runs.field, runs.rows[role]
    armies, models, before = field.rules.armies, runs.all_models(rows), runs.models_before[rows]
    lost = np.maximum(before - models, 0)
    if not lost.any():
        return
    due = (lost > 0) & (lost >= before * float(armies.heavy_losses) - 1e-9)
    due |= _all_must_test(runs, role, models, lost)
    is_ever_due = due.any(axis=1).tolist()
    for block in field.standing(role):
        if not is_ever_due[block.at]:
            continue
        failed = due[block.at] & ~runs.passes(value_test(runs, block, "d"))
        if not failed.any():
            continue
        id, lp, standing = block.id, block.troop.lp, models[block.at]
        fleeing = np.maximum(_share_of(standing, armies.fleeing) - block.troop.stay, 0) * failed
        runs.fled[id] += fleeing
        runs.life_before[id] = np.maximum(runs.life_before[id] - fleeing * lp, 0)
        runs.set_life(block, np.minimum(runs.life[id], (standing - fleeing) * lp))
