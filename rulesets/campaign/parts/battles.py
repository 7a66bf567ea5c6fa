"""How forces march, and who fights whom when they meet."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, NoReturn

from rulesets.army.model.roster import Squad
from rulesets.campaign.model.order import Form
from rulesets.campaign.model.state import Force, Player, Tally
from rulesets.campaign.model.world import S, World, WorldDraft
from rulesets.language import N_, _
from rulesets.problems import Refusal

Sides = Sequence[Sequence[Force]]
_NO_MARCHES = N_("Forces do not march in this game.")


def _sides_by_owner(world: World[Any], province: int) -> Sides:
    forces, attacker = world.forces(province), world.state.clashes[province].attacker
    owners = sorted({force.owner for force in forces}, key=lambda o: (o != attacker, o or 0))
    return [[force for force in forces if force.owner == owner] for owner in owners]


def _destroy_beaten(draft: WorldDraft[Any], province: int, beaten: Collection[Force]) -> None:
    for force in beaten:
        draft.lose(province, force, "scattered")
    drop_ended_battle(draft, province)


@dataclass(frozen=True)
class TableBattles(Generic[S]):
    """Battles that are played on a table, in a game that the program does not know."""

    #: Asks for the result of the battle in a province.
    result_form: Callable[[World[S], int], Form]
    #: Settles one that nobody plays.
    roll: Callable[[WorldDraft[S], int], None]
    #: What these sides would bring to a battle in that province, a paragraph for each.
    preview: Callable[[World[S], int, Sides], str]


@dataclass(frozen=True)
class Battles(Generic[S]):
    """Who fights, and what follows. By default each owner is a side, and the beaten are lost."""

    #: The phase in which they are fought.
    phase: str = ""
    #: The rounds of a battle with the game's own units that one such phase holds. `None`: all.
    rounds: int | None = None
    #: Of the battle that is noted in a province, the attacker first.
    sides: Callable[[World[S], int], Sides] = _sides_by_owner
    #: Which two of the `sides`, by their positions, fight each other, in the order of the bouts.
    bouts: Callable[[World[S], int, Sides], Sequence[tuple[int, int]]] | None = None
    #: Whether a squad takes part in a battle in that province.
    fights: Callable[[World[S], int, Force, Squad], bool] = lambda *_any: True
    #: The settings of one side in the battle file.
    situation: Callable[[World[S], Sequence[Force]], Mapping[str, Any]] = lambda *_any: {}
    #: Makes what is left of the beaten forces leave the province. The losses are taken already.
    #: A game with `bouts` also makes the battle due again for its `next_bout`, or clears `met`.
    conclude: Callable[[WorldDraft[S], int, Collection[Force]], None] = _destroy_beaten
    #: Stands in for the battle panel, for typed losses and for `conclude`.
    table: TableBattles[S] | None = None


def due_battles(world: World[Any]) -> list[int]:
    """The provinces whose battles are still to be fought in this phase."""
    return [province for province in world.state.clashes if is_due(world, province)]


def is_due(world: World[Any], province: int) -> bool:
    in_phase = world.state.phase == world.book.part(Battles).phase
    return bool(in_phase and world.state.clashes[province].fought < world.state.round)


def fighters(world: World[Any], province: int) -> set[Player | None]:
    """Whose forces take part in the battle that is noted there. Others may stand by."""
    sides = world.book.part(Battles).sides(world, province)
    return {force.owner for side in sides for force in side}


def next_bout(world: World[Any], province: int) -> Sides:
    """The two sides that fight next, or none if all have met."""
    rules = world.book.part(Battles)
    sides = rules.sides(world, province)
    met = [set(owners) for owners in world.state.clashes[province].met]
    bouts = rules.bouts(world, province, sides) if rules.bouts else ()
    pairs = ([sides[at] for at in bout] for bout in bouts)
    return next((pair for pair in pairs if {side[0].owner for side in pair} not in met), [])


def drop_ended_battle(draft: WorldDraft[Any], province: int) -> None:
    if province in draft.state.clashes and len(draft.book.part(Battles).sides(draft, province)) < 2:
        draft.enter("clashes", province, None)


@dataclass(frozen=True)
class Destination:
    """A province that a force can reach, and what would happen there."""

    #: From the force's province on, both ends included.
    path: tuple[int, ...]
    #: `capture`: it would change owner; `ask`: its owner decides; `unknown`: it may be defended.
    kind: Literal["free", "capture", "battle", "ask", "unknown"]
    #: Whether it marches as an enemy, even against those with whom it is at peace.
    hostile: bool


def _no_marches(*_any: object) -> NoReturn:
    raise Refusal(_(_NO_MARCHES))


@dataclass(frozen=True)
class Marching(Generic[S]):
    """Where forces can go. A game leaves it out, or gives all of it.

    A `str` is a force's key, a `Tally` those of its units that march, and a `bool` is `hostile`.
    """

    #: Why a force cannot march from its province now. Empty if it can.
    why_stuck: Callable[[World[S], int, Force], str] = lambda *_any: _(_NO_MARCHES)
    reach: Callable[[World[S], str, Tally | None, bool], Mapping[int, Destination]] = _no_marches
    #: Who would attack and who would defend, if the force marched to a province as an enemy.
    encounter: Callable[[World[S], str, int, Tally | None], Sides] = _no_marches
    #: What would happen to the troops of that owner, in words.
    describe: Callable[[World[S], Player | None, Destination], str] = _no_marches
    #: Why a province is out of reach.
    why_not: Callable[[World[S], str, int, Tally | None, bool], str] = _no_marches
    #: Without a target, the form asks for one.
    form: Callable[[World[S], str, int | None], Form] = _no_marches
