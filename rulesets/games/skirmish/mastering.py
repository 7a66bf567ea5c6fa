"""What the game master does out of turn: initiative, morale, surprise and wounds."""

from collections.abc import Iterator, Sequence

from rulesets.battle.encounter.actions import Action, Number, Order, first_reason
from rulesets.games.skirmish import wounds
from rulesets.games.skirmish.melee import Melee
from rulesets.games.skirmish.rules import Condition
from rulesets.games.skirmish.state import Wound
from rulesets.language import N_, _

CONDITION_TITLES = {
    "disturbed": N_("Disturbed"),
    "dazed": N_("Dazed"),
    "unconscious": N_("Unconscious"),
}


def interventions(melee: Melee, who: int) -> Iterator[Action]:
    figure = melee.figures[who]
    yield _set_initiative(melee, who)
    yield _morale(melee, "morale", _("Set morale"), [who])
    side = [at for at, other in enumerate(melee.figures) if other.side == figure.side]
    yield _morale(melee, "side morale", _("Set the whole side's morale"), side)
    yield _toggle(melee, who, "surprised", _("Surprised"))
    yield _toggle(melee, who, "disturbed", _("Disturbed"))
    yield _wound(melee, who, None, _("Add a wound"))
    yield _wound(melee, who, "dazed", _("Add a wound that dazes"))
    yield _wound(melee, who, "unconscious", _("Add a wound that knocks out"))
    unhurt = first_reason((not figure.wounds, _("Not wounded.")))
    yield Action("aid", _("Begin healing"), lambda _order: wounds.begin_healing(melee, who), unhurt)
    yield Action("still", _("Still the pain"), lambda _order: wounds.still_pain(melee, who), unhurt)
    for at in range(len(figure.wounds)):
        yield _heal(melee, who, at)


def _set_initiative(melee: Melee, who: int) -> Action:
    def do(order: Order) -> None:
        melee.change(who, initiative=order.number("value"))
        melee.say(who, _("{name} has initiative {value}."), value=order.number("value"))

    value = Number("value", _("Initiative"), usual=melee.figures[who].initiative or 0)
    return Action("initiative", _("Set initiative"), do, numbers=[value])


def _morale(melee: Melee, key: str, title: str, group: Sequence[int]) -> Action:
    def do(order: Order) -> None:
        for who in group:
            melee.change(who, morale=order.number("value"))
        message = (
            _("The morale of {name} is {value:+}.")
            if len(group) == 1
            else _("The morale on the side of {name} is {value:+}.")
        )
        melee.say(group[0], message, value=order.number("value"))

    value = Number("value", _("Added to initiative"), usual=melee.figures[group[0]].morale)
    return Action(key, title, do, numbers=[value])


def _toggle(melee: Melee, who: int, key: str, name: str) -> Action:
    held = getattr(melee.figures[who], key)

    def do(order: Order) -> None:
        melee.change(who, **{key: not held})
        message = (
            _("{name} loses the condition “{condition}”.")
            if held
            else _("{name} gains the condition “{condition}”.")
        )
        melee.say(who, message, condition=name)

    title = _("End condition: {condition}") if held else _("Add condition: {condition}")
    return Action(key, title.format(condition=name), do)


def _wound(melee: Melee, who: int, condition: Condition | None, title: str) -> Action:
    def do(order: Order) -> None:
        melee.say(who, _("{name} takes a wound: {LP} LP."), LP=order.number("LP"))
        wounds.inflict(melee, who, Wound(damage=order.number("LP"), condition=condition))

    damage = Number("LP", _("Life points"), 0, melee.sheet(who).life, 1)
    return Action(f"wound {condition or 'plain'}", title, do, numbers=[damage])


def _heal(melee: Melee, who: int, at: int) -> Action:
    wound, limbs = melee.figures[who].wounds[at], melee.rules.house.limbs
    parts = [_("{LP} LP").format(LP=wound.damage)]
    if wound.limb is not None and wound.limb < len(limbs):
        parts.append(str(limbs[wound.limb].name))
    if wound.dazes and wound.condition:
        parts.append(_(CONDITION_TITLES[wound.condition]))
    title = _("Heal a wound: {wound}").format(wound=", ".join(parts))
    return Action(f"heal {at}", title, lambda order: wounds.heal(melee, who, at))
