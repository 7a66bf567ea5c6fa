"""What there is to say about a game without opening its data."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter

from rulesets.battlescribe.data.circles import refuse_circles
from rulesets.battlescribe.data.definitions import Document, Index
from rulesets.battlescribe.data.game import Game
from rulesets.battlescribe.data.vocabulary import unsupported
from rulesets.battlescribe.sources.game_data import (
    GameData,
    MissingCatalogues,
    catalogue_links,
    missing_links,
)
from rulesets.files.errors import concerning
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
    with concerning(game.system.path):
        system = Document(game.system.parse())
        refuse_circles(Index([system]), {})
    ids, links, doubtful = set(system.ids), {}, [game.system]
    for done, file in enumerate(game.catalogues.values()):  # one at a time, to spare memory
        progress(done / len(game.catalogues))
        catalogue = Document(file.parse())
        with concerning(file.path):
            refuse_circles(Index([catalogue, system]), {})
        ids |= catalogue.ids
        links[file.id] = catalogue_links(catalogue.root)
        if unsupported(catalogue.root, ids):  # an unknown word may be an id of a later file
            doubtful.append(file)
    _refuse_circles_between(game, links, progress)
    not_understood: Counter[str] = Counter()
    for file in doubtful:
        progress(1)
        not_understood += unsupported(file.parse(), ids)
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


def _refuse_circles_between(
    game: GameData, links: Mapping[str, Mapping[str, str]], progress: Progress
) -> None:
    """Catalogues may import each other. Only then can their entries form a circle together."""
    with suppress(CycleError):
        TopologicalSorter(links).prepare()
        return
    whole = Game(GameData(game.system, game.catalogues.values()))  # its parsed files are let go
    for file in game.catalogues.values():
        progress(1)
        with concerning(file.path), suppress(MissingCatalogues):
            whole.catalogue(file.id)
