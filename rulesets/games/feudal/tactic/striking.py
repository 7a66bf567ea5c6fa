"""The combat phase: each squad's target, technique and spell."""

from rulesets.games.feudal.field.actions import Attack, Cast, Shoot
from rulesets.games.feudal.field.checking import allowed
from rulesets.games.feudal.field.combat import why_not_conjure, why_not_fire
from rulesets.games.feudal.field.melee import why_not_strike
from rulesets.games.feudal.field.state import GROUND, Block, Field
from rulesets.games.feudal.field.strikes import return_strike, strike_of, techniques_of
from rulesets.games.feudal.tactic.appraisal import attack_spells, life_price
from rulesets.games.feudal.tactic.targets import best_target, fire_damage


def _forests(field: Field, block: Block) -> list[int]:
    """The pieces with enemies in them that are worth setting alight."""
    held = sorted({enemy.piece for enemy in field.enemies(block)} - {GROUND})
    return [piece for piece in held if fire_damage(field, block, piece) > 0]


def shot(field: Field, block: Block) -> Shoot | None:
    weapon = block.troop.weapon
    if weapon is None or why_not_fire(field, block):
        return None
    _merit, target = best_target(field, block)
    if target is not None:
        return shot_at(field, block, field.squads[target])
    forests = _forests(field, block) if weapon.flame else []
    orders = (Shoot(block.id, piece=piece) for piece in forests)
    return next((order for order in orders if allowed(field, order)), None)


def shot_at(field: Field, block: Block, target: Block) -> Shoot:
    """The volley with the technique that suits the target."""
    techniques = ["", *techniques_of(field, block, "shooting")]
    if len(techniques) > 1:
        techniques.sort(key=lambda each: -strike_of(field, "shooting", block, target, each).chance)
    return Shoot(block.id, target.id, technique=techniques[0])


def blast(field: Field, block: Block) -> Cast | None:
    best, most = None, 0.0
    for spell in attack_spells(field, block):
        if not why_not_conjure(field, block, spell):
            merit, target = best_target(field, block, spell)
            if merit > most:
                best, most = Cast(block.id, spell.id, target), merit
    return best


def attack(field: Field, block: Block) -> Attack | None:
    if not (foes := field.foes_of(block)) or why_not_strike(field, block):
        return None
    techniques = ["", *techniques_of(field, block, "melee")]
    orders = [Attack(block.id, foe.id, each) for foe in foes for each in techniques]
    most_blows = field.rules.armies.most_blows

    def merit(order: Attack) -> float:
        target = field.squads[order.target]
        chance = strike_of(field, "melee", block, target, order.technique).chance
        blows = min(block.troop.blows(block.fighting), most_blows(target.fighting))
        dealt = min(chance * blows, target.life) * life_price(target)
        if len(techniques) == 1 or block.inside is not None:
            return dealt
        answers = sum(
            min(foe.blows_left / len(foe.foes), most_blows(block.fighting))
            * return_strike(field, foe, block, order.technique).chance
            for foe in foes
        )
        return dealt - answers * life_price(block)

    return max(orders, key=merit) if len(orders) > 1 else orders[0]
