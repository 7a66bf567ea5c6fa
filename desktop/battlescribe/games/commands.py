"""`heerbann games add`, `list`, `update` and `remove`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from desktop.command_output import progress_bar, say
from rulesets.language import _, ngettext
from rulesets.problems import Refusal

if TYPE_CHECKING:
    from rulesets.battlescribe.library.adding import Addition
    from rulesets.battlescribe.library.game_library import GameLibrary
    from rulesets.battlescribe.library.summary import GameSummary

GameId = Annotated[str, typer.Argument(metavar="ID", hidden=True)]


def _library() -> "GameLibrary":
    from desktop.battlescribe.games.user_games import user_games

    return user_games()


def add(sources: Annotated[list[str], typer.Argument(metavar="PATH_OR_URL…", hidden=True)]) -> None:
    from rulesets.battlescribe.library.adding import from_address, from_paths
    from rulesets.battlescribe.library.addresses import is_address

    has_address = any(is_address(text) and not _is_on_disk(text) for text in sources)
    if (has_address and len(sources) > 1) or not all(sources):
        raise Refusal(_("Give one address, or any number of files and folders."))
    with progress_bar(_("Adding the game…")) as progress:
        if has_address:
            additions = from_address(_library(), sources[0], progress)
        else:
            additions = from_paths(_library(), [Path(text) for text in sources], progress)
    _store(additions)


def _is_on_disk(text: str) -> bool:
    return "://" not in text and Path(text).exists()


def update(game: GameId) -> None:
    from rulesets.battlescribe.library.adding import update_of

    with progress_bar(_("Updating the game…")) as progress:
        additions = update_of(_library(), _library().find(game), progress)
    _store(additions)


def _store(additions: "list[Addition]") -> None:
    from desktop.battlescribe.games.wording import remarks_on

    for addition in additions:
        _library().store(addition.game.id, addition.packed)
    for addition in additions:
        say("\n  - ".join([*addition.report, *remarks_on(addition.game)]))


def list_(
    as_json: Annotated[
        bool, typer.Option("--json", help=_("Print one JSON object for each game."))
    ] = False,
) -> None:
    games = _library().added()
    for game in games:
        say(_as_json(game) if as_json else _as_text(game))
    if not games and not as_json:
        say(_("You have added no game yet. Add one with: heerbann games add PATH_OR_URL"))


def _as_json(game: "GameSummary") -> str:
    from rulesets.battlescribe.library.addresses import shown_address

    facts = {
        "id": game.id,
        "name": game.name,
        "revision": game.revision,
        "catalogues": list(game.catalogues.values()),
        "missing": {game.catalogues[each]: names for each, names in game.missing.items()},
        "unsupported": game.unsupported,
        "address": shown_address(game.address) or None,
    }
    return json.dumps(facts | ({"error": game.damage} if game.damage else {}))


def _as_text(game: "GameSummary") -> str:
    from desktop.battlescribe.games.wording import origin_of, remarks_on

    headline = ngettext(
        "{id}: {game}, revision {revision}, {count} catalogue",
        "{id}: {game}, revision {revision}, {count} catalogues",
        len(game.catalogues),
    ).format(id=game.id, game=game.name, revision=game.revision, count=len(game.catalogues))
    origin = [origin_of(game)] if game.address else []
    return "\n  - ".join([game.id if game.damage else headline, *origin, *remarks_on(game)])


def remove(game: GameId) -> None:
    found = _library().find(game)
    _library().remove(found)
    say(_("Removed {game}.").format(game=found.name))


COMMANDS = {
    "games": (
        {
            "add": (add, _("Add a game from files, a folder, a zip or an address.")),
            "list": (list_, _("List the games that you have added.")),
            "update": (update, _("Download a game again from its address.")),
            "remove": (remove, _("Remove a game. Its rosters stay.")),
        },
        _("Add, list, update and remove games of BattleScribe and New Recruit."),
    )
}
