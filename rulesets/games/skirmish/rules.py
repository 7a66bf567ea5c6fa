"""The `rules` section of the ruleset, and the `effects` of its gear."""

from fractions import Fraction
from itertools import pairwise
from typing import Annotated, Literal

from pydantic import Field, field_validator

from rulesets.army.ruleset import Ruleset
from rulesets.games.skirmish.hit_table import HitTable
from rulesets.language import N_, _
from rulesets.values import AnyCase, Count, Handwritten, Positive, Share, Whole, Wording

Condition = Literal["disturbed", "dazed", "unconscious"]

D20, D100 = 20, 100


class Edge(Handwritten):
    """Added to the skills of attacking and of defending."""

    offence: Whole = 0
    defence: Whole = 0

    def plus(self, other: "Edge") -> "Edge":
        return Edge(offence=self.offence + other.offence, defence=self.defence + other.defence)


class Grade(Handwritten):
    damage: Whole
    condition: Annotated[Condition, AnyCase] | None = None
    #: Of the victim's full LP, which the wound must take to bring the condition.
    share: Share = Fraction(0)


class Grades(Handwritten):
    light: Grade
    medium: Grade
    heavy: Grade
    critical: Grade

    @property
    def rising(self) -> tuple[Grade, ...]:
        return self.light, self.medium, self.heavy, self.critical


class Fumbles(Handwritten):
    ordinary: Edge
    worst: Edge


class Limb(Handwritten):
    up_to: Positive
    name: Wording
    damage: Whole = 0
    penalty: Edge = Edge()


class Dazed(Handwritten):
    skill: Whole
    initiative: Whole


class HouseRules(Handwritten):
    initiative_die: Annotated[Positive, Field(le=D100)] = Field(title=N_("Initiative die"))
    crowd_bonus: Whole = Field(title=N_("KW for each further attacker"))
    most_rounds: Annotated[Positive, Field(le=10_000)] = Field(title=N_("Rounds to a stalemate"))
    grades: Grades = Field(title=N_("Grades of hit"))
    fumbles: Fumbles = Field(title=N_("Fumbles"))
    limbs: tuple[Limb, ...] = Field(title=N_("Limbs"))
    hit_table: HitTable = Field(title=N_("Hit table"))

    @field_validator("limbs")
    @classmethod
    def _cover_the_die(cls, limbs: tuple[Limb, ...]) -> tuple[Limb, ...]:
        rising = all(before.up_to < after.up_to for before, after in pairwise(limbs))
        if not (limbs and rising and limbs[-1].up_to == D20):
            raise ValueError(_("The rolls must rise from row to row, and end with 20."))
        return limbs

    def limb_at(self, roll: int) -> int:
        """Its position in `limbs`."""
        return next(at for at, limb in enumerate(self.limbs) if limb.up_to >= min(roll, D20))


class SkirmishRules(Handwritten):
    extra_attackers: Annotated[Count, Field(le=100)] = Field(title=N_("Further attackers"))
    dazed: Dazed = Field(title=N_("Dazed"))
    usual_fumble: Count = Field(title=N_("Highest fumble of a spell"))
    house: HouseRules = Field(title=N_("House rules"))


class FeatEffect(Handwritten):
    """A manoeuvre or a spell."""

    spell: bool = False
    #: It is rolled as it is declared, and leaves the round's action free.
    initiative: bool = False
    aim: Annotated[Literal["foe", "friend", "nobody"], AnyCase] = "foe"
    targets: Positive = 1
    #: At each target.
    blows: Annotated[Count, Field(le=20)] = 0
    #: Of a spell's blows, in place of the weapon's.
    damage: Whole = 0
    own: Edge = Edge()
    on_target: Edge = Edge()
    #: It cancels the initiative action that it answers: a spell a spell, a manoeuvre a manoeuvre.
    counters: bool = False
    heals: bool = False
    stills_pain: bool = False


class GearEffects(Handwritten):
    worn: Edge = Edge()
    feat: FeatEffect | None = None


RULES = SkirmishRules
GEAR_EFFECTS = GearEffects


def rules_of(ruleset: Ruleset) -> SkirmishRules:
    return ruleset.remember(RULES, lambda: RULES.model_validate(ruleset.rules))
