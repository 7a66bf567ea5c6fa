"""Finding a ruleset: built in, in a file, or carried by a document."""

import importlib
import importlib.util
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from types import ModuleType
from typing import Any

from rulesets.army.overlay import overlaid
from rulesets.army.ruleset import RULESET_FORMAT, Ruleset
from rulesets.army.ruleset_choice import CarriedRuleset, RulesetChoice
from rulesets.files.source import Source, read_source, source_of
from rulesets.language import _
from rulesets.problems import Refusal
from rulesets.values import Handwritten, fold_key

FOLDER = Path(__file__).parent
#: The game of a new document, until the user picks another.
DEFAULT_GAME = "feudal"


class MissingRuleset(Refusal):
    """The ruleset that a document names does not exist."""


class _Heading(Handwritten):
    extends: RulesetChoice | None = None


@cache
def builtin_ids() -> tuple[str, ...]:
    found = (file.parent.name for file in FOLDER.glob("*/ruleset.yaml"))
    return tuple(sorted(found, key=lambda game: (game != DEFAULT_GAME, game)))


def ruleset_for(choice: RulesetChoice, drafts: Mapping[Path, Source] | None = None) -> Ruleset:
    """`drafts` stand in for files that are being edited."""
    if isinstance(choice, Path):
        return ruleset_from(_source(choice, drafts or {}), drafts)
    return _unchanging_ruleset(choice)


@lru_cache(maxsize=32)
def _unchanging_ruleset(choice: str | CarriedRuleset) -> Ruleset:
    return ruleset_from(_source(choice, {}))


def ruleset_from(source: Source, drafts: Mapping[Path, Source] | None = None) -> Ruleset:
    return source.validate(Ruleset, _merged_tree(source, drafts or {}, ()))


@cache
def _builtin_source(game: str) -> Source:
    if game not in builtin_ids():
        message = _("There is no game “{name}”. Built in are: {known}.")
        raise MissingRuleset(message.format(name=game, known=", ".join(builtin_ids())))
    return read_source(FOLDER / game / "ruleset.yaml")


def _source(choice: RulesetChoice, drafts: Mapping[Path, Source]) -> Source:
    if isinstance(choice, CarriedRuleset):
        return source_of(choice.tree(), sealed=True)
    if isinstance(choice, str):
        return _builtin_source(choice)
    if choice in drafts:
        return drafts[choice]
    if not choice.is_file():
        raise MissingRuleset(_("The ruleset file {path} is missing.").format(path=choice))
    return read_source(choice)


def _merged_tree(
    source: Source, drafts: Mapping[Path, Source], visited: tuple[Path | None, ...]
) -> dict[str, Any]:
    source.expect(RULESET_FORMAT)
    own = {fold_key(key): value for key, value in source.data.items()}
    base = source.validate(_Heading, {"extends": own.pop("extends", None)}).extends
    if base is None:
        return own
    visited = (*visited, source.path and source.path.resolve())
    if base in visited:
        message = _("These rulesets extend each other in a loop: {path} is extended again.")
        raise source.error(message.format(path=base), "extends")
    try:
        base_source = _source(base, drafts)
    except MissingRuleset as missing:
        raise source.error(str(missing), "extends") from missing
    base_tree = _merged_tree(base_source, drafts, visited)
    if not isinstance(base, str):
        base_source.validate(Ruleset, base_tree)  # so that a fault names the file that holds it
    return overlaid({key: value for key, value in base_tree.items() if key != "name"}, own)


def game_module(ruleset: Ruleset, part: str) -> ModuleType | None:
    """A part of the game's own code, such as `battle`. `None` if the game has no such part."""
    name = f"{__package__}.{ruleset.game}.{part}"
    if ruleset.game in builtin_ids() and importlib.util.find_spec(name):
        return importlib.import_module(name)
    return None
