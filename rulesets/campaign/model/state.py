"""Where a campaign stands, and how its squads are counted, divided and joined.

A game adds its own fields in a subclass of `State`.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Annotated, Any, ClassVar, Final, Literal, TypeAlias, TypeVar

from pydantic import Field, GetCoreSchemaHandler, GetPydanticSchema
from pydantic_core import core_schema

from rulesets.army.model.catalogue import Entry, GameData
from rulesets.army.model.roster import Squad, within_limits
from rulesets.atlas.model.register import Register
from rulesets.battle.state import Fight
from rulesets.campaign.model.victory import Ending, Victory
from rulesets.language import N_
from rulesets.values import Count, Frozen, Positive, fold_key

V = TypeVar("V")

#: The id of an owner on the map. As the owner of troops or land, `None` is neutral.
Player: TypeAlias = int
#: As a viewer, as the sender of an order, and as the one who must answer a question.
GAME_MASTER: Final = None
#: As a viewer: the public, who holds no land and knows only what all players know.
ONLOOKER: Player = -1
#: How well the computer plays a seat.
Level: TypeAlias = Literal["easy", "hard"]
#: How many of each unit, or of each resource.
Tally: TypeAlias = Mapping[str, int]
#: In a tally, this marks the units of a roster, which come from another game's catalogue.
ROSTER_MARK = "roster:"


def _register_schema(register: Any, handler: GetCoreSchemaHandler) -> core_schema.CoreSchema:
    entry = handler.generate_schema(register.__args__[0])
    entries = core_schema.dict_schema(core_schema.int_schema(), entry)
    return core_schema.no_info_after_validator_function(
        Register,
        entries,
        serialization=core_schema.plain_serializer_function_ser_schema(
            lambda register: dict(register.items()), return_schema=entries
        ),
    )


#: An order copies, and the history keeps, only the entries that change.
ByProvince: TypeAlias = Annotated[Register[V], GetPydanticSchema(_register_schema)]


class Listing(Frozen):
    """What a roster says besides its squads."""

    people: str | None = None
    armies: Positive = 1
    council: Positive = 1
    league: Positive = 1
    branches: Mapping[str, str] = Field(default_factory=dict)


class Force(Frozen):
    """Troops of one owner in one province. An owner's loose units there are one force."""

    owner: Player | None = None
    #: Unique among the owner's forces. Loose units have 0.
    id: Count = 0
    duty: Literal["loose", "army", "marching", "attacking", "mustering"] = "loose"
    name: str = ""
    squads: tuple[Squad, ...] = ()
    #: Only if the army is a roster of another game.
    listing: Listing | None = None
    #: Where a march leads, and where an attack came from.
    road: int | None = None
    #: A march that arrives by itself, and one that is an attack even on an ally.
    apart: bool = False
    hostile: bool = False
    #: In a player's view: the round of the sighting, and the number if the units are unknown.
    seen: int | None = None
    headcount: int | None = None

    @property
    def models(self) -> int:
        return sum(squad.count for squad in self.squads)

    @property
    def tally(self) -> Counter[str]:
        mark = ROSTER_MARK if self.listing else ""
        tally: Counter[str] = Counter()
        for squad in self.squads:
            tally[mark + squad.unit] += squad.count
        return tally

    def key(self, province: int) -> str:
        """How an order names it."""
        return f"{province}/{self.owner}/{self.id}"


class Seat(Frozen):
    people: str | None = None
    stock: Mapping[str, Annotated[int, Field(ge=0)]] = Field(default_factory=dict)
    home: int | None = None
    forces_raised: Count = 0
    #: Has left the game, and gets no more turns.
    retired: bool = False
    #: For each round in which the seat changed hands, who had it as that round began.
    predecessors: Mapping[int, str] = Field(default_factory=dict)


#: The settings of a whole battle, of its attacker and of its defender.
Situations: TypeAlias = tuple[GameData, GameData, GameData]


class Clash(Frozen):
    """A battle that is noted for a province."""

    attacker: Player | None = None
    #: The last round in which it was fought.
    fought: Count = 0
    #: Among more than two sides: the owners who have fought each other in this phase.
    met: tuple[tuple[Player | None, Player | None], ...] = ()
    #: Begun in the battle panel, and not yet written back.
    fight: Fight | None = None
    #: Where the game master changed what that fight is fought under.
    situations: Situations | None = None

    def without_fight(self) -> "Clash":
        return self.but(fight=None, situations=None)


class Question(Frozen):
    """A decision that play waits for."""

    kind: str
    #: Who answers. `None`: the game master.
    player: Player | None = None
    asker: Player | None = None
    province: int | None = None
    origin: int | None = None
    term: str = ""
    text: str = ""
    numbers: Mapping[str, int] = Field(default_factory=dict)


class Event(Entry):
    """A row of the event table. A game adds the numbers that it uses in a subclass."""

    #: Keys that files may hold, but that mean nothing in this game.
    ignored: ClassVar[tuple[str, ...]] = ()

    weight: Count = Field(default=1, title=N_("Weight"))
    house: bool = False

    @classmethod
    def expand_shorthand(cls, data: Any) -> Any:
        data = super().expand_shorthand(data)
        if isinstance(data, Mapping):
            return {key: value for key, value in data.items() if fold_key(key) not in cls.ignored}
        return data


class State(Frozen):
    round: Positive = 1
    phase: str = ""
    #: Who has not finished yet, in the order of their turns.
    waiting: tuple[Player, ...] = ()
    questions: tuple[Question, ...] = ()
    #: In the order of play.
    seats: Mapping[Player, Seat] = Field(default_factory=dict)
    events: Mapping[str, Event] = Field(default_factory=dict)
    #: The `next_id` of the map, which tells the provinces of that time from later ones.
    map_size: Count = 0
    owners: ByProvince[Player] = Field(default_factory=Register)
    forces: ByProvince[tuple[Force, ...]] = Field(default_factory=Register)
    clashes: ByProvince[Clash] = Field(default_factory=Register)
    victory: Victory = Victory()
    #: Set once the campaign is over. Its round stays the last.
    ending: Ending | None = None

    @property
    def playing(self) -> tuple[Player, ...]:
        return tuple(player for player, seat in self.seats.items() if not seat.retired)


Squads = tuple[Squad, ...]


def squads_of(tally: Tally) -> Squads:
    return tuple(Squad(unit=unit, count=count) for unit, count in tally.items() if count > 0)


def tally_of(squads: Iterable[Squad]) -> Counter[str]:
    tally: Counter[str] = Counter()
    for squad in squads:
        tally[squad.unit] += squad.count
    return tally


def joined(*groups: Iterable[Squad]) -> Squads:
    """Merges the plain squads of each unit into one, where the first of them stood."""
    squads: dict[str, Squad] = {}
    for group in groups:
        for squad in group:
            first = squads.get(squad.unit)
            squads[squad.unit] = first.but(count=first.count + squad.count) if first else squad
    return within_limits(list(squads.values()))


def divided(squads: Iterable[Squad], wanted: Tally) -> tuple[Squads, Squads]:
    """Splits squads into as many of the wanted units as there are, and the rest."""
    missing = dict(wanted)
    taken, left = [], []
    for squad in squads:
        count = min(squad.count, missing.get(squad.unit, 0))
        if count:
            missing[squad.unit] -= count
            taken.append(squad if count == squad.count else squad.but(count=count))
        if count < squad.count:
            left.append(squad.but(count=squad.count - count) if count else squad)
    return tuple(taken), tuple(left)


def cheapest(squads: Iterable[Squad], count: int, price: Callable[[str], float]) -> Counter[str]:
    chosen: Counter[str] = Counter()
    for squad in sorted(squads, key=lambda squad: price(squad.unit)):
        chosen[squad.unit] += min(squad.count, count - chosen.total())
    return +chosen


def with_counts(force: Force, counts: Sequence[int]) -> Force:
    """Gives each squad of the force a new count. Empty squads go."""
    pairs = zip(force.squads, counts, strict=True)
    return force.but(squads=tuple(squad.but(count=count) for squad, count in pairs if count))
