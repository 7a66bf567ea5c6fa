"""How many models it takes to win, and so what a unit is worth."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial
from itertools import islice
from math import exp, log
from statistics import NormalDist, fmean

from rulesets.army.model.gear import outfit_of, squad_cost
from rulesets.army.model.roster import Squad
from rulesets.army.model.ruleset import Ruleset
from rulesets.battle.battle import Battle, Side
from rulesets.battle.engagement import Engagement, engage
from rulesets.battle.game import BattleGame
from rulesets.battle.odds import Odds
from rulesets.battle.state import ROLES, Role, enemy_of, victory_of
from rulesets.files.limits import MODELS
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


def fewest_to_win(
    engagement: Engagement,
    role: Role,
    squad: Squad,
    chance: float,
    progress: Progress,
) -> Need | None:
    """How many of `squad` alone win. `None` if no number will do, or it may not fight here."""
    battle, enemy = engagement.self_contained(), engagement.force(enemy_of(role))

    def with_count(count: int) -> Engagement:
        side = battle.side(role).but(squads=(squad.but(count=count),))
        return engagement.varied(battle.with_side(role, side))

    @cache
    def estimates(count: int) -> Iterator[Odds]:
        return engagement.game.odds(with_count(count), progress)

    found: dict[int, Odds] = {}

    def suffices(count: int) -> bool:
        for odds in estimates(count):
            found[count] = odds
            if odds.settled or abs(odds.outcomes[victory_of(role)] - chance) > 1.5 * odds.margin:
                break
        return found[count].outcomes[victory_of(role)] >= chance - 1e-12

    if with_count(1).problems:
        return None
    price = outfit_of(squad, engagement.force(role).ruleset).price
    guess = int(enemy.points / price) if price else enemy.models
    count = _least(suffices, guess, min(MODELS.most, _HOPELESS * enemy.models))
    if count is None:
        return None
    odds = found[count]
    while not odds.settled:
        odds = next(estimates(count))
    needed = squad.but(count=count)
    return Need(needed, squad_cost(needed, engagement.force(role).ruleset), odds)


def cheapest_to_win(
    engagement: Engagement, role: Role, chance: float, progress: Progress
) -> Iterator[list[Need]]:
    """A growing list of the catalogue's units, the fewest points first."""
    force = engagement.force(role)
    units = force.ruleset.units_of(force.side.people)
    needs: list[Need] = []
    for done, (key, unit) in enumerate(units.items()):
        at = partial(_steady, progress, done / len(units))
        if need := fewest_to_win(engagement, role, Squad(unit=key, gear=unit.gear), chance, at):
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
