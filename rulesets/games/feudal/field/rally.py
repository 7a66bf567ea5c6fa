"""The actions of the rally phase, and the urge tests that end a round."""

from math import ceil

from rulesets.battle.state import Role
from rulesets.games.feudal.field.actions import Cast, Pray, Rest
from rulesets.games.feudal.field.combat import CARRIED, set_life
from rulesets.games.feudal.field.geometry import SLACK
from rulesets.games.feudal.field.state import Block, Boosted, Field
from rulesets.games.feudal.field.strikes import NO_MANA, group_value, range_of
from rulesets.games.feudal.troops import Spell
from rulesets.language import N_

URGE_CAUSES = {
    "heroes": N_("{side}: an urge test is due, since {heroes} or more heroes fell this round."),
    "squads": N_("{side}: an urge test is due, since {squads} or more squads fell this round."),
    "ruler": N_("{side}: an urge test is due, since a ruler fell this round."),
    "shaken": N_("{side}: an urge test is due, since few are left and more fell (house rule)."),
}


def why_not_rally(field: Field, block: Block) -> str | None:
    if field.is_carried(block):
        return CARRIED
    return N_("It has cast, prayed or rested in this phase.") if "rallied" in block.done else None


def lacking(block: Block, spell: Spell) -> int:
    """How many successes of a healing or reviving spell the squad has use for."""
    if not block.models:
        return 0
    fallen = block.count - block.fled - block.models
    if spell.kind == "revive":
        return fallen
    return max(
        block.wounds, min(block.life_before - block.life, fallen * block.troop.lp + block.wounds)
    )


def why_not_invoke(field: Field, block: Block, spell: Spell) -> str | None:
    """Why the squad cannot cast this spell of the rally phase, whomever for."""
    if block.troop.mounted and field.terrain_of(block).wading:
        return N_("In a swamp only those on foot may cast.")
    return why_not_rally(field, block) or (NO_MANA if block.mana < spell.mana else None)


def why_no_patient(field: Field, block: Block, target: Block, spell: Spell) -> str | None:
    if target.role != block.role or not target.models:
        return N_("Choose a squad of its side that is on the table.")
    if field.distance(block, target) > range_of(field, spell) + SLACK:
        return N_("That is out of range.")
    if spell.kind == "support":
        has_it = Boosted("spell", spell.id, spell.boost) in target.boosts
        return N_("They are under this spell already.") if has_it else None
    return None if lacking(target, spell) else N_("They have no need of it.")


def why_not_aid(field: Field, action: Cast, spell: Spell) -> str | None:
    block = field.squads[action.squad]
    target = block if action.target is None else field.squads[action.target]
    return why_not_invoke(field, block, spell) or why_no_patient(field, block, target, spell)


def aid(field: Field, action: Cast, spell: Spell) -> None:
    """Each caster takes a G test. Successes that the target does not need go to others in range."""
    block = field.squads[action.squad]
    target = block if action.target is None else field.squads[action.target]
    block.done |= {"rallied"}
    block.spent_mana += spell.mana
    message = N_("{squad} → {target}: {deed} needs {value} or less")
    names = {"squad": block.title, "target": target.title, "deed": spell.name}
    passed = field.rolls.test(block.role, message, block.values.g, block.models, **names)
    others = field.living(block.role) if field.has_positions else []
    for each in dict.fromkeys((target, *sorted(others, key=lambda other: -other.price))):
        if not passed or why_no_patient(field, block, each, spell):
            continue
        if spell.kind == "support":
            each.set_boosts(*each.boosts, Boosted("spell", spell.id, spell.boost))
            field.rolls.tell(each.role, N_("{squad}: now under the spell"), squad=each.title)
            passed -= 1
        else:
            used = min(passed, lacking(each, spell))
            set_life(
                field, each, each.life + used * (each.troop.lp if spell.kind == "revive" else 1)
            )
            passed -= used


def why_not_pray(field: Field, action: Pray) -> str | None:
    block = field.squads[action.squad]
    if all(prayer.id != action.prayer for prayer in field.prayers_of(block)):
        return N_("It does not know this prayer.")
    return why_not_rally(field, block)


def pray(field: Field, action: Pray) -> None:
    block = field.squads[action.squad]
    prayer = next(each for each in field.prayers_of(block) if each.id == action.prayer)
    block.done |= {"rallied"}
    message = N_("{squad}: “{deed}” is heard on {value} or less")
    faith = group_value(field, block, "g")
    if field.rolls.test(block.role, message, faith, squad=block.title, deed=prayer.name):
        block.set_boosts(*block.boosts, Boosted("prayer", prayer.id, prayer.boost))


def why_not_rest(field: Field, action: Rest) -> str | None:
    block = field.squads[action.squad]
    if field.body(block).foes:
        return N_("It is in melee.")
    if block.pace != "creep" or block.done & {"shot", "attacked", "cast", "teleported"}:
        return N_("Only a squad that crept or stood, and did not fight, can rest.")
    if not (block.wounds or block.spent_mana):
        return N_("It has no wound, and lacks no mana.")
    return why_not_rally(field, block)


def rest(field: Field, action: Rest) -> None:
    block = field.squads[action.squad]
    block.done |= {"rallied"}
    gained = ceil(block.troop.values.g * field.rules.armies.rest)
    block.spent_mana = max(block.spent_mana - gained, 0)
    field.rolls.tell(block.role, N_("{squad}: rested"), squad=block.title)
    set_life(field, block, block.life + min(block.wounds, 1))


def begin_rally(field: Field) -> None:
    """Ends the last round's prayers and support spells, and gathers mana."""
    for block in field.side(field.active):
        block.spent_mana = max(block.spent_mana - field.rules.armies.mana, 0)
        if block.boosts:
            block.set_boosts(*(boost for boost in block.boosts if boost.kind == "manoeuvre"))


def urge_cause(field: Field, role: Role) -> str | None:
    """Why all of the side must test its urge, as a key of `URGE_CAUSES`."""
    urge, side = field.rules.urge, field.side(role)
    bled = [block for block in side if block.models < block.models_before]
    if sum(b.models_before - b.models for b in bled if b.troop.hero) >= urge.heroes:
        return "heroes"
    if sum(not block.models for block in bled) >= urge.squads:
        return "squads"
    if any(block.troop.rank == urge.top_rank for block in bled):
        return "ruler"
    few = sum(block.count for block in side) * field.rules.armies.shaken_below
    return "shaken" if bled and sum(block.models for block in side) < few else None


def take_urge_tests(field: Field, role: Role) -> None:
    """Tests every squad if the side has cause, and otherwise those with heavy losses."""
    armies, urge, cause = field.rules.armies, field.rules.urge, urge_cause(field, role)
    if cause:
        side = field.plan.forces[role].title
        field.rolls.tell(
            role, URGE_CAUSES[cause], side=side, heroes=urge.heroes, squads=urge.squads
        )
    for block in field.standing(role):
        lost = block.models_before - block.models
        if not (cause or (lost > 0 and lost >= block.models_before * armies.heavy_losses)):
            continue
        message = N_("{squad}: the urge test needs {value} or less")
        value = group_value(field, block, "d")
        if field.rolls.test(role, message, value, squad=block.title):
            continue
        if (fleeing := ceil(block.models * armies.fleeing) - block.troop.stay) > 0:
            block.fled += fleeing
            block.life = min(block.life, (block.models - fleeing) * block.troop.lp)
            block.life_before = max(block.life_before - fleeing * block.troop.lp, 0)
            field.rolls.tell_losses(
                role, block.title, lost=0, left=block.models, wounds=block.wounds, fled=fleeing
            )
