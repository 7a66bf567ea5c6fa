"""How a game plugs its campaigns in: its module `campaign` holds `GAME`, a `CampaignGame`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from rulesets.campaign.model.state import Event, State
from rulesets.language import N_


@dataclass(frozen=True)
class Phase:
    id: str
    title: str
    hint: str
    acts: Literal["together", "in_turn", "game_master"]
    #: Names the game master's step that ends it, if it has a name of its own.
    ending: str = ""


@dataclass(frozen=True, kw_only=True)
class CampaignGame:
    """What a game's campaigns consist of. How they are played is in its `parts`."""

    #: Returns those of one round, in their order and in the user's language.
    phases: Callable[[], Sequence[Phase]]
    #: An `Economy`, and the classes of `rulesets.campaign.parts`. What is left out has defaults.
    parts: Sequence[object] = ()
    state_model: type[State] = State
    event_model: type[Event] = Event
    has_events: bool = True
    #: The key of the resource that pays for units.
    currency: str = "points"
    #: What it calls units that are in no army, marked with `N_`.
    loose_title: str = N_("Troops")
    #: Whether another game's rosters can be its armies. Its `Fog` must hide their secret gear.
    takes_rosters: bool = False
    #: How many provinces each player starts with, and whether that is a rule.
    starting_lands: int = 1
    starting_lands_fixed: bool = False
