"""Founding a campaign from the options of the command line."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from desktop.file_handler import read_options
from desktop.loading import load_file
from rulesets.army.model.ruleset_choice import RulesetChoice
from rulesets.atlas.model.map import Map
from rulesets.campaign import starting_players
from rulesets.campaign.campaign import Campaign
from rulesets.campaign.founding import Founder, found
from rulesets.campaign.model.rulebook import Rulebook, has_campaigns, rulebook_for
from rulesets.dice.seeded import new_seed
from rulesets.files.errors import FileError, concerning
from rulesets.games import library
from rulesets.language import _
from rulesets.problems import Refusal
from rulesets.values import Count, Frozen, Positive


class _Wishes(Frozen):
    game: RulesetChoice | None = None
    players: Positive | None = None
    rounds: Positive | None = None
    seed: Count | None = None


def founded_on(file: Path, **options: object) -> Campaign:
    wishes = read_options(_Wishes, {k: str(v) for k, v in options.items() if v is not None})
    with concerning(file):
        document = load_file(file)[1]
    map = document.map if isinstance(document, Campaign) else document
    if not isinstance(map, Map):
        raise FileError(_("“{name}” holds no map.").format(name=file.name))
    games = (id for id in library.builtin_ids() if has_campaigns(library.ruleset_for(id), library))
    book = rulebook_for(wishes.game or next(games), None, library)
    seed = new_seed() if wishes.seed is None else wishes.seed
    values = {"last_round": wishes.rounds} if wishes.rounds else {}
    founders = _founders(book, map, wishes.players, seed)
    return found(starting_players.usual_name(map), book, map, founders, values, wishes.seed)


def _founders(book: Rulebook, map: Map, count: int | None, seed: int) -> Sequence[Founder]:
    """The map's realms if there are enough of them, and else newly dealt lands."""
    realms = starting_players.owners_of(map)[: count or starting_players.MOST_ADOPTED]
    realms = starting_players.homes_for(book, realms, seed)
    count, game = count or len(realms) or starting_players.USUAL_PLAYERS, book.game
    if len(realms) == count:
        most = game.starting_lands if game.starting_lands_fixed else None
        return [replace(realm, lands=realm.lands[:most]) for realm in realms]
    land = sum(province.kind == "land" for province in map.provinces.values())
    if count > land:
        raise Refusal(_("There are more players than land provinces."))
    while len(realms) < count:
        realms = starting_players.joined(realms)
    size = game.starting_lands
    size = size if game.starting_lands_fixed else min(size, land // count)
    return starting_players.dealt(realms, map, size, seed)
