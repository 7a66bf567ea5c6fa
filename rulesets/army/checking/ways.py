"""The whole way to a rank: all that the ranks beneath it lack, and its price."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import zip_longest

from rulesets.army.checking.ladder import Rung
from rulesets.army.model.gear import squad_cost
from rulesets.army.model.muster import Muster, count_models, count_points
from rulesets.army.model.roster import Roster, Squad
from rulesets.army.model.usual_squads import reinforced
from rulesets.files.limits import MODELS, SQUADS
from rulesets.language import _, format_list, format_number
from rulesets.problems import Fix, Refusal


@dataclass(frozen=True)
class Way:
    muster: Muster
    #: The models to add by unit, from the lowest rank up.
    lacking: Mapping[str, int]

    @property
    def hint(self) -> str:
        """What is lacking, such as `40 more Soldiers and 40 more Burghers`."""
        units = self.muster.ruleset.units
        return format_list(
            _("{count} more {units}").format(count=format_number(n), units=units[unit].named(n))
            for unit, n in self.lacking.items()
        )

    @cached_property
    def points(self) -> int | Fraction:
        def cost(squad: Squad | None) -> int | Fraction:
            return squad_cost(squad, self.muster.ruleset) if squad else 0

        # Only what changed is priced, since the ladder asks after every edit.
        pairs = zip_longest(self.muster.roster.squads, self._after.squads)
        return sum(cost(new) - cost(old) for old, new in pairs if new is not old)

    @property
    def title(self) -> str:
        """What its button says."""
        return _("Fill Earlier Ranks: +{points}").format(points=count_points(self.points))

    @property
    def explanation(self) -> list[str]:
        """What is added, and whether that passes the points limit."""
        lines = [_("Opens with {models}.").format(models=self.hint)]
        limit, total = self.muster.roster.points_limit, self.muster.points + self.points
        if limit is not None and total > limit:
            message = _("The army is then {points} over the limit.")
            lines.append(message.format(points=count_points(total - limit)))
        return lines

    @property
    def label(self) -> str:
        added, (unit, *others) = self._after.models - self.muster.roster.models, self.lacking
        models = count_models(added) if others else self.muster.ruleset.units[unit].counted(added)
        return _("Add {models} for {points}").format(
            models=models, points=count_points(self.points)
        )

    @property
    def fix(self) -> Fix[Roster]:
        return Fix(self.label, self._added_to)

    @cached_property
    def _after(self) -> Roster:
        return self._added_to(self.muster.roster)

    def _added_to(self, roster: Roster) -> Roster:
        for unit, count in self.lacking.items():
            roster = reinforced(roster, self.muster.ruleset, unit, count)
        return roster

    def fits_a_roster(self) -> bool:
        """Whether a roster can hold so many models and squads."""
        roster, most = self.muster.roster, sum(self.lacking.values())
        if roster.models + most < MODELS.most // 2 and len(roster.squads) + most < SQUADS.most:
            return True
        try:
            return bool(self._after.squads)
        except Refusal:
            return False


def way_to(rung: Rung, muster: Muster, models: int | None = None) -> Way | None:
    """What makes the rank allow so many models, or one more than now.

    `None` if nothing is lacking, or if no adding can do it.
    """
    lacking: dict[str, int] = {}
    wanted = rung.chosen.allowed + 1 if models is None else models
    while rung.below and wanted:
        if (step := rung.threshold_for(wanted)) is None:
            return None
        rung, wanted = rung.below, step.needed_below
        if wanted > rung.chosen.used:
            if (unit := muster.favourite(rung.chosen.units)) is None:
                return None
            lacking = {unit: wanted - rung.chosen.used, **lacking}
        # Models that are there already must be allowed too, as far as they can be.
        wanted = max(wanted, min(rung.chosen.used, rung.thresholds[-1].allowed))
    way = Way(muster, lacking)
    return way if lacking and way.fits_a_roster() else None
