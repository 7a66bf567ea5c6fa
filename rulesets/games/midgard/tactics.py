"""What the program does with a figure: the tactic behind the odds, and its moves on the grid."""

from collections.abc import Sequence

from rulesets.battle.encounter.actions import Action, ChosenAction, Square
from rulesets.games.midgard.arena import SHORT, Arena, materials_left, shots_left, weapons_of
from rulesets.games.midgard.field import distance
from rulesets.games.midgard.rolls import D20, succeeds
from rulesets.games.midgard.rules import MidgardRules
from rulesets.games.midgard.sheet import Sheet, Spell, Weapon
from rulesets.games.midgard.state import Fighter
from rulesets.values import LARGEST_NUMBER


def battle_spell(sheet: Sheet) -> Spell | None:
    """The strongest spell that does damage, and nothing else, within one round."""
    strength = {
        spell.id: effect.damage.mean
        for spell in sheet.spells.values()
        if (effect := spell.effect).damage and effect.rounds == 1
        if not (effect.friendly or effect.heals or effect.condition)
    }
    return sheet.spells[max(strength, key=strength.__getitem__)] if strength else None


def melee_weapon(fighter: Fighter, sheet: Sheet) -> Weapon:
    """The melee weapon that does most damage."""
    melee = (weapon for weapon in weapons_of(fighter, sheet) if not weapon.shoots)
    return max(melee, key=lambda weapon: weapon.damage.mean)


def pierces(sheet: Sheet, rules: MidgardRules) -> int:
    """The highest damage that the fighter can do by any means."""
    means = [
        (weapon.skill, weapon.damage, weapon.traits.long * rules.house.charge_damage)
        for weapon in sheet.weapons.values()
    ]
    for spell in sheet.spells.values():
        if damage := spell.effect.damage:
            means.append((sheet["magic"], damage, spell.effect.pierces * 2 * LARGEST_NUMBER))
    return max(
        bool(succeeds(D20 + skill, rules.success))
        * max(0, dice.count * dice.sides + dice.constant + more)
        for skill, dice, more in means
    )


def against(arena: Arena, who: int, foe: int | None) -> ChosenAction:
    """The odds' tactic: stay, cast the battle spell while that leaves some AP, else attack."""
    figure, sheet = arena.figures[who], arena.sheet(who)
    if arena.phase == "initiative":
        return ChosenAction("first" if arena.scene.initiative else "initiative")
    if arena.phase == "movement":
        return ChosenAction("all_stay")
    if arena.phase == "spells":
        spell = _affordable_spell(figure, sheet)
        return _if_legal(arena, who, f"cast {spell.id}", foe) if spell else ChosenAction("nothing")
    if figure.casting:
        return ChosenAction("cast")
    if (partner := arena.partner(who)) is not None:
        return _if_legal(arena, who, "attack", partner)
    if not arena.is_upright(who):
        return _if_legal(arena, who, "stand")
    if foe is None and arena.field is None:
        return ChosenAction("nothing")
    weapon = arena.weapon(who)
    # Without a grid, no foe ever stands too close for a shot.
    if weapon.shoots and (
        not shots_left(figure, weapon) or (arena.field and arena.engaged_with(who))
    ):
        return _if_legal(arena, who, f"wield {melee_weapon(figure, sheet).id}")
    return _if_legal(arena, who, "attack", foe)


def _affordable_spell(figure: Fighter, sheet: Sheet) -> Spell | None:
    spell = battle_spell(sheet)
    affordable = spell and spell.effect.cost < figure.AP and materials_left(figure, spell) != 0
    return spell if affordable else None


def _action(arena: Arena, who: int, key: str) -> Action | None:
    return next((a for a in arena.actions(who) if a.id == key and not a.why_not), None)


def _if_legal(arena: Arena, who: int, key: str, target: int | None = None) -> ChosenAction:
    action = _action(arena, who, key)
    if action and not action.aim:
        return ChosenAction(key)
    there = target is not None and arena.stands(target)
    if action and action.aim and target is not None and there and not action.aim.why_not(target):
        return ChosenAction(key, (target,))
    return ChosenAction("nothing")


def suggestion(arena: Arena, who: int) -> ChosenAction:
    """A good action: as `against`, but it closes in, and picks the weakest foe within reach."""
    if arena.phase == "movement":
        return ChosenAction("all_stay") if _party_is_placed(arena, who) else _approach(arena, who)
    if arena.phase == "spells" and not any(arena.sheet(one).spells for one in _party(arena, who)):
        return ChosenAction("none_of_us")
    reach = _reach(arena, who)
    near = (f for f in arena.standing(arena.foes(who)) if not arena.why_not_within(who, f, reach))
    return against(arena, who, min(near, key=lambda foe: arena.figures[foe].LP, default=None))


def _party(arena: Arena, who: int) -> list[int]:
    """The figure, and those of its comrades whose turn is still to come."""
    return [one for one in arena.due() if arena.figures[one].side == arena.figures[who].side]


def _party_is_placed(arena: Arena, who: int) -> bool:
    """Whether nobody of the party needs to move, so that one key can do for all."""
    if arena.field is None:
        return False
    zones, foes = arena.controlled(arena.foes(who)), arena.standing(arena.foes(who))
    free = (one for one in _party(arena, who) if arena.figures[one].square not in zones)
    return all(_has_target(arena, one, foes) for one in free)


def _has_target(arena: Arena, who: int, foes: Sequence[int]) -> bool:
    reach = _reach(arena, who)
    return any(not arena.why_not_within(who, foe, reach) for foe in foes)


def _reach(arena: Arena, who: int) -> int:
    figure, weapon = arena.figures[who], arena.weapon(who)
    if arena.phase != "actions" and (spell := _affordable_spell(figure, arena.sheet(who))):
        return spell.effect.range
    return weapon.traits.range if weapon.shoots and shots_left(figure, weapon) else 1


def _approach(arena: Arena, who: int) -> ChosenAction:
    here, foes = arena.figures[who].square, arena.standing(arena.foes(who))
    field = arena.field
    if field is None or here is None or not arena.movement(who):
        return ChosenAction("stay")
    if not arena.is_upright(who) or _has_target(arena, who, foes):
        return ChosenAction("stay")
    reach, reachable = _reach(arena, who), arena.reachable(who)
    goals = [square for foe in foes if (square := arena.figures[foe].square)]
    ahead = field.steps_to(goals, until=here)

    def merit(square: Square) -> tuple[int, int]:
        """Ranks a square to move to. A shooter stops as soon as it has a target."""
        has_shot = reach > 1 and any(
            distance(square, goal) <= reach and field.in_sight(square, goal) for goal in goals
        )
        return 0 if has_shot else ahead.get(square, LARGEST_NUMBER), reachable[square]

    best = min(reachable, key=merit, default=here)
    if ahead.get(best) == 1:
        # Who runs up to a foe has no time left to strike, and is struck first.
        in_time = (s for s, n in reachable.items() if n and arena.seconds_after(who, n) >= SHORT)
        best = min((s for s in in_time if merit(s) < merit(here)), key=merit, default=best)
    return ChosenAction("stay") if best == here else ChosenAction("move", square=best)
