"""Who holds a province: noting and ending battles, captures, retreats and broken treaties."""

from collections.abc import Collection, Sequence
from itertools import combinations

from rulesets.army.model.gear import outfit_of
from rulesets.campaign.model.state import Clash, Force, Player, cheapest, divided, with_counts
from rulesets.campaign.parts.battles import Sides, next_bout
from rulesets.games.realms.routes import fighters_in, passengers_of, refuges
from rulesets.games.realms.rules import rules_of
from rulesets.games.realms.state import Realms, RealmsDraft, are_foes, treaty_key, use, used
from rulesets.games.realms.units import can_fight, free_berths, is_army, is_ship, without_spies


def warring(world: Realms, province: int) -> list[Player | None]:
    present = fighters_in(world, province)
    return [one for one in present if any(are_foes(world, one, other) for other in present)]


def sides_of(world: Realms, province: int) -> list[list[Force]]:
    attacker = world.state.clashes[province].attacker
    forces = sorted(world.forces(province), key=lambda force: -force.id)
    return [
        [force for force in forces if force.owner == owner and can_fight(world, province, force)]
        for owner in sorted(warring(world, province), key=lambda o: (o != attacker, o or 0))
    ]


def sides_against(world: Realms, province: int, player: Player | None) -> Sides:
    """The player's side and all its enemies as one, the attacker first. Empty without a battle."""
    sides = sides_of(world, province) if province in world.state.clashes else []
    own = [force for side in sides for force in side if force.owner == player]
    foes = [force for side in sides for force in side if are_foes(world, player, force.owner)]
    if not own:
        return []
    return [own, foes] if sides[0] == own else [foes, own]


def bouts_of(world: Realms, province: int, sides: Sides) -> list[tuple[int, int]]:
    """Each two enemies meet once: first the rivals for the province, and then its holder."""
    owners, holder = [side[0].owner for side in sides], world.owner(province)
    bouts = [
        (other, one) if owners[one] == holder and one else (one, other)
        for one, other in combinations(range(len(sides)), 2)
        if are_foes(world, owners[one], owners[other])
    ]
    return sorted(bouts, key=lambda bout: holder in (owners[at] for at in bout))


def settle(draft: RealmsDraft, province: int, newcomer: Player | None = None) -> None:
    """Notes or ends a battle there, and hands the province to invaders who stand alone."""
    holder, clash = draft.owner(province), draft.state.clashes.get(province)
    at_sea, fighting = draft.is_sea(province), warring(draft, province)
    invaders = [
        o for o in fighters_in(draft, province) if not at_sea and are_foes(draft, o, holder)
    ]
    leader = clash.attacker if clash else newcomer
    if fighting and (clash or invaders or at_sea):
        if leader not in fighting or (leader == holder and not at_sea):
            leader = next(o for o in (*invaders, *fighting) if o in fighting and o != holder)
        draft.enter("clashes", province, (clash or Clash()).but(attacker=leader))
        if not clash:
            draft.record("battle_noted", fighting, player=leader, province=province)
        return
    if clash:
        draft.enter("clashes", province, None)
    if invaders:
        _capture(draft, province, leader if leader in invaders else invaders[0])


def _capture(draft: RealmsDraft, province: int, captor: Player | None) -> None:
    draft.record("captured", None, player=captor, other=draft.owner(province), province=province)
    draft.enter("owners", province, captor)
    rout(draft, province, [f for f in draft.forces(province) if are_foes(draft, f.owner, captor)])


def conclude(draft: RealmsDraft, province: int, beaten: Collection[Force]) -> None:
    """Routs the beaten after a bout, and ends the battle, or lets it go on now or next round."""
    if draft.is_sea(province):
        beaten = _afloat(draft, province, beaten)
    rout(draft, province, beaten)
    for neighbour in draft.map.neighbours(province) if beaten else ():
        if not draft.is_sea(neighbour):
            regroup(draft, neighbour)
    settle(draft, province)
    if (clash := draft.state.clashes.get(province)) is None:
        return
    if clash.met and next_bout(draft, province):
        draft.enter("clashes", province, clash.but(fought=draft.state.round - 1))
    else:
        draft.enter("clashes", province, clash.but(met=()))
        draft.record("battle_goes_on", warring(draft, province), province=province)


def _afloat(draft: RealmsDraft, province: int, beaten: Collection[Force]) -> list[Force]:
    """The beaten fleets once those without a berth have drowned, which may dissolve an army."""
    regroup(draft, province)
    owners = {force.owner for force in beaten}
    return [force for force in draft.forces(province) if force.owner in owners]


def shift(draft: RealmsDraft, origin: int, party: Force, target: int) -> list[Force]:
    """Moves part of a force, and returns all that moved. What an army leaves behind is single."""
    passengers = passengers_of(draft, origin, party)
    whole = draft.find(party.key(origin))[1]
    draft.remove(origin, whole)
    if not party.listing and (rest := divided(whole.squads, party.tally)[1]):
        _leave_as_singles(draft, origin, whole.but(squads=rest))
    if passengers:
        passengers = [force for force in draft.forces(origin) if force.owner == party.owner]
    for force in passengers:
        draft.remove(origin, force)
    for force in (party, *passengers):
        draft.place_force(target, force)
    return [party, *passengers]


def _leave_as_singles(draft: RealmsDraft, province: int, force: Force) -> None:
    """Turns a force into single units. Those who have marched with it get no move of their own."""
    draft.add_loose(province, force.owner, force.squads)
    if used(draft, force.owner, "army", force.id):
        for unit, count in force.tally.items():
            use(draft, count, force.owner, province, unit)


def fall_back(draft: RealmsDraft, origin: int, party: Force, target: int) -> None:
    witnesses = fighters_in(draft, origin)
    shift(draft, origin, party, target)
    facts = {"player": party.owner, "origin": origin, "province": target, "units": party.tally}
    draft.record("retreated", [party.owner, *witnesses], **facts)


def rout(draft: RealmsDraft, province: int, forces: Collection[Force]) -> None:
    """Makes the forces retreat, or destroys them if they cannot. Spies stay unnoticed."""
    for key in [force.key(province) for force in forces]:
        # An earlier one may have taken it along.
        whole = next((f for f in draft.forces(province) if f.key(province) == key), None)
        if whole is None or not (party := without_spies(draft, whole)).squads:
            continue
        if party.owner is not None and (targets := refuges(draft, province, party)):
            fall_back(draft, province, party, targets[0])
        else:
            rest = () if whole.listing else divided(whole.squads, party.tally)[1]
            draft.update(province, whole.but(squads=rest))
            draft.tell(party.owner, "scattered", province=province, units=party.tally, balance=-1)
    regroup(draft, province)


def regroup(draft: RealmsDraft, province: int) -> None:
    """Drowns whoever has no berth after losses, and dissolves an army that is none any more."""
    if draft.is_sea(province):
        for owner in dict.fromkeys(force.owner for force in draft.forces(province)):
            _drown(draft, province, owner)
    for force in draft.forces(province):
        if force.duty == "army" and not force.listing and not is_army(draft, force.squads):
            draft.remove(province, force)
            _leave_as_singles(draft, province, force)
            draft.tell(force.owner, "fell_apart", province=province, units=force.tally)


def _drown(draft: RealmsDraft, province: int, owner: Player | None) -> None:
    """Removes those who have no berth: single units first, and the cheapest first."""
    own = sorted((f for f in draft.forces(province) if f.owner == owner), key=lambda f: f.id)
    lacking = -free_berths(draft, own)
    for force in own:
        if lacking <= 0:
            return
        after = _thinned(draft, force, lacking)
        lacking -= free_berths(draft, [after]) - free_berths(draft, [force])
        if lost := force.tally - after.tally:
            draft.update(province, after)
            draft.tell(owner, "drowned", province=province, units=lost, balance=-1)


def _thinned(world: Realms, force: Force, berths: int) -> Force:
    if not force.listing:
        aboard = [squad for squad in force.squads if not is_ship(world, squad.unit)]
        return force.but(
            squads=divided(force.squads, cheapest(aboard, berths, world.book.price))[1]
        )
    kept = (-free_berths(world, [force]) - berths) * rules_of(
        world.ruleset
    ).rosters.models_per_berth
    prices = [outfit_of(squad, world.book.army_ruleset).price for squad in force.squads]
    counts = [0] * len(prices)
    for at in sorted(range(len(prices)), key=lambda at: -prices[at]):
        counts[at] = max(0, min(force.squads[at].count, kept))
        kept -= counts[at]
    return with_counts(force, counts)


def break_treaty(draft: RealmsDraft, breaker: Player, wronged: Player, target: int) -> list[int]:
    """Removes the breaker's single units from the ally's land. Returns where troops stood."""
    draft.enter("treaties", treaty_key(breaker, wronged), None)
    draft.record("treaty_broken", None, player=breaker, other=wronged, province=target)
    lands = [id for id in draft.lands(wronged) if any(f.owner == breaker for f in draft.forces(id))]
    for province in lands:
        if (singles := draft.loose(province, breaker)).squads:
            draft.lose(province, singles, "interned")
    return lands


def end_battles_between(draft: RealmsDraft, parties: Sequence[Player]) -> None:
    """Ends the battles between the parties of a new treaty. Other battles stay as they are."""
    for province in draft.state.clashes:
        if set(parties) <= set(fighters_in(draft, province)):
            settle(draft, province)
