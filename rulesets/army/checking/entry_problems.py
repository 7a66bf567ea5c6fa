"""What a roster names but may not have: unknown units, forbidden gear, stray choices."""

from collections.abc import Iterator
from functools import partial

from rulesets.army.checking.replacements import former_gear, former_unit, gear_instead, unit_instead
from rulesets.army.model import edits
from rulesets.army.model.gear import gear_name, misfits, outfit_of, why_not
from rulesets.army.model.muster import Muster
from rulesets.army.model.roster import Roster, Squad
from rulesets.army.model.ruleset import Ruleset
from rulesets.language import _, format_list
from rulesets.problems import Fix, Problem, nearest, with_suggestion

# Each search reads the whole catalogue; the rest get theirs as the first are mended.
_MOST_SUGGESTIONS = 50


def entry_problems(muster: Muster) -> Iterator[Problem[Roster]]:
    """Faults in the squads' own entries. The last fix of each takes the entry out."""
    yield from _people(muster)
    yield from _pins(muster)
    yield from _units(muster)
    for at, (squad, outfit) in enumerate(zip(muster.roster.squads, muster.outfits, strict=True)):
        for item in outfit.refused:
            yield _gear(muster, at, item)
        for written in squad.stray_secrets:
            yield _stray_secret(muster, at, written)
        if squad.profile and outfit.unit:
            yield from _own_values(muster, at)


def _gone(name: object, instead: object) -> str:
    message = _("“{name}” is no longer in the catalogue.").format(name=name)
    return f"{message} {_('Most alike is {name}.').format(name=instead)}" if instead else message


def _people(muster: Muster) -> Iterator[Problem[Roster]]:
    written, ruleset = muster.roster.people, muster.ruleset
    if written is None or written in ruleset.peoples:
        return
    meant = nearest(written, ruleset.peoples) or ruleset.people_id(None) or None
    name = ruleset.people(meant).name
    message = _("There is no people “{name}” in this ruleset.").format(name=written)
    label = _("Use {name}").format(name=name) if name else _("Leave It Out")
    fix = Fix[Roster](label, lambda roster: roster.but(people=meant))
    yield Problem("unknown_people", with_suggestion(message, name), fixes=(fix,))


def _pins(muster: Muster) -> Iterator[Problem[Roster]]:
    ranks = muster.ruleset.people(muster.roster.people).ranks
    for rank, branch in muster.roster.branches.items():
        if rank in ranks and branch in ranks[rank].branches:
            continue
        if rank in ranks and ranks[rank].branches:
            message = _("The rank “{rank}” has no branch “{branch}”. Possible: {known}.")
            known = ranks[rank].branches
        else:
            message = _("“{rank}” is not a rank with branches. Possible: {known}.")
            known = tuple(key for key, other in ranks.items() if other.branches)
        message = message.format(rank=rank, branch=branch, known=format_list(known) or "–")
        fix = Fix[Roster](_("Unpin"), partial(edits.pin_branch, rank=rank, branch=None))
        yield Problem("unknown_branch", message, fixes=(fix,))


def foreign_unit(unit: str, muster: Muster) -> str:
    return _("{units} do not serve in an army of {people}.").format(
        units=muster.ruleset.name_of(unit), people=muster.ruleset.people(muster.roster.people).name
    )


def _units(muster: Muster) -> Iterator[Problem[Roster]]:
    ruleset, people = muster.ruleset, muster.roster.people
    own = ruleset.units_of(people)
    strangers = (entry for entry in muster.positions.items() if entry[0] not in own)
    for number, (unit, positions) in enumerate(strangers):
        offered = [Fix[Roster](_("Remove It"), partial(edits.remove_squads, positions=positions))]
        if unit in ruleset.units:
            rule, message = "foreign_unit", foreign_unit(unit, muster)
        else:
            rule = "unknown_unit"
            message = _("There is no unit “{name}” in the catalogue.").format(name=unit)
            suggests, meant = number < _MOST_SUGGESTIONS, None
            if former := former_unit(unit, muster.roster, ruleset):
                meant = unit_instead(unit, former, ruleset, people) if suggests else None
                message = _gone(former.name or unit, meant and own[meant].name)
            elif suggests and (meant := ruleset.nearest_unit(unit, people)):
                message = with_suggestion(message, f"{own[meant].name} ({meant})")
            if meant:
                replace = partial(edits.change_squads, positions=positions, unit=meant)
                offered.insert(0, Fix(_("Use {name}").format(name=own[meant].name), replace))
        yield Problem(rule, message, tuple(positions), fixes=tuple(offered))


def _swap_gear(roster: Roster, at: int, item: str, instead: str | None = None) -> Roster:
    squad = roster.squads[at]
    gear = list(squad.gear)
    last = max(place for place, listed in enumerate(gear) if listed == item)
    gear[last : last + 1] = [instead] if instead else []
    if instead and item in squad.secret:
        squad = squad.but(secret=(*squad.secret, instead))
    return edits.replace_squad(roster, at, edits.with_gear(squad, gear))


def _taking_needs(muster: Muster, at: int, item: str) -> Iterator[Fix[Roster]]:
    """The fix that adds what the item needs, if the squad can take that as it is."""
    squad, ruleset = muster.roster.squads[at], muster.ruleset
    lacking = [need for need in ruleset.with_needs(item) if need not in squad.gear]
    mended = squad.but(gear=(*squad.gear, *lacking))
    if lacking and not outfit_of(mended, ruleset).refused:
        names = format_list(gear_name(need, ruleset) for need in lacking)
        take = partial(edits.replace_squad, position=at, squad=mended)
        yield Fix(_("Take {item}").format(item=names), take)


def _gear(muster: Muster, at: int, item: str) -> Problem[Roster]:
    squad, ruleset = muster.roster.squads[at], muster.ruleset
    name = gear_name(item, ruleset)
    drop = Fix[Roster](_("Drop {item}").format(item=name), partial(_swap_gear, at=at, item=item))
    if item in ruleset.gear:
        message = _("{squad} may not take {item}. {reason}").format(
            squad=muster.titles[at],
            item=name,
            reason=why_not(squad, item, ruleset, beside=muster.outfits[at].carried),
        )
        return Problem("gear", message, (at,), fixes=(*_taking_needs(muster, at, item), drop))
    message = _("{squad}: there is no gear “{name}” in the catalogue.").format(
        squad=muster.titles[at], name=item
    )
    offered = [drop]
    meant = ruleset.nearest_gear(item)
    if former := former_gear(item, muster.roster, ruleset):
        meant = gear_instead(item, former, squad, ruleset)
        gone = _gone(former.name or item, meant and gear_name(meant, ruleset))
        message = f"{muster.titles[at]}: {gone}"
    elif meant:
        message = with_suggestion(message, f"{gear_name(meant, ruleset)} ({meant})")
    if meant:
        swap = partial(_swap_gear, at=at, item=item, instead=meant)
        offered.insert(0, Fix(_("Use {name}").format(name=gear_name(meant, ruleset)), swap))
    return Problem("unknown_gear", message, (at,), fixes=tuple(offered))


def _mend_secret(roster: Roster, at: int, written: str, meant: tuple[str, ...]) -> Roster:
    secret = (*(item for item in roster.squads[at].secret if item != written), *meant)
    return edits.change_squads(roster, [at], secret=tuple(dict.fromkeys(secret)))


def _secret_meant(squad: Squad, written: str, ruleset: Ruleset) -> str | None:
    names = {
        name: item
        for item in squad.gear
        if item in ruleset.gear
        for name in (item, *ruleset.gear[item].name.in_all_languages())
    }
    return names.get(nearest(written, names, cutoff=0.5) or "")


def describe_stray_secret(title: str, squad: Squad, written: str, ruleset: Ruleset) -> str:
    message = _("{squad}: the secret “{name}” is none of its gear.").format(
        squad=title, name=written
    )
    meant = _secret_meant(squad, written, ruleset)
    return with_suggestion(message, meant and f"{gear_name(meant, ruleset)} ({meant})")


def _stray_secret(muster: Muster, at: int, written: str) -> Problem[Roster]:
    squad, ruleset = muster.roster.squads[at], muster.ruleset
    mend = partial(_mend_secret, at=at, written=written)
    message = describe_stray_secret(muster.titles[at], squad, written, ruleset)
    offered = [Fix[Roster](_("Drop This Secret"), partial(mend, meant=()))]
    if meant := _secret_meant(squad, written, ruleset):
        label = _("Keep {item} Secret").format(item=gear_name(meant, ruleset))
        offered.insert(0, Fix(label, partial(mend, meant=(meant,))))
    if squad.gear:
        offered.append(Fix(_("Keep All Its Gear Secret"), partial(mend, meant=squad.gear)))
    return Problem("unknown_secret", message, (at,), fixes=tuple(offered))


def _own_values(muster: Muster, at: int) -> Iterator[Problem[Roster]]:
    squad, ruleset = muster.roster.squads[at], muster.ruleset
    causes = list(misfits(squad.profile, ruleset))
    if not ruleset.own_profiles:
        causes = [_("In this game a roster cannot change a unit's values.")]
    if causes:
        reset = partial(edits.change_squads, positions=[at], profile={})
        message = f"{muster.titles[at]}: {' '.join(causes)}"
        yield Problem("profile", message, (at,), fixes=(Fix(_("Reset Its Values"), reset),))
