"""The commands that the window itself carries out, whichever tab is in front."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from PySide6.QtCore import QDateTime, QLocale, QObject
from PySide6.QtGui import QUndoGroup
from PySide6.QtWidgets import QApplication, QTabWidget, QWidget

from desktop.add_ons import AddOn, all_add_ons
from desktop.kinds import Kind, all_kinds, kinds_with_new_command
from desktop.preferences import chosen_language, preference, set_preference
from desktop.shell import commands
from desktop.shell.commands import Command, plain_action
from desktop.shell.documents import filing
from desktop.shell.documents.document import Document
from desktop.shell.localising import speak
from desktop.shell.menus import Entries, choice_menu, submenu
from desktop.shell.start_page import StartPage, titled_examples
from desktop.shell.workspace import Host, Workspace, workspace_class
from desktop.versions import saved_at, versions_of
from desktop.widgets import dialogs
from desktop.widgets.basic import children_of, label, literal
from desktop.widgets.forms import FormLayout
from desktop.widgets.theme import apply_theme, emblem
from rulesets.language import LANGUAGES, N_, _, pgettext

if TYPE_CHECKING:
    from desktop.shell.help.manual import Manual

RECENT = Command("recent", N_("Open Recent"), menu="file", place=11)
EXAMPLES = Command("examples", N_("Open Example"), menu="file", place=12)
IMPORT_FOLDER = Command(
    "import_folder",
    N_("Import Folder…"),
    hint=N_("Import a TripleA map, or a strategy game's map, from its folder."),
    menu="file",
    place=13,
)
TYPE_LIST = Command(
    "type_list",
    N_("Army from Text…"),
    hint=N_("Paste a share code or a table, or type a list."),
    menu="file",
    place=14,
)
VERSIONS = Command("versions", N_("Earlier Versions"), menu="file", place=22)
VERSIONS_OF_FILE = Command(
    "versions_of_file",
    N_("Earlier Versions of a File…"),
    hint=N_("Open a version of a file that was replaced or no longer opens."),
    menu="file",
    place=23,
)
THEME = Command("theme", N_("Theme"), menu="view", place=80)
LANGUAGE = Command("language", N_("Language"), menu="view", place=81)
MANUAL = Command("manual", N_("Manual"), "F1", "help-circle-outline", menu="help")
ABOUT = Command("about", N_("About Heerbann"), menu="help", place=10)
NEXT_TAB = Command("next_tab", N_("Next Tab"), "Ctrl+Tab Ctrl+PgDown", menu="view", place=90)
PREVIOUS_TAB = Command(
    "previous_tab", N_("Previous Tab"), "Ctrl+Shift+Tab Ctrl+PgUp", menu="view", place=91
)
NEXT_PANE = Command("next_pane", N_("Next Pane"), "F6", menu="view", place=92)
PREVIOUS_PANE = Command("previous_pane", N_("Previous Pane"), "Shift+F6", menu="view", place=93)


class Window(Host, Protocol):
    """The main window, as its own commands see it."""

    tabs: QTabWidget
    start_page: StartPage
    undo_group: QUndoGroup

    @property
    def current(self) -> Workspace[Any] | None: ...

    def open_paths(self, paths: Sequence[Path]) -> None: ...

    def open_copy(self, path: Path, version: Path | None = None) -> None: ...

    def new_document(self, kind: Kind) -> None: ...

    def new_solo(self, kind: Kind) -> None: ...

    def hand_over(self) -> None: ...


class WindowCommands(QObject):
    def __init__(self, host: Window) -> None:
        super().__init__(window := host.widget)
        self._window = host
        for kind in kinds_with_new_command():
            name = f"new_{kind.package.rpartition('.')[2]}"
            command = Command(name, kind.new_title, kind.new_shortcut, menu="file")
            plain_action(command, window, partial(host.new_document, kind)).setIcon(
                emblem(kind.icon)
            )
            if kind.solo_title:
                solo = Command(f"{name}_solo", kind.solo_title, menu="file")
                plain_action(solo, window, partial(host.new_solo, kind)).setIcon(
                    emblem(kind.solo_icon)
                )
        for add_on in all_add_ons():
            name = add_on.package.rpartition(".")[2]
            command = Command(name, add_on.title, hint=add_on.hint, menu="file", place=15)
            plain_action(command, window, partial(self._show_add_on, add_on))
        plain_action(commands.OPEN, window, self.choose_and_open)
        plain_action(commands.IMPORT, window, self._choose_and_import)
        plain_action(IMPORT_FOLDER, window, self._import_folder)
        plain_action(TYPE_LIST, window, partial(self._import_text, ""))
        plain_action(VERSIONS_OF_FILE, window, self._choose_version)
        plain_action(commands.QUIT, window, window.close)
        plain_action(commands.PASTE, host.start_page, self._paste)
        plain_action(NEXT_TAB, window, partial(self._turn_tab, 1))
        plain_action(PREVIOUS_TAB, window, partial(self._turn_tab, -1))
        submenu(window, RECENT, self._recent)
        submenu(window, EXAMPLES, self._examples)
        self._for_documents = [
            plain_action(commands.SAVE, window, partial(self._save, filing.save)),
            plain_action(commands.SAVE_AS, window, partial(self._save, filing.save_as)),
            plain_action(commands.CLOSE, window, self._close),
            submenu(window, VERSIONS, self._versions),
            plain_action(NEXT_PANE, window, partial(self._turn_pane, 1)),
            plain_action(PREVIOUS_PANE, window, partial(self._turn_pane, -1)),
        ]
        themes = {
            "system": _("Follow the System"),
            "light": pgettext("theme", "Light"),
            "dark": _("Dark"),
        }
        choice_menu(window, THEME, themes, preference("theme", "system"), self._choose_theme)
        languages = {"system": _("Follow the System"), **LANGUAGES}
        choice_menu(window, LANGUAGE, languages, preference("language", "system"), self._switch)
        plain_action(MANUAL, window, self._show_help)
        host.start_page.walkthrough_wanted.connect(self._show_manual)
        plain_action(ABOUT, window, self._show_about)

        group = host.undo_group
        self._undo = plain_action(commands.UNDO, window, group.undo)
        self._redo = plain_action(commands.REDO, window, group.redo)
        group.undoTextChanged.connect(self._name_steps)
        group.redoTextChanged.connect(self._name_steps)

    def follow(self, current: Workspace[Any] | None) -> None:
        for action in self._for_documents:
            action.setEnabled(current is not None)
        self._name_steps()

    def _name_steps(self) -> None:
        group = self._window.undo_group
        undo, redo = literal(group.undoText()[:60]), literal(group.redoText()[:60])
        self._undo.setText(_("Undo: {step}").format(step=undo) if undo else _("Undo"))
        self._redo.setText(_("Redo: {step}").format(step=redo) if redo else _("Redo"))
        self._undo.setEnabled(group.canUndo())
        self._redo.setEnabled(group.canRedo())

    def choose_and_open(self) -> None:
        endings = " ".join(
            [*(each for kind in all_kinds() for each in kind.suffixes), ".yaml", ".yml"]
        )
        self._open_chosen(_("Open"), {_("Heerbann files"): endings, _("All files"): ""})

    def _choose_and_import(self) -> None:
        types = {_(kind.title): " ".join(kind.imports) for kind in all_kinds() if kind.imports}
        self._open_chosen(
            _("Import"), {_("All that can be imported"): " ".join(types.values())} | types
        )

    def _import_folder(self) -> None:
        if folder := dialogs.choose_folder(self._window.widget, _("Import a Folder")):
            self._window.open_paths([folder])

    def _open_chosen(self, title: str, types: dict[str, str]) -> None:
        self._window.open_paths(dialogs.choose_files(self._window.widget, title, types))

    def _show_add_on(self, add_on: AddOn) -> None:
        add_on.dialog.show(self._window.widget)

    def _paste(self) -> None:
        self._import_text(QApplication.clipboard().text())

    def _import_text(self, text: str) -> None:
        for kind in all_kinds():
            if kind.pastes:
                workspace_class(kind).import_text(self._window, text)

    def _save(self, save: Callable[[QWidget, Document[Any]], bool]) -> None:
        if current := self._window.current:
            current.commit_typing()
            if save(self._window.widget, current.document):
                self._window.notify(_("Saved as {path}").format(path=current.document.path))

    def _close(self) -> None:
        if current := self._window.current:
            self._window.close_workspace(current)

    def _turn_tab(self, step: int) -> None:
        tabs = self._window.tabs
        tabs.setCurrentIndex((tabs.currentIndex() + step) % tabs.count())

    def _turn_pane(self, step: int) -> None:
        from desktop.shell.focus import focus_next_pane

        focus_next_pane(self._window.tabs.currentWidget(), step)

    def _recent(self) -> Entries:
        return (
            (str(path), partial(self._window.open_path, path)) for path in filing.recent_files()
        )

    def _examples(self) -> Entries:
        return ((title, partial(self._window.open_copy, f)) for title, f in titled_examples())

    def _versions(self) -> Entries:
        current = self._window.current
        if current and (path := current.document.path):
            for version, text in _dated_versions(path).items():
                yield text, partial(self._window.open_copy, path, version)

    def _choose_version(self) -> None:
        if chosen := _ask_for_version(self._window.widget):
            self._window.open_copy(*chosen)

    def _choose_theme(self, theme: str) -> None:
        set_preference("theme", theme)
        if isinstance(application := QApplication.instance(), QApplication):
            apply_theme(application)

    def _switch(self, language: str) -> None:
        set_preference("language", language)
        speak(chosen_language())
        self._window.hand_over()

    def _show_help(self) -> None:
        current, manual = self._window.current, self._manual()
        if manual.is_being_followed:
            manual.bring_up()
        else:
            manual.show_page(current.help_page if current else "first-army")

    def _show_manual(self, page: str) -> None:
        self._manual().show_page(page)

    def _manual(self) -> "Manual":
        from desktop.shell.help.manual import Manual

        window = self._window.widget
        return next(iter(children_of(window, Manual)), None) or Manual(window)

    def _show_about(self) -> None:
        from desktop.shell.help.about import AboutDialog

        dialogs.run(AboutDialog(self._window.widget))


def _dated_versions(path: Path) -> dict[Path, str]:
    """The file's versions, the newest first, each with the time of its saving."""
    times = {each: QDateTime.fromSecsSinceEpoch(int(saved_at(each))) for each in versions_of(path)}
    return {each: QLocale().toString(at, "ddd d MMM yyyy, HH:mm:ss") for each, at in times.items()}


def _ask_for_version(parent: QWidget) -> tuple[Path, Path] | None:
    """Asks for a file, which need not be readable, and for one of its versions."""
    path = dialogs.choose_file(parent, _("Earlier Versions"), {_("All files"): ""})
    if path is None:
        return None
    if not (versions := _dated_versions(path)):
        dialogs.tell(parent, _("No earlier version of “{name}” is kept.").format(name=path.name))
        return None
    form, name = FormLayout(), label(path.name, wrap=True)
    name.setMinimumWidth(332)
    choice = form.add_choice(_("Saved on"), versions)
    accepted = dialogs.run_form(parent, _("Earlier Versions"), _("Open"), name, form)
    return (path, choice.value) if accepted else None
