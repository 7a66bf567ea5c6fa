"""Going back to the world of an earlier round."""

from typing import Any

from rulesets.atlas.model.map import Map
from rulesets.atlas.model.register import Register
from rulesets.campaign.campaign import Campaign, with_owners
from rulesets.campaign.model.history import rewound
from rulesets.campaign.model.old_maps import rewound_map
from rulesets.campaign.model.state import State
from rulesets.campaign.model.world import World, WorldDraft
from rulesets.campaign.parts.battles import Battles
from rulesets.campaign.remapping import move_to_heirs, parent_of, registers_of
from rulesets.campaign.storage.soundness import require_sound


def world_at(campaign: Campaign, round: int) -> World[Any]:
    """The world as that round began."""
    campaign.require_round(round)
    rounds = campaign.past[round - 1 :][::-1]
    state = rewound(campaign.dawn, (closed.changes for closed in rounds))
    map = rewound_map(campaign.map, [campaign.map_changes, *(c.map_changes for c in rounds)])
    return earlier_world(campaign, map, state)


def earlier_world(campaign: Campaign, map: Map, state: State) -> World[Any]:
    """Fits an old state to a map, which can be newer: a file need not hold its earlier maps.

    Then a later piece has its parent's owner, and a merged province's troops are its heir's.
    """
    book = campaign.book
    draft = WorldDraft(book, map, state.but(questions=()), campaign.seed)
    tables = ((old, getattr(campaign.state, name)) for name, old in registers_of(state))
    differing = sorted({id for old, today in tables for id in old.differences(today)})
    for id in differing:
        if id >= state.map_size and (parent := parent_of(map, id)) is not None:
            draft.enter("owners", id, draft.owner(parent))
    move_to_heirs(draft, [id for id in differing if id not in map.provinces])
    require_sound(book, map, draft.state.but(clashes=Register()))
    for id in draft.state.clashes:
        if len(book.part(Battles).sides(draft, id)) < 2:  # land has become sea since
            draft.enter("clashes", id, None)
    return World(book, with_owners(map, draft.state, differing), draft.state)
