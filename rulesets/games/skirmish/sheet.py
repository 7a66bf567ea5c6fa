"""A fighter's values, manoeuvres and spells, as the rules read them."""

from collections.abc import Mapping
from dataclasses import dataclass

from rulesets.army.model.gear import Outfit
from rulesets.army.model.ruleset import Ruleset
from rulesets.battle.encounter.figures import number_of
from rulesets.battle.engagement import Engagement
from rulesets.battle.state import Role
from rulesets.games.skirmish.rules import FeatEffect, GearEffects
from rulesets.values import Wording


@dataclass(frozen=True)
class Feat:
    id: str
    name: Wording
    text: Wording
    effect: FeatEffect


@dataclass(frozen=True)
class Sheet:
    skill: int
    offence: int
    defence: int
    damage: int
    armour: int
    fumble: int
    life: int
    initiative: int
    magic: int
    rerolls: int
    feats: Mapping[str, Feat]

    @property
    def battle_spell(self) -> Feat | None:
        """Its first spell of one plain blow, if it casts better than it strikes."""
        spells = (feat for feat in self.feats.values() if feat.effect.spell)
        plain = (
            s for s in spells if s.effect == FeatEffect(spell=True, blows=1, damage=s.effect.damage)
        )
        return next(plain, None) if self.magic > self.offence else None


def sheet_of(engagement: Engagement, side: Role, squad: int) -> Sheet:
    force = engagement.force(side)
    outfit = force.outfits[squad]
    # The ruleset keeps its outfits alive, so their identity is a safe key.
    return force.ruleset.remember((Sheet, id(outfit)), lambda: _sheet(outfit, force.ruleset))


def _sheet(outfit: Outfit, ruleset: Ruleset) -> Sheet:
    def number(key: str, otherwise: int = 0) -> int:
        return number_of(key, outfit, ruleset, otherwise=otherwise)

    effects = {i: GearEffects.model_validate(ruleset.gear[i].effects) for i in outfit.worn}
    skill = number("KG")
    return Sheet(
        skill=skill,
        offence=number("OG", skill) + sum(effect.worn.offence for effect in effects.values()),
        defence=number("DG", skill) + sum(effect.worn.defence for effect in effects.values()),
        damage=number("damage"),
        armour=max(0, number("armour")),
        fumble=max(0, number("fumble")),
        life=max(1, number("LP")),
        initiative=number("initiative"),
        magic=number("magic"),
        rerolls=max(0, number("rerolls")),
        feats={
            item: Feat(item, ruleset.gear[item].name, ruleset.gear[item].text, effect.feat)
            for item, effect in effects.items()
            if effect.feat
        },
    )
