import os
import subprocess
import sys
import threading
from pathlib import Path

from rulesets.army.planning.solver_output import silenced

#: HiGHS 1.12 prints a line of its own while it fills this army.
ROSTER = """\
format: heerbann-roster/1
ruleset: feudal
points_limit: 30001
armies: 3
squads:
- {unit: soldier, count: 80, gear: [spear]}
- {unit: emperor}
"""


def test_fill_prints_only_our_own_lines_into_a_pipe(tmp_path):
    roster, filled = tmp_path / "army.roster.yaml", tmp_path / "filled.roster.yaml"
    roster.write_text(ROSTER)
    output = subprocess.run(
        [sys.executable, "-m", "desktop", "fill", roster, "-o", filled],
        cwd=Path(__file__).parents[3],
        env={**os.environ, "PYTHONUNBUFFERED": ""},  # so that C holds its line back
        capture_output=True,
        check=True,
        encoding="utf-8",
    ).stdout
    summary, *changes = output.splitlines()
    assert summary.startswith(str(filled)) and "30,001 points" in summary
    assert changes and all(" → " in line for line in changes)


def test_output_returns_when_the_last_of_two_overlapping_threads_is_done(capfd):
    inside, may_leave = threading.Event(), threading.Event()

    def solve():
        with silenced():
            inside.set()
            may_leave.wait()
            os.write(1, b"second solver ")

    thread = threading.Thread(target=solve)
    os.write(1, b"before ")
    with silenced():
        thread.start()
        inside.wait()
        os.write(1, b"first solver ")
    may_leave.set()
    thread.join()
    os.write(1, b"after")
    assert capfd.readouterr().out == "before after"
