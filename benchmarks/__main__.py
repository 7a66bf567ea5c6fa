"""Runs the named benchmarks, or all, and prints each ratio against its target."""

import os
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path


def run(name: str) -> int:
    misses = 0
    for figure in import_module(f"benchmarks.{name}").figures():
        print(figure, flush=True)
        misses += not figure.holds
    return misses


def main(wanted: list[str]) -> int:
    modules = sorted(Path(__file__).parent.glob("*.py"))
    known = [module.stem for module in modules if "\ndef figures(" in module.read_text("utf-8")]
    if unknown := set(wanted) - set(known):
        print(f"No benchmark {', '.join(unknown)}. There are: {', '.join(known)}.")
        return 2
    print("| What | Heerbann | Baseline | Ratio | Target | Result |", flush=True)
    print("| --- | --- | --- | --- | --- | --- |", flush=True)
    with tempfile.TemporaryDirectory() as home:
        own = {"XDG_DATA_HOME": home, "XDG_CONFIG_HOME": home, "LANGUAGE": "en"}
        own["OPENBLAS_NUM_THREADS"] = "1"  # as the program sets it
        own["QT_LOGGING_RULES"] = "default.warning=false"  # the offscreen platform's chatter
        environment = {"QT_QPA_PLATFORM": "offscreen", **os.environ, **own}
        # A process for each, so that none inherits another's caches or memory.
        code = "import os; from benchmarks.__main__ import run; os._exit(run({!r}))"
        commands = ([sys.executable, "-c", code.format(name)] for name in wanted or known)
        statuses = [subprocess.run(command, env=environment).returncode for command in commands]
    return int(any(statuses))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
