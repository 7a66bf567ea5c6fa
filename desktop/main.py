"""Where the `heerbann` command starts."""

import os
import sys

from desktop.commandline.launch import open_window
from desktop.preferences import chosen_language
from rulesets.language import use_language


def main() -> None:
    # Our matrices are small: on a busy machine, more threads make exact odds ten times slower.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    use_language(chosen_language())
    # Each branch imports only what it needs: Qt and Typer are both slow to load.
    if arguments := sys.argv[1:]:
        from desktop.commandline.app import run_command

        run_command(arguments)
    else:
        sys.exit(open_window([]))
