"""The headings that units stand under: their rank, or in a game without ranks their category."""

from rulesets.army.review import Review
from rulesets.army.ruleset import Ruleset
from rulesets.language import _, format_number

_RANK, _CATEGORY, _OTHER = "rank ", "category ", ""


def section_keys(review: Review) -> list[str]:
    categories = review.muster.ruleset.categories
    return [*(_RANK + r.id for r in review.rungs), *(_CATEGORY + c for c in categories), _OTHER]


def section_of(unit_id: str, review: Review) -> str:
    if place := review.places.get(unit_id):
        return _RANK + place[0].id
    ruleset = review.muster.ruleset
    unit = ruleset.units.get(unit_id)
    categories = unit.categories if unit and not review.rungs else ()
    return next((_CATEGORY + c for c in categories if c in ruleset.categories), _OTHER)


def section_title(key: str, review: Review) -> str:
    if key.startswith(_CATEGORY):
        return review.muster.ruleset.category_name(key.removeprefix(_CATEGORY))
    rung = next((rung for rung in review.rungs if _RANK + rung.id == key), None)
    return rung.name if rung else _("Other")


def locked_title(key: str, review: Review) -> str | None:
    """The heading of a locked rank, with what opens it. `None` if it is open."""
    rung = next((rung for rung in review.rungs if _RANK + rung.id == key and rung.locked), None)
    if rung is None:
        return None
    step = rung.threshold_for(1)
    opener = rung.below and review.muster.favourite(rung.below.chosen.units)
    if not (step and rung.below and opener):
        return rung.name
    missing = step.needed_below - rung.below.chosen.used
    return _("{rank} · {count} more {units}").format(
        rank=rung.name,
        count=format_number(missing),
        units=review.muster.ruleset.units[opener].named(missing),
    )


def stat_lines(key: str, ruleset: Ruleset) -> tuple[str, str]:
    """What an abbreviation means."""
    stat = ruleset.stats[key]
    return str(stat.name) or key, str(stat.text)
