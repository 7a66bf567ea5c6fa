"""BattleScribe's roster files, for the window and the command line."""

from contextlib import suppress
from pathlib import Path

from desktop.battlescribe.open_games import open_game
from desktop.file_handler import CheckReport, FileHandler
from rulesets.battlescribe.evaluation.answers import with_answers
from rulesets.battlescribe.evaluation.evaluation import Evaluation
from rulesets.battlescribe.roster.model import Roster
from rulesets.battlescribe.roster.reading import parse_roster
from rulesets.battlescribe.roster.writing import roster_xml, roster_zip
from rulesets.files.source import Source
from rulesets.problems import Refusal


class RosterFiles(FileHandler[Roster]):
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
        raise NotImplementedError


HANDLER = RosterFiles()
