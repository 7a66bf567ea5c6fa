"""A roster as plain text, for a chat or a mail: its settings, and then a line for each squad."""

import re
from collections.abc import Iterator
from itertools import groupby

from rulesets.army.checking.whole_army import brought_verdict, with_verdict
from rulesets.army.exchange.edition import Edition
from rulesets.army.exchange.fields import gear_list, own_values, roster_fields
from rulesets.army.exchange.names import unit_names
from rulesets.army.exchange.words import NOTHING, any_of, escaped, key_of, word
from rulesets.army.model.gear import squad_cost
from rulesets.army.model.muster import count_models, count_points
from rulesets.army.model.roster import Roster, Squad
from rulesets.language import format_number

SQUAD_DETAILS = ("gear", "secret", "profile", "notes")

#: In the name of a unit, these would be read as part of the line around it.
_SYNTAX = '"“„«»”|,;+'
_DETAIL = re.compile(r" \| ([^|:]{1,30}):")


def write_text(edition: Edition) -> str:
    return "\n".join(_lines(edition)) + "\n"


def _labelled(key: str, value: object) -> Iterator[str]:
    if value != "":
        lines = str(value).split("\n") if key.endswith("notes") else [str(value)]
        yield from (f"{word(key)}: {escaped(line)}".rstrip(" ") for line in lines)


def _in_order_of_ranks(edition: Edition) -> Roster:
    """The roster as the window orders it. A verdict that it brings along still holds for it."""
    roster, ruleset, review = edition.roster, edition.ruleset, edition.review
    ranks = {rung.id: at for at, rung in enumerate(review.rungs)}

    def rank_of(squad: Squad) -> int:
        place = review.places.get(squad.unit)
        return ranks[place[0].id] if place else len(ranks)

    ordered = roster.but(squads=tuple(sorted(roster.squads, key=rank_of)))
    verdict = brought_verdict(roster, ruleset)
    return with_verdict(ordered, ruleset, legal=verdict.legal) if verdict else ordered


def _lines(edition: Edition) -> Iterator[str]:
    ruleset, review = edition.ruleset, edition.review
    roster = _in_order_of_ranks(edition)
    for key, value in roster_fields(roster, ruleset).items():
        yield from _labelled(key, value)
    total = f"{count_models(roster.models)}, {count_points(review.muster.points)}"
    yield from _labelled("total", total)
    yield from _labelled("verdict", review.verdict)
    for problem in review.problems:
        yield from _labelled("problem", problem.message)
    yield from _labelled("version", edition.remark)

    def rank_of(squad: Squad) -> str:
        place = review.places.get(squad.unit)
        return place[0].name if place else ""

    for rank, run in groupby(roster.squads, rank_of):
        yield f"\n== {escaped(rank)} ==" if rank else ""
        yield from (_squad_line(squad, edition) for squad in run)
    for line in _labelled("house", ", ".join(dict.fromkeys(_house_values(edition)))):
        yield f"\n{line}"


def _house_values(edition: Edition) -> Iterator[str]:
    """What of the army is not from the game's own text: `Soldier (Points)`, `Spear`."""
    ruleset = edition.ruleset
    for squad in edition.roster.squads:
        if (unit := ruleset.units.get(squad.unit)) and unit.house:
            parts = (word("values" if part == "profile" else part) for part in sorted(unit.house))
            yield f"{unit.name} ({', '.join(parts)})"
        gear = (ruleset.gear[item] for item in squad.gear if item in ruleset.gear)
        yield from (str(item.name) for item in gear if item.house)


def _squad_line(squad: Squad, edition: Edition) -> str:
    """Such as `20x Knights "Iron Guard" [1,500 pts]: Lance | Notes: Hold the bridge.`"""
    roster, ruleset = edition.roster, edition.ruleset
    unit = escaped(unit_names(ruleset, roster.people).spell(squad.unit, squad.count), _SYNTAX)
    name = f' "{_guarded(escaped(squad.name))}"' if squad.name else ""
    points = format_number(squad_cost(squad, ruleset))
    has_usual_gear = squad.unit in ruleset.units and ruleset.units[squad.unit].gear
    gear = gear_list(squad.gear, roster, ruleset) or (NOTHING if has_usual_gear else "")
    line = f"{squad.count}x {unit}{name} [{points} {word('pts')}]"
    details = (
        *_labelled("secret", gear_list(squad.secret_gear, roster, ruleset)),
        *_labelled("profile", own_values(squad)),
        *_labelled("notes", squad.notes),
    )
    line += f": {_guarded(escaped(gear))}" if gear else ""
    return " | ".join([line, *map(_guarded, details)])


def _price() -> str:
    return rf"\[\d[\d.,]{{0,30}} {any_of('pts')}\]"


def _guarded(text: str) -> str:
    """Escapes what `split_details` would take for a price or for the start of a detail."""
    signs = rf"\|(?= [^|:]{{1,30}}:)|(?={_price()})\["
    return re.sub(signs, lambda sign: escaped(sign[0], "|["), text)


def split_details(line: str, *, is_ours: bool) -> tuple[str, list[tuple[str, str]]]:
    """Parts a squad's line into its head, and the key and text of each detail.

    In a text that we wrote, the gear is a detail too: all of it is listed, by its exact names.
    """
    if re.search(rf'" {_price()}$', line):
        return line, []
    labels = [(at, key) for at in _DETAIL.finditer(line) if (key := key_of(at[1], SQUAD_DETAILS))]
    head, *ends = [at.start() for at, _key in labels] + [len(line)]
    details = [
        (key, line[at.end() : end].strip()) for (at, key), end in zip(labels, ends, strict=True)
    ]
    if is_ours and (price := re.search(f"{_price()}: ", line[:head])):
        return line[: price.end() - 2], [("gear", line[price.end() : head]), *details]
    return line[:head], details
