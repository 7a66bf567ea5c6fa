"""Heroes who join squads, vehicles, and teleporting."""

from collections.abc import Iterator

from rulesets.games.feudal.field.actions import Action, Join, Load, Teleport, Unload
from rulesets.games.feudal.field.checking import allowed
from rulesets.games.feudal.field.geometry import Point, gap, gap_to_point, heading_to
from rulesets.games.feudal.field.movement import free_place, reach
from rulesets.games.feudal.field.state import Block, Field
from rulesets.games.feudal.field.strikes import range_of
from rulesets.games.feudal.field.transport import teleport_spell, why_not_lift
from rulesets.games.feudal.field.victory import is_lone_hero
from rulesets.games.feudal.tactic.appraisal import Appraisal, points_of
from rulesets.games.feudal.tactic.survey import Survey, firing_range, nearest_enemies
from rulesets.games.feudal.tactic.ways import away_from, place_against, step_toward


def joining(field: Field, hero: Block) -> Join | None:
    """Puts a hero into the dearest squad with few heroes. A caster joins only those who stand."""
    if not is_lone_hero(hero) or hero.inside is not None:
        return None
    fires = bool(firing_range(field, hero))
    hosts = [
        host
        for host in field.standing(hero.role)
        if host.models > 1 and (not fires or firing_range(field, host))
    ]
    hosts.sort(key=lambda host: -points_of(host) / (1 + len(field.within(host))))
    joins = (Join(hero.id, host.id) for host in hosts)
    return next((join for join in joins if allowed(field, join)), None)


def loading(field: Field, vehicle: Block) -> Load | None:
    """Puts the dearest fighters aboard for whom the vehicle has room."""
    fighters = [b for b in field.standing(vehicle.role) if not firing_range(field, b)]
    loads = (Load(b.id, vehicle.id) for b in sorted(fighters, key=lambda b: -points_of(b)))
    return next((load for load in loads if allowed(field, load)), None)


def _free_ground(field: Field, block: Block, survey: Survey) -> list[tuple[int, Point]]:
    """The objectives that would pay if the squad were there, the best and nearest first."""
    open_to = [
        (-worth[block.role], gap_to_point(block, (x, y)), at, (x, y))
        for at, (x, y, _radius, worth) in enumerate(field.plan.objectives)
        if worth[block.role]
        and survey.holders[at] != block.role
        and not survey.sent[at]
        and survey.rivals[at] < block.life
    ]
    return [(at, place) for _worth, _far, at, place in sorted(open_to)]


def driving(field: Field, vehicle: Block, survey: Survey) -> Iterator[Action]:
    """Drives the passengers to free ground or near the enemy, and sets them down there."""
    passengers = field.within(vehicle)
    enemy = nearest_enemies(field, vehicle, 1)[0]
    if ground := _free_ground(field, passengers[0], survey):
        at, goal = ground[0]
        survey.sent[at] += passengers[0].life
        far = gap_to_point(vehicle, goal)
    else:
        goal, far = place_against(field, vehicle, enemy)
        far -= reach(field, passengers[0], "run")
    pace = "walk" if far <= reach(field, vehicle, "walk") else "run"
    (x, y), _whole = heading_to(vehicle.place, goal)
    goal = vehicle.x + x * far, vehicle.y + y * far
    move = step_toward(field, vehicle, pace, goal) if far > 0 and not vehicle.foes else None
    if move:
        yield move
    if move is None or far <= reach(field, vehicle, pace):
        yield from (Unload(each.id) for each in passengers)


def teleporting(field: Field, caster: Block, survey: Survey) -> Teleport | None:
    """Lifts shooters out of a losing melee, or sends a squad to ground that is far and free."""
    if (spell := teleport_spell(caster)) is None:
        return None
    most, appraisal = range_of(field, spell), Appraisal(field)
    for friend in sorted(field.standing(caster.role), key=lambda each: -points_of(each)):
        if why_not_lift(field, caster, friend):
            continue
        goals: list[tuple[int | None, Point]] = []
        if foes := field.foes_of(friend):
            dealt, taken = appraisal.exchange(friend, foes[0])
            if taken > 2 * dealt:
                goals = [(None, away_from(friend, foes[0], most))]
        elif not is_lone_hero(friend) and friend.id not in survey.fire:
            run = reach(field, friend, "run")
            goals = [
                (at, place)
                for at, place in _free_ground(field, friend, survey)
                if run < gap_to_point(friend, place) - field.plan.objectives[at].radius < most
            ]
        for at, goal in goals:
            (x, y), far = heading_to(friend.place, goal)
            for share in (1, 0.7, 0.4):
                way = min(far, most - 2) * share
                to = free_place(field, friend, (friend.x + x * way, friend.y + y * way), 2)
                is_safe = to and all(
                    gap(friend, foe, to) > reach(field, foe, "walk") for foe in foes
                )
                if is_safe and allowed(field, order := Teleport(caster.id, friend.id, to)):
                    if at is not None:
                        survey.sent[at] += friend.life
                    return order
    return None
