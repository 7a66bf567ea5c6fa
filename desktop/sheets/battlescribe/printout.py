"""The three layouts of a printed BattleScribe roster, and what stands on top of each."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field

from desktop.sheets.battlescribe.units import Contents, contents_of
from desktop.sheets.roster.overview import MOST_PROBLEMS, ArmyHeading, problem_lines
from desktop.sheets.roster.printout import fitted_heading
from desktop.sheets.typesetting import PageStyle, Sheet
from rulesets.battlescribe.advice.words import costs_against_limits
from rulesets.battlescribe.marks import plain
from rulesets.language import _, pgettext
from rulesets.secrecy import KnownList
from rulesets.values import AnyCase, Positive

#: With more units than this, the muster gives only the totals.
MUSTER_ROWS = 100
#: With more units than this, each is set in plain lines, which takes far less memory.
MOST_TABULATED = 300


class ListStyle(PageStyle):
    layout: Annotated[Literal["full", "muster", "cards"], AnyCase] = "full"
    #: Absent: two for cards, and one for the full roster.
    columns: Annotated[Positive, Field(le=2)] | None = None


def heading_of(known: KnownList, most_problems: int = MOST_PROBLEMS) -> ArmyHeading:
    review, roster = known.review, known.evaluation.roster
    armies = dict.fromkeys(force.catalogue_name for force in roster.forces)
    remarks = (review.remark, "" if known.mark else known.remark)
    return ArmyHeading(
        title=" ".join(roster.name.split()) or _("Unnamed army"),
        subtitle=" · ".join(map(plain, filter(None, (review.summary.game_name, *armies)))),
        totals=costs_against_limits(known.evaluation),
        legal=review.verdict.legal,
        verdict=review.verdict.short,
        problems=list(map(plain, problem_lines(review.problems, most_problems))),
        remark=" ".join(filter(None, remarks)),
        notes=roster.custom_notes.strip(),
        house_note="",
    )


def labels() -> Mapping[str, str]:
    return {
        "player": _("Player"),
        "event": pgettext("tournament", "Event"),
        "rules": _("Rules"),
        "keywords": _("Keywords"),
        "details": _("Profiles and rules"),
        "shared": _("Shared profiles and rules"),
        "at_the_end": _("At the end"),
        "empty": _("This army has no force yet."),
    }


def list_sheet(known: KnownList, style: ListStyle) -> Sheet:
    heading = fitted_heading(heading_of(known, MOST_PROBLEMS if style.layout == "full" else 3))
    # A card is used on its own, so it keeps the figures that others have too.
    contents = contents_of(known.evaluation, "prose" if style.layout == "cards" else "all")
    data = {
        "words": labels(),
        "heading": heading,
        "lean": contents.count > MOST_TABULATED,
        "columns": style.columns or (2 if style.layout == "cards" else 1),
        **(_muster(contents) if style.layout == "muster" else vars(contents)),
    }
    return Sheet(f"battlescribe/{style.layout}.typ", heading.title, data, style, mark=known.mark)


def _muster(contents: Contents) -> dict[str, Any]:
    fits = contents.count <= MUSTER_ROWS
    return {
        "forces": [
            replace(force, groups=[g if fits else replace(g, units=[]) for g in force.groups])
            for force in contents.forces
        ],
        "condensed": "" if fits else _("To fit on one page, only the totals are given."),
    }
