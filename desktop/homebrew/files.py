"""Ruleset files, for the window and the command line."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from pydantic import BaseModel

from desktop.file_handler import CheckReport, FileHandler, Options, read_options, split_audience
from rulesets.army.model.catalogue import Gear, Unit
from rulesets.army.model.peoples import People
from rulesets.army.model.ruleset import Ruleset
from rulesets.files.errors import FileError
from rulesets.files.source import Source
from rulesets.games import library
from rulesets.homebrew.draft import BuiltRuleset, RulesetDraft, dump_draft
from rulesets.homebrew.faults import faults_of, gaps_in, line_of_fault
from rulesets.homebrew.references import Fault
from rulesets.homebrew.unit_import import units_csv
from rulesets.language import _, format_number, ngettext
from rulesets.problems import Problem, Refusal
from rulesets.progress import Progress
from rulesets.schemas import Schema, ruleset_schema
from rulesets.secrecy import known_build
from rulesets.values import Wording


def contents_of(ruleset: Ruleset) -> str:
    units, gear, limits = len(ruleset.units), len(ruleset.gear), len(ruleset.limits)
    counts = (
        (ngettext("{count} unit", "{count} units", units), units),
        (ngettext("{count} item of gear", "{count} items of gear", gear), gear),
        (ngettext("{count} limit", "{count} limits", limits), limits),
    )
    return ", ".join(text.format(count=format_number(count)) for text, count in counts) + "."


def export_built(built: BuiltRuleset, ending: str, options: Options) -> bytes:
    from desktop.sheets.army_book import army_book
    from desktop.sheets.booklet import write_booklet
    from desktop.sheets.typesetting import PageStyle

    audience, style = split_audience(options)
    if ending == ".csv":
        return units_csv(known_build(built, audience))
    return write_booklet(army_book(built, audience), ending, read_options(PageStyle, style))


def _with_its_line(built: BuiltRuleset, fault: Fault) -> Fault:
    line = line_of_fault(built, fault)
    message = FileError(fault.message, built.draft.as_read().path if line else None, line)
    return Problem(fault.rule, str(message), fault.where)


def _of_every_game(name: str) -> list[type[BaseModel]]:
    games = map(library.ruleset_for, library.builtin_ids())
    return [model for game in games if (model := library.game_model(game, name))]


class RulesetFiles(FileHandler[RulesetDraft]):
    exports = (".pdf", ".html", ".md", ".txt", ".csv")

    def load(self, source: Source) -> RulesetDraft:
        return library.load_draft(source)

    def dump(self, value: RulesetDraft, path: Path | None) -> bytes:
        if path and value.extends and path.resolve() in library.files_of(value.extends):
            raise Refusal(_("This ruleset extends that file, and so cannot replace it."))
        return dump_draft(value, path)

    def relinked(self, value: RulesetDraft, find: Callable[[Path], Path]) -> RulesetDraft:
        base = value.extends
        return replace(value, extends=find(base), origin=None) if isinstance(base, Path) else value

    def name_of(self, value: RulesetDraft) -> str:
        return str(Wording.model_validate(value.tree.get("name", "")))

    def check(self, value: RulesetDraft) -> CheckReport:
        built = library.build_draft(value)
        ruleset = built.ruleset
        # Finding a line reads the file again, and nobody needs thousands of them.
        faults = faults_of(built)
        faults[:20] = [_with_its_line(built, fault) for fault in faults[:20]]
        facts = {"id": ruleset.id, "name": ruleset.title, "game": ruleset.game}
        return CheckReport(contents_of(ruleset), faults, facts, sorted(gaps_in(built)))

    def schema(self) -> Schema:
        names = {Unit: "UNIT_EFFECTS", Gear: "GEAR_EFFECTS", People: "PEOPLE_EFFECTS"}
        effects = {entry: _of_every_game(name) for entry, name in names.items()}
        return ruleset_schema(_of_every_game("RULES"), effects)

    def export(
        self, value: RulesetDraft, ending: str, options: Options, progress: Progress
    ) -> bytes:
        return export_built(library.build_draft(value), ending, options)


HANDLER = RulesetFiles()
