"""Turns the state of a feudal field battle into a scene. No look tells a secret."""

from collections.abc import Mapping

from desktop.painter.field.scene import Box, Cover, FieldScene, Goal, Ground, Look, Patch, Unit
from rulesets.battle.state import ROLES, Role
from rulesets.games.feudal.field.geometry import Shape
from rulesets.games.feudal.field.state import Block, Field
from rulesets.games.feudal.field.victory import holder
from rulesets.language import format_number


def box_of(shape: Shape) -> Box:
    return Box(shape.x, shape.y, shape.width, shape.depth)


def look_of(field: Field, block: Block) -> Look:
    troop = field.plan.squads[block.id].shown
    looks: dict[Look, object] = {
        "vehicle": troop.vehicle,
        "artillery": troop.speed and troop.weapon,
        "casters": troop.spells and not troop.mounted,
        "hero": troop.hero and block.count == 1,
        "riders": troop.mounted,
        "bows": troop.weapon,
    }
    return next((look for look, fits in looks.items() if fits), "foot")


def _cover(field: Field, terrain: str) -> Cover:
    rules = field.rules.terrain[terrain]
    if rules.wading:
        return "swamp"
    return "wood" if rules.ignites else "other" if rules.save or not rules.riders else "grass"


def scene_of(field: Field) -> FieldScene:
    plan, terrain = field.plan, field.rules.terrain
    patches = (
        Patch(box_of(p), _cover(field, p.terrain), str(terrain[p.terrain].name), p.burning)
        for p in field.pieces
    )
    places = zip(plan.ground_ids, plan.objectives, strict=True)
    goals = {
        key: Goal(Box(x, y, 2 * radius, 2 * radius), describe_pay(worth), holder(field, at))
        for at, (key, (x, y, radius, worth)) in enumerate(places)
    }
    ford = _ford(field, goals["ford"].box.x) if "ford" in goals else None
    zones = tuple(
        (role, Box(plan.width / 2, (first + last) / 2, plan.width, last - first))
        for role, (first, last) in plan.zones.items()
        if field.phase == "deployment"
    )
    return FieldScene(
        Ground(plan.width, plan.depth, _cover(field, field.ground), (*patches,), ford),
        tuple(_unit(field, block) for role in ROLES for block in field.standing(role)),
        tuple(goals.values()),
        zones,
    )


def _ford(field: Field, x: float) -> Box | None:
    """The stream has no rules of its own, so it shows only while swamps lie all along it."""
    ford = Box(x, field.plan.depth / 2, field.plan.width / 3, 0)
    course = (at for at in range(1, int(field.plan.width)) if abs(at - x) > ford.width / 2)
    is_marshy = all(field.terrain_in(field.piece_at(at, ford.y)).wading for at in course)
    return ford if is_marshy else None


def describe_pay(worth: Mapping[Role, int]) -> str:
    """What an objective pays in a round, such as `+60`. The attacker's comes first."""
    amounts = dict.fromkeys(worth[role] for role in ROLES if worth[role])
    return " / ".join(f"+{format_number(amount)}" for amount in amounts)


def _unit(field: Field, block: Block) -> Unit:
    return Unit(
        id=block.id,
        role=block.role,
        title=block.title,
        look=look_of(field, block),
        box=box_of(block),
        files=block.files,
        count=block.count,
        models=block.models,
        guests=tuple(look_of(field, guest) for guest in field.within(block)),
        foes=block.foes,
    )
