"""What a printout or a page says about the army as a whole."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from desktop.sheets.roster.squads import HOUSE_MARK, marked
from rulesets.army.checking.bound_problems import counter_of, rule_of, subject_of
from rulesets.army.checking.ladder import Branch, Rung
from rulesets.army.exchange.edition import Edition
from rulesets.army.model.muster import count_models, count_points, count_squads
from rulesets.language import _, format_number, ngettext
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
    #: What the mark of a house value means; empty if the army has none.
    house_note: str


@dataclass(frozen=True)
class LadderRow:
    """One branch of a rank."""

    #: Only in the rank's first row.
    rank: str
    branch: str
    chosen: bool
    used: int
    allowed: int
    contingent: int
    figures: str
    state: str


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
        house_note=house_note() if _has_house_values(edition) else "",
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
    yield marked(str(people.name), people.house)
    if roster.armies > 1:
        yield _("{count} armies as one").format(count=format_number(roster.armies))
    if roster.council > 1:
        yield _("Council of {count}").format(count=format_number(roster.council))
    if roster.league > 1:
        yield _("League of {count}").format(count=format_number(roster.league))


def _has_house_values(edition: Edition) -> bool:
    ruleset, squads = edition.ruleset, edition.roster.squads
    return (
        ruleset.people(edition.roster.people).house
        or any(rung.rank.house for rung in edition.review.rungs)
        or any(outfit.unit and outfit.unit.house for outfit in edition.review.muster.outfits)
        or any(ruleset.gear[i].house for s in squads for i in s.gear if i in ruleset.gear)
    )


def ladder_of(edition: Edition) -> list[LadderRow]:
    """The ladder's rows from the highest rank down, with the chosen branch of each first."""
    return [
        LadderRow(
            marked(rung.name, rung.rank.house) if branch.chosen else "",
            branch.name,
            branch.chosen,
            branch.used,
            branch.allowed,
            rung.contingent,
            f"{format_number(branch.used)} / {format_number(branch.allowed)}",
            _state(rung, branch),
        )
        for rung in reversed(edition.review.rungs)
        for branch in sorted(rung.branches, key=lambda branch: not branch.chosen)
    ]


def _state(rung: Rung, branch: Branch) -> str:
    if branch.used > branch.allowed:
        return _("{count} too many").format(count=format_number(branch.used - branch.allowed))
    if rung.locked:
        return _("locked")
    return _("full") if branch.used == branch.allowed else ""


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
