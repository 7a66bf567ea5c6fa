"""The hit calculation: attack rolls and cards, rerolls, limbs, and their exact chances."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from rulesets.battle.encounter.actions import Action, ChosenAction, Forecast, modifier
from rulesets.dice.rolls import Throw
from rulesets.forms import Input
from rulesets.games.skirmish.melee import Melee, table_of
from rulesets.games.skirmish.rolls import (
    CRITICAL,
    FUMBLE,
    LIGHT,
    damage_of,
    grade_of,
    is_double,
    works,
)
from rulesets.games.skirmish.rules import D20, D100, FeatEffect
from rulesets.games.skirmish.state import PendingBlow
from rulesets.language import _, format_number, pgettext


def grade_titles() -> dict[int, str]:
    titles = _("Fumble"), _("Miss"), _("Light"), _("Medium"), _("Heavy"), _("Critical")
    return dict(enumerate(titles, FUMBLE))


@dataclass(frozen=True)
class Attack:
    """One roll against one target, with everything that is known before it."""

    melee: Melee
    who: int
    target: int
    effect: FeatEffect
    value: int
    modifier: int = 0
    limb_modifier: int = 0
    reroll: bool = False

    @property
    def fumble(self) -> int:
        return 0 if self.reroll else self.melee.fumble(self.who, self.effect)

    @property
    def by_card(self) -> bool:
        return bool(self.melee.engagement.settings["cards"]) and not self.melee.is_player(self.who)

    def describe_value(self) -> str:
        """The combat value in words, always from the player's side."""
        if self.melee.is_player(self.who):
            return _("KW {value:+}").format(value=self.value)
        message = _("KW {players:+} for {player}, so the foe attacks at {value:+}")
        return message.format(
            players=-self.value, player=self.melee.names[self.target], value=self.value
        )

    def forecast(self, *, drawn_now: bool = False) -> Forecast:
        """The attack's chances. Cards that are out change only those of the very next draw."""
        melee, house = self.melee, self.melee.rules.house
        deck = melee.scene.deck.left if self.by_card and drawn_now else range(1, D100 + 1)
        naturals, row = np.array(deck), melee.row(self.who, self.value)
        grades = grade_of(naturals, naturals + self.modifier, row.thresholds, self.fumble)
        ways = np.bincount(grades - FUMBLE, minlength=CRITICAL - FUMBLE + 1)
        limbs = np.array(
            [
                house.limbs[house.limb_at(face + self.limb_modifier)].damage
                for face in range(1, D20 + 1)
            ]
        )
        added = row.strength + melee.weapon_damage(self.who, self.effect)
        added_by_limb = added + is_double(naturals) * limbs[:, None]
        damage = damage_of(grades, added_by_limb, melee.armour(self.target), house.grades)
        expected = _("Expected: {LP} LP").format(LP=format_number(float(damage.mean()), 1))
        chances = zip(grade_titles().values(), (ways / len(naturals)).tolist(), strict=True)
        position = table_of(melee.engagement).position(self.value, player=melee.is_player(self.who))
        return Forecast(list(chances), [expected, self.describe_value()], position)

    def roll(self) -> PendingBlow:
        melee, who = self.melee, self.who
        throws = [self._throw()]
        natural, total = throws[0].faces[0], throws[0].total + self.modifier
        grade = grade_of(natural, total, melee.row(who, self.value).thresholds, self.fumble)
        result, limb = grade_titles()[grade], None
        if grade >= LIGHT and is_double(natural):
            throws.append(melee.roll(who, D20, _("Where the blow lands")))
            limb = melee.rules.house.limb_at(throws[1].total + self.limb_modifier)
            result = f"{result}, {melee.rules.house.limbs[limb].name}"
        message = (
            _("{name} draws {total} against {target} at KW {value:+}: {result}.")
            if self.by_card
            else _("{name} rolls {total} against {target} at KW {value:+}: {result}.")
        )
        details = {"total": total, "value": self.value, "result": result}
        melee.say(who, message, *throws, target=melee.names[self.target], **details)
        return PendingBlow(target=self.target, KW=self.value, roll=natural, grade=grade, limb=limb)

    def _throw(self) -> Throw:
        melee = self.melee
        purpose = _("Attack on {target}").format(target=melee.names[self.target])
        if not self.by_card:
            return melee.roll(self.who, D100, purpose)
        throw, deck = melee.scene.deck.draw(
            melee.dice,
            purpose=f"{melee.names[self.who]}: {purpose}",
            side=melee.figures[self.who].side,
        )
        melee.scene = melee.scene.but(deck=deck)
        return throw


def blows_to_come(melee: Melee, who: int) -> Sequence[int]:
    """The targets of the blows that it has still to roll. A fumble ends them."""
    figure, effect = melee.figures[who], melee.effect(who)
    if not (figure.declared and effect) or any(blow.grade == FUMBLE for blow in figure.blows):
        return ()
    targets = [target for target in figure.declared.targets for _blow in range(effect.blows)]
    return targets[len(figure.blows) :]


def must_roll(melee: Melee, who: int) -> bool:
    figure, effect = melee.figures[who], melee.effect(who)
    casts = effect is not None and effect.spell and not effect.blows and figure.cast is None
    return casts or figure.may_reroll or bool(blows_to_come(melee, who))


def rolls(melee: Melee, who: int) -> Iterator[Action]:
    figure, effect = melee.figures[who], melee.effect(who) or FeatEffect()
    if figure.may_reroll and figure.blows:
        yield _keep(melee, who)
        yield _reroll(melee, who, effect)
    elif effect.blows:
        yield _attack_roll(melee, who, effect)
    else:
        yield Action(
            "roll",
            _("Roll for the spell"),
            lambda order: melee.change(who, cast=try_feat(melee, who, effect, order)),
            numbers=[roll_modifier()],
            forecast=lambda order: feat_forecast(melee, who, effect, order),
        )


def roll_modifier() -> Input:
    return modifier("roll", pgettext("modifier", "Roll"))


def _note(melee: Melee, who: int, blows: Sequence[PendingBlow]) -> None:
    left = melee.figures[who].rerolled < melee.sheet(who).rerolls
    melee.change(who, blows=tuple(blows), may_reroll=left and FUMBLE < blows[-1].grade < CRITICAL)


def _attack_roll(melee: Melee, who: int, effect: FeatEffect) -> Action:
    target = next(iter(blows_to_come(melee, who)), who)

    def attack(order: ChosenAction) -> Attack:
        value = melee.combat_value(who, target, effect) + order.number("KW")
        return Attack(melee, who, target, effect, value, order.number("roll"), order.number("limb"))

    by_card = attack(ChosenAction("roll")).by_card
    title = _("Draw against {target}") if by_card else _("Roll against {target}")
    return Action(
        "roll",
        title.format(target=melee.names[target]),
        lambda order: _note(melee, who, [*melee.figures[who].blows, attack(order).roll()]),
        numbers=[modifier("KW", _("Own KW")), roll_modifier(), modifier("limb", _("Limb"))],
        forecast=lambda order: attack(order).forecast(drawn_now=True),
    )


def _keep(melee: Melee, who: int) -> Action:
    last = melee.figures[who].blows[-1]
    hint = _("The die shows {roll}: {result}.")
    return Action(
        "keep",
        _("Keep the roll"),
        lambda order: melee.change(who, may_reroll=False),
        hint=hint.format(roll=last.roll, result=grade_titles()[last.grade]),
    )


def _reroll(melee: Melee, who: int, effect: FeatEffect) -> Action:
    figure = melee.figures[who]
    *earlier, last = figure.blows

    def attack(order: ChosenAction) -> Attack:
        modifiers = order.number("roll"), order.number("limb")
        return Attack(melee, who, last.target, effect, last.KW, *modifiers, reroll=True)

    def do(order: ChosenAction) -> None:
        melee.change(who, rerolled=figure.rerolled + 1)
        melee.say(who, _("{name} rolls again."))
        _note(melee, who, [*earlier, attack(order).roll()])

    return Action(
        "reroll",
        _("Roll again ({left} left)").format(left=melee.sheet(who).rerolls - figure.rerolled),
        do,
        hint=_("The new roll counts, and cannot fumble."),
        numbers=[roll_modifier(), modifier("limb", _("Limb"))],
        forecast=lambda order: attack(order).forecast(drawn_now=True),
    )


def try_feat(melee: Melee, who: int, effect: FeatEffect, order: ChosenAction) -> bool:
    """The success roll of a spell or an initiative action."""
    skill = melee.skill(who, effect) + order.number("roll")
    purpose = _("Success from {least}").format(least=D100 + 1 - skill)
    throw = melee.roll(who, D100, purpose)
    worked = works(throw.total, skill)
    message = (
        _("{name} succeeds ({total}, needs {least}).")
        if worked
        else _("{name} fails ({total}, needs {least}).")
    )
    melee.say(who, message, throw, total=throw.total, least=D100 + 1 - skill)
    return worked


def feat_forecast(melee: Melee, who: int, effect: FeatEffect, order: ChosenAction) -> Forecast:
    skill = melee.skill(who, effect) + order.number("roll")
    return Forecast.of_success(lambda roll: works(roll, skill), D100)
