"""Tells apart things that have the same name."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count


def told_apart(names: Sequence[str], *hints: Sequence[str]) -> list[str]:
    """The names, all different: `Soldiers #1` and `Soldiers #2`.

    Each of `hints` has a text for every name, such as its folder. Equal names get the first kind
    of hint in which they all differ, in brackets, and numbers only if there is none.
    """
    places = defaultdict(list)
    for at, name in enumerate(names):
        places[name].append(at)
    result, taken = list(names), set(names)
    for name, equal in places.items():
        if len(equal) > 1:
            hinted = ([f"{name} ({h[at]})" if h[at] else name for at in equal] for h in hints)
            distinct = (
                texts
                for texts in hinted
                if len(set(texts)) == len(texts) and taken & set(texts) <= {name}
            )
            numbered = (text for n in count(1) if (text := f"{name} #{n}") not in taken)
            for at, text in zip(equal, next(distinct, numbered), strict=False):
                result[at] = text
                taken.add(text)
    return result
