"""The words of lists and tables, in every language at once."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from functools import cache
from pathlib import Path

from rulesets.files.yaml_text import parse_yaml
from rulesets.language import current_language

#: Stands for "no gear" where saying nothing would mean the unit's usual gear.
NOTHING = "–"

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


def fold(name: str) -> str:
    """A name's form for comparing: `Großbürger` is `GROSSBUERGER`, and `_` is a space."""
    plain = unicodedata.normalize("NFKC", name).casefold().translate(_UMLAUTS)
    return re.sub(r"[\s_.'’-]+", "", plain) or plain


@cache
def _words() -> Mapping[str, Mapping[str, list[str]]]:
    return dict(parse_yaml(Path(__file__).with_name("words.yaml").read_text("utf-8")))


def word(key: str) -> str:
    return _words()[key][current_language()][0]


def spellings(key: str) -> list[str]:
    return [spelling for language in _words()[key].values() for spelling in language]


@cache
def _folded(key: str) -> frozenset[str]:
    return frozenset(map(fold, spellings(key)))


def is_word(text: str, key: str) -> bool:
    return fold(text) in _folded(key)


@cache
def any_of(key: str) -> str:
    """A regular expression that matches any of the key's words."""
    return "(?:" + "|".join(map(re.escape, spellings(key))) + ")"


@cache
def _keys() -> Mapping[str, str]:
    """The key of each word. One that is listed twice belongs to the first key."""
    return {fold(spelling): key for key in reversed([*_words()]) for spelling in spellings(key)}


def key_of(label: str, among: Collection[str]) -> str | None:
    key = _keys().get(fold(label))
    return key if key in among else None


_UNPRINTABLE = r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff]|\\(?=u\{)|^\s|\s\Z"


def escaped(text: str, also: str = "") -> str:
    """One line, in which what a line cannot hold is written like `\\u{a}`."""
    pattern = f"{_UNPRINTABLE}|[{re.escape(also)}]" if also else _UNPRINTABLE
    return re.sub(pattern, lambda sign: f"\\u{{{ord(sign[0]):x}}}", text)


def unescaped(text: str) -> str:
    return re.sub(r"\\u\{([0-9a-f]{1,3}|[0-9a-cef][0-9a-f]{3})\}", _character, text)


def _character(escape: re.Match[str]) -> str:
    return chr(int(escape[1], 16))
