"""What a script gets from `import rulesets`."""

import subprocess
import sys

import pytest

import resources
import rulesets

EXAMPLES = resources.FOLDER / "examples"


def test_the_tour_names_all_that_is_offered():
    for name in rulesets.__all__:
        assert getattr(rulesets, name).__name__ == name
        assert f"`{name}`" in rulesets.__doc__
    assert not hasattr(rulesets, "review")


def test_the_package_loads_no_rules_until_they_are_used():
    code = "import rulesets, sys; print([m for m in sys.modules if m.startswith('rulesets.')])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_a_script_gets_the_answers_of_the_command_line(heerbann):
    path = EXAMPLES / "realms.battle.yaml"
    battle = rulesets.open_battle(path)
    (told,) = heerbann("odds", "--json", "--secrets", path).lines
    assert rulesets.odds(battle).outcomes == pytest.approx(told["outcomes"])
    (told,) = heerbann("fight", "--json", "--seed", "7", path).lines
    assert rulesets.fight(battle, 7).outcome == told["outcome"]
    assert rulesets.fight(battle, 7) == rulesets.fight(battle, 7) != rulesets.fight(battle, 8)


def test_what_cannot_be_done_is_refused(tmp_path):
    with pytest.raises(rulesets.Refusal, match="missing"):
        rulesets.open_roster(tmp_path / "missing.roster.yaml")
    army = rulesets.open_roster(EXAMPLES / "feudal.roster.yaml")
    for enemy in (army.but(squads=()), rulesets.open_roster(EXAMPLES / "realms.roster.yaml")):
        with pytest.raises(rulesets.Refusal):
            rulesets.odds(rulesets.battle_between(army, enemy))
