"""The house rules of a field battle, as they stand in a ruleset."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import Field

from rulesets.army.model.catalogue import Entry
from rulesets.language import N_
from rulesets.values import AnyCase, Count, Handwritten, Id, Positive, Share, Whole, fold_key

Length = Annotated[Positive, Field(le=1000)]
Bonus = Annotated[Whole, Field(ge=-20, le=20)]
Used = Annotated[Literal["melee", "shooting"], AnyCase]

#: Stored rulesets may hold these numbers of an automatic battle, which nothing reads any more.
_RETIRED = ("flank_detour", "flank_share", "stand_off", "nightfall")


class Armies(Handwritten):
    distance: Length = Field(24, title=N_("Distance at the start"))
    impetus: Bonus = Field(2, title=N_("KK for a charge"))
    melee_cover: Bonus = Field(2, title=N_("KK against shots into a melee"))
    crowding: Length = Field(6, title=N_("Most blows for each enemy model"))
    least_crowd: Length = Field(20, title=N_("Blows that always find room"))
    overrun: Length = Field(8, title=N_("Odds that overrun an enemy"))
    nearby: Length = Field(6, title=N_("Distance that counts as near"))
    heavy_losses: Share = Field(Fraction(1, 3), title=N_("Losses that shake a squad"))
    shaken_below: Share = Field(Fraction(1, 4), title=N_("Shaken below"))
    fleeing: Share = Field(Fraction(1, 2), title=N_("Share that flees"))
    mana: Count = Field(1, title=N_("Mana gathered in a round"))
    rest: Share = Field(Fraction(1, 2), title=N_("Share of G that rest gives as mana"))
    house: bool = False

    def most_blows(self, enemies: int) -> int:
        """How many blows of one squad find room against a squad of so many models."""
        return max(self.crowding * enemies, self.least_crowd)

    @classmethod
    def expand_shorthand(cls, data: Any) -> Any:
        if not isinstance(data, Mapping):
            return data
        return {key: value for key, value in data.items() if fold_key(key) not in _RETIRED}


class Boost(Handwritten):
    """What is added to a squad's values for a while."""

    WK: Bonus = Field(0, title="WK")
    KK: Bonus = Field(0, title="KK")
    K: Bonus = Field(0, title="K")
    V: Bonus = Field(0, title="V")
    D: Bonus = Field(0, title="D")
    G: Bonus = Field(0, title="G")


class Feat(Entry):
    """Something that any squad may do whose own value is high enough."""

    needs: Count = Field(0, title=N_("Value needed"))
    boost: Boost = Field(Boost(), title=N_("Boost"))
    house: bool = False


class Manoeuvre(Feat):
    further: Bonus = Field(0, title=N_("Moves further"))
    leaves_melee: bool = Field(False, title=N_("May leave a melee"))


class Reaction(Feat):
    #: `melee` answers a charge.
    against: Used = Field("melee", title=N_("Used against"))
    shoots: bool = Field(False, title=N_("Shoots at the charge"))


class Technique(Feat):
    used_in: Used = Field("melee", title=N_("Used in"))


class _Placed(Entry):
    scenario: Id = Field(title=N_("Scenario"))
    #: From the left edge of the table to the right.
    across: Share = Field(Fraction(1, 2), title=N_("Across the table"))
    #: From the attacker's line to the defender's.
    along: Share = Field(Fraction(1, 2), title=N_("Toward the defender"))


class Ground(_Placed):
    """A place worth holding. Each round it pays a share of an average army's points."""

    radius: Length = Field(6, title=N_("Radius"))
    attacker: Share = Field(Fraction(0), title=N_("Pays the attacker"))
    defender: Share = Field(Fraction(0), title=N_("Pays the defender"))


class FixedPiece(_Placed):
    terrain: Id = Field(title=N_("Terrain"))
    width: Share = Field(Fraction(1, 4), title=N_("Share of the table's width"))
    depth: Length = Field(8, title=N_("Depth"))


class Scenario(Entry):
    rounds: Length = Field(6, title=N_("Last round"))
    break_point: Share = Field(Fraction(3, 10), title=N_("Break point"))
    roll_off: bool = Field(
        True, title=N_("Roll for the first turn"), description=N_("Otherwise the attacker has it.")
    )
    house: bool = False
