"""Giving a squad one more item."""

from rulesets.army import edits
from rulesets.army.gear import gear_name, outfit_of, why_not
from rulesets.army.roster import Squad
from rulesets.army.ruleset import Ruleset
from rulesets.problems import Refusal


def _making_room(squad: Squad, item: str, ruleset: Ruleset) -> Squad:
    """In a group to choose one from, a new item takes the place of the old."""
    key = ruleset.gear[item].group if item in ruleset.gear else None
    if key is None or key not in ruleset.gear_groups or ruleset.gear_groups[key].most != 1:
        return squad
    kept = (old for old in squad.gear if old not in ruleset.gear or ruleset.gear[old].group != key)
    return edits.with_gear(squad, kept)


def objection(squad: Squad, item: str, ruleset: Ruleset) -> str | None:
    """Why the squad may not have the item, whether it lists it already or not."""
    if item not in squad.gear:
        return why_not(_making_room(squad, item, ruleset), item, ruleset)
    outfit = outfit_of(squad, ruleset)
    return why_not(squad, item, ruleset, outfit.carried) if item in outfit.refused else None


def equipped(squad: Squad, item: str, ruleset: Ruleset) -> Squad:
    """An item that takes the place of a secret one is secret too."""
    if cause := objection(squad, item, ruleset):
        raise Refusal(f"{gear_name(item, ruleset)}: {cause}")
    rest = _making_room(squad, item, ruleset)
    is_secret = len(rest.secret) < len(squad.secret)
    return rest.but(gear=(*rest.gear, item), secret=rest.secret + (item,) * is_secret)
