"""Many field battles at once, played by the computer on both sides.

Every run has its own dice. Runs that stand alike share one field, on which the tactic gives its
orders and the rules move the squads. After each turn the groups whose runs differ most are parted.
With a group for each run, this is the game itself.
"""

from collections.abc import Iterator
from functools import partial
from math import ceil

import numpy as np

from rulesets.battle.engagement import Engagement
from rulesets.battle.odds import Integers, Odds
from rulesets.battle.simulation import FIRST_BATCH, MOST_RUNS, Batch, sharpen
from rulesets.battle.state import ROLES, Fight
from rulesets.dice.seeded import SeededDice
from rulesets.games.feudal.chances import reaching
from rulesets.games.feudal.field.actions import Action, Attack, Cast, Pray, Rest, Shoot
from rulesets.games.feudal.field.checking import RULES, allowed
from rulesets.games.feudal.field.combat import clear_away
from rulesets.games.feudal.field.deployment import set_up
from rulesets.games.feudal.field.marching import wade_on
from rulesets.games.feudal.field.performing import FIRST_TURN, begin_next_phase
from rulesets.games.feudal.field.plan import plan_of
from rulesets.games.feudal.field.saving import field_of
from rulesets.games.feudal.field.state import Field
from rulesets.games.feudal.odds import combat, rally, victory
from rulesets.games.feudal.odds.crowds import MOST_SQUADS, Crowds
from rulesets.games.feudal.odds.grouping import regrouped
from rulesets.games.feudal.odds.runs import Runs
from rulesets.games.feudal.playing import imagine_positions
from rulesets.games.feudal.rolling import Rolls
from rulesets.games.feudal.tactic.orders import orders
from rulesets.progress import Progress
from rulesets.values import LARGEST_NUMBER

#: By the last turn, 10,000 runs of a battle of 10 squads stand on so many fields.
_GROUPS = 100
#: The runs of the second estimate, if it can have more fields than the roll for first turn needs.
_SECOND_BATCH = 800
#: Among fewer groups, a single run of each would mislead more than its average does.
_MANY_GROUPS = 16
#: With less than this to spend, the first estimate plays only one side of the roll for first turn.
_ONE_FIELD = 0.5
#: What the few groups of an early estimate add to its margin, times its runs, for each squad.
_DOUBT = 5


def field_odds(engagement: Engagement, fight: Fight | None, progress: Progress) -> Iterator[Odds]:
    """Ever sharper odds of a field battle, from its start or from where a fight stands."""
    is_crowded = any(len(force.squads) > MOST_SQUADS for force in engagement.forces)
    crowds = Crowds(engagement) if is_crowded and fight is None else None
    fought = crowds.merged if crowds else engagement
    field = field_of(fought, fight) if fight else set_up(plan_of(fought))
    if not field.has_positions:
        imagine_positions(field)

    def batch(count: int, generator: np.random.Generator, watch: Progress) -> Batch:
        played = simulate(field, count, generator, watch)
        return crowds.parted(played) if crowds else played

    squads = sum(len(force.squads) for force in engagement.forces)
    doubt = _DOUBT * max(len(field.squads), 8)
    yield from sharpen(engagement, batch, progress, ceil(squads / 8), _batches(field), doubt)


def _batches(field: Field) -> list[int]:
    """A batch of many runs has more fields, and truer odds. So even clear odds get a large one."""
    early = [FIRST_BATCH, *[_SECOND_BATCH] * (_most_groups(field, _SECOND_BATCH) > len(ROLES))]
    return [*early, MOST_RUNS - sum(early)]


def _most_groups(field: Field, count: int) -> float:
    """Fewer for more squads, since a turn costs more than twice as much with twice as many."""
    return float(_GROUPS * count / MOST_RUNS * (10 / max(len(field.squads), 9)) ** 2)


def simulate(start: Field, count: int, generator: np.random.Generator, progress: Progress) -> Batch:
    field = start.copy()
    field.rolls = Rolls(SeededDice(int(generator.integers(LARGEST_NUMBER))), None)
    most = _most_groups(field, count)
    groups = [Runs(field, count, generator)]
    battles = _Battles(groups[0], progress)
    if field.phase == "deployment" and field.plan.scenario.roll_off:
        groups = list(_rolled_off(groups[0], generator))
        if count <= FIRST_BATCH and most < _ONE_FIELD:
            groups = [Runs(groups[int(generator.integers(len(groups)))].field, count, generator)]
    turns, turn = max(2 * (field.last_round - field.round) + 1, 1), 0
    while groups:
        turn += 1
        groups = [going for runs in groups if (going := battles.play_turn(runs))]
        groups = regrouped(groups, ceil(most * min(turn / turns, 1))) if groups else []
        for runs in groups:
            runs.settle(on_first=len(groups) >= _MANY_GROUPS)
            _begin_next_phase(runs)
    return battles.batch()


def _rolled_off(runs: Runs, generator: np.random.Generator) -> Iterator[Runs]:
    """The runs in which the attacker begins each round, and those in which the defender does."""
    won = generator.binomial(np.ones(len(runs), dtype=np.int64), reaching(FIRST_TURN)) > 0
    for role, kept in zip(ROLES, (won, ~won), strict=True):
        if kept.any():
            part = runs.only(kept)
            part.field.first = role
            yield part


class _Battles:
    """Plays the turns of a batch, and keeps what came of the runs that are over."""

    def __init__(self, runs: Runs, progress: Progress) -> None:
        self._progress, self._rows, self._first_round = progress, runs.rows, runs.field.round
        self._outcomes, self._rounds = np.zeros((2, len(runs)), dtype=np.int64)
        self._at_start = runs.all_models()
        self._survivors, self._after_first_round = self._at_start.copy(), self._at_start.copy()

    def batch(self) -> Batch:
        lost = self._at_start - self._after_first_round
        return Batch(
            self._outcomes,
            {role: self._survivors[rows].T for role, rows in self._rows.items()},
            self._rounds,
            {role: np.maximum(lost[rows].sum(axis=0), 0) for role, rows in self._rows.items()},
        )

    def play_turn(self, runs: Runs) -> Runs:
        """Plays to the end of the active side's rally phase, and gives the runs that go on."""
        while True:
            phase, is_last = runs.field.phase, runs.field.is_last_turn_of_round
            self._play_phase(runs)
            if phase in ("melee", "spells"):
                runs = self._without_the_ended(runs, victory.last_standing(runs))
            if phase == "rally" or not runs:
                return self._end_round(runs) if is_last and runs else runs
            _begin_next_phase(runs)

    def _play_phase(self, runs: Runs) -> None:
        field = runs.field
        for action in orders(partial(field.known_to, field.active), field.active):
            self._progress(0)
            if allowed(field, action):
                _perform(runs, action)
        if field.phase == "movement":
            wade_on(field)
        elif field.phase == "melee":
            combat.finish_melee(runs)
        elif field.phase == "spells":
            combat.burn(runs)
        clear_away(field)

    def _end_round(self, runs: Runs) -> Runs:
        self._progress(0)
        for role in ROLES:
            rally.take_urge_tests(runs, role)
        clear_away(runs.field)
        victory.score_ground(runs)
        return self._without_the_ended(runs, victory.verdict(runs))

    def _without_the_ended(self, runs: Runs, outcomes: Integers) -> Runs:
        if runs.field.round == self._first_round:
            self._after_first_round[:, runs.ids] = runs.all_models()
        if not (ended := outcomes != victory.GOES_ON).any():
            return runs
        ids = runs.ids[ended]
        self._outcomes[ids], self._rounds[ids] = outcomes[ended], runs.field.round
        self._survivors[:, ids] = runs.all_models()[:, ended]
        return runs.only(~ended)


def _perform(runs: Runs, action: Action) -> None:
    match action:
        case Shoot():
            combat.shoot(runs, action)
        case Attack():
            combat.attack(runs, action)
        case Cast() if spell := runs.field.squads[action.squad].spell(action.spell):
            (combat.blast if spell.kind == "attack" else rally.aid)(runs, action, spell)
        case Pray():
            rally.pray(runs, action)
        case Rest():
            rally.rest(runs, action)
        case _:
            RULES[type(action)].carry_out(runs.field, action)


def _begin_next_phase(runs: Runs) -> None:
    field, ended, role = runs.field, runs.field.phase, runs.field.active
    begin_next_phase(field)
    if field.phase == "movement":
        runs.life_before[runs.rows[role]] = runs.life[runs.rows[role]]
        if ended == "rally" and field.active == field.first:
            runs.models_before = runs.all_models()
    elif field.phase == "melee":
        combat.begin_melee(runs)
    elif field.phase == "rally":
        rally.begin_rally(runs)
