"""What a printout or a page says about the army as a whole."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from desktop.sheets.roster.squads import HOUSE_MARK
from rulesets.army.checking.bound_problems import counter_of, rule_of, subject_of
from rulesets.army.checking.ladder_words import RankStatus, branch_rule, ladder_rule, statuses_of
from rulesets.army.exchange.edition import Edition
from rulesets.army.model.muster import count_models, count_points, count_squads
from rulesets.language import _, format_list, format_number, ngettext
from rulesets.problems import Problem

#: More would push the army itself off the first page.
MOST_PROBLEMS = 10


@dataclass(frozen=True)
class ArmyHeading:
    title: str
    subtitle: str
    totals: str
    #: None if there is no telling.
    legal: bool | None
    verdict: str
    problems: Sequence[str]
    #: Of the opponent's version. An owner's copy has its mark in the title, or on every page.
    remark: str
    notes: str
    #: Which of its values are house values; empty if none.
    house_note: str


@dataclass(frozen=True)
class Ladder:
    rule: str
    ranks: Sequence[RankStatus]


@dataclass(frozen=True)
class LimitRow:
    subject: str
    rule: str
    counter: str
    #: Empty while it holds.
    state: str


def heading_of(edition: Edition, most_problems: int = MOST_PROBLEMS) -> ArmyHeading:
    roster, review = edition.roster, edition.review
    points = count_points(review.muster.points)
    if roster.points_limit is not None:
        points = _("{spent} of {limit}").format(
            spent=format_number(review.muster.points), limit=count_points(roster.points_limit)
        )
    return ArmyHeading(
        title=" ".join(roster.name.split()) or _("Unnamed army"),
        subtitle=" · ".join(filter(None, _circumstances(edition))),
        totals=f"{points} · {count_models(roster.models)} · {count_squads(len(roster.squads))}",
        legal=review.legal,
        verdict=review.verdict,
        problems=problem_lines(review.problems, most_problems),
        remark="" if edition.mark else edition.remark,
        notes=roster.notes.strip(),
        house_note=_house_values(edition),
    )


def problem_lines(problems: Sequence[Problem[Any]], most: int) -> list[str]:
    lines = [problem.message for problem in problems[:most]]
    if more := len(problems) - len(lines):
        message = ngettext("And {count} more problem.", "And {count} more problems.", more)
        lines.append(message.format(count=format_number(more)))
    return lines


def house_note() -> str:
    return _("{mark} House value: not from the game's own text.").format(mark=HOUSE_MARK)


def _circumstances(edition: Edition) -> Iterator[str]:
    roster = edition.roster
    people = edition.ruleset.people(roster.people)
    yield edition.ruleset.title
    yield str(people.name)
    if roster.armies > 1:
        yield _("{count} armies as one").format(count=format_number(roster.armies))
    if roster.council > 1:
        yield _("Council of {count}").format(count=format_number(roster.council))
    if roster.league > 1:
        yield _("League of {count}").format(count=format_number(roster.league))


def ladder_of(edition: Edition) -> Ladder:
    rungs = edition.review.rungs
    return Ladder(f"{ladder_rule(rungs)} {branch_rule(rungs)}".strip(), statuses_of(rungs))


def limits_of(edition: Edition) -> list[LimitRow]:
    """The limits that bear on this army."""
    ruleset = edition.ruleset
    return [
        LimitRow(
            subject_of(reading.bound, ruleset),
            rule_of(reading.bound, ruleset),
            counter_of(reading),
            _("broken") if reading.excess > 0 else "",
        )
        for reading in edition.review.readings
        if reading.limit is not None and (reading.found or reading.bound.is_minimum)
    ]


_MOST_NAMES, _LONGEST_NAME = 20, 60


def _house_values(edition: Edition) -> str:
    ruleset, roster = edition.ruleset, edition.roster
    units = [ruleset.units[key] for key in edition.review.muster.tallies if key in ruleset.units]
    items = dict.fromkeys(item for squad in roster.squads for item in squad.gear)
    gear = [ruleset.gear[item] for item in items if item in ruleset.gear]
    people = ruleset.people(roster.people)
    kinds = {
        _("People"): str(people.name) if people.house else "",
        _("Ranks"): _which((rung.name, rung.rank.house) for rung in edition.review.rungs),
        _("Points"): _which((str(unit.name), "points" in unit.house) for unit in units),
        _("Values"): _which((str(unit.name), "profile" in unit.house) for unit in units),
        _("Gear"): _which((str(item.name), item.house) for item in gear),
    }
    said = " ".join(f"{kind}: {which}." for kind, which in kinds.items() if which)
    return said and _("House values, not from the game's own text. {which}").format(which=said)


def _which(entries: Iterable[tuple[str, bool]]) -> str:
    """Names the entries that are house values, or the others if that is shorter."""
    house: list[str] = []
    others: list[str] = []
    for name, is_house in entries:
        (house if is_house else others).append(name[:_LONGEST_NAME])
    if len(house) <= len(others) + 1:
        return _listed(house)
    return _("all but {names}").format(names=_listed(others)) if others else _("all")


def _listed(names: list[str]) -> str:
    return ", ".join([*names[:_MOST_NAMES], "…"]) if names[_MOST_NAMES:] else format_list(names)
