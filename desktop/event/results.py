"""Reads and judges an event's lists, whatever their kind. It needs no Qt."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from desktop.file_handler import Entry
from desktop.kinds import army_kinds
from desktop.loading import army_files, read_list_file
from rulesets.army.model.ruleset import Ruleset
from rulesets.audience import OWNER, Audience
from rulesets.event.judgement import Judgement, Terms
from rulesets.event.model import Event, Submission
from rulesets.event.pasted import submissions_in
from rulesets.files.errors import FileError, concerning
from rulesets.files.source import Source
from rulesets.files.text import read_text
from rulesets.language import _
from rulesets.problems import Refusal


@dataclass(frozen=True)
class Result:
    """What became of one list, as one audience may know it."""

    entry: Entry | None = None
    judgement: Judgement | None = None
    #: Why it could not be read.
    cause: str = ""

    @property
    def legal(self) -> bool | None:
        return self.judgement.legal if self.judgement else None

    @property
    def army(self) -> str:
        return self.judgement.summary.name if self.judgement else ""

    @property
    def points(self) -> float | None:
        return self.judgement.summary.points if self.judgement else None

    @property
    def verdict(self) -> str:
        return self.judgement.verdict if self.judgement else _("Cannot be read")

    @property
    def findings(self) -> list[str]:
        return self.judgement.findings if self.judgement else [*filter(None, [self.cause])]


def added_games() -> dict[str, str]:
    games = (army_files(kind).added_games() for kind in army_kinds())
    return {key: title for each in games for key, title in each.items()}


def terms_of(event: Event, ruleset: Ruleset | None) -> Terms:
    if not (event.game or ruleset):
        raise Refusal(_("Choose the event's game."))
    ruleset = None if event.game else ruleset
    return Terms(ruleset=ruleset, game_id=event.game, points=event.points_limit)


class Referee:
    """Judges lists by the same terms, and reads each game only once."""

    def __init__(self, terms: Terms) -> None:
        self._receiver = cache(lambda kind: army_files(kind).receiver(terms))

    def result_of(self, content: Path | str, audience: Audience = OWNER) -> Result:
        path = content if isinstance(content, Path) else None
        try:
            with concerning(path):
                entry = self._entry(content)
                return Result(entry, entry.judged(audience))
        except FileError as error:
            # The cause may quote the list.
            shown = FileError(error.cause, line=error.line) if error.path == path else error
            return Result(cause=str(shown) if audience.secrets else "")

    def _entry(self, content: Path | str) -> Entry:
        read: Source | str
        if isinstance(content, Path):
            kind, read = read_list_file(content)
        else:
            kind, read = next(kind for kind in army_kinds() if kind.pastes), content
        if kind is None:
            raise Refusal(_("This is not an army list."))
        return self._receiver(kind)(read)


def submissions_of(path: Path) -> list[Submission]:
    """The lists in a folder or a file. The player is named like the file, unless it names one."""
    if path.is_dir():
        endings = tuple(e for kind in army_kinds() for e in (*kind.suffixes, *kind.imports))
        with concerning(path):
            files = sorted(file for file in path.iterdir() if file.name.lower().endswith(endings))
        shown = (file for file in files if file.is_file() and not file.name.startswith("."))
        return [submission for file in shown for submission in submissions_of(file)]
    player = min((kind.stem_of(path) for kind in army_kinds()), key=len)
    if any(path.suffix.lower() in kind.imports for kind in army_kinds()):
        with suppress(Refusal):  # its row will name the cause
            lists = submissions_in(read_text(path))
            if len(lists) > 1:
                return [each.but(player=each.player or player) for each in lists]
            player = next((each.player for each in lists if each.player), player)
    return [Submission(player=player, file=str(path.absolute()))]
