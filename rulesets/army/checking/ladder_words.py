"""The ladder in words, the same in the window and on paper."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulesets.army.checking.ladder import Branch, Rung, Threshold
from rulesets.forms import Table
from rulesets.language import _, format_list, format_number, ngettext


@dataclass(frozen=True)
class RankStatus:
    """How full a rank's chosen branch is, and what it opens in the next rank."""

    name: str
    used: int
    allowed: int
    contingent: int
    #: Such as `12 of 15 places filled`.
    filling: str
    #: A line for each branch, in the ruleset's order.
    branches: Sequence[str]
    #: The models here that open more of the next rank. `None` if there is no more to open.
    goal: int | None
    #: What its models open now, and what the goal will. Each may be empty.
    opened: str
    to_open: str
    #: Why it stands apart, for a rank outside the ladder.
    apart: str


def ladder_rule(rungs: Sequence[Rung]) -> str:
    if not any(rung.below for rung in rungs):
        return ""
    return _("The more models you put into a rank, the more places open in the next.")


def branch_rule(rungs: Sequence[Rung]) -> str:
    if not any(len(rung.branches) > 1 for rung in rungs):
        return ""
    return _("Only the chosen branch fills a rank. The other has a few places of its own.")


def _count_places(count: int) -> str:
    return ngettext("{count} place", "{count} places", count).format(count=format_number(count))


def statuses_of(rungs: Sequence[Rung]) -> list[RankStatus]:
    above = {rung.below.id: rung for rung in rungs if rung.below}
    return [_status(rung, above.get(rung.id), has_steps=bool(above)) for rung in rungs]


def _status(rung: Rung, above: Rung | None, *, has_steps: bool) -> RankStatus:
    step = above and above.next_threshold
    is_apart = has_steps and rung.rank.outside
    return RankStatus(
        name=rung.name,
        used=rung.chosen.used,
        allowed=rung.chosen.allowed,
        contingent=rung.contingent,
        filling=_filling(rung.chosen),
        branches=[_branch_line(branch) for branch in rung.branches if branch.id],
        goal=step.needed_below if step else None,
        opened=_opened(above) if above and not above.locked else "",
        to_open=_to_open(rung, above, step) if above and step else "",
        apart=_("Always open, and opens nothing.") if is_apart else "",
    )


def _filling(branch: Branch) -> str:
    figures = {
        "used": format_number(branch.used),
        "allowed": format_number(branch.allowed),
        "excess": format_number(branch.used - branch.allowed),
    }
    if not branch.allowed:
        return _("locked: {excess} too many").format(**figures) if branch.used else _("locked")
    if branch.used > branch.allowed:
        return _("{used} of {allowed}: {excess} too many").format(**figures)
    message = ngettext(
        "{used} of {allowed} place filled", "{used} of {allowed} places filled", branch.allowed
    )
    return message.format(**figures)


def _branch_line(branch: Branch) -> str:
    if branch.chosen:
        return _("{branch} (chosen)").format(branch=branch.name)
    if not (branch.allowed or branch.used):
        return branch.name
    return _("{branch}: {used} of {allowed}").format(
        branch=branch.name, used=format_number(branch.used), allowed=format_number(branch.allowed)
    )


def _opened(above: Rung) -> str:
    step = above.threshold_for(above.chosen.allowed)
    needed = step.needed_below if step else 0
    message = ngettext(
        "{needed} here opens {places} in {rank}", "{needed} here open {places} in {rank}", needed
    )
    places = _count_places(above.chosen.allowed)
    return message.format(needed=format_number(needed), places=places, rank=above.name)


def _to_open(rung: Rung, above: Rung, step: Threshold) -> str:
    needed = format_number(step.needed_below)
    if above.locked:
        return _("{needed} here will open {places} in {rank}").format(
            needed=needed, places=_count_places(step.allowed), rank=above.name
        )
    return _("{needed} here will open {places} ({missing} to go)").format(
        needed=needed,
        places=_count_places(step.allowed),
        missing=format_number(step.needed_below - rung.chosen.used),
    )


def steps_of(rung: Rung) -> list[str]:
    """Each step that opens more of the rank, as a sentence."""
    if rung.below is None:
        return [_("Always open.")]
    sentences: list[str] = []
    before = 0
    for step in rung.thresholds:
        if step.allowed > before:
            count = step.needed_below
            first = ngettext(
                "{needed} in {below} opens {places}.", "{needed} in {below} open {places}.", count
            )
            further = ngettext("{needed} opens {places}.", "{needed} open {places}.", count)
            sentences.append(
                (further if sentences else first).format(
                    needed=format_number(count),
                    below=rung.below.name,
                    places=_count_places(step.allowed),
                )
            )
        before = step.allowed
    return sentences or [_("No step opens it.")]


def _branches_of(rung: Rung) -> str:
    if len(rung.branches) < 2:
        return rung.chosen.name
    return _("{branches}; the other gets up to {allowed}").format(
        branches=format_list((branch.name for branch in rung.branches), either=True),
        allowed=format_number(rung.thresholds[-1].allowed_other),
    )


def ladder_table(rungs: Sequence[Rung]) -> Table:
    """The whole rule, whatever the army holds."""
    columns = {
        _("Rank"): [rung.name for rung in rungs],
        _("Most models"): [format_number(rung.contingent) for rung in rungs],
        _("Branches"): [_branches_of(rung) for rung in rungs],
        _("What opens it"): [" ".join(steps_of(rung)) for rung in rungs],
    }
    columns = {title: cells for title, cells in columns.items() if any(cells)}
    return Table(
        _("Ladder"),
        list(columns),
        list(zip(*columns.values(), strict=True)),
        id="ladder",
        text=f"{ladder_rule(rungs)} {branch_rule(rungs)}".strip(),
        house=any(rung.rank.house for rung in rungs),
    )
