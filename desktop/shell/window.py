"""The main window: a tab for each document, after the start page."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QByteArray, Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QUndoGroup
from PySide6.QtWidgets import QMainWindow, QTabBar, QTabWidget, QToolButton, QWidget

from desktop.add_ons import all_add_ons
from desktop.kinds import Kind, kind_that_imports
from desktop.preferences import preference, set_preference
from desktop.shell.documents import filing
from desktop.shell.documents.document import Document
from desktop.shell.documents.recovery import Recovery
from desktop.shell.jobs import finish_all
from desktop.shell.menus import Menus
from desktop.shell.reloading import Reloader
from desktop.shell.start_page import StartPage
from desktop.shell.window_commands import WindowCommands
from desktop.shell.workspace import HiddenTabs, Workspace, workspace_class
from desktop.widgets import dialogs
from desktop.widgets.basic import Toast, icon_button, literal, named, tooltip
from desktop.widgets.theme import emblem, icon, style_window
from desktop.widgets.typed_text import Owner, Typing
from rulesets.language import _
from rulesets.naming import told_apart

if TYPE_CHECKING:
    from desktop.shell.documents.open_rulesets import OpenRulesets

_TITLE_WIDTH = 200


class MainWindow(QMainWindow):
    #: Another window has taken over its documents.
    replaced = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.undo_group = QUndoGroup(self)
        self.typing = Typing(self)
        self.recovery = Recovery(self, self.typing)
        self.recovery.failed.connect(self._recovery_failed)
        self.start_page = StartPage(self)
        self.tabs = named(QTabWidget(), _("Documents"))
        self.tabs.tabBar().setObjectName("documents")
        self.tabs.tabBar().setChangeCurrentOnDrag(True)
        self.tabs.tabBar().setAcceptDrops(True)
        self.tabs.tabBar().setDrawBase(False)
        self.tabs.setDocumentMode(True)
        self.tabs.setMovable(True)
        self.tabs.addTab(self.start_page, self.windowIcon(), _("Start"))
        self.setCentralWidget(self.tabs)
        self.hidden_tabs = HiddenTabs(self.tabs, self._insert_tab)
        self.hidden_tabs.keepers_changed.connect(self.recovery.keep_beside)
        self.toast = Toast(self)
        self._menus = Menus(self)
        self._commands = WindowCommands(self)
        self.tabs.currentChanged.connect(self._follow_tab)
        self.start_page.new_wanted.connect(self.new_document)
        self.start_page.solo_wanted.connect(self.new_solo)
        self.start_page.open_wanted.connect(self._commands.choose_and_open)
        self.start_page.file_wanted.connect(self.open_path)
        self.start_page.example_wanted.connect(self.open_copy)
        self.setAcceptDrops(True)
        style_window(self)
        self.resize(1280, 720)
        if not self.restoreGeometry(QByteArray.fromBase64(preference("geometry", "").encode())):
            self._fit_small_screen()
        self._follow_tab()

    def _fit_small_screen(self) -> None:
        """Fits the window to a small screen, where its frame would hide the lowest pane."""
        screen = self.screen().availableSize()
        if screen.height() < self.height() + 40:
            self.setWindowState(Qt.WindowState.WindowMaximized)

    @property
    def widget(self) -> QWidget:
        return self

    @cached_property
    def rulesets(self) -> "OpenRulesets":
        from desktop.shell.documents.open_rulesets import OpenRulesets

        return OpenRulesets(self)

    @property
    def current(self) -> Workspace[Any] | None:
        widget = self.tabs.currentWidget()
        return widget if isinstance(widget, Workspace) else None

    def workspaces(self) -> list[Workspace[Any]]:
        widgets = map(self.tabs.widget, range(self.tabs.count()))
        return [widget for widget in widgets if isinstance(widget, Workspace)]

    def all_workspaces(self) -> list[Workspace[Any]]:
        return [*self.workspaces(), *self.hidden_tabs.hidden]

    def notify(self, text: str) -> None:
        self.toast.announce(text)

    def show_workspace(self, workspace: Workspace[Any]) -> None:
        if workspace in self.hidden_tabs.hidden:
            self.notify(_("That document is hidden until the game master is back."))
        else:
            self.tabs.setCurrentWidget(workspace)

    def new_document(self, kind: Kind) -> None:
        workspace_class(kind).start_new(self)

    def new_solo(self, kind: Kind) -> None:
        workspace_class(kind).start_solo(self)

    def add_document(self, kind: Kind, value: Any, *, unsaved: bool = True) -> Workspace[Any]:
        document = Document(kind, value)
        if unsaved:
            document.undo_stack.resetClean()
        return self._add_tab(document)

    def open_paths(self, paths: Sequence[Path], dropped_on: Workspace[Any] | None = None) -> None:
        """Opens each file in a tab. The files of a game are added together, before the others."""
        for add_on in all_add_ons():
            if taken := [path for path in paths if add_on.dialog.takes(path)]:
                add_on.dialog.add(self, taken)
                paths = [path for path in paths if path not in taken]
        for path in paths:
            if not (dropped_on and dropped_on.take_dropped(path)):
                self.open_path(path)

    def open_path(self, path: Path) -> None:
        path = path.absolute()
        for workspace in self.all_workspaces():
            if workspace.document.is_kept_in(path):
                self.show_workspace(workspace)
                return
        if kind := kind_that_imports(path):
            workspace_class(kind).import_file(self, path)
        elif document := filing.open_document(self, path):
            filing.note_recent(path)
            self._add_tab(document)

    def open_copy(self, path: Path, version: Path | None = None) -> None:
        """Opens an example or an earlier version without its file, so Save cannot replace it."""
        if document := filing.open_document(self, path, version):
            document.path = None
            self._add_tab(document)
            if version:
                message = _("This is a copy of an earlier version. {name} itself is unchanged.")
                self.notify(message.format(name=path.name))

    def offer_recovery(self) -> None:
        recovered = filing.offer_recovery(self, self.recovery)
        for draft, document in recovered:
            self.typing.keep(document, draft.typed)
            if document:
                self._add_tab(document)
        if recovered:
            self._rejoin()
        if recovered and self.recovery.keep_now():
            for draft, _document in recovered:
                self.recovery.discard(draft)
        filing.tell_of_typed_text(self, (draft for draft, _document in recovered))

    def hand_over(self) -> None:
        """Build the window anew, in the current language, with the same documents."""
        successor = MainWindow()
        successor.restoreGeometry(self.saveGeometry())
        successor.show()
        shown, current = self.workspaces(), self.current
        twins = {}
        successor.typing.keep(None, self.typing.in_forms(None))
        for workspace in self.all_workspaces():
            workspace.commit_typing()
            workspace.remember_panes()
            document = workspace.document.twin()
            successor.typing.keep(document, self.typing.in_forms(workspace.document))
            twins[workspace] = successor._add_tab(document)
            successor.hidden_tabs.bring_back()
        successor._rejoin()
        for workspace in shown:
            successor.hidden_tabs.reveal(twins[workspace])
        for old, twin in twins.items():
            twin.take_over(old)
        successor.tabs.setCurrentWidget(twins[current] if current else successor.start_page)
        successor.recovery.keep_now()
        self.replaced.emit(successor)
        # Not `close`, which ends all background work: the successor's has begun.
        self._remove_all()
        self.recovery.close()
        self.hide()
        self.deleteLater()

    def _rejoin(self) -> None:
        self.hidden_tabs.bring_back()
        for workspace in self.workspaces():
            workspace.rejoin()

    def _add_tab(self, document: Document[Any]) -> Workspace[Any]:
        workspace = workspace_class(document.kind)(document, self)
        document.setParent(workspace)
        document.refused.connect(self.notify)
        document.status_changed.connect(self._show_titles)
        self.undo_group.addStack(document.undo_stack)
        self.recovery.watch(document)
        Reloader(workspace)
        self._insert_tab(self.tabs.count(), workspace)
        self.tabs.setCurrentWidget(workspace)
        workspace.settle()
        return workspace

    def _insert_tab(self, index: int, workspace: Workspace[Any]) -> None:
        index = self.tabs.insertTab(index, workspace, emblem(workspace.document.kind.icon), "")
        right = QTabBar.ButtonPosition.RightSide
        self.tabs.tabBar().setTabButton(index, right, self._close_button(workspace))
        self._show_titles()

    def _close_button(self, workspace: Workspace[Any]) -> QToolButton:
        button = icon_button(_("Close"), icon("close"), lambda: self.close_workspace(workspace))
        button.setParent(self.tabs.tabBar())  # `setTabButton` alone would not keep it alive
        button.setFixedSize(18, 18)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return button

    def close_workspace(self, workspace: Workspace[Any]) -> None:
        if workspace.may_close() and self._settle_changes(workspace):
            self._remove(workspace)
            self.hidden_tabs.bring_back(workspace)

    def _settle_changes(self, workspace: Workspace[Any]) -> bool:
        """Have them saved or given up. False if the user cancels."""
        workspace.commit_typing()
        if workspace.document.modified and workspace not in self.hidden_tabs.hidden:
            self.show_workspace(workspace)
        document = workspace.document
        return self._may_drop_text(document) and filing.may_close(self, document)

    def _may_drop_text(self, owner: Owner) -> bool:
        """Asks before the text of a half-filled form is lost, which saving does not keep."""
        titles = dict.fromkeys(form.title for form in self.typing.in_forms(owner).values())
        return all(dialogs.may_drop_text(self, title) for title in titles)

    def _remove(self, workspace: Workspace[Any]) -> None:
        workspace.closing()
        self.recovery.forget(workspace.document)
        self.undo_group.removeStack(workspace.document.undo_stack)
        self.tabs.removeTab(self.tabs.indexOf(workspace))
        workspace.document.blockSignals(True)  # its undo stack speaks once more as it is destroyed
        workspace.deleteLater()

    def _remove_all(self) -> None:
        self.hidden_tabs.bring_back()
        for workspace in self.workspaces():
            self._remove(workspace)

    def _follow_tab(self) -> None:
        current = self.current
        for workspace in self.workspaces():
            workspace.document.undo_stack.setActive(workspace is current and workspace.may_undo)
        self._commands.follow(current)
        self.renew_menus()
        self._show_titles()

    def renew_menus(self) -> None:
        title = _(self.current.document.kind.title) if self.current else ""
        self._menus.show_for(self.tabs.currentWidget(), title)

    def _tab_titles(self, workspaces: Sequence[Workspace[Any]]) -> list[str]:
        """Equal titles are told apart by their files, else their folders, else by numbers."""

        def short(text: str) -> str:
            return self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, _TITLE_WIDTH)

        documents = [workspace.document for workspace in workspaces]
        return told_apart(
            [short(each.title) for each in documents],
            [short(each.path.name) if each.path else "" for each in documents],
            [short(each.path.parent.name) if each.path else "" for each in documents],
        )

    def _show_titles(self) -> None:
        workspaces = self.workspaces()
        for workspace, title in zip(workspaces, self._tab_titles(workspaces), strict=True):
            document, index = workspace.document, self.tabs.indexOf(workspace)
            workspace.tab_title = title
            text = literal(title) + (" •" if document.modified else "")
            if text != self.tabs.tabText(index):
                self.tabs.setTabText(index, text)
            place = str(document.path or _("Not saved yet"))
            self.tabs.setTabToolTip(index, tooltip(document.title, place))
        current = self.current and self.current.document
        name = current.title.replace("[*]", "[*][*]") + "[*] – " if current else "[*]"
        self.setWindowTitle(f"{name}Heerbann")
        self.setWindowModified(bool(current and current.modified))

    def _recovery_failed(self, cause: str) -> None:
        self.notify(_("No recovery copy could be kept, so save soon. {cause}").format(cause=cause))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if dialogs.local_paths(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        event.acceptProposedAction()
        self.open_paths(dialogs.local_paths(event.mimeData()), self.current)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not (
            self._may_drop_text(None) and all(map(self._settle_changes, self.all_workspaces()))
        ):
            event.ignore()
            return
        self._remove_all()
        finish_all(cancel=True)
        self.recovery.close()
        set_preference("geometry", self.saveGeometry().toBase64().toStdString())
        event.accept()
