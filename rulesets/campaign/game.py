"""How a game plugs its campaigns in: its module `campaign` holds `GAME`, a `CampaignGame`."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic

from rulesets.army.model.roster import Squad
from rulesets.atlas.model.parts import FieldValue
from rulesets.campaign.forms import CampaignTable, Destination, Form, Phase, Task
from rulesets.campaign.model.rulebook import Rulebook
from rulesets.campaign.model.state import Force, Player, Tally
from rulesets.campaign.model.world import S, World, WorldDraft
from rulesets.campaign.orders.order import Order
from rulesets.forms import Input

Values = Mapping[str, Any]


class CampaignGame(ABC, Generic[S]):
    state_model: type[S]
    #: Its own kinds of order.
    orders: ClassVar[Sequence[type[Order]]]
    #: For its own kinds of chronicle entry, marked with `N_`.
    sentences: ClassVar[Mapping[str, str]]
    #: What it calls units that are in no army, marked with `N_`.
    loose_title: ClassVar[str]
    #: Whether another game's rosters can be its armies.
    takes_rosters: ClassVar[bool] = False
    #: How many provinces each player starts with, and whether that is a rule.
    starting_lands: ClassVar[int]
    starting_lands_fixed: ClassVar[bool] = False
    #: The phase in which battles are fought.
    battle_phase: ClassVar[str]
    #: The rounds of a battle with its own units that one such phase holds. `None`: all.
    battle_rounds: ClassVar[int | None] = None
    #: Whether players must find out the values of provinces, also those that are not secret.
    discovers_fields: ClassVar[bool] = False
    #: Why the public map shows no owners, if it does not, marked with `N_`.
    public_caption: ClassVar[str] = ""
    #: The numbers of an `Event` that it uses.
    event_numbers: ClassVar[Sequence[str]]

    # Words

    @abstractmethod
    def phases(self) -> Sequence[Phase]: ...

    @abstractmethod
    def resources(self, book: Rulebook) -> Mapping[str, str]:
        """Titles, by their keys in a stock."""

    @abstractmethod
    def terms(self, book: Rulebook) -> Mapping[str, str]:
        """Titles, by the `term` of a chronicle entry."""

    def exchange_rate(self, book: Rulebook) -> int:
        """What one point of its own catalogue is in the treasury."""
        return 1

    # Founding

    def campaign_inputs(self, book: Rulebook) -> Sequence[Input]:
        return ()

    @abstractmethod
    def player_inputs(self, book: Rulebook, position: int) -> Sequence[Input]: ...

    @abstractmethod
    def seat_player(self, draft: WorldDraft[S], player: Player, values: Values) -> None:
        """The player has an empty seat and their lands. `values` answer `player_inputs`."""

    @abstractmethod
    def begin(self, draft: WorldDraft[S], values: Values) -> None:
        """Opens the first round. `values` answer `campaign_inputs`."""

    # Play

    @abstractmethod
    def end_turn(self, draft: WorldDraft[S], player: Player) -> None: ...

    @abstractmethod
    def end_phase(self, draft: WorldDraft[S]) -> None: ...

    @abstractmethod
    def carry_on(self, draft: WorldDraft[S]) -> None:
        """After an answer, a battle or an override: plays on until someone must act."""

    @abstractmethod
    def incomes(self, world: World[S]) -> Mapping[Player, Tally]: ...

    @abstractmethod
    def disturbed(self, draft: WorldDraft[S], province: int) -> None:
        """Its owner or its forces were changed from outside the rules."""

    def leave_phase(self, state: S) -> S:
        """Without what holds for one phase only. The game master is setting another."""
        return state

    def remapped(self, state: S, parents: Mapping[int, int]) -> S:
        """`parents`: for each new province, the one that it was cut from."""
        return state

    @abstractmethod
    def players_named(self, state: S) -> Iterable[Player | None]:
        """Those in its own fields, so that a file can be checked."""

    # Battles

    @abstractmethod
    def sides(self, world: World[S], province: int) -> Sequence[Sequence[Force]]:
        """Of the battle that is noted there, the attacker first."""

    def fights(self, world: World[S], province: int, force: Force, squad: Squad) -> bool:
        return True

    def situation(self, world: World[S], side: Sequence[Force]) -> Mapping[str, Any]:
        """The settings of one side in the battle file."""
        return {}

    @abstractmethod
    def after_battle(self, draft: WorldDraft[S], province: int, beaten: Collection[Force]) -> None:
        """The losses are taken. What is left of the `beaten` forces must leave the field."""

    # Fog. From `known` on, the world holds only what `viewer` knows; `None` is the game master.
    # The viewer may be the `ONLOOKER`, who has no seat.

    @abstractmethod
    def known(self, world: World[S], viewer: Player) -> S:
        """A state that is built from the player's knowledge alone."""

    @abstractmethod
    def known_fields(
        self, world: World[S], viewer: Player
    ) -> Mapping[int, Mapping[str, FieldValue]] | None:
        """The provinces' values that the player has discovered. `None`: all are public."""

    @abstractmethod
    def in_sight(self, world: World[S], viewer: Player) -> Collection[int]:
        """The provinces of which the player knows more than the map shows."""

    def date(self, world: World[S]) -> str:
        return ""

    @abstractmethod
    def tasks(self, world: World[S], players: Sequence[Player]) -> Iterable[Task]:
        """For these players, who may act now."""

    @abstractmethod
    def forms(self, world: World[S], player: Player, province: int | None) -> Iterable[Form]:
        """Those about the province, or else the general ones. The view drops the untimely."""

    @abstractmethod
    def overrides(self, world: World[S], province: int | None) -> Iterable[Form]: ...

    @abstractmethod
    def tables(self, world: World[S], viewer: Player | None) -> Iterable[CampaignTable]: ...

    @abstractmethod
    def details(self, world: World[S], viewer: Player | None, province: int) -> Iterable[str]: ...

    @abstractmethod
    def why_stuck(self, world: World[S], province: int, force: Force) -> str:
        """Why the force cannot march now. Empty if it can."""

    @abstractmethod
    def reach(
        self, world: World[S], key: str, units: Tally | None, hostile: bool
    ) -> Mapping[int, Destination]: ...

    @abstractmethod
    def why_not(
        self, world: World[S], key: str, target: int, units: Tally | None, hostile: bool
    ) -> str:
        """For a province that is not in `reach`."""

    @abstractmethod
    def march_form(self, world: World[S], key: str, target: int | None) -> Form:
        """Without a target, it asks for one."""

    @abstractmethod
    def encounter(
        self, world: World[S], key: str, target: int, units: Tally | None
    ) -> tuple[Sequence[Force], Sequence[Force]]:
        """Who would attack and who would defend, if the force marched there as an enemy."""
