"""Data that users add to the program and that is no document, such as other people's games.

A package within a workspace's package plugs one in with these modules:

add_on.py    `ADD_ON`, a light description that is read at every start
dialog.py    `takes(path)`, whether a file or folder is such data; `add(parent, paths)`;
             and `show(parent)`, which shows all that has been added
commands.py  `COMMANDS`, its commands of the command line, by name
"""

from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType


@dataclass(frozen=True)
class AddOn:
    """Describes such data for its entry in the File menu. Its texts are marked with `N_`."""

    package: str
    title: str
    hint: str
    #: The endings that only such data has, and what to say if it is given as a document.
    suffixes: tuple[str, ...]
    not_a_document: str

    @property
    def dialog(self) -> ModuleType:
        return import_module(f"{self.package}.dialog")


@cache
def all_add_ons() -> tuple[AddOn, ...]:
    files = sorted(Path(__file__).parent.glob("*/*/add_on.py"))
    return tuple(import_module(f"desktop.{'.'.join(f.parts[-3:-1])}.add_on").ADD_ON for f in files)
