"""An event as its organiser keeps it: the game, the points, and what was handed in."""

from collections.abc import Collection, Iterable
from pathlib import Path

from rulesets.army.model.ruleset_choice import RulesetChoice
from rulesets.files.references import FileReference
from rulesets.files.source import Format, Source, tree_of, yaml_bytes
from rulesets.values import Count, Handwritten

EVENT_FORMAT = Format("heerbann-event", 1)


class Submission(Handwritten):
    """One list: a file, which is only ever read, or else the text that was pasted."""

    player: str = ""
    file: FileReference | None = None
    text: str = ""

    @property
    def content(self) -> Path | str:
        return Path(self.file) if self.file else self.text


class Event(Handwritten):
    name: str = ""
    ruleset: RulesetChoice | None = None
    #: The id of a BattleScribe game, which is played in place of `ruleset`.
    game: str = ""
    points_limit: Count | None = None
    lists: tuple[Submission, ...] = ()


def with_lists(event: Event, handed_in: Iterable[Submission]) -> Event:
    """The event with these lists too. A file that it has already is not added again."""
    lists, files = list(event.lists), {each.file for each in event.lists}
    for submission in handed_in:
        if not submission.file or submission.file not in files:
            lists.append(submission)
            files.add(submission.file)
    return event.but(lists=tuple(lists))


def without_lists(event: Event, positions: Collection[int]) -> Event:
    return event.but(lists=tuple(s for at, s in enumerate(event.lists) if at not in positions))


def with_player(event: Event, position: int, player: str) -> Event:
    lists = list(event.lists)
    lists[position] = lists[position].but(player=player)
    return event.but(lists=tuple(lists))


def load_event(source: Source) -> Event:
    return source.read_as(EVENT_FORMAT, Event)


def dump_event(event: Event, path: Path | None = None) -> bytes:
    return yaml_bytes(tree_of(EVENT_FORMAT, event, path))
