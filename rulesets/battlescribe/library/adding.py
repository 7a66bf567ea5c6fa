"""Prepares adding or updating games: everything is read and checked before anything is stored."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import unquote, urlsplit

from rulesets.battlescribe.library.addresses import shown_address, zip_address
from rulesets.battlescribe.library.game_library import GameLibrary
from rulesets.battlescribe.library.stored_game import StoredGame, pack_game
from rulesets.battlescribe.library.summary import GameSummary, summarise
from rulesets.battlescribe.sources.finding import (
    find_files,
    find_files_in_zip,
    group_into_games,
    no_game_system,
)
from rulesets.battlescribe.sources.game_data import DataFile, GameData
from rulesets.battlescribe.sources.parsing import unzipped
from rulesets.files.errors import FileError
from rulesets.language import _, ngettext
from rulesets.problems import Refusal
from rulesets.progress import Progress, unwatched


@dataclass(frozen=True)
class Addition:
    """One game as it will be. `GameLibrary.store` takes its id and `packed`."""

    game: GameSummary
    packed: bytes
    #: Sentences that say what storing it does. The first is enough for a short notice.
    report: Sequence[str]


def from_paths(
    library: GameLibrary, paths: Sequence[Path], progress: Progress = unwatched
) -> list[Addition]:
    """A folder or zip with a game system replaces that game. Other files join their game."""
    files = find_files(paths, _stage(progress, 0, 0.1))
    named = set(paths)
    loose = {file for file in files if file.path in named}
    return _additions(library, files, loose, "", _stage(progress, 0.1, 1))


def from_address(
    library: GameLibrary, address: str, progress: Progress = unwatched
) -> list[Addition]:
    files = _download(address, _stage(progress, 0, 0.5))
    return _additions(library, files, (), address.strip(), _stage(progress, 0.5, 1))


def update_of(
    library: GameLibrary, game: GameSummary, progress: Progress = unwatched
) -> list[Addition]:
    """Downloads the game again. Any other game at its address is left alone."""
    if not game.address:
        message = _("{game} was not added from an address. To update it, add its newer files.")
        raise Refusal(message.format(game=game.name))
    files = _download(game.address, _stage(progress, 0, 0.5))
    files = [file for file in files if _game_id(file) == game.id]
    if all(file.system_id is not None for file in files):
        message = _("{address} no longer holds {game}.")
        raise Refusal(message.format(address=shown_address(game.address), game=game.name))
    return _additions(library, files, (), game.address, _stage(progress, 0.5, 1))


def _download(address: str, progress: Progress) -> list[DataFile]:
    from rulesets.battlescribe.library.download import download_zip  # slow to import

    target = zip_address(address)
    name = Path(unquote(urlsplit(target).path).rpartition("/")[2] or "download")
    data = download_zip(target, _stage(progress, 0, 0.9))
    return find_files_in_zip(data, name, _stage(progress, 0.9, 1))


def _stage(progress: Progress, start: float, end: float) -> Progress:
    return lambda done: progress(start + done * (end - start))


def _game_id(file: DataFile) -> str:
    return file.id if file.system_id is None else file.system_id


def _additions(
    library: GameLibrary,
    files: Sequence[DataFile],
    loose: Collection[DataFile],
    address: str,
    progress: Progress,
) -> list[Addition]:
    by_game: dict[str, list[DataFile]] = {}
    for file in files:
        by_game.setdefault(_game_id(file), []).append(file)
    additions, strays = [], list[DataFile]()
    for done, (game_id, own) in enumerate(by_game.items()):
        old = None
        with suppress(FileError):  # adding a damaged game again mends it
            old = library.stored(game_id)
        if old is None and all(file.system_id is not None for file in own):
            strays += own
            continue
        stage = _stage(progress, done / len(by_game), (done + 1) / len(by_game))
        new = _merged(old, own, loose, address, _stage(stage, 0, 0.75))
        packed = pack_game(new, _stage(stage, 0.75, 1))
        additions.append(Addition(new.summary, packed, _report(old, new)))
    if not additions:
        raise FileError(no_game_system(strays[0]), strays[0].path)
    if strays:
        note = _("Left out, since their game system is not there: {catalogues}.")
        report = [*additions[-1].report, note.format(catalogues=_names(strays))]
        additions[-1] = replace(additions[-1], report=report)
    return additions


def _merged(
    old: StoredGame | None,
    files: Sequence[DataFile],
    loose: Collection[DataFile],
    address: str,
    progress: Progress,
) -> StoredGame:
    is_whole = any(file.system_id is None and file not in loose for file in files)
    given = {(file.system_id, file.id) for file in files}
    kept = [
        file
        for file in (old.data.files if old else ())
        if (file.system_id, file.id) not in given and old and (file.id in old.loose or not is_whole)
    ]
    (game,) = group_into_games([*files, *kept])
    loose_ids = {file.id for file in kept if old and file.id in old.loose}
    loose_ids |= {file.id for file in files if file in loose or not is_whole}
    if not is_whole:
        address = old.summary.address if old else ""
    summary = replace(summarise(game, progress), address=address)
    return StoredGame(game, summary, loose_ids & game.catalogues.keys())


def _report(old: StoredGame | None, new: StoredGame) -> list[str]:
    name, count = new.summary.name, len(new.summary.catalogues)
    if old is None:
        message = ngettext(
            "Added {game}, with {count} catalogue.", "Added {game}, with {count} catalogues.", count
        )
        return [message.format(game=name, count=count)]
    before, after = (_files_by_id(game.data) for game in (old, new))
    both = [(before[key], file) for key, file in after.items() if key in before]
    changes = {
        _("New: {files}."): [file for key, file in after.items() if key not in before],
        _("Changed: {files}."): [now for was, now in both if _differs(was, now)],
        _("Now at an older revision: {files}."): [
            now for was, now in both if now.revision < was.revision
        ],
        _("Gone: {files}."): [file for key, file in before.items() if key not in after],
    }
    lines = [text.format(files=_names(files)) for text, files in changes.items() if files]
    headline = _("Updated {game}.") if lines else _("{game} is up to date.")
    return [headline.format(game=name), *lines]


def _files_by_id(game: GameData) -> dict[tuple[str | None, str], DataFile]:
    return {(file.system_id, file.id): file for file in game.files}


def _differs(old: DataFile, new: DataFile) -> bool:
    """Authors do not always raise the revision, so the content decides."""
    try:
        return old is not new and unzipped(old.read()) != unzipped(new.read())
    except (Refusal, OSError):
        return True


def _names(files: Iterable[DataFile]) -> str:
    return ", ".join(file.name for file in files)
