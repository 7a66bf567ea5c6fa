"""What an attack is likely to do, before any die is rolled."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, lgamma, log, sqrt

from rulesets.battle.odds import format_chance
from rulesets.games.feudal.chances import Strike, reaching
from rulesets.games.feudal.field import combat, marching, melee
from rulesets.games.feudal.field.actions import Attack, Cast, Move, Shoot
from rulesets.games.feudal.field.state import Block, Field
from rulesets.games.feudal.field.strikes import (
    CROWDED,
    parting_shot,
    return_blows,
    return_strike,
    strike_of,
)
from rulesets.games.feudal.rolling import Rolls
from rulesets.games.feudal.rules import NEVER
from rulesets.games.feudal.tables import format_needs
from rulesets.language import _, format_number


@dataclass(frozen=True)
class Blows:
    """The blows, shots or bolts of one squad at another."""

    striker: Block
    target: Block
    count: int
    strike: Strike

    @property
    def wounds(self) -> float:
        return self.count * self.strike.chance


@dataclass(frozen=True)
class Preview:
    blows: Sequence[Blows] = ()
    returns: Sequence[Blows] = ()
    #: The chance that it sets terrain alight.
    ignites: float = 0

    @property
    def kills(self) -> float:
        """The models that the target can expect to lose."""
        return _expected_losses(self.blows)

    @property
    def losses(self) -> float:
        """The models that the attacker can expect to lose."""
        return _expected_losses(self.returns)


def _expected_losses(blows: Sequence[Blows]) -> float:
    """Exact for one squad's blows. Those of several count with their average chance."""
    count, mean = sum(each.count for each in blows), sum(each.wounds for each in blows)
    if not mean:
        return 0
    target, chance = blows[0].target, mean / count
    spread = 8 * sqrt(mean * (1 - chance)) + 8

    def fallen(wounds: int) -> int:
        return min((wounds + target.wounds) // target.troop.lp, target.models)

    if chance >= 1:
        return fallen(count)
    return sum(
        fallen(n)
        * exp(
            lgamma(count + 1)
            - lgamma(n + 1)
            - lgamma(count - n + 1)
            + n * log(chance)
            + (count - n) * log(1 - chance)
        )
        for n in range(max(int(mean - spread), 0), min(int(mean + spread), count) + 1)
    )


def preview(field: Field, action: Shoot | Attack | Cast | Move) -> Preview:
    """What the action would do. For a move, it is the melee that would follow."""
    if isinstance(action, Move):
        return _charge(field, action)
    if isinstance(action, Attack):
        return _melee(field, action)
    block = field.squads[action.squad]
    weapon, spell = block.troop.weapon, isinstance(action, Cast) and block.spell(action.spell)
    if isinstance(action, Shoot) and weapon:
        kind, each, flame, technique = "shooting", weapon.shots, weapon.flame, action.technique
    elif spell and spell.kind == "attack":
        kind, each, flame, technique = "spells", spell.bolts, spell.flame, ""
    else:
        return Preview()
    if action.target is None:
        aimed_at = block.piece if action.piece is None else action.piece
        return Preview(ignites=flame * _ignition(field, block, aimed_at))
    target = field.squads[action.target]
    made = strike_of(field, kind, block, target, technique)
    volley = Blows(block, target, block.models * each, made)
    return Preview([volley], ignites=flame * _ignition(field, block, target.piece))


def _ignition(field: Field, block: Block, aimed_at: int) -> float:
    unlit = 1.0
    for piece in combat.kindling(field, block, aimed_at):
        unlit *= 1 - reaching(field.terrain_in(piece).ignites or NEVER)
    return 1 - unlit


def _charge(field: Field, action: Move) -> Preview:
    field = field.copy()
    field.rolls = Rolls(field.rolls.dice, None)
    marching.move(field, action)
    foes = field.squads[action.squad].foes
    if action.target is None and not foes:
        return Preview()
    melee.begin_melee(field)
    return _melee(field, Attack(action.squad, foes[0] if action.target is None else action.target))


def _melee(field: Field, action: Attack) -> Preview:
    if action.target not in field.body(field.squads[action.squad]).foes or field.phase != "melee":
        field = field.copy()
        melee.close_with(field, field.squads[action.squad], field.squads[action.target])
        if field.phase != "melee":
            melee.begin_melee(field)
    block, target = field.squads[action.squad], field.squads[action.target]
    shots = [
        Blows(foe, block, foe.fighting * foe.troop.weapon.shots, made)
        for foe in (field.foes_of(block) if block.inside is None else ())
        if (made := parting_shot(field, foe, block)) and foe.troop.weapon
    ]
    unhurt = round(block.fighting - _expected_losses(shots))
    count = block.troop.blows(max(unhurt, min(block.fighting, 1)))  # the last one may well live
    count = min(count, field.rules.armies.most_blows(target.fighting))
    returns = [
        Blows(striker, block, blows, return_strike(field, striker, block, action.technique))
        for striker, blows in return_blows(field, block)
    ]
    return Preview(
        [Blows(block, target, count, strike_of(field, "melee", block, target, action.technique))],
        [*shots, *returns],
        block.troop.melee_flame * _ignition(field, block, target.piece),
    )


def format_expected(models: float) -> str:
    """An average number of models. Only what cannot happen shows as 0."""
    return (
        f"<\u00a0{format_number(0.1, 1)}" if 0 < models < 0.05 else format_number(round(models, 1))
    )


def _hindrance(field: Field, blows: Blows) -> str:
    """Why they come to nothing, or are fewer than the squad has."""
    made, striker = blows.strike, blows.striker
    if made.hit.needs[0] == NEVER:
        return _("No roll hits {target}, whose KK with its bonuses is too high.")
    if made.harm.needs[0] == NEVER and made.kind != "spells":
        return _("No roll wounds {target}, whose V is too high.")
    most = field.rules.armies.most_blows(blows.target.fighting)
    if made.kind == "melee" and blows.count == most < striker.troop.blows(striker.fighting):
        return _(CROWDED)
    return ""


def describe(field: Field, shown: Preview) -> list[str]:
    """The preview in words: the expected losses first, and then the rolls behind them."""
    own = {each.title for blows in shown.blows for each in field.side(blows.striker.role)}

    def name(block: Block) -> str:
        is_namesake = block.role != shown.blows[0].striker.role and block.title in own
        return _("{squad} (enemy)").format(squad=block.title) if is_namesake else block.title

    lines = [
        _("Expected losses of {squad}: {count}").format(
            squad=name(blows[0].target), count=format_expected(lost)
        )
        for blows, lost in ((shown.blows, shown.kills), (shown.returns, shown.losses))
        if blows
    ]
    for each in (*shown.blows, *shown.returns):
        made = each.strike
        line = _("{squad} → {target}: {count} × {chance} (hit {hit}, wound {wound})")
        if made.save != NEVER:
            line = _(
                "{squad} → {target}: {count} × {chance} (hit {hit}, wound {wound}, save {save})"
            )
        lines.append(
            line.format(
                squad=name(each.striker),
                target=name(each.target),
                count=format_number(each.count),
                chance=format_chance(made.chance),
                hit=format_needs(*made.hit.needs),
                wound=format_needs(*made.harm.needs),
                save=format_needs(made.save),
            )
        )
        if hindrance := _hindrance(field, each):
            numbers = {
                "count": format_number(each.count),
                "all": format_number(each.striker.troop.blows(each.striker.fighting)),
                "models": format_number(each.target.fighting),
            }
            lines.append(hindrance.format(target=name(each.target), **numbers))
    if shown.ignites:
        lines.append(_("Sets terrain alight: {chance}").format(chance=format_chance(shown.ignites)))
    return lines
