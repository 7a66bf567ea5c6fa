"""Which troops to recruit, and where."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence

from rulesets.games.elements.computer.forecast import Forecast
from rulesets.games.elements.computer.guesses import Guess, Guesses, likely_spells

#: The size, in gold, at which mixes are compared, and the enemies' sizes as shares of it.
_TRIAL = 120
_ENEMY_SIZES = (0.45, 0.65, 0.85)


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
    left = gold - forecast.cost(units)
    while affordable := [unit for unit in shares if prices[unit] <= left]:
        unit = max(affordable, key=lambda unit: shares[unit] * gold / prices[unit] - units[unit])
        units[unit], left = units[unit] + 1, left - prices[unit]
    return +units


def best_mix(guesses: Guesses, units: Sequence[str], rivalry: float) -> Mapping[str, float]:
    """The shares of gold that do best against garrisons and, by `rivalry`, the rivals' troops.

    Each category gets an equal share, so that no one spell or enemy counters the whole army.
    """
    forecast, spells = guesses.forecast, [(), *likely_spells(guesses.rules)]
    enemies: list[Guess] = []
    for size in _ENEMY_SIZES:
        rivals = forecast.resized(guesses.rival_mix, _TRIAL * size)
        enemies += [Guess(rivalry / len(spells), rivals, cast) for cast in spells]
        enemies.append(Guess(1 - rivalry, forecast.resized(guesses.garrison_mix, _TRIAL * size)))

    def merit(mix: Sequence[str]) -> float:
        army, total = bought(forecast, dict.fromkeys(mix, 1 / len(mix)), _TRIAL), 0.0
        for enemy in enemies:
            result = forecast.battle(army, enemy.units, (), enemy.spells)
            has_won = result.survives and not result.enemy_survives
            total += enemy.chance * (has_won * _TRIAL / 2 + result.killed - result.lost)
        return total

    arms: dict[Hashable, list[str]] = {}
    for unit in units:
        arms.setdefault(tuple(guesses.world.ruleset.units[unit].categories), []).append(unit)
    best = [arm[0] for arm in arms.values()]
    for at, arm in [*enumerate(arms.values())] * 2:
        best = max(([*best[:at], unit, *best[at + 1 :]] for unit in arm), key=merit)
    return dict.fromkeys(best, 1 / len(best))
