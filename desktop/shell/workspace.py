"""What a tab is: the base of every workspace, and what it may ask of the window."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from PySide6.QtCore import QByteArray, QObject, QSize, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDockWidget, QMainWindow, QTabWidget, QToolBar, QToolButton, QWidget

from desktop.kinds import Kind
from desktop.preferences import preference, set_preference
from desktop.shell import commands
from desktop.shell.commands import Command, Offers, make_action, with_icon
from desktop.shell.documents import filing
from desktop.shell.documents.document import Document
from desktop.shell.documents.watching import FileWatcher
from desktop.shell.jobs import LiveTask
from desktop.widgets import dialogs
from desktop.widgets.basic import children_of, column, direct_children_of, holding, show_title
from rulesets.language import _
from rulesets.progress import Progress

if TYPE_CHECKING:
    from desktop.shell.documents.open_rulesets import OpenRulesets

V = TypeVar("V")


class Host(Protocol):
    """The main window, as a workspace sees it."""

    @property
    def widget(self) -> QWidget:
        """The parent for dialogs."""

    @property
    def rulesets(self) -> "OpenRulesets": ...

    @property
    def hidden_tabs(self) -> "HiddenTabs": ...

    def workspaces(self) -> "list[Workspace[Any]]":
        """The workspaces in the tab bar, without the hidden ones."""

    def add_document(self, kind: Kind, value: Any, *, unsaved: bool = True) -> "Workspace[Any]":
        """Open a value without a file in a new tab. `unsaved`: closing it would lose work."""

    def open_path(self, path: Path) -> None:
        """Open one of our files, or import another program's."""

    def show_workspace(self, workspace: "Workspace[Any]") -> None: ...

    def close_workspace(self, workspace: "Workspace[Any]") -> None:
        """Closes a tab, asking first if it has unsaved changes."""

    def renew_menus(self) -> None:
        """Takes in the commands and panes that the current workspace has gained."""

    def notify(self, text: str) -> None:
        """Shows a short message that goes away by itself."""


class _Sized(QWidget):
    """Holds a dock's content at a starting size, since `resizeDocks` misses stacked docks."""

    def __init__(self, content: QWidget, size: QSize) -> None:
        super().__init__()
        self._size = size
        self.setLayout(column(content))

    def sizeHint(self) -> QSize:
        return self._size


class Workspace(QMainWindow, Generic[V]):
    """Shows one document. It edits only through `document.edit`, and redraws on `changed`."""

    def __init__(self, document: Document[V], host: Host) -> None:
        super().__init__()
        self.document = document
        self.host = host
        #: What its tab and menus call it. The window keeps it apart from all the others.
        self.tab_title = document.title
        self._offers = Offers()
        self._first_layout = QByteArray()
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.offer(commands.RESET_PANES, self.reset_panes)

    @classmethod
    def start_new(cls, host: Host) -> None:
        """Starts a new document: asks what must be asked, and adds it to the host."""
        raise NotImplementedError

    @classmethod
    def start_solo(cls, host: Host) -> None:
        """Starts a new document to play alone, if the kind has a `solo_title`."""
        raise NotImplementedError

    @classmethod
    def import_file(cls, host: Host, path: Path) -> None:
        """Imports a file with an ending in the kind's `imports`."""
        raise NotImplementedError

    @classmethod
    def import_text(cls, host: Host, text: str) -> None:
        """Imports pasted text that no workspace took, if the kind `pastes`."""
        raise NotImplementedError

    def take_dropped(self, path: Path) -> bool:
        """Whether this workspace uses a dropped file itself. If not, it opens in a tab."""
        return False

    def commit_typing(self) -> None:
        """Make an open cell or field hand over what was typed, as leaving it would."""
        if (focused := self.focusWidget()) and focused.hasFocus():
            focused.clearFocus()
            if focused.isVisible():
                focused.setFocus()

    def may_close(self) -> bool:
        """Whether whoever sits here may close this tab. If not, it has said why."""
        return True

    def rejoin(self) -> None:
        """Reconnects with other tabs, once all are back after a language switch or a recovery."""

    def take_over(self, old: Any) -> None:
        """Takes from the old window, after a language switch, what is in no document yet."""

    def closing(self) -> None:
        """Tidies up before the tab goes."""
        for task in children_of(self, LiveTask):
            task.cancel()
        # It lives until the event loop is idle, and must not ask about its file meanwhile.
        for watcher in children_of(self, FileWatcher):
            watcher.blockSignals(True)
        self.remember_panes()

    def remember_panes(self) -> None:
        set_preference(self.layout_key, self.saveState().toBase64().toStdString())

    @property
    def may_undo(self) -> bool:
        """Whether whoever sits here may see and move through the undo steps now."""
        return True

    @property
    def help_page(self) -> str:
        return self.document.kind.help_page

    def offer(
        self, command: Command, run: Callable[[], object], when: Callable[[], bool] | None = None
    ) -> QAction:
        """Put a command in its menu. `when` is asked on each change and by `update_actions`."""

        def run_with_all_typed() -> None:
            self.commit_typing()
            run()

        action = make_action(command, self, run_with_all_typed if command.menu == "file" else run)
        return self._offers.add(action, when)

    def update_actions(self) -> None:
        self._offers.update()

    def add_pane(
        self,
        name: str,
        title: str,
        widget: QWidget,
        area: Qt.DockWidgetArea,
        size: tuple[int, int] | None = None,
    ) -> QDockWidget:
        """A dock that remembers its place, with an entry in the View menu. It starts at `size`."""
        dock = QDockWidget(title, self)
        dock.setObjectName(name)
        dock.toggleViewAction().setObjectName(f"pane_{name}")
        dock.toggleViewAction().triggered.connect(dock.raise_)
        features = QDockWidget.DockWidgetFeature
        dock.setFeatures(features.DockWidgetMovable | features.DockWidgetClosable)
        dock.setWidget(_Sized(widget, QSize(*size)) if size else widget)
        if not widget.accessibleName():
            widget.setAccessibleName(title)
        self.addDockWidget(area, dock)
        # Queued, because Qt is in the middle of moving the docks when it tells.
        for signal in (dock.visibilityChanged, dock.dockLocationChanged):
            signal.connect(self._fit_title_bars, Qt.ConnectionType.QueuedConnection)
        return dock

    def stack_panes(self, front: QDockWidget, *others: QDockWidget) -> None:
        """Stacks panes as tabs of one place."""
        self.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        for pane in others:
            self.tabifyDockWidget(front, pane)
        front.raise_()

    def _fit_title_bars(self) -> None:
        """Hides the title bar of each pane whose tab stands in for it."""
        for pane in direct_children_of(self, QDockWidget):
            has_tab = any(not other.isHidden() for other in self.tabifiedDockWidgets(pane))
            blank = pane.titleBarWidget()
            if has_tab and not blank:
                pane.setTitleBarWidget(holding(column()))
            elif blank and not has_tab:
                pane.setTitleBarWidget(None)  # type: ignore[arg-type, unused-ignore]
                blank.deleteLater()

    def let_pane_apply(self, pane: QDockWidget, applies: bool) -> None:
        """Hides a pane that means nothing in this game, and its menu entry."""
        entry = pane.toggleViewAction()
        if entry.isVisible() != applies or not (applies or pane.isHidden()):
            entry.setVisible(applies)
            pane.setVisible(applies)
            pane.raise_()

    def actions_for(self, *wanted: Command) -> list[QAction]:
        """The actions of this workspace or of the window, such as Save and Undo, for a tool bar."""
        offered = {a.objectName(): a for a in (*self.host.widget.actions(), *self.actions())}
        return [with_icon(offered[command.id]) for command in wanted]

    def add_main_bar(
        self, *groups: Sequence[QAction | QWidget], titled: Sequence[QAction] = ()
    ) -> QToolBar:
        """Adds the tool bar: Save, Undo and Redo, then the groups, then Print and Export."""
        bar = self.addToolBar("")
        bar.setObjectName("main")
        bar.setAccessibleName(_("Tool bar"))
        bar.setMovable(False)
        bar.setIconSize(QSize(20, 20))
        bar.addActions(self.actions_for(commands.SAVE, commands.UNDO, commands.REDO))
        outputs = self.actions_for(commands.PRINT, commands.EXPORT)
        for group in (*groups, outputs):
            bar.addSeparator()
            for part in group:
                if isinstance(part, QAction):
                    bar.addAction(part)
                else:
                    bar.addWidget(part)
        for action in (*titled, *outputs):
            if isinstance(tool := bar.widgetForAction(action), QToolButton):
                show_title(tool)
        return bar

    def settle(self) -> None:
        """Finishes the layout, once the workspace is built and has its size."""
        self.place_panes()
        self.document.changed.connect(self.update_actions)
        self.update_actions()

    def place_panes(self) -> None:
        """Puts the new panes where the user last had them."""
        self._first_layout = self.saveState()
        self.restoreState(QByteArray.fromBase64(preference(self.layout_key, "").encode()))
        self._fit_title_bars()
        for bar in direct_children_of(self, QToolBar):
            for tool in children_of(bar, QToolButton):
                if tool.defaultAction() in bar.actions():
                    tool.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def reset_panes(self) -> None:
        self.restoreState(self._first_layout)

    @property
    def layout_key(self) -> str:
        """The key under which the places of the panes are remembered. Workspaces may share it."""
        return f"panes of {type(self).__name__}"

    def export_file(
        self, types: Mapping[str, str], make: Callable[[str, Progress], bytes], name: str = ""
    ) -> Path | None:
        """Ask where to, then write what `make` gives for that ending, in the background."""
        path = dialogs.choose_target(self, _("Export"), name or self.document.title, types)
        if path is None or not filing.export_to(self, path, partial(make, path.suffix.lower())):
            return None
        self.host.notify(_("Exported to {path}").format(path=path))
        return path


def workspace_class(kind: Kind) -> type[Workspace[Any]]:
    workspace: type[Workspace[Any]] = import_module(f"{kind.package}.workspace").WORKSPACE
    return workspace


class HiddenTabs(QObject):
    """Takes tabs out of the tab bar, such as the game master's while a player sits here."""

    #: With the documents for whose sake tabs are hidden now.
    keepers_changed = Signal(object)

    def __init__(self, tabs: QTabWidget, insert: Callable[[int, Workspace[Any]], None]) -> None:
        super().__init__(tabs)
        self._tabs, self._insert = tabs, insert
        #: In the order in which they left: for whose sake, and from which place.
        self._hidden: dict[Workspace[Any], tuple[Workspace[Any], int]] = {}
        self._keepers: set[Workspace[Any]] = set()

    @property
    def hidden(self) -> list[Workspace[Any]]:
        return list(reversed(self._hidden))

    def is_kept_by(self, keeper: Workspace[Any]) -> bool:
        return keeper in self._keepers

    def hide_all_but(self, keeper: Workspace[Any]) -> None:
        if keeper in self._hidden:
            return
        self._keepers.add(keeper)
        self._tabs.setCurrentWidget(keeper)
        for index in reversed(range(self._tabs.count())):
            tab = self._tabs.widget(index)
            if isinstance(tab, Workspace) and tab is not keeper:
                self._hidden[tab] = keeper, index
                self._tabs.removeTab(index)
        self._announce()

    def bring_back(self, keeper: Workspace[Any] | None = None) -> None:
        """Brings back the tabs that left for this keeper's sake, or all."""
        self._keepers = self._keepers - {keeper} if keeper else set()
        for tab in self.hidden:
            if keeper in (None, self._hidden[tab][0]):
                self.reveal(tab)
        self._announce()

    def _announce(self) -> None:
        self.keepers_changed.emit({keeper.document for keeper, _index in self._hidden.values()})

    def reveal(self, tab: Workspace[Any]) -> None:
        if tab in self._hidden:
            self._insert(self._hidden.pop(tab)[1], tab)
