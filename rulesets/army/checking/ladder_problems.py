"""A rank that holds more than the ladder allows, in words and with fixes."""

from collections.abc import Iterator, Sequence

from rulesets.army.checking import fixes
from rulesets.army.checking.ladder import Branch, Rung
from rulesets.army.checking.ways import way_to
from rulesets.army.model import edits
from rulesets.army.model.muster import Muster, count_models
from rulesets.army.model.roster import Roster
from rulesets.language import _, format_number, format_share
from rulesets.problems import Fix, Problem


def ladder_problems(muster: Muster, rungs: Sequence[Rung]) -> Iterator[Problem[Roster]]:
    for rung in rungs:
        for branch in rung.branches:
            if branch.used > branch.allowed:
                rule, message = _word(muster, rung, branch)
                excess = branch.used - branch.allowed
                offered = (
                    *_opening(muster, rung, branch),
                    fixes.removing(muster, branch.units, excess),
                    *_switching(rung, branch),
                    *_more_seats(rung, branch),
                )
                where = muster.squads_of(branch.units)
                yield Problem(rule, message, where, branch.used, branch.allowed, offered)


def _word(muster: Muster, rung: Rung, branch: Branch) -> tuple[str, str]:
    facts = {
        "place": rung.place(branch),
        "found": muster.describe(branch.units, branch.used),
        "allowed": format_number(branch.allowed),
    }
    if rung.below:
        facts["below"] = rung.below.opening_place
        facts["present"] = count_models(rung.below.chosen.used)
    if rung.locked and rung.below:
        opening = rung.threshold_for(1) or rung.thresholds[-1]
        message = _(
            "{place}: {found}, but the rank is locked. It opens with {needed} in {below}, "
            "and you have {count}."
        )
        needed, count = count_models(opening.needed_below), format_number(rung.below.chosen.used)
        return "rank_locked", message.format(**facts, needed=needed, count=count)
    if not branch.chosen:
        message = _(
            "{place}: {found}, but {chosen} is the chosen branch, "
            "and the other gets only {allowed} ({share})."
        )
        share = format_share(muster.ruleset.ladder.other_branch)
        return "other_branch", message.format(**facts, chosen=rung.chosen.name, share=share)
    if branch.allowed < rung.contingent and rung.below:
        message = _("{place}: {found}, but with {present} in {below} you may have only {allowed}.")
        return "rank_step", message.format(**facts)
    return "contingent", _("{place}: {found}, but the rank holds at most {allowed}.").format(
        **facts
    )


def _opening(muster: Muster, rung: Rung, branch: Branch) -> tuple[Fix[Roster], ...]:
    """Add all that the ranks beneath lack, where that helps."""
    enough = (
        step
        for step in rung.thresholds
        if (step.allowed if branch.chosen else step.allowed_other) >= branch.used
    )
    step = next(enough, None)
    way = step and way_to(rung, muster, step.allowed)
    return (way.fix,) if way else ()


def _switching(rung: Rung, branch: Branch) -> Iterator[Fix[Roster]]:
    if not branch.chosen and not rung.locked and branch.used > rung.chosen.used:
        label = _("Choose {branch}").format(branch=branch.name)
        yield Fix(label, lambda roster: edits.pin_branch(roster, rung.id, branch.id))


def _more_seats(rung: Rung, branch: Branch) -> Iterator[Fix[Roster]]:
    labels = {
        "council": _("Make It a Council of {count}"),
        "league": _("Make It a League of {count}"),
    }
    if rung.rank.times in labels and branch.allowed == rung.contingent:
        members = -(-branch.used // rung.rank.contingent)
        label = labels[rung.rank.times].format(count=format_number(members))
        yield Fix(label, lambda roster: roster.but(**{rung.rank.times: members}))
