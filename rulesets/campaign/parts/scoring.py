"""How players are scored and ranked, who is out, and who has won."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic

from rulesets.campaign.model.chronicle import ChronicleEntry
from rulesets.campaign.model.state import Player
from rulesets.campaign.model.victory import Ending, Reason
from rulesets.campaign.model.world import S, World, WorldDraft


@dataclass(frozen=True)
class FoughtBattle:
    """A row of the table of battles."""

    province: int | None
    #: The attacker first. `None` is neutral.
    sides: tuple[Player | None, ...]
    #: One side, or none if the battle was not decided.
    winners: tuple[Player | None, ...] = ()
    #: The scores on the table, in the order of the sides, if the game keeps any.
    scores: tuple[int, ...] = ()
    #: How many models fell in all.
    fallen: int = 0


def _fought_battles(entries: Sequence[ChronicleEntry]) -> list[FoughtBattle]:
    battles: list[FoughtBattle] = []
    for entry in entries:
        if entry.kind in ("battle", "battle_typed"):
            named = entry.player is not None or entry.other is not None
            sides = (entry.player, entry.other) if named else entry.seen_by or ()
            battles.append(FoughtBattle(entry.province, sides))
        elif battles and entry.province == battles[-1].province:
            last = battles[-1]
            if entry.kind == "battle_won":
                battles[-1] = replace(last, winners=(entry.player,))
            elif entry.kind == "fallen":
                battles[-1] = replace(last, fallen=last.fallen + sum(entry.units.values()))
    return battles


@dataclass(frozen=True)
class Scoring(Generic[S]):
    """What counts towards victory. The conditions are `victory` among the ruleset's `rules`."""

    #: Each player's points. By default, one for each province.
    scores: Callable[[World[S]], Mapping[Player, int]] = lambda world: Counter(
        world.state.owners.values()
    )
    #: What the points are, as a sentence marked with `N_`.
    explanation: str = ""
    #: The name of a player's team. Empty if they play alone.
    team: Callable[[World[S], Player], str] = lambda *_any: ""
    #: Whether a player without land and troops stays in the game.
    can_return: Callable[[World[S], Player], bool] = lambda *_any: False
    #: Whether all may know everyone's land and points. If not, each sees their own until the end.
    is_public: bool = True
    #: Finds the battles in those entries of a round that a viewer knows.
    battles: Callable[[Sequence[ChronicleEntry]], Iterable[FoughtBattle]] = _fought_battles


@dataclass(frozen=True)
class Rank:
    """Where one player stands."""

    player: Player
    team: str
    score: int
    provinces: int
    #: How many of the players' home provinces they rule.
    capitals: int
    #: Has neither left, nor lost everything for good.
    is_in: bool
    #: From 1. A team shares one, and so do players who tie. 0: the viewer may not know it.
    place: int = 0


def contenders(world: World[Any]) -> tuple[Player, ...]:
    """The players who are still in the game, in the order of play."""
    landless = set(world.state.playing) - world.state.owners.value_set()
    if landless:
        landless -= {force.owner for _province, force in world.all_forces()}
    can_return = world.book.part(Scoring).can_return
    return tuple(p for p in world.state.playing if p not in landless or can_return(world, p))


def turn_takers(world: World[Any]) -> tuple[Player, ...]:
    """The `contenders`. If all are out, all go on, since a round needs someone to end it."""
    return contenders(world) or world.state.playing


def _sides(ranks: Iterable[Rank]) -> list[list[Rank]]:
    """Groups the players into teams. One without a team is a side alone."""
    sides: dict[str | Player, list[Rank]] = {}
    for rank in ranks:
        sides.setdefault(rank.team or rank.player, []).append(rank)
    return list(sides.values())


def _total(side: Iterable[Rank], measure: str) -> int:
    return sum(getattr(rank, measure) for rank in side)


def _merit(side: Sequence[Rank]) -> tuple[bool, int, int]:
    return any(rank.is_in for rank in side), _total(side, "score"), _total(side, "provinces")


def ranking(world: World[Any]) -> list[Rank]:
    """All players, the best first: by their side's points, and then by its provinces.

    Winners come before all others, and those who are out come last.
    """
    scoring, state = world.book.part(Scoring), world.state
    scores, land, still_in = (
        scoring.scores(world),
        Counter(state.owners.values()),
        contenders(world),
    )
    homes = {world.heir(seat.home) for seat in state.seats.values()}
    capitals = Counter(world.owner(home) for home in homes if home is not None)
    sides = _sides(
        Rank(p, scoring.team(world, p), scores.get(p, 0), land[p], capitals[p], p in still_in)
        for p in state.seats
    )
    winners = state.ending.winners if state.ending else ()
    merits = [(any(rank.player in winners for rank in side), *_merit(side)) for side in sides]
    return [
        replace(rank, place=1 + sum(other > merit for other in merits))
        for merit, side in sorted(zip(merits, sides, strict=True), key=lambda x: x[0], reverse=True)
        for rank in sorted(side, key=lambda rank: -rank.score)
    ]


def _best(world: World[Any], sides: Sequence[list[Rank]], measure: str) -> tuple[Player, ...]:
    """The players of the side that has the most of it, or of all that tie in every way."""
    playing = world.state.playing
    merits = [(_total(side, measure), *_merit(side)) for side in sides]
    best = (side for side, merit in zip(sides, merits, strict=True) if merit == max(merits))
    return tuple(rank.player for side in best for rank in side if rank.player in playing)


def ending_now(world: World[Any], *, called: bool = False) -> Ending | None:
    """How the campaign ends if its round ends now, or the game master has `called` it off."""
    state, victory = world.state, world.state.victory
    everyone = _sides(ranking(world))
    sides = [side for side in everyone if any(rank.is_in for rank in side)]

    def ending(reason: Reason, measure: str = "score") -> Ending:
        return Ending(round=state.round, reason=reason, winners=_best(world, sides, measure))

    if called:
        return ending("called")
    if victory.last_standing and len(sides) <= 1 < len(everyone):
        return ending("last_standing")
    goals: tuple[tuple[Reason, str, int], ...] = (
        ("capitals", "capitals", victory.capitals),
        ("provinces", "provinces", victory.provinces),
        ("points", "score", victory.points),
    )
    for reason, measure, goal in goals:
        if goal and any(_total(side, measure) >= goal for side in sides):
            return ending(reason, measure)
    return ending("last_round") if 0 < victory.last_round <= state.round else None


def declare(draft: WorldDraft[Any], ending: Ending) -> None:
    draft.change(ending=ending)
    draft.record("campaign_ended", None)
    for player in ending.winners:
        draft.record("campaign_won", None, player=player)
