"""The dice of the combat phase for many runs. It follows `field/combat.py`, step by step."""

from collections.abc import Callable
from functools import partial

import numpy as np

from rulesets.battle.odds import Integers
from rulesets.games.feudal.chances import Strike, burning, passing, reaching
from rulesets.games.feudal.field.actions import Attack, Cast, Shoot
from rulesets.games.feudal.field.combat import clear_away, targets_near
from rulesets.games.feudal.field.melee import why_not_strike
from rulesets.games.feudal.field.state import GROUND, Block
from rulesets.games.feudal.field.strikes import (
    group_value,
    parting_shot,
    return_strike,
    strike_of,
)
from rulesets.games.feudal.odds.runs import Mask, Runs
from rulesets.games.feudal.tactic.striking import shot_at
from rulesets.games.feudal.tactic.targets import merits, targets_of
from rulesets.games.feudal.troops import Spell, Weapon


def _strike(
    runs: Runs, block: Block, target: Block, made: Callable[[], Strike | None], count: Integers
) -> Integers | None:
    """Rolls some blows, and gives those that the target's death left unused, if there are any."""
    if not target.models:
        return count
    life = runs.life[target.id]
    chance = runs.by_luck(lambda: rolls.chance if (rolls := made()) else 0, block, target)
    wounds = runs.draw(count, chance)
    left, unused = life - wounds, None
    if left.min() <= 0:
        surplus = count * np.maximum(-left, 0) // np.maximum(wounds, 1)
        unused = np.where(life > 0, surplus, count)
    runs.set_life(target, left)
    return unused if unused is not None and unused.any() else None


def _kindle(runs: Runs, block: Block, aimed_at: int, where: Mask | bool = True) -> None:
    for at in dict.fromkeys((aimed_at, block.piece)):
        if at != GROUND and (least := runs.field.terrain_in(at).ignites):
            is_there = where & ((runs.life[block.id] > 0) | (runs.field.phase == "melee"))
            runs.set_fire(at, runs.fire_in(at) | (runs.passes(reaching(least)) & is_there))


def _aims(runs: Runs, block: Block, spell: Spell | None) -> list[tuple[Block, Mask]]:
    """The targets, each with the runs in which the tactic picks it.

    A target that is best on average is often gone in some runs, or about to flee in others.
    """
    targets = targets_of(runs.field, block, spell)
    if len(targets) == 1:
        return [(targets[0].block, np.ones(len(runs), dtype=bool))]
    ids = [each.block.id for each in targets]
    found = merits(runs.field, targets, runs.models(block), runs.life[ids], runs.models_before[ids])
    best = found.argmax(axis=0)
    return [(targets[at].block, best == at) for at in np.flatnonzero(np.bincount(best)).tolist()]


def _volley(runs: Runs, action: Shoot | Cast, means: Weapon | Spell, each: int) -> None:
    field, block = runs.field, runs.field.squads[action.squad]
    if action.piece is not None:
        _kindle(runs, block, action.piece)
        return
    spell, shots = means if isinstance(means, Spell) else None, runs.models(block) * each
    for first, where in _aims(runs, block, spell):
        technique = "" if spell else shot_at(field, block, first).technique
        count = shots * where
        for target in targets_near(field, block, first, means.range):
            kind = "spells" if spell else "shooting"
            made = partial(strike_of, field, kind, block, target, technique)
            if (unused := _strike(runs, block, target, made, count)) is None:
                break
            count = unused
        if not first.models:
            clear_away(field)
        if means.flame:
            _kindle(runs, block, first.piece, where)


def shoot(runs: Runs, action: Shoot) -> None:
    block = runs.field.squads[action.squad]
    block.done |= {"shot"}
    if weapon := block.troop.weapon:
        _volley(runs, action, weapon, weapon.shots)


def blast(runs: Runs, action: Cast, spell: Spell) -> None:
    block = runs.field.squads[action.squad]
    block.done |= {"cast"}
    block.spent_mana += spell.mana
    _volley(runs, action, spell, spell.bolts)


def _blows(block: Block, models: Integers) -> Integers:
    return models + block.troop.extra_blows * (models > 1) if block.troop.extra_blows else models


def _finding_room(runs: Runs, blows: Integers, target: Block) -> Integers:
    """`Armies.most_blows`, for each run."""
    armies = runs.field.rules.armies
    most = np.maximum(armies.crowding * runs.fighting[target.id], armies.least_crowd)
    return np.asarray(np.minimum(blows, most))


def begin_melee(runs: Runs) -> None:
    field = runs.field
    for block in field.squads:
        if field.body(block).foes:
            runs.fighting[block.id] = models = runs.models(block)
            runs.blows_left[block.id] = _blows(block, models)


def _return_blows(runs: Runs, attacker: Block) -> list[tuple[Block, Integers]]:
    field, blows = runs.field, []
    own = runs.fighting[attacker.id]
    for foe in field.foes_of(attacker) if attacker.inside is None else ():
        waiting = (b for b in field.foes_of(foe) if b is not attacker and "attacked" not in b.done)
        total = sum((runs.fighting[block.id] for block in waiting), own)
        for striker in (foe, *(() if foe.troop.vehicle else field.within(foe))):
            left = runs.blows_left[striker.id]
            if total is own:
                share = left * (own > 0)
            else:
                share = (2 * left * own + total) // np.maximum(2 * total, 1)
            if share.any():
                blows.append((striker, _finding_room(runs, share, attacker)))
    return blows


def _suffer_parting_shots(runs: Runs, block: Block) -> None:
    field = runs.field
    for foe in field.foes_of(block) if block.inside is None else ():
        made = partial(parting_shot, field, foe, block)
        if foe.troop.weapon and made():
            _strike(runs, foe, block, made, runs.fighting[foe.id] * foe.troop.weapon.shots)
            foe.done |= {"reacted"}
            runs.fighting[block.id], block.fighting = runs.models(block), block.models


def attack(runs: Runs, action: Attack) -> None:
    field = runs.field
    block, target = field.squads[action.squad], field.squads[action.target]
    answers = _return_blows(runs, block)
    _suffer_parting_shots(runs, block)
    block.done |= {"attacked"}
    count = _blows(block, runs.fighting[block.id])
    for foe in dict.fromkeys((target, *field.foes_of(block))):
        if foe is target or count.any():
            made = partial(strike_of, field, "melee", block, foe, action.technique)
            blows = _finding_room(runs, count, foe)
            unused = _strike(runs, block, foe, made, blows)
            count = count - (blows if unused is None else blows - unused)
    if block.troop.melee_flame:
        _kindle(runs, block, target.piece)
    for striker, blows in answers:
        made = partial(return_strike, field, striker, block, action.technique)
        unused = _strike(runs, striker, block, made, blows)
        runs.blows_left[striker.id] -= blows if unused is None else blows - unused
        striker.blows_left = int(runs.blows_left[striker.id].sum()) // len(runs)
        if striker.troop.melee_flame and "kindled" not in striker.done:
            striker.done |= {"kindled"}
            _kindle(runs, striker, block.piece)


def finish_melee(runs: Runs) -> None:
    field = runs.field
    for block in field.side(field.active):
        if block.fighting and (foes := field.foes_of(block)) and not why_not_strike(field, block):
            attack(runs, Attack(block.id, max(foes, key=lambda foe: foe.life).id))
    for block in field.squads:
        is_wading = block.foes and not block.troop.mounted and field.terrain_of(block).wading
        if is_wading and block.models:
            stays = runs.passes(value_test(runs, block, "k"))
            sunk = (runs.models(block) - 1) * block.troop.lp
            runs.set_life(block, np.where(stays, runs.life[block.id], sunk))


def value_test(runs: Runs, block: Block, stat: str) -> float | np.ndarray:
    """The squad's chance to pass a test, in each run."""
    return runs.by_luck(lambda: passing(group_value(runs.field, block, stat)), block)


def burn(runs: Runs) -> None:
    field = runs.field

    def chance(block: Block) -> float:
        return burning(field.plan.tables, field.terrain_of(block).fire, block.values).chance

    for block in field.living(field.active):
        on_foot = not block.troop.mounted and not field.is_carried(block)
        if on_foot and block.piece != GROUND and (burns := runs.fire_in(block.piece)).any():
            wounds = runs.draw(
                runs.models(block) * burns, runs.by_luck(partial(chance, block), block)
            )
            runs.set_life(block, runs.life[block.id] - wounds)
