"""The squads that someone would field: their size and their gear."""

from rulesets.army.model import edits
from rulesets.army.model.gear import outfit_of
from rulesets.army.model.roster import Roster, Squad
from rulesets.army.model.ruleset import Ruleset

#: A squad's size, by how many times the cheapest unit's price a model may cost.
_SIZES_BY_PRICE = ((1.5, 20), (3, 10), (4.5, 5))
#: Rather than more new squads of one kind, there are larger ones.
_MOST_ALIKE = 8


def usual_size(ruleset: Ruleset, unit: str) -> int:
    """How many models make a squad. Unless the ruleset says, cheap ones come in larger squads."""
    entry = ruleset.units[unit]
    size = entry.usual_size or 1
    if not (entry.usual_size or ruleset.own_profiles):
        prices = (each.points for each in ruleset.units_of(entry.people).values() if each.points)
        cheapest = ruleset.remember(("cheapest", entry.people), lambda: min(prices, default=0))
        size = next((n for times, n in _SIZES_BY_PRICE if entry.points <= times * cheapest), 1)
    return max(entry.size.min, min(size, entry.size.max or size))


def usual_squad(ruleset: Ruleset, unit: str) -> Squad:
    """A squad of the usual size, with as much of its `usual_gear` as it may take."""
    squad = edits.new_squad(ruleset, unit, usual_size(ruleset, unit))
    for item in ruleset.units[unit].usual_gear:
        if item not in squad.gear and not edits.objection(squad, item, ruleset):
            squad = edits.equipped(squad, item, ruleset)
    return edits.with_choices_made(squad, ruleset)


def squads_for(models: int, size: int) -> int:
    """How many new squads of about that size the models make. A few make none."""
    if models > _MOST_ALIKE * size:
        step = max(size, 5)
        size = -(-models // (_MOST_ALIKE * step)) * step
    return (2 * models + size - 1) // (2 * size)


def reinforced(roster: Roster, ruleset: Ruleset, unit: str, count: int) -> Roster:
    """Adds models as new squads of the usual size. A few join the squads that are there."""
    own = [squad for squad in roster.squads if squad.unit == unit]
    like = own[-1] if own else edits.new_squad(ruleset, unit, beside=roster.squads)
    like = edits.follower(like, 1, ruleset, roster.squads)
    parts = squads_for(count, usual_size(ruleset, unit))
    counts = edits.even_parts(count, parts) if parts else []
    if counts and all(each in outfit_of(like, ruleset).sizes for each in counts):
        return edits.insert_squads(roster, (like.but(count=each) for each in counts))
    return edits.add_models(roster, ruleset, unit, count, None if own else like)
