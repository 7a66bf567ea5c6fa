"""Tournaments of the computer players, and how long a turn takes.

A part of it: `python -m benchmarks.computer_players [--game G] [--row R] [--games N] [--first N]`.
"""

import argparse
import os
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from itertools import cycle
from typing import Any

from benchmarks.measuring import Figure, in_new_process
from benchmarks.random_player import RandomPlayer
from rulesets.atlas.generation.realms import choose_realms
from rulesets.atlas.generation.recipe import Recipe
from rulesets.atlas.generation.world import generate
from rulesets.atlas.model.map import Map, Owner
from rulesets.atlas.model.paths import steps_from
from rulesets.campaign.campaign import Campaign, give
from rulesets.campaign.founding import Founder, found
from rulesets.campaign.model.rulebook import rulebook_for
from rulesets.campaign.model.state import GAME_MASTER
from rulesets.campaign.orders.overrides import SetOwner
from rulesets.campaign.players.advice import advise
from rulesets.campaign.players.commander import Commander, commander_for, has_computer_player
from rulesets.campaign.players.playing import Autoplay, play_rounds
from rulesets.campaign.players.weighing import Outlook
from rulesets.campaign.views.fog import view_of
from rulesets.games import library

GAMES = ("conquest", "realms", "elements")
#: By the number of players.
PROVINCES = {2: 36, 4: 60}
#: A game that lasts longer counts as one that does not end.
MOST_ROUNDS = 100

Entrant = type[Commander[Any]]


@cache
def _map(game: str, provinces: int, seed: int) -> Map:
    ruleset = rulebook_for(game, None, library).ruleset
    return generate(Recipe(provinces=provinces, seed=seed), ruleset, game)


def founded(
    game: str,
    players: int,
    seed: int,
    provinces: int = 0,
    turned: int = 0,
    armies: str | None = None,
) -> Campaign:
    """A campaign by the usual rules. `turned` moves each seat on by so many starting realms."""
    book = rulebook_for(game, armies, library)
    map = _map(game, provinces or PROVINCES[players], seed)
    realms = choose_realms(map, players, book.game.starting_lands, seed)
    founders = [
        Founder(Owner(id=at + 1, name=f"Seat {at + 1}", colour="#336699"), lands)
        for at, lands in enumerate(realms[turned:] + realms[:turned])
    ]
    return found("Tournament", book, map, founders, seed=seed * players + turned)


def with_land_dealt(campaign: Campaign, share: float) -> Campaign:
    """Grows the realms by turns until they rule that share of the land. Garrisons join them."""
    world = campaign.world
    free = {id for id in world.map.provinces if not world.is_sea(id)}
    left, free = (1 - share) * len(free), free - set(world.state.owners)
    nearest = {p: iter(steps_from(world.map, world.lands(p))) for p in campaign.players}
    for player in cycle(campaign.players):
        province = next((id for id in nearest[player] if id in free), None)
        if province is None or len(free) <= left:
            break
        free.remove(province)
        order = SetOwner(province=province, owner=player, troops="join")
        campaign = give(campaign, order, GAME_MASTER)
    return campaign


@dataclass
class Tournament:
    games: int = 0
    ended: int = 0
    rounds: int = 0
    #: Those who tie share the win. Both count from 0.
    by_entrant: list[float] = field(default_factory=list)
    by_seat: list[float] = field(default_factory=list)
    #: Orders that were refused for a reason that their sender could see, by entrant and reason.
    foreseeable: Counter[tuple[int, str]] = field(default_factory=Counter)
    seconds: float = 0

    def __str__(self) -> str:
        seats = ", ".join(f"{100 * wins / self.games:.0f} %" for wins in self.by_seat)
        refusals = "".join(f"\n    {n} × {why}" for why, n in self.foreseeable.most_common(3))
        return (
            f"{self.ended} of {self.games} games end, after {self.rounds / self.games:.1f} rounds "
            f"and {self.seconds / self.games:.2f} CPU-seconds each; by seat {seats}{refusals}"
        )


def tournament(
    game: str, entrants: Sequence[Entrant], games: int, first: int = 1, armies: str | None = None
) -> Tournament:
    """Plays each map once for each entrant, with the seats rotated. Maps count from `first`."""
    size = len(entrants)
    result = Tournament(games, by_entrant=[0] * size, by_seat=[0] * size)
    is_mirror = len(set(entrants)) == 1
    for number in range(games):
        map, turn = divmod(number, size)
        campaign = founded(game, size, first + map, turned=turn if is_mirror else 0, armies=armies)
        seated = {seat + 1: (seat + turn) % size for seat in range(size)}
        autoplay = Autoplay({player: entrants[at] for player, at in seated.items()}, "all")
        began = time.process_time()
        campaign = play_rounds(campaign, autoplay, MOST_ROUNDS).campaign
        result.seconds += time.process_time() - began
        result.rounds += campaign.round
        for refused in autoplay.refused:
            if refused.was_foreseeable:
                result.foreseeable[seated[refused.order.player or 0], refused.reason] += 1
        if ending := campaign.state.ending:
            result.ended += 1
            for player in ending.winners:
                result.by_seat[player - 1] += 1 / len(ending.winners)
                result.by_entrant[seated[player]] += 1 / len(ending.winners)
    return result


@dataclass(frozen=True)
class Share:
    """A count of games or orders, and the bounds within which it should lie."""

    what: str
    value: float
    least: float = 0
    most: float = 100
    unit: str = " %"

    @property
    def holds(self) -> bool:
        return self.least <= round(self.value, 6) <= self.most

    def __str__(self) -> str:
        target, verdict = f"{self.least:g}–{self.most:g}", "holds" if self.holds else "MISSES"
        return (
            f"| {self.what} | {self.value:.0f}{self.unit} | | | {target}{self.unit} | {verdict} |"
        )


def _start() -> float:
    """The CPU time of the program's start."""
    from benchmarks.army import OUR_WINDOW

    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    before = os.times()
    in_new_process(OUR_WINDOW)
    return os.times().children_user - before.children_user


@dataclass(frozen=True)
class Rows:
    """The rows of one game's table."""

    game: str
    games: int = 60
    first: int = 1
    #: Is told how each tournament went.
    watch: Callable[[Tournament], None] = lambda _result: None

    def _level(self, level: Any) -> Entrant:
        return commander_for(rulebook_for(self.game, None, library), level)

    def _play(self, *entrants: Entrant, armies: str | None = None) -> Tournament:
        self.watch(result := tournament(self.game, entrants, self.games, self.first, armies))
        return result

    def _share(self, what: str, count: float, least: float = 0, most: float = 100) -> Share:
        return Share(f"{self.game}: {what}, of {self.games}", 100 * count / self.games, least, most)

    def easy(self) -> Iterator[Share]:
        result = self._play(self._level("hard"), self._level("easy"))
        yield self._share("hard beats easy", result.by_entrant[0], least=80)

    def rosters(self) -> Iterator[Share]:
        if rulebook_for(self.game, None, library).game.takes_rosters:
            result = self._play(self._level("hard"), self._level("easy"), armies="feudal")
            yield self._share("hard beats easy with feudal rosters", result.by_entrant[0], least=80)

    def random(self) -> Iterator[Share]:
        result = self._play(self._level("easy"), RandomPlayer)
        yield self._share("easy beats random legal orders", result.by_entrant[0], least=90)

    def seats(self) -> Iterator[Share]:
        result = self._play(*[self._level("hard")] * 4)
        for seat, wins in enumerate(result.by_seat, 1):
            yield self._share(f"seat {seat} of four hard players wins", wins, 15, 35)
        yield self._share("games of four that end", result.ended, least=100)
        what = f"{self.game}: orders refused for a visible reason"
        yield Share(what, result.foreseeable.total(), most=0, unit="")

    def one_note(self, only: str = "") -> Iterator[Share]:
        for title, player in import_module(f"benchmarks.one_note.{self.game}").PLAYERS.items():
            if only in title:
                result = self._play(player, self._level("hard"))
                yield self._share(f"“{title}” beats hard", result.by_entrant[0], most=40)

    def speed(self) -> Iterator[Figure]:
        start = min(_start() for _run in range(3))
        small, large = self._turn(60), self._turn(600)
        yield Figure(
            f"{self.game}: a hard turn on 60 provinces / the program's start", small, start
        )
        yield Figure(f"{self.game}: a hard turn on 600 provinces / on 60", large, small, at_most=12)

    def _turn(self, provinces: int) -> float:
        """The mean CPU time of four players' whole turns, with no odds remembered.

        It is a middle game on either map: round 5, after most of the land was dealt out.
        """
        campaign = with_land_dealt(founded(self.game, 4, self.first, provinces), 0.8)
        autoplay = Autoplay(dict.fromkeys(campaign.players, self._level("hard")), "all")
        campaign = play_rounds(campaign, autoplay, 4).campaign
        times = []
        for player in [*campaign.players] * 3:
            campaign.book.ruleset.remember(Outlook, dict).clear()
            began = time.process_time()
            advise(view_of(campaign, player).known)
            times.append(time.process_time() - began)
        return sum(min(times[at::4]) for at in range(4)) / 4


ROWS = ("easy", "rosters", "random", "seats", "one_note", "speed")


def _playable() -> list[str]:
    return [game for game in GAMES if has_computer_player(rulebook_for(game, None, library))]


def figures() -> Iterator[Share | Figure]:
    for game in _playable():
        for row in ROWS:
            yield from getattr(Rows(game), row)()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", action="append", choices=GAMES)
    parser.add_argument("--row", action="append", choices=ROWS)
    parser.add_argument("--games", type=int, default=60, help="for each row")
    parser.add_argument("--first", type=int, default=1, help="the seed of the first map")
    parser.add_argument("--player", default="", help="a part of a one-note player's title")
    wanted = parser.parse_args()
    for game in wanted.game or _playable():
        rows = Rows(game, wanted.games, wanted.first, lambda result: print(f"  {result}"))
        for row in wanted.row or ROWS:
            for figure in (
                rows.one_note(wanted.player) if row == "one_note" else getattr(rows, row)()
            ):
                print(figure, flush=True)


if __name__ == "__main__":
    main()
