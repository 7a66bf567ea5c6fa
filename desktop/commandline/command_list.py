"""All commands of the command line: the shared ones, and those of each kind of document."""

from collections.abc import Callable
from importlib import import_module, util

from desktop.add_ons import all_add_ons
from desktop.commandline import documents
from desktop.commandline.menu_entry import menu_entry
from desktop.kinds import all_kinds
from rulesets.language import _

#: By name: the function or a group's own commands, and one line of help.
Commands = dict[str, tuple["Callable[..., None] | Commands", str]]


def all_commands() -> Commands:
    commands: Commands = {"check": (documents.check, _("Validate any of Heerbann's files."))}
    for package in [kind.package for kind in all_kinds()] + [a.package for a in all_add_ons()]:
        if util.find_spec(module := f"{package}.commands"):
            commands |= import_module(module).COMMANDS
    return commands | {
        "compare": (
            documents.compare,
            _("List what was added, removed and changed between two rosters."),
        ),
        "export": (documents.export, _("Export a file, in the format of OUT's ending.")),
        "import": (documents.import_, _("Make a roster or a map from another program's file.")),
        "examples": (documents.examples, _("Copy the example files into a folder.")),
        "schemas": (documents.schemas, _("Write JSON Schemas of the YAML files, for editors.")),
        "menu-entry": (menu_entry, _("Add a menu entry and file types to a Linux desktop.")),
    }
