"""A hand-written file keeps its comments when it is saved."""

import re

import pytest

import resources
from rulesets.army.homebrew import revisions
from rulesets.army.homebrew.draft import dump_draft
from rulesets.files.comments import with_comments_of
from rulesets.files.source import parse_source
from rulesets.games import library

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


def brew(data):
    return library.brew_from(parse_source(data))


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_comments_stay_with_what_they_speak_of(newline):
    made = brew(WRITTEN.replace("\n", newline).encode())
    made = library.brew_of(revisions.reset(made, [("units", "knight")]))
    draft = revisions.with_limits(made, gone=[made.tree["limits"][-2]])
    saved = with_comments_of(WRITTEN.replace("\n", newline), dump_draft(draft, None))
    assert brew(saved).draft == draft
    lines = saved.decode().splitlines()
    assert (lines[0], lines[-1]) == ("# Agreed in March", "# the end")
    assert "extends: feudal  # not realms" in lines
    assert "- {units: [priest], max_models: 2}  # too many prayers" in lines
    assert lines[lines.index("  # too cheap last season") + 1 :][1].startswith("  soldier:")
    for gone, section in (("# on trial", "units:"), ("# Jörg's wish", "limits:")):
        assert lines[lines.index(gone) + 1] == section
    assert [saved.count(text) for text in (b"# was 10", b"#1", b"# first line")] == [1, 1, 1]
    assert with_comments_of(saved.decode(), dump_draft(brew(saved).draft, None)) == saved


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
