"""`soldier: 12` is short for a name, but whoever types it means a price."""

import re
from collections.abc import Mapping
from typing import Any

from rulesets.army.model.ruleset_tree import Place
from rulesets.files.source import Source
from rulesets.language import _
from rulesets.values import fold_key

#: By section, the key that a number was most likely meant for.
_MEANT = {"units": "points", "gear": "points", "gear_groups": "most", "ranks": "contingent"}
_NUMBER = re.compile(r"[+-]?\d[\d\s.,'’]*(\s*(p|pts?|pkt|points?|punkte?)\.?)?", re.IGNORECASE)


def refuse_bare_numbers(source: Source) -> None:
    _refuse_in(source, source.data, ())


def _items(written: Any) -> Mapping[str, Any]:
    return written if isinstance(written, Mapping) else {}


def _refuse_in(source: Source, written: Any, place: Place) -> None:
    for section, entries in _items(written).items():
        kind = fold_key(section)
        for key, entry in _items(entries).items():
            at = (*place, section, key)
            if kind == "peoples":
                _refuse_in(source, entry, at)
            elif kind in _MEANT and isinstance(entry, str) and _NUMBER.fullmatch(entry.strip()):
                message = _("A number alone does not say what it is. Write it as {example}.")
                raise source.error(message.format(example=f"{key}: {{{_MEANT[kind]}: …}}"), *at)
