"""The headings that units stand under: their rank, or in a game without ranks their category."""

from rulesets.army.checking.review import Review
from rulesets.army.checking.ways import way_to
from rulesets.language import _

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
    way = way_to(rung, review.muster)
    return f"{rung.name} · {way.hint}" if way else rung.name
