"""Shots, bolts and fires, and the rolls and losses that they share with the melee."""

from collections.abc import Iterator
from dataclasses import replace

from rulesets.games.feudal.chances import Strike, burning
from rulesets.games.feudal.field.actions import Cast, React, Shoot
from rulesets.games.feudal.field.geometry import SLACK, gap
from rulesets.games.feudal.field.movement import free_place
from rulesets.games.feudal.field.state import GROUND, Block, Field
from rulesets.games.feudal.field.strikes import (
    NO_MANA,
    reactions_of,
    strike_of,
    techniques_of,
    why_no_target,
)
from rulesets.games.feudal.rolling import FIRE, FLAMES, NOT_COUNTED, Counted
from rulesets.games.feudal.troops import Spell
from rulesets.language import N_

CARRIED = N_("It can do nothing while it rides in a vehicle.")
_IN_MELEE = N_("It is in melee.")
_DEED = N_("{squad}: {deed}")


def set_life(field: Field, block: Block, life: int) -> None:
    before = block.models
    if max(life, 0) != block.life:
        block.life = life
        field.rolls.tell_losses(
            block.role,
            block.title,
            lost=before - block.models,
            left=block.models,
            wounds=block.wounds,
        )


def clear_away(field: Field) -> None:
    """Takes squads that are gone out of their melees, and sets down whoever was with them."""
    for block in field.squads:
        if not block.models and block.foes:
            field.engage(block, [])
    for block in field.squads:
        if block.models and block.inside is not None and not field.squads[block.inside].models:
            place = field.has_positions and free_place(field, block, block.place)
            block.inside = None
            if place:
                field.put(block, place)


def roll_strikes(
    field: Field,
    block: Block,
    target: Block,
    made: Strike,
    count: int,
    counted: Counted,
    deed: str = "",
) -> int:
    """Rolls some blows, and gives the number that the target's death left unused."""
    if not target.models:
        return count
    striker = f"{block.title} ({deed})" if deed else block.title
    wounds = field.rolls.wounds(block.role, made, count, striker, target.title, counted)
    surplus = wounds - target.life
    set_life(field, target, -surplus)
    return count * surplus // wounds if surplus > 0 else 0


def _is_flammable(field: Field, piece: int) -> bool:
    is_unlit = piece != GROUND and not field.pieces[piece].burning
    return is_unlit and field.terrain_in(piece).ignites is not None


def kindling(field: Field, block: Block, aimed_at: int) -> list[int]:
    """The pieces that a squad's flame may set alight: where it strikes, and where it stands."""
    return [at for at in dict.fromkeys((aimed_at, block.piece)) if _is_flammable(field, at)]


def kindle(field: Field, block: Block, aimed_at: int) -> None:
    for at in kindling(field, block, aimed_at):
        terrain, pieces = field.terrain_in(at), field.pieces
        if field.rolls.on_table(
            block.role, FLAMES, (terrain.ignites or 0, 1), 1, squad=block.title
        ):
            field.pieces = (*pieces[:at], replace(pieces[at], burning=True), *pieces[at + 1 :])
            field.rolls.tell(None, N_("{terrain}: caught fire"), terrain=terrain.name)


def burn(field: Field) -> None:
    """Lets the fires wound the active side's foot that is in them."""
    for block in field.living(field.active):
        on_foot = not block.troop.mounted and not field.is_carried(block)
        if on_foot and block.piece != GROUND and field.pieces[block.piece].burning:
            needs = burning(field.plan.tables, field.terrain_of(block).fire, block.values).needs
            wounds = field.rolls.on_table(block.role, FIRE, needs, block.models, squad=block.title)
            set_life(field, block, block.life - wounds)


# Shots and bolts


def _why_not_aim(
    field: Field, block: Block, action: Shoot | Cast, ranges: tuple[int, int], flame: bool
) -> str | None:
    if action.target is not None:
        target = field.squads[action.target]
        if cause := why_no_target(block, target):
            return cause
        far = field.distance(block, target)
    elif action.piece is None or not 0 <= action.piece < len(field.pieces):
        return N_("Choose a target.")
    elif not flame:
        return N_("Only a flame weapon or spell can set terrain alight.")
    elif not _is_flammable(field, action.piece):
        return N_("That cannot be set alight.")
    else:
        far = field.pieces[action.piece].distance_from(field.body(block))
    if field.has_positions and far < ranges[0] - SLACK:
        return N_("That is too near for this weapon.")
    return N_("That is out of range.") if field.has_positions and far > ranges[1] + SLACK else None


def why_not_fire(field: Field, block: Block) -> str | None:
    """Why the squad cannot shoot, whatever at."""
    body, weapon = field.body(block), block.troop.weapon
    if weapon is None:
        return N_("It has no ranged weapon.")
    if field.is_carried(block):
        return CARRIED
    if "shot" in block.done:
        return N_("It has shot in this turn.")
    if body.foes:
        return _IN_MELEE
    if field.terrain_of(block).wading:
        return N_("Nobody may shoot in a swamp.")
    if not field.plan.paces[block.pace].shoots:
        return N_("It moved too fast to shoot or cast.")
    if weapon.steady and "moved" in body.done:
        return N_("This weapon cannot shoot in a turn in which it moved.")
    return None


def why_not_use(field: Field, block: Block, technique: str, kind: str) -> str | None:
    if technique and technique not in techniques_of(field, block, kind):
        return N_("It does not master this technique.")
    return None


def why_not_shoot(field: Field, action: Shoot) -> str | None:
    block = field.squads[action.squad]
    if (cause := why_not_fire(field, block)) or (weapon := block.troop.weapon) is None:
        return cause
    return why_not_use(field, block, action.technique, "shooting") or _why_not_aim(
        field, block, action, (weapon.least_range, weapon.range), weapon.flame
    )


def targets_near(field: Field, block: Block, target: Block, most: int) -> Iterator[Block]:
    """The target and, for what is left when it is gone, the enemies in range that are near it."""
    yield target
    for other in sorted(field.enemies(block), key=lambda other: gap(target, other)):
        is_near = field.has_positions and gap(target, other) <= field.rules.armies.nearby
        if is_near and field.distance(block, other) <= most + SLACK:
            yield other


def _volley(field: Field, action: Shoot | Cast, count: int, most: int, flame: bool) -> None:
    block, aimed_at = field.squads[action.squad], action.piece
    kind, technique = (
        ("shooting", action.technique) if isinstance(action, Shoot) else ("spells", "")
    )
    if action.target is not None:
        aimed_at, counted = field.squads[action.target].piece, action.counted
        for target in targets_near(field, block, field.squads[action.target], most):
            made = strike_of(field, kind, block, target, technique)
            count, counted = roll_strikes(field, block, target, made, count, counted), NOT_COUNTED
            if not count:
                break
        if not field.squads[action.target].models:
            clear_away(field)
    if flame and aimed_at is not None:
        kindle(field, block, aimed_at)


def tell_technique(field: Field, block: Block, technique: str) -> None:
    if technique:
        name = field.rules.techniques[technique].name
        field.rolls.tell(block.role, _DEED, squad=block.title, deed=name)


def shoot(field: Field, action: Shoot) -> None:
    block = field.squads[action.squad]
    weapon = block.troop.weapon
    assert weapon is not None
    block.done |= {"shot"}
    tell_technique(field, block, action.technique)
    _volley(field, action, block.models * weapon.shots, weapon.range, weapon.flame)


def why_not_conjure(field: Field, block: Block, spell: Spell) -> str | None:
    """Why the squad cannot cast this attack spell, whatever at."""
    wading = field.terrain_of(block).wading
    if field.is_carried(block):
        return CARRIED
    if "cast" in block.done:
        return N_("It has cast a spell in this phase.")
    if field.body(block).foes or "attacked" in block.done:
        return _IN_MELEE
    if wading and block.troop.mounted:
        return N_("In a swamp only those on foot may cast.")
    if "ran" in field.body(block).done or not (wading or field.plan.paces[block.pace].shoots):
        return N_("It moved too fast to shoot or cast.")
    return NO_MANA if block.mana < spell.mana else None


def why_not_blast(field: Field, action: Cast, spell: Spell) -> str | None:
    block = field.squads[action.squad]
    return why_not_conjure(field, block, spell) or _why_not_aim(
        field, block, action, (0, spell.range), spell.flame
    )


def blast(field: Field, action: Cast, spell: Spell) -> None:
    block = field.squads[action.squad]
    block.done |= {"cast"}
    block.spent_mana += spell.mana
    field.rolls.tell(block.role, _DEED, squad=block.title, deed=spell.name)
    _volley(field, action, block.models * spell.bolts, spell.range, spell.flame)


def why_not_react(field: Field, action: React) -> str | None:
    if action.reaction and action.reaction not in reactions_of(field, field.squads[action.squad]):
        return N_("It does not master this reaction.")
    return None


def react(field: Field, action: React) -> None:
    field.squads[action.squad].reaction = action.reaction
