"""Dealing damage, and healing it."""

from collections.abc import Collection, Sequence

from rulesets.games.skirmish import rolls
from rulesets.games.skirmish.melee import Melee, is_dazed
from rulesets.games.skirmish.rules import FeatEffect
from rulesets.games.skirmish.state import AID, FLEE, PendingBlow, Wound
from rulesets.language import _


def has_effect(melee: Melee, who: int) -> bool:
    """Whether anything of its deed is left to carry out. A miss needs no turn of its own."""
    figure, effect = melee.figures[who], melee.effect(who)
    if figure.declared is None:
        return False
    if effect is None:
        return figure.declared.deed in (AID, FLEE)
    if effect.blows:
        return any(blow.grade != rolls.MISS for blow in figure.blows)
    return bool(figure.cast if effect.spell else figure.declared.targets)


def carry_out(melee: Melee, together: Sequence[int]) -> None:
    """Carries out the deeds of fighters with equal skill. None can forestall another."""
    targets = {blow.target for who in together for blow in melee.figures[who].blows}
    present = set(filter(melee.stands, targets))
    leaving = []
    for who in together:
        declared, effect = melee.figures[who].declared, melee.effect(who)
        if declared is None:
            continue
        if effect and effect.blows:
            _land_blows(melee, who, effect, present)
        elif effect:
            _apply(melee, who, effect, declared.targets)
        elif declared.deed == AID:
            for target in declared.targets:
                begin_healing(melee, target)
        elif declared.deed == FLEE:
            leaving.append(who)
    for who in filter(melee.stands, leaving):
        melee.change(who, gone=True)
        melee.say(who, _("{name} gets away."))


def _land_blows(melee: Melee, who: int, effect: FeatEffect, present: Collection[int]) -> None:
    for nth, blow in enumerate(melee.figures[who].blows):
        if blow.grade == rolls.FUMBLE:
            _fumble(melee, who, worst=rolls.is_worst(blow.roll, first_blow=nth == 0))
        elif blow.grade >= rolls.LIGHT and blow.target in present:
            _deal(melee, who, blow, effect)


def _apply(melee: Melee, who: int, effect: FeatEffect, targets: Sequence[int]) -> None:
    """Applies a spell or manoeuvre without blows. Its bonus to skills holds in the next round."""
    for target in targets:
        melee.change(target, next_edge=melee.figures[target].next_edge.plus(effect.on_target))
        tend(melee, target, effect)
    if effect.spell:
        melee.change(who, next_edge=melee.figures[who].next_edge.plus(effect.own))


def _fumble(melee: Melee, who: int, *, worst: bool) -> None:
    fumbles = melee.rules.house.fumbles
    cost = fumbles.worst if worst else fumbles.ordinary
    melee.change(who, next_edge=melee.figures[who].next_edge.plus(cost), disturbed=True)
    message = (
        _("{name} fumbles badly: offence {offence:+} and defence {defence:+} in the next round.")
        if worst
        else _("{name} fumbles: offence {offence:+} and defence {defence:+} in the next round.")
    )
    melee.say(who, message, offence=cost.offence, defence=cost.defence)


def _deal(melee: Melee, who: int, blow: PendingBlow, effect: FeatEffect) -> None:
    house, target = melee.rules.house, blow.target
    limb = blow.limb if blow.limb is not None and blow.limb < len(house.limbs) else None
    added = melee.row(who, blow.KW).strength + melee.weapon_damage(who, effect)
    added += 0 if limb is None else house.limbs[limb].damage
    damage = rolls.damage_of(blow.grade, added, melee.armour(target), house.grades)
    if not damage:
        melee.say(who, _("The blow of {name} does not wound {target}."), target=melee.names[target])
        return
    severity = rolls.severity_of(blow.grade, damage, melee.sheet(target).life, house.grades)
    melee.say(who, _("{name} wounds {target}: {LP} LP."), target=melee.names[target], LP=damage)
    inflict(melee, target, Wound(damage=damage, condition=rolls.CONDITIONS[severity], limb=limb))


def inflict(melee: Melee, who: int, wound: Wound) -> None:
    before, was_down = melee.figures[who], melee.is_down(who)
    loses_action = melee.phase == "damage" and melee.is_due(who)
    melee.change(who, wounds=(*before.wounds, wound), disturbed=True)
    if was_down:
        return
    if melee.is_down(who):
        melee.say(who, _("{name} is unconscious.") if melee.life(who) else _("{name} is down."))
        return
    if wound.dazes and not is_dazed(before):
        melee.say(who, _("{name} is dazed."))
    if loses_action:
        melee.say(who, _("{name} loses the action."))


def tend(melee: Melee, who: int, effect: FeatEffect) -> None:
    if effect.stills_pain:
        still_pain(melee, who)
    if effect.heals and (wounds := melee.figures[who].wounds):
        gravity = [(wound.stuns, wound.dazes, wound.damage) for wound in wounds]
        heal(melee, who, gravity.index(max(gravity)))


def _treat(melee: Melee, who: int, message: str, after: Sequence[Wound], **details: int) -> None:
    was_down = melee.is_down(who)
    melee.change(who, wounds=tuple(after))
    melee.requeue()
    melee.say(who, message, **details)
    if was_down and not melee.is_down(who):
        melee.change(who, disturbed=True)
        melee.say(who, _("{name} comes round."))


def heal(melee: Melee, who: int, wound: int) -> None:
    wounds = list(melee.figures[who].wounds)
    healed = wounds.pop(wound)
    _treat(melee, who, _("A wound of {name} is healed: {LP} LP."), wounds, LP=healed.damage)


def begin_healing(melee: Melee, who: int) -> None:
    after = [wound.but(healing=True) for wound in melee.figures[who].wounds]
    _treat(melee, who, _("The wounds of {name} begin to heal."), after)


def still_pain(melee: Melee, who: int) -> None:
    after = [wound.but(stilled=True) for wound in melee.figures[who].wounds]
    _treat(melee, who, _("The pain of {name} is stilled."), after)
