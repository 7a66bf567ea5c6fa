"""What the program does with a figure: the tactic behind the odds, and its moves on the grid."""

from collections.abc import Iterable, Sequence

from rulesets.battle.encounter.actions import Action, ChosenAction, Square
from rulesets.games.midgard import attacks
from rulesets.games.midgard.arena import SHORT, Arena, materials_left, shots_left, weapons_of
from rulesets.games.midgard.field import distance
from rulesets.games.midgard.rolls import D20, can_wound, succeeds
from rulesets.games.midgard.rules import MidgardRules
from rulesets.games.midgard.sheet import Sheet, Spell, Weapon
from rulesets.games.midgard.state import Fighter
from rulesets.values import LARGEST_NUMBER

NOTHING = ChosenAction("nothing")
#: In a larger party, asking all comrades anew in each turn would take too long.
_MOST_ASKED_AHEAD = 30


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


def against(arena: Arena, who: int, foe: int | None, assailants: Iterable[int]) -> ChosenAction:
    """The odds' tactic: stay, cast the battle spell while that leaves some AP, else attack.

    A figure that cannot strike back dodges, if one of its `assailants` can shoot.
    """
    figure, sheet = arena.figures[who], arena.sheet(who)
    if arena.phase == "initiative":
        return ChosenAction("first" if arena.scene.initiative else "initiative")
    if arena.phase == "movement":
        return ChosenAction("all_stay")
    under_fire = map(arena.can_shoot, assailants)
    if arena.phase == "spells":
        spell = _affordable_spell(figure, sheet)
        order = _if_legal(arena, who, f"cast {spell.id}", foe) if spell else NOTHING
        dodges = order is NOTHING and not _can_strike_back(arena, who, foe) and any(under_fire)
        return _if_legal(arena, who, "dodge") if dodges else order
    if figure.casting:
        return ChosenAction("cast")
    order = NOTHING if foe is None and arena.field is None else _deed(arena, who, foe)
    return _if_legal(arena, who, "dodge") if order is NOTHING and any(under_fire) else order


def dodges_fire(arena: Arena, who: int, foe: int) -> bool:
    """Whether a fresh figure that is shot at dodges, since it can neither cast nor strike back."""
    spell = _affordable_spell(arena.figures[who], arena.sheet(who))
    return not (spell or _can_strike_back(arena, who, foe))


def _deed(arena: Arena, who: int, foe: int | None) -> ChosenAction:
    if (partner := arena.partner(who)) is not None:
        return _if_legal(arena, who, "attack", partner)
    if arena.modifiers(who).low:
        return _if_legal(arena, who, "stand")
    if _must_draw(arena, who):
        weapon = melee_weapon(arena.figures[who], arena.sheet(who))
        return _if_legal(arena, who, f"wield {weapon.id}")
    return _if_legal(arena, who, "attack", foe)


def _must_draw(arena: Arena, who: int) -> bool:
    """Whether it holds a missile weapon that it cannot use. Without a grid no foe is too close."""
    return arena.weapon(who).shoots and (
        not arena.can_shoot(who) or bool(arena.field and arena.engaged_with(who))
    )


def _can_strike_back(arena: Arena, who: int, foe: int | None) -> bool:
    """Whether it has a foe that its weapon can wound, or is about to draw another weapon."""
    if foe is None:
        return False
    if _must_draw(arena, who):
        return True
    weapon = arena.weapon(who)
    if arena.why_not_within(who, foe, weapon.traits.range or 1):
        return False
    blow = attacks.blow_of(arena, who, weapon, ChosenAction("attack", (foe,)))
    most = weapon.most_damage + blow.damage_modifier
    return bool(can_wound(blow.skill, most, blow.armour, arena.rules.success))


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
    return NOTHING


def suggestion(arena: Arena, who: int) -> ChosenAction:
    """A good action: as `against`, but it closes in, and picks the weakest foe within reach."""
    if arena.phase == "movement":
        return ChosenAction("all_stay") if _party_is_placed(arena, who) else _approach(arena, who)
    order = _nearby(arena, who)
    if arena.phase == "spells" and order is NOTHING and _party_is_silent(arena, who):
        return ChosenAction("none_of_us")
    return order


def _party_is_silent(arena: Arena, who: int) -> bool:
    """Whether nobody of the party has anything to announce, so that one key can do for all."""
    party = _party(arena, who)
    if len(party) > _MOST_ASKED_AHEAD or any(arena.sheet(one).spells for one in party):
        return False
    return all(_nearby(arena, one) is NOTHING for one in party)


def _nearby(arena: Arena, who: int) -> ChosenAction:
    """The tactic against the weakest foe within reach, and those who have a shot at the figure."""
    foes, reach = arena.standing(*arena.foes(who)), _reach(arena, who)
    near = (foe for foe in foes if not arena.why_not_within(who, foe, reach))
    shooters = (
        foe
        for foe in filter(arena.can_shoot, foes)
        if not arena.why_not_within(foe, who, arena.weapon(foe).traits.range)
        if not _must_draw(arena, foe)
    )
    weakest = min(near, key=lambda foe: arena.figures[foe].LP, default=None)
    return against(arena, who, weakest, shooters)


def _party(arena: Arena, who: int) -> list[int]:
    """The figure, and those of its comrades whose turn is still to come."""
    return [one for one in arena.due() if not arena.are_foes(who, one)]


def _party_is_placed(arena: Arena, who: int) -> bool:
    """Whether nobody of the party needs to move, so that one key can do for all."""
    if arena.field is None:
        return False
    zones, foes = arena.controlled(arena.foes(who)), arena.standing(*arena.foes(who))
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
    here, foes = arena.figures[who].square, arena.standing(*arena.foes(who))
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
