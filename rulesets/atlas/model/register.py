"""An immutable mapping by id whose changed copies cost the same at any size."""

from collections.abc import ItemsView, Iterable, Iterator, Mapping, ValuesView
from itertools import chain, compress
from operator import is_not, itemgetter
from typing import Any, TypeVar, overload

V = TypeVar("V")
T = TypeVar("T")

_PAGES = 512
_RUN = 16
_NO_PAGE: Mapping[int, Any] = {}


def _page_of(id: int) -> int:
    return id // _RUN % _PAGES


class Register(Mapping[int, V]):
    """Entries in the order of their ids, in pages. A copy shares all pages that it leaves alone."""

    __slots__ = ("_pages", "_size")

    def __init__(self, entries: Mapping[int, V] | None = None) -> None:
        #: By their numbers. None is empty, so that a small register is quick to make and to read.
        self._pages: dict[int, dict[int, V]] = {}
        self._size = len(entries or ())
        for id, entry in (entries or {}).items():
            self._pages.setdefault(_page_of(id), {})[id] = entry

    def __getitem__(self, id: int) -> V:
        if not isinstance(id, int):
            raise KeyError(id)
        page: Mapping[int, V] = self._pages.get(_page_of(id), _NO_PAGE)
        return page[id]

    @overload
    def get(self, id: int, /) -> V | None: ...
    @overload
    def get(self, id: int, /, default: V | T) -> V | T: ...
    def get(self, id: int, /, default: object = None) -> object:
        if not isinstance(id, int):
            return default
        return self._pages.get(_page_of(id), _NO_PAGE).get(id, default)

    def __contains__(self, id: object) -> bool:
        return isinstance(id, int) and id in self._pages.get(_page_of(id), _NO_PAGE)

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[int]:
        return iter(sorted(chain.from_iterable(self._pages.values())))

    def _in_order(self) -> dict[int, V]:
        entries = chain.from_iterable(map(dict.items, self._pages.values()))
        return dict(sorted(entries, key=itemgetter(0)))

    def items(self) -> ItemsView[int, V]:
        return self._in_order().items()

    def values(self) -> ValuesView[V]:
        return self._in_order().values()

    def value_set(self) -> set[V]:
        """The values that occur, without the cost of putting them in order."""
        return set(chain.from_iterable(map(dict.values, self._pages.values())))

    def __eq__(self, other: object) -> bool:
        return self._pages == other._pages if isinstance(other, Register) else NotImplemented

    def __repr__(self) -> str:
        return f"Register({self._in_order()!r})"

    def changed(self, put: Mapping[int, V], remove: Iterable[int] = ()) -> "Register[V]":
        remove = [id for id in remove if id in self]
        copy: Register[V] = Register.__new__(Register)
        pages = copy._pages = self._pages.copy()
        touched = {_page_of(id) for id in chain(put, remove)}
        for page in touched:
            pages[page] = dict(pages.get(page, _NO_PAGE))
        for id in remove:
            pages[_page_of(id)].pop(id, None)
        for id, entry in put.items():
            pages[_page_of(id)][id] = entry
        copy._size = self._size
        for page in touched:
            copy._size += len(pages[page]) - len(self._pages.get(page, _NO_PAGE))
            if not pages[page]:
                del pages[page]
        return copy

    def differences(self, other: "Register[V]") -> set[int]:
        """The ids whose entry is not the same object in both, or is in one only."""
        found: set[int] = set()
        pages = self._pages
        for page in other._pages.keys() - pages.keys():
            found.update(other._pages[page])
        for page in compress(pages, map(is_not, pages.values(), map(other._pages.get, pages))):
            ours, theirs = pages[page], other._pages.get(page, _NO_PAGE)
            found.update(compress(ours, map(is_not, ours.values(), map(theirs.get, ours))))
            found.update(theirs.keys() - ours.keys())
        return found

    def free_id(self) -> int:
        return max(chain.from_iterable(self._pages.values()), default=0) + 1
