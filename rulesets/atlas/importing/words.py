"""Other people's words for what a province has, from words.yaml."""

import unicodedata
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path

from rulesets.atlas.model.map import Fields, ProvinceKind
from rulesets.atlas.model.terrain import terrain_called
from rulesets.files.tables import fold_heading
from rulesets.files.text import read_text
from rulesets.files.yaml_text import parse_yaml
from rulesets.values import Frozen

Synonyms = Mapping[str, tuple[str, ...]]


class ForeignWords(Frozen):
    headings: Synonyms
    table_headings: Synonyms
    name_fields: tuple[str, ...]
    piece_fields: tuple[str, ...]
    blanks: tuple[str, ...]
    kinds: Synonyms
    terrains: Synonyms
    biomes: tuple[str, ...]


@cache
def words() -> ForeignWords:
    return ForeignWords.model_validate(
        parse_yaml(read_text(Path(__file__).with_name("words.yaml")))
    )


def key_for(word: str, synonyms: Synonyms) -> str | None:
    folded = fold_heading(word)
    fitting = (key for key, more in synonyms.items() if folded in map(fold_heading, (key, *more)))
    return next(fitting, None)


def headings_with(fields: Fields) -> Synonyms:
    """The headings of all that a province can have in this game."""
    of_game = {key: tuple(field.name.in_all_languages()) for key, field in fields.items()}
    return {**of_game, **words().headings}


@lru_cache(maxsize=256)
def kind_called(word: str) -> ProvinceKind | None:
    key = key_for(word, words().kinds)
    return None if key is None else "sea" if key == "sea" else "land"


@lru_cache(maxsize=256)
def terrain_for(word: str) -> str:
    return key_for(word, words().terrains) or terrain_called(word)


def fold_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
