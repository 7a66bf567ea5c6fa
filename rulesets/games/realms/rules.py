"""The `rules` section of the ruleset, and the `effects` of its units."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from rulesets.army.model.ruleset import Ruleset
from rulesets.campaign.model.state import Event
from rulesets.campaign.model.victory import Victory
from rulesets.language import N_
from rulesets.values import Count, Handwritten, Id, Positive, Whole

GOLD = "gold"
SEA = "sea"
SPECIAL = "special"

Small = Annotated[Positive, Field(le=1000)]


class Garrison(Handwritten):
    unit: Id = Field(title=N_("Unit"))
    per_production: Positive = Field(title=N_("Production for each"))


class Outnumbering(Handwritten):
    per_cent: Small = Field(title=N_("Per cent more for each +1"), default=50)
    most: Annotated[Count, Field(le=100)] = Field(title=N_("Highest bonus"), default=0)


class RosterRules(Handwritten):
    points_per_gold: Small = Field(title=N_("Points for one gold"))
    starting_points: Count = Field(title=N_("Starting points"))
    garrison_points: Count = Field(title=N_("Garrison points for each production"))
    models_per_berth: Positive = Field(title=N_("Models in one berth"))
    mobility: Small = Field(title=N_("Mobility"))
    fast_mobility: Small = Field(title=N_("Mobility of fast armies"))
    fast_category: Id = Field(title=N_("Fast category"))


class RealmsEvent(Event):
    ignored = ("mana",)

    gold: Whole = Field(default=0, title=N_("Gold"))
    units: Whole = Field(default=0, title=N_("Units"))
    production: Whole = Field(default=0, title=N_("Production"))
    rounds: Count = Field(default=0, title=N_("Rounds"))


class RealmsRules(Handwritten):
    die: Annotated[Small, Field(ge=2)] = Field(title=N_("Sides of the die"))
    single_mobility: Small = Field(title=N_("Mobility of single units"))
    years_per_round: Count = Field(title=N_("Years a round, before the die"))
    exchanges_per_phase: Annotated[Positive, Field(le=20)] = Field(title=N_("Exchanges a phase"))
    most_rounds: Small = Field(title=N_("Rounds until a stalemate"))
    outnumbering: Outnumbering = Field(title=N_("Outnumbering"), default=Outnumbering())
    pinned_below: Count = Field(
        title=N_("Times as many units that are not pinned"),
        description=N_("0: a battle pins any number."),
        default=0,
    )
    singles_occupy: bool = Field(title=N_("Single units stay where they invade"), default=False)
    first_mover_rotates: bool = Field(title=N_("The first move passes on"), default=False)
    army_followers: Count = Field(title=N_("Fewest followers of a general"))
    spy_caught_on: Positive = Field(title=N_("A spy is caught on"))
    gift_per_production: Count = Field(title=N_("A diplomat's gift for each production"))
    first_year: Whole = Field(title=N_("First year"))
    starting_gold: Count = Field(title=N_("Starting gold"))
    starting_army: Mapping[Id, Small] = Field(title=N_("Starting army"), default_factory=dict)
    garrison: Garrison = Field(title=N_("Neutral garrisons"))
    rosters: RosterRules = Field(title=N_("Rosters as armies"))
    victory: Victory = Field(title=N_("Victory"), default=Victory())
    events: Mapping[Id, RealmsEvent] = Field(title=N_("Events"), default_factory=dict)


class Abilities(Handwritten):
    against: Mapping[Id, Whole] = Field(
        default_factory=dict,
        title=N_("Bonus against"),
        description=N_("Added to the combat value, by the enemy's category."),
    )
    defending: Whole = Field(default=0, title=N_("Bonus when defending"))
    carries: Count = Field(default=0, title=N_("Berths"))
    leads: bool = Field(default=False, title=N_("Leads an army"))
    commands: Annotated[Count, Field(le=100)] = Field(
        default=0,
        title=N_("Bonus for its side"),
        description=N_("Added to the combat value of all units. Only the best counts."),
    )
    #: Some roll must fail, or a battle might never end.
    heals: Annotated[Positive, Field(ge=2)] | None = Field(
        default=None, title=N_("Heals on"), description=N_("The least roll that works.")
    )
    sways: Positive | None = Field(
        default=None, title=N_("Wins a province on"), description=N_("The least roll that works.")
    )
    spies: Annotated[Count, Field(le=10)] = Field(
        default=0, title=N_("Spying range"), description=N_("How many provinces far it sees.")
    )


RULES = RealmsRules
UNIT_EFFECTS = Abilities


def rules_of(ruleset: Ruleset) -> RealmsRules:
    return ruleset.remember(RealmsRules, lambda: RealmsRules.model_validate(ruleset.rules))


def abilities(ruleset: Ruleset) -> Mapping[str, Abilities]:
    """The abilities of each unit."""
    return ruleset.remember(
        Abilities,
        lambda: {key: Abilities.model_validate(u.effects) for key, u in ruleset.units.items()},
    )
