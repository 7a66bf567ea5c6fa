"""The one-click fixes that several rules offer."""

from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction
from functools import partial

from rulesets.army.model import edits
from rulesets.army.model.muster import Muster
from rulesets.army.model.roster import Roster, Squad
from rulesets.language import _
from rulesets.problems import Fix, Refusal


def recruiting(
    muster: Muster, unit: str, count: int, like: Squad | None = None
) -> Fix[Roster] | None:
    """Add so many models, or as many more as a new squad needs. `None` past a roster's limits."""
    add = partial(edits.add_models, ruleset=muster.ruleset, unit=unit, count=count, like=like)
    try:
        added = add(muster.roster).models - muster.roster.models
    except Refusal:
        return None
    return Fix(_("Add {models}").format(models=muster.ruleset.units[unit].counted(added)), add)


def removing(muster: Muster, units: Collection[str], count: int) -> Fix[Roster]:
    return thinning(muster, muster.squads_of(units), count)


def thinning(muster: Muster, positions: Sequence[int], count: int) -> Fix[Roster]:
    """Remove so many models from these squads, or more where a squad would get too small."""
    roster, ruleset = muster.roster, muster.ruleset
    remove = partial(edits.remove_models, ruleset=ruleset, positions=positions, count=count)
    own = [roster.squads[at] for at in positions]
    units = {squad.unit for squad in own} & ruleset.units.keys()
    if any(ruleset.units[unit].size.min > 1 for unit in units):
        count = roster.models - remove(roster).models
    count = min(count, sum(squad.count for squad in own))
    return Fix(_("Remove {models}").format(models=muster.describe(units, count)), remove)


def models_worth(muster: Muster, positions: Iterable[int], points: int | Fraction) -> int:
    """How many models must go, from the last of these squads backwards, to save `points`."""
    models = 0
    for at in sorted(positions, reverse=True):
        if points <= 0:
            break
        count, outfit = muster.roster.squads[at].count, muster.outfits[at]
        taken = min(count, -(-points // outfit.price)) if outfit.price else count
        models += taken
        points -= outfit.cost(count) - outfit.cost(count - taken)
    return models
