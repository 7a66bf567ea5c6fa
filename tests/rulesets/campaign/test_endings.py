"""Victory, standings, changing players and owners, and going back to an earlier round."""

import json
from pathlib import Path

import pytest

from rulesets.atlas.editing.drawing import merge
from rulesets.atlas.generation.realms import deal_realms
from rulesets.atlas.mapfile import dump_map
from rulesets.atlas.model.edits import change_provinces, new_owner, put_owner
from rulesets.atlas.model.map import Map
from rulesets.audience import PUBLIC
from rulesets.campaign import starting_players
from rulesets.campaign.campaign import give
from rulesets.campaign.founding import found
from rulesets.campaign.model.rulebook import rulebook_for
from rulesets.campaign.model.state import ONLOOKER
from rulesets.campaign.model.victory import Victory
from rulesets.campaign.orders.basic import EndPhase
from rulesets.campaign.orders.battles import ResolveBattle
from rulesets.campaign.orders.ending import EndCampaign, PlayOn, SetVictory
from rulesets.campaign.orders.events import WriteEvent
from rulesets.campaign.orders.overrides import EditProvince, SetOwner, SetSeat
from rulesets.campaign.orders.seats import AddPlayer, ReplacePlayer, RetirePlayer
from rulesets.campaign.remapping import with_map
from rulesets.campaign.rewinding import rewound_to
from rulesets.campaign.storage.campaignfile import dump_campaign, load_campaign, read_history
from rulesets.campaign.views.results import results
from rulesets.files.source import parse_source, read_source
from rulesets.games import library
from rulesets.games.realms.phases.marching import March
from rulesets.secrecy import known_campaign
from tests.rulesets.campaign.players import Players, generated_campaign
from tests.rulesets.campaign.table import ADA, BO, CY, Table, founders, small_map

GAMES = ["realms", "elements", "conquest"]
RELEASED = Path(__file__).parents[2] / "released" / "0.1.0"


def reopened(campaign):
    campaign = load_campaign(parse_source(dump_campaign(campaign)), library)
    read_history(campaign)
    return campaign


@pytest.mark.parametrize("game", ["realms", "elements"])
@pytest.mark.parametrize(
    ("conditions", "gifts", "reason", "winners"),
    [
        ({"last_round": 1}, {CY: (2, 6, 7)}, "last_round", (CY,)),
        ({"provinces": 4}, {CY: (2, 6, 7)}, "provinces", (CY,)),
        ({"points": 9}, {BO: (2, 6, 7)}, "points", (BO,)),
        ({"capitals": 2}, {CY: (3,), ADA: (2, 6, 7)}, "capitals", (CY,)),
        ({"last_standing": True}, {BO: (1, 5, 8)}, "last_standing", (BO,)),
        ({"last_round": 1}, {ADA: (5, 6), BO: (4, 7)}, "last_round", (ADA, BO)),
    ],
)
def test_each_condition_ends_the_campaign_with_its_round(game, conditions, gifts, reason, winners):
    table = Table(game)
    table.campaign = table.campaign.but(state=table.state.but(victory=Victory(**conditions)))
    for player, provinces in gifts.items():
        table.hand(player, *provinces)
    assert table.state.ending is None
    ending = reopened(table.until_over().campaign).state.ending
    assert (ending.round, ending.reason, ending.winners) == (1, reason, winners)
    assert table.campaign.round == 1
    assert {r.player for r in results(table.campaign, BO).ranks if r.place == 1} == set(winners)
    table.refuses(EndPhase(), "campaign is over")
    table.refuses(SetOwner(province=2, owner=None), "campaign is over")
    assert (table.view().offers.endings(), table.view(ADA).offers.forms(1)) == ([], [])


def test_a_team_wins_together_by_its_sum():
    book = rulebook_for("conquest", None, library)
    teams = {ADA: "", BO: "North", CY: "North"}
    players = [
        type(each)(each.owner, each.lands, {"team": teams[each.owner.id]})
        for each in founders("realms")
    ]
    campaign = found("Trial", book, small_map("realms"), players, {"provinces": 3}, seed=1)
    campaign = give(campaign, EndPhase(), None)
    assert (campaign.state.ending.reason, set(campaign.state.ending.winners)) == (
        "provinces",
        {BO, CY},
    )
    assert results(campaign, ADA).headline.endswith("win as North")


@pytest.mark.parametrize("game", GAMES)
def test_playing_on_gives_the_round_that_would_have_followed(game):
    start = generated_campaign(game)
    plain, ended = start, give(start, SetVictory(last_round=1), None)
    *_, plain = Players(1).play(plain, 1)
    *_, ended = Players(1).play(ended, 1)
    assert (ended.round, ended.state.ending.reason) == (1, "last_round")
    after = give(reopened(ended), PlayOn(last_round=plain.state.victory.last_round), None)
    assert reopened(after).state == plain.state


def test_an_end_that_was_called_goes_on_where_it_stopped():
    table = Table("realms").until("move")
    before = table.state
    assert table.give(EndCampaign()).state.ending.winners == (ADA, BO)
    assert table.give(PlayOn(last_standing=True)).state == before


def test_the_standings_of_elements_are_secret_until_the_end():
    table = Table("elements").hand(BO, 2).give(SetVictory(last_round=1, capitals=3))
    assert results(table.campaign, ONLOOKER).standings.rows == []
    own = results(table.campaign, ADA)
    assert list(own.standings.columns) == ["Player", "Points", "Provinces"]
    assert [(rank.player, rank.place) for rank in own.ranks] == [(ADA, 0)]
    final = results(table.until_over().campaign, ONLOOKER)
    assert (final.headline, len(final.standings.rows)) == ("Bo wins", 3)


def test_a_battle_is_listed_for_its_witnesses_and_at_the_end_for_all():
    table = Table("realms")
    table.put(2, None, infantry=1)
    army = table.army(1, ADA, general=1, cavalry=9)
    table.until("move").give(March(player=ADA, force=army, target=2, hostile=True))
    table.until("combat").give(ResolveBattle(province=2)).until("levy")

    def rows(viewer):
        return [list(row)[:5] for row in results(table.campaign, viewer).battles.rows]

    assert (rows(ADA), rows(CY)) == ([[1, "P2", "Ada", "Neutral", "Ada"]], [])
    table.give(EndCampaign())
    assert rows(CY) == rows(ADA)


@pytest.mark.parametrize("name", ["border.hbcampaign", "isles.hbcampaign"])
def test_a_campaign_of_0_1_0_has_no_conditions_and_can_be_rewound(name):
    campaign = load_campaign(read_source(RELEASED / name), library)
    assert campaign.state.victory == Victory()
    assert len(results(campaign, None).ranks) == len(campaign.players)
    *_, again = Players(1).play(reopened(rewound_to(campaign, 1)), 1)
    assert reopened(again).round == 2


@pytest.mark.parametrize("game", GAMES)
def test_going_back_gives_the_campaign_as_that_round_began(game):
    campaign, players = generated_campaign(game), Players(2, overrides=0.15)
    dawns = [campaign]
    for round in range(1, 4):
        if round == 2:
            campaign = give(campaign, WriteEvent(name="Comet"), None)
            campaign = give(campaign, ReplacePlayer(whose=1, name="Zed"), None)
            home = next(id for id, p in campaign.map.provinces.items() if p.kind == "land")
            campaign = give(campaign, AddPlayer(name="Yan", home=home), None)
            map = campaign.map
            pairs = ((id, n) for id in map.provinces for n in map.neighbours(id))
            at_sea = next(
                pair for pair in pairs if all(map.provinces[id].kind == "sea" for id in pair)
            )
            campaign = with_map(campaign, merge(map, at_sea))
        *_, campaign = players.play(campaign, 1)
        dawns.append(campaign)
    for dawn in dawns:
        back = reopened(rewound_to(reopened(campaign), dawn.round))
        for part in ("state", "chronicle", "past", "standings", "players", "former_names"):
            assert getattr(back, part) == getattr(dawn, part), part
        assert back.map.owners == dawn.map.owners
        assert {id: (p.owner, p.fields) for id, p in back.map.provinces.items()} == {
            id: (p.owner, p.fields) for id, p in dawn.map.provinces.items()
        }


def play_a_round(campaign):
    """Only ends phases. Returns the campaign, and all who had a turn or a question."""
    round, asked = campaign.round, set()
    while campaign.round == round:
        asked |= {*campaign.world.acting, *(q.player for q in campaign.state.questions)}
        campaign = Players(1, eagerness=0).step(campaign)
    return campaign, asked


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("by_editor", [False, True])
def test_a_newcomer_gets_land_an_army_and_a_turn_and_keeps_them(game, by_editor):
    campaign = generated_campaign(game)
    world = campaign.world
    free = [id for id in world.map.provinces if world.owner(id) is None and not world.is_sea(id)]
    home = max(free, key=lambda id: len(world.forces(id)))
    if by_editor:
        campaign = with_map(campaign, put_owner(campaign.map, new_owner(campaign.map, "Di")))
        owner = campaign.player_named("Di")
        campaign = with_map(campaign, change_provinces(campaign.map, [home], owner=owner))
    else:
        campaign = give(campaign, AddPlayer(name="Di", home=home), None)
    campaign, asked = play_a_round(reopened(campaign))
    di = campaign.player_named("Di")
    assert (di in asked, campaign.world.owner(home)) == (True, di)
    assert any(force.owner == di for _id, force in campaign.world.all_forces())


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("heir", [None, BO])
def test_one_who_has_left_is_never_asked_and_can_come_back(game, heir):
    start = generated_campaign(game)
    lands = start.world.lands(ADA)
    campaign = give(start, RetirePlayer(whose=ADA, heir=heir), None)
    assert {campaign.world.owner(id) for id in lands} == {heir}
    assert all(force.owner != ADA for _id, force in campaign.world.all_forces())
    campaign, asked = play_a_round(reopened(campaign))
    assert ADA not in asked
    assert ADA in play_a_round(give(campaign, AddPlayer(name="ada", home=lands[0]), None))[1]


@pytest.mark.parametrize("game", ["realms", "elements"])
def test_one_without_land_and_troops_gets_no_turn(game):
    assert CY not in play_a_round(Table(game).hand(None, 8).campaign)[1]


def test_the_army_of_one_who_has_left_is_not_asked_whether_to_retreat():
    table = Table("realms").hand(BO, 2)
    table.army(2, BO, general=1, infantry=2)
    army = table.army(1, ADA, general=1, cavalry=9)
    table.give(SetSeat(whose=BO, stock={}, retired=True)).until("move")
    table.give(March(player=ADA, force=army, target=2, hostile=True))
    assert table.state.questions == ()


def test_a_ruling_says_from_what_to_what():
    table = Table("realms").give(EditProvince(province=2, **{"field production": 7}))
    table.give(
        WriteEvent(name="Comet", weight=2), WriteEvent(event="own_1", name="Comet", weight=5)
    )
    assert "Production of P2 changes from 3 to 7." in table.told()
    assert "In the event “Comet”, Weight changes from 2 to 5." in table.told()
    assert "P2 changes" not in table.told(ADA)


def test_the_map_editor_says_each_thing_once():
    table = Table("realms")
    for changes in (
        {"name": "A"},
        {"terrain": "forest"},
        {"owner": CY},
        {"name": "Ash"},
        {"terrain": "hills"},
    ):
        table.campaign = with_map(
            table.campaign, change_provinces(table.campaign.map, [2], **changes)
        )
    assert table.told().split("By the game master's ruling: ")[1:] == [
        "The name of a province changes from “P2” to “Ash”. ",
        "The map is edited. ",
        "Ash passes from Neutral to Cy.",
    ]


def map_with_realms():
    owners = [each.owner for each in founders("elements")][:2]
    return deal_realms(small_map("elements"), owners, 4, seed=1)


def test_no_star_and_no_capital_tells_where_a_player_of_elements_lives():
    map, book = map_with_realms(), rulebook_for("elements", None, library)
    realms = starting_players.owners_of(map)
    homes = {starting_players.homes_for(book, realms, seed)[0].lands[0] for seed in range(30)}
    assert homes == set(realms[0].lands)
    at_capitals = [type(each)(each.owner, each.lands[:1]) for each in realms]
    campaign = found("Trial", book, map, at_capitals, seed=1)
    assert len(campaign.map.markers) == 2
    assert known_campaign(campaign, PUBLIC).board.map.markers == Map().markers


@pytest.mark.parametrize("game", GAMES)
def test_the_command_line_founds_ends_and_rewinds(heerbann, tmp_path, game):
    (map := tmp_path / "land.hbmap").write_bytes(dump_map(map_with_realms()))
    war = tmp_path / "war.hbcampaign"

    def run(*arguments):
        result = heerbann(*arguments)
        assert result.status == 0, result.err
        return result.out

    run(
        "campaign",
        "new",
        map,
        "-o",
        war,
        "--game",
        game,
        "--players",
        3,
        "--rounds",
        2,
        "--seed",
        1,
    )
    for _round in range(2):
        assert json.loads(run("check", war, "--json"))["over"] is False
        run("campaign", "resolve", war, "-o", war)
    facts = json.loads(run("check", war, "--json"))
    assert (facts["over"], facts["round"], len(facts["standings"])) == (True, 2, 3)
    best = max(each["score"] for each in facts["standings"].values())
    assert {facts["standings"][name]["score"] for name in facts["winners"]} == {best}
    run("export", war, "-o", tmp_path / "end.md")
    assert "## Final Standings" in (tmp_path / "end.md").read_text(encoding="utf-8")
    assert heerbann("campaign", "rewind", war, "--round", 3, "-o", war).status == 2
    run("campaign", "rewind", war, "--round", 1, "-o", war)
    facts = json.loads(run("check", war, "--json"))
    assert (facts["over"], facts["round"], facts["winners"]) == (False, 1, [])
    kept = tmp_path / "war (abandoned in round 2).hbcampaign"
    assert json.loads(run("check", kept, "--json"))["over"]
