"""The menu bar: the window's own commands, joined by those of the current workspace."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QDockWidget, QMainWindow, QMenu, QWidget

from desktop.shell.commands import Command, Menu, with_icon
from desktop.widgets.basic import direct_children_of, literal
from rulesets.language import _

Entries = Iterable[tuple[str, Callable[[], object]]]

#: By a command's id, its role in a Mac's menu bar. Qt would guess the others' from their texts,
#: and hide "Übersicht" as a second About, or the pane "Options" as the preferences.
_ROLES = {
    "about": QAction.MenuRole.AboutRole,
    "quit": QAction.MenuRole.QuitRole,
    # Only a guess can give these their roles, by which they also work in the system's dialogs.
    **dict.fromkeys(("cut", "copy", "paste", "select_all"), QAction.MenuRole.TextHeuristicRole),
}


def submenu(
    owner: QWidget, command: Command, entries: Callable[[], Entries], empty: str = ""
) -> QAction:
    """A menu that asks for its entries each time it opens. `empty` stands in for none."""
    menu = QMenu(_(command.title), owner)

    def fill() -> None:
        menu.clear()
        for text, run in entries():
            menu.addAction(literal(text), run)
        if menu.isEmpty():
            menu.addAction(empty or _("None yet")).setEnabled(False)

    menu.aboutToShow.connect(fill)
    return _entry_for(menu, command, owner)


def choice_menu(
    owner: QWidget,
    command: Command,
    choices: dict[str, str],
    current: str,
    chosen: Callable[[str], object],
) -> QAction:
    """A menu of texts by key, of which one is ticked."""
    menu = QMenu(_(command.title), owner)
    group = QActionGroup(menu)
    for key, text in choices.items():
        action = menu.addAction(text, partial(chosen, key))
        action.setObjectName(f"{command.id}_{key}")
        action.setCheckable(True)
        action.setChecked(key == current)
        group.addAction(action)
    return _entry_for(menu, command, owner)


def _entry_for(menu: QMenu, command: Command, owner: QWidget) -> QAction:
    menu.setObjectName(command.id)
    action = menu.menuAction()
    action.setData(command)
    owner.addAction(action)
    return action


def _show_icons(menu: QMenu) -> None:
    for action in menu.actions():
        with_icon(action)


def _with_free_mnemonic(title: str, others: Iterable[str]) -> str:
    taken = {other.partition("&")[2][:1].lower() for other in others}
    place = next((at for at, letter in enumerate(title.lower()) if letter not in taken), 0)
    return f"{title[:place]}&{title[place:]}"


class Menus:
    def __init__(self, window: QMainWindow) -> None:
        self._window = window
        titles: dict[Menu, str] = {
            "file": _("&File"),
            "edit": _("&Edit"),
            "view": _("&View"),
            "own": "",
            "help": _("&Help"),
        }
        self._menus = {name: window.menuBar().addMenu(title) for name, title in titles.items()}
        for menu in self._menus.values():
            menu.aboutToShow.connect(partial(_show_icons, menu))

    def show_for(self, workspace: QWidget, own_title: str) -> None:
        actions = [a for a in (*self._window.actions(), *workspace.actions()) if a.data()]
        entries = [(a.data().menu, a.data().place, a) for a in actions]
        panes = sorted(direct_children_of(workspace, QDockWidget), key=QDockWidget.windowTitle)
        entries += [("view", 70, pane.toggleViewAction()) for pane in panes]
        entries.sort(key=lambda entry: entry[1])
        for name, menu in self._menus.items():
            for old in menu.actions():  # `clear` would invalidate the workspaces' actions
                menu.removeAction(old)
                if old.isSeparator():
                    old.deleteLater()
            last_group = None
            for _menu, place, action in (entry for entry in entries if entry[0] == name):
                if last_group not in (None, place // 10):
                    menu.addSeparator()
                last_group = place // 10
                action.setMenuRole(_ROLES.get(action.objectName(), QAction.MenuRole.NoRole))
                menu.addAction(action)
        own = self._menus["own"]
        others = (menu.title() for menu in self._menus.values() if menu is not own)
        own.setTitle(_with_free_mnemonic(own_title, others))
        # Not `isEmpty`, which also holds while a workspace hides all its commands for a time.
        own.menuAction().setVisible(bool(own.actions()))
