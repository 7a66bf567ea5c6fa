"""Founding, overrides, battles in the panel, map edits and the file."""

import json
import re

import pytest

from rulesets.atlas.editing import drawing
from rulesets.atlas.model import edits
from rulesets.atlas.model.map import Link
from rulesets.battle.fighting import fight_out, take_step
from rulesets.campaign.campaign import give
from rulesets.campaign.founding import Founder, found
from rulesets.campaign.map_fights import battle_at, result_of
from rulesets.campaign.model.rulebook import rulebook_for
from rulesets.campaign.model.state import GAME_MASTER
from rulesets.campaign.orders import overrides
from rulesets.campaign.orders.battles import ResolveBattle, TypeResult
from rulesets.campaign.orders.events import RemoveEvent, WriteEvent
from rulesets.campaign.remapping import with_map
from rulesets.campaign.storage.campaignfile import dump_campaign, load_campaign, read_history
from rulesets.campaign.views.fog import standings, view_of
from rulesets.campaign.views.news import news
from rulesets.dice.seeded import SeededDice
from rulesets.files import archive
from rulesets.files.errors import FileError
from rulesets.files.source import parse_source, read_source
from rulesets.games import library
from rulesets.games.realms.phases.levies import Levy
from rulesets.games.realms.phases.marching import March
from rulesets.problems import Refusal
from tests.battles import EXAMPLES
from tests.rulesets.campaign.players import Players
from tests.rulesets.campaign.table import ADA, BO, CY, Table, founders, reopened, small_map


@pytest.fixture
def battle():
    table = Table("realms")
    attackers = table.put(1, ADA, infantry=30)
    table.put(2, None, infantry=30)
    return table.until("move").give(March(player=ADA, force=attackers, target=2)).until("combat")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda players: [], "at least one player"),
        (
            lambda players: [players[0], Founder(players[1].owner.but(name=" ADA"), [2])],
            "a name of their own",
        ),
        (lambda players: [Founder(players[0].owner, [])], "no land"),
        (lambda players: [Founder(players[0].owner, [9])], "on land that nobody else has"),
        (lambda players: [players[0], Founder(players[1].owner, [1])], "nobody else has"),
        (lambda players: [Founder(players[0].owner, [1], {"people": "orcs"})], "cannot be “orcs”"),
    ],
)
def test_a_faulty_founding_is_refused(change, cause):
    with pytest.raises(Refusal, match=cause):
        found(
            "",
            rulebook_for("realms", None, library),
            small_map("realms"),
            change(founders("realms")),
        )


@pytest.mark.parametrize(
    ("game", "armies", "cause"),
    [
        ("feudal", None, "no rules for campaigns"),
        ("elements", "feudal", "its own units only"),
        ("realms", "midgard", "cannot be the armies"),
    ],
)
def test_games_that_do_not_go_together_are_refused(game, armies, cause):
    with pytest.raises(Refusal, match=cause):
        rulebook_for(game, armies, library)


def test_a_map_of_another_game_gets_the_missing_values():
    campaign = found(
        "", rulebook_for("realms", None, library), small_map("elements"), founders("realms")
    )
    assert all(2 <= campaign.world.number(id, "production") <= 7 for id in range(1, 9))


def test_the_chronicle_marks_an_override_and_tells_only_whom_it_concerns():
    table = Table("realms").fund(ADA, gold=100)
    assert "By the game master's ruling: Gold of Ada changes from 26 to 100." in table.told(ADA)
    assert "ruling" not in table.told(BO)
    assert news(table.campaign, None, 1)[-1].override


def test_a_retired_player_gets_no_turns():
    table = Table("realms").give(overrides.SetSeat(whose=ADA, stock={}, retired=True)).until("move")
    assert table.view().known.turn == BO
    table.give(overrides.SetSeat(whose=BO, stock={}, retired=True))
    table.refuses(overrides.SetSeat(whose=CY, stock={}, retired=True), "last player")


def test_the_event_table_can_be_edited():
    table = Table("realms").give(WriteEvent(name="Comet {0}", gold=9, weight=2))
    assert table.rows("events") == [["Comet {0}", 2, 9, 0, 0, 0, ""]]
    before = table.stock(ADA)
    assert table.until("events").stock(ADA) == before + 9
    assert "Comet {0} in P" in table.told(ADA)
    assert table.give(RemoveEvent(event="own_1")).rows("events") == []


def test_a_form_refuses_a_bad_value_by_name():
    form = Table("realms").view(ADA).offers.forms(1)[0]
    with pytest.raises(Refusal, match="cannot be negative"):
        form.order({"units": {"infantry": -1}})


def test_other_orders_undo_and_reopening_change_no_roll(battle):
    order = ResolveBattle(province=2)
    first = give(battle.campaign, order, order.player)
    detour = give(reopened(battle.campaign), overrides.Remark(text="Meanwhile"), GAME_MASTER)
    assert give(detour, order, order.player).state == first.state
    assert give(battle.campaign.but(seed=8), order, order.player).state != first.state
    assert any("[" in line for item in news(first, ADA, 1) for line in item.details)


def test_a_battle_saved_halfway_in_the_panel_ends_as_if_resolved_at_once(battle):
    campaign = battle.campaign
    opened = battle_at(campaign, 2)
    engagement, dice = campaign.book.engage(opened), SeededDice(opened.seed)
    fight = take_step(engagement, engagement.game.begin(engagement), dice)
    fight = fight.but(throws=dice.position)
    paused = reopened(give(campaign, result_of(campaign, 2, engagement, fight), GAME_MASTER))
    assert battle_at(paused, 2).fight == fight
    assert paused.state.forces == campaign.state.forces
    assert view_of(paused, ADA).battle_prospect(2).battle.seed is None
    at_once = give(campaign, ResolveBattle(province=2), GAME_MASTER).state
    assert give(paused, ResolveBattle(province=2), GAME_MASTER).state == at_once


def test_a_battle_fought_in_the_panel_is_written_back(battle):
    engagement = battle.campaign.book.engage(battle_at(battle.campaign, 2))
    fight = fight_out(engagement, SeededDice(3))
    order = result_of(battle.campaign, 2, engagement, fight)
    stale = give(
        battle.campaign,
        overrides.AddUnits(province=2, owner=ADA, units={"infantry": 1}),
        GAME_MASTER,
    )
    with pytest.raises(Refusal, match="not the forces"):
        result_of(stale, 2, engagement, fight)
    battle.give(order)
    left = [battle.units(2, owner).get("infantry", 0) for owner in (ADA, None)]
    assert left == [*fight.models("attacker"), *fight.models("defender")]
    assert battle.owner(2) == (ADA if fight.outcome == "attacker_wins" else None)


def test_a_typed_result_must_be_possible(battle):
    battle.refuses(TypeResult(province=2, losses={"0/0": 31}), "more than it has")
    battle.refuses(TypeResult(province=2, losses={"0/5": 1}), "not between the forces")
    battle.refuses(TypeResult(province=2, losses={"0/0": 30}, winner=0), "without survivors")
    battle.give(TypeResult(province=2, losses={"0/0": 4}, winner=1))
    assert (battle.units(1, ADA), battle.owner(2)) == ({"infantry": 26}, None)
    assert "The garrison of P2 holds the field." in battle.told(ADA)


@pytest.mark.parametrize(("game", "unit"), [("realms", "infantry"), ("elements", "levy")])
def test_troops_and_history_survive_a_split_and_a_merge(game, unit):
    table = Table(game)
    table.put(1, ADA, **{unit: 1})
    at_dawn = table.until(table.state.phase, ADA).campaign.map
    table.hand(ADA, 2).put(2, ADA, **{unit: 2})
    table.campaign = with_map(
        table.campaign, drawing.split(table.campaign.map, [(3, -1), (3, 10)], [1])
    )
    assert (table.units(1, ADA), table.owner(13)) == ({unit: 1}, ADA)
    table.campaign = reopened(with_map(table.campaign, drawing.merge(table.campaign.map, [2, 1])))
    assert table.units(2, ADA) == {unit: 3}
    past = view_of(table.campaign, None, 2)
    assert ([card.models for card in past.forces(1)], past.map) == ([1], at_dawn)
    unmapped = view_of(table.campaign.but(map_changes=b""), None, 2)
    assert [card.models for card in unmapped.forces(2)] == [1]
    assert [unmapped.map.provinces[id].owner for id in (2, 13)] == [None, ADA]
    assert table.until(table.state.phase, ADA).rows("holdings", ADA)[-1][2] > 0
    assert re.search(r"gains 1 \w+ in P1\.", table.told())


def test_each_round_keeps_its_borders_and_values_but_no_note_that_was_taken_back():
    table = Table("realms").give(overrides.EditProvince(province=3, note="A dragon"))
    maps = [table.until("levy").campaign.map]
    for edit in (
        lambda map: drawing.split(map, [(3, -1), (3, 10)], [1]),
        lambda map: edits.change_provinces(map, [13, 6], fields={"production": 9}),
        lambda map: drawing.delete(drawing.merge(map, [1, 13]), [7]),
        lambda map: edits.change_provinces(map, [6], kind="sea").but(links=(Link.between(2, 8),)),
    ):
        table.campaign = with_map(table.campaign, edit(table.campaign.map))
        maps.append(table.until("levy").campaign.map)
    campaign = reopened(table.campaign)
    read_history(campaign)
    assert [view_of(campaign, None, round).map for round in range(2, 7)] == maps
    hushed = give(campaign, overrides.EditProvince(province=3, gm_note="A dragon"), GAME_MASTER)
    assert "dragon" not in repr(view_of(hushed, ADA, 2).map)


def test_a_map_edit_may_not_lose_a_player_or_their_troops():
    table = Table("realms")
    table.put(1, ADA, infantry=1)
    table.put(2, None, infantry=1)
    map = table.campaign.map
    for edited in (drawing.delete(map, [1]), edits.change_provinces(map, [1], kind="sea")):
        with pytest.raises(Refusal, match="Troops of Ada stand in P1"):
            with_map(table.campaign, edited)
    with pytest.raises(Refusal, match="Retire the player"):
        with_map(table.campaign, edits.remove_owner(map, CY))
    table.campaign = reopened(with_map(table.campaign, drawing.delete(map, [2])))
    assert "loses 1 Infantry in P2" in table.told()
    assert table.rows("forces") == [["Ada", "P1", "Single units", "1 Infantry", 6]]


@pytest.mark.parametrize("game", ["realms", "elements"])
def test_a_new_owner_on_the_map_joins_the_game(game):
    table = Table(game)
    first, map = table.state.phase, table.campaign.map
    owner = edits.new_owner(map, "Di")
    map = edits.change_provinces(edits.put_owner(map, owner), [6], owner=owner.id)
    table.campaign = with_map(table.campaign, map)
    assert table.until(first, ADA).state.waiting == (ADA, BO, CY, owner.id)
    assert standings(table.campaign, owner.id)[0] == {}
    assert standings(table.campaign, owner.id)[-1][owner.id].income > 0
    assert view_of(table.campaign, owner.id, 1).tables()


def test_home_brew_travels_inside_the_file(tmp_path):
    path = tmp_path / "club.ruleset.yaml"
    path.write_text("format: heerbann-ruleset/1\nextends: realms\nunits: {infantry: {points: 1}}")
    campaign = found("", rulebook_for(path, None, library), small_map("realms"), founders("realms"))
    data = dump_campaign(campaign)
    path.unlink()
    campaign = load_campaign(parse_source(data), library)
    after = give(campaign, Levy(player=ADA, province=1, units={"infantry": 2}), ADA)
    assert after.state.seats[ADA].stock["gold"] == campaign.state.seats[ADA].stock["gold"] - 2


def test_a_secret_field_of_a_home_brew_reaches_no_ruler(tmp_path):
    (path := tmp_path / "club.ruleset.yaml").write_text(
        "format: heerbann-ruleset/1\nextends: realms\n"
        "province_fields: {hoard: {name: Hoard, usual: [5, 9], secret: true}}"
    )
    campaign = found("", rulebook_for(path, None, library), small_map("realms"), founders("realms"))
    assert view_of(campaign).map.provinces[1].fields["hoard"] >= 5
    assert view_of(campaign, ADA).map.provinces[1].fields == {"production": 3}


@pytest.mark.parametrize(("phase", "may_march"), [("move", False), ("second_move", True)])
def test_units_are_fresh_in_another_phase_that_the_game_master_sets(phase, may_march):
    table = Table("realms")
    key = table.put(1, ADA, infantry=1)
    table.until("move").give(March(player=ADA, force=key, target=5))
    table.give(overrides.SetTurn(phase=phase, first=ADA))
    assert bool(table.view().known.reach(f"5/{ADA}/0")) == may_march


def mirror_battle():
    table = Table("realms").hand(BO, 2)
    key = table.army(1, ADA, general=1, infantry=300)
    table.put(2, BO, general=1, infantry=300)
    return table.until("move").give(March(player=ADA, force=key, target=2)).until("combat")


@pytest.mark.parametrize(
    ("changes", "rounds", "is_override"), [({}, 1, False), ({}, 2, True), ({"seed": 1}, 1, True)]
)
def test_a_fight_that_bends_the_rules_is_an_override(changes, rounds, is_override):
    table = mirror_battle()
    engagement = table.campaign.book.engage(battle_at(table.campaign, 2).but(**changes))
    fight = fight_out(engagement, SeededDice(engagement.battle.seed), rounds=rounds)
    table.give(result_of(table.campaign, 2, engagement, fight))
    assert ("ruling: Battle of P2" in table.told(BO)) == is_override


def test_a_fight_with_swapped_sides_is_not_booked_for_the_wrong_one():
    campaign = mirror_battle().campaign
    battle = battle_at(campaign, 2)
    swapped = campaign.book.engage(battle.but(attacker=battle.defender, defender=battle.attacker))
    with pytest.raises(Refusal, match="not the forces"):
        result_of(campaign, 2, swapped, fight_out(swapped, SeededDice(1), rounds=1))


def tampered(change):
    table = Table("realms")
    table.put(1, ADA, infantry=1)
    parts = archive.unpack(dump_campaign(table.until("levy").campaign))
    tree = json.loads(parts["document.json"])
    change(tree, parts)
    return parse_source(archive.pack({**parts, "document.json": json.dumps(tree).encode()}))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda tree, parts: tree.update(format="heerbann-campaign/2"), "newer version"),
        (lambda tree, parts: tree.update(ruleset="club.ruleset.yaml"), "may not refer to a file"),
        (
            lambda tree, parts: tree.update(
                armies={"format": "heerbann-ruleset/1", "extends": "a.yaml"}
            ),
            "may not refer to a file",
        ),
        (lambda tree, parts: tree.update(ruleset="chess"), "no game “chess”"),
        (lambda tree, parts: tree.update(state=None), "“state” must hold keys"),
        (lambda tree, parts: tree["state"].update(phase="tea"), "no such phase"),
        (lambda tree, parts: tree["state"].update(waiting=[7]), "player who does not exist"),
        (lambda tree, parts: tree["state"]["owners"].update({"77": 1}), "not on its map"),
        (lambda tree, parts: tree["state"].update(clashes={"2": {}}), "nobody fights"),
        (
            lambda tree, parts: tree["state"]["forces"]["1"][0]["squads"][0].update(unit="x"),
            "unit “x”",
        ),
        (lambda tree, parts: tree["state"].update(round=9), "history"),
        (lambda tree, parts: parts.pop("rounds/1/changes.json"), "round 1 is missing"),
        (lambda tree, parts: parts.update({"rounds/2/chronicle.json": b"["}), "history"),
    ],
)
def test_a_damaged_or_newer_file_is_refused_by_cause(change, cause):
    with pytest.raises(FileError, match=cause):
        load_campaign(tampered(change), library)


@pytest.mark.parametrize(
    ("part", "changes"),
    [
        ("changes", b""),
        ("changes", b"[]"),
        ("changes", b'{"fields":{"x":1},"registers":{}}'),
        ("changes", b'{"fields":{"phase":"tea"},"registers":{}}'),
        ("map", b"[]"),
        ("map", b'{"map":{},"provinces":{"5":null}}'),
        ("map", b'{"map":{},"provinces":{"1":{"shape":"POLYGON ((0 0, 30 0, 0 30, 0 0))"}}}'),
    ],
)
def test_a_damaged_old_round_is_refused_when_it_is_read(part, changes):
    source = tampered(lambda tree, parts: parts.update({f"rounds/1/{part}.json": changes}))
    campaign = load_campaign(source, library)
    for read in (read_history, lambda campaign: view_of(campaign, None, 1)):
        with pytest.raises(FileError, match="damaged"):
            read(campaign)


@pytest.mark.parametrize("game", ["realms", "elements"])
def test_the_example_is_a_few_rounds_in_and_can_be_played_on(game):
    campaign = load_campaign(read_source(EXAMPLES / f"{game}.hbcampaign"), library)
    read_history(campaign)
    assert (campaign.book.choice, campaign.round > 2, len(campaign.players) > 2) == (
        game,
        True,
        True,
    )
    assert sum(bool(province.gm_note) for province in campaign.map.provinces.values()) > 2
    *_between, last = Players(1).play(campaign, 1)
    assert last.round == campaign.round + 1


@pytest.mark.parametrize(("game", "unused"), [("realms", "Mana"), ("elements", "rounds")])
def test_an_event_may_hold_a_number_that_only_the_other_game_uses(game, unused):
    model = Table(game).campaign.book.game.event_model
    assert model.model_validate({"gold": 2, unused: 3}) == model(gold=2)
    Table(game).refuses(WriteEvent(name="Comet", gould=1), "Did you mean “gold”")
