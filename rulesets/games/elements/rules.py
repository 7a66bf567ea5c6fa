"""The `rules` section of the ruleset, and the `effects` of its peoples."""

from collections.abc import Mapping
from typing import Annotated, Literal, get_args

from pydantic import Field

from rulesets.army.model.catalogue import Entry
from rulesets.army.model.ruleset import Ruleset
from rulesets.campaign.model.state import Event
from rulesets.campaign.model.victory import Victory
from rulesets.language import N_
from rulesets.values import AnyCase, Count, Handwritten, Id, Positive, Share, Whole

Phase = Literal["ranged", "melee"]
Attitude = Literal["hostile", "unfriendly", "neutral", "friendly", "allied"]
#: What a scout can find out.
Finding = Literal[
    "leader", "attitude", "gold", "hidden_gold", "mana", "presence", "numbers", "troops"
]

GOLD = "gold"
PHASES: tuple[Phase, ...] = get_args(Phase)
ATTITUDES: tuple[Attitude, ...] = get_args(Attitude)
ATTITUDE_TITLES = {
    "hostile": N_("hostile"),
    "unfriendly": N_("unfriendly"),
    "neutral": N_("neutral"),
    "friendly": N_("friendly"),
    "allied": N_("allied"),
}

Few = Annotated[Count, Field(le=1000)]


class Attack(Handwritten):
    value: Count
    phase: Annotated[Phase, AnyCase]
    type: Id | None = None


class Scaling(Handwritten):
    """What scales the attacks of this phase and type. What is absent does not matter."""

    phase: Annotated[Phase, AnyCase] | None = Field(default=None, title=N_("Phase"))
    type: Id | None = Field(default=None, title=N_("Type"))
    percent: Few = Field(title=N_("Per cent"))

    def names(self, attack: Attack) -> bool:
        return self.phase in (None, attack.phase) and self.type in (None, attack.type)


class Spell(Entry):
    needs: Mapping[Id, Count] = Field(default_factory=dict, title=N_("Points needed"))
    mana: Mapping[Id, Count] = Field(default_factory=dict, title=N_("Mana"))
    strike: Count = Field(default=0, title=N_("Damage"))
    ward: Count = Field(default=0, title=N_("Absorbs"))
    toughen: Few = Field(default=0, title=N_("More survivability"))
    own: Scaling | None = Field(default=None, title=N_("Own attacks"))
    enemy: Scaling | None = Field(default=None, title=N_("Enemy attacks"))
    house: bool = False


class ElementsEvent(Event):
    ignored = ("production", "rounds")

    gold: Whole = Field(default=0, title=N_("Gold"))
    mana: Whole = Field(default=0, title=N_("Mana"))
    units: Whole = Field(default=0, title=N_("Units"))


class UsualSpell(Handwritten):
    """The ruling on a proposed spell that the game master starts from."""

    mana: Count = Field(default=0, title=N_("Mana"))
    gold: Count = Field(default=0, title=N_("Gold"))


class ElementsRules(Handwritten):
    character_points: Few = Field(title=N_("Character points"))
    elements: Mapping[Id, Entry] = Field(title=N_("Elements"), min_length=1)
    starting_stock: Mapping[Id, Count] = Field(title=N_("Starting stock"), default_factory=dict)
    starting_army: Mapping[Id, Few] = Field(title=N_("Starting army"), default_factory=dict)
    scouting: tuple[tuple[Annotated[Finding, AnyCase], ...], ...] = Field(title=N_("Scouting"))
    home_scouted: Few = Field(title=N_("Visits of the home province"))
    conquest_scouted: Few = Field(title=N_("Visits of a conquest"))
    inhabited: Share = Field(title=N_("Inhabited provinces"))
    garrison: Mapping[Id, Share] = Field(title=N_("Garrison for each gold"), default_factory=dict)
    leader_names: tuple[str, ...] = Field(title=N_("Names of leaders"), min_length=1)
    first_attitudes: Mapping[Attitude, Few] = Field(title=N_("First attitudes"))
    gift_per_step: Positive = Field(title=N_("Gift for a better attitude"))
    volunteer: Id = Field(title=N_("Unit that events bring"))
    spells: Mapping[Id, Spell] = Field(title=N_("Battle spells"), default_factory=dict)
    mana_limit: Count = Field(title=N_("Most mana of one element"), default=0)
    mana_per_gold: Positive = Field(title=N_("Spare mana for one gold"), default=2)
    usual_spell: UsualSpell = Field(title=N_("Usual ruling on a spell"), default=UsualSpell())
    event_chance: Share = Field(title=N_("Chance of an event"))
    victory: Victory = Field(title=N_("Victory"), default=Victory())
    events: Mapping[Id, ElementsEvent] = Field(title=N_("Events"), default_factory=dict)


class Race(Handwritten):
    cost: Few = Field(default=0, title=N_("Cost in character points"))
    home: Mapping[Id, Few] = Field(default_factory=dict, title=N_("Added to the home province"))


RULES = ElementsRules
PEOPLE_EFFECTS = Race
WORDS = {
    **ATTITUDE_TITLES,
    "leader": N_("Leader"),
    "attitude": N_("Attitude"),
    "gold": N_("Gold"),
    "hidden_gold": N_("Hidden gold"),
    "mana": N_("Mana"),
    "presence": N_("Whether there are troops"),
    "numbers": N_("Number of troops"),
    "troops": N_("Troops by unit"),
}


def rules_of(ruleset: Ruleset) -> ElementsRules:
    return ruleset.remember(ElementsRules, lambda: ElementsRules.model_validate(ruleset.rules))


def race_of(ruleset: Ruleset, people: str | None) -> Race:
    return Race.model_validate(ruleset.people(people).effects)
