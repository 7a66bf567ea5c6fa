"""The kinds of document. A package of `desktop` plugs one in with these modules:

kind.py       `KIND`, a light description that is read at every start
files.py      `HANDLER`, a `FileHandler`, without Qt Widgets
workspace.py  `WORKSPACE`, a subclass of `Workspace`
commands.py   optional: `COMMANDS`, its own commands of the command line, by name
"""

from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rulesets.language import N_

if TYPE_CHECKING:
    from desktop.file_handler import FileHandler

#: A battle writes such files too.
ROSTER_SUFFIX, RULESET_SUFFIX = ".roster.yaml", ".ruleset.yaml"


@dataclass(frozen=True)
class CommandOption:
    """An option of `heerbann export` or `heerbann import`, such as `--paper`."""

    name: str
    help: str
    #: What its value is called in the help. Empty: it is a switch.
    value: str = ""


#: The options that say for whom an export is. `split_audience` reads them.
SECRETS = CommandOption("secrets", N_("The owner's or game master's copy, marked as such."))
GM_NOTES = CommandOption("gm-notes", N_("The game master's copy, with the notes too."))
PLAYER = CommandOption("player", N_("Only what this player may know."), "NAME")


@dataclass(frozen=True)
class Kind:
    """A kind of document: its format, ending and titles. Its texts are marked with `N_`."""

    package: str
    #: Its place in menus and on the start page.
    order: int
    format: str
    suffix: str
    title: str
    new_title: str
    invitation: str
    #: The name of its picture in `resources/emblems`.
    icon: str
    help_page: str
    new_shortcut: str = ""
    #: The endings of other programs' files that can become this kind.
    imports: tuple[str, ...] = ()
    #: Whether pasted text can become this kind.
    pastes: bool = False
    export_options: tuple[CommandOption, ...] = ()
    import_options: tuple[CommandOption, ...] = ()

    @property
    def handler(self) -> "FileHandler[Any]":
        handler: FileHandler[Any] = import_module(f"{self.package}.files").HANDLER
        return handler

    def stem_of(self, path: Path) -> str:
        has_suffix = path.name.lower().endswith(self.suffix)
        return path.name[: -len(self.suffix)] if has_suffix else path.stem


@cache
def all_kinds() -> tuple[Kind, ...]:
    packages = (module.parent.name for module in Path(__file__).parent.glob("*/kind.py"))
    kinds = (import_module(f"desktop.{package}.kind").KIND for package in packages)
    return tuple(sorted(kinds, key=lambda kind: kind.order))


def kind_of_format(format_name: str) -> Kind | None:
    return next((kind for kind in all_kinds() if kind.format == format_name), None)


def kind_by_ending(path: Path) -> Kind | None:
    """Guesses the kind from the name alone. A file that is read says its own kind."""
    name = path.name.lower()
    exact = (kind for kind in all_kinds() if name.endswith(kind.suffix))
    ending = path.suffix.lower().replace(".yml", ".yaml")
    loose = (kind for kind in all_kinds() if ending and kind.suffix.endswith(ending))
    return next(exact, None) or next(loose, None)


def kind_that_imports(path: Path) -> Kind | None:
    return next((kind for kind in all_kinds() if path.suffix.lower() in kind.imports), None)
