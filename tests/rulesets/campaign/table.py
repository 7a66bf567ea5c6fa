"""A campaign on a small map whose right answers can be worked out in the head.

1  2  3  4    Ada rules 1 and 5, Bo 3 and 4, Cy 8. In elements each has only the first.
5  6  7  8
9 10 11 12    Sea.
"""

from functools import cache

import pytest

from rulesets.atlas.model.edits import put_provinces
from rulesets.atlas.model.map import Owner
from rulesets.campaign.campaign import give
from rulesets.campaign.founding import Founder, found
from rulesets.campaign.model.rulebook import rulebook_for
from rulesets.campaign.model.state import Force, squads_of
from rulesets.campaign.orders.basic import EndPhase
from rulesets.campaign.orders.overrides import AddUnits, SetOwner, SetSeat
from rulesets.campaign.storage.campaignfile import dump_campaign, load_campaign
from rulesets.campaign.views.fog import view_of
from rulesets.campaign.views.news import news
from rulesets.files.source import parse_source
from rulesets.games import library
from rulesets.problems import Refusal
from tests.rulesets.atlas.grid import grid

ADA, BO, CY = 1, 2, 3
FIELDS = {
    "realms": {"production": 3},
    "elements": {"gold": 5, "hidden_gold": 2, "earth": 1, "water": 0, "fire": 2, "air": 0},
}


def small_map(game):
    map = grid(4, 3)
    return put_provinces(
        map,
        [
            p.but(kind="sea") if p.id > 8 else p.but(fields=FIELDS[game])
            for p in map.provinces.values()
        ],
    )


def founders(game, **adas_values):
    size = 2 if game == "realms" else 1
    lands = {(ADA, "Ada"): [1, 5], (BO, "Bo"): [3, 4], (CY, "Cy"): [8]}
    return [
        Founder(
            Owner(id=id, name=name, colour="#336699"), own[:size], adas_values if id == ADA else {}
        )
        for (id, name), own in lands.items()
    ]


@cache
def _bare(game, armies):
    book = rulebook_for(game, armies, library)
    options = {"garrisons": False, "leaders": False, "rotates": False, "last_round": 0}
    campaign = found("Trial", book, small_map(game), founders(game), options, seed=7)
    seats = {id: seat.but(forces_raised=0) for id, seat in campaign.state.seats.items()}
    state = campaign.state.but(
        events={}, seats=seats, forces=campaign.state.forces.changed({}, range(13))
    )
    return campaign.but(state=state, dawn=state)


def reopened(campaign):
    return load_campaign(parse_source(dump_campaign(campaign)), library)


class Table:
    """It starts without troops, and with an empty event table."""

    def __init__(self, game, armies=None):
        self.campaign = _bare(game, armies)

    @property
    def state(self):
        return self.campaign.state

    def give(self, *orders):
        for order in orders:
            self.campaign = give(self.campaign, order, order.player)
        return self

    def refuses(self, order, rule):
        with pytest.raises(Refusal, match=rule):
            give(self.campaign, order, order.player)

    def view(self, player=None):
        return view_of(self.campaign, player)

    def until(self, phase, player=None):
        """Ends at least one phase."""
        self.give(EndPhase())
        while self.state.phase != phase or (player and self.state.waiting[0] != player):
            self.give(EndPhase())
        return self

    def until_over(self):
        """Ends phases up to the end of this round, which must end the campaign."""
        round = self.state.round
        while not self.state.ending:
            assert self.give(EndPhase()).state.round == round
        return self

    def put(self, province, owner, **units):
        self.give(AddUnits(province=province, owner=owner, units=units))
        return f"{province}/{owner}/0"

    def army(self, province, owner, **units):
        draft = self.campaign.draft()
        force = Force(
            owner=owner, id=draft.new_force_id(owner), duty="army", squads=squads_of(units)
        )
        draft.place_force(province, force)
        self.campaign = self.campaign.but(state=draft.state)
        return force.key(province)

    def hand(self, owner, *provinces):
        return self.give(
            *(SetOwner(province=id, owner=owner) for id in provinces if self.owner(id) != owner)
        )

    def fund(self, player, **stock):
        return self.give(SetSeat(whose=player, stock=stock))

    def units(self, province, owner):
        forces = [f for f in self.campaign.world.forces(province) if f.owner == owner]
        return dict(sum((force.tally for force in forces), Force().tally))

    def owner(self, province):
        assert self.campaign.map.provinces[province].owner == self.state.owners.get(province)
        return self.state.owners.get(province)

    def stock(self, player, key="gold"):
        return self.state.seats[player].stock[key]

    def told(self, player=None):
        rounds = range(1, self.campaign.round + 1)
        return " ".join(item.text for n in rounds for item in news(self.campaign, player, n))

    def rows(self, table, player=None):
        found = next(each for each in self.view(player).tables() if each.id == table)
        return [list(row.cells) for row in found.rows]
