"""Finding a ruleset: built in, in a file, or carried by a document."""

import importlib
import importlib.util
import json
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache, reduce
from pathlib import Path
from types import ModuleType
from typing import Any

from rulesets.army.limits import LimitOrRemoval
from rulesets.army.overlay import differences, overlaid
from rulesets.army.prices import with_prices
from rulesets.army.roster import Roster
from rulesets.army.ruleset import RULESET_FORMAT, Ruleset
from rulesets.army.ruleset_choice import CarriedRuleset, RulesetChoice
from rulesets.army.ruleset_tree import REMOVED, Tree, as_written, tidied
from rulesets.files.errors import FileError, concerning
from rulesets.files.source import Source, read_source, source_of
from rulesets.language import _
from rulesets.problems import Refusal
from rulesets.values import Handwritten, fold_key

FOLDER = Path(__file__).parent
#: The game of a new document, until the user picks another.
DEFAULT_GAME = "feudal"


class MissingRuleset(Refusal):
    """The ruleset that a document names does not exist."""


#: By path, the unsaved state of files that are being edited.
Drafts = Mapping[Path, Source]


@dataclass(frozen=True)
class Link:
    """One ruleset in a chain of `extends`."""

    source: Source
    #: What it says itself, tidied.
    tree: Tree
    extends: RulesetChoice | None


class _Heading(Handwritten):
    extends: RulesetChoice | None = None


@cache
def builtin_ids() -> tuple[str, ...]:
    found = (file.parent.name for file in FOLDER.glob("*/ruleset.yaml"))
    return tuple(sorted(found, key=lambda game: (game != DEFAULT_GAME, game)))


def ruleset_for(choice: RulesetChoice, drafts: Drafts | None = None) -> Ruleset:
    """`drafts` stand in for files that are being edited."""
    if isinstance(choice, Path):
        return ruleset_from(_source(choice, drafts or {}), drafts)
    return _unchanging_ruleset(choice)


@lru_cache(maxsize=32)
def _unchanging_ruleset(choice: str | CarriedRuleset) -> Ruleset:
    return ruleset_from(_source(choice, {}))


def ruleset_named_in(source: Source, choice: RulesetChoice, *at: str | int) -> Ruleset:
    """Like `ruleset_for`, but a fault that has no file of its own points at `source`."""
    try:
        return ruleset_for(choice)
    except Refusal as refusal:
        if isinstance(refusal, FileError) and refusal.path:
            raise
        raise source.error(str(refusal), *(at or ["ruleset"])) from refusal


def ruleset_from(source: Source, drafts: Drafts | None = None) -> Ruleset:
    return _checked(chain_of(source, drafts))[1]


def tree_for(choice: RulesetChoice, drafts: Drafts | None = None) -> Tree:
    """The ruleset with all that it extends, as one tidied tree."""
    return _checked(chain_of(_source(choice, drafts or {}), drafts))[0]


def files_of(choice: RulesetChoice, drafts: Drafts | None = None) -> Iterator[Path]:
    """The files that the ruleset is made of, up to the first that is missing or unreadable."""
    seen = set()
    with suppress(Refusal):
        while isinstance(choice, Path) and choice not in seen:
            seen.add(choice)
            yield choice
            choice = link_of(_source(choice, drafts or {})).extends or ""


def carried(choice: RulesetChoice, drafts: Drafts | None = None) -> str | CarriedRuleset:
    """The same ruleset in a form that needs no file. Only a `Path` changes."""
    if not isinstance(choice, Path):
        return choice
    chain = chain_of(_source(choice, drafts or {}), drafts)
    merged = _checked(chain)[0]
    game = next((link.extends for link in chain if isinstance(link.extends, str)), None)
    tree = merged
    if game:
        base = _builtin_link(game).tree
        own = chain[0].tree if len(chain) == 2 else differences(base, merged)
        # An entry that one file removes and the next brings back has lost its place in the base.
        if json.dumps(overlaid(base, own)) == json.dumps(merged):
            tree = {"extends": game, **own}
    return CarriedRuleset.of({"format": str(RULESET_FORMAT), **as_written(tree)})


def priced(roster: Roster) -> Roster:
    """The roster as it is saved: with today's prices, or without its ruleset the last known."""
    try:
        return with_prices(roster, ruleset_for(roster.ruleset))
    except Refusal:
        return with_prices(roster, None)


def chain_of(source: Source, drafts: Drafts | None = None) -> list[Link]:
    """`source`, then what it extends, and so on."""
    chain = [link_of(source)]
    visited = {source.path and source.path.resolve()}
    while (base := chain[-1].extends) is not None:
        if isinstance(base, Path):
            if base in visited:
                message = _("These rulesets extend each other in a loop: {path} is extended again.")
                raise chain[-1].source.error(message.format(path=base), "extends")
            visited.add(base)
        try:
            chain.append(
                _builtin_link(base)
                if isinstance(base, str)
                else link_of(_source(base, drafts or {}))
            )
        except Refusal as refusal:
            if isinstance(refusal, FileError) and refusal.path:
                raise
            raise chain[-1].source.error(str(refusal), "extends") from refusal
    return chain


def link_of(source: Source) -> Link:
    source.expect(RULESET_FORMAT)
    with concerning(source.path):
        tree = tidied(source.data)
    extends = source.validate(_Heading, {"extends": tree.pop("extends", None)}).extends
    if "id" not in tree and source.path:
        tree = {"id": source.path.name.partition(".")[0] or "homebrew", **tree}
    if isinstance(limits := tree.get("limits", []), list):
        written = next((v for k, v in source.data.items() if fold_key(k) == "limits"), None) or []
        places = [at for at, limit in enumerate(written) if limit is not None]
        tree["limits"] = [_limit(source, *pair) for pair in zip(limits, places, strict=True)]
    elif limits != REMOVED:
        source.validate(Ruleset, {"id": "limits", "limits": limits})
    return Link(source, tree, extends)


def _limit(source: Source, written: Any, at: int) -> Tree:
    return source.validate(LimitOrRemoval, written, ("limits", at)).tree()


def _checked(chain: Sequence[Link]) -> tuple[Tree, Ruleset]:
    tree = reduce(overlaid, (link.tree for link in reversed(chain)), dict[str, Any]())
    try:
        return tree, validated(chain[0].source, tree)
    except FileError:
        # Only now is it worth checking every link, so that the fault names the file that holds it.
        tree = {}
        for link in reversed(chain[1:]):
            validated(link.source, tree := overlaid(tree, link.tree))
        raise


def validated(source: Source, tree: Tree) -> Ruleset:
    """`tree` is `source` laid over all that it extends."""
    ruleset = source.validate(Ruleset, tree)
    if ruleset.game and ruleset.game not in builtin_ids():
        raise source.error(_no_such_game(ruleset.game), "game")
    return ruleset


def _no_such_game(game: str) -> str:
    message = _("There is no game “{name}”. Built in are: {known}.")
    return message.format(name=game, known=", ".join(builtin_ids()))


@cache
def _builtin_source(game: str) -> Source:
    if game not in builtin_ids():
        raise MissingRuleset(_no_such_game(game))
    return read_source(FOLDER / game / "ruleset.yaml")


@cache
def _builtin_link(game: str) -> Link:
    return link_of(_builtin_source(game))


def _source(choice: RulesetChoice, drafts: Drafts) -> Source:
    if isinstance(choice, CarriedRuleset):
        return source_of(choice.tree(), sealed=True)
    if isinstance(choice, str):
        return _builtin_source(choice)
    if choice in drafts:
        return drafts[choice]
    if not os.path.isfile(choice):  # noqa: PTH113 - Path.is_file raises for a name that is too long
        raise MissingRuleset(_("The ruleset file {path} is missing.").format(path=choice))
    return read_source(choice)


def game_module(ruleset: Ruleset, part: str) -> ModuleType | None:
    """A part of the game's own code, such as `battle`. `None` if the game has no such part."""
    name = f"{__package__}.{ruleset.game}.{part}"
    if ruleset.game in builtin_ids() and importlib.util.find_spec(name):
        return importlib.import_module(name)
    return None
