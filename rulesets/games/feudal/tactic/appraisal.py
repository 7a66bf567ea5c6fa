"""What shots, blows and boosts are expected to be worth, in points."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

from rulesets.games.feudal.chances import Values, reaching, strike
from rulesets.games.feudal.field.plan import Plan
from rulesets.games.feudal.field.state import Block, Field
from rulesets.games.feudal.troops import Spell

#: Kind, striker, target, whether the blow is returned, and the target's bonus.
_Roll = tuple[str, Values, Values, bool, int]
_CHANCES: WeakKeyDictionary[Plan, dict[_Roll, float]] = WeakKeyDictionary()
#: Both squads' values, whether the first one charges, and the bonus of its target.
_Melee = tuple[Values, Values, bool, int]
_MELEES: WeakKeyDictionary[Plan, dict[_Melee, tuple[float, float]]] = WeakKeyDictionary()
#: A point of D is worth this share of a squad in a round.
_STEADINESS = 0.004


class Exchange(NamedTuple):
    """The points that a squad destroys and loses in a round of melee."""

    dealt: float
    taken: float


def points_of(block: Block) -> float:
    return block.models * block.price


def life_price(block: Block) -> float:
    """What one of its life points is worth. Even a free model is worth felling."""
    return max(block.price, 1) / block.troop.lp


def shoots_flame(block: Block) -> bool:
    weapon = block.troop.weapon
    return bool(weapon and weapon.flame) or any(spell.flame for spell in block.troop.spells)


def attack_spells(field: Field, block: Block) -> list[Spell]:
    """Those that it can cast. The enemy's mana is not counted, since secret spells use it too."""
    mana = block.mana if block.role == field.active else block.troop.values.g
    return [spell for spell in block.troop.spells if spell.kind == "attack" and spell.mana <= mana]


class Appraisal:
    """Rough expectations on one field. They leave reactions and techniques out."""

    def __init__(self, field: Field) -> None:
        self.field = field
        self._known = _CHANCES.setdefault(field.plan, {})
        self._melees = _MELEES.setdefault(field.plan, {})

    def _wounds(self, roll: _Roll, count: int) -> float:
        if (chance := self._known.get(roll)) is None:
            kind, own, foe, returning, bonus = roll
            made = strike(self.field.plan.tables, kind, own, foe, returning=returning, bonus=bonus)
            chance = self._known[roll] = made.chance
        return count * chance

    def _unsaved(self, wounds: float, target: Block) -> float:
        if not target.troop.mounted and (save := self.field.terrain_of(target).save):
            return wounds * (1 - reaching(save))
        return wounds

    def _points(self, wounds: float, target: Block) -> float:
        return min(self._unsaved(wounds, target), target.life) * life_price(target)

    def _cover(self, target: Block, pace: str) -> int:
        field = self.field
        return field.rules.armies.melee_cover if target.foes else field.plan.paces[pace].bonus

    def wounds_of_each(self, block: Block, spell: Spell | None, target: Block) -> float:
        """The wounds that one model's bolts cause or, without a spell, its shots."""
        weapon = block.troop.weapon
        count = spell.bolts if spell else weapon.shots if weapon else 0
        kind, cover = "spells" if spell else "shooting", self._cover(target, target.pace)
        roll = (kind, block.values, target.values, False, cover)
        return self._unsaved(self._wounds(roll, count), target)

    def shots(self, block: Block, own: Values, target: Block, foe: Values, pace: str) -> float:
        weapon = block.troop.weapon
        if weapon is None or self.field.terrain_of(block).wading:
            return 0
        roll = ("shooting", own, foe, False, self._cover(target, pace))
        return self._points(self._wounds(roll, block.models * weapon.shots), target)

    def bolts(self, block: Block, own: Values, spell: Spell, target: Block, pace: str) -> float:
        roll = ("spells", own, target.values, False, self._cover(target, pace))
        return self._points(self._wounds(roll, block.models * spell.bolts), target)

    def volley(
        self, block: Block, target: Block, pace: str = "", own: Values | None = None
    ) -> float:
        """A turn's shots and bolts at a target that moves at this pace, whatever the range."""
        own, pace = own or block.values, pace or target.pace
        worth = self.shots(block, own, target, target.values, pace) if block.troop.weapon else 0
        best = 0.0
        for spell in attack_spells(self.field, block) if block.troop.spells else ():
            best = max(best, self.bolts(block, own, spell, target, pace))
        return worth + best

    def exchange(
        self,
        block: Block,
        target: Block,
        own: Values | None = None,
        pace: str = "",
        share: float = 1,
    ) -> Exchange:
        """The squad's own attack, on a target that moves at this pace, and then the target's.

        `share` is the part of the target's blows that friends leave to it.
        """
        is_charge = target.id not in block.foes
        is_free = is_charge and not target.foes
        bonus = self.field.plan.paces[pace or target.pace].bonus if is_free else 0
        melee = own or block.values, target.values, is_charge, bonus
        if (chances := self._melees.get(melee)) is None:
            chances = self._melees[melee] = self._melee_chances(*melee)
        most = self.field.rules.armies.most_blows
        dealt = chances[0] * min(block.troop.blows(block.models), most(target.models))
        taken = chances[1] * min(target.troop.blows(target.models) * share, most(block.models))
        return Exchange(self._points(dealt, target), self._points(taken, block))

    def _melee_chances(
        self, own: Values, foe: Values, is_charge: bool, bonus: int
    ) -> tuple[float, float]:
        """The wounds that one model of each squad causes in both turns of a round."""
        impetus = Values(kk=(self.field.rules.armies.impetus, 0))
        attacking = own.plus(impetus) if is_charge else own
        blows = ("melee", attacking, foe, False, bonus), ("melee", own, foe, True, 0)
        answers = ("melee", foe, attacking, True, 0), ("melee", foe, own, False, 0)
        return sum(self._wounds(b, 1) for b in blows), sum(self._wounds(a, 1) for a in answers)

    def boost(self, block: Block, boost: Values, enemy: Block) -> float:
        """What a round with this boost gains against one enemy."""
        boosted = block.values.plus(boost)
        plain, better = self.exchange(block, enemy), self.exchange(block, enemy, boosted)
        in_melee = (better.dealt - plain.dealt) + (plain.taken - better.taken)
        steadier = boost.d * _STEADINESS * points_of(block)
        if block.foes:
            return in_melee + steadier
        fire = self.volley(block, enemy, own=boosted) - self.volley(block, enemy)
        cover = self.shots(enemy, enemy.values, block, block.values, block.pace)
        cover -= self.shots(enemy, enemy.values, block, boosted, block.pace)
        return in_melee / 2 + steadier + fire + cover
