"""How whole armies close: foot in line, shooters and casters behind it, riders round the flank."""

import numpy as np

from rulesets.battle.odds import Integers
from rulesets.battle.state import ROLES, Role, enemy_of
from rulesets.games.feudal.field import FREE, LINE, RAIDED, RAIDING, Battlefield
from rulesets.games.feudal.troops import CREEP, RUN, WALK, Mask, Setup


class _Order:
    """Who does what on one side this round."""

    def __init__(self, setup: Setup, field: Battlefield, role: Role, round: int) -> None:
        troops, host = setup.troops[role], field.hosts[role]
        self.host, self.alive = host, host.life > 0
        standing = np.full_like(troops.count, CREEP)
        weapon = troops.weapon_range * setup.may_shoot(standing)
        spell = troops.spell_range * setup.may_cast(role, standing)
        self.reach: Integers = np.where(host.casts < troops.g, np.maximum(weapon, spell), weapon)
        self.rear = self.alive & (self.reach > 0) & (round <= setup.rules.armies.stand_off)
        self.riders = self.alive & ~self.rear & troops.mounted
        self.foot = self.alive & ~self.rear & ~troops.mounted
        self.has_foot = _any(self.foot)

    def furthest(self, squads: Mask) -> Integers:
        return np.asarray((self.host.advanced * squads).max(axis=1, keepdims=True))

    def life_of(self, squads: Mask) -> Integers:
        return np.asarray((self.host.life * squads).sum(axis=1, keepdims=True))


def _any(squads: Mask) -> Mask:
    return np.asarray(squads.any(axis=1, keepdims=True))


def move(setup: Setup, field: Battlefield, round: int) -> None:
    """The attacker moves first. `round` counts from the end of the opening."""
    orders = {role: _Order(setup, field, role, round) for role in ROLES}
    flanking, raiding = {}, {}
    for role in ROLES:
        own, foe = orders[role], orders[enemy_of(role)]
        prey = foe.life_of(foe.rear)
        enough = own.life_of(own.riders) >= prey * float(setup.rules.armies.flank_share)
        flanking[role] = own.riders & (own.has_foot & foe.has_foot & (prey > 0) & enough)
        fastest = setup.pace[role] if round == 1 else RUN
        raiding[role] = _advance(setup, role, own, foe, flanking[role], fastest)
    for role in ROLES:
        own, foe = orders[role], orders[enemy_of(role)]
        at_front = own.host.advanced + foe.furthest(foe.alive) >= setup.distance
        melee = np.where(own.alive & at_front & ~flanking[role], LINE, FREE)
        melee[raiding[role]] = RAIDING
        melee[own.rear & _any(raiding[enemy_of(role)])] = RAIDED
        own.host.melee = melee


def _advance(
    setup: Setup, role: Role, own: _Order, foe: _Order, flanking: Mask, fastest: int
) -> Mask:
    """Gives the riders who have reached the enemy's rear."""
    host, mounted, wading = own.host, setup.troops[role].mounted, setup.terrain.wading
    walk, run = (
        np.where(mounted, speeds.mounted, speeds.foot)
        for speeds in (wading or setup.paces[min(pace, fastest)] for pace in (WALK, RUN))
    )
    gap = np.maximum(setup.distance - foe.furthest(foe.alive) - host.advanced, 0)
    into_range = np.minimum(np.maximum(gap - own.reach, 0), walk)
    step = np.where(own.rear, into_range, _closing(gap, walk, run)) * own.alive
    arrived = np.zeros_like(flanking)
    moved = step
    if mounted.any():
        line = ((host.advanced + step) * own.foot).max(axis=1, keepdims=True)
        abreast = np.minimum(step, np.maximum(line - host.advanced, 0))
        step = np.where(own.riders & own.has_foot, abreast, step)
        way = setup.distance + setup.rules.armies.flank_detour - foe.furthest(foe.rear)
        ride = _closing(np.maximum(way - host.ridden, 0), walk, run) * flanking
        host.ridden = np.where(flanking, host.ridden + ride, host.advanced + step)
        arrived = flanking & (host.ridden >= way)
        moved = np.where(flanking, ride, step)
    host.advanced = host.advanced + step
    pace = np.minimum((moved > 0).astype(np.int64) + (moved > walk), fastest)
    host.pace = np.full_like(pace, WALK) if wading else pace
    return arrived


def _closing(gap: Integers, walk: Integers, run: Integers) -> Integers:
    """Runners may not attack, so they stop just short."""
    return np.where(gap <= walk, gap, np.minimum(run, gap - 1))
