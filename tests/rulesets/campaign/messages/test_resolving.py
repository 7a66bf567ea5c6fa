"""A round from messages, with standing answers."""

import pytest

from rulesets.campaign.messages.part import Step
from rulesets.campaign.messages.writing import write_message
from rulesets.campaign.orders.battles import TypeResult
from rulesets.campaign.storage.campaignfile import dump_campaign, load_campaign
from rulesets.files.source import parse_source
from rulesets.games import library
from rulesets.games.elements.magic import SetPoints
from rulesets.games.elements.rules import rules_of
from rulesets.games.realms.phases.diplomacy import SetTreaty
from tests.rulesets.campaign.messages.post import Post
from tests.rulesets.campaign.table import ADA, BO, CY
from tests.rulesets.games.conquest.club import Club


@pytest.fixture
def post():
    return Post("realms").fund(ADA, gold=50)


def test_one_message_raises_an_army_and_marches_it_twice(post):
    post.send(
        "Ada",
        "Then march Iron Host to Oakham",
        "March Iron Host to Marken",
        "Levy a General and 2 Cavalry in Grünau for a new army named Iron Host",
    )
    assert post.resolve().summary == "Round 2 begins."
    assert [post.owner(6), post.owner(7)] == [ADA, ADA]
    assert post.units(7, ADA) == {"general": 1, "cavalry": 2}
    assert post.campaign.messages == {}


def test_an_order_that_has_become_impossible_is_skipped_and_told_to_its_sender(post):
    post.hand(BO, 2).put(2, BO, infantry=1)
    post.put(1, ADA, cavalry=1)
    post.send("Bo", "March the units in Brill to Marken")
    post.send("Ada", "March the units in Ashford to Brill")
    (skipped,) = post.resolve().skipped
    assert (
        "“March the units in Brill to Marken” of Bo is skipped. They stand in a battle" in skipped
    )
    assert [skipped in post.told(player) for player in (ADA, BO, CY)] == [False, True, False]


@pytest.mark.parametrize(
    ("answer", "is_signed"),
    [
        ("Accept peace from Ada", True),
        ("Accept any treaty from anyone", True),
        ("Offer peace to Ada", True),
        ("Accept a truce from Ada", False),
        ("Accept peace from Cy", False),
        ("Pass", False),
    ],
)
def test_a_treaty_is_signed_only_if_it_is_accepted(post, answer, is_signed):
    post.send("Ada", "Offer peace to Bo")
    assert post.send("Bo", answer).is_whole
    post.resolve()
    assert bool(post.state.treaties) == is_signed


def test_a_march_that_needs_an_offered_treaty_is_kept_with_a_doubt(post):
    post.hand(BO, 2).army(1, ADA, general=1, cavalry=2)
    post.send("Bo", "Accept passage from Ada")
    receipt = post.send("Ada", "Offer passage to Bo", "March Army 1 to Road to Ruin")
    assert receipt.is_whole
    assert "impossible as things stand" in receipt.details[0]
    post.resolve()
    assert (post.owner(3), post.units(3, ADA)) == (BO, {"general": 1, "cavalry": 2})


@pytest.mark.parametrize(("foes", "retreats"), [(9, True), (1, False)])
def test_an_army_retreats_below_its_odds(post, foes, retreats):
    post.hand(BO, 2).army(2, BO, general=1, cavalry=3)
    post.put(1, ADA, infantry=foes)
    post.send("Ada", "March Ashford to Brill")
    post.send("Bo", "Retreat below 50 %")
    post.resolve()
    assert bool(post.units(3, BO)) == retreats


@pytest.mark.parametrize(
    ("answers", "stands_in"),
    [([], 1), (["Tolerate Ada"], 2), (["Intruders from Ada: turn back", "Tolerate anyone"], 1)],
)
def test_intruders_meet_the_standing_answer(post, answers, stands_in):
    post.hand(BO, 2).give(SetTreaty(one=ADA, other=BO, kind="truce")).put(1, ADA, infantry=1)
    post.send("Ada", "March Ashford to Brill")
    post.send("Bo", *answers)
    post.resolve()
    assert post.units(stands_in, ADA) == {"infantry": 1}


def test_the_round_waits_for_a_table_and_goes_on_after_reopening(post):
    post.army(1, ADA, general=1, cavalry=2)
    post.put(2, None, infantry=1)
    post.send(
        "Ada", "Levy 1 Infantry in Grünau", "March Army 1 to Brill", "Then march Army 1 to Marken"
    )
    assert post.resolve(roll_battles=False).summary == "Play waits for the results from Brill."
    assert "too late" in post.send("Ada", "Levy 1 Infantry in Grünau").summary
    post.campaign = load_campaign(parse_source(dump_campaign(post.campaign)), library)
    post.give(TypeResult(province=2, losses={"1/0": 1})).resolve()
    assert (post.campaign.round, post.owner(6), post.units(5, ADA)) == (2, ADA, {"infantry": 1})


def test_a_missing_players_surplus_does_not_stop_the_round(post):
    post.put(3, BO, infantry=3, cavalry=2)
    post.resolve()
    assert (post.campaign.round, post.units(3, BO)) == (2, {"infantry": 1, "cavalry": 2})


def test_an_army_list_travels_as_its_share_code():
    post = Post("realms", "feudal").fund(ADA, gold=5000)
    order = post.view(ADA).offers.forms(1)[0].order()
    assert post.paste(write_message(post.view(ADA).known, [Step(order)])).is_whole
    post.resolve()
    assert post.campaign.world.forces(1)[0].squads == order.roster.squads


def test_elements_scouts_recruits_marches_on_and_casts_by_standing_answer():
    post = (
        Post("elements").fund(ADA, gold=30, fire=9).give(SetPoints(whose=ADA, points={"fire": 3}))
    )
    post.put(1, ADA, knight=5)
    post.put(2, None, levy=1)
    post.send("Ada", "Recruit 2 Levy in Ashford", "March Ashford to Brill", "Scout Grünau")
    post.resolve()
    assert post.send("Ada", "Cast Fireball in battle", "March Brill to Marken").is_whole
    assert not post.resolve().skipped
    assert (post.owner(2), post.units(1, ADA)) == (ADA, {"levy": 2})
    assert post.state.reports[5][ADA].visits == 1
    assert [force.road for force in post.campaign.world.forces(2)] == [6]
    price = rules_of(post.campaign.book.ruleset).spells["fireball"].mana
    assert [e.stock for e in post.campaign.entries(2) if e.kind == "spell_chosen"] == [price]


@pytest.mark.parametrize(("limit", "is_cast"), [(3, True), (2, False)])
def test_a_proposed_spell_waits_for_the_game_master(limit, is_cast):
    post = Post("elements").fund(ADA, gold=0, fire=9)
    post.send("Ada", "Propose a spell: warm weather", f"Pay at most {limit} mana for a spell")
    assert post.resolve(answer_routine=True).summary == "The game master must decide."
    post.give(post.view().offers.questions()[0].order({"cost": {"fire": 3}})).resolve()
    kinds = {entry.kind for entry in post.campaign.entries(1)}
    assert (post.campaign.round, "spell_cast" in kinds) == (2, is_cast)


@pytest.mark.parametrize("called", ["{old}", "Wolves", "my army", "the army in P2"])
@pytest.mark.parametrize("step", [1, -1])
def test_conquest_marches_an_army_by_either_name_and_waits_for_the_table(called, step):
    post = Post("realms")
    post.campaign = Club().campaign
    old = post.campaign.world.forces(2)[0].name
    lines = [f"Rename {old} to Wolves", f"March {called.format(old=old)} to P3"]
    assert post.send("Ada", *lines[::step]).is_whole
    post.send("Bo", "March P4 to P3")
    assert post.resolve().summary == "Play waits for the results from P3."
    assert "too late" in post.send("Cy", "March P13 to P8").summary
