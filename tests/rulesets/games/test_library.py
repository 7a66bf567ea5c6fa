"""Rulesets that extend, and how they travel."""

import random

import pytest

from rulesets.army.checking.review import review
from rulesets.army.model.roster import Roster, Squad, dump_roster, load_roster
from rulesets.army.model.ruleset_choice import CarriedRuleset
from rulesets.files.errors import FileError
from rulesets.files.source import parse_source, read_source, yaml_bytes
from rulesets.games.library import carried, ruleset_for, ruleset_named_in

FEUDAL = ruleset_for("feudal")


@pytest.fixture
def write(tmp_path):
    """The text starts at line 3 of the file."""

    def write(text="", name="club", extends="feudal"):
        path = tmp_path / f"{name}.ruleset.yaml"
        base = f"extends: {extends}" if extends else "# alone"
        path.write_text(f"format: heerbann-ruleset/1\n{base}\n{text}\n", encoding="utf-8")
        return path

    return write


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("units:\n  soldier: 12", "soldier: {points: …}"),
        ("Gear:\n  spear: 1,5 Punkte", "spear: {points: …}"),
        ("peoples:\n  humans: {ranks: {burghers: 40}}", "burghers: {contingent: …}"),
    ],
)
def test_a_number_alone_is_not_taken_for_a_name(write, text, advice):
    with pytest.raises(FileError, match=advice) as caught:
        ruleset_for(write(text))
    assert caught.value.line == 4


def test_a_name_may_be_or_begin_with_a_number(write):
    units = ruleset_for(write("units: {soldier: 1st Foot, knight: {name: 300}}")).units
    assert (str(units["soldier"].name), str(units["knight"].name)) == ("1st Foot", "300")


def test_an_overlay_changes_only_what_it_names(write):
    club = ruleset_for(write("Units:\n  Soldier: {Points: 12, profile: {wk: 3}}"))
    soldier = FEUDAL.units["soldier"]
    profile = {**soldier.profile, "WK": 3}
    changed = soldier.but(points=12, profile=profile, house=("profile", "points"))
    assert club.units == {**FEUDAL.units, "soldier": changed}
    assert (club.id, club.game, club.limits) == ("club", "feudal", FEUDAL.limits)


@pytest.mark.parametrize(
    ("change", "house"),
    [
        ("soldier: {points: 12}", ("points",)),
        ("soldier: {points: 10}", ()),
        ("soldier: {text: Brave.}", ()),
        ("soldier: {points: 12, house: false}", ()),
        ("knight: {points: 1}", ("profile", "points")),
        ("ogre: {points: 1}", ("profile", "points")),
    ],
)
def test_a_changed_value_is_no_longer_the_games_own(write, change, house):
    unit = change.partition(":")[0]
    assert ruleset_for(write(f"units:\n  {change}")).units[unit].house == house


def test_a_changed_contingent_is_house(write):
    ranks = (
        ruleset_for(write("peoples: {humans: {ranks: {low: {contingent: 9}}}}")).people(None).ranks
    )
    assert [key for key, rank in ranks.items() if rank.house] == ["low"]


def test_short_forms_merge_like_long_ones(write):
    club = ruleset_for(write("units: {soldier: Footman}\ncategories: {hero: {text: Rare.}}"))
    assert (club.units["soldier"].named(2), club.units["soldier"].points) == ("Footman", 10)
    assert club.categories["hero"].name == FEUDAL.categories["hero"].name


def test_what_is_removed_takes_along_what_depends_on_it(write):
    text = "units: {emperor: Removed}\npeoples: {high_elves: removed}\ngear: {short_bow: removed}"
    club = ruleset_for(write(text))
    assert {unit.people for unit in club.units.values()} == {"humans"}
    assert [limit.units for limit in club.limits] == [("soldier",)]
    assert club.units["archer"].gear == ()


def test_a_limit_of_the_base_can_be_removed(write):
    text = "limits:\n  - {units: Emperor, min models: 01, people: humans, removed: yes}"
    assert ruleset_for(write(text)).limits == FEUDAL.limits[1:]
    assert ruleset_for(write("limits: removed")).limits == ()


def test_a_new_rank_can_stand_between_two_of_the_base(write):
    text = "peoples: {humans: {order: [commoners, yeomen], ranks: {yeomen: {contingent: 9}}}}"
    ranks = list(ruleset_for(write(text)).people(None).ranks)
    assert ranks[:3] == ["commoners", "yeomen", "burghers"]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("units:\n  soldier:\n    pionts: 12", 5, "Did you mean “points”"),
        ("limits:\n  - {max_models: 9}\n  -\n  - {units: [knight], max_share: 150%}", 6, "150%"),
        ("limits: {max_models: 9}", 3, "must be a list"),
        ("units: [soldier]", 3, "must hold keys"),
        ("game: chess", 3, "no game “chess”"),
        ("rules:\n  urge:\n    heroes: many", 5, "not a whole number"),
        ("gear:\n  spear:\n    effects: {rnage: 3}", 5, "Did you mean “range”"),
        ("own_profiles: !!python/object/apply:os.getcwd []", 3, "true or false"),
    ],
)
def test_a_fault_names_the_file_and_line_that_hold_it(write, text, line, cause):
    base = write(text, "base")
    for path in (base, write("units: {knight: {points: 1}}", extends=base.name)):
        with pytest.raises(FileError, match=cause) as raised:
            ruleset_for(path)
        assert (raised.value.path, raised.value.line) == (base, line)


@pytest.mark.parametrize(
    ("extends", "cause"),
    [
        ("fuedal", "no game"),
        ("gone.yaml", "missing"),
        ("x" * 300 + ".yaml", "missing"),
        ("../", "missing"),
    ],
)
def test_a_base_that_is_not_there_names_its_line(write, extends, cause):
    with pytest.raises(FileError, match=f"club.ruleset.yaml, line 2: .*{cause}"):
        ruleset_for(write(extends=extends))


def test_a_loop_names_the_line_that_closes_it(write):
    write(name="b", extends="a.ruleset.yaml")
    with pytest.raises(FileError, match=r"b.ruleset.yaml, line 2: .*loop"):
        ruleset_for(write(name="a", extends="b.ruleset.yaml"))


def test_a_chain_may_be_longer_than_the_stack_is_deep(write):
    path = write("units: {u0: {points: 0}}", "0", extends="")
    for link in range(1, 1100):
        path = write(f"units: {{u{link % 5}: {{points: {link}}}}}", str(link), path.name)
    assert ruleset_for(path).units["u4"].points == 1099


def test_two_overlays_with_one_id_stay_apart(write):
    one, other = (write(f"id: club\nunits: {{soldier: {{points: {n}}}}}", f"c{n}") for n in (1, 2))
    for choices in ((one, other), (carried(one), carried(other))):
        assert [ruleset_for(choice).units["soldier"].points for choice in choices] == [1, 2]


def test_an_unknown_ruleset_names_the_rosters_line(tmp_path):
    path = tmp_path / "a.roster.yaml"
    path.write_text("format: heerbann-roster/1\nname: A\nruleset: fuedal\n")
    with pytest.raises(FileError, match=r"a.roster.yaml, line 3: There is no game"):
        ruleset_named_in(read_source(path), "fuedal")


def random_overlay(rng):
    def some(changes):
        return dict(rng.sample(changes, rng.randint(0, 2)))

    limit = {"units": [rng.choice(["knight", "ogre"])], "max_models": rng.randint(1, 2)}
    return {
        "units": some(
            [
                ("soldier", {"points": rng.randint(9, 11)}),
                ("knight", rng.choice(["removed", "Rider", {"name": {"de": "Reiter"}}])),
                ("emperor", "removed"),
                ("ogre", rng.choice(["removed", {"points": "2,5", "profile": {"K": 9}}])),
            ]
        ),
        "peoples": some([("high_elves", rng.choice(["removed", {"name": "Elves"}])), ("orcs", {})]),
        "gear": some([("spear", "removed"), ("horse", {"points": rng.randint(3, 5)})]),
        "limits": rng.choice([[], [limit], [limit | {"removed": True}], "removed"]),
        "rules": {"urge": {"heroes": rng.randint(2, 4)}},
    }


def test_a_carried_chain_is_the_same_ruleset(tmp_path):
    rng, compact = random.Random(9), 0
    for case in range(25):
        extends = "feudal"
        for link in range(rng.randint(1, 3)):
            path = tmp_path / f"{case}-{link}.yaml"
            heading = {"format": "heerbann-ruleset/1", "extends": extends}
            path.write_bytes(yaml_bytes(heading | random_overlay(rng)))
            extends = path.name
        whole, packed = ruleset_for(path), carried(path)
        assert ruleset_for(packed).model_dump_json() == whole.model_dump_json()
        assert packed.tree().get("extends", "feudal") == "feudal"
        compact += len(packed.json) < 3000
    assert compact >= 18


def test_a_roster_that_carries_its_ruleset_comes_back_equal(write):
    roster = Roster(ruleset=carried(write("name: 1066\nunits: {soldier: {points: 12.5}}")))
    assert load_roster(parse_source(dump_roster(roster))) == roster
    assert carried("feudal") == "feudal"


@pytest.mark.parametrize("depth", [0, 1])
def test_a_carried_ruleset_cannot_read_a_file(write, depth):
    tree = {"format": "heerbann-ruleset/1", "id": "x", "extends": str(write())}
    if depth:
        tree = tree | {"extends": tree}
    with pytest.raises(FileError, match="may not refer to a file"):
        ruleset_for(CarriedRuleset.of(tree))


def test_a_removed_unit_or_item_stays_with_the_most_alike_offered(write):
    club = ruleset_for(write("units: {knight: removed}\ngear: {spear: removed}"))
    roster = Roster(ruleset="club", squads=["knight", Squad(unit="soldier", gear=["spear"])])
    unit, item = review(roster, club).problems[:2]
    assert unit.message == "“Knight” is no longer in the catalogue. Most alike is Squire."
    assert unit.fixes[0].apply(roster).squads[0].unit == "squire"
    (instead,) = item.fixes[0].apply(roster).squads[1].gear
    assert club.gear[instead].group == FEUDAL.gear["spear"].group


def test_a_stat_may_put_its_words_in_the_users_language(write):
    ruleset = ruleset_for(write("stats: {A: {kind: list, words: {melee: close}}}", extends=""))
    assert ruleset.stat_text("A", ({"value": 2, "phase": "melee"},)) == "2 close"
