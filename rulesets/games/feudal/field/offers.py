"""What a squad may still do in this phase, at whom, and why not."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from rulesets.battle.state import enemy_of
from rulesets.games.feudal.field import combat, marching, melee, rally, transport
from rulesets.games.feudal.field.actions import (
    Action,
    Attack,
    Cast,
    Deploy,
    Join,
    Leave,
    Load,
    Manoeuvre,
    Move,
    Pray,
    React,
    Rest,
    Shoot,
    Teleport,
    Unload,
)
from rulesets.games.feudal.field.checking import allowed, why_not, why_not_now
from rulesets.games.feudal.field.state import Block, Field
from rulesets.games.feudal.field.strikes import reactions_of, techniques_of
from rulesets.games.feudal.house_rules import Feat
from rulesets.language import N_, _

_NO_TARGET = N_("No target is possible.")


@dataclass(frozen=True)
class Target:
    title: str
    action: Action
    #: Why it is not possible. `None` if it is.
    reason: str | None


@dataclass(frozen=True)
class Offer:
    title: str
    #: To carry out as it is, unless it has `targets` or `needs_point`.
    action: Action
    #: Why it is not possible. `None` if it is.
    reason: str | None
    targets: Sequence[Target] = ()
    #: The action, or that of the chosen target, lacks its `to`.
    needs_point: bool = False
    hint: str = ""


def offers(field: Field, block: Block) -> list[Offer]:
    """All that the squad has the means for in this phase, possible or not. Reactions come last."""
    found = list(_BY_PHASE[field.phase](field, block)) if block.role == field.active else []
    for key, reaction in reactions_of(field, block).items():
        if key != block.reaction:
            title = _("Hold ready: {reaction}").format(reaction=_name(key, reaction))
            found.append(_plain(field, title, React(block.id, key), str(reaction.text)))
    return found


def can_act(field: Field, block: Block) -> bool:
    """Whether the squad has anything left to do in this phase."""
    if why_not_now(field, block):
        return False
    if field.phase == "deployment":
        return True
    if field.phase == "movement" and not marching.why_not_set_off(field, block, "creep"):
        return True
    return any(offer.reason is None for offer in _BY_PHASE[field.phase](field, block))


def has_work(field: Field) -> bool:
    """Whether the active side can do anything in this phase. It words nothing, and is quick."""
    if field.phase in ("deployment", "movement"):
        return True
    return any(
        allowed(field, action)
        for block in field.living(field.active)
        for action in _attempts(field, block)
    )


def _attempts(field: Field, block: Block) -> Iterator[Action]:
    id, pieces = block.id, range(len(field.pieces))
    if field.phase == "shooting" and not combat.why_not_fire(field, block):
        yield from (Shoot(id, enemy.id) for enemy in field.enemies(block))
        yield from (Shoot(id, piece=at) for at in pieces)
    elif field.phase == "melee" and not melee.why_not_strike(field, block):
        yield from (Attack(id, foe.id) for foe in field.foes_of(block) or field.enemies(block))
    elif field.phase == "rally":
        yield Rest(id)
        yield from (Pray(id, prayer.id) for prayer in field.prayers_of(block))
    for spell in block.troop.spells:
        if field.phase == "spells" and spell.kind == "attack":
            yield from (Cast(id, spell.id, enemy.id) for enemy in field.enemies(block))
            yield from (Cast(id, spell.id, piece=at) for at in pieces)
        elif field.phase == "rally" and spell.kind not in ("attack", "teleport"):
            yield from (Cast(id, spell.id, friend.id) for friend in field.living(block.role))


def _name(key: str, feat: Feat) -> str:
    return str(feat.name) or key


def _plain(field: Field, title: str, action: Action, hint: str = "") -> Offer:
    return Offer(title, action, why_not(field, action), hint=hint)


def _targets(field: Field, blocks: Iterable[Block], at: Callable[[int], Action]) -> list[Target]:
    return [Target(block.title, at(block.id), why_not(field, at(block.id))) for block in blocks]


def _forests(field: Field, at: Callable[[int], Action]) -> Iterator[Target]:
    for index in range(len(field.pieces)):
        if (terrain := field.terrain_in(index)).ignites:
            title = _("{terrain} {number}").format(terrain=terrain.name, number=index + 1)
            yield Target(title, at(index), why_not(field, at(index)))


def _aimed(
    field: Field, block: Block, title: str, cause: str | None, targets: list[Target], hint: str = ""
) -> Iterator[Offer]:
    """The offer of an action with targets, if there is anything to aim it at."""
    if not targets:
        return
    cause = why_not_now(field, block) or cause
    possible = [target for target in targets if target.reason is None]
    reasons = {target.reason for target in targets}
    common = targets[0].reason if len(reasons) == 1 else _(_NO_TARGET)
    reason = _(cause) if cause else None if possible else common
    yield Offer(title, (possible or targets)[0].action, reason, targets, hint=hint)


def _company(field: Field, block: Block) -> Iterator[Offer]:
    id, friends = block.id, [each for each in field.standing(block.role) if each is not block]
    if block.inside is not None:
        if field.squads[block.inside].troop.vehicle:
            yield _plain(field, _("Unload"), Unload(id))
        else:
            yield _plain(field, _("Leave the squad"), Leave(id))
        return
    if block.count == 1 and not block.troop.speed:  # one who is no hero is told why he cannot
        hosts = _targets(field, (each for each in friends if each.count > 1), partial(Join, id))
        yield from _aimed(field, block, _("Join a squad"), None, hosts)
    if not block.troop.mounted:
        vehicles = _targets(field, (f for f in friends if f.troop.vehicle), partial(Load, id))
        yield from _aimed(field, block, _("Board a vehicle"), None, vehicles)


def _deployment(field: Field, block: Block) -> Iterator[Offer]:
    if block.inside is None:
        cause = why_not_now(field, block)
        yield Offer(_("Set up"), Deploy(block.id), cause and _(cause), (), field.has_positions)
    yield from _company(field, block)


def _movement(field: Field, block: Block) -> Iterator[Offer]:
    id, now = block.id, why_not_now(field, block)
    paces = ["walk"] if field.terrain_of(block).wading and field.has_positions else field.plan.paces
    for key in paces:
        cause = now or marching.why_not_set_off(field, block, key)
        title = str(field.plan.paces[key].name)
        yield Offer(title, Move(id, key), cause and _(cause), (), field.has_positions)
    charges = _targets(field, field.enemies(block), lambda at: charge(field, block, at))
    cause = marching.why_not_set_off(field, block, "walk")
    yield from _aimed(field, block, _("Charge"), cause, charges)
    for key, each in field.rules.manoeuvres.items():
        if block.troop.own_kk >= each.needs:
            hint = f"{each.text} {_('It cannot run in this turn.')}".strip()
            yield _plain(field, _name(key, each), Manoeuvre(id, key), hint)
    yield from _company(field, block)
    if spell := transport.teleport_spell(block):
        causes = [(b, transport.why_not_lift(field, block, b)) for b in field.standing(block.role)]
        lifted = [Target(b.title, Teleport(id, b.id), cause and _(cause)) for b, cause in causes]
        for offer in _aimed(field, block, str(spell.name), None, lifted, _cost(spell.mana)):
            yield replace(offer, needs_point=field.has_positions)


def charge(field: Field, block: Block, target: int) -> Move:
    """The charge at the slowest pace that gets there, since slow squads are harder to hit."""
    slow = Move(block.id, "creep", target=target)
    return slow if field.has_positions and allowed(field, slow) else replace(slow, pace="walk")


def _ways(field: Field, block: Block, kind: str, title: str) -> Iterator[tuple[str, str, str]]:
    """The id, title and hint of the plain way to attack, and of each technique."""
    yield "", title, ""
    for key, technique in techniques_of(field, block, kind).items():
        yield key, _name(key, technique), str(technique.text)


def _shooting(field: Field, block: Block) -> Iterator[Offer]:
    if (weapon := block.troop.weapon) is None:
        return
    for key, title, hint in _ways(field, block, "shooting", _("Shoot")):
        targets = _targets(field, field.enemies(block), partial(Shoot, block.id, technique=key))
        if weapon.flame and not key:
            targets += _forests(field, partial(Shoot, block.id, None))
        yield from _aimed(field, block, title, combat.why_not_fire(field, block), targets, hint)


def _melee(field: Field, block: Block) -> Iterator[Offer]:
    foes = field.foes_of(block) if field.has_positions else []
    foes = foes or [*dict.fromkeys((*field.foes_of(block), *field.standing(enemy_of(block.role))))]
    for key, title, hint in _ways(field, block, "melee", _("Attack")):
        targets = _targets(field, foes, partial(Attack, block.id, technique=key))
        yield from _aimed(field, block, title, melee.why_not_strike(field, block), targets, hint)


def _spells(field: Field, block: Block) -> Iterator[Offer]:
    for spell in block.troop.spells:
        if spell.kind == "attack":
            targets = _targets(field, field.enemies(block), partial(Cast, block.id, spell.id))
            if spell.flame:
                targets += _forests(field, partial(Cast, block.id, spell.id, None))
            cause = combat.why_not_conjure(field, block, spell)
            yield from _aimed(field, block, str(spell.name), cause, targets, _cost(spell.mana))


def _cost(mana: int) -> str:
    return _("It costs {mana} mana.").format(mana=mana)


def _rally(field: Field, block: Block) -> Iterator[Offer]:
    gear = field.plan.forces[block.role].ruleset.gear
    for spell in block.troop.spells:
        if spell.kind not in ("attack", "teleport"):
            targets = _targets(field, field.living(block.role), partial(Cast, block.id, spell.id))
            cause = rally.why_not_invoke(field, block, spell)
            effect = str(gear[spell.id].text) if spell.id in gear else ""
            hint = f"{effect} {_cost(spell.mana)}".strip()
            yield from _aimed(field, block, str(spell.name), cause, targets, hint)
    for prayer in field.prayers_of(block):
        entry = gear[prayer.id] if prayer in block.troop.prayers else field.rules.prayers[prayer.id]
        title = str(prayer.name) or prayer.id
        yield _plain(field, title, Pray(block.id, prayer.id), str(entry.text))
    yield _plain(field, _("Rest"), Rest(block.id), _("Brings back mana, and heals one wound."))


_BY_PHASE = {
    "deployment": _deployment,
    "movement": _movement,
    "shooting": _shooting,
    "melee": _melee,
    "spells": _spells,
    "rally": _rally,
}
