"""How long work reports its progress and learns that it was cancelled."""

from collections.abc import Callable

#: Called now and then with the share that is done, 0 to 1. It raises `Cancelled` to stop the work.
Progress = Callable[[float], None]


class Cancelled(Exception):
    pass


def unwatched(done: float) -> None:
    """The `Progress` of work that nobody watches."""
