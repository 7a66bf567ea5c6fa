import ast
import runpy
import sys
import tomllib
from pathlib import Path

import pytest

DEV = Path(__file__).parents[1] / "dev.py"


def test_an_old_python_is_told_which_one_is_needed(monkeypatch, capsys):
    project = tomllib.loads(DEV.with_name("pyproject.toml").read_text("utf-8"))["project"]
    needed = project["requires-python"].removeprefix(">=")
    main = runpy.run_path(str(DEV))["main"]
    with monkeypatch.context() as patch:
        patch.setattr(sys, "version_info", (3, 9, 6, "final", 0))
        assert main("no such task") == 2
    assert f"needs Python {needed} or later, and this is Python 3.9." in capsys.readouterr().err


@pytest.mark.parametrize("version", [(3, 8), (3, 9), (3, 10)])
def test_an_old_python_gets_that_far(version):
    tree = ast.parse(DEV.read_text("utf-8"), feature_version=version)
    imports = [ast.unparse(n) for n in tree.body if isinstance(n, ast.Import | ast.ImportFrom)]
    assert "from __future__ import annotations" in imports
    assert not any("tomllib" in line for line in imports)
