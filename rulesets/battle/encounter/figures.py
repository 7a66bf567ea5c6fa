"""The people in a fight, as they are saved and as they are shown."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import Generic, TypeVar

from rulesets.army.model.gear import Outfit
from rulesets.army.model.profile import StatValue
from rulesets.army.model.ruleset import Ruleset
from rulesets.battle.engagement import Engagement
from rulesets.battle.state import Role
from rulesets.files.limits import InputLimit
from rulesets.language import N_
from rulesets.values import Count, Handwritten

FIGURES = InputLimit(
    20_000, N_("The tracker holds up to {limit} figures. “heerbann fight” takes larger hosts.")
)
#: The unit whose values stand in for those that a home-brew unit lacks.
PLAIN_UNIT = "fighter"


class Figure(Handwritten):
    """One model of a squad. Rules name it by its position among all figures."""

    side: Role
    squad: Count
    #: Fled, or left for another reason.
    gone: bool = False


F = TypeVar("F", bound=Figure)
T = TypeVar("T")


class Scene(Handwritten, Generic[F]):
    """What a game keeps between two actions. Figures are added, and never taken out."""

    figures: tuple[F, ...]
    #: Who has had their turn in this phase.
    done: tuple[Count, ...] = ()
    #: Nobody can win.
    stalled: bool = False
    #: The game master goes on all the same.
    endless: bool = False


@dataclass(frozen=True)
class Health:
    title: str
    left: int
    full: int


@dataclass(frozen=True)
class Status:
    """A figure's line in the tracker."""

    #: What its place in the order comes from.
    rank: int | None
    health: Sequence[Health]
    #: Each with its explanation.
    conditions: Sequence[tuple[str, str]]
    #: What it holds, or has declared.
    doing: str


def names_of(figures: Sequence[Figure], engagement: Engagement) -> list[str]:
    """The name of each figure. Namesakes are numbered."""
    titles = {
        (force.role, at): " ".join(squad.name.split()) or str(outfit.unit and outfit.unit.name)
        for force in engagement.forces
        for at, (squad, outfit) in enumerate(zip(force.squads, force.outfits, strict=True))
    }
    plain = [titles[figure.side, figure.squad] for figure in figures]
    namesakes = Counter(plain)
    numbers = {name: count(1) for name in namesakes}
    return [f"{name} {next(numbers[name])}" if namesakes[name] > 1 else name for name in plain]


def value_of(key: str, outfit: Outfit, ruleset: Ruleset) -> StatValue | None:
    plain = ruleset.units.get(PLAIN_UNIT)
    return outfit.profile.get(key, plain.profile.get(key) if plain else None)


def number_of(key: str, outfit: Outfit, ruleset: Ruleset, *, otherwise: int = 0) -> int:
    value = value_of(key, outfit, ruleset)
    return value if isinstance(value, int) else otherwise
