"""What the computer players of realms do in positions whose right move is plain."""

from collections import Counter

import pytest

from rulesets.army.checking.review import review
from rulesets.atlas.model.edits import put_provinces
from rulesets.atlas.model.map import Owner
from rulesets.campaign.founding import Founder, found
from rulesets.campaign.model.rulebook import rulebook_for
from rulesets.campaign.players.advice import advise, advise_answer
from rulesets.campaign.players.playing import Autoplay, commanders_of, play_rounds
from rulesets.games import library
from rulesets.games.realms.computer.might import chance_of, share_worn
from rulesets.games.realms.phases.diplomacy import EndTreaty, OfferTreaty, SetTreaty, Sway
from rulesets.games.realms.phases.levies import Detach, Levy
from rulesets.games.realms.phases.marching import March
from rulesets.games.realms.phases.rosters import LevyRoster
from tests.battles import engaged, odds_of, squad
from tests.rulesets.atlas.grid import grid
from tests.rulesets.campaign.table import ADA, BO, CY, Table


@pytest.fixture
def table():
    return Table("realms")


def advised(table, kind, phase=None, player=ADA):
    advice = advise(table.view(player).known)
    return [s for s in advice if isinstance(s.order, kind) and phase in (None, s.phase)]


@pytest.mark.parametrize(("own", "other"), [(1, 1), (2, 1), (3, 2), (5, 6), (12, 9), (20, 8)])
def test_the_quick_estimate_is_near_the_exact_odds(own, other):
    odds = odds_of(engaged(squad(own, "infantry"), squad(other, "infantry"), ruleset="realms"))
    assert chance_of(6 * own, 6 * other) == pytest.approx(odds.outcomes["attacker_wins"], abs=0.06)
    lost = odds.losses["attacker"].models.mean / own
    kept = chance_of(6 * own, 6 * other) * (1 - share_worn(6 * own, 6 * other))
    assert 1 - kept == pytest.approx(lost, abs=0.07)


@pytest.mark.parametrize(("defenders", "attacks"), [(3, True), (12, False)])
def test_it_attacks_with_forces_from_two_sides_or_not_at_all(table, defenders, attacks):
    table.hand(ADA, 6).hand(BO, 2, 7).put(2, BO, infantry=defenders)
    table.put(1, ADA, infantry=3)
    table.army(6, ADA, general=1, infantry=2)
    table.put(7, BO, cavalry=9)
    marches = [s for s in advised(table.until("move"), March, "move") if s.order.target == 2]
    assert len(marches) == 2 * attacks
    assert all(0.55 < each.chance < 1 for each in marches)


@pytest.mark.parametrize(("seen", "bought"), [("archers", "mounted"), ("cavalry", "foot")])
def test_it_spends_its_gold_on_what_beats_the_enemy(table, seen, bought):
    table.fund(ADA, gold=200).hand(BO, 2, 6).put(2, BO, **{seen: 9})
    table.put(6, BO, **{seen: 9})
    levies = [s.order for s in advised(table, Levy)]
    assert table.give(*levies).stock(ADA) < 10
    kinds = table.campaign.book.ruleset.units_in(bought)
    assert sum(levy.units.get(unit, 0) for levy in levies for unit in kinds) >= 10


def test_it_guards_its_capital_rather_than_other_land(table):
    table.hand(BO, 2, 6).put(2, BO, infantry=1)
    table.put(6, BO, infantry=1)
    table.put(5, ADA, infantry=1)
    (march,) = advised(table.until("second_move"), March)
    assert march.order.target == table.state.seats[ADA].home


@pytest.mark.parametrize(("attackers", "refuge"), [(1, None), (9, 4)])
def test_an_army_retreats_from_a_battle_that_it_would_lose(table, attackers, refuge):
    key = table.hand(ADA, 2).put(2, ADA, infantry=attackers)
    table.army(3, BO, general=1, infantry=2)
    table.until("move").give(March(player=ADA, force=key, target=3))
    assert advise_answer(table.view(BO).known).order.target == refuge


def test_it_wants_one_front_and_no_treaty_with_the_winner(table):
    table.until("diplomacy").give(OfferTreaty(player=CY, other=BO, kind="truce"))
    assert advise_answer(table.view(BO).known).order.accept
    other = Table("realms").hand(ADA, 2, 6, 7).until("diplomacy")
    other.give(SetTreaty(one=ADA, other=BO, kind="truce"))
    assert [s.order.other for s in advised(other, EndTreaty, player=BO)] == [ADA]
    assert [s.order.other for s in advised(other, OfferTreaty, player=CY)] in ([], [BO])
    other.give(OfferTreaty(player=ADA, other=CY, kind="peace"))
    assert not advise_answer(other.view(CY).known).order.accept


def test_it_sends_a_diplomat_whom_it_inherits(table):
    table.put(1, ADA, diplomat=2)
    assert [s.order.target for s in advised(table.until("diplomacy"), Sway)] == [2]


def levied(table):
    return sum((Counter(s.order.units) for s in advised(table, Levy)), Counter())


@pytest.mark.parametrize(("own", "healers"), [({"cavalry": 9}, 1), ({"infantry": 3}, 0)])
def test_a_large_army_at_the_front_gets_a_healer(table, own, healers):
    table.fund(ADA, gold=40).hand(BO, 2).put(2, BO, infantry=12)
    table.army(1, ADA, general=1, **own)
    assert levied(table)["healer"] == healers


def test_an_army_at_the_front_leaves_sentries(table):
    table.hand(BO, 2).put(2, BO, infantry=2)
    table.army(1, ADA, general=1, cavalry=5, infantry=5)
    assert [s.order.units for s in advised(table.fund(ADA, gold=0), Detach)] == [{"infantry": 3}]


def founded_on(map, *realms, armies=None):
    founders = [
        Founder(Owner(id=id, name=name, colour="#336699"), lands)
        for id, name, lands in zip((ADA, BO), ("Ada", "Bo"), realms, strict=True)
    ]
    return found("Isles", rulebook_for("realms", armies, library), map, founders, seed=1)


def plains(width, height):
    map = grid(width, height)
    return put_provinces(map, [p.but(fields={"production": 5}) for p in map.provinces.values()])


def test_a_rich_realm_keeps_one_spy_at_its_border(table):
    own = [1, 2, 3, 6, 7, 8, 11, 12, 13]
    table.campaign = founded_on(plains(5, 5), own, [id for id in range(1, 26) if id not in own])
    (spy,) = [s.order for s in advised(table, Levy) if "spy" in s.order.units]
    assert spy.province == 13
    assert not levied(table.give(spy))["spy"]


def test_a_diplomat_courts_land_that_is_too_strongly_held_to_attack(table):
    table.campaign = founded_on(plains(5, 6), [1], [30])
    table.put(2, None, infantry=20)
    table.put(6, None, infantry=20)
    assert levied(table.fund(ADA, gold=30))["diplomat"] == 1
    assert len(advised(table, Sway)) == 1


def test_it_builds_warships_against_a_fleet_in_its_way(table):
    table.campaign = isles()
    table.fund(ADA, gold=60).put(3, BO, galleon=2)
    assert levied(table)["war_galley"] == 3
    autoplay = Autoplay(commanders_of(table.campaign, {ADA: "hard"}), "all")
    assert play_rounds(table.campaign, autoplay, 7).campaign.state.owners[5] == ADA


def isles(armies=None):
    map = grid(6, 1)
    map = put_provinces(
        map,
        [
            p.but(kind="sea") if p.id in (3, 4) else p.but(fields={"production": 5})
            for p in map.provinces.values()
        ],
    )
    return founded_on(map, [1, 2], [6, 5], armies=armies)


@pytest.mark.parametrize(("armies", "level"), [(None, "hard"), (None, "easy"), ("feudal", "hard")])
def test_it_crosses_the_sea_when_no_other_land_is_left(armies, level):
    campaign = isles(armies)
    autoplay = Autoplay(commanders_of(campaign, {ADA: level}), "all")
    campaign = play_rounds(campaign, autoplay, 5).campaign
    assert campaign.state.owners[5] == ADA
    assert autoplay.refused == []


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_with_rosters_it_raises_legal_armies_and_takes_land(level):
    campaign = Table("realms", "feudal").campaign
    autoplay = Autoplay(commanders_of(campaign, {ADA: level}), "all")
    campaign = play_rounds(campaign, autoplay, 3).campaign
    armies = [force for _id, force in campaign.world.all_forces()]
    assert len(armies) >= 2
    assert all(len(army.squads) == len(army.tally) for army in armies), "one squad of each unit"
    assert not any(
        review(campaign.book.roster_of(a), campaign.book.army_ruleset).problems for a in armies
    )
    assert len(campaign.world.lands(ADA)) >= 5
    assert autoplay.refused == []


def test_with_rosters_hard_raises_more_armies_where_easy_enlarges_them():
    table = Table("realms", "feudal").fund(ADA, gold=5000)
    raised = {
        level: [type(each.order) for each in advise(table.view(ADA).known, level)].count(LevyRoster)
        for level in ("easy", "hard")
    }
    assert raised == {"easy": 2, "hard": 5}
