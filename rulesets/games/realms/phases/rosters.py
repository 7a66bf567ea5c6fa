"""Levies in a campaign whose armies are the rosters of another game."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Set
from contextlib import suppress
from fractions import Fraction

from rulesets.army.checking.review import review
from rulesets.army.model import edits
from rulesets.army.model.gear import outfit_of
from rulesets.army.model.muster import count_models
from rulesets.army.model.roster import Roster, Squad
from rulesets.campaign.model.naming import force_title
from rulesets.campaign.model.order import Form
from rulesets.campaign.model.rulebook import Rulebook
from rulesets.campaign.model.state import Force, Listing, Player
from rulesets.campaign.orders.basic import ArmyList, PlayerOrder, Units
from rulesets.campaign.orders.overrides import enlisted
from rulesets.files.limits import MODELS
from rulesets.forms import Input, Option
from rulesets.games.realms.phases.levies import require_calm
from rulesets.games.realms.rules import GOLD, rules_of
from rulesets.games.realms.state import Realms, RealmsDraft
from rulesets.language import N_, _
from rulesets.problems import Refusal
from rulesets.values import LARGEST_NUMBER


def _require_legal(world: Realms, force: Force, old: Force) -> None:
    """Refuses an illegal army. A squad that losses have left too small may stay so."""
    if not force.squads:
        raise Refusal(_("The roster is empty."))
    ruleset = world.book.army_ruleset
    survivors = sorted(
        (s.unit, s.count) for s in old.squads if s.count < outfit_of(s, ruleset).sizes.start
    )
    problems = review(world.book.roster_of(force), ruleset).problems
    for problem in sorted(problems, key=lambda p: p.found or 0 if p.rule == "min_size" else 0):
        if problem.rule == "min_size":
            squad = force.squads[int(problem.where[0])]
            if was := next((s for s in survivors if s[0] == squad.unit), None):
                survivors.remove(was)
                if was[1] <= squad.count:
                    continue
        raise Refusal(_("A levy must be a legal army. {cause}").format(cause=problem.message))


def _kinds(squads: Iterable[Squad], once: Set[str]) -> Counter[tuple[str, tuple[str, ...]]]:
    """How many models there are of each unit with each set of gear that is paid by the model."""
    kinds: Counter[tuple[str, tuple[str, ...]]] = Counter()
    for squad in squads:
        kinds[squad.unit, tuple(sorted(i for i in squad.gear if i not in once))] += squad.count
    return kinds


def _squad_items(force: Force, once: Set[str]) -> Counter[tuple[str, str]]:
    return Counter((s.unit, i) for s in force.squads if s.count for i in s.gear if i in once)


def _pay_for(draft: RealmsDraft, player: Player, province: int, old: Force, new: Force) -> None:
    """Charges for new models and new gear. What is given up earns nothing."""
    book, ruleset = draft.book, draft.book.army_ruleset
    once = {key for key, gear in ruleset.gear.items() if gear.per == "squad"}
    bought = (_squad_items(new, once) - _squad_items(old, once)).elements()
    for_squads = math.ceil(sum(ruleset.gear_price(*each) for each in bought))
    for_gear, for_models = (for_squads, 0) if old.squads else (0, for_squads)
    before, after = _kinds(old.squads, once), _kinds(new.squads, once)
    added, dropped = after - before, before - after
    for (unit, gear), count in added.items():
        for kind in [kind for kind in dropped if kind[0] == unit]:
            refitted = min(count, dropped[kind])
            kept = Squad(unit=unit, count=refitted, gear=tuple(g for g in gear if g in kind[1]))
            for_gear += book.roster_price([kept.but(gear=gear)]) - book.roster_price([kept])
            dropped[kind] -= refitted
            count -= refitted
        for_models += book.roster_price([Squad(unit=unit, count=count, gear=gear)])
    draft.pay(player, {GOLD: for_gear + for_models})
    raised, dismissed = new.tally - old.tally, old.tally - new.tally
    if raised:
        cost = {GOLD: for_models}
        draft.tell(player, "levied", province=province, units=raised, balance=1, stock=cost)
    if for_gear or not raised:
        draft.tell(player, "refitted", province=province, stock={GOLD: for_gear})
    if dismissed:
        draft.tell(player, "dismissed", province=province, units=dismissed, balance=-1)


class _RosterLevy(PlayerOrder):
    phases = ("levy",)

    def require_barracks(self, draft: RealmsDraft, province: int) -> None:
        if not draft.book.armies:
            raise Refusal(_("The armies of this campaign are not rosters."))
        draft.require_own(province, self.player)
        require_calm(draft, province)

    def army(self, draft: RealmsDraft, key: str) -> tuple[int, Force]:
        province, force = draft.find_own(key, self.player)
        self.require_barracks(draft, province)
        if not force.listing:
            raise Refusal(_("This force is not a roster."))
        return province, force


class LevyRoster(_RosterLevy):
    title = N_("Raise an Army")

    province: int
    roster: ArmyList

    def carry_out(self, draft: RealmsDraft) -> None:
        self.require_barracks(draft, self.province)
        empty = Force(owner=self.player, id=draft.new_force_id(self.player))
        army = enlisted(draft, empty, self.roster)
        _require_legal(draft, army, empty)
        _pay_for(draft, self.player, self.province, empty, army)
        draft.place_force(self.province, army)


class Refit(_RosterLevy):
    title = N_("Refit the Army")

    force: str
    roster: ArmyList

    def carry_out(self, draft: RealmsDraft) -> None:
        province, old = self.army(draft, self.force)
        new = enlisted(draft, old, self.roster)
        _require_legal(draft, new, old)
        _pay_for(draft, self.player, province, old, new)
        draft.update(province, new)


class Reinforce(_RosterLevy):
    """The army may be illegal from its losses, but the newcomers must have room on its ladder."""

    title = N_("Reinforce the Army")

    force: str
    units: Units

    def carry_out(self, draft: RealmsDraft) -> None:
        province, old = self.army(draft, self.force)
        ruleset, roster = draft.book.army_ruleset, draft.book.roster_of(old)
        known = ruleset.units_of(roster.people)
        if not self.units or not self.units.keys() <= known.keys():
            raise Refusal(_("Choose at least one unit of this army's people."))
        # From the lowest rank up, so that one levy can open the next rank too.
        ranks = [None, *ruleset.people(roster.people).ranks]
        for unit in sorted(
            self.units, key=lambda u: known[u].rank in ranks and ranks.index(known[u].rank)
        ):
            room = review(roster, ruleset).room_for(unit)
            if room.models is not None and self.units[unit] > room.models:
                message = _("The army has no room for {units}. {reason}")
                wanted = known[unit].counted(self.units[unit])
                raise Refusal(message.format(units=wanted, reason=room.reason))
            roster = _with_more(draft.book, roster, unit, self.units[unit])
        new = old.but(squads=roster.squads)
        _pay_for(draft, self.player, province, old, new)
        draft.update(province, new)


def _with_more(book: Rulebook, roster: Roster, unit: str, count: int) -> Roster:
    ruleset = book.army_ruleset
    is_there = any(squad.unit == unit for squad in roster.squads)
    like = None if is_there else edits.new_squad(ruleset, unit, count, roster.squads)
    larger = edits.add_models(roster, ruleset, unit, count, like)
    if larger.models > roster.models + count:
        least = count_models(ruleset.units[unit].size.min)
        cause = _("A new squad needs at least {models}.").format(models=least)
        raise Refusal(f"{ruleset.name_of(unit)}: {cause}")
    return larger


def smallest_army(book: Rulebook) -> Roster:
    from rulesets.army.planning.plans import NoLegalArmy
    from rulesets.army.planning.repair import repair

    def derive() -> tuple[Squad, ...]:
        try:
            return repair(empty, book.army_ruleset).roster.squads
        except NoLegalArmy:
            return ()

    empty = book.roster_of(Force(listing=Listing()))
    return empty.but(squads=book.army_ruleset.remember("smallest army", derive))


def smallest_army_in_few_squads(book: Rulebook) -> Roster:
    """The smallest army with its like squads merged, as far as it stays legal.

    Many such armies may meet in one battle, where a player has to watch each squad act.
    """
    ruleset, smallest = book.army_ruleset, smallest_army(book)

    def derive() -> tuple[Squad, ...]:
        roster = smallest
        for at in range(len(roster.squads) - 1, 0, -1):
            with suppress(Refusal):  # they are not alike
                merged = edits.merge_squads(roster, ruleset, (at - 1, at))
                roster = merged if review(merged, ruleset).legal else roster
        return roster.squads

    return smallest.but(squads=ruleset.remember("smallest army in few squads", derive))


def _with_budget(roster: Roster, points: int) -> Roster:
    """Sets a roster's limit, so that the army builder shows what can be afforded."""
    return roster.but(points_limit=min(points, LARGEST_NUMBER))


def garrison_roster(world: Realms, production: int) -> Force:
    """As many of the catalogue's first unit as the province can keep."""
    ruleset = world.book.army_ruleset
    points = production * rules_of(world.ruleset).rosters.garrison_points
    squads = [edits.new_squad(ruleset, unit) for unit in list(ruleset.units_of(None))[:1]]
    roster = Roster(ruleset="any")
    for squad in squads:
        price = max(1, math.ceil(Fraction(world.book.roster_price([squad]), squad.count)))
        roster = edits.add_models(roster, ruleset, squad.unit, min(1000, points // price), squad)
    return Force(id=1, duty="army", listing=Listing(), squads=roster.squads)


def roster_forms(world: Realms, player: Player, province: int) -> Iterator[Form]:
    book = world.book
    if not book.armies or world.owner(province) != player or province in world.state.clashes:
        return
    points = world.seat(player).stock.get(GOLD, 0)
    stock = world.amounts({GOLD: points})
    hint = _("{stock} in the treasury. The roster must be legal.").format(stock=stock)
    roster = Input("roster", _("Roster"), "roster", _with_budget(smallest_army(book), points))
    yield LevyRoster.form(player, roster, hint=hint, province=province)
    for army in world.forces(province):
        if army.owner != player or not army.listing:
            continue
        key, names = army.key(province), {"force": force_title(world, army)}
        current = book.roster_of(army)
        units = Input("units", _("Models"), "counts", options=reinforcements(book, current))
        title = _("Reinforce: {force}").format(**names)
        advice = _(
            "{stock} in the treasury. New models join the last squad of their unit, with its gear."
        )
        yield Reinforce.form(
            player, units, title=title, hint=advice.format(stock=stock), force=key
        ).at(province)
        title = _("Refit from a Roster: {force}").format(**names)
        budget = points + book.roster_price(army.squads)
        roster = Input("roster", _("Roster"), "roster", _with_budget(current, budget))
        terms = _("New models and new gear cost their points, and nothing is refunded.")
        yield Refit.form(player, roster, title=title, hint=f"{hint} {terms}", force=key).at(
            province
        )


def reinforcements(book: Rulebook, roster: Roster) -> list[Option]:
    ruleset = book.army_ruleset
    verdict, last = review(roster, ruleset), {squad.unit: squad for squad in roster.squads}
    options = []
    for key, unit in ruleset.units_of(roster.people).items():
        room = verdict.room_for(key)
        price = math.ceil(outfit_of(last.get(key, edits.new_squad(ruleset, key)), ruleset).price)
        most = MODELS.most if room.models is None else room.models
        options.append(Option(key, str(unit.name), room.reason, most, price, book.currency))
    return options
