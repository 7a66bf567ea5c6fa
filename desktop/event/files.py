"""Event files, for the window and the command line."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from desktop.event.results import Referee, added_games, terms_of
from desktop.event.table import player_of, tally
from desktop.file_handler import (
    CheckReport,
    FileHandler,
    Options,
    refuse_for_ending,
    split_audience,
)
from rulesets.event.judgement import Terms
from rulesets.event.model import EVENT_FORMAT, Event, dump_event, load_event
from rulesets.files.source import Source
from rulesets.games.library import ruleset_for
from rulesets.problems import Problem
from rulesets.progress import Progress


def _terms(event: Event) -> Terms:
    return terms_of(event, ruleset_for(event.ruleset) if event.ruleset else None)


class EventFiles(FileHandler[Event]):
    exports = (".pdf", ".html", ".md", ".txt", ".csv")

    def load(self, source: Source) -> Event:
        return load_event(source)

    def dump(self, value: Event, path: Path | None) -> bytes:
        return dump_event(value, path)

    def relinked(self, value: Event, find: Callable[[Path], Path]) -> Event:
        lists = [s.but(file=str(find(Path(s.file)))) if s.file else s for s in value.lists]
        ruleset = find(value.ruleset) if isinstance(value.ruleset, Path) else value.ruleset
        return value.but(ruleset=ruleset, lists=tuple(lists))

    def name_of(self, value: Event) -> str:
        return value.name

    def check(self, value: Event) -> CheckReport:
        referee = Referee(_terms(value))
        results = [referee.result_of(each.content) for each in value.lists]
        problems = [
            Problem[Event]("list", " ".join([f"{player_of(value, at)}:", *result.findings]), (at,))
            for at, result in enumerate(results)
            if not result.legal
        ]
        return CheckReport(f"{tally(results)}.", problems, {"name": value.name})

    def export(self, value: Event, ending: str, options: Options, progress: Progress) -> bytes:
        from desktop.event.printout import EventPrintout
        from desktop.sheets.typesetting import PageStyle, to_pdf

        audience, chosen = split_audience(options)
        terms = _terms(value)
        game = terms.ruleset.title if terms.ruleset else added_games().get(value.game, value.game)
        printout = EventPrintout(value, terms, game)
        if ending == ".pdf":
            return to_pdf(printout.sheet(audience, chosen, progress))
        refuse_for_ending(chosen, ending)
        return printout.table(ending, audience, PageStyle(), progress)

    def schema(self) -> Mapping[str, Any]:
        from rulesets.schemas import schema_of

        return schema_of(EVENT_FORMAT, Event)


HANDLER = EventFiles()
