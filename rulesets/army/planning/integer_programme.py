"""Whole-number variables and linear rules, solved to proven optimality by SciPy's HiGHS."""

import math
from collections.abc import Iterable, Mapping
from fractions import Fraction

from rulesets.army.planning.solver_output import silenced

Number = int | Fraction
#: Factors by variable.
Terms = Mapping[int, Number]


def combined(*parts: tuple[Number, Terms]) -> dict[int, Number]:
    """The sum of each part's terms times its factor."""
    terms: dict[int, Number] = {}
    for factor, part in parts:
        for variable, own in part.items():
            terms[variable] = terms.get(variable, 0) + factor * own
    return terms


def total_of(variables: Iterable[int]) -> dict[int, Number]:
    return dict.fromkeys(variables, 1)


def value_of(terms: Terms, solution: list[int]) -> Number:
    return sum(factor * solution[variable] for variable, factor in terms.items())


def _whole(terms: Terms) -> tuple[dict[int, int], Fraction]:
    """The terms as whole numbers with no common divisor, and the factor that makes them so."""
    scale = math.lcm(*(factor.denominator for factor in terms.values()))
    divisor = math.gcd(*(int(factor * scale) for factor in terms.values())) or 1
    factor = Fraction(scale, divisor)
    return {variable: int(own * factor) for variable, own in terms.items()}, factor


class IntegerProgramme:
    def __init__(self) -> None:
        self._lowest: list[int] = []
        self._highest: list[int] = []
        self._rules: list[tuple[dict[int, int], int]] = []

    def variable(self, highest: int, lowest: int = 0) -> int:
        self._lowest.append(lowest)
        self._highest.append(highest)
        return len(self._lowest) - 1

    def highest(self, terms: Terms) -> Number:
        return sum(
            factor * (self._highest if factor > 0 else self._lowest)[variable]
            for variable, factor in terms.items()
        )

    def at_most(self, terms: Terms, most: Number) -> None:
        # In whole numbers the solver's tolerance cannot blur a bound such as a third of 2,999.
        whole, factor = _whole(terms)
        self._rules.append((whole, math.floor(most * factor)))

    def at_least(self, terms: Terms, least: Number) -> None:
        self.at_most(combined((-1, terms)), -least)

    def minimise(self, costs: Terms, node_limit: int | None = None) -> list[int] | None:
        """The best solution, or `None` if there is none. With `node_limit`, the best found."""
        import numpy as np
        from scipy.optimize import Bounds, LinearConstraint, milp
        from scipy.sparse import coo_array

        size = len(self._lowest)
        if not size:
            return [] if all(most >= 0 for _terms, most in self._rules) else None
        objective = np.zeros(size)
        for variable, cost in _whole(costs)[0].items():
            objective[variable] = cost
        cells = np.array(
            [
                (factor, row, variable)
                for row, (terms, _most) in enumerate(self._rules)
                for variable, factor in terms.items()
            ],
            dtype=float,
        ).reshape(-1, 3)
        places = cells[:, 1:].astype(np.int32).T
        matrix = coo_array((cells[:, 0], tuple(places)), shape=(len(self._rules), size))
        rules = LinearConstraint(matrix, ub=[float(most) for _terms, most in self._rules])
        with silenced():
            result = milp(
                objective,
                integrality=np.ones(size),
                bounds=Bounds(np.array(self._lowest, float), np.array(self._highest, float)),
                constraints=rules,
                options={"mip_rel_gap": 0, "node_limit": node_limit},
            )
        return None if result.x is None else [round(value) for value in result.x]
