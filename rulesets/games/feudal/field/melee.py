"""The melee: who strikes whom, the return blows, and the swamp's toll."""

from rulesets.games.feudal.field.actions import Attack
from rulesets.games.feudal.field.combat import (
    CARRIED,
    kindle,
    roll_strikes,
    set_life,
    tell_technique,
    why_not_use,
)
from rulesets.games.feudal.field.state import Block, Field
from rulesets.games.feudal.field.strikes import (
    CROWDED,
    group_value,
    parting_shot,
    return_blows,
    return_strike,
    strike_of,
    why_no_target,
)
from rulesets.games.feudal.rolling import NOT_COUNTED, SWAMP_TEST
from rulesets.language import N_


def begin_melee(field: Field) -> None:
    """Notes who strikes, since all do so at once and the fallen still have their blows."""
    for block in field.squads:
        block.fighting = block.models
        block.blows_left = block.troop.blows(block.models)


def why_not_strike(field: Field, block: Block) -> str | None:
    """Why the squad cannot attack in melee, whomever."""
    if field.is_carried(block):
        return CARRIED
    if "attacked" in block.done:
        return N_("It has attacked in this turn.")
    if "ran" in field.body(block).done:
        return N_("It ran, and runners may only defend.")
    if field.has_positions and not field.body(block).foes:
        return N_("It is not in melee.")
    return None


def why_not_attack(field: Field, action: Attack) -> str | None:
    block, target = field.squads[action.squad], field.squads[action.target]
    if cause := why_not_strike(field, block):
        return cause
    if target.id not in field.body(block).foes:
        if cause := why_no_target(block, target):
            return cause
        if field.has_positions:
            return N_("It does not touch them.")
    return why_not_use(field, block, action.technique, "melee")


def close_with(field: Field, block: Block, target: Block) -> None:
    """At a real table, puts two squads in melee because one attacks the other."""
    body = field.body(block)
    if target.id not in body.foes:
        if not body.was_engaged:
            body.done |= {"charged"}
        field.engage(body, [*field.foes_of(body), target])


def attack(field: Field, action: Attack) -> None:
    block, target = field.squads[action.squad], field.squads[action.target]
    close_with(field, block, target)
    answers = return_blows(field, block)
    _suffer_parting_shots(field, block)
    block.done |= {"attacked"}
    tell_technique(field, block, action.technique)
    count, counted = block.troop.blows(block.fighting), action.counted
    for foe in dict.fromkeys((target, *field.foes_of(block))):
        if count:
            made = strike_of(field, "melee", block, foe, action.technique)
            blows = min(count, field.rules.armies.most_blows(foe.fighting))
            _tell_crowding(field, block, foe, blows, count)
            count -= blows - roll_strikes(field, block, foe, made, blows, counted)
            counted = NOT_COUNTED
    if block.troop.melee_flame:
        kindle(field, block, target.piece)
    for striker, blows in answers:
        made = return_strike(field, striker, block, action.technique)
        counted = action.returned if striker is target else NOT_COUNTED
        _tell_crowding(field, striker, block, blows, striker.blows_left)
        striker.blows_left -= blows - roll_strikes(field, striker, block, made, blows, counted)
        if striker.troop.melee_flame and "kindled" not in striker.done:
            striker.done |= {"kindled"}
            kindle(field, striker, block.piece)


def _tell_crowding(field: Field, block: Block, target: Block, blows: int, of: int) -> None:
    if of > blows == field.rules.armies.most_blows(target.fighting) and target.models:
        field.rolls.tell(block.role, CROWDED, count=blows, all=of, models=target.fighting)


def _suffer_parting_shots(field: Field, block: Block) -> None:
    for foe in field.foes_of(block) if block.inside is None else ():
        if (made := parting_shot(field, foe, block)) and foe.troop.weapon:
            foe.done |= {"reacted"}
            name = str(field.rules.reactions[foe.reaction].name)
            shots = foe.fighting * foe.troop.weapon.shots
            roll_strikes(field, foe, block, made, shots, NOT_COUNTED, name)
            block.fighting = block.models


def finish_melee(field: Field) -> None:
    """Fights the melees that are still open, and then lets the swamp take its toll."""
    for block in field.side(field.active):
        if block.fighting and (foes := field.foes_of(block)) and not why_not_strike(field, block):
            attack(field, Attack(block.id, max(foes, key=lambda foe: foe.life).id))
    for block in field.squads:
        is_wading = block.foes and not block.troop.mounted and field.terrain_of(block).wading
        if is_wading and block.models:
            strength = group_value(field, block, "k")
            if not field.rolls.test(block.role, SWAMP_TEST, strength, squad=block.title):
                set_life(field, block, (block.models - 1) * block.troop.lp)
