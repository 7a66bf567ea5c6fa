import subprocess
import sys


def test_a_roster_does_not_wait_for_the_libraries_of_maps():
    script = "import sys, rulesets.secrecy; print(sys.modules.keys() & {'numpy', 'shapely'})"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
