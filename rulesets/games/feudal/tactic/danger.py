"""What a squad must expect to lose in the enemy's next turn, for each place and pace."""

from collections.abc import Collection
from math import inf

from rulesets.games.feudal.field.geometry import CONTACT, Point, collision, gap, heading_to
from rulesets.games.feudal.field.movement import reach
from rulesets.games.feudal.field.state import Block
from rulesets.games.feudal.tactic.aims import Aim, on_the_way
from rulesets.games.feudal.tactic.appraisal import Appraisal, points_of
from rulesets.games.feudal.tactic.survey import Survey, firing_range
from rulesets.games.feudal.tactic.ways import turns_to
from rulesets.games.feudal.troops import PACES

#: How far a squad keeps out of a charge's reach.
_MARGIN = 0.2
#: What arriving is worth to a squad, as a share of its points and of what its aim gains.
_EAGERNESS, _AMBITION = 0.02, 0.1
#: That worth is spread over the way, or over so much of it.
_LONGEST_WAY = 20
#: Fire counts double, because nobody answers it and it comes again in the next turn.
_FIRE = 2


class Danger:
    """The charges and volleys that threaten one squad, from the enemies nearest to it."""

    def __init__(
        self, appraisal: Appraisal, block: Block, enemies: list[Block], survey: Survey
    ) -> None:
        field = appraisal.field
        self._appraisal, self._block, self._survey = appraisal, block, survey
        further = max((each.further for each in field.rules.manoeuvres.values()), default=0)
        #: The free fighters, each with how far its charge reaches.
        self._chargers: list[tuple[Block, float]] = []
        #: The shooters, each with its range after creeping.
        self._shooters: list[tuple[Block, float]] = []
        for enemy in enemies:
            if enemy.id in survey.fire:
                far = firing_range(field, enemy) + reach(field, enemy, "creep")
                self._shooters.append((enemy, far))
            elif not enemy.foes:
                self._chargers.append((enemy, reach(field, enemy, "walk") + further + CONTACT))

    def wisest_step(self, aim: Aim, fastest: str) -> tuple[str, Point]:
        """The pace, and the point to make for, whose progress most outweighs the danger."""
        field, block, survey = self._appraisal.field, self._block, self._survey
        heading, whole = heading_to(block.place, aim.goal)
        worth = _EAGERNESS * points_of(block) + _AMBITION * aim.gain
        worth /= min(max(aim.far, 1), _LONGEST_WAY)
        caution = survey.caution if survey.rounds_left > 1 else 0
        safe, best, most = self._safe_way(heading), (fastest, aim.goal), -inf
        paces = PACES[: PACES.index(fastest) + 1]
        if survey.must_fight and aim.gain and aim.objective is None:
            # Only a pace will do that leaves a round for the fight.
            left = survey.rounds_left
            paces = tuple(p for p in paces if turns_to(field, block, aim.far, p) < left)
        for pace in paces:
            longest = min(whole, reach(field, block, pace))
            for far in dict.fromkeys((longest, min(longest, safe))):
                end = on_the_way(block, aim.goal, far)
                risk = self.of_charges(end, pace) + _FIRE * self._of_fire(end, pace)
                if (merit := worth * min(far, aim.far) - caution * risk) > most:
                    best, most = (pace, aim.goal if far == longest else end), merit
        return best

    def of_charges(self, end: Point, pace: str, without: Collection[Block] = ()) -> float:
        """The points that the enemy gains by charging the squad there, and in the next turn."""
        block, total = self._block, 0.0
        for enemy, far in self._chargers:
            if gap(block, enemy, end) <= far and enemy not in without:
                dealt, taken = self._appraisal.exchange(enemy, block, pace=pace)
                total += max(dealt - taken, 0)
        return min(total, points_of(block))

    def _of_fire(self, end: Point, pace: str) -> float:
        """The points that the enemy's fire destroys more than if the whole side stood still."""
        block, usual = self._block, self._survey.standing_fire
        return sum(
            max(self._appraisal.volley(enemy, block, pace) - usual[enemy.id], 0)
            for enemy, far in self._shooters
            if gap(block, enemy, end) <= far
        )

    def _safe_way(self, heading: Point) -> float:
        """How far the squad gets before a charge can reach it."""
        stretches = (collision(self._block, heading, e, far + _MARGIN) for e, far in self._chargers)
        return max(min((each[0] for each in stretches if each), default=inf), 0)
