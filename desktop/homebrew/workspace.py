"""The ruleset editor: its pages, its commands and the list of faults."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TypeVar, cast

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QStackedWidget

from desktop.army.kind import KIND as ARMY
from desktop.battle.kind import KIND as BATTLE
from desktop.file_handler import audience_options
from desktop.homebrew.files import export_built
from desktop.homebrew.kind import KIND
from desktop.homebrew.live_ruleset import LiveRuleset
from desktop.homebrew.new_ruleset import NewRulesetDialog, ask_for_base
from desktop.homebrew.pages.balance_page import BalancePage
from desktop.homebrew.pages.catalogue_pages import GearPage, TermsPage, UnitsPage
from desktop.homebrew.pages.ladder_page import LadderPage
from desktop.homebrew.pages.limits_page import LimitsPage
from desktop.homebrew.pages.overview_page import OverviewPage
from desktop.homebrew.pages.tables_page import TablesPage
from desktop.homebrew.parts import ADD, RESET, EditorPage, PageList, Part
from desktop.kinds import Kind
from desktop.shell import commands
from desktop.shell.commands import Command
from desktop.shell.documents import filing
from desktop.shell.documents.document import Document
from desktop.shell.jobs import LiveTask
from desktop.shell.workspace import Host, Workspace
from desktop.widgets import dialogs
from desktop.widgets.basic import Banner, button, column, holding, label, row, scrolling
from desktop.widgets.for_whom import PUBLIC_OR_OWNER, ask_for_whom
from desktop.widgets.problems_pane import ProblemsPane
from rulesets.army.model.roster import Roster
from rulesets.army.model.ruleset_tree import Place
from rulesets.battle.sides import quick_battle
from rulesets.battle_games import has_battles
from rulesets.files.text import read_text
from rulesets.homebrew.draft import BuiltRuleset, RulesetDraft
from rulesets.homebrew.faults import faults_of, gaps_in
from rulesets.homebrew.references import Fault
from rulesets.language import N_, _
from rulesets.problems import Fix, Refusal

IMPORT_UNITS = Command(
    "import_units",
    N_("Import Units…"),
    icon="table-arrow-left",
    hint=N_("From a CSV file."),
    menu="file",
    place=14,
)
CHANGE_BASE = Command("change_base", N_("Change the Base…"), place=11)
START_ARMY = Command(
    "start_army",
    N_("Build an Army"),
    "Ctrl+Return",
    "shield-crown-outline",
    N_("It follows every change to this ruleset."),
    place=20,
)
START_BATTLE = Command(
    "start_battle",
    N_("Try a Battle"),
    "Ctrl+Shift+Return",
    "sword-cross",
    N_("Its odds follow every change to this ruleset."),
    place=21,
)

#: What the current part may offer, beside Find. Its context menu holds them too.
_PART_COMMANDS = (
    ADD,
    commands.DUPLICATE,
    commands.DELETE,
    RESET,
    commands.MOVE_UP,
    commands.MOVE_DOWN,
    commands.CUT,
    commands.COPY,
    commands.PASTE,
    commands.SELECT_ALL,
)
_PAGES: tuple[type[EditorPage], ...] = (
    OverviewPage,
    UnitsPage,
    GearPage,
    LadderPage,
    LimitsPage,
    TermsPage,
    TablesPage,
    BalancePage,
)
_MOST_GAPS = 10
_TABLE_ENDINGS = ".csv .tsv .txt"

P = TypeVar("P", bound=EditorPage)


class RulesetWorkspace(Workspace[RulesetDraft]):
    def __init__(self, document: Document[RulesetDraft], host: Host) -> None:
        super().__init__(document, host)
        self.live = live = LiveRuleset(document, host.rulesets, self)
        self._pages: dict[type[EditorPage], EditorPage] = {}
        self.contents, self._stack = PageList(_PAGES), QStackedWidget()
        self._trouble = Banner(button(_(CHANGE_BASE.title), self._change_base))
        self.faults = ProblemsPane(
            locate=_("Go to the problem"),
            fine=_("✓ No problems in this ruleset."),
            unchecked=_("Looking for problems…"),
        )
        self.gaps = label("", "muted", wrap=True)
        self.gaps.setContentsMargins(5, 0, 5, 5)
        self._faulty: BuiltRuleset | None = None
        self._search = LiveTask(self)
        self._lay_out()
        self._offer_commands()
        self.contents.currentRowChanged.connect(self._turn_to)
        self.faults.located.connect(self.reveal)
        self.faults.fix_chosen.connect(self._apply_fix)
        self._search.result.connect(self._show_faults)
        live.changed.connect(self._follow)
        if isinstance(application := QApplication.instance(), QApplication):
            application.focusChanged.connect(self._follow_focus)
        self.faults.follow(None)
        # A new game of one's own starts where it says what to do first.
        first = UnitsPage if live.built.ruleset.units else OverviewPage
        self.contents.setCurrentRow(_PAGES.index(first))
        self._follow()

    @classmethod
    def start_new(cls, host: Host) -> None:
        dialog = NewRulesetDialog(host)
        if dialogs.run(dialog):
            host.add_document(KIND, dialog.draft(), unsaved=False)

    def _lay_out(self) -> None:
        self._stack.setContentsMargins(2, 6, 8, 6)
        centre = column(self._trouble, row(self.contents, self._stack), grow=1)
        self.setCentralWidget(holding(centre))
        bottom = Qt.DockWidgetArea.BottomDockWidgetArea
        findings = column(self.faults, self.gaps, None, spacing=0)
        self.add_pane("problems", _("Problems"), scrolling(holding(findings)), bottom, (600, 64))

    def _offer_commands(self) -> None:
        for command in (*_PART_COMMANDS, commands.FIND):
            self.offer(command, partial(self._run, command), partial(self._can, command))
        is_sound = self._is_sound
        self.offer(IMPORT_UNITS, self._choose_units, is_sound)
        self.offer(CHANGE_BASE, self._change_base, lambda: self.document.value.extends is not None)
        self.offer(START_ARMY, self._start_army, is_sound)
        self.offer(START_BATTLE, self._start_battle, self._has_battles)
        self.offer(commands.PRINT, self._print, is_sound)
        self.offer(commands.EXPORT, self._export, is_sound)
        editing = self.actions_for(RESET, IMPORT_UNITS)
        trying = self.actions_for(START_ARMY, START_BATTLE)
        rows = self.actions_for(commands.DUPLICATE, commands.DELETE)
        self.add_main_bar(rows, editing, trying, titled=[*editing, *trying])
        self._stack.addActions(self.actions_for(*_PART_COMMANDS))
        self._stack.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)

    @property
    def page(self) -> EditorPage:
        return cast(EditorPage, self._stack.currentWidget())

    def page_of(self, kind: type[P]) -> P:
        """The page of this kind, which is built when it is first asked for."""
        if kind not in self._pages:
            page: EditorPage = kind(self.live)
            self._pages[kind] = page
            self._stack.addWidget(page)
            for part in (page, *page.parts):
                part.selection_changed.connect(self.update_actions)
            if isinstance(page, OverviewPage):
                page.differences.located.connect(self.reveal)
        return cast(P, self._pages[kind])

    @property
    def _part(self) -> Part:
        """The part of the page that has the focus, or its first."""
        focused, parts = self.focusWidget(), self.page.parts or [self.page]
        return next((part for part in parts if focused and part.isAncestorOf(focused)), parts[0])

    def _is_sound(self) -> bool:
        return not self.live.trouble

    def _has_battles(self) -> bool:
        return self._is_sound() and has_battles(self.live.built.ruleset)

    def _can(self, command: Command) -> bool:
        return self._is_sound() and self._part.can(command)

    def _run(self, command: Command) -> None:
        self.commit_typing()
        self._part.run(command)

    def _follow_focus(self) -> None:
        if self.isVisible():
            self.update_actions()

    def _turn_to(self, at: int) -> None:
        self._stack.setCurrentWidget(self.page_of(_PAGES[at]))
        self.page.follow()
        self.update_actions()

    def _follow(self) -> None:
        built, trouble = self.live.built, self.live.trouble
        self._trouble.announce(
            trouble and _("{cause} Your changes are kept.").format(cause=trouble)
        )
        self._stack.setEnabled(not trouble)
        self.contents.follow(built.ruleset)
        self.page.follow()
        self._search.start(lambda progress: (built, faults_of(built, progress)))
        self.update_actions()

    def _show_faults(self, found: tuple[BuiltRuleset, list[Fault]]) -> None:
        self._faulty, faults = found
        self.faults.follow(faults)
        self.gaps.setText(" ".join(islice(gaps_in(self._faulty), _MOST_GAPS)))

    def _apply_fix(self, fix: Fix[RulesetDraft]) -> None:
        if self._faulty is self.live.built:  # a fix for an earlier state would undo later edits
            self.live.edit(fix.label, lambda built: fix.apply(built.draft))

    def reveal(self, place: Place) -> None:
        place = place[1:] if place[0] == "order" else place
        kind = next((kind for kind in _PAGES if place[0] in kind.sections), OverviewPage)
        self.contents.setCurrentRow(_PAGES.index(kind))
        self.page_of(kind).reveal(place)

    def settle(self) -> None:
        super().settle()
        page = self.page
        (page.units.view if isinstance(page, UnitsPage) else self.contents).setFocus()

    def closing(self) -> None:
        super().closing()
        self.live.close()

    def take_dropped(self, path: Path) -> bool:
        is_table = path.suffix.lower() in _TABLE_ENDINGS.split() and self._is_sound()
        if is_table:
            self._import_units(path)
        return is_table

    def _choose_units(self) -> None:
        if path := dialogs.choose_file(self, _("Import Units"), {_("Tables"): _TABLE_ENDINGS}):
            self._import_units(path)

    def _import_units(self, path: Path) -> None:
        try:
            text = read_text(path)
        except Refusal as refusal:
            dialogs.tell(self, _("No units were imported."), str(refusal))
            return
        self.reveal(("units",))
        self.page_of(UnitsPage).units.import_text(text)

    def _change_base(self) -> None:
        if base := ask_for_base(self.host):
            self.live.rebase(_("Change the Base"), base)

    def _start(self, kind: Kind, make: Callable[[Path], object]) -> None:
        self.commit_typing()
        if not self.document.path:
            self.host.notify(_("Save the ruleset first: armies and battles refer to its file."))
        if (self.document.path or filing.save_as(self, self.document)) and self.document.path:
            self.host.add_document(kind, make(self.document.path.resolve()), unsaved=False)

    def _start_army(self) -> None:
        page = self.page if isinstance(self.page, LadderPage) else self.page_of(UnitsPage)
        people = page.people
        self._start(ARMY, lambda path: Roster(ruleset=path, people=people or None))

    def _start_battle(self) -> None:
        self._start(BATTLE, lambda path: quick_battle(path, self.live.built.ruleset))

    def _print(self) -> None:
        from desktop.sheets.army_book import book_sheet
        from desktop.sheets.preview import PrintPreview, page_settings

        built = self.live.built
        dialogs.run(
            PrintPreview(
                self,
                self.document.title,
                "army book",
                page_settings(),
                lambda options, progress: book_sheet(built, options),
                PUBLIC_OR_OWNER,
            )
        )

    def _export(self) -> None:
        from desktop.sheets.preview import usual_paper

        if (audience := ask_for_whom(self, PUBLIC_OR_OWNER)) is None:
            return
        built, options = self.live.built, {"paper": usual_paper(), **audience_options(audience)}
        types = {
            _("Army book as PDF"): ".pdf",
            _("Army book as a web page"): ".html",
            _("Army book as Markdown"): ".md",
            _("Army book as text"): ".txt",
            _("Units as a table"): ".csv",
        }
        self.export_file(types, lambda ending, progress: export_built(built, ending, options))


WORKSPACE = RulesetWorkspace
