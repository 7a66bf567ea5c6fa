"""What differs between two rosters, with the points."""

from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction

from rulesets.army.checking.whole_army import brought_verdict
from rulesets.army.exchange.fields import roster_fields
from rulesets.army.exchange.words import NOTHING, word
from rulesets.army.model.gear import gear_name
from rulesets.army.model.muster import Muster, count_models, count_points
from rulesets.army.model.roster import Squad
from rulesets.army.model.ruleset import Ruleset
from rulesets.comparison import Comparison, Difference, paired
from rulesets.language import _, format_list, format_number, signed

#: Squads are paired by the first of these that they share.
_LIKENESSES: tuple[Callable[[Squad], Hashable], ...] = (
    lambda s: (s.unit, s.name, s.count, frozenset(s.gear), repr(s.profile), s.notes),
    lambda s: (s.unit, s.name, frozenset(s.gear)),
    lambda s: (s.unit, s.name) if s.name else id(s),
    lambda s: (s.unit, frozenset(s.gear), s.count),
    lambda s: (s.unit, frozenset(s.gear)),
    lambda s: s.unit,
)


def compare(before: Muster, after: Muster) -> Comparison:
    partners = paired(before.roster.squads, after.roster.squads, _LIKENESSES)
    differences = list(_settings(before, after))
    for at, squad in enumerate(after.roster.squads):
        title, points = after.titles[at], _points(after, at)
        if at not in partners:
            differences.append(Difference("added", title, _contents(squad, after), points))
        elif details := list(_changes(before, partners[at], after, at)):
            more = points - _points(before, partners[at])
            differences.append(Difference("changed", title, details, more))
    kept = set(partners.values())
    differences += [
        Difference("removed", before.titles[at], _contents(s, before), -_points(before, at))
        for at, s in enumerate(before.roster.squads)
        if at not in kept
    ]
    return Comparison(_summary(before, after), differences)


def _summary(before: Muster, after: Muster) -> str:
    models = f"{format_number(before.roster.models)} → {count_models(after.roster.models)}"
    points = f"{format_number(before.points)} → {count_points(after.points)}"
    return f"{models}, {points} ({signed(after.points - before.points)})"


def _points(muster: Muster, at: int) -> int | Fraction:
    return muster.outfits[at].cost(muster.roster.squads[at].count)


def _contents(squad: Squad, muster: Muster) -> list[str]:
    gear = (gear_name(item, muster.ruleset) for item in squad.gear)
    return [_models(squad, muster.ruleset), *gear]


def _models(squad: Squad, ruleset: Ruleset) -> str:
    """The squad's models in words, without repeating a unit that is its title already."""
    if squad.name:
        return f"{format_number(squad.count)} {squad.unit_name(ruleset)}"
    return count_models(squad.count)


def _step(old: object, new: object) -> str:
    def shown(value: object) -> str:
        return format_number(value) if isinstance(value, int | Fraction) else str(value or NOTHING)

    return f"{shown(old)} → {shown(new)}"


def _fields(side: Muster) -> dict[str, str | int]:
    """The roster's fields to compare, without a verdict's checksum, which tells nothing."""
    fields = roster_fields(side.roster, side.ruleset)
    if verdict := brought_verdict(side.roster, side.ruleset):
        fields["whole_army"] = word("legal" if verdict.legal else "not_legal")
    return fields


def _settings(before: Muster, after: Muster) -> Iterator[Difference]:
    old, new = _fields(before), _fields(after)
    for key in old | new:
        if old.get(key) != new.get(key):
            usual = 1 if key in ("armies", "council", "league") else None
            yield Difference(
                "changed", word(key), [_step(old.get(key, usual), new.get(key, usual))]
            )


def _changes(before: Muster, old_at: int, after: Muster, new_at: int) -> Iterator[str]:
    old, new = before.roster.squads[old_at], after.roster.squads[new_at]
    if old.count != new.count:
        yield f"{format_number(old.count)} → {_models(new, after.ruleset)}"
    if gained := [gear_name(item, after.ruleset) for item in new.gear if item not in old.gear]:
        yield _("gains {gear}").format(gear=format_list(gained))
    if lost := [gear_name(item, before.ruleset) for item in old.gear if item not in new.gear]:
        yield _("loses {gear}").format(gear=format_list(lost))
    for key, was, now in (
        ("name", old.name, new.name),
        ("price", before.outfits[old_at].price, after.outfits[new_at].price),
    ):
        if was != now:
            yield f"{word(key)}: {_step(was, now)}"
    once = before.outfits[old_at].squad_price, after.outfits[new_at].squad_price
    if once[0] != once[1] and not (gained or lost):
        yield _("paid once: {change}").format(change=_step(*once))
    for key in {**old.profile, **new.profile}:
        if old.profile.get(key) != new.profile.get(key):
            values = (after.ruleset.stat_text(key, side.profile.get(key)) for side in (old, new))
            yield f"{after.ruleset.stat_heading(key)}: {_step(*values)}"
    if (set(old.secret) ^ set(new.secret)) & set(old.gear) & set(new.gear):
        yield _("secret gear changed")
    if old.notes != new.notes:
        yield _("notes changed")
