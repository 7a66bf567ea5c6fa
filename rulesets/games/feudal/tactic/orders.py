"""The computer's orders for one phase of a field battle."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from rulesets.battle.state import Role, enemy_of
from rulesets.games.feudal.field.actions import Action
from rulesets.games.feudal.field.state import Block, Field
from rulesets.games.feudal.field.victory import is_lone_hero
from rulesets.games.feudal.tactic import striking, transport
from rulesets.games.feudal.tactic.appraisal import points_of
from rulesets.games.feudal.tactic.deploying import placing
from rulesets.games.feudal.tactic.marching import March
from rulesets.games.feudal.tactic.rallying import rally_act, reacting
from rulesets.games.feudal.tactic.survey import Survey

Tactic = Callable[[Callable[[], Field], Role], Iterator[Action]]
Choice = Callable[[Field, Block], Action | None]


def _placing(field: Field, block: Block) -> Action | None:
    return placing(field, block) if block.inside is None else None


def _loading(field: Field, block: Block) -> Action | None:
    return transport.loading(field, block) if block.troop.vehicle else None


#: These choices are made one after the other, each for every squad, and after any moves.
_CHOICES: Mapping[str, Sequence[Choice]] = {
    "deployment": (transport.joining, _loading, _placing, reacting),
    "movement": (reacting,),
    "shooting": (striking.shot,),
    "melee": (striking.attack,),
    "spells": (striking.blast,),
    "rally": (rally_act,),
}


def orders(see: Callable[[], Field], role: Role) -> Iterator[Action]:
    """The side's actions in this phase. `see` gives the field as it knows it, after each."""
    field = see()
    if not field.standing(enemy_of(role)):
        return
    if field.phase == "movement":
        yield from _movement(see, role)
        field = see()
    squads = [block.id for block in sorted(field.living(role), key=points_of, reverse=True)]
    for choose in _CHOICES[field.phase]:
        for id in squads:
            if action := choose(field, field.squads[id]):
                yield action
                if field.phase != "rally":  # there, only its own squads change
                    field = see()


def _movement(see: Callable[[], Field], role: Role) -> Iterator[Action]:
    """Moves the large squads first, so that the others can take their places beside them."""
    field = see()
    survey = Survey(field, role)
    for id in [block.id for block in field.living(role)]:
        block = field.squads[id]
        action = transport.teleporting(field, block, survey) or transport.joining(field, block)
        if action:
            yield action
            field = see()
    for id in [block.id for block in sorted(field.standing(role), key=_marching_order)]:
        block = field.squads[id]
        if "moved" in block.done:
            continue
        is_loaded = block.troop.vehicle and field.within(block)
        actions = list(
            transport.driving(field, block, survey)
            if is_loaded
            else March(field, block, survey).orders()
        )
        if actions:
            was_engaged = block.foes
            yield from actions
            if was_engaged or block.foes:  # other moves leave the enemy's squads as they are
                field = see()


def _marching_order(block: Block) -> tuple[bool, bool, int]:
    return not block.foes, is_lone_hero(block) or bool(block.troop.spells), -block.life
