"""Which troops to recruit, and where."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from rulesets.campaign.model.state import Tally
from rulesets.games.elements.computer.forecast import Forecast
from rulesets.games.elements.computer.guesses import Guesses

#: The size, in gold, at which mixes are compared, and the enemies' sizes as shares of it.
_TRIAL = 120
_ENEMY_SIZES = (0.45, 0.7, 1.0)


def on_offer(guesses: Guesses) -> list[str]:
    """The units that the player can recruit and that cost something, the cheapest first."""
    world, prices = guesses.world, guesses.forecast.prices
    units = world.ruleset.units_of(world.seat(guesses.player).people)
    return sorted((unit for unit in units if prices[unit]), key=lambda unit: (prices[unit], unit))


def bought(forecast: Forecast, shares: Mapping[str, float], gold: int) -> Counter[str]:
    """As many units as the gold pays for, which is shared out among them as given."""
    units, prices = Counter[str](), forecast.prices
    for unit, share in shares.items():
        units[unit] = int(gold * share) // prices[unit]
    gold -= forecast.cost(units)
    for unit in sorted(shares, key=lambda unit: -prices[unit]):
        more, gold = divmod(gold, prices[unit])
        units[unit] += more
    return +units


def _mixes(units: Sequence[str]) -> Iterator[Mapping[str, float]]:
    yield from ({unit: 1} for unit in units)
    for first, second in combinations(units, 2):
        yield from ({first: share, second: 1 - share} for share in (0.3, 0.7))


def best_mix(guesses: Guesses, units: Sequence[str], rivalry: float) -> Mapping[str, float]:
    """The shares of gold that do best against garrisons and, by `rivalry`, the rivals' troops."""
    forecast = guesses.forecast
    enemies = [
        (weight, forecast.resized(mix, _TRIAL * size))
        for weight, mix in ((1 - rivalry, guesses.garrison_mix), (rivalry, guesses.rival_mix))
        for size in _ENEMY_SIZES
        if weight > 0
    ]

    def merit(shares: Mapping[str, float]) -> float:
        army: Tally = bought(forecast, shares, _TRIAL)
        total = 0.0
        for weight, enemy in enemies:
            result = forecast.battle(army, enemy)
            has_won = result.survives and not result.enemy_survives
            total += weight * (has_won * _TRIAL / 2 + result.killed - result.lost)
        return total

    return max(_mixes(units), key=merit)
