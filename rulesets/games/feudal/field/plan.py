"""All that stays the same during a field battle: the rules, the troops and the table."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil, sqrt
from typing import NamedTuple

from rulesets.army.model.gear import secret_gear_of, squad_cost
from rulesets.battle.engagement import BattleForce, Engagement
from rulesets.battle.state import Role
from rulesets.games.feudal.field.geometry import Point, rounded
from rulesets.games.feudal.house_rules import FixedPiece, Scenario
from rulesets.games.feudal.rules import FeudalRules, Pace, rules_of
from rulesets.games.feudal.tables import DiceTable, dice_tables
from rulesets.games.feudal.troops import Prayer, Troop, boost_values, troop_of

_TABLE_WIDTH, _ZONE_DEPTH = 72, 12
#: Between squads as they are set up.
_SPACING = 1.5
#: A block is this many times as wide as deep, and no wider than `_WIDEST`.
_ASPECT, _WIDEST = 2.5, 18


class Objective(NamedTuple):
    x: float
    y: float
    radius: float
    #: The points that it pays each side for a round.
    worth: Mapping[Role, int]


@dataclass(frozen=True)
class Listed:
    """A squad as it comes to the table."""

    role: Role
    #: Its place among the squads of its side.
    at: int
    count: int
    price: float
    troop: Troop
    #: The troop as the enemy knows it, without its secret gear.
    shown: Troop
    shown_price: float
    files: int
    width: float
    depth: float
    start: Point = (0, 0)


@dataclass(frozen=True, eq=False)
class Plan:
    rules: FeudalRules
    tables: Mapping[str, DiceTable]
    paces: Mapping[str, Pace]
    scenario: Scenario
    #: The terrain that the scenario lays down.
    fixed_pieces: Sequence[FixedPiece]
    forces: Mapping[Role, BattleForce]
    #: The attacker's, then the defender's.
    squads: Sequence[Listed]
    width: float
    depth: float
    #: From which y to which each side deploys.
    zones: Mapping[Role, tuple[float, float]]
    objectives: Sequence[Objective]
    #: Their ids in the ruleset.
    ground_ids: Sequence[str]
    last_round: int
    #: The id of the terrain that marks the landscape.
    landscape: str
    layout: int
    real_table: bool

    @cached_property
    def sides_with_secrets(self) -> frozenset[Role]:
        return frozenset(each.role for each in self.squads if each.shown is not each.troop)

    @cached_property
    def prayers(self) -> list[tuple[int, Prayer]]:
        """The prayers for all, each with the G that it needs."""
        return [
            (feat.needs, Prayer(id, feat.name, boost_values(feat.boost)))
            for id, feat in self.rules.prayers.items()
        ]

    def point(self, across: float, along: float) -> Point:
        """A place by its shares of the width, and of the way from the attacker to the defender."""
        start, end = self.zones["attacker"][0], self.zones["defender"][1]
        return rounded((self.width * across, start + (end - start) * along))


def plan_of(engagement: Engagement) -> Plan:
    return engagement.remember(Plan, lambda: _plan(engagement))


def _plan(engagement: Engagement) -> Plan:
    rules, settings = rules_of(engagement.ruleset), engagement.settings
    scenario = rules.scenarios[settings["scenario"]]
    sides = [list(_listed(force)) for force in engagement.forces]
    area = max(sum((s.width + _SPACING) * (s.depth + _SPACING) for s in side) for side in sides)
    width = max(_TABLE_WIDTH, ceil(sqrt(area * 6)))
    places = [_lined_up(side, width) for side in sides]
    needed = (
        y + s.depth / 2
        for side, line in zip(sides, places, strict=True)
        for s, (_x, y) in zip(side, line, strict=True)
    )
    zone = max(_ZONE_DEPTH, ceil(max(needed)))
    distance = settings["distance"] or rules.armies.distance
    depth = 2 * zone + distance
    # The defender's line is the attacker's turned round, and so is the terrain.
    squads = [
        replace(squad, start=rounded((width / 2 + sign * x, depth / 2 + sign * (distance / 2 + y))))
        for sign, side, line in zip((1, -1), sides, places, strict=True)
        for squad, (x, y) in zip(side, line, strict=True)
    ]
    plan = Plan(
        rules=rules,
        tables=dice_tables(engagement.ruleset),
        paces=dict(rules.paces),
        scenario=scenario,
        fixed_pieces=[p for p in rules.pieces.values() if p.scenario == settings["scenario"]],
        forces={force.role: force for force in engagement.forces},
        squads=squads,
        width=width,
        depth=depth,
        zones={"attacker": (depth - zone, depth), "defender": (0, zone)},
        objectives=(),
        ground_ids=[k for k, each in rules.ground.items() if each.scenario == settings["scenario"]],
        last_round=settings["rounds"]
        or scenario.rounds + _rounds_of_marching(rules, settings["terrain"], distance),
        landscape=settings["terrain"],
        layout=settings["layout"],
        real_table=settings["real_table"],
    )
    # By the open prices, since all can see what ground pays.
    average = sum(squad.count * squad.shown_price for squad in squads) / 2
    objectives = [
        Objective(
            *plan.point(float(each.across), float(each.along)),
            each.radius,
            {"attacker": ceil(average * each.attacker), "defender": ceil(average * each.defender)},
        )
        for each in map(rules.ground.__getitem__, plan.ground_ids)
    ]
    return replace(plan, objectives=objectives)


def _rounds_of_marching(rules: FeudalRules, landscape: str, distance: int) -> int:
    """How many rounds more than usual the armies need to meet."""
    speed, usual = rules.terrain[landscape].wading or rules.paces.run, rules.paces.run
    more = distance / (2 * speed.foot) - rules.armies.distance / (2 * usual.foot)
    return max(ceil(more), 0)


def _listed(force: BattleForce) -> Iterator[Listed]:
    ruleset, dismounted = force.ruleset, force.settings["dismounted"]
    for at, (squad, price) in enumerate(zip(force.squads, force.prices, strict=True)):
        troop = shown = troop_of(squad, ruleset, dismounted=dismounted)
        count, shown_price = max(squad.count, 1), price
        if hidden := secret_gear_of(squad, ruleset):
            gear = tuple(item for item in squad.gear if item not in hidden)
            shown = troop_of(squad.but(gear=gear), ruleset, dismounted=dismounted)
            shown_price = float(squad_cost(squad.but(gear=gear), ruleset) / count)
        files = min(count, ceil(sqrt(count * _ASPECT)))
        base = 3 if shown.speed else 1.5 if shown.mounted or count == 1 else 1
        base = min(base, _WIDEST / files)
        width, depth = round(files * base, 2), round(ceil(count / files) * base, 2)
        yield Listed(
            force.role, at, squad.count, price, troop, shown, shown_price, files, width, depth
        )


def _lined_up(squads: Sequence[Listed], width: float) -> list[Point]:
    """Each squad's offset from the middle of the front line: sideways, and backward.

    Foot stands in the middle, with shooters beside it and riders on the wings. Behind them are
    single models and engines.
    """

    def stands_behind(squad: Listed) -> bool:
        return squad.count == 1 or bool(squad.shown.speed)

    def wing(squad: Listed) -> tuple[bool, bool, bool, int]:
        return stands_behind(squad), squad.shown.mounted, bool(squad.shown.weapon), -squad.count

    rows: list[list[Listed]] = []
    room = 0.0
    for squad in sorted((each for each in squads if each.count), key=wing):
        if squad.width > room or stands_behind(squad) != stands_behind(rows[-1][0]):
            rows.append([])
            room = width
        rows[-1].insert(len(rows[-1]) * (len(rows[-1]) % 2), squad)
        room -= squad.width + _SPACING
    places, back = [(0.0, 0.0)] * len(squads), 0.0
    for row in rows:
        left = -(sum(squad.width + _SPACING for squad in row) - _SPACING) / 2
        for squad in row:
            places[squad.at] = left + squad.width / 2, back + squad.depth / 2
            left += squad.width + _SPACING
        back += max(squad.depth for squad in row) + _SPACING
    return places
