"""What the ids in a game's own data stand for, so that the editor can show names for them."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from rulesets.army.model.ruleset import Ruleset
from rulesets.army.model.ruleset_tree import value_at
from rulesets.homebrew.draft import BuiltRuleset
from rulesets.homebrew.grids.shapes import is_wording
from rulesets.language import _
from rulesets.values import Wording

Names = Mapping[str, str | Wording]


def categories_of(ruleset: Ruleset) -> dict[str, str]:
    used = (category for unit in ruleset.units.values() for category in unit.categories)
    keys = (*ruleset.categories, *used, *sorted(ruleset.granted_categories))
    return {key: ruleset.category_name(key) for key in dict.fromkeys(keys)}


def vocabulary_for(built: BuiltRuleset, ids: Iterable[str]) -> Names:
    """The smallest list of names that knows the most of these ids, and at least half of them.

    A game's models only say "an id". That `{earth: 1}` speaks of elements shows in the data.
    """
    wanted = {id.lower() for id in ids}
    best = max(_vocabularies(built), key=lambda names: (len(wanted & names.keys()), -len(names)))
    return best if wanted and len(wanted & best.keys()) * 2 >= len(wanted) else {}


def _vocabularies(built: BuiltRuleset) -> Iterator[Names]:
    ruleset = built.ruleset
    for entries in (ruleset.units, ruleset.stats, ruleset.province_fields):
        yield {key: entry.name for key, entry in entries.items()}
    yield categories_of(ruleset)
    yield {k: rank.name for people in ruleset.peoples.values() for k, rank in people.ranks.items()}
    yield from (stat.words for stat in ruleset.stats.values())
    yield {word: _(title) for word, title in built.game_words().items()}
    yield from _named_tables(built.tree.get("rules"))


def _named_tables(part: Any) -> Iterator[Names]:
    """The named lists in the game's rules, such as the elements or the conditions."""
    if not isinstance(part, Mapping):
        return
    names = {key: value_at(entry, ["name"]) or entry for key, entry in part.items()}
    if any(map(is_wording, names.values())) and "name" not in part:
        yield {key: _as_name(name) or key for key, name in names.items()}
    for item in part.values():
        yield from _named_tables(item)


def _as_name(written: Any) -> Wording | None:
    is_name = isinstance(written, str) or is_wording(written)
    return Wording.model_validate(written) if is_name else None
