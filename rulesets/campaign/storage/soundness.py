"""Whether a state from a file refers only to things that exist."""

from rulesets.atlas.model.map import Map
from rulesets.atlas.model.register import Register
from rulesets.campaign.model.rulebook import Rulebook
from rulesets.campaign.model.state import State
from rulesets.campaign.model.world import World
from rulesets.campaign.orders.kinds import answer_kinds
from rulesets.campaign.parts.battles import Battles
from rulesets.campaign.parts.setup import Consistency
from rulesets.files.errors import FileError
from rulesets.language import _


def require_sound(book: Rulebook, map: Map, state: State) -> None:
    game, world = book.game, World(book, map, state)
    forces = [force for _province, force in world.all_forces()]
    players = {
        *state.waiting,
        *(state.ending.winners if state.ending else ()),
        *state.owners.values(),
        *(force.owner for force in forces),
        *(player for question in state.questions for player in (question.player, question.asker)),
        *book.part(Consistency).players_named(state),
    }
    seated = state.seats.keys()
    if not state.playing or not players <= {None, *seated} or not seated <= set(map.owners):
        raise FileError(_("The file is damaged: it names a player who does not exist."))
    provinces = {id for _name, table in state if isinstance(table, Register) for id in table}
    provinces |= {id for q in state.questions for id in (q.province, q.origin) if id is not None}
    if not all(id in map.provinces for id in provinces):
        raise FileError(_("The file is damaged: it names a province that is not on its map."))
    for unit in {unit for force in forces for unit in force.tally}:
        if book.unit(unit) is None:
            message = _("The campaign has the unit “{name}”, which its ruleset lacks.")
            raise FileError(message.format(name=unit))
    answers = answer_kinds(book)
    phase_known = any(phase.id == state.phase for phase in game.phases())
    if not phase_known or any(question.kind not in answers for question in state.questions):
        raise FileError(_("The file is damaged: its game has no such phase or question."))
    if any(len(book.part(Battles).sides(world, province)) < 2 for province in state.clashes):
        raise FileError(_("The file is damaged: it notes a battle where nobody fights."))
