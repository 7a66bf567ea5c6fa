import json

import pytest


@pytest.fixture
def war(heerbann, tmp_path):
    map, war = tmp_path / "land.hbmap", tmp_path / "war.hbcampaign"
    assert heerbann("generate", "-o", map, "--provinces", 24, "--seed", 1).status == 0
    options = ("--players", 2, "--rounds", 4, "--seed", 1)
    assert heerbann("campaign", "new", map, "-o", war, *options).status == 0
    return war


def facts_of(heerbann, file):
    return json.loads(heerbann("check", file, "--json").out)


def test_advice_is_a_message_that_is_taken_in(heerbann, war, tmp_path):
    name = facts_of(heerbann, war)["players"][0]
    advice = heerbann("campaign", "advise", war, "--player", name.upper())
    assert advice.out.startswith(f"Orders of {name}, round 1\nMarch ")
    (message := tmp_path / "advice.txt").write_text(advice.out, encoding="utf-8")
    taken = heerbann("campaign", "orders", war, message, "-o", war)
    assert (taken.status, "2 orders" in taken.out) == (0, True)


def test_play_goes_on_for_some_rounds_or_to_the_end(heerbann, war):
    name = facts_of(heerbann, war)["players"][0]
    played = heerbann("campaign", "play", war, "-o", war, "--rounds", 2, "--level", f"{name}=Easy")
    assert played.out.endswith("Round 3 begins.\n")
    played = heerbann("campaign", "play", war, "-o", war)
    facts = facts_of(heerbann, war)
    assert (facts["over"], facts["round"]) == (True, 4)
    assert facts["winners"][0] in played.out
    assert "is over" in heerbann("campaign", "advise", war, "--player", name).err


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--level", "easy"), "NAME=easy"),
        (("--level", "Nobody=easy"), "no player “Nobody”"),
        (("--level", "Player 1=brutal"), "brutal"),
        (("--rounds", 0), "rounds"),
    ],
)
def test_wrong_options_are_refused(heerbann, war, tmp_path, options, cause):
    refused = heerbann("campaign", "play", war, "-o", out := tmp_path / "out.hbcampaign", *options)
    assert (refused.status, cause in refused.err, out.exists()) == (2, True, False), refused.err
