"""An added game on disk: one zip of its files and an index, so that it is replaced in one step."""

import io
import json
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from functools import cache, partial
from importlib import metadata
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from rulesets.battlescribe.library.summary import GameSummary
from rulesets.battlescribe.sources.game_data import DataFile, GameData
from rulesets.battlescribe.sources.limits import GAME_BYTES
from rulesets.battlescribe.sources.parsing import unzipped
from rulesets.files.archive import reporting_damage
from rulesets.files.errors import FileError, concerning
from rulesets.language import _
from rulesets.progress import Progress

_FORMAT = "heerbann-game/1"
_INDEX = "index.json"


@dataclass(frozen=True)
class StoredGame:
    data: GameData
    summary: GameSummary
    #: The ids of the catalogues that were added on their own, and outlast an update.
    loose: Collection[str] = ()


@cache
def _program_version() -> str:
    return metadata.version("heerbann")


def pack_game(game: StoredGame, progress: Progress) -> bytes:
    """The bytes of the stored file. Its parts are numbered: no id or name becomes a path."""
    buffer, files, total = io.BytesIO(), game.data.files, 0
    with ZipFile(buffer, "w", ZIP_DEFLATED, compresslevel=3) as archive:
        for number, file in enumerate(files):
            progress(number / len(files))
            with concerning(file.path):
                data = unzipped(file.read())
            total += len(data)
            GAME_BYTES.enforce(total)
            archive.writestr(str(number), data)
        index = {
            "format": _FORMAT,
            "summarised_by": _program_version(),
            "summary": asdict(game.summary),
            "loose": sorted(game.loose),
            "files": [[f.id, f.name, f.revision, f.library, f.path.name] for f in files],
        }
        archive.writestr(_INDEX, json.dumps(index))
    return buffer.getvalue()


def read_summary(path: Path) -> tuple[GameSummary, bool]:
    """A stored game's summary, and whether this version of the program made it."""
    with concerning(path), path.open("rb") as file, _reading(), ZipFile(file) as archive:
        index = json.loads(archive.read(_INDEX))
        _check_format(index["format"])
        return GameSummary(**index["summary"]), index["summarised_by"] == _program_version()


def read_stored_game(path: Path) -> StoredGame:
    """Holds the packed file in memory, so an update can neither be blocked by it nor change it."""
    with concerning(path):
        packed = path.read_bytes()
        with _reading():
            archive = ZipFile(io.BytesIO(packed))
            index = json.loads(archive.read(_INDEX))
            _check_format(index["format"])
            summary = GameSummary(**index["summary"])
            system, *catalogues = (
                DataFile(
                    id=identifier,
                    name=name,
                    revision=revision,
                    library=library,
                    system_id=summary.id if number else None,
                    path=path / file_name,
                    read=partial(_read_part, archive, str(number)),
                )
                for number, (identifier, name, revision, library, file_name) in enumerate(
                    index["files"]
                )
            )
            return StoredGame(GameData(system, catalogues), summary, frozenset(index["loose"]))


def _check_format(name: str) -> None:
    if name != _FORMAT:
        raise FileError(_("A newer version of Heerbann has stored this game. Add it again."))


def _read_part(archive: ZipFile, name: str) -> bytes:
    with _reading():
        return archive.read(name)


@contextmanager
def _reading() -> Iterator[None]:
    with reporting_damage():
        try:
            yield
        except (KeyError, TypeError) as error:
            raise ValueError from error
