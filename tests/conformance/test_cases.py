"""One test for each case below the folder in BATTLESCRIBE_SPECS."""

import os
from pathlib import Path

import pytest

from tests.conformance.runner import run_case

SHARED = Path(__file__).parents[3] / "shared" / "battlescribe" / "specs"
FOLDER = Path(os.environ.get("BATTLESCRIBE_SPECS") or SHARED)
CASES = sorted(FOLDER.rglob("*.yaml"))


@pytest.mark.conformance
@pytest.mark.parametrize("path", CASES, ids=[path.stem for path in CASES])
def test_our_states_are_those_of_battlescribe_or_of_new_recruit(path, tmp_path):
    found = run_case(path, tmp_path)
    assert not found, "\n".join(f"{name}, {each}" for name in found for each in found[name])
