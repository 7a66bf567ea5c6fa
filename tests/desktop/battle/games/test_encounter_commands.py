import pytest

import resources

BATTLE = """format: heerbann-battle/1
ruleset: midgard
attacker: {{squads: [{{unit: fighter, count: 3, profile: {{damage: "{damage}", attack: 12}}}}]}}
defender: {{squads: [{{unit: fighter, profile: {{LP: 9, AP: 9, shield: 1, armour: 2}}}}]}}
"""


def written(tmp_path, damage):
    path = tmp_path / "fight.battle.yaml"
    path.write_text(BATTLE.format(damage=damage))
    return path


def test_every_way_to_write_the_damage_gives_the_same_fight(heerbann, tmp_path):
    forms = "1d6+2", "1W6+2", "W6 + 2", "1D6+2"
    fights = [heerbann("fight", written(tmp_path, form), "--seed", 4, "--json") for form in forms]
    assert {fight.out for fight in fights} == {fights[0].out}
    assert fights[0].lines[0]["survivors"]["defender"] == [0]


@pytest.mark.parametrize("damage", ["6", "1d6+", "much", "0d6"])
def test_other_damage_gets_a_message_with_a_right_form(heerbann, tmp_path, damage):
    outcome = heerbann("odds", written(tmp_path, damage))
    assert outcome.status == 2
    assert "1d6+2" in outcome.err


@pytest.mark.parametrize(
    ("game", "results"),
    [("midgard", "miss light heavy"), ("skirmish", "fumble miss light medium heavy critical")],
)
def test_the_examples_have_odds_and_can_be_fought(heerbann, game, results):
    path = resources.FOLDER / "examples" / f"{game}.battle.yaml"
    (odds,) = heerbann("odds", path, "--json").lines
    assert (odds["method"], list(odds["first_attack"])) == ("simulated", results.split())
    assert sum(odds["first_attack"].values()) == pytest.approx(1)
    assert odds["margin"] <= 0.01
    (fight,) = heerbann("fight", path, "--seed", 1, "--json").lines
    loser = "defender" if fight["outcome"] == "attacker_wins" else "attacker"
    assert not any(fight["survivors"][loser])
    assert heerbann("check", path, path.with_name(f"{game}.roster.yaml")).status == 0


def test_the_first_attack_is_told_line_by_line(heerbann, tmp_path):
    told = heerbann("odds", written(tmp_path, "1d6")).out
    heading, *lines = told[told.index("Attacker · First attack") :].splitlines()
    assert [line.split(":")[0].strip() for line in lines[:3]] == ["Miss", "Light", "Heavy"]
    assert all(line.count(":") <= 1 for line in (heading, *lines))
    assert "fighter" in told and "model" not in told
