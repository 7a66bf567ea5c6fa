"""Between the immutable `Fight` that is saved, and the `Field` that the rules work on."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

import pydantic
from pydantic import BeforeValidator

from rulesets.battle.engagement import Engagement
from rulesets.battle.state import ROLES, Fight, Role, SquadState
from rulesets.files.validation import explain
from rulesets.games.feudal.field.combat import clear_away
from rulesets.games.feudal.field.deployment import MOST_PIECES, set_up
from rulesets.games.feudal.field.geometry import Piece
from rulesets.games.feudal.field.melee import begin_melee
from rulesets.games.feudal.field.migration import is_from_lines, place_lines
from rulesets.games.feudal.field.plan import plan_of
from rulesets.games.feudal.field.state import GROUND, PHASES, Block, Field
from rulesets.language import _
from rulesets.problems import Refusal
from rulesets.values import AnyCase, Count, Handwritten, Id, Ids, Positive, Whole, fold_key


def _split(value: Any) -> Any:
    return str(value).split() if isinstance(value, str | int) else value


_Coordinate = Annotated[float, pydantic.Field(ge=0, le=10**6)]
_Size = Annotated[float, pydantic.Field(ge=1, le=10**6)]
_Side = Annotated[Role, AnyCase]
_Life = Annotated[int, pydantic.Field(ge=0, le=10**16)]


class _SavedPiece(Handwritten):
    terrain: Id
    at: Annotated[tuple[_Coordinate, _Coordinate], BeforeValidator(_split)]
    size: Annotated[tuple[_Size, _Size], BeforeValidator(_split)]
    burning: bool = False


class _SavedBlock(Handwritten):
    at: Annotated[tuple[_Coordinate, _Coordinate], BeforeValidator(_split)]
    pace: Annotated[Literal["creep", "walk", "run"], AnyCase] = "creep"
    piece: Whole = GROUND
    foes: tuple[Count, ...] = ()
    inside: Count | None = None
    spent_mana: Count = 0
    reaction: str = ""
    boosts: tuple[str, ...] = ()
    done: Ids = ()
    was_engaged: bool = False
    models_before: Count | None = None
    life_before: _Life | None = None
    fighting: Count = 0
    blows_left: Count = 0


class _SavedField(Handwritten):
    active: _Side
    first: _Side = "attacker"
    last_round: Positive | None = None
    ground: Id
    held: Mapping[_Side, _Life] = pydantic.Field(default_factory=dict)
    holders: Mapping[Count, _Side] = pydantic.Field(default_factory=dict)
    pieces: tuple[_SavedPiece, ...] = pydantic.Field((), max_length=MOST_PIECES)
    squads: tuple[_SavedBlock, ...]


def is_on_field(fight: Fight) -> bool:
    """Whether the fight holds the state of a field battle."""
    return "squads" in map(fold_key, fight.own)


def field_of(engagement: Engagement, fight: Fight, viewer: Role | None = None) -> Field:
    """The field as it stands in a fight. A `viewer` does not get the enemy's secret gear."""
    plan = plan_of(engagement)
    field = Field(plan) if is_on_field(fight) else set_up(plan)
    field.round, field.outcome = fight.round, fight.outcome
    field.phase = fight.phase if fight.phase in PHASES else "movement"
    for block, left in zip(field.squads, (*fight.attacker, *fight.defender), strict=True):
        block.models, block.fled = left.models, left.fled
        block.wounds = min(left.wounds, block.troop.lp - 1) if left.models else 0
        block.models_before, block.life_before = block.models, block.life
    try:
        if is_on_field(fight):
            _restore(field, _SavedField.model_validate(fight.own))
        elif is_from_lines(fight):
            place_lines(field, fight, engagement.settings["distance"])
    except pydantic.ValidationError as error:
        raise Refusal(f"fight: {explain(error)[0]}") from error
    if field.phase != "melee":
        clear_away(field)
    elif not any(block.fighting for block in field.squads):
        begin_melee(field)
    return field.known_to(viewer) if viewer else field


def _restore(field: Field, saved: _SavedField) -> None:
    if not _fits(field, saved):
        raise Refusal(_("The saved fight does not match the squads. Take “fight” out."))
    field.active, field.first, field.ground = saved.active, saved.first, saved.ground
    field.last_round = saved.last_round or field.last_round
    field.held.update(saved.held)
    field.holders.update(saved.holders)
    field.pieces = tuple(Piece(p.terrain, *p.at, *p.size, p.burning) for p in saved.pieces)
    for block, each in zip(field.squads, saved.squads, strict=True):
        block.x, block.y = each.at
        block.pace, block.piece, block.foes = each.pace, each.piece, each.foes
        block.inside, block.spent_mana, block.reaction = each.inside, each.spent_mana, each.reaction
        block.done, block.was_engaged = frozenset(each.done), each.was_engaged
        block.fighting = min(each.fighting, block.count)
        block.blows_left = min(each.blows_left, block.troop.blows(block.count))
        if each.models_before is not None:
            block.models_before = each.models_before
        if each.life_before is not None:
            block.life_before = each.life_before
        if each.boosts:
            found = (field.boost_called(block, *name.partition(" ")[::2]) for name in each.boosts)
            block.set_boosts(*filter(None, found))
    for block in field.squads:
        # A foe who counted twice, or beside its own squad, would strike more blows than it has.
        if block.foes and (block.inside is not None or len(set(block.foes)) < len(block.foes)):
            field.engage(block, field.foes_of(block) if block.inside is None else [])


def _fits(field: Field, saved: _SavedField) -> bool:
    """Whether all that the saved state names exists, and no squad is inside itself."""
    squads, blocks = saved.squads, field.squads
    terrains = {saved.ground, *(piece.terrain for piece in saved.pieces)}
    if len(squads) != len(blocks) or not terrains <= field.rules.terrain.keys():
        return False
    for block, each in zip(blocks, squads, strict=True):
        hosts, host = 0, each.inside
        while host is not None:
            if host >= len(blocks) or blocks[host].role != block.role or (hosts := hosts + 1) > 2:
                return False
            host = squads[host].inside
        if not GROUND <= each.piece < len(saved.pieces) or any(
            id >= len(blocks) or blocks[id].role == block.role or block.id not in squads[id].foes
            for id in each.foes
        ):
            return False
    return True


def _pair(first: float, second: float) -> str:
    return f"{first:.10g} {second:.10g}"


def _saved(block: Block) -> dict[str, object]:
    unusual: dict[str, object] = {
        "pace": block.pace != "creep" and block.pace,
        "foes": list(block.foes),
        "spent_mana": block.spent_mana,
        "reaction": block.reaction,
        "boosts": [f"{boost.kind} {boost.id}" for boost in block.boosts],
        "done": sorted(block.done),
        "was_engaged": block.was_engaged,
        "fighting": block.fighting,
        "blows_left": block.blows_left,
    }
    numbers = ("piece", block.piece, GROUND), ("inside", block.inside, None)
    return {
        "at": _pair(block.x, block.y),
        "models_before": block.models_before,
        "life_before": block.life_before,
        **{key: value for key, value in unusual.items() if value},
        **{key: value for key, value, usual in numbers if value != usual},
    }


def fight_of(field: Field, fight: Fight) -> Fight:
    """The fight with the field's state in it. Its log and its dice stay as they are."""
    pieces = [
        {"terrain": p.terrain, "at": _pair(p.x, p.y), "size": _pair(p.width, p.depth)}
        | ({"burning": True} if p.burning else {})
        for p in field.pieces
    ]
    own: dict[str, object] = {
        "active": field.active,
        "first": field.first != "attacker" and field.first,
        "last_round": field.last_round != field.plan.last_round and field.last_round,
        "ground": field.ground,
        "held": {role: points for role, points in field.held.items() if points},
        "holders": {str(at): role for at, role in field.holders.items()},
        "pieces": pieces,
        "squads": [_saved(block) for block in field.squads],
    }
    sides = {
        role: tuple(
            SquadState.model_construct(models=block.models, wounds=block.wounds, fled=block.fled)
            for block in field.side(role)
        )
        for role in ROLES
    }
    own = {key: value for key, value in own.items() if value}
    return fight.but(round=field.round, phase=field.phase, outcome=field.outcome, own=own, **sides)


def open_state(known: Engagement, fight: Fight) -> Mapping[str, Any]:
    """The state without what secret gear has left in it. `known` is the battle without it."""
    field = field_of(known, fight)
    for block in field.squads:
        block.spent_mana = block.fighting = block.blows_left = 0
        block.life_before, block.done = block.models, block.done & {"moved", "ran", "charged"}
    return fight_of(field, fight).own
