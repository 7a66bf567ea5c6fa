"""The user's language: messages, plurals, numbers and lists."""

import gettext
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from fractions import Fraction
from functools import lru_cache

import resources

LANGUAGES = {"en": "English", "de": "Deutsch"}

_users: tuple[str, gettext.NullTranslations] = "en", gettext.NullTranslations()
_spoken = ContextVar[tuple[str, gettext.NullTranslations]]("spoken")


def _load(language: str) -> gettext.NullTranslations:
    folder = resources.FOLDER / "translations"
    return gettext.translation("heerbann", folder, [language], fallback=True)


def use_language(language: str) -> None:
    global _users
    _users = language, _load(language)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Words texts in this language for a while, in the calling thread only."""
    token = _spoken.set((language, _load(language)))
    try:
        yield
    finally:
        _spoken.reset(token)


def current_language() -> str:
    return _spoken.get(_users)[0]


def _(message: str) -> str:
    return _spoken.get(_users)[1].gettext(message)


def in_all_languages(message: str) -> set[str]:
    return {_load(language).gettext(message) for language in LANGUAGES}


def ngettext(singular: str, plural: str, count: int) -> str:
    return _spoken.get(_users)[1].ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    return _spoken.get(_users)[1].pgettext(context, message)


def N_(message: str) -> str:
    """Mark a message in a constant for translation. Pass it through `_` when it is shown."""
    return message


def format_number(value: float | Fraction, decimals: int | None = None) -> str:
    """A number as `2,340` or `2.340`; with exactly `decimals` places, or up to two."""
    return _format_number(value, decimals, current_language())


@lru_cache(maxsize=4096)
def _format_number(value: float | Fraction, decimals: int | None, language: str) -> str:
    from babel.numbers import format_decimal

    places = ".##" if decimals is None else f".{'0' * decimals}".rstrip(".")
    number = value if isinstance(value, int) else float(value)
    return format_decimal(number, f"#,##0{places}", locale=language)


def signed(points: float | Fraction) -> str:
    return ("+" if points > 0 else "−" if points else "±") + format_number(abs(Fraction(points)))


def format_share(share: Fraction) -> str:
    """A share as `25 %` or `0.5 %` where that is exact, else as `1/3`."""
    is_exact = (share * 1000).denominator == 1
    return f"{format_number(share * 100)}\u00a0%" if is_exact else str(share)


def format_list(items: Iterable[str], *, either: bool = False) -> str:
    """Joins items as `a, b and c`, or as `a, b or c`."""
    *others, last = [*items] or [""]
    if not others:
        return last
    pattern = _("{others} or {last}") if either else _("{others} and {last}")
    return pattern.format(others=", ".join(others), last=last)
