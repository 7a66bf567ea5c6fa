"""A roster counted up: the figures that every rule starts from."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from rulesets.army.model.gear import Outfit, outfit_of
from rulesets.army.model.roster import Roster, squad_titles
from rulesets.army.model.ruleset import Ruleset
from rulesets.language import format_number, ngettext


@dataclass
class Tally:
    models: int = 0
    #: Squads with at least one model.
    squads: int = 0
    points: int | Fraction = 0


@dataclass(frozen=True)
class Muster:
    roster: Roster
    ruleset: Ruleset
    #: One for each squad.
    outfits: Sequence[Outfit]
    #: By unit id, unknown ones included.
    tallies: Mapping[str, Tally]
    positions: Mapping[str, Sequence[int]]
    points: int | Fraction

    @cached_property
    def titles(self) -> Sequence[str]:
        return squad_titles(self.roster.squads, self.ruleset)

    def models_of(self, unit: str) -> int:
        return self.tallies[unit].models if unit in self.tallies else 0

    def squads_of(self, units: Collection[str]) -> tuple[int, ...]:
        """The positions of the squads of these units."""
        return tuple(sorted(at for u, ats in self.positions.items() if u in units for at in ats))

    def describe(self, units: Collection[str], count: int) -> str:
        """A count in words: `42 Mendicants` if just one of the units is there, else `42 models`."""
        present = [unit for unit, tally in self.tallies.items() if unit in units and tally.models]
        if len(present) == 1:
            return self.ruleset.units[present[0]].counted(count)
        return count_models(count)

    def favourite(self, units: Sequence[str]) -> str | None:
        """The one of `units` that the roster has most of, or the first."""
        return max(units, key=self.models_of, default=None)


def count_models(count: int) -> str:
    return ngettext("{count} model", "{count} models", count).format(count=format_number(count))


def count_squads(count: int) -> str:
    return ngettext("{count} squad", "{count} squads", count).format(count=format_number(count))


def count_points(points: int | Fraction) -> str:
    message = ngettext("{count} point", "{count} points", 1 if points == 1 else 2)
    return message.format(count=format_number(points))


def muster(roster: Roster, ruleset: Ruleset) -> Muster:
    outfits = [outfit_of(squad, ruleset) for squad in roster.squads]
    tallies = {squad.unit: Tally() for squad in roster.squads}
    positions: dict[str, list[int]] = {unit: [] for unit in tallies}
    for at, (squad, outfit) in enumerate(zip(roster.squads, outfits, strict=True)):
        tally = tallies[squad.unit]
        tally.models += squad.count
        tally.squads += squad.count > 0
        tally.points += outfit.cost(squad.count)
        positions[squad.unit].append(at)
    points = sum(tally.points for tally in tallies.values())
    return Muster(roster, ruleset, outfits, tallies, positions, points)
