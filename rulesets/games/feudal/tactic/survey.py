"""How the battle stands for one side as its movement begins."""

from functools import partial

from rulesets.battle.state import Role, enemy_of
from rulesets.games.feudal.field.geometry import gap
from rulesets.games.feudal.field.state import Block, Field
from rulesets.games.feudal.field.victory import holder, holding, score
from rulesets.games.feudal.tactic.appraisal import Appraisal, attack_spells

#: A squad thinks about no more enemies than this.
_MINDED = 4
#: The side that leads by less than this share of its points does not count on it.
_SAFE_LEAD = 0.01
#: A side that must attack minds its losses less and less, over so many rounds.
_PATIENCE = 7
#: It has no patience if the enemy's ground would earn more than this share of its own points.
_COSTLY = 0.15


def nearest_enemies(field: Field, block: Block, most: int = _MINDED) -> list[Block]:
    body = field.body(block)
    return sorted(field.enemies(block), key=partial(gap, body))[:most]


def firing_range(field: Field, block: Block) -> int:
    """How far it shoots or casts from where it stands; 0 if it can do neither."""
    weapon = None if field.terrain_of(block).wading else block.troop.weapon
    return max(
        [weapon.range if weapon else 0, *(spell.range for spell in attack_spells(field, block))]
    )


class Survey:
    """Who is ahead, whose fire is stronger, and who is at the objectives."""

    def __init__(self, field: Field, role: Role) -> None:
        self.role, enemy = role, enemy_of(role)
        self.rounds_left = field.last_round - field.round + 1
        #: By id, what a squad's fire destroys in a turn among enemies who advance.
        self.fire: dict[int, float] = {}
        #: The same among enemies who stand still.
        self.standing_fire: dict[int, float] = {}
        edge = self._standing_fire(field, role) - self._standing_fire(field, enemy)
        objectives = field.plan.objectives
        self.holders = [holder(field, at) for at in range(len(objectives))]
        income = sum(
            each.worth[side] * (1 if side == role else -1)
            for each, side in zip(objectives, self.holders, strict=True)
            if side
        )
        own = score(field, role)
        lead = own - score(field, enemy) + (edge + income) * self.rounds_left
        #: Whether it loses if both sides stay as they are.
        self.must_attack = lead <= own * _SAFE_LEAD
        all_ground = sum(each.worth[role] for each in objectives)
        #: Whether it is outshot, and loses even if it gets all the ground.
        self.must_fight = edge < 0 and lead + (all_ground - income) * self.rounds_left < 0
        is_costly = -income * self.rounds_left > own * _COSTLY
        patience = min(self.rounds_left, 2 if is_costly else max(_PATIENCE - field.round, 2))
        #: How much its own losses count, against the enemy's.
        self.caution = patience / _PATIENCE if self.must_attack else 1
        #: Whether its fire gains more than all the ground would give the enemy.
        self.outshoots = edge > sum(each.worth[enemy] for each in objectives)
        #: For each objective, the enemy's life points that are there.
        self.rivals = [sum(b.life for b in holding(field, enemy, each)) for each in objectives]
        #: For each objective, the life points that have been sent there in this phase.
        self.sent = [0] * len(objectives)

    def _standing_fire(self, field: Field, role: Role) -> float:
        """What the side's fire destroys in a turn among enemies who stand still."""
        appraisal, total = Appraisal(field), 0.0
        for block in field.living(role):
            body = field.body(block)
            if body.foes or field.is_carried(block) or not firing_range(field, block):
                continue
            enemies = nearest_enemies(field, block)
            walking = max((appraisal.volley(block, each, "walk") for each in enemies), default=0)
            self.fire[body.id] = self.fire.get(body.id, 0) + walking
            still = max((appraisal.volley(block, each, "creep") for each in enemies), default=0)
            total += still
            self.standing_fire[body.id] = self.standing_fire.get(body.id, 0) + still
        return total
