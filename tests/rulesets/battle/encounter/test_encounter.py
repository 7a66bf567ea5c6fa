import random

import pytest

import resources
from rulesets.army.model.gear import outfit_of
from rulesets.army.model.roster import Squad
from rulesets.battle.battle import dump_battle, load_battle
from rulesets.battle.encounter.actions import ChosenAction
from rulesets.battle.encounter.game import check_newcomers
from rulesets.battle_games import engagement_of
from rulesets.dice.seeded import SeededDice
from rulesets.files.source import parse_source, read_source
from rulesets.games.library import ruleset_for
from rulesets.problems import Refusal
from tests.encounters import Table, battle_of, fighter, reopened

pytestmark = pytest.mark.parametrize("game", ["midgard", "skirmish"])


def example(game):
    return load_battle(read_source(resources.FOLDER / "examples" / f"{game}.battle.yaml"))


def any_legal_order(encounter, chance):
    action = chance.choice([offer for offer in encounter.offers() if not offer.why_not])
    aim = action.aim
    targets = [who for who in encounter.candidates(aim) if not aim.why_not(who)] if aim else []
    square = None
    if action.id == "move":
        square = chance.choice(list(encounter.reachable(encounter.turn)))
    chosen = chance.sample(targets, chance.randint(1, min(len(targets), aim.most))) if aim else []
    order = ChosenAction(action.id, tuple(chosen), square=square)
    if action.forecast:
        assert sum(share for _title, share in action.forecast(order).chances) == pytest.approx(1)
    return order


@pytest.mark.parametrize("seed", range(3))
def test_whatever_is_offered_can_be_done_and_survives_saving(game, seed):
    chance, dice, battle = random.Random(seed), SeededDice(seed), example(game)
    for step in range(250):
        engagement = engagement_of(battle)
        encounter = engagement.game.take_up(engagement, dice=dice)
        if encounter.turn is None:
            break
        if step % 17 == 16:
            who = chance.randrange(len(encounter.figures))
            action = chance.choice([a for a in encounter.interventions(who) if not a.why_not])
            encounter.intervene(
                who, ChosenAction(action.id, numbers={n.key: n.start for n in action.numbers})
            )
        elif step % 2:
            encounter.perform(encounter.suggestion(encounter.turn))
        else:
            encounter.perform(any_legal_order(encounter, chance))
        battle = battle.but(fight=encounter.fight().but(log=()))
        if step % 50 == 21:
            again = Table(reopened(battle)).now
            assert (again.figures, again.turn) == (encounter.figures, encounter.turn)
            assert again.unlogged().own == encounter.unlogged().own
    assert encounter.round > 1


def test_the_suggestions_bring_the_example_to_an_end(game):
    engagement = engagement_of(example(game))
    encounter = engagement.game.take_up(engagement, dice=SeededDice(2))
    while encounter.turn is not None:
        encounter.perform(encounter.suggestion(encounter.turn))
    assert encounter.outcome in ("attacker_wins", "defender_wins")


def test_fighters_join_and_leave_in_the_middle_of_a_round(game):
    at = Table(battle_of(game, [fighter("Ann")], [fighter("Bob")]))
    if game == "midgard":
        at.do("initiative", dice=[9, 1]).do("first")
    else:
        at.do("roll_all", dice=[1, 2])
    at.battle = at.engagement.game.joined(at.engagement, "attacker", [Squad(unit="wolf", count=2)])
    assert at.log[-2:] == ["Wolf 1 joins the fight.", "Wolf 2 joins the fight."]
    assert (at.turn, at.now.round) == ("Wolf 1", 1)
    assert at.master("Wolf 1", "leave").turn == "Wolf 2"
    assert [(s.models, s.fled) for s in at.battle.fight.attacker] == [(1, 0), (1, 1)]
    assert at.master("Bob", "leave").battle.fight.outcome == "attacker_wins"
    assert at.master("Bob", "leave").battle.fight.outcome is None


def test_newcomers_are_refused_if_the_sides_ruleset_would_change_them(game, tmp_path):
    force = engagement_of(battle_of(game, [fighter("Ann")], [fighter("Bob")])).attacker
    (path := tmp_path / "club.ruleset.yaml").write_text(
        f"format: heerbann-ruleset/1\nid: club\nextends: {game}\n"
        "units: {wolf: {profile: {LP: 99}}, orc: {points: 1}}"
    )
    check_newcomers([Squad(unit="orc")], ruleset_for(path), force)
    other_game = "skirmish" if game == "midgard" else "midgard"
    for ruleset in (path, other_game):
        with pytest.raises(Refusal, match="this side follows"):
            check_newcomers([Squad(unit="wolf")], ruleset_for(ruleset), force)


@pytest.mark.parametrize(("old", "new"), [("squad: 5", "squad: 9"), ("side: defender", "side: x")])
def test_a_damaged_fight_is_a_problem_and_no_crash(game, old, new):
    sides = [fighter("Ann")], [fighter("")] * 6
    text = dump_battle(Table(battle_of(game, *sides)).master("Ann", "leave").battle).decode()
    assert old in text
    damaged = load_battle(parse_source(text.replace(old, new).encode()))
    assert "The saved fight is damaged" in engagement_of(damaged).problems[0].message


def test_there_are_eight_samples_who_may_carry_their_gear(game):
    ruleset = ruleset_for(game)
    assert len(ruleset.units) > 8
    for key, unit in ruleset.units.items():
        assert outfit_of(Squad(unit=key, gear=unit.gear), ruleset).carried == unit.gear


def test_braces_in_a_name_stay_text(game):
    at = Table(battle_of(game, [fighter("{target} {0}")], [fighter("Bob")]))
    assert at.master("{target} {0}", "leave").log == ["{target} {0} leaves the fight."]
