"""`heerbann repair`, `heerbann fill` and `heerbann compare`."""

from pathlib import Path
from typing import Annotated

import typer

from desktop.commandline.output import RULES_BROKEN, File, Out, say
from rulesets.files.errors import concerning
from rulesets.files.writing import replace_file
from rulesets.language import _, format_number


def repair(file: File, out: Out) -> None:
    _carry_out(file, out, filling=False)


def fill(file: File, out: Out) -> None:
    _carry_out(file, out, filling=True)


def _carry_out(file: Path, out: Path, *, filling: bool) -> None:
    from rulesets.army import plans
    from rulesets.army.roster import dump_roster, load_roster
    from rulesets.files.source import read_source
    from rulesets.games.library import priced, ruleset_named_in

    with concerning(file):
        source = read_source(file)
        roster = load_roster(source)
        ruleset = ruleset_named_in(source, roster.ruleset)
    try:
        plan = (plans.fill if filling else plans.repair)(roster, ruleset)
    except plans.NoLegalArmy as cause:
        say(f"{file}: {cause}", error=True)
        raise typer.Exit(RULES_BROKEN) from cause
    replace_file(out, dump_roster(priced(plan.roster), out))
    say(f"{out}: {plan.summary}")
    for change in plan.changes:
        say(f"  {change.title}: {format_number(change.before)} → {format_number(change.after)}")
    for remark in plan.remarks:
        say(f"  - {remark}")


def compare(
    before: Annotated[Path, typer.Argument(metavar="BEFORE", show_default=False, readable=False)],
    after: Annotated[Path, typer.Argument(metavar="AFTER", show_default=False, readable=False)],
) -> None:
    from rulesets.army.exchange import comparing
    from rulesets.army.muster import muster
    from rulesets.army.roster import load_roster
    from rulesets.files.source import read_source
    from rulesets.games.library import ruleset_for

    musters = []
    for file in (before, after):
        with concerning(file):
            roster = load_roster(read_source(file))
            musters.append(muster(roster, ruleset_for(roster.ruleset)))
    say(str(comparing.compare(*musters)))


COMMANDS = {
    "repair": (repair, _("Make a roster legal with the fewest models added and removed.")),
    "fill": (fill, _("Add models up to the points limit, or to the largest army.")),
    "compare": (compare, _("List what was added, removed and changed between two rosters.")),
}
