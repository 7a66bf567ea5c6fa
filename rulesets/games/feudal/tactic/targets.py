"""The targets of shots and bolts, and what each is worth, in one battle or in many runs at once."""

from typing import NamedTuple

import numpy as np

from rulesets.battle.odds import Floats, Integers
from rulesets.games.feudal.chances import burning
from rulesets.games.feudal.field.combat import kindling
from rulesets.games.feudal.field.geometry import SLACK, gap
from rulesets.games.feudal.field.state import Block, Field
from rulesets.games.feudal.tactic.appraisal import Appraisal, life_price
from rulesets.games.feudal.tactic.survey import nearest_enemies
from rulesets.games.feudal.troops import Spell

#: A shooter weighs no more targets than this.
_MOST_TARGETS = 8
#: How much more a wound counts on a squad that shoots back, and on one that is about to charge.
_SHOOTS_BACK, _THREATENS = 0.3, 0.2
#: What the urge test of a squad with heavy losses is worth, as a share of those who may flee.
_SHAKING = 0.5


class Target(NamedTuple):
    """An enemy in range, and what does not depend on the losses so far."""

    block: Block
    #: The wounds that each model which fires is expected to cause.
    wounds: float
    #: How much the points that it loses count.
    weight: float
    #: What a fire would gain that the volley starts.
    fire: float


def targets_of(field: Field, block: Block, spell: Spell | None = None) -> list[Target]:
    """The targets of a spell or, without one, of the squad's weapon."""
    if (means := spell or block.troop.weapon) is None:
        return []
    least = 0 if isinstance(means, Spell) else means.least_range
    body, appraisal, targets = field.body(block), Appraisal(field), []
    for enemy in nearest_enemies(field, block, _MOST_TARGETS):
        if least - SLACK <= (far := gap(body, enemy)) <= means.range + SLACK:
            shoots = bool(enemy.troop.weapon or enemy.troop.spells)
            weight = 1 + _SHOOTS_BACK * shoots + _THREATENS * (far <= 2 * field.rules.armies.nearby)
            fire = fire_damage(field, block, enemy.piece) if means.flame else 0
            wounds = appraisal.wounds_of_each(block, spell, enemy)
            targets.append(Target(enemy, wounds, weight, fire))
    return targets


def merits(
    field: Field, targets: list[Target], shooters: Integers, life: Integers, before: Integers
) -> Floats:
    """What a volley at each target is worth, with a row for each target and a column for each run.

    `life` is the targets' now, and `before` their models when the round began. Fire that makes a
    squad test its urge counts for more, and so the side concentrates it.
    """
    armies = field.rules.armies
    shaking = _SHAKING * float(armies.fleeing)
    wounds, weight, fire, lp, price, of_a_wound, fleeing = np.array(
        [
            (*rest, b.troop.lp, b.price, life_price(b), shaking * max(1 - b.values.d / 10, 0))
            for b, *rest in targets
        ]
    ).T[:, :, None]
    models, points = np.ceil(life / lp), np.minimum(shooters * wounds, life) * of_a_wound
    fallen = before - models
    lacking = (before * float(armies.heavy_losses) - fallen) * price
    is_shaken = (lacking > 0) & (lacking <= points)
    points += is_shaken * fleeing * np.maximum(models * price - points, 0)
    return np.asarray(points * (weight + fallen / np.maximum(before, 1)) + fire * (life > 0))


def best_target(field: Field, block: Block, spell: Spell | None = None) -> tuple[float, int | None]:
    """The merit and the id of the best target, if any is worth a volley."""
    if not (targets := targets_of(field, block, spell)):
        return 0, None
    counts = np.array([(each.block.life, each.block.models_before) for each in targets])
    found = merits(field, targets, np.array(block.models), counts[:, :1], counts[:, 1:])[:, 0]
    best = int(found.argmax())
    return (float(found[best]), targets[best].block.id) if found[best] > 0 else (0, None)


def fire_damage(field: Field, block: Block, piece: int) -> float:
    """What the enemy loses more than the squad's side, if its flame lights all that it may."""
    total = 0.0
    for at in kindling(field, block, piece):
        fire = field.terrain_in(at).fire
        for each in field.squads:
            if each.piece == at and each.models and not each.troop.mounted:
                wounds = each.models * burning(field.plan.tables, fire, each.values).chance
                total += wounds * life_price(each) * (-1 if each.role == block.role else 1)
    return total / 2
