"""Everything that is wrong with a ruleset that can be read. `where` is the place of each."""

from collections.abc import Iterator

from rulesets.army.gear import fitting
from rulesets.army.homebrew.dead_ends import dead_ends
from rulesets.army.homebrew.draft import Brew
from rulesets.army.homebrew.references import Fault, reference_faults
from rulesets.army.ruleset_tree import REMOVED, entries_in, value_at
from rulesets.language import _, format_list
from rulesets.progress import Progress, unwatched


def faults_of(brew: Brew, progress: Progress = unwatched) -> list[Fault]:
    return [*reference_faults(brew), *dead_ends(brew, progress)]


def gaps_in(brew: Brew) -> Iterator[str]:
    """What the draft's own units and limits leave open, perhaps on purpose."""
    ruleset = brew.ruleset
    counted = (key for x in ruleset.limits for key in (*x.categories, *x.of, *x.excludes))
    for key in dict.fromkeys(filter(ruleset.categories.__contains__, counted)):
        if not (ruleset.units_in(key) or key in ruleset.granted_categories):
            message = _("A limit counts {category}, but no unit is in that category.")
            yield message.format(category=ruleset.category_name(key))
    for key in filter(ruleset.units.__contains__, entries_in(brew.draft.tree, "units")):
        unit = ruleset.units[key]
        if value_at(brew.base, ("units", key)) is not None:
            continue
        if lacking := [
            stat for stat in ruleset.stats if stat not in fitting(unit.profile, ruleset)
        ]:
            names = format_list(map(ruleset.stat_heading, lacking), either=True)
            yield _("{unit} has no {values}.").format(unit=unit.name, values=names)
        if unit.rank is None and ruleset.people(unit.people).ranks:
            yield _("{unit} has no rank, so the ladder does not limit it.").format(unit=unit.name)
        elif unit.people is None:
            peoples = ruleset.peoples.values()
            if free := [str(p.name) for p in peoples if p.ranks and unit.rank not in p.ranks]:
                message = _("{unit} has no people, so {peoples} may take it outside their ladder.")
                yield message.format(unit=unit.name, peoples=format_list(free))


def line_of_fault(brew: Brew, fault: Fault) -> int | None:
    """Where the draft's own file holds it; `None` if the fault lies in the base."""
    own, place = brew.draft.tree, fault.where
    if value_at(own, place[:1]) is None:
        return None
    if place[0] == "limits" and fault.rule != "stray_removal":
        limit = value_at(brew.tree, place[:2])
        if own["limits"] == REMOVED or limit not in own["limits"]:
            return None
        place = ("limits", own["limits"].index(limit), *place[2:])
    elif value_at(own, place[:2]) is None:
        return None
    return brew.draft.as_read().error("", *place).line
