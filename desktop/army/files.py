"""Roster files, for the window and the command line."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from desktop.file_handler import (
    ArmyFiles,
    CheckReport,
    Entry,
    Imported,
    Options,
    read_options,
    refuse_for_ending,
    split_roster_audience,
)
from rulesets.army.checking.review import Review, review
from rulesets.army.checking.whole_army import brought_verdict
from rulesets.army.model.muster import count_models, count_points
from rulesets.army.model.prices import price_remarks
from rulesets.army.model.roster import ROSTER_FORMAT, Roster, dump_roster, load_roster
from rulesets.army.model.ruleset import Ruleset
from rulesets.army.model.ruleset_choice import RulesetChoice
from rulesets.army_summary import ArmySummary
from rulesets.audience import OWNER, PUBLIC, Audience
from rulesets.comparison import Comparison
from rulesets.event.judgement import Terms
from rulesets.files.source import Source
from rulesets.files.stamps import stamp_of
from rulesets.files.text import read_text
from rulesets.games.library import army_game_ids, files_of, priced, ruleset_for, ruleset_named_in
from rulesets.language import _
from rulesets.progress import Progress
from rulesets.values import Count, Handwritten, plain_number

#: The formats, each with the options of style that apply to it.
_OPTIONS: Mapping[str, set[str]] = {
    ".pdf": {"appendix", "layout", "columns", "paper", "ink_saving"},
    **{ending: {"appendix"} for ending in (".html", ".md")},
    **{ending: set() for ending in (".txt", ".csv", ".bbcode", ".code")},
}
#: These are made for others, and the rest for the player.
_FOR_SENDING = (".bbcode", ".code")


class _ImportOptions(Handwritten):
    ruleset: RulesetChoice | None = None


class _EventOptions(_ImportOptions):
    points: Count | None = None


def games_for(choice: RulesetChoice | None) -> dict[RulesetChoice, Ruleset]:
    """What a list may be read with: the chosen ruleset, else every built-in one."""
    return {game: ruleset_for(game) for game in ([choice] if choice else army_game_ids())}


class RosterFiles(ArmyFiles[Roster]):
    exports = tuple(_OPTIONS)

    def load(self, source: Source) -> Roster:
        roster = load_roster(source)
        # A roster whose ruleset file is missing still opens, so that the user can point to it.
        if not isinstance(roster.ruleset, Path):
            ruleset_named_in(source, roster.ruleset)
        return roster

    def dump(self, value: Roster, path: Path | None) -> bytes:
        return dump_roster(priced(value), path)

    def relinked(self, value: Roster, find: Callable[[Path], Path]) -> Roster:
        return value.but(ruleset=find(value.ruleset)) if isinstance(value.ruleset, Path) else value

    def name_of(self, value: Roster) -> str:
        return value.name

    def check(self, value: Roster) -> CheckReport:
        return self._report(review(value, ruleset_for(value.ruleset)))

    def _report(self, verdict: Review) -> CheckReport:
        muster = verdict.muster
        value = muster.roster
        facts = {
            "name": value.name,
            "points": plain_number(muster.points),
            "models": value.models,
            "units": {unit: tally.models for unit, tally in muster.tallies.items() if tally.models},
        }
        summary = f"{count_models(value.models)}, {count_points(muster.points)}."
        remarks = [*price_remarks(value, muster.ruleset)]
        if brought_verdict(value, muster.ruleset):
            remarks.append(_("This is the sender's verdict on the whole army, with its secrets."))
        return CheckReport(summary, verdict.problems, facts, remarks)

    def list_checker(self, options: Options) -> Callable[[Source | str], CheckReport]:
        from desktop.army.submissions import read_handed_in
        from rulesets.event.our_lists import judge

        given = read_options(_EventOptions, options)
        ruleset = ruleset_for(given.ruleset) if given.ruleset else None
        terms = Terms(ruleset=ruleset, points=given.points, keeps_own_limit=True)

        def check(content: Source | str) -> CheckReport:
            judged, verdict = judge(read_handed_in(content, terms), terms, OWNER)
            report = self._report(verdict)
            remarks = [*judged.doubts, *judged.remarks, *report.remarks]
            doubt = judged.verdict if judged.legal is None else ""
            return replace(report, problems=judged.problems, remarks=remarks, doubt=doubt)

        return check

    def receiver(self, terms: Terms) -> Callable[[Source | str], Entry]:
        from desktop.army.submissions import OurEntry, read_handed_in

        return lambda content: OurEntry(read_handed_in(content, terms), terms)

    def summariser(self) -> Callable[[Roster], ArmySummary]:
        find = cache(ruleset_for)
        return lambda roster: review(roster, find(roster.ruleset)).summary

    def rules_version(self, value: Roster) -> Callable[[], object]:
        files = list(files_of(value.ruleset))
        return lambda: list(map(stamp_of, files))

    def renamed(self, value: Roster, name: str) -> Roster:
        return value.but(name=name)

    def compare(
        self, before: Roster, after: Roster, audience: Audience, options: Options
    ) -> Comparison:
        from rulesets.secrecy import known_comparison

        old, new = ((roster, ruleset_for(roster.ruleset)) for roster in (before, after))
        return known_comparison(old, new, audience)

    def schema(self) -> Mapping[str, Any]:
        from rulesets.schemas import schema_of

        schema = schema_of(ROSTER_FORMAT, Roster)
        schema["properties"]["ruleset"]["examples"] = army_game_ids()
        return schema

    def export(self, value: Roster, ending: str, options: Options, progress: Progress) -> bytes:
        from desktop.sheets.roster.exports import export_roster
        from desktop.sheets.roster.printout import RosterStyle

        usual = PUBLIC if ending in _FOR_SENDING else OWNER
        audience, chosen = split_roster_audience(options, usual)
        style = read_options(RosterStyle, chosen)
        refuse_for_ending(style.model_fields_set - _OPTIONS[ending], ending)
        return export_roster(value, ruleset_for(value.ruleset), ending, style, audience)

    def import_file(self, path: Path, options: Options, progress: Progress) -> Imported[Roster]:
        from rulesets.army.exchange.reading import read_roster

        games = games_for(read_options(_ImportOptions, options).ruleset)
        imported = read_roster(read_text(path), games, path)
        remarks = [*map(str, imported.doubts), *imported.remarks]
        return Imported(imported.roster, remarks, complete=not imported.doubts)


HANDLER = RosterFiles()
