"""The `rules` section of the ruleset, and the `effects` of its gear."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field, field_validator

from rulesets.army.model.catalogue import Entry
from rulesets.army.model.ruleset import Ruleset
from rulesets.dice.expression import WrittenExpression
from rulesets.language import N_, _
from rulesets.values import AnyCase, Count, Handwritten, Id, Positive, Share, Whole

Resistance = Literal["mental", "bodily", "physical"]

#: The conditions that the mechanics bring about themselves.
OWN_CONDITIONS = ("exhausted", "kneeling", "prone", "grappling", "dodging", "disengaged", "covered")
#: Squares along one edge.
LONGEST_EDGE = 300


class Condition(Entry):
    attack: Whole = Field(default=0, title=N_("Added to attacks"))
    melee: Whole = Field(default=0, title=N_("Added to melee attacks"))
    defence: Whole = Field(default=0, title=N_("Added to defence"))
    shot_at: Whole = Field(default=0, title=N_("Added to shots at it"))
    movement: Share = Field(default=Fraction(1), title=N_("Share of movement"))
    crawls: bool = Field(default=False, title=N_("Crawls"))
    defenceless: bool = Field(default=False, title=N_("Defenceless"))
    helpless: bool = Field(
        default=False, title=N_("Helpless"), description=N_("It neither moves nor acts.")
    )
    unfit: bool = Field(
        default=False, title=N_("Unfit"), description=N_("It has no zone of control.")
    )
    ends_when_hit: bool = Field(default=False, title=N_("Ends when hit"))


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
    damage: WrittenExpression | None = Field(
        default=None,
        title=N_("Damage"),
        description=N_("Empty for the main weapon, whose damage is on the sheet."),
    )
    attack: Whole = Field(default=0, title=N_("Attack"))
    two_handed: bool = Field(default=False, title=N_("Two-handed"))
    long: bool = Field(
        default=False,
        title=N_("Long"),
        description=N_("A long spear or polearm profits from a charge."),
    )
    small: bool = Field(
        default=False, title=N_("Small"), description=N_("It can be used in a grapple.")
    )
    range: Count = Field(
        default=0, title=N_("Range"), description=N_("In squares. Only a missile weapon has one.")
    )
    shots: Count = Field(default=0, title=N_("Shots"))


class SpellEffect(Handwritten):
    cost: Count = Field(default=0, title=N_("Cost in AP"))
    materials: Count | None = Field(
        default=None,
        title=N_("Materials"),
        description=N_("The castings that they last for. Empty if it needs none."),
    )
    rounds: Positive = Field(
        default=1,
        title=N_("Casting time"),
        description=N_("In rounds. With 1, it works in the round of its announcement."),
    )
    range: Count = Field(default=1, title=N_("Range"))
    friendly: bool = Field(default=False, title=N_("For friends"))
    resistance: Annotated[Resistance, AnyCase] | None = Field(default=None, title=N_("Resistance"))
    damage: WrittenExpression | None = Field(default=None, title=N_("Damage"))
    pierces: bool = Field(default=False, title=N_("Pierces armour"))
    resisted: Share = Field(
        default=Fraction(0),
        title=N_("If resisted"),
        description=N_("The share of the damage that is still lost, as AP."),
    )
    heals: WrittenExpression | None = Field(default=None, title=N_("Heals"))
    condition: Id | None = Field(default=None, title=N_("Condition"))
    lasts: Positive = Field(default=1, title=N_("Lasts"), description=N_("In rounds."))


class GearEffects(Handwritten):
    weapon: WeaponEffect | None = Field(default=None, title=N_("Weapon"))
    spell: SpellEffect | None = Field(default=None, title=N_("Spell"))


RULES = MidgardRules
GEAR_EFFECTS = GearEffects


def rules_of(ruleset: Ruleset) -> MidgardRules:
    return ruleset.remember(RULES, lambda: RULES.model_validate(ruleset.rules))
