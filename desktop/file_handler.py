"""What the window and the command line do with a document's file, whatever its kind."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from pydantic import BaseModel, ValidationError

from rulesets.army_summary import ArmySummary
from rulesets.audience import PUBLIC, Audience
from rulesets.comparison import Comparison
from rulesets.files.comments import with_comments_of
from rulesets.files.source import Source
from rulesets.files.validation import explain
from rulesets.language import _
from rulesets.problems import Problem, Refusal
from rulesets.progress import Progress

if TYPE_CHECKING:
    from rulesets.event.judgement import Judgement, Terms

V = TypeVar("V")
M = TypeVar("M", bound=BaseModel)

#: The options given on the command line, by name with underscores.
Options = Mapping[str, str | bool]


@dataclass(frozen=True)
class CheckReport:
    """What `heerbann check` prints."""

    #: Such as `382 models, 12,971 points`.
    summary: str
    problems: Sequence[Problem[Any]] = ()
    #: Further keys of the JSON line.
    facts: Mapping[str, Any] = field(default_factory=dict)
    #: Worth knowing, but no broken rule.
    remarks: Sequence[str] = ()
    #: Stands for “legal” if not all could be checked, and says so.
    doubt: str = ""


@dataclass(frozen=True)
class Imported(Generic[V]):
    value: V
    #: What was mended and what was left out.
    remarks: Sequence[str] = ()
    #: False if part of the input was not understood.
    complete: bool = True


class FileHandler(ABC, Generic[V]):
    """Loads, saves, checks and exports one kind, perhaps in the background. It may refuse."""

    #: The endings that `export` writes.
    exports: tuple[str, ...] = ()

    @abstractmethod
    def load(self, source: Source) -> V: ...

    @abstractmethod
    def dump(self, value: V, path: Path | None) -> bytes:
        """The file as it would stand at `path`; without one, its references are absolute."""

    def dump_commented(self, value: V, path: Path | None, written: str) -> bytes:
        """The file as its owner keeps it: with the comments of `written`, the text it came from."""
        return with_comments_of(written, self.dump(value, path))

    def relinked(self, value: V, find: Callable[[Path], Path]) -> V:
        """The value with `find(file)` in place of each file that it refers to."""
        return value

    @abstractmethod
    def name_of(self, value: V) -> str: ...

    @abstractmethod
    def check(self, value: V) -> CheckReport: ...

    def checker(self, options: Options) -> Callable[[V], CheckReport]:
        """What checks documents with these of the kind's `check_options`."""
        return self.check

    def compare(self, before: V, after: V, audience: Audience, options: Options) -> Comparison:
        raise Refusal(_("Only rosters can be compared."))

    def schema(self) -> Mapping[str, Any] | None:
        """The JSON Schema of a kind that people also write by hand."""
        return None

    def export(self, value: V, ending: str, options: Options, progress: Progress) -> bytes:
        raise Refusal(_("This kind of file cannot be exported."))

    def import_file(self, path: Path, options: Options, progress: Progress) -> Imported[V]:
        raise Refusal(_("Nothing can be imported as this kind of file."))


class Entry(Protocol):
    """A list that was handed in for an event, under the event's terms."""

    def judged(self, audience: Audience) -> "Judgement": ...

    def sheet(self, audience: Audience, options: Options) -> Any:
        """Its printout, as a `Sheet` of `desktop.sheets`."""


class ArmyFiles(FileHandler[V]):
    """A kind of army list. The library and events show all such kinds side by side.

    A function that it gives keeps the games that it has read, so one should serve many lists.
    """

    @abstractmethod
    def summariser(self) -> Callable[[V], ArmySummary]: ...

    @abstractmethod
    def rules_version(self, value: V) -> Callable[[], object]:
        """What gives another value once the list's rules have changed. It holds no list."""

    @abstractmethod
    def renamed(self, value: V, name: str) -> V: ...

    def added_games(self) -> Mapping[str, str]:
        """By id, the titles of its games that are no rulesets."""
        return {}

    def game_version(self, game_id: str) -> object:
        """A value that changes whenever this one of `added_games` does."""
        return None

    @abstractmethod
    def receiver(self, terms: "Terms") -> Callable[[Source | str], Entry]:
        """What reads a file, or a text if the kind `pastes`, for an event."""

    @abstractmethod
    def list_checker(self, options: Options) -> Callable[[Source | str], CheckReport]:
        """Like `checker`, for what `receiver` takes, and with the `event_options` too."""


def split_audience(options: Options, usual: Audience = PUBLIC) -> tuple[Audience, Options]:
    """Parts the options into the audience that they ask for, or else `usual`, and the rest."""
    rest = dict(options)
    player, gm_notes = rest.pop("player", None), bool(rest.pop("gm_notes", False))
    secrets = bool(rest.pop("secrets", False)) or gm_notes
    if player is None:
        return Audience(None, secrets, gm_notes) if secrets else usual, rest
    if secrets:
        raise Refusal(_("A player's copy cannot hold the game master's secrets or notes."))
    return Audience(str(player)), rest


def split_roster_audience(options: Options, usual: Audience) -> tuple[Audience, Options]:
    """Like `split_audience`, for a roster, whose `opponent` asks for the public version."""
    rest = dict(options)
    for_opponent = bool(rest.pop("opponent", False))
    audience, chosen = split_audience(rest, PUBLIC if for_opponent else usual)
    if for_opponent and audience.secrets:
        raise Refusal(_("The opponent's version cannot hold secrets. Give only one of the two."))
    return audience, chosen


def refuse_for_ending(options: Iterable[str], ending: str) -> None:
    """Refuses the first of these options, if there is any, as not applying to the ending."""
    for option in sorted(options):
        message = _("--{option} does not apply to a {ending} file.")
        raise Refusal(message.format(option=option.replace("_", "-"), ending=ending))


def audience_options(audience: Audience) -> Options:
    """The options that ask for this audience. The public needs none."""
    return {name: value for name, value in vars(audience).items() if value not in (None, False)}


def read_options(model: type[M], options: Options) -> M:
    try:
        return model.model_validate(options)
    except ValidationError as error:
        raise Refusal(explain(error)[0]) from error
