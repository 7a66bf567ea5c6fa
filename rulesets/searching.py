"""What a search field finds."""

import unicodedata
from collections.abc import Iterable


def plain_letters(text: str) -> str:
    """The text without case and accents, so that `koln` finds Köln."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    plain = letters if letters.isascii() else (c for c in letters if not unicodedata.combining(c))
    return "".join(plain).strip()


def matches(search: str, texts: Iterable[str]) -> bool:
    """Whether each word of the search stands somewhere in the texts."""
    words = plain_letters(search).split()
    joined = plain_letters(" ".join(texts)) if words else ""
    return all(word in joined for word in words)
