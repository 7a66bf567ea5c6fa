"""How many models it takes to win, and so what a unit is worth."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial
from itertools import islice
from math import ceil, exp, log
from statistics import NormalDist, fmean

from rulesets.army.checking.review import Room, review
from rulesets.army.model.gear import outfit_of, squad_cost
from rulesets.army.model.roster import Roster, Squad
from rulesets.army.model.ruleset import Ruleset
from rulesets.battle.battle import Battle, Side
from rulesets.battle.engagement import BattleForce, Engagement, engage
from rulesets.battle.game import BattleGame
from rulesets.battle.odds import Odds
from rulesets.battle.state import ROLES, Role, enemy_of, victory_of
from rulesets.files.limits import MODELS, SQUADS
from rulesets.progress import Progress, unwatched

#: A search gives up at so many times the enemy's number.
_HOPELESS = 100
#: A unit's worth is measured against rivals for the price of so many of it, within these numbers.
_TRIAL_MODELS = 10
_FEWEST_RIVALS, _MOST_RIVALS = 3, 60


@dataclass(frozen=True)
class Need:
    """How many of a squad it takes to win with the wanted chance."""

    squad: Squad
    points: int | Fraction
    odds: Odds
    #: All squads of the side, with these among them.
    side: tuple[Squad, ...]


def _least(suffices: Callable[[int], bool], guess: int, most: int) -> int | None:
    """The smallest count up to `most` that suffices. More models are taken never to do worse."""
    low, high, stride = 0, min(max(guess, 1), most), max(1, guess // 4)
    while not suffices(high):
        if high == most:
            return None
        low, high, stride = high, min(high + stride, most), stride * 2
    while high - low > 1:
        middle = max(high - stride, (low + high) // 2)
        low, high = (low, middle) if suffices(middle) else (middle, high)
        stride *= 2
    return high


class _Trials:
    """A side's odds with each number of models, worked out only as sharply as they are needed."""

    def __init__(
        self,
        engagement: Engagement,
        role: Role,
        squads_with: Callable[[int], tuple[Squad, ...]],
        chance: float,
        progress: Progress,
    ) -> None:
        self._engagement, self._role, self._squads_with = engagement, role, squads_with
        self._chance, self._progress = chance, progress
        self._estimates: dict[int, Iterator[Odds]] = {}
        self._found: dict[int, Odds] = {}

    def engaged(self, count: int) -> Engagement:
        battle = self._engagement.self_contained()
        side = battle.side(self._role).but(squads=self._squads_with(count))
        return self._engagement.varied(battle.with_side(self._role, side))

    def _sharpened(self, count: int, is_enough: Callable[[Odds], bool]) -> Odds:
        if count not in self._found:
            estimates = self._engagement.game.odds(self.engaged(count), self._progress)
            self._estimates[count], self._found[count] = estimates, next(estimates)
        while not (self._found[count].settled or is_enough(self._found[count])):
            self._found[count] = next(self._estimates[count])
        return self._found[count]

    def _lead(self, odds: Odds) -> float:
        return odds.outcomes[victory_of(self._role)] - self._chance

    def suffices(self, count: int) -> bool:
        odds = self._sharpened(count, lambda odds: abs(self._lead(odds)) > 1.5 * odds.margin)
        return self._lead(odds) >= -1e-12

    def odds(self, count: int) -> Odds:
        return self._sharpened(count, lambda _odds: False)

    def surely_suffices(self, count: int) -> bool:
        """A rough estimate can be off by more than its margin, so the settled odds must agree."""
        return self.suffices(count) and self._lead(self.odds(count)) >= -1e-12

    def fewest(self, guess: int, most: int) -> int | None:
        rough = _least(self.suffices, guess, most)
        if rough is None:
            return None
        return _least(lambda count: count >= rough and self.surely_suffices(count), rough, most)


def fewest_to_win(
    engagement: Engagement,
    role: Role,
    squad: Squad,
    chance: float,
    progress: Progress,
) -> Need | None:
    """How many of `squad` alone win. `None` if no number will do, or it may not fight here."""
    ruleset, enemy = engagement.force(role).ruleset, engagement.force(enemy_of(role))
    others = [each for each in engagement.force(role).squads if each.party != squad.party]
    trials = _Trials(
        engagement, role, lambda count: (squad.but(count=count), *others), chance, progress
    )
    if trials.engaged(1).problems:
        return None
    price = outfit_of(squad, ruleset).price
    guess = int(enemy.points / price) if price else enemy.models
    count = trials.fewest(guess, min(MODELS.most, _HOPELESS * enemy.models))
    if count is None:
        return None
    needed = squad.but(count=count)
    return Need(needed, squad_cost(needed, ruleset), trials.odds(count), (needed, *others))


def room_in(force: BattleForce, unit: str) -> Room:
    """How many more of a unit the ladder and the other limits allow this side.

    A side that is too large for one army counts as several.
    """
    roster = Roster(ruleset="trial", people=force.side.people, squads=force.squads)
    judged = review(roster, force.ruleset)
    lowest = judged.rungs[0] if judged.rungs else None
    if lowest and 0 < lowest.contingent < lowest.chosen.used:
        armies = ceil(lowest.chosen.used / lowest.contingent)
        judged = review(roster.but(armies=armies), force.ruleset)
    return judged.room_for(unit)


def _reinforced(force: BattleForce, squad: Squad, more: int) -> tuple[Squad, ...]:
    """The side's squads with more models: in that squad while it has room, then in new ones."""
    squads, sizes = list(force.squads), outfit_of(squad, force.ruleset).sizes
    largest = max(1, sizes.stop - 1)
    if squad in squads:
        joining = min(more, max(0, largest - squad.count))
        squads[squads.index(squad)] = squad.but(count=squad.count + joining)
        more -= joining
    new = ceil(more / largest)
    return (*squads, *(squad.but(count=(more + at) // new, name="") for at in range(new)))


def fewest_more_to_win(
    engagement: Engagement, role: Role, squad: Squad, chance: float, progress: Progress
) -> Need | None:
    """How many of `squad` must join the side, within its `room_in`; 0 if it wins as it is.

    `None` if as many as there is room for will not do, or they may not fight here.
    """
    force, enemy = engagement.force(role), engagement.force(enemy_of(role))
    trials = _Trials(engagement, role, partial(_reinforced, force, squad), chance, progress)
    outfit, room = outfit_of(squad, force.ruleset), room_in(force, squad.unit).models
    most = min(
        MODELS.most - force.models,
        (SQUADS.most - len(force.squads)) * max(1, outfit.sizes.stop - 1),
        _HOPELESS * enemy.models,
        MODELS.most if room is None else room,
    )
    count: int | None = 0
    if trials.engaged(0).problems or not trials.surely_suffices(0):
        if most < 1 or trials.engaged(1).problems:
            return None
        # Most units cannot tip the balance within the ladder, and one rough estimate shows it.
        if room is not None and not trials.suffices(most):
            return None
        guess = int(max(enemy.points - force.points, enemy.points / 10) / (outfit.price or 1))
        count = trials.fewest(guess, most)
    if count is None:
        return None
    after = trials.engaged(count).force(role)
    points = after.points - force.points
    return Need(squad.but(count=count), points, trials.odds(count), after.squads)


#: `fewest_to_win` or `fewest_more_to_win`.
Search = Callable[[Engagement, Role, Squad, float, Progress], Need | None]


def cheapest_to_win(
    engagement: Engagement,
    role: Role,
    chance: float,
    progress: Progress,
    search: Search = fewest_to_win,
) -> Iterator[list[Need]]:
    """A growing list of the catalogue's units, the fewest points first."""
    force = engagement.force(role)
    units = force.ruleset.units_of(force.side.people)
    needs: list[Need] = []
    for done, (key, unit) in enumerate(units.items()):
        at = partial(_steady, progress, done / len(units))
        if need := search(engagement, role, Squad(unit=key, gear=unit.gear), chance, at):
            needs = sorted([*needs, need], key=lambda each: each.points)
            yield needs


def _steady(progress: Progress, done: float, _inner: float) -> None:
    progress(done)


def trial(ruleset: Ruleset, game: BattleGame, attacker: Squad, defender: Squad) -> Engagement:
    """One squad against another, with the attacker at its best."""
    sides = {"attacker": Side(squads=(attacker,)), "defender": Side(squads=(defender,))}
    plain = engage(Battle(ruleset="trial").but(**sides), game, lambda _choice: ruleset)
    return plain if plain.problems else plain.varied(game.at_its_best(plain))


def _catalogue(ruleset: Ruleset) -> tuple[dict[str, Squad], dict[str, float]]:
    """One model of each unit with its default gear, and its price."""
    squads = {key: Squad(unit=key, gear=unit.gear) for key, unit in ruleset.units.items()}
    return squads, {key: float(outfit_of(squad, ruleset).price) for key, squad in squads.items()}


def _fighters(ruleset: Ruleset, game: BattleGame, progress: Progress) -> list[str]:
    """The units that can fight, the cheapest first."""
    squads, prices = _catalogue(ruleset)
    at = partial(_steady, progress, 0)
    able = (key for key in squads if prices[key] and _can_fight(ruleset, game, squads[key], at))
    return sorted(able, key=prices.__getitem__)


def rivals_in(ruleset: Ruleset, game: BattleGame, progress: Progress = unwatched) -> list[str]:
    """A cheap, a middling and a dear unit."""
    fighters = _fighters(ruleset, game, progress)
    fighters = [key for key in fighters if game.is_yardstick(ruleset.units[key])] or fighters
    return sorted({fighters[len(fighters) * sixth // 6] for sixth in (1, 3, 5) if fighters})


def values_so_far(
    ruleset: Ruleset, game: BattleGame, progress: Progress, rivals: Sequence[str] = ()
) -> Iterator[dict[str, float]]:
    """What one model of each unit is worth with its default gear, for one more unit each time.

    The worth is on the catalogue's own scale. It comes from how many of them draw with the
    `rivals`, attacking and defending. Unless all of those can fight here, the ruleset's own stand
    in. A unit that can draw with none is worth 0.
    """
    squads, prices = _catalogue(ruleset)
    able = (prices.get(key) and _can_fight(ruleset, game, squads[key], unwatched) for key in rivals)
    if not (rivals and all(able)):
        rivals = rivals_in(ruleset, game, progress)
    logs = {}
    for done, (key, squad) in enumerate(squads.items()):
        at = partial(_steady, progress, done / len(squads))
        worth = []
        for rival in rivals:
            count = round(_TRIAL_MODELS * prices[key] / prices[rival])
            enemy = squads[rival].but(count=min(max(count, _FEWEST_RIVALS), _MOST_RIVALS))
            points = enemy.count * prices[rival]
            guess = round(points / prices[key]) if prices[key] else enemy.count
            draws = (_drawing_count(ruleset, game, role, squad, enemy, guess, at) for role in ROLES)
            worth += [log(points / count) for count in draws if count]
        if worth:
            logs[key] = fmean(worth)
        scale = fmean([log(prices[unit]) - logs[unit] for unit in logs if prices[unit]] or [0])
        tried = islice(squads, done + 1)
        yield {unit: exp(logs[unit] + scale) if unit in logs else 0.0 for unit in tried}


def _can_fight(ruleset: Ruleset, game: BattleGame, squad: Squad, progress: Progress) -> bool:
    mirror = trial(ruleset, game, squad, squad)
    return not mirror.problems and next(game.odds(mirror, progress)).outcomes["stalemate"] < 1


def _drawing_count(
    ruleset: Ruleset,
    game: BattleGame,
    role: Role,
    squad: Squad,
    enemy: Squad,
    guess: int,
    progress: Progress,
) -> float | None:
    """How many of the squad draw with the enemy, interpolated between two whole numbers."""

    @cache
    def lead(count: int) -> float:
        own = squad.but(count=count)
        fight = trial(ruleset, game, *((own, enemy) if role == "attacker" else (enemy, own)))
        if fight.problems:
            return -1.0
        outcomes = next(game.odds(fight, progress)).outcomes
        won, lost = outcomes[victory_of(role)], outcomes[victory_of(enemy_of(role))]
        return NormalDist().inv_cdf(min(max((1 + won - lost) / 2, 1e-4), 1 - 1e-4))

    count = _least(lambda count: lead(count) > 0, guess, 4 * max(guess, _TRIAL_MODELS))
    if count is None or count == 1:
        return count
    return count - lead(count) / (lead(count) - lead(count - 1))
