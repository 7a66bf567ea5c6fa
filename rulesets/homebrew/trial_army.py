"""An army that shows how a ladder opens, before its people has any units."""

from rulesets.army.checking.ladder import WHOLE_RANK
from rulesets.army.checking.review import Review, review
from rulesets.army.model.catalogue import Unit
from rulesets.army.model.roster import Roster, Squad
from rulesets.army.model.ruleset import Ruleset
from rulesets.language import pgettext


def trial_army(ruleset: Ruleset, empty: Roster, share: float) -> Review:
    """An army whose ranks fill one after another as `share` rises to 1, each as far as it may."""
    ranks = ruleset.people(empty.people).ranks
    names = {"name": pgettext("3 more …", "model"), "plural": pgettext("3 more …", "models")}
    stand_ins = {
        f"{key} {branch}": Unit.model_validate({**names, "rank": key, "branch": branch or None})
        for key, rank in ranks.items()
        for branch in rank.branches or (WHOLE_RANK,)
    }
    bare = ruleset.but(units=stand_ins, limits=())
    verdict = review(empty, bare)
    for at in range(len(ranks)):
        rung = verdict.rungs[at]
        wanted = round(rung.contingent * (share * len(ranks) - at))
        if (count := min(wanted, rung.chosen.allowed)) > 0:
            squad = Squad.model_construct(unit=rung.chosen.units[0], count=count)
            roster = verdict.muster.roster
            verdict = review(roster.but(squads=(*roster.squads, squad)), bare)
    return verdict
