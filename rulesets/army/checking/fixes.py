"""The one-click fixes that several rules offer."""

from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction

from rulesets.army.model import edits
from rulesets.army.model.muster import Muster
from rulesets.army.model.roster import Roster
from rulesets.language import _
from rulesets.problems import Fix


def adding(muster: Muster, units: Sequence[str], count: int) -> tuple[Fix[Roster], ...]:
    """Add models of whichever of `units` the roster has most of."""
    unit = muster.favourite(units)
    if unit is None:
        return ()
    label = _("Add {models}").format(models=muster.ruleset.units[unit].counted(count))
    return (Fix(label, lambda roster: edits.add_models(roster, unit, count)),)


def removing(muster: Muster, units: Collection[str], count: int) -> Fix[Roster]:
    label = _("Remove {models}").format(models=muster.describe(units, count))
    positions = muster.squads_of(units)
    return Fix(label, lambda roster: edits.remove_models(roster, positions, count))


def models_worth(muster: Muster, positions: Iterable[int], points: int | Fraction) -> int:
    """How many models must go, from the last of these squads backwards, to save `points`."""
    models = 0
    for at in sorted(positions, reverse=True):
        if points <= 0:
            break
        count, price = muster.roster.squads[at].count, muster.outfits[at].price
        taken = min(count, -(-points // price)) if price else count
        models += taken
        points -= taken * price
    return models
