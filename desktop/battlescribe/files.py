"""BattleScribe's roster files, for the window and the command line."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from desktop.battlescribe.games.user_games import user_games
from desktop.battlescribe.open_games import open_game
from desktop.file_handler import (
    ArmyFiles,
    CheckReport,
    Entry,
    Options,
    read_options,
    refuse_for_ending,
    split_roster_audience,
)
from rulesets.army_summary import ArmySummary
from rulesets.audience import OWNER, Audience
from rulesets.battlescribe.advice.review import review
from rulesets.battlescribe.advice.words import costs_against_limits
from rulesets.battlescribe.data.game import Game
from rulesets.battlescribe.evaluation.answers import with_answers
from rulesets.battlescribe.evaluation.evaluation import Evaluation
from rulesets.battlescribe.roster.model import Roster
from rulesets.battlescribe.roster.reading import parse_roster
from rulesets.battlescribe.roster.writing import roster_xml, roster_zip
from rulesets.battlescribe.sources.finding import read_games
from rulesets.comparison import Comparison
from rulesets.event.battlescribe_lists import judgement_of, under_terms
from rulesets.event.judgement import Judgement, Terms
from rulesets.files.source import Source
from rulesets.problems import Refusal
from rulesets.progress import Progress
from rulesets.values import Count, Handwritten

if TYPE_CHECKING:
    from desktop.sheets.typesetting import Sheet


class _EventOptions(Handwritten):
    points: Count | None = None
    data: str = ""


@dataclass(frozen=True)
class _Entry:
    roster: Roster
    game: Game | None
    terms: Terms

    def judged(self, audience: Audience) -> Judgement:
        from rulesets.secrecy import known_list

        return judgement_of(known_list(self.roster, self.game, audience).review, self.terms)

    def sheet(self, audience: Audience, options: Options) -> "Sheet":
        from desktop.sheets.battlescribe.printout import ListStyle, list_sheet
        from rulesets.secrecy import known_list

        known = known_list(self.roster, self.game, audience)
        return list_sheet(known, read_options(ListStyle, options))


def _entry(find: Callable[[str], Game | None], terms: Terms, content: Source | str) -> _Entry:
    assert isinstance(content, Source)
    roster = parse_roster(content.foreign)
    game = find(roster.game_id)
    return _Entry(under_terms(roster, game, terms), game, terms)


def _games(options: Options) -> Callable[[str], Game | None]:
    """What finds a game by its id: in the folder or zip called `data`, or among the added ones."""
    if "data" not in options:
        return cache(open_game)
    return {data.system.id: Game(data) for data in read_games(Path(str(options["data"])))}.get


def _report(roster: Roster, game: Game | None) -> CheckReport:
    judged = review(game, roster)
    evaluation, verdict = judged.evaluation, judged.verdict
    costs: dict[str, float] = {}
    for total in evaluation.totals:
        costs[total.name] = costs.get(total.name, 0) + total.value
    facts = {
        "name": roster.name,
        "game": judged.summary.game_name,
        "costs": costs,
        "unchecked": evaluation.unchecked if game else {},
    }
    remarks = [*filter(None, [judged.remark]), *(hint.message for hint in judged.hints)]
    doubt = verdict.short if verdict.legal is None else ""
    summary = f"{costs_against_limits(evaluation)}.".lstrip(".")
    return CheckReport(summary, judged.problems, facts, remarks, doubt)


class RosterFiles(ArmyFiles[Roster]):
    exports = (".pdf", ".html", ".md", ".txt", ".ros", ".rosz")

    def load(self, source: Source) -> Roster:
        return parse_roster(source.foreign)

    def dump(self, value: Roster, path: Path | None) -> bytes:
        # A game that cannot be read must not stop anyone from saving. The evaluation is a new
        # one, since this runs in the background while the window uses the shared one.
        with suppress(Refusal):
            value = with_answers(Evaluation(open_game(value.game_id), value))
        is_plain = path is not None and path.suffix.lower() == ".ros"
        return roster_xml(value) if is_plain else roster_zip(value)

    def name_of(self, value: Roster) -> str:
        return value.name

    def check(self, value: Roster) -> CheckReport:
        return self.checker({})(value)

    def checker(self, options: Options) -> Callable[[Roster], CheckReport]:
        find = _games(options)
        return lambda roster: _report(roster, find(roster.game_id))

    def list_checker(self, options: Options) -> Callable[[Source | str], CheckReport]:
        terms = Terms(points=read_options(_EventOptions, options).points, keeps_own_limit=True)
        find = _games(options)

        def check(content: Source | str) -> CheckReport:
            entry = _entry(find, terms, content)
            return _report(entry.roster, entry.game)

        return check

    def receiver(self, terms: Terms) -> Callable[[Source | str], Entry]:
        return partial(_entry, _games({}), terms)

    def summariser(self) -> Callable[[Roster], ArmySummary]:
        find = _games({})
        return lambda roster: review(find(roster.game_id), roster).summary

    def rules_version(self, value: Roster) -> Callable[[], object]:
        return partial(self.game_version, value.game_id)

    def renamed(self, value: Roster, name: str) -> Roster:
        return replace(value, name=name)

    def game_version(self, game_id: str) -> object:
        return user_games().version_of(game_id)

    def added_games(self) -> Mapping[str, str]:
        return {game.id: game.name for game in user_games().games() if not game.damage}

    def compare(
        self, before: Roster, after: Roster, audience: Audience, options: Options
    ) -> Comparison:
        from rulesets.secrecy import known_list_comparison

        find = _games(options)
        old, new = ((roster, find(roster.game_id)) for roster in (before, after))
        return known_list_comparison(old, new, audience)

    def export(self, value: Roster, ending: str, options: Options, progress: Progress) -> bytes:
        from desktop.sheets.battlescribe.exports import export_list
        from desktop.sheets.battlescribe.printout import ListStyle

        audience, rest = split_roster_audience(options, OWNER)
        chosen = {name: option for name, option in rest.items() if name != "data"}
        refuse_for_ending(() if ending == ".pdf" else chosen, ending)
        style = read_options(ListStyle, chosen)
        return export_list(value, _games(options)(value.game_id), ending, style, audience)


HANDLER = RosterFiles()
