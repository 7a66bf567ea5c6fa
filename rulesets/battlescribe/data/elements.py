"""Reads the values and lists of an XML element."""

import math
from collections.abc import Sequence
from functools import cache
from xml.etree.ElementTree import Element

#: Numbers are kept within this, so that no sum or product of them overflows.
LARGEST = 1e15


def flag(element: Element, name: str, default: bool = False) -> bool:
    value = element.get(name)
    return default if value is None else value != "false" and is_true(value)


def is_true(text: str) -> bool:
    return text.strip().lower() in ("true", "1")


def as_number(text: str | None) -> float | None:
    """The finite number that a text spells, if any."""
    try:
        value = float(text) if text else math.nan
    except ValueError:
        return None
    return bounded(value) if math.isfinite(value) else None


def number(element: Element, name: str, default: float = 0.0) -> float:
    value = as_number(element.get(name))
    return default if value is None else value


def bounded(value: float) -> float:
    return max(-LARGEST, min(LARGEST, value))


def tidy(value: float) -> float:
    """Drops the noise of binary fractions, so that three tenths are 0.3."""
    return round(value, 9) + 0.0


def number_text(value: float) -> str:
    """A number as the files spell it: `3`, `0.5`."""
    return f"{tidy(value):.9f}".rstrip("0").rstrip(".")


def items(element: Element, list_tag: str) -> Sequence[Element]:
    """What one of the element's lists holds, such as its `costs`."""
    holders = element.findall(list_tag)
    if not holders:
        return ()
    tag = item_tag(list_tag)
    return [item for holder in holders for item in holder.findall(tag)]


@cache
def item_tag(list_tag: str) -> str:
    """The tag of a list's items: `selectionEntry` for `sharedSelectionEntries`."""
    name = list_tag.removeprefix("shared")
    name = name[0].lower() + name[1:]
    return name[:-3] + "y" if name.endswith("ies") else name[:-1]


def text_of(element: Element, name: str) -> str:
    """A text that XML holds in a child, and JSON at times in an attribute."""
    return element.findtext(name) or element.get(name) or ""
