"""What the game master does out of turn: free rolls, health and conditions."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from rulesets.battle.encounter.actions import Action, ChosenAction, modifier, number_input
from rulesets.games.midgard.arena import Arena
from rulesets.games.midgard.rolls import D20, D100, passes_check, resists, succeeds
from rulesets.language import _


def interventions(arena: Arena, who: int) -> Iterator[Action]:
    for make in (_check, _success_roll, _resistance_roll, _set_health, _restock):
        yield make(arena, who)
    for key in arena.rules.house.conditions:
        if key not in ("exhausted", "grappling"):
            yield _toggle(arena, who, key)


def _check(arena: Arena, who: int) -> Action:
    def do(order: ChosenAction) -> None:
        throw = arena.roll(who, D100, _("Check"))
        total, value = throw.total + order.number("modifier"), order.number("value")
        message = (
            _("{name} passes a check ({total} against {value}).")
            if passes_check(total, value)
            else _("{name} fails a check ({total} against {value}).")
        )
        arena.say(who, message, throw, total=total, value=value)

    attribute = number_input("value", _("Attribute"), 0, 200, arena.sheet(who)["agility"])
    hint = _("A D100 at or below the attribute.")
    return Action("check", _("Check (PW)"), do, hint=hint, numbers=[attribute, modifier()])


def _success_roll(arena: Arena, who: int) -> Action:
    def do(order: ChosenAction) -> None:
        throw = arena.roll(who, D20, _("Success roll"))
        total = throw.total + order.number("value") + order.number("modifier")
        message = (
            _("{name} makes a success roll ({total}).")
            if succeeds(total, arena.rules.success)
            else _("{name} fails a success roll ({total}).")
        )
        arena.say(who, message, throw, total=total)

    hint = _("A D20 and the skill must reach {total}.").format(total=arena.rules.success)
    numbers = [number_input("value", _("Skill")), modifier()]
    return Action("success", _("Success Roll (EW)"), do, hint=hint, numbers=numbers)


def _resistance_roll(arena: Arena, who: int) -> Action:
    def do(order: ChosenAction) -> None:
        throw = arena.roll(who, D20, _("Resistance roll"))
        total = throw.total + order.number("value") + order.number("modifier")
        message = (
            _("{name} resists ({total} against {value}).")
            if resists(total, order.number("against"))
            else _("{name} fails to resist ({total} against {value}).")
        )
        arena.say(who, message, throw, total=total, value=order.number("against"))

    numbers = [
        number_input("value", _("Defence or resistance"), usual=arena.sheet(who)["defence"]),
        number_input("against", _("Opponent's total"), usual=arena.rules.success),
        modifier(),
    ]
    hint = _("A D20 and the value must reach the opponent's total.")
    return Action("resistance", _("Resistance Roll (WW)"), do, hint=hint, numbers=numbers)


def _set_health(arena: Arena, who: int) -> Action:
    def do(order: ChosenAction) -> None:
        points = {key: order.number(key) for key in ("LP", "AP")}
        arena.change(who, **points)
        if arena.is_down(who):
            arena.change(who, casting=None, grappling=None)
        arena.say(who, _("{name} now has {LP} LP and {AP} AP."), **points)

    figure, sheet = arena.figures[who], arena.sheet(who)
    numbers = [
        number_input("LP", _("Life points"), 0, sheet["LP"], figure.LP),
        number_input("AP", _("Stamina points"), 0, sheet["AP"], figure.AP),
    ]
    return Action("health", _("Set LP and AP"), do, numbers=numbers)


def _restock(arena: Arena, who: int) -> Action:
    def do(order: ChosenAction) -> None:
        arena.change(who, spent={})
        arena.say(who, _("{name} has all ammunition and materials again."))

    why_not = None if arena.figures[who].spent else _("Nothing is used up.")
    return Action("restock", _("Restock Ammunition and Materials"), do, why_not)


def _toggle(arena: Arena, who: int, key: str) -> Action:
    condition, held = arena.rules.house.conditions[key], arena.has(who, key)
    switch = partial(arena.relieve if held else arena.afflict, who, key)
    name = str(condition.name) or key
    action = arena.condition_switch(who, f"condition {key}", name, switch, held=held)
    return replace(action, hint=str(condition.text))
