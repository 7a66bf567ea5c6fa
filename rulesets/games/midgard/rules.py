"""The `rules` section of the ruleset, and the `effects` of its gear."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field, field_validator

from rulesets.army.catalogue import Entry
from rulesets.army.ruleset import Ruleset
from rulesets.dice.expression import WrittenExpression
from rulesets.language import N_, _
from rulesets.values import AnyCase, Count, Handwritten, Id, Positive, Share, Whole

Resistance = Literal["mental", "bodily", "physical"]

#: The conditions that the mechanics bring about themselves.
OWN_CONDITIONS = ("exhausted", "kneeling", "prone", "grappling", "dodging", "disengaged", "covered")
#: Squares along one edge.
LONGEST_EDGE = 300


class Condition(Entry):
    #: Added to every attack, to melee attacks, to its defence, and to shots at it.
    attack: Whole = 0
    melee: Whole = 0
    defence: Whole = 0
    shot_at: Whole = 0
    movement: Share = Fraction(1)
    crawls: bool = False
    defenceless: bool = False
    #: It neither moves nor acts.
    helpless: bool = False
    #: It has no zone of control.
    unfit: bool = False
    ends_when_hit: bool = False


Edge = Annotated[Positive, Field(le=LONGEST_EDGE)]


class HouseRules(Handwritten):
    charge_damage: Whole = Field(title=N_("Damage of a charge"))
    trip_attack: Whole = Field(title=N_("Attack when tripping"))
    bare_hands: WrittenExpression = Field(title=N_("Damage of bare hands"))
    most_attackers: Annotated[Positive, Field(le=100)] = Field(title=N_("Most attackers on one"))
    most_rounds: Annotated[Positive, Field(le=10_000)] = Field(title=N_("Rounds to a stalemate"))
    grid: tuple[Edge, Edge] = Field(title=N_("Size of the grid"))
    conditions: Mapping[Id, Condition] = Field(title=N_("Conditions"))

    @field_validator("conditions")
    @classmethod
    def _has_the_own(cls, conditions: Mapping[str, Condition]) -> Mapping[str, Condition]:
        if missing := [key for key in OWN_CONDITIONS if key not in conditions]:
            raise ValueError(_("The key “{key}” is missing.").format(key=missing[0]))
        return conditions


class MidgardRules(Handwritten):
    success: Whole = Field(title=N_("A success roll must reach"))
    least_tactics: Whole = Field(title=N_("Everybody's tactics"))
    charge_squares: Positive = Field(title=N_("Squares for a charge"))
    step_squares: Count = Field(title=N_("Squares before a long action"))
    house: HouseRules = Field(title=N_("House rules"))


class WeaponEffect(Handwritten):
    #: Absent: this is the main weapon, and the sheet gives its damage.
    damage: WrittenExpression | None = None
    attack: Whole = 0
    two_handed: bool = False
    #: A long spear or polearm, which profits from a charge.
    long: bool = False
    #: Of use in a grapple.
    small: bool = False
    #: In squares. Only a missile weapon has one.
    range: Count = 0
    shots: Count = 0


class SpellEffect(Handwritten):
    cost: Count = 0
    #: The castings that the materials last for. Absent: it needs none.
    materials: Count | None = None
    #: The casting time. With 1 it works in the round that it is announced in.
    rounds: Positive = 1
    range: Count = 1
    friendly: bool = False
    resistance: Annotated[Resistance, AnyCase] | None = None
    damage: WrittenExpression | None = None
    #: Armour does not help.
    pierces: bool = False
    #: The share of the damage that a victim who resists still loses, as AP.
    resisted: Share = Fraction(0)
    heals: WrittenExpression | None = None
    condition: Id | None = None
    #: In rounds.
    lasts: Positive = 1


class GearEffects(Handwritten):
    weapon: WeaponEffect | None = None
    spell: SpellEffect | None = None


RULES = MidgardRules
GEAR_EFFECTS = GearEffects


def rules_of(ruleset: Ruleset) -> MidgardRules:
    return ruleset.remember(RULES, lambda: RULES.model_validate(ruleset.rules))
