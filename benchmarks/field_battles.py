"""Feudal field battles between eleven styles of army: their balance, and how true their odds are.

A part of it: `python -m benchmarks.field_battles [--battles N] [--seed N] [--row R]`.
"""

import argparse
from collections.abc import Iterator, Mapping
from itertools import product
from pathlib import Path
from random import Random
from statistics import fmean
from typing import NamedTuple

from benchmarks.headlong import headlong
from benchmarks.measuring import Figure
from rulesets.battle.battle import Battle, Side
from rulesets.battle.engagement import Engagement
from rulesets.battle.odds import settled
from rulesets.battle.state import ROLES, Outcome, victory_of
from rulesets.battle_games import engagement_of
from rulesets.dice.seeded import SeededDice
from rulesets.games.feudal.field.saving import field_of
from rulesets.games.feudal.playing import play_out, play_phase
from rulesets.games.feudal.rolling import Rolls
from rulesets.games.feudal.rules import rules_of
from rulesets.games.feudal.tactic.orders import orders
from rulesets.games.library import ruleset_for
from rulesets.progress import unwatched

_FOLDER = Path(__file__).parent / "styles"
STYLES = sorted(path.name.partition(".")[0] for path in _FOLDER.glob("*.roster.yaml"))
#: A pairing is fought in lots of so many battles, until its share is as sure as even odds would be.
_LOT = 40
#: Chance alone puts some pairings this far off their odds. Those get four times the battles.
_DOUBTFUL = 0.06


def engaged(attacker: str, defender: str, **situation: object) -> Engagement:
    first, second = (Side(roster=str(_FOLDER / f"{s}.roster.yaml")) for s in (attacker, defender))
    battle = Battle(ruleset="feudal", attacker=first, defender=second)
    return engagement_of(battle.but(situation={"kind": "field", **situation}))


def fought(engagement: Engagement, most: int, seed: int) -> list[Outcome | None]:
    """The outcomes of battles that the computer plays on the field, die by die."""
    start = field_of(engagement, engagement.game.begin(engagement))
    outcomes: list[Outcome | None] = []
    while True:
        field = start.copy()
        field.rolls = Rolls(SeededDice(seed, len(outcomes)), None)
        play_out(field)
        outcomes.append(field.outcome)
        count = len(outcomes)
        share = (outcomes.count("attacker_wins") + 1) / (count + 2)
        if count >= most or (count % _LOT == 0 and 4 * share * (1 - share) * most <= count):
            return outcomes


class Result(NamedTuple):
    """Shares in percent: of the battles on the field, and the attacker's by the odds."""

    wins: float
    draws: float
    odds: float


def result_of(engagement: Engagement, most: int, seed: int) -> Result:
    odds = settled(engagement.game.odds(engagement, unwatched)).outcomes["attacker_wins"]
    outcomes = fought(engagement, most, seed)
    if abs(outcomes.count("attacker_wins") / len(outcomes) - odds) > _DOUBTFUL:
        outcomes = fought(engagement, 4 * most, seed)
    wins, losses = (
        100 * outcomes.count(o) / len(outcomes) for o in ("attacker_wins", "defender_wins")
    )
    return Result(wins, max(100 - wins - losses, 0), 100 * odds)


def _share(what: str, ours: float, limit: float) -> Figure:
    return Figure(f"{what}; the limit", ours, limit, at_most=1, unit="points")


def _errors(what: str, results: list[Result]) -> Iterator[Figure]:
    errors = [abs(each.odds - each.wins) for each in results]
    yield _share(f"Odds against the field, {what}: mean error", fmean(errors), 10)
    yield _share(f"Odds against the field, {what}: greatest error", max(errors), 10)


def _balance(table: Mapping[tuple[str, ...], Result]) -> Iterator[Figure]:
    def share(own: str, other: str) -> float:
        attacking, defending = table[own, other], table[other, own]
        return (attacking.wins + 100 - defending.wins - defending.draws) / 2

    shares = {s: [share(s, other) for other in STYLES if other != s] for s in STYLES}
    first = fmean(100 * table[s, s].wins / (100 - table[s, s].draws) for s in STYLES)
    best = max(STYLES, key=lambda style: fmean(shares[style]))
    yield _share(
        f"An army against itself: the first side wins {first:.0f} %, off 50", abs(first - 50), 10
    )
    yield _share(f"The best style ({best}) against all others", fmean(shares[best]), 65)
    yield _share(
        "The highest share of a style in its worst pairing", max(map(min, shares.values())), 50
    )
    yield _share("The most draws in a pairing", max(each.draws for each in table.values()), 20)


def pitched(most: int, seed: int, *, verbose: bool = False) -> Iterator[Figure]:
    """Every style attacks every style, in the usual pitched battle."""
    table = {}
    for pair in product(STYLES, repeat=2):
        table[pair] = result_of(engaged(*pair), most, seed)
        if verbose:
            print(" ", *pair, *(f"{share:.0f}" for share in table[pair]), flush=True)
    yield from _balance(table)
    yield from _errors("121 pitched battles", list(table.values()))


def varied(most: int, seed: int, *, verbose: bool = False) -> Iterator[Figure]:
    """Four random pairings and layouts for each scenario in each landscape."""
    rules, random, results = rules_of(ruleset_for("feudal")), Random(seed), []
    for scenario, terrain, _each in product(rules.scenarios, rules.terrain, range(4)):
        pair, layout = random.choices(STYLES, k=2), random.randrange(1, 1000)
        engagement = engaged(*pair, scenario=scenario, terrain=terrain, layout=layout)
        results.append(result_of(engagement, most, seed))
        if verbose:
            print(
                " ",
                scenario,
                terrain,
                layout,
                *pair,
                *(f"{share:.0f}" for share in results[-1]),
                flush=True,
            )
    yield from _errors(f"{len(results)} battles in all scenarios and landscapes", results)


def beginners(most: int, seed: int, *, verbose: bool = False) -> Iterator[Figure]:
    """Each style against itself, each time on other terrain: does the first turn decide it?"""
    shares = {}
    for style in STYLES:
        won = []
        for layout in range(most // 2):
            engagement = engaged(style, style, layout=seed + layout)
            field = field_of(engagement, engagement.game.begin(engagement))
            field.rolls = Rolls(SeededDice(seed, layout), None)
            play_out(field)
            won.append(100 * (field.outcome == victory_of(field.first)))
        shares[style] = fmean(won)
        if verbose:
            print(" ", style, f"{shares[style]:.0f}", flush=True)
    mean, worst = fmean(shares.values()), max(shares, key=lambda style: abs(shares[style] - 50))
    yield _share(f"The side that begins wins {mean:.0f} %, off 50", abs(mean - 50), 10)
    yield _share(f"The same for {worst}, {shares[worst]:.0f} %", abs(shares[worst] - 50), 10)


def against_headlong(most: int, seed: int, *, verbose: bool = False) -> Iterator[Figure]:
    """Each style against itself in each scenario, with the baseline's tactic on either side."""
    losses = []
    for style, scenario in product(STYLES, rules_of(ruleset_for("feudal")).scenarios):
        lost = []
        for layout, role in product(range(max(most // 80, 1)), ROLES):
            engagement = engaged(style, style, scenario=scenario, layout=seed + layout)
            field = field_of(engagement, engagement.game.begin(engagement))
            field.rolls = Rolls(SeededDice(seed, layout, role), None)
            while field.outcome is None:
                play_phase(field, orders if field.active == role else headlong)
            lost.append(100 * (field.outcome != victory_of(role)))
        losses += lost
        if verbose:
            print(" ", style, scenario, f"{fmean(lost):.0f}", flush=True)
    yield _share("Battles that the tactic loses to a headlong attack", fmean(losses), 30)


def figures() -> Iterator[Figure]:
    yield from pitched(400, 1)
    yield from varied(400, 1)
    yield from beginners(400, 1)
    yield from against_headlong(400, 1)


def main() -> None:
    rows = {
        "pitched": pitched,
        "varied": varied,
        "beginners": beginners,
        "headlong": against_headlong,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--row", action="append", choices=rows)
    parser.add_argument("--battles", type=int, default=400, help="at most, for each pairing")
    parser.add_argument("--seed", type=int, default=1)
    wanted = parser.parse_args()
    for row in wanted.row or rows:
        for figure in rows[row](wanted.battles, wanted.seed, verbose=True):
            print(figure, flush=True)


if __name__ == "__main__":
    main()
