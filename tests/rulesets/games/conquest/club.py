"""A campaign of conquest on a small map, where each province is worth 1.

 1  2  3  4  5    Ada rules 1, 2 and 6, Bo 4, 5 and 10, Cy 13.
 6  7  8  9 10    Each starts with one army, in the first of these.
11 12 13 14 15    4 is hills.
16 17 18 19 20    Sea.
"""

from rulesets.atlas.model.edits import put_provinces
from rulesets.atlas.model.map import Owner
from rulesets.campaign.founding import Founder, found
from rulesets.campaign.model.rulebook import rulebook_for
from rulesets.campaign.orders.basic import EndPhase
from rulesets.games import library
from rulesets.games.conquest.fixtures import parties_in
from rulesets.games.conquest.orders import March, RaiseArmy
from rulesets.games.conquest.results import DRAW, EnterResult
from rulesets.games.conquest.state import armies_of
from tests.rulesets.atlas.grid import grid
from tests.rulesets.campaign.table import ADA, BO, CY, Table

LANDS = {(ADA, "Ada"): [2, 1, 6], (BO, "Bo"): [4, 5, 10], (CY, "Cy"): [13]}


def club_map():
    map = grid(5, 4)
    return put_provinces(
        map,
        [
            p.but(kind="sea", name=f"P{p.id}")
            if p.id > 15
            else p.but(name=f"P{p.id}", fields={"worth": 1}, terrain="hills" * (p.id == 4))
            for p in map.provinces.values()
        ],
    )


class Club(Table):
    def __init__(self, teams=(), map=None, **rules):
        founders = [
            Founder(
                Owner(id=id, name=name, colour="#336699"), lands, {"team": "North" * (id in teams)}
            )
            for (id, name), lands in LANDS.items()
        ]
        book = rulebook_for("conquest", None, library)
        rules = {"armies": 1, "rewarded_provinces": 0, **rules}
        self.campaign = found("Trial", book, map or club_map(), founders, rules, seed=7)

    def armies(self, player):
        return [(id, army.models) for id, army in armies_of(self.campaign.world, player)]

    def key(self, player, number=0):
        province, army = armies_of(self.campaign.world, player)[number]
        return army.key(province)

    def march(self, player, target, number=0):
        return self.give(March(player=player, force=self.key(player, number), target=target))

    def add(self, province, owner, points=1000):
        return self.give(RaiseArmy(province=province, owner=owner, points=points))

    def resolve(self):
        return self.give(EndPhase())

    def points(self, province):
        return {party.player: party.points for party in parties_in(self.campaign.world, province)}

    def result(self, province, winner, **more):
        at = DRAW if winner is DRAW else list(self.points(province)).index(winner)
        return self.give(EnterResult(province=province, winner=at, **more))

    def score(self, player):
        return self.stock(player, "points")
