"""The runner can fail: on a wrong state, on a mix of both engines, and on what it does not know."""

import pytest

from tests.conformance.runner import run_case
from tests.conformance.setup_files import UnknownKey

CASE = """
id: pikes
setup:
  gameSystem:
    costTypes: [{id: pts, name: pts}]
    forceEntries: [{id: host, name: Host}]
  catalogues:
    - id: realm
      selectionEntries:
        - id: pikes
          name: Pikes
          costs: [{typeId: pts, value: 10}]
          rules: [{id: wall, name: Wall, description: Stands firm.}]
          constraints: [{id: none, type: max, value: 0, field: selections, scope: force}]
steps:
  - {action: addForce, id: host, forceEntryId: host}
  - expectedState: {forceCount: 1}
  - {action: selectEntry, forceId: "${{ steps.host.forceId }}", entryId: pikes}
  - expectedState:
      costs: [{typeId: pts, value: 10}]
      errors: [{on: "force ${{ steps.host.forceId }}", from: pikes/none}]
      forces: [{selections: [{name: Pikes, rules: [{name: Wall}]}]}]
"""
ERRORS = CASE.splitlines()[-2]


def run(tmp_path, text):
    (tmp_path / "case.yaml").write_text(text)
    (tmp_path / "game").mkdir()
    return run_case(tmp_path / "case.yaml", tmp_path / "game")


@pytest.mark.parametrize("engine", ["battlescribe", "newrecruit"])
def test_the_states_of_one_engine_are_enough(tmp_path, engine):
    other = f"{{forceCount: 1, engines: {{{engine}: {{forceCount: 2}}}}}}"
    assert not run(tmp_path, CASE.replace("{forceCount: 1}", other))


def test_a_mix_of_both_engines_is_not(tmp_path):
    first = "{forceCount: 1, engines: {battlescribe: {forceCount: 2}}}"
    text = CASE.replace("{forceCount: 1}", first) + "      engines: {newrecruit: {errors: []}}"
    assert len(run(tmp_path, text)) == 2


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("      costs: [{typeId: pts, value: 10}]\n      e", "      costs: []\n      e"),
        ("value: 10}]\n      errors", "value: 11}]\n      errors"),
        (ERRORS, ""),
        ("pikes/none", "pikes/other"),
        ('"force ${{ steps.host.forceId }}"', "roster"),
        ("rules: [{name: Wall}]", "rules: []"),
        ("{name: Wall}", "{name: Wall, description: Runs.}"),
        ("{name: Pikes,", "{name: Pikes, hidden: true,"),
        ("}]}]}]", "}]}, {name: Pikes}]}]"),
        ("entryId: pikes}", "entryId: pikes, expectFailure: true}"),
    ],
)
def test_a_wrong_expectation_fails(tmp_path, old, new):
    assert old in CASE
    assert run(tmp_path, CASE.replace(old, new))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("forceCount", "colour"),
        ("{name: Wall}", "{colour: red}"),
        ("{forceCount: 1}", "{engines: {newrecruit: {forces: [{colour: red}]}}}"),
        ("selectEntry", "paint"),
        ("entryId: pikes", "entryId: pikes, colour: red"),
        ("name: Host", "name: Host, colour: red"),
        ("  catalogues:", "  colours: []\n  catalogues:"),
    ],
)
def test_an_unknown_key_fails(tmp_path, old, new):
    with pytest.raises(UnknownKey):
        run(tmp_path, CASE.replace(old, new))
