"""A hand-written file keeps its comments when it is saved."""

import re

import pytest
from hypothesis import given, strategies

import resources
from rulesets.army.model.roster import Prices, dump_roster, load_roster
from rulesets.battle.battle import dump_battle, load_battle
from rulesets.files.comments import with_comments_of
from rulesets.files.source import parse_source
from rulesets.files.yaml_text import parse_yaml
from rulesets.games import library
from rulesets.homebrew import revisions
from rulesets.homebrew.draft import dump_draft

WRITTEN = """\
# Agreed in March
format: heerbann-ruleset/1
extends: feudal   # not realms
name: "Club #1"
units:
  # too cheap last season
  soldier:
    points: 12  # was 10
    text: |
      # first line
      second line
  knight: {points: 70}  # on trial
limits:
  - {units: [knight], max_share: 50 %}  # Jörg's wish
  - {units: [priest], max_models: 2}  # too many prayers
# the end
"""


def built(data):
    return library.build_source(parse_source(data))


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_comments_stay_with_what_they_speak_of(newline):
    made = built(WRITTEN.replace("\n", newline).encode())
    made = library.build_draft(revisions.reset(made, [("units", "knight")]))
    draft = revisions.with_limits(made, gone=[made.tree["limits"][-2]])
    saved = with_comments_of(WRITTEN.replace("\n", newline), dump_draft(draft, None))
    assert built(saved).draft == draft
    lines = saved.decode().splitlines()
    assert (lines[0], lines[-1]) == ("# Agreed in March", "# the end")
    assert "extends: feudal  # not realms" in lines
    assert "- {units: [priest], max_models: 2}  # too many prayers" in lines
    assert lines[lines.index("  # too cheap last season") + 1 :][1].startswith("  soldier:")
    for gone, section in (("# on trial", "units:"), ("# Jörg's wish", "limits:")):
        assert lines[lines.index(gone) + 1] == section
    assert [saved.count(text) for text in (b"# was 10", b"#1", b"# first line")] == [1, 1, 1]
    assert with_comments_of(saved.decode(), dump_draft(built(saved).draft, None)) == saved


@pytest.mark.parametrize(
    "file",
    [*resources.FOLDER.glob("examples/*.ruleset.yaml"), *library.FOLDER.glob("*/ruleset.yaml")],
    ids=lambda file: f"{file.parent.name}/{file.name}",
)
def test_no_comment_is_lost_and_none_changes_the_rules(file):
    draft = library.draft_of(parse_source(file.read_bytes()))
    saved = with_comments_of(file.read_text("utf-8"), bare := dump_draft(draft, None))
    assert parse_source(saved).data == parse_source(bare).data
    comments = [re.findall(rb"(?:^| )(# .*)", text, re.M) for text in (file.read_bytes(), saved)]
    assert sorted(comments[0]) == sorted(comments[1])


ROSTER = """\
# for Saturday
name: Host
format: heerbann-roster/1
ruleset: feudal
notes: |  # for the umpire
  # no comment
squads:
  - {unit: soldier, count: 80}  # borrow 20
  # painted
  - Unit: Soldier
    # or fewer
    count: 20  # the reserve
  - emperor  # the big one
  # - {unit: knight, count: 5}
"""


def saved_with(change):
    roster = load_roster(parse_source(ROSTER.encode()))
    roster = roster.but(squads=tuple(change(*roster.squads)), prices=Prices(units={"soldier": 10}))
    saved = with_comments_of(ROSTER, dump_roster(roster))
    assert load_roster(parse_source(saved)) == roster
    assert saved.count(b"#") == ROSTER.count("#")
    assert with_comments_of(saved.decode(), dump_roster(roster)) == saved
    return saved.decode()


def test_comments_follow_squads_that_are_moved_and_renamed():
    saved = saved_with(lambda a, b, c: [c.but(name="Otto"), b.but(name="B"), a.but(name="A")])
    assert saved.startswith("# for Saturday\nformat:")
    assert (
        "squads:\n"
        "- {unit: emperor, name: Otto}  # the big one\n"
        "# painted\n"
        "# or fewer\n"
        "- {unit: soldier, count: 20, name: B}  # the reserve\n"
        "- {unit: soldier, count: 80, name: A}  # borrow 20\n"
        "# - {unit: knight, count: 5}\n"
        "prices:"
    ) in saved


def test_comments_follow_squads_whose_counts_have_all_changed():
    saved = saved_with(lambda a, b, c: [a.but(count=70), b.but(count=10), c])
    assert "count: 70}  # borrow 20" in saved
    assert "count: 10}  # the reserve" in saved


def test_the_comment_of_a_removed_squad_goes_to_no_other():
    saved = saved_with(lambda a, b, c: [b.but(name="B"), c.but(unit="knight")])
    assert "# borrow 20\n# the big one\nsquads:" in saved
    assert saved_with(lambda *squads: []).count("# borrow 20") == 1


def test_comments_change_sides_with_their_squads():
    written = (
        "format: heerbann-battle/1\nruleset: feudal\n"
        "attacker:\n  squads:\n  - {unit: soldier, count: 8}  # mine\n"
        "defender:\n  squads:\n  - {unit: soldier, count: 6}  # yours\n"
    )
    battle = load_battle(parse_source(written.encode())).swapped()
    assert with_comments_of(written, dump_battle(battle)).decode().splitlines()[4::3] == [
        "  - {unit: soldier, count: 6}  # yours",
        "  - {unit: soldier, count: 8}  # mine",
    ]


TEXTS = strategies.text("a #:'\"\n\r\t\x85\u2028ö😀", max_size=8)


@given(TEXTS, TEXTS, strategies.sampled_from(["\n", "\r\n", "\r"]))
def test_comments_never_change_a_text(name, notes, newline):
    roster = load_roster(parse_source(ROSTER.encode()))
    squads = tuple(squad.but(name=name, notes=notes) for squad in roster.squads)
    roster = roster.but(name=name, notes=notes, squads=squads)
    written = "\ufeff" + ROSTER.replace("\n", newline)
    for _save in range(2):
        written = with_comments_of(written, dump_roster(roster)).decode()
        assert parse_yaml(written) == parse_yaml(dump_roster(roster).decode())
        assert written.count("#") == dump_roster(roster).count(b"#") + ROSTER.count("#") - 1
