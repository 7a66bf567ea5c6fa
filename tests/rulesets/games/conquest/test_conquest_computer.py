from collections import Counter

import pytest

from rulesets.atlas.model.edits import put_provinces
from rulesets.campaign.campaign import give
from rulesets.campaign.orders.ending import SetVictory
from rulesets.campaign.players.advice import advise
from rulesets.campaign.players.playing import Autoplay, commanders_of, play_rounds
from tests.rulesets.campaign.players import generated_campaign
from tests.rulesets.campaign.table import ADA, BO, CY
from tests.rulesets.games.conquest.club import Club, club_map


def worth(**by_province):
    map = club_map()
    provinces = [(map.provinces[int(name[1:])], n) for name, n in by_province.items()]
    return put_provinces(map, [p.but(fields={"worth": n}) for p, n in provinces])


def goals(club, level="hard", seed=0):
    return [
        getattr(each.order, "target", "holds") for each in advise(club.view(ADA).known, level, seed)
    ]


def test_hard_takes_the_richest_land_and_says_why():
    known = Club(map=worth(p11=3)).view(ADA).known
    [march] = advise(known)
    assert march.order.target == 11
    assert march.reason(known.world) == "P11 is free, and scores 3 in each round."


def test_hard_parts_its_armies_for_free_land():
    assert len(set(goals(Club(armies=2)))) == 2


def test_hard_attacks_a_weak_army_and_not_a_strong_one():
    assert goals(Club(map=worth(p7=3)).add(7, None, 100)) == [7]
    assert goals(Club(map=worth(p7=3)).add(7, None, 20_000)) != [7]


def test_hard_defends_rich_land_that_a_foe_can_reach():
    club = Club(map=worth(p2=9)).hand(BO, 3)
    assert goals(club) == ["holds"]


def test_hard_goes_for_a_capital_where_capitals_win():
    club = Club(map=worth(p11=2)).hand(ADA, 3)
    assert goals(club) != [4]
    assert goals(club.give(SetVictory(capitals=2))) == [4]


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_an_army_far_behind_the_border_marches_towards_it(level):
    club = Club(teams=(ADA, BO, CY), march=1, sailing=False).hand(ADA, 3, 7, 8, 11, 12)
    assert goals(club, level)[0] in (3, 7)


def test_hard_beats_easy():
    wins = Counter()
    for seed in (1, 2):
        campaign = generated_campaign("conquest", provinces=30, players=2, seed=seed)
        campaign = give(campaign, SetVictory(last_round=8), None)
        for levels in ({1: "hard", 2: "easy"}, {1: "easy", 2: "hard"}):
            autoplay = Autoplay(commanders_of(campaign, levels), "all")
            ending = play_rounds(campaign, autoplay, 8).campaign.state.ending
            wins.update(levels[player] for player in ending.winners)
    assert wins["hard"] >= 3
