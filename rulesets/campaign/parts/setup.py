"""How a game sets a campaign up, and keeps it consistent when it is changed from outside."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from rulesets.army.model.ruleset import Ruleset
from rulesets.campaign.model.rulebook import Rulebook
from rulesets.campaign.model.state import Force, Player
from rulesets.campaign.model.world import S, WorldDraft
from rulesets.campaign.parts.battles import drop_ended_battle
from rulesets.forms import Input

Values = Mapping[str, Any]


@dataclass(frozen=True)
class Founding(Generic[S]):
    """The questions of a new campaign, and what their answers put on the map."""

    campaign_inputs: Callable[[Rulebook], Sequence[Input]] = lambda _book: ()
    #: For the player at that position.
    player_inputs: Callable[[Rulebook, int], Sequence[Input]] = lambda _book, _position: ()
    #: Equips a player who has an empty seat and their lands, by the answers to `player_inputs`.
    seat_player: Callable[[WorldDraft[S], Player, Values], None] = lambda *_any: None
    #: Sets up the rest of the world, by the answers to `campaign_inputs`.
    populate: Callable[[WorldDraft[S], Values], None] = lambda *_any: None
    #: Asks for keys of the ruleset's `rules`, such as `a/b`. Changed ones are kept as home-brew.
    rule_inputs: Callable[[Ruleset], Sequence[Input]] = lambda _ruleset: ()


@dataclass(frozen=True)
class Consistency(Generic[S]):
    """Keeps the game's own state right under overrides, map edits and damaged files."""

    #: Puts a province in order whose owner or forces were changed.
    disturbed: Callable[[WorldDraft[S], int], None] = drop_ended_battle
    #: Drops what holds for one phase only, when the game master sets another.
    leave_phase: Callable[[S], S] = lambda state: state
    #: Fills in new provinces. It is told which one each was cut from.
    remapped: Callable[[S, Mapping[int, int]], S] = lambda state, _parents: state
    #: The players in the state's own fields, so that a file can be checked.
    players_named: Callable[[S], Iterable[Player | None]] = lambda _state: ()
    #: A force that a ruling moves or gives away, without the march or muster that it was on.
    halted: Callable[[Force], Force] = lambda force: (
        force if force.duty == "army" else Force(owner=force.owner, squads=force.squads)
    )
    #: Ends what binds the others to a player who leaves.
    vacated: Callable[[S, Player], S] = lambda state, _player: state
