"""The odds' tactic, played in many fights at once."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from rulesets.battle.encounter.simulation import Clashes, Simulation, in_turn
from rulesets.battle.engagement import Engagement
from rulesets.battle.odds import Integers
from rulesets.games.midgard.arena import materials_left, shield_beside, shots_left, weapon_of
from rulesets.games.midgard.rolls import D20, hit_of, losses
from rulesets.games.midgard.rules import Resistance, rules_of
from rulesets.games.midgard.sheet import sheet_of
from rulesets.games.midgard.state import Fighter
from rulesets.games.midgard.tactics import battle_spell, melee_weapon, pierces
from rulesets.values import LARGEST_NUMBER

#: A figure's means of attack: a missile weapon in hand, its melee weapon, its battle spell.
SHOT, BLOW, SPELL = range(3)
#: What a victim rolls with; `None` is no roll.
_DEFENCES: tuple[str | Resistance | None, ...] = (None, "defence", "mental", "bodily", "physical")


def _values_of(engagement: Engagement, fighter: Fighter) -> Mapping[str, Any]:
    """The fighter's values for the simulation. A list has an entry for each means of attack."""
    rules, sheet = rules_of(engagement.ruleset), sheet_of(engagement, fighter.side, fighter.squad)
    held, spell = weapon_of(fighter, sheet), battle_spell(sheet)
    melee = melee_weapon(fighter, sheet) if held.shoots else held
    effect = spell.effect if spell else None
    damages = held.damage, melee.damage, (effect and effect.damage) or melee.damage
    share = effect.resisted if effect else Fraction(0)
    castings = materials_left(fighter, spell) if spell else 0
    return {
        "LP": fighter.LP,
        "AP": fighter.AP,
        "armour": sheet["armour"],
        "pierces": pierces(sheet, rules),
        "agility": sheet["agility"],
        "tactics": max(sheet["tactics"], rules.least_tactics),
        "defences": [sheet[key] if key else 0 for key in _DEFENCES],
        "holds": SHOT if held.shoots else BLOW,
        "shots": shots_left(fighter, held),
        "castings": LARGEST_NUMBER if castings is None else castings,
        "cost": effect.cost if effect else 0,
        "shield": [shield_beside(held, sheet), shield_beside(melee, sheet), 0],
        "skill": [held.skill, melee.skill, sheet["magic"]],
        "against": [0, 1, _DEFENCES.index(effect.resistance if effect else None)],
        "armour_helps": [1, 1, not (effect and effect.pierces)],
        "count": [damage.count for damage in damages],
        "sides": [damage.sides for damage in damages],
        "constant": [damage.constant for damage in damages],
        "light_parts": [1, 1, share.numerator],
        "light_whole": [1, 1, share.denominator],
    }


class MidgardSimulation(Simulation):
    values_of = staticmethod(_values_of)

    @staticmethod
    def most_attackers(engagement: Engagement) -> int:
        return rules_of(engagement.ruleset).house.most_attackers

    @staticmethod
    def most_rounds(engagement: Engagement) -> int:
        return rules_of(engagement.ruleset).house.most_rounds

    def set_up(self) -> None:
        self._rules = rules_of(self.engagement.ruleset)
        self._stamina, self._holds = self.changing("AP"), self.changing("holds")
        self._shots, self._castings = self.changing("shots"), self.changing("castings")
        self._slowness = np.unique(-self.values["agility"], return_inverse=True)[1]
        #: Whether a foe is as agile, so that the initiative decides between them.
        attackers, defenders = np.split(self._slowness, [self.split])
        self._tied = np.isin(self._slowness, np.intersect1d(attackers, defenders))

    def play_round(self, runs: Integers, clashes: Clashes) -> None:
        attacker_won = self._initiative(runs)
        own, foe, actor, target = clashes.own, clashes.foe, clashes.actor, clashes.target
        cost = self.values["cost"][actor]
        casts = (self._castings[own] > 0) & (self._stamina[own] > cost)
        self._stamina[own] -= casts * cost
        self._castings[own] -= casts
        lost_initiative = attacker_won[clashes.run] != (actor < self.split)
        lost_initiative &= self._tied[actor]
        # Those with equal precedence are comrades with different targets, so they can go together.
        precedence = (
            2 * self._slowness[actor] + lost_initiative
        ) * self._rules.house.most_attackers
        for turn in in_turn(precedence + clashes.place):
            turn = turn[self.life[own[turn]] > 0]
            if not len(turn):
                continue
            means = np.where(casts[turn], SPELL, self._holds[own[turn]])
            empty = (means == SHOT) & (self._shots[own[turn]] == 0)
            self._holds[own[turn[empty]]] = BLOW
            attacks = ~empty & (self.life[foe[turn]] > 0)
            turn = turn[attacks]
            self._attack(own[turn], foe[turn], actor[turn], target[turn], means[attacks])

    def _initiative(self, runs: Integers) -> Integers:
        attacker, defender = self.best(runs, "tactics")
        lead, tied = np.zeros(len(runs), dtype=np.int64), np.arange(len(runs))
        while len(tied):
            rolled = self.die(D20, len(tied)) - self.die(D20, len(tied))
            lead[tied] = attacker[tied] - defender[tied] + rolled
            tied = tied[lead[tied] == 0]
        won = np.zeros(self.runs, dtype=np.int64)
        won[runs] = lead > 0
        return won

    def _attack(
        self, own: Integers, foe: Integers, actor: Integers, target: Integers, means: Integers
    ) -> None:
        entries = actor * (SPELL + 1) + means

        def of_means(key: str) -> Integers:
            return self.values[key].take(entries)

        count, tired = len(own), self._rules.house.conditions["exhausted"]
        shoots, strikes = means == SHOT, means == BLOW
        own_tired, foe_tired = self._stamina[own] == 0, self._stamina[foe] == 0
        self._shots[own] -= shoots
        attack = self.die(D20, count) + of_means("skill") + foe_tired * shoots * tired.shot_at
        attack += own_tired * ((shoots | strikes) * tired.attack + strikes * tired.melee)
        against = of_means("against")
        defence = self.die(D20, count) + self.values["defences"][target, against]
        defence += foe_tired * strikes * tired.defence
        defends = (against > 0) & ~(foe_tired & strikes & tired.defenceless)
        hit = hit_of(attack, defence, defends, self._rules.success)

        dice, sides, damage = of_means("count"), of_means("sides"), of_means("constant")
        for nth in range(dice.max(initial=0)):
            damage += (nth < dice) * (1 + (self.generator.random(count) * sides).astype(np.int64))
        life, stamina = losses(
            hit,
            damage,
            self.values["armour"][target] * of_means("armour_helps"),
            self.values["shield"][target, self._holds[foe]] * strikes,
            damage * of_means("light_parts") // of_means("light_whole"),
        )
        self.life[foe] -= life
        self._stamina[foe] = np.maximum(0, self._stamina[foe] - stamina)
