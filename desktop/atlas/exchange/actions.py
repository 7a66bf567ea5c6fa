"""The commands that bring maps into the window, and out of it."""

from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from desktop.atlas.files import game_fields, map_for
from desktop.atlas.kind import KIND
from desktop.shell import commands, dialogs
from desktop.shell.commands import Command
from desktop.shell.for_whom import game_masters_audiences
from desktop.shell.jobs import attempt
from desktop.shell.workspace import Host, Workspace
from rulesets.atlas.model import Map
from rulesets.language import N_, _

if TYPE_CHECKING:
    from desktop.atlas.exchange.subject import Subject
    from desktop.atlas.workspace import MapWorkspace

IMPORT_TABLE = Command(
    "import_table",
    N_("Import Province Table…"),
    icon="table-arrow-left",
    hint=N_("Fill in names, owners and other facts from a CSV file, matched by id or name."),
    menu="file",
    place=14,
)


def import_file(host: Host, path: Path) -> None:
    from desktop.atlas.exchange.import_dialog import ImportDialog

    dialog = ImportDialog(host, path)
    if dialogs.run(dialog) and dialog.outcome:
        host.add_document(KIND, dialog.outcome.map)


def offer_exchange(workspace: "MapWorkspace") -> None:
    def has_provinces() -> bool:
        return bool(workspace.document.value.provinces)

    workspace.offer(IMPORT_TABLE, partial(_choose_table, workspace), has_provinces)
    workspace.offer(commands.PRINT, lambda: print_map(workspace, _subject_of(workspace)))
    workspace.offer(commands.EXPORT, lambda: export_map(workspace, _subject_of(workspace)))


def _subject_of(workspace: "MapWorkspace") -> "Subject":
    from desktop.atlas.exchange.subject import Subject
    from desktop.sheets.atlas.handout import Handout

    map, canvas = workspace.document.value, workspace.canvas
    selected = workspace.editor.desk.selection.provinces
    return Subject(
        cache(lambda audience: Handout(map_for(map, audience))),
        game_masters_audiences(),
        canvas.map_style,
        canvas.viewport.bounds,
        selected,
    )


def export_map(workspace: Workspace[Any], subject: "Subject") -> None:
    from desktop.atlas.exchange.export_dialog import ExportDialog
    from desktop.sheets.atlas import exports

    dialog = ExportDialog(workspace, subject)
    if dialogs.run(dialog):
        handout, options = dialog.handout, dialog.options
        workspace.export_file(
            {dialog.format_title: dialog.ending},
            lambda ending, progress: exports.export_map(handout, ending, options, progress),
        )


def print_map(workspace: Workspace[Any], subject: "Subject") -> None:
    from desktop.atlas.exchange.print_preview import map_preview

    dialogs.run(map_preview(workspace, subject))


def take_table(workspace: Workspace[Map], path: Path) -> bool:
    """For `take_dropped`: whether the file is a table. If so, it fills in the provinces."""
    from rulesets.atlas.importing.province_table import ENDINGS

    if is_table := path.suffix.lower() in ENDINGS:
        _fill_in(workspace, path)
    return is_table


def _choose_table(workspace: Workspace[Map]) -> None:
    from desktop.atlas.exchange.import_form import choose_table

    if path := choose_table(workspace):
        _fill_in(workspace, path)


def _fill_in(workspace: Workspace[Map], path: Path) -> None:
    from rulesets.atlas.importing.province_table import import_table

    map = workspace.document.value
    found = attempt(
        workspace,
        _("Reading “{name}”…").format(name=path.name),
        _("Nothing was imported."),
        lambda progress: import_table(map, path, game_fields(map)),
    )
    if found is None:
        return
    filled, (done, *doubts) = found
    workspace.document.edit(_("Import Province Table"), lambda before: filled)
    if doubts:
        dialogs.tell(workspace, done, "\n\n".join(doubts))
    else:
        workspace.host.notify(done)
