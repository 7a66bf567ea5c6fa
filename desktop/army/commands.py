"""`heerbann repair` and `heerbann fill`."""

from pathlib import Path
from typing import TYPE_CHECKING

import typer

from desktop.army.kind import KIND
from desktop.command_output import RULES_BROKEN, File, Out, say, write_output
from desktop.kinds import all_kinds, kind_by_ending
from rulesets.files.errors import FileError, concerning
from rulesets.language import _, format_number

if TYPE_CHECKING:
    from rulesets.army.model.roster import Roster
    from rulesets.army.model.ruleset import Ruleset


def repair(file: File, out: Out) -> None:
    _carry_out(file, out, filling=False)


def fill(file: File, out: Out) -> None:
    _carry_out(file, out, filling=True)


def _read(file: Path) -> "tuple[Roster, Ruleset, str]":
    """The roster, its ruleset and the text of its file."""
    from rulesets.army.model.roster import load_roster
    from rulesets.files.source import read_source
    from rulesets.games.library import ruleset_named_in

    with concerning(file):
        source = read_source(file)
        roster = load_roster(source)
        return roster, ruleset_named_in(source, roster.ruleset), source.text


def _is_for_something_else(out: Path) -> bool:
    """Whether the name is that of another kind of document, or of an export."""
    if kind := kind_by_ending(out):
        return kind is not KIND
    return any(out.suffix.lower() in kind.handler.exports for kind in all_kinds())


def _carry_out(file: Path, out: Path, *, filling: bool) -> None:
    from desktop.army.files import HANDLER
    from rulesets.army.planning import plans

    if _is_for_something_else(out):
        message = _("This writes a roster file, such as host.roster.yaml. Export that afterwards.")
        raise FileError(message, out)
    roster, ruleset, written = _read(file)
    try:
        plan = (plans.fill if filling else plans.repair)(roster, ruleset)
    except plans.NoLegalArmy as cause:
        say(f"{file}: {cause}", error=True)
        raise typer.Exit(RULES_BROKEN) from cause
    write_output(out, HANDLER.dump_commented(plan.roster, out, written))
    say(f"{out}: {plan.summary}")
    for change in plan.changes:
        say(f"  {change.title}: {format_number(change.before)} → {format_number(change.after)}")
    for remark in plan.remarks:
        say(f"  - {remark}")


COMMANDS = {
    "repair": (repair, _("Make a roster legal with the fewest models added and removed.")),
    "fill": (fill, _("Add models up to the points limit, or to the largest army.")),
}
