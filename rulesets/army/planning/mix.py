"""The mix of troop types that Fill and Scale aim for."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction

from rulesets.army.model.catalogue import TroopType
from rulesets.army.model.gear import Outfit
from rulesets.army.model.muster import Muster
from rulesets.army.model.ruleset import Ruleset
from rulesets.army.model.usual_squads import usual_size
from rulesets.language import _, format_share
from rulesets.values import Wording

#: The type of a unit that the mix does not speak of.
NO_TYPE = " "
#: Leaning towards a type gives it this much of what the others would have had.
_LEANING = Fraction(2, 5)

Shares = Mapping[str, Fraction]


def troop_types(ruleset: Ruleset, people: str | None) -> Mapping[str, TroopType]:
    """The ruleset's `mix`. Without one, each category has a share by its units: less for heroes."""
    if ruleset.mix:
        return ruleset.mix
    weights: Counter[str] = Counter()
    for key, unit in ruleset.units_of(people).items():
        weights[next(iter(unit.categories), "")] += 1 if usual_size(ruleset, key) == 1 else 5
    return {
        key: TroopType.model_construct(
            name=Wording(en=ruleset.category_name(key) if key else _("Other")),
            of=(key,) if key else (),
            share=Fraction(weight, weights.total()),
        )
        for key, weight in weights.items()
    }


def type_of(unit: str, outfit: Outfit, types: Mapping[str, TroopType]) -> str:
    """The first type that names the squad, or else the one for the rest."""
    names = {unit, *outfit.categories}
    rest = next((key for key, each in types.items() if not each.of), NO_TYPE)
    return next((key for key, each in types.items() if names.intersection(each.of)), rest)


def shares_in(muster: Muster) -> dict[str, Fraction]:
    """How the army's points are spread over the types."""
    types = troop_types(muster.ruleset, muster.roster.people)
    spent = dict.fromkeys((*types, NO_TYPE), Fraction(0))
    for squad, outfit in zip(muster.roster.squads, muster.outfits, strict=True):
        spent[type_of(squad.unit, outfit, types)] += outfit.cost(squad.count)
    return {key: points / muster.points for key, points in spent.items() if points}


def usual_shares(muster: Muster) -> Shares:
    """The ruleset's shares. An army mostly of a type that has none, such as a fleet, stays so."""
    types, present = troop_types(muster.ruleset, muster.roster.people), shares_in(muster)
    if any(2 * present.get(key, 0) > 1 and not each.share for key, each in types.items()):
        return present
    return {key: each.share for key, each in types.items() if each.share}


def leaned(shares: Shares, lean: str | None) -> Shares:
    """The shares, with more for one type. One that had none gets all."""
    if lean is None:
        return shares
    if not shares.get(lean):
        return {lean: Fraction(1)}
    whole = sum(shares.values())
    return {key: s * (1 - _LEANING) + (key == lean) * whole * _LEANING for key, s in shares.items()}


def leanings(ruleset: Ruleset, people: str | None) -> dict[str, str]:
    """The names of the types that a player can lean towards; none if there is no choice."""
    types = troop_types(ruleset, people)
    names = {key: str(each.name) for key, each in types.items() if key}
    return names if len(types) > 1 else {}


def describe_mix(muster: Muster) -> str:
    """The army's mix, such as `Foot 60% · Riders 40%`."""
    types = troop_types(muster.ruleset, muster.roster.people)
    return " · ".join(
        f"{types[key].name} {format_share(Fraction(round(100 * share), 100))}"
        for key, share in shares_in(muster).items()
        if key in types and len(types) > 1
    )
