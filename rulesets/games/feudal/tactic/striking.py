"""The combat phase: each squad's target, technique and spell."""

from rulesets.games.feudal.chances import burning
from rulesets.games.feudal.field.actions import Attack, Cast, Shoot
from rulesets.games.feudal.field.checking import allowed
from rulesets.games.feudal.field.combat import (
    kindling,
    why_not_conjure,
    why_not_fire,
)
from rulesets.games.feudal.field.geometry import SLACK, gap
from rulesets.games.feudal.field.melee import why_not_strike
from rulesets.games.feudal.field.state import GROUND, Block, Field
from rulesets.games.feudal.field.strikes import return_strike, strike_of, techniques_of
from rulesets.games.feudal.tactic.appraisal import Appraisal, attack_spells, life_price
from rulesets.games.feudal.tactic.survey import nearest_enemies

#: A shooter weighs no more targets than this.
_MOST_TARGETS = 8
#: How much more a wound counts on a squad that shoots back, and on one that is about to charge.
_SHOOTS_BACK, _THREATENS = 0.3, 0.2
#: What the urge test of a squad with heavy losses is worth, as a share of those who may flee.
_SHAKING = 0.5


def _merit(field: Field, block: Block, target: Block, points: float) -> float:
    """What it is worth to destroy so many points of a target.

    Fire that makes a squad test its urge counts for more, and so the side concentrates it.
    """
    armies, fallen = field.rules.armies, target.models_before - target.models
    lacking = target.models_before * float(armies.heavy_losses) - fallen
    if 0 < lacking * target.price <= points:
        left = max(target.models * target.price - points, 0)
        points += _SHAKING * left * float(armies.fleeing) * max(1 - target.values.d / 10, 0)
    shoots = bool(target.troop.weapon or target.troop.spells)
    is_near = gap(field.body(block), target) <= 2 * armies.nearby
    weakened = fallen / max(target.models_before, 1)
    return points * (1 + _SHOOTS_BACK * shoots + _THREATENS * is_near + weakened)


def _fire_damage(field: Field, block: Block, piece: int) -> float:
    """What the enemy loses more than the squad's side, if its flame lights all that it may."""
    total = 0.0
    for at in kindling(field, block, piece):
        fire = field.terrain_in(at).fire
        for each in field.squads:
            if each.piece == at and each.models and not each.troop.mounted:
                wounds = each.models * burning(field.plan.tables, fire, each.values).chance
                total += wounds * life_price(each) * (-1 if each.role == block.role else 1)
    return total / 2


def _in_range(field: Field, block: Block, least: float, most: float) -> list[Block]:
    body = field.body(block)
    enemies = nearest_enemies(field, block, _MOST_TARGETS)
    return [each for each in enemies if least - SLACK <= gap(body, each) <= most + SLACK]


def _forests(field: Field, block: Block) -> list[int]:
    """The pieces with enemies in them that are worth setting alight."""
    held = sorted({enemy.piece for enemy in field.enemies(block)} - {GROUND})
    return [piece for piece in held if _fire_damage(field, block, piece) > 0]


def shot(field: Field, block: Block) -> Shoot | None:
    weapon = block.troop.weapon
    if weapon is None or why_not_fire(field, block):
        return None
    appraisal, best, most = Appraisal(field), None, 0.0
    for target in _in_range(field, block, weapon.least_range, weapon.range):
        points = appraisal.shots(block, block.values, target, target.values, target.pace)
        merit = _merit(field, block, target, points)
        merit += _fire_damage(field, block, target.piece) if weapon.flame else 0
        if merit > most:
            best, most = target, merit
    if best is None:
        forests = _forests(field, block) if weapon.flame else []
        orders = (Shoot(block.id, piece=piece) for piece in forests)
        return next((order for order in orders if allowed(field, order)), None)
    techniques = ["", *techniques_of(field, block, "shooting")]
    if len(techniques) > 1:
        techniques.sort(key=lambda each: -strike_of(field, "shooting", block, best, each).chance)
    return Shoot(block.id, best.id, technique=techniques[0])


def blast(field: Field, block: Block) -> Cast | None:
    appraisal, best, most = Appraisal(field), None, 0.0
    for spell in attack_spells(field, block):
        if why_not_conjure(field, block, spell):
            continue
        for target in _in_range(field, block, 0, spell.range):
            points = appraisal.bolts(block, block.values, spell, target, target.pace)
            merit = _merit(field, block, target, points)
            merit += _fire_damage(field, block, target.piece) if spell.flame else 0
            if merit > most:
                best, most = Cast(block.id, spell.id, target.id), merit
    return best


def attack(field: Field, block: Block) -> Attack | None:
    if not (foes := field.foes_of(block)) or why_not_strike(field, block):
        return None
    techniques = ["", *techniques_of(field, block, "melee")]
    orders = [Attack(block.id, foe.id, each) for foe in foes for each in techniques]

    def merit(order: Attack) -> float:
        target = field.squads[order.target]
        chance = strike_of(field, "melee", block, target, order.technique).chance
        dealt = min(chance * block.troop.blows(block.fighting), target.life) * life_price(target)
        if len(techniques) == 1 or block.inside is not None:
            return dealt
        answers = sum(
            foe.blows_left
            / len(foe.foes)
            * return_strike(field, foe, block, order.technique).chance
            for foe in foes
        )
        return dealt - answers * life_price(block)

    return max(orders, key=merit) if len(orders) > 1 else orders[0]
