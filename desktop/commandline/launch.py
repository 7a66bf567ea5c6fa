"""Opens the window, or says why that is not possible."""

import sys
from collections.abc import Sequence
from pathlib import Path

from rulesets.language import _


def explain_no_window(cause: str) -> int:
    from desktop.commandline.command_list import all_commands

    message = _(
        "Heerbann cannot open its window: {cause}\n"
        "These commands need no display: {commands}. See heerbann --help."
    ).format(cause=cause, commands=", ".join(all_commands()))
    print(message, file=sys.stderr, flush=True)
    return 2


def open_window(paths: Sequence[Path]) -> int:
    try:
        from desktop.shell.application import run_window
    except ImportError as error:
        return explain_no_window(_("a library is missing ({detail}).").format(detail=error))
    cause = _("there is no display, or a library that Qt needs for it is missing.")
    return run_window(paths, no_display=lambda: explain_no_window(cause))
