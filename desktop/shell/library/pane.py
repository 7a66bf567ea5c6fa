"""The user's armies on the start page, to search, open, duplicate and compare."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QMenu, QPushButton, QWidget

from desktop.shell import commands
from desktop.shell.commands import plain_action
from desktop.shell.documents import filing
from desktop.shell.library.follower import FolderFollower, library_folders
from desktop.shell.workspace import Host
from desktop.widgets import dialogs
from desktop.widgets.army_table import ArmyRow, ArmyTable
from desktop.widgets.basic import (
    DocumentUndo,
    button,
    column,
    heading,
    holding,
    label,
    literal,
    named,
    row,
)
from rulesets.language import _, format_number, ngettext
from rulesets.naming import told_apart
from rulesets.problems import Refusal

if TYPE_CHECKING:
    from desktop.shell.library.folders import Listed


def _row_of(path: Path, listed: "Listed") -> ArmyRow:
    if not (listed.summary and listed.kind):
        cells = (path.name or str(path), "", "", _("Cannot be read"))
        return ArmyRow(cells, details=f"{listed.cause}\n{path}", order=path.name.casefold())
    summary = listed.summary
    name = summary.name.strip() or listed.kind.stem_of(path)
    cells = (name, summary.game_name, summary.points_of_limit, summary.verdict.short)
    return ArmyRow(cells, summary.points, summary.verdict.legal, str(path), name.casefold())


def _told_apart(rows: dict[Path, ArmyRow]) -> dict[Path, ArmyRow]:
    """Adds the file or the folder to the names that several lists share."""
    names = [each.cells[0] for each in rows.values()]
    hints = [path.name for path in rows], [path.parent.name for path in rows]
    return {
        path: each if name == each.cells[0] else replace(each, cells=(name, *each.cells[1:]))
        for (path, each), name in zip(rows.items(), told_apart(names, *hints), strict=True)
    }


class LibraryPane(QWidget):
    def __init__(self, host: Host) -> None:
        super().__init__()
        self._host = host
        self._rows: dict[Path, tuple[Listed, ArmyRow]] = {}
        self.follower = FolderFollower(self)
        # Not `search_field`, whose icon font would slow the start.
        self.search = named(QLineEdit(), _("Search my armies"))
        self.search.setPlaceholderText(_("Search my armies"))
        DocumentUndo(self.search)
        folders = QPushButton(_("Folders"))
        self.folder_menu = QMenu(folders)
        self.folder_menu.aboutToShow.connect(self._fill_folder_menu)
        folders.setMenu(self.folder_menu)
        headings = (_("Army"), _("Game"), _("Points"), _("Verdict"))
        self.table = ArmyTable[Path](_("My armies"), headings, stretched=0)
        self.table.set_widths({1: 15, 2: 15, 3: 23})
        self.table.setFrameShape(QFrame.Shape.NoFrame)
        self.table.setProperty("role", "card")
        self.status = label(role="muted", wrap=True)
        self._duplicate = button(_("Duplicate as Variant"), self._open_variant)
        self._compare = button(_("Compare…"), self._compare_selected)
        self._tools = holding(row(self.search, folders, grow=0))
        foot = row(self.status, self._duplicate, self._compare, grow=0)
        self._filled = holding(column(self.table, foot, grow=0))
        self._empty = self._invitation()
        top = row(heading(_("My armies"), 1.1), None, self._tools)
        top.setStretch(2, 2)
        top.addStrut(folders.sizeHint().height())
        self.setLayout(column(top, self._filled, self._empty))
        for part in (self._filled, self._empty):
            part.setSizePolicy(self.table.sizePolicy())

        self.follower.changed.connect(self._show)
        self.search.textChanged.connect(self._search)
        self.search.returnPressed.connect(self._go_to_first)
        self.table.itemSelectionChanged.connect(self._follow_selection)
        self.table.itemActivated.connect(self._open)
        self._show()

    def offer_commands(self, page: QWidget) -> None:
        plain_action(commands.FIND, page, self.search.setFocus)
        plain_action(commands.DUPLICATE, page, self._duplicate.click)

    def _invitation(self) -> QFrame:
        text = _(
            "Choose a folder that holds your lists, Heerbann's or BattleScribe's. "
            "They appear here with their points and verdicts, and stay where they are."
        )
        hint = label(text, "muted", wrap=True)
        hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        card = QFrame()
        card.setProperty("role", "card")
        choose = row(None, button(_("Add a Folder…"), self._add_folder), None)
        card.setLayout(column(None, hint, choose, None, margin=24, spacing=12))
        return card

    def showEvent(self, event: QShowEvent) -> None:
        self.follower.resume()

    def hideEvent(self, event: QHideEvent) -> None:
        self.follower.pause()

    def event(self, event: QEvent) -> bool:
        # A file may have been edited in place, or a game added, while the user was elsewhere.
        if event.type() == QEvent.Type.WindowActivate:
            self.follower.look_soon()
        return super().event(event)

    def _fill_folder_menu(self) -> None:
        self.folder_menu.clear()
        self.folder_menu.addAction(_("Add a Folder…"), self._add_folder)
        self.folder_menu.addSeparator()
        for folder in library_folders():
            rest = [other for other in library_folders() if other != folder]
            title = literal(_("Stop Showing {folder}").format(folder=folder))
            self.folder_menu.addAction(title, partial(self.follower.set_folders, rest))

    def _add_folder(self) -> None:
        if folder := dialogs.choose_folder(self, _("Add a Folder")):
            self.follower.set_folders([*library_folders(), folder.absolute()])
            self.search.setFocus()

    def _show(self) -> None:
        has_folders = bool(library_folders())
        self._empty.setVisible(not has_folders)
        self._filled.setVisible(has_folders)
        self._tools.setVisible(has_folders)
        old, self._rows = self._rows, {}
        for path, listed in self.follower.lists.items():
            known = old.get(path)
            is_same = known and known[0] is listed
            self._rows[path] = known if known and is_same else (listed, _row_of(path, listed))
        self.table.show_rows(
            _told_apart({path: each for path, (_listed, each) in self._rows.items()})
        )
        self._follow_selection()

    def _search(self, text: str) -> None:
        self.table.search(text)
        self._follow_selection()

    def _go_to_first(self) -> None:
        for path in self.table.visible_rows[:1]:
            self.table.select(path)
            self.table.setFocus()

    def _follow_selection(self) -> None:
        lists = self.follower.lists
        chosen = [lists[path] for path in self.table.selected if path in lists]
        kinds = {listed.kind for listed in chosen}
        is_readable = len(kinds) == 1 and None not in kinds
        self._duplicate.setEnabled(is_readable and len(chosen) == 1)
        self._compare.setEnabled(is_readable and len(chosen) <= 2)
        self.status.setText(chosen[0].cause[:300] if kinds == {None} else self._count())

    def _count(self) -> str:
        count = len(self.table.visible_rows) if self.search.text() else len(self._rows)
        if count:
            return ngettext("{count} list", "{count} lists", count).format(
                count=format_number(count)
            )
        if self._rows:
            return _("No list matches the search.")
        return _("Reading…") if self.follower.busy else _("There is no list in these folders yet.")

    def _open(self) -> None:
        for path in self.table.selected:
            self._host.open_path(path)

    def _open_variant(self) -> None:
        """Opens a copy under a name of its own. It has no file until it is saved."""
        from desktop.loading import army_files

        path = self.table.selected[0]
        if document := filing.open_document(self, path):
            name = _("{name} (variant)").format(name=document.title)
            dialogs.start_beside(path)
            variant = army_files(document.kind).renamed(document.value, name)
            self._host.add_document(document.kind, variant)

    def _compare_selected(self) -> None:
        """Compares two selected lists, or offers the other lists of a single one's game."""
        from desktop.loading import load_file
        from desktop.shell.compare_dialog import CompareDialog, Comparer

        *others, path = self.table.selected
        own = self._rows[path][0]
        game = own.summary and own.summary.game_id
        others += [
            p for p, (e, _row) in self._rows.items() if e.summary and e.summary.game_id == game
        ]
        files = {p: f"{self._rows[p][1].cells[0]} ({p.name})" for p in others if p != path}
        if document := filing.open_document(self, path):
            kind = document.kind

            def read(file: Path) -> object:
                found, value = load_file(file)
                if found is not kind:
                    raise Refusal(_("Only two rosters of the same kind can be compared."))
                return value

            compare = partial(kind.handler.compare, options={})
            comparer = Comparer(list(kind.suffixes), read, compare)
            dialogs.run(CompareDialog(self._host, document, comparer, files))
