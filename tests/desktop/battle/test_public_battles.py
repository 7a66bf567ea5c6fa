"""What others get of a battle with secret gear."""

import json
import re
from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication

import resources
from desktop.battle.files import HANDLER
from desktop.widgets.for_whom import ForWhom
from rulesets.army.model.roster import Squad
from rulesets.audience import PUBLIC
from rulesets.battle.battle import Battle, dump_battle
from rulesets.battle.fighting import fight_out
from rulesets.battle.state import ROLES, LogLine
from rulesets.battle_games import engagement_of
from rulesets.dice.seeded import SeededDice
from rulesets.files.source import read_source
from rulesets.games.library import army_game_ids, ruleset_for
from rulesets.progress import unwatched
from rulesets.secrecy import known_log

WATCHTOWER = Path(__file__).parents[2] / "secrets" / "midgard-secret.battle.yaml"
ARCHER = Squad(unit="marksman", gear="longbow", secret="longbow")
ARCHERS = Battle(
    ruleset="feudal",
    attack="shooting",
    attacker={
        "pace": "creep",
        "squads": [ARCHER],
    },
    defender={"squads": ["soldier"]},
)


def secret_names(battle):
    gear = ruleset_for(battle.ruleset).gear
    items = (i for role in ROLES for squad in battle.side(role).squads for i in squad.secret)
    return {name for item in items for name in gear[item].name.in_all_languages()}


def named(text, battle):
    return {name for name in secret_names(battle) if re.search(rf"\b{name}\b", text)}


def exported(battle, ending, **options):
    return HANDLER.export(battle, ending, options, unwatched).decode()


def armed(*gear, secret=""):
    attacker = {"squads": [{"unit": "soldier", "count": 5, "gear": gear, "secret": secret}]}
    return Battle(ruleset="feudal", attacker=attacker, defender={"squads": ["soldier"]})


def saved(battle, folder):
    (path := folder / "a.battle.yaml").write_bytes(dump_battle(battle))
    return path


def test_a_saved_log_names_secret_gear_only_to_its_owner():
    battle = HANDLER.load(read_source(WATCHTOWER))
    public, own = exported(battle, ".csv"), exported(battle, ".csv", secrets=True)
    assert not named(public, battle)
    assert "Falk hits Orc archer heavily ([secret], 29): 4 LP, 5 AP." in public
    assert "Longbow" in own and "Owner's copy, with secrets" in own


@pytest.mark.parametrize("game", army_game_ids())
def test_no_games_log_names_secret_gear(game):
    example = HANDLER.load(read_source(resources.FOLDER / "examples" / f"{game}.battle.yaml"))
    battle = engagement_of(example).self_contained()
    for role in ROLES:
        squads = tuple(squad.but(secret=squad.gear) for squad in battle.side(role).squads)
        battle = battle.with_side(role, battle.side(role).but(squads=squads))
    battle = battle.but(fight=fight_out(engagement_of(battle), SeededDice(3)))
    log = exported(battle, ".csv")
    assert log.count("\n") > len(battle.fight.log) > 0
    assert not named(log, battle)


def test_only_the_secret_one_of_two_swords_is_left_out():
    ours = {"unit": "warrior", "name": "Dagger", "gear": "longsword, dagger"}
    battle = Battle(
        ruleset="midgard",
        attacker={"squads": [{**ours, "secret": ours["gear"]}]},
        defender={"squads": [{"unit": "orc", "count": 2, "gear": "longsword"}]},
    )
    lines = [
        LogLine(text="Dagger misses Orc 2 (Longsword, 9).", side="attacker"),
        LogLine(text="Dagger verfehlt Ork 2 (Langschwert, 9).", side="attacker"),
        LogLine(text="Orc 2 misses (Longsword, 9).", side="defender"),
        LogLine(text="A Longsword breaks."),
    ]
    assert [line.text for line in known_log(engagement_of(battle), lines, PUBLIC)] == [
        "Dagger misses Orc 2 ([secret], 9).",
        "Dagger verfehlt Ork 2 ([secret], 9).",
        "Orc 2 misses (Longsword, 9).",
        "A [secret] breaks.",
    ]


@pytest.mark.parametrize("ending", [".html", ".md", ".txt", ".csv"])
def test_odds_points_and_remarks_do_not_depend_on_secret_gear(ending):
    hidden = armed("spear", "helmet", "greatsword", secret="helmet, greatsword")
    assert exported(hidden, ending) == exported(armed("spear"), ending)
    assert "with secrets" in exported(hidden, ending, secrets=True)


def test_a_stray_secret_hides_the_gear_and_only_the_owner_hears_of_it():
    battle = armed("spear", "helmet", secret="helmte")
    assert exported(battle, ".txt") == exported(armed(), ".txt")
    assert "Did you mean Iron helmet" in HANDLER.check(battle).remarks[0]


def test_a_fight_that_needed_secret_gear_is_still_reported():
    battle = ARCHERS.but(fight=fight_out(engagement_of(ARCHERS), SeededDice(1)))
    assert battle.fight.log[-1].text in exported(battle, ".txt")


def test_odds_count_secret_gear_only_when_asked(heerbann, tmp_path):
    def odds(battle, *options):
        return heerbann("odds", saved(battle, tmp_path), "--json", *options)

    hidden = armed("helmet", secret="helmet")
    assert odds(hidden).out == odds(armed()).out
    assert "--secrets" in odds(hidden).err and not odds(armed()).err
    with_helmets = json.loads(odds(armed("helmet")).out)["outcomes"]
    assert json.loads(odds(hidden, "--secrets").out)["outcomes"] == with_helmets
    assert json.loads(odds(hidden).out)["outcomes"] != with_helmets


@pytest.mark.parametrize("options", [(), ("--json",)])
def test_fight_names_secret_gear_only_when_asked(heerbann, tmp_path, options):
    battle = HANDLER.load(read_source(WATCHTOWER)).but(fight=None)
    path = saved(battle, tmp_path)
    public, own = heerbann("fight", path, *options), heerbann("fight", path, "--secrets", *options)
    assert not named(public.out, battle) and "Longbow" in own.out
    assert public.out.count("misses") == own.out.count("misses") > 0


def test_a_refusal_does_not_name_secret_gear(heerbann, tmp_path):
    outcome = heerbann("fight", saved(armed("doom", secret="doom"), tmp_path))
    assert outcome.status == 1 and "doom" not in outcome.out + outcome.err


def test_the_window_copies_and_exports_the_public_version(user, tmp_path):
    def for_me(dialog):
        dialog.findChild(ForWhom).choice.setCurrentText("Me, with secrets")
        dialog.accept()

    workspace = user.open(WATCHTOWER)
    workspace.tracker.log.copy()
    assert "[secret]" in (copied := QApplication.clipboard().text())
    user.will_answer(lambda dialog: dialog.accept(), tmp_path / "all.csv")
    user.will_answer(for_me, tmp_path / "mine.csv")
    user.choose("export")
    user.choose("export")
    assert not named(copied + (tmp_path / "all.csv").read_text("utf-8"), user.value)
    assert "Longbow" in (tmp_path / "mine.csv").read_text("utf-8")
