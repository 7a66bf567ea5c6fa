"""What one squad must roll against another, as they stand on the field."""

from rulesets.games.feudal.chances import Strike, Values, strike
from rulesets.games.feudal.field.state import Block, Field
from rulesets.games.feudal.house_rules import Reaction, Technique
from rulesets.games.feudal.rules import NEVER
from rulesets.games.feudal.troops import Spell, boost_values
from rulesets.language import N_

NO_MANA = N_("It has too little mana.")
CROWDED = N_("Only {count} of {all} blows find room against a squad of {models}.")


def range_of(field: Field, spell: Spell) -> int:
    return spell.range or field.rules.armies.nearby


def why_no_target(block: Block, target: Block) -> str | None:
    if target.role == block.role:
        return N_("That is no enemy.")
    if not target.models:
        return N_("Nobody is left of that squad.")
    if target.inside is not None:
        return N_("They cannot be singled out while they are with a squad or in a vehicle.")
    return None


def reactions_of(field: Field, block: Block) -> dict[str, Reaction]:
    """The reactions that its average KK and its open weapons allow."""
    weapon = field.plan.squads[block.id].shown.weapon
    return {
        key: reaction
        for key, reaction in field.rules.reactions.items()
        if block.troop.own_kk >= reaction.needs
        and (not reaction.shoots or (weapon and not weapon.least_range))
    }


def techniques_of(field: Field, block: Block, kind: str) -> dict[str, Technique]:
    """The techniques that its WK allows in `melee` or `shooting`."""
    return {
        key: technique
        for key, technique in field.rules.techniques.items()
        if technique.used_in == kind and block.troop.own_wk >= technique.needs
    }


def reaction_to(field: Field, block: Block, kind: str) -> Reaction | None:
    """The defender's reaction to an attack of this kind. None does in a long melee."""
    reaction = field.rules.reactions.get(block.reaction)
    if reaction is None or reaction.against != kind or field.body(block).was_engaged:
        return None
    return reaction


def _attacking(field: Field, block: Block, kind: str, technique: str) -> Values:
    values = block.values
    if technique:
        values = values.plus(boost_values(field.rules.techniques[technique].boost))
    if kind == "melee" and "charged" in field.body(block).done:
        values = values.plus(Values(kk=(field.rules.armies.impetus, 0)))
    return values


def _defending(field: Field, block: Block, kind: str) -> Values:
    reaction = reaction_to(field, block, kind)
    if reaction is None or reaction.shoots:
        return block.values
    return block.values.plus(boost_values(reaction.boost))


def _save(field: Field, block: Block) -> int:
    return NEVER if block.troop.mounted else field.terrain_of(block).save or NEVER


def strike_of(field: Field, kind: str, block: Block, target: Block, technique: str = "") -> Strike:
    """A blow, shot or bolt of an attacker."""
    if kind != "melee" and target.foes:
        bonus = field.rules.armies.melee_cover
    else:
        in_long_melee = kind == "melee" and target.was_engaged
        bonus = 0 if in_long_melee else field.plan.paces[target.pace].bonus
    own, foe = _attacking(field, block, kind, technique), _defending(field, target, kind)
    return strike(field.plan.tables, kind, own, foe, bonus=bonus, save=_save(field, target))


def return_strike(field: Field, block: Block, attacker: Block, technique: str = "") -> Strike:
    """A defender's blow at an attacker who uses this technique."""
    own, foe = _defending(field, block, "melee"), _attacking(field, attacker, "melee", technique)
    return strike(field.plan.tables, "melee", own, foe, returning=True, save=_save(field, attacker))


def parting_shot(field: Field, block: Block, attacker: Block) -> Strike | None:
    """The shot of a defender at a squad that charges it, if it reacts so."""
    reaction = reaction_to(field, block, "melee")
    if reaction is None or not reaction.shoots or "reacted" in block.done:
        return None
    may_shoot = field.plan.paces[block.pace].shoots and not field.terrain_of(block).wading
    if not (may_shoot and block.troop.weapon and block.models):
        return None
    own, save = block.values.plus(boost_values(reaction.boost)), _save(field, attacker)
    return strike(field.plan.tables, "shooting", own, attacker.values, returning=True, save=save)


def return_blows(field: Field, attacker: Block) -> list[tuple[Block, int]]:
    """Who strikes back at an attacker, and how often.

    A defender shares its blows among the squads on it by their models, so splitting gains nothing.
    """
    blows, most = [], field.rules.armies.most_blows(attacker.fighting)
    for foe in field.foes_of(attacker) if attacker.inside is None else ():
        waiting = (b for b in field.foes_of(foe) if b is attacker or "attacked" not in b.done)
        total = sum(block.fighting for block in waiting)
        for striker in (foe, *(() if foe.troop.vehicle else field.within(foe))):
            share = (2 * striker.blows_left * attacker.fighting + total) // max(2 * total, 1)
            if share:
                blows.append((striker, min(share, most)))
    return blows


def group_value(field: Field, block: Block, stat: str) -> int:
    """What a squad tests on: its hero's value if it has one, and for urge the highest D."""
    heroes = [] if block.troop.vehicle else field.within(block)
    if stat == "d":
        return max(each.values.d for each in (block, *heroes)) + block.troop.urge
    return max(int(getattr(each.values, stat)) for each in heroes or [block])
