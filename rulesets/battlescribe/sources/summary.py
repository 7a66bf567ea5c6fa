"""What there is to say about a game without opening its data."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rulesets.battlescribe.sources.circles import LinkGraph
from rulesets.battlescribe.sources.game_data import GameData, catalogue_links, missing_links
from rulesets.progress import Progress, unwatched


@dataclass(frozen=True)
class GameSummary:
    id: str
    name: str
    revision: int = 0
    #: The names of the catalogues that are no library, by id.
    catalogues: Mapping[str, str] = field(default_factory=dict)
    #: By a catalogue's id, the names of the absent catalogues that it links to.
    missing: Mapping[str, Sequence[str]] = field(default_factory=dict)
    #: What the data uses and we do not understand, and how often.
    unsupported: Mapping[str, int] = field(default_factory=dict)
    #: Where it was downloaded from, if it was.
    address: str = ""
    is_example: bool = False
    #: Why its stored file cannot be read. Its `id` and `name` are then those of the file.
    damage: str = ""


def summarise(game: GameData, progress: Progress = unwatched) -> GameSummary:
    """Reads every file of the game, and refuses one that is damaged or whose links circle."""
    graph, links = LinkGraph(), {}
    not_understood: Counter[str] = Counter()
    for done, file in enumerate(game.files):
        progress(done / len(game.files))
        root = file.parse()
        graph.add(file, root)
        links[file.id] = catalogue_links(root)
    graph.refuse_circles()
    playable = {file.id: file.name for file in game.catalogues.values() if not file.library}
    missing = {each: sorted(missing_links(each, links.get)) for each in playable}
    return GameSummary(
        id=game.id,
        name=game.name,
        revision=game.revision,
        catalogues=playable,
        missing={each: names for each, names in missing.items() if names},
        unsupported=dict(not_understood.most_common()),
    )
