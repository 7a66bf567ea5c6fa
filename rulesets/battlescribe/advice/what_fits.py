"""Lists the units and upgrades that a roster's remaining points can legally buy."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

from rulesets.battlescribe.advice.trials import Edit, entries_in, rivals_of, tried
from rulesets.battlescribe.advice.words import cost_changes, main_total, place_of, plain, title_of
from rulesets.battlescribe.data.game import Game
from rulesets.battlescribe.editing.defaults import Draft
from rulesets.battlescribe.editing.selections import choose, select
from rulesets.battlescribe.evaluation.evaluation import Evaluation, evaluate
from rulesets.battlescribe.evaluation.nodes import ForceNode
from rulesets.battlescribe.evaluation.options import Option, options_of
from rulesets.battlescribe.evaluation.reasons import reasons_for
from rulesets.battlescribe.evaluation.slots import has_slot
from rulesets.battlescribe.roster.model import Roster
from rulesets.language import _, format_list
from rulesets.problems import Refusal
from rulesets.progress import Progress, unwatched


@dataclass(frozen=True, kw_only=True)
class Offer:
    parent_id: str
    entry_id: str
    #: With what it replaces, if anything.
    name: str
    is_unit: bool
    #: A unit's category, or the selection that an upgrade is for.
    place: str
    #: What it adds to each total, to the main one, and all that in words.
    costs: Mapping[str, float]
    points: float
    price: str
    #: How many choices it leaves to be made, which may cost more.
    open_choices: int
    apply: Edit


def what_fits(game: Game, roster: Roster, progress: Progress = unwatched) -> list[Offer]:
    """All that costs something and breaks no further rule. Units come first, the dearest on top."""
    # A copy has an evaluation of its own, so that this can run beside the window's thread.
    evaluation = evaluate(game, replace(roster))
    options = [
        option
        for parent in (*evaluation.forces, *evaluation.selections)
        for option in entries_in(options_of(parent))
        if has_slot(parent, option.node)
    ]
    draft, offers = Draft(game, roster), []
    for at, option in enumerate(options):
        progress(at / len(options))
        if _may_fit(evaluation, draft, option) and (offer := offer_of(game, evaluation, option)):
            offers.append(offer)
    return sorted(offers, key=lambda offer: (not offer.is_unit, -offer.points, offer.name))


def _may_fit(evaluation: Evaluation, draft: Draft, option: Option) -> bool:
    """Rules out what is plainly too much, as trying it takes far longer."""
    if rivals_of(option):
        return True
    # A limit that has modifiers may grow with the very selection that it counts.
    if any(
        limit.found >= limit.limit and not reasons_for(limit.owner, limit.constraint.id)
        for limit in option.ceilings
        if limit.key in option.node.keys
    ):
        return False
    if not isinstance(option.parent, ForceNode) or not evaluation.root.limits:
        return True
    try:
        price = draft.price(draft.parent(option.parent.id), option.entry)
    except Refusal:
        return False
    return all(
        price.get(total.type_id, 0) <= max(0, total.limit - total.value) + 1e-6
        for total in evaluation.totals
        if total.limit is not None
    )


def offer_of(game: Game, evaluation: Evaluation, option: Option) -> Offer | None:
    """Tries one more of an option. None if that is free, or breaks a rule."""
    parent, rivals = option.parent, rivals_of(option)
    edit = partial(
        choose if rivals else select, game, parent_id=parent.id, entry_id=option.entry.id
    )
    trial = tried(evaluation, edit)
    if trial is None or trial.harm:
        return None
    name, place, total = plain(option.name), place_of(parent), main_total(trial.after)
    # Other kinds of cost may be gains, as command points are in some games.
    spent = (each for each in trial.after.totals if each is total or each.limit is not None)
    if not any(trial.costs.get(each.type_id, 0) > 0 for each in spent):
        return None
    if rivals:
        old = format_list(map(title_of, rivals))
        name = _("{new} in place of {old}").format(new=name, old=old)
    if is_unit := isinstance(parent, ForceNode):
        category = plain(evaluation.name_of(option.node.primary or "") or _("Uncategorised"))
        place = f"{place} › {category}" if len(evaluation.forces) > 1 else category
    return Offer(
        parent_id=parent.id,
        entry_id=option.entry.id,
        name=name,
        is_unit=is_unit,
        place=place,
        costs=trial.costs,
        points=trial.costs.get(total.type_id, 0) if total else 0,
        price=cost_changes(trial.after, trial.costs),
        open_choices=len(trial.caused),
        apply=edit,
    )
