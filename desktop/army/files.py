"""Roster files, for the window and the command line."""

from pathlib import Path

from desktop.handling import FileHandler, Report
from rulesets.army.muster import count_models, count_points
from rulesets.army.review import review
from rulesets.army.roster import Roster, dump_roster, load_roster
from rulesets.files.source import Source
from rulesets.games.library import ruleset_for
from rulesets.values import plain_number


class RosterFiles(FileHandler[Roster]):
    def load(self, source: Source) -> Roster:
        return load_roster(source)

    def dump(self, value: Roster, path: Path | None) -> bytes:
        return dump_roster(value, path)

    def name_of(self, value: Roster) -> str:
        return value.name

    def check(self, value: Roster) -> Report:
        verdict = review(value, ruleset_for(value.ruleset))
        muster = verdict.muster
        facts = {
            "name": value.name,
            "points": plain_number(muster.points),
            "models": value.models,
            "units": {unit: tally.models for unit, tally in muster.tallies.items() if tally.models},
        }
        summary = f"{count_models(value.models)}, {count_points(muster.points)}."
        return Report(summary, verdict.problems, facts)


HANDLER = RosterFiles()
