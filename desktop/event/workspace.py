"""An event's tab: its terms, the table of its lists, and what was found in the selected one."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QLineEdit

from desktop.event.header import EventHeader
from desktop.event.judging import Judging
from desktop.event.kind import KIND
from desktop.event.pasting import ListsPasted
from desktop.event.printout import EventPrintout
from desktop.event.results import submissions_of, terms_of
from desktop.event.table import cells_of, headings, player_of, tally
from desktop.file_handler import Options, split_audience
from desktop.kinds import army_kinds, kind_by_ending, kind_that_imports
from desktop.sheets.preview import PrintPreview, page_settings, usual_paper
from desktop.sheets.typesetting import PageStyle, Sheet
from desktop.shell import commands
from desktop.shell.commands import Command
from desktop.shell.documents.document import Document
from desktop.shell.documents.watching import FileWatcher
from desktop.shell.jobs import attempt
from desktop.shell.workspace import Host, Workspace
from desktop.widgets import dialogs
from desktop.widgets.army_table import ArmyRow, ArmyTable
from desktop.widgets.basic import (
    Banner,
    DocumentUndo,
    EmptyHint,
    children_of,
    column,
    holding,
    label,
    named,
    row,
    search_field,
)
from desktop.widgets.for_whom import PUBLIC_OR_OWNER, ask_for_whom
from desktop.widgets.forms import reading_box
from rulesets.event.judgement import Terms
from rulesets.event.model import Event, Submission, with_lists, with_player, without_lists
from rulesets.event.pasted import submissions_in
from rulesets.forms import Input, options_of
from rulesets.games.library import DEFAULT_GAME
from rulesets.language import N_, _
from rulesets.problems import Refusal
from rulesets.progress import Progress

ADD_FILES = Command(
    "add_lists",
    N_("Add Files…"),
    "Ctrl+Shift+O",
    "file-plus-outline",
    N_("Choose rosters, share codes or typed lists. They are only read."),
)


class EventWorkspace(Workspace[Event]):
    @classmethod
    def start_new(cls, host: Host) -> None:
        host.add_document(KIND, Event(ruleset=DEFAULT_GAME), unsaved=False)

    def __init__(self, document: Document[Event], host: Host) -> None:
        super().__init__(document, host)
        self._terms: Terms | None = None
        self._judging, self._files = Judging(self), FileWatcher(self)
        self._banner = Banner()
        self.header = EventHeader(document, host)
        self._search = search_field(_("Search the lists"))
        self.table = ArmyTable[int](_("Lists"), headings(), stretched=4)
        self.table.set_widths({0: 18, 1: 24, 2: 10, 3: 24})
        self.table.setAlternatingRowColors(True)
        hint = _(
            "Drop the players' files here, or paste share codes and typed lists. "
            "Each is judged by the game and the points above, and none is changed."
        )
        EmptyHint(self.table, hint)
        self._player = named(QLineEdit(), _("Player"))
        DocumentUndo(self._player)
        self.findings = reading_box(_("Problems"))
        self.findings.setPlaceholderText(_("Select a list to read all that was found in it."))
        content = column(self._banner, self.header, self._search, self.table, margin=8, grow=3)
        self.setCentralWidget(holding(content))
        details = column(row(label(_("Player"), "muted"), self._player), self.findings, margin=8)
        area = Qt.DockWidgetArea.BottomDockWidgetArea
        self._details = self.add_pane(
            "list", _("Selected List"), holding(details), area, (600, 150)
        )
        self._offer_commands()
        self.setAcceptDrops(True)

        document.changed.connect(self._follow)
        host.rulesets.changed.connect(self._follow)
        self._files.changed.connect(self._follow)
        self._judging.changed.connect(self._show_lists)
        self._search.textChanged.connect(self.table.search)
        self.table.itemSelectionChanged.connect(self._show_selected)
        self.table.itemActivated.connect(self._edit_player)
        self._player.textEdited.connect(self._name_player)
        self._follow()
        ListsPasted(self, self._paste, [*children_of(self, QLineEdit), self.header.limit])

    def settle(self) -> None:
        super().settle()
        self.table.setFocus()

    def _offer_commands(self) -> None:
        def can_print() -> bool:
            return bool(self._terms and self.document.value.lists)

        adding = [
            self.offer(ADD_FILES, self._choose_files),
            self.offer(commands.PASTE, self._paste),
        ]
        removing = self.offer(commands.DELETE, self._remove, lambda: bool(self.table.selected))
        self.offer(commands.RENAME, self._edit_player, lambda: len(self.table.selected) == 1)
        self.offer(commands.FIND, self._search.setFocus)
        self.offer(commands.PRINT, self._print, can_print)
        self.offer(commands.EXPORT, self._export, can_print)
        self.add_main_bar([*adding, removing], titled=adding)

    def _follow(self) -> None:
        event = self.document.value
        try:
            is_ours = event.ruleset and not event.game
            ruleset = self.host.rulesets.get(event.ruleset) if event.ruleset and is_ours else None
            self._terms = terms_of(event, ruleset)
            self._banner.announce("")
        except Refusal as refusal:
            self._terms = None
            self._banner.announce(str(refusal))
        self._files.add(Path(each.file) for each in event.lists if each.file)
        self._judging.follow(self._terms, [each.content for each in event.lists])
        self.header.show_event()
        self._show_lists()

    def event(self, event: QEvent) -> bool:
        # A BattleScribe game may have been added or updated in a dialog, or by a command.
        if event.type() == QEvent.Type.WindowActivate:
            self.header.look_for_games()
            self._follow()
        return super().event(event)

    def _show_lists(self) -> None:
        event, rows, results = self.document.value, {}, []
        for at, submission in enumerate(event.lists):
            player, order = player_of(event, at), f"{at:09}"
            if result := self._judging.result_of(submission.content):
                results.append(result)
                details = "\n".join(result.findings[:10])
                cells = cells_of(player, result)
                rows[at] = ArmyRow(cells, result.points or 0, result.legal, details, order)
            else:
                rows[at] = ArmyRow([player, "", "", "…", ""], order=order)
        self.table.show_rows(rows)
        self.header.tally.setText(tally(results) if len(results) == len(rows) else "")
        self._show_selected()

    def _show_selected(self) -> None:
        lists = self.document.value.lists
        chosen = [lists[at] for at in self.table.selected if at < len(lists)]
        one = chosen[0] if len(chosen) == 1 else Submission()
        self._player.setEnabled(len(chosen) == 1)
        if self._player.text() != one.player:
            self._player.setText(one.player)
        result = self._judging.result_of(one.content) if len(chosen) == 1 else None
        findings = (
            "\n".join([result.verdict, *(f"• {f}" for f in result.findings)]) if result else ""
        )
        text = f"{findings}\n\n{one.file or one.text}".strip()
        if text != self.findings.toPlainText():
            self.findings.setPlainText(text)
        self.update_actions()

    def _add(self, submissions: Sequence[Submission]) -> None:
        count = len(self.document.value.lists)
        self.document.edit(_("Add Lists"), partial(with_lists, handed_in=submissions))
        if len(self.document.value.lists) > count:
            self._search.clear()
            self.table.select(count)
            self.table.setFocus()
        else:
            self.host.notify(_("There is no new list in that."))

    def _add_files(self, paths: Sequence[Path]) -> None:
        found = attempt(
            self,
            _("Reading…"),
            _("No list was added."),
            lambda _progress: [each for path in paths for each in submissions_of(path)],
        )
        if found is not None:
            self._add(found)

    def _take(self, data: QMimeData) -> None:
        if paths := dialogs.local_paths(data):
            self._add_files(paths)
            return
        try:
            self._add(submissions_in(data.text()))
        except Refusal as refusal:
            dialogs.tell(self, _("No list was added."), str(refusal))

    def _paste(self) -> None:
        self._take(QApplication.clipboard().mimeData() or QMimeData())

    def _choose_files(self) -> None:
        endings = " ".join(e for kind in army_kinds() for e in (*kind.suffixes, *kind.imports))
        types = {_("Armies"): endings, _("All files"): ""}
        if paths := dialogs.choose_files(self, _("Add Files"), types):
            self._add_files(paths)

    def take_dropped(self, path: Path) -> bool:
        if is_list := _may_be_list(path):
            self._add_files([path])
        return is_list

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        """Takes text and lists at once. A drop with anything else is left to the window."""
        data = event.mimeData()
        paths = dialogs.local_paths(data)
        if all(map(_may_be_list, paths)) and (paths or data.hasText()):
            # A copy, lest the program that the list comes from delete it.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self._take(event.mimeData())

    def _remove(self) -> None:
        positions = set(self.table.selected)
        self.table.clearSelection()
        self.document.edit(_("Remove Lists"), partial(without_lists, positions=positions))

    def _edit_player(self) -> None:
        self._details.show()
        self._player.setFocus()
        self._player.selectAll()

    def _name_player(self, player: str) -> None:
        for at in self.table.selected[:1]:
            change = partial(with_player, position=at, player=player)
            self.document.edit(_("Rename"), change, merge=("player", at))

    def _printout(self) -> EventPrintout:
        assert self._terms
        return EventPrintout(self.document.value, self._terms, self.header.game_name)

    def _print(self) -> None:
        layouts = {
            "muster": _("One-page muster"),
            "full": _("Full roster"),
            "": _("Only the table"),
        }
        settings = [Input("layout", _("Lists"), "choice", options=options_of(layouts))]
        name, printout = self.document.title, self._printout()

        def make(options: Options, progress: Progress) -> Sheet:
            audience, chosen = split_audience(options)
            return printout.sheet(audience, chosen, progress)

        dialogs.run(
            PrintPreview(self, name, "event", settings + page_settings(), make, PUBLIC_OR_OWNER)
        )

    def _export(self) -> None:
        types = {
            _("Spreadsheet (CSV)"): ".csv",
            _("PDF"): ".pdf",
            _("Web page"): ".html",
            _("Markdown"): ".md",
            _("Plain text"): ".txt",
        }
        if audience := ask_for_whom(self, PUBLIC_OR_OWNER):
            write, style = self._printout().table, PageStyle(paper=usual_paper())
            self.export_file(
                types, lambda ending, progress: write(ending, audience, style, progress)
            )


def _may_be_list(path: Path) -> bool:
    return path.is_dir() or (kind_that_imports(path) or kind_by_ending(path)) in army_kinds()


WORKSPACE = EventWorkspace
