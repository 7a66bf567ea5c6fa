"""Taking a campaign back to the start of an earlier round, to play on from there."""

from itertools import takewhile

from rulesets.atlas.model.map import Map
from rulesets.campaign.campaign import Campaign, with_owners
from rulesets.campaign.model.history import rewound
from rulesets.campaign.storage.earlier_rounds import world_at
from rulesets.campaign.views.news import predecessors_in


def rewound_to(campaign: Campaign, round: int) -> Campaign:
    """The campaign as that round began. The names of places, the notes and the scenery stay."""
    world = world_at(campaign, round)
    stored = rewound(campaign.dawn, (past.changes for past in campaign.past[round - 1 :][::-1]))
    questions = tuple(
        question
        for question in stored.questions
        if all(
            id is None or id in world.map.provinces for id in (question.province, question.origin)
        )
    )
    state = world.state.but(questions=questions, map_size=world.map.next_id)
    map = _with_players_of(with_owners(world.map, state, world.map.provinces), campaign, round)
    latecomers = map.owners.keys() - state.seats.keys()
    opening = takewhile(lambda e: not (e.order or e.override), campaign.entries(round))
    return campaign.but(
        chronicle=tuple(opening),
        state=state,
        dawn=state,
        map=map.but(owners=map.owners.changed({}, latecomers)),
        map_changes=b"",
        messages={},
        computers={p: level for p, level in campaign.computers.items() if p in state.seats},
        former_names={
            id: name
            for id, name in campaign.former_names.items()
            if id < map.next_id and id not in map.provinces
        },
        past=campaign.past[: round - 1],
        standings=campaign.standings[:round],
    )


def _with_players_of(map: Map, campaign: Campaign, round: int) -> Map:
    """Gives each seat back to whoever had it as that round began."""
    names = predecessors_in(campaign, round)
    owners = {id: owner.but(name=names[id]) for id, owner in map.owners.items() if id in names}
    return map.but(owners=map.owners.changed(owners))
