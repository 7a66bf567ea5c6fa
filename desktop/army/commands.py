"""`heerbann repair`, `heerbann fill` and `heerbann scale`."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from desktop.army.kind import KIND
from desktop.command_output import RULES_BROKEN, File, Out, say, write_output
from desktop.kinds import all_kinds, kind_by_ending
from rulesets.files.errors import FileError, concerning
from rulesets.language import _, format_number
from rulesets.problems import Refusal, nearest, with_suggestion

if TYPE_CHECKING:
    from rulesets.army.model.roster import Roster
    from rulesets.army.model.ruleset import Ruleset
    from rulesets.army.planning.plans import Plan


Aim = Annotated[
    Literal["keep", "fewest", "least"],
    typer.Option(
        "--aim",
        case_sensitive=False,
        help=_("Keep all and add, make the fewest changes, or give up the least."),
    ),
]
Keep = Annotated[
    list[str] | None,
    typer.Option("--keep", metavar="UNIT", help=_("Remove no model of this unit.")),
]
Lean = Annotated[
    str | None,
    typer.Option("--lean", metavar="TROOPS", help=_("The troops to have more of, such as riders.")),
]
Points = Annotated[
    int, typer.Option("--points", metavar="N", min=1, max=10**9, help=_("The new points limit."))
]


def repair(file: File, out: Out, keep: Keep = None, aim: Aim = "fewest") -> None:
    from rulesets.army.planning import repair as repairing

    def search(roster: "Roster", ruleset: "Ruleset") -> "Plan":
        names = {name: key for key, unit in ruleset.units.items() for name in unit.all_names}
        names |= {unit: unit for unit in (*(s.unit for s in roster.squads), *ruleset.units)}
        message = _("There is no unit “{name}” in the catalogue.")
        kept = {_meant(each, names, message.format(name=each)) for each in keep or ()}
        return repairing.repair(roster, ruleset, repairing.Aim(aim), kept)

    _carry_out(file, out, search)


def fill(file: File, out: Out, lean: Lean = None) -> None:
    from rulesets.army.planning import filling

    def search(roster: "Roster", ruleset: "Ruleset") -> "Plan":
        return filling.fill(roster, ruleset, _troop_type(roster, ruleset, lean))

    _carry_out(file, out, search)


def scale(file: File, out: Out, points: Points, lean: Lean = None) -> None:
    from rulesets.army.planning import filling

    def search(roster: "Roster", ruleset: "Ruleset") -> "Plan":
        return filling.scale(roster, ruleset, points, _troop_type(roster, ruleset, lean))

    _carry_out(file, out, search)


def _meant(written: str, keys_by_name: Mapping[str, str], unknown: str) -> str:
    """The key that a typed id or name stands for, in any letter case."""
    if exact := nearest(written.strip(), keys_by_name, cutoff=1):
        return keys_by_name[exact]
    raise Refusal(with_suggestion(unknown, nearest(written, keys_by_name)))


def _troop_type(roster: "Roster", ruleset: "Ruleset", written: str | None) -> str | None:
    from rulesets.army.planning.mix import leanings

    if written is None:
        return None
    known = leanings(ruleset, roster.people)
    names = {name: key for key, name in known.items()} | {key: key for key in known}
    message = _("There are no troops “{name}” to lean towards. Possible: {known}.")
    return _meant(written, names, message.format(name=written, known=", ".join(known) or "–"))


def _read(file: Path) -> "tuple[Roster, Ruleset, str]":
    """The roster, its ruleset and the text of its file."""
    from desktop.loading import source_from
    from rulesets.army.model.roster import load_roster
    from rulesets.files.source import read_file
    from rulesets.games.library import ruleset_named_in

    with concerning(file):
        source = source_from(read_file(file), file)
        roster = load_roster(source)
        return roster, ruleset_named_in(source, roster.ruleset), source.text


def _is_for_something_else(out: Path) -> bool:
    """Whether the name is that of another kind of document, or of an export."""
    if kind := kind_by_ending(out):
        return kind is not KIND
    return any(out.suffix.lower() in kind.handler.exports for kind in all_kinds())


def _carry_out(file: Path, out: Path, search: "Callable[[Roster, Ruleset], Plan]") -> None:
    from desktop.army.files import HANDLER
    from rulesets.army.planning.plans import NoLegalArmy

    if _is_for_something_else(out):
        message = _("This writes a roster file, such as host.roster.yaml. Export that afterwards.")
        raise FileError(message, out)
    roster, ruleset, written = _read(file)
    try:
        plan = search(roster, ruleset)
    except NoLegalArmy as cause:
        say(f"{file}: {cause}", error=True)
        raise typer.Exit(RULES_BROKEN) from cause
    write_output(out, HANDLER.dump_commented(plan.roster, out, written))
    say(f"{out}: {plan.summary}")
    for change in plan.changes:
        say(f"  {change.subject}: {format_number(change.before)} → {change.outcome}")
    for remark in plan.remarks:
        say(f"  - {remark}")


COMMANDS = {
    "repair": (repair, _("Make a roster legal with the fewest models added and removed.")),
    "fill": (fill, _("Add models up to the points limit, or to the largest army.")),
    "scale": (scale, _("Make the same army for a larger or a smaller game.")),
}
