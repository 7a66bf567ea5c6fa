"""Choosing the list of an army from any kind of roster, and reading one."""

from collections.abc import Callable
from typing import Any

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPlainTextEdit, QWidget

from desktop.campaign.panes.cards import WideButton, text
from desktop.campaign.panes.fields import Field
from desktop.file_handler import audience_options
from desktop.kinds import Kind, army_kinds
from desktop.loading import army_files, load_file
from desktop.shell.documents.document import Document
from desktop.shell.jobs import wait_for
from desktop.shell.workspace import Host
from desktop.widgets import dialogs
from desktop.widgets.basic import column, named, show_or_hide
from desktop.widgets.forms import Choice
from rulesets.audience import OWNER
from rulesets.campaign.model.listed_army import ListedArmy
from rulesets.forms import Input
from rulesets.language import _
from rulesets.problems import Refusal
from rulesets.progress import Progress

_KEPT = "kept"


def _listed(kind: Kind, roster: Any, progress: Progress) -> ListedArmy:
    files = army_files(kind)
    public = files.export(roster, ".txt", {"opponent": True}, progress)
    own = files.export(roster, ".txt", audience_options(OWNER), progress)
    return ListedArmy.of(files.summariser()(roster), public.decode(), own.decode())


class ArmyListField(Field):
    """Takes a list from an open roster or from a file, as it is at that moment."""

    def __init__(self, input: Input, start: ListedArmy | None, host: Host) -> None:
        super().__init__(input)
        self._host, self._listed = host, start
        self._tabs: dict[int, Document[Any]] = {}
        self._box, self._summary = Choice(input.title), text("", "muted")
        load = WideButton(_("Roster File…"), self._load, "folder-open-outline")
        self.lay_out(text(input.title), self._box, self._summary, load, control=self._box)
        self._box.activated.connect(self._choose)
        self._show()

    @property
    def value(self) -> ListedArmy | None:
        return self._listed

    def showEvent(self, event: QShowEvent) -> None:
        self._show()

    def _show(self) -> None:
        documents = (workspace.document for workspace in self._host.workspaces())
        self._tabs = dict(enumerate(each for each in documents if each.kind in army_kinds()))
        titles: dict[object, str] = {None: _("No list")}
        if self._listed:
            titles[_KEPT] = self._listed.name or _("As handed in")
        for at, tab in self._tabs.items():
            titles[at] = _("From the tab “{name}”").format(name=tab.title)
        self._box.offer(titles)
        self._box.show_value(_KEPT if self._listed else None)
        show_or_hide(self._summary, self._listed.summary if self._listed else "")

    def _choose(self) -> None:
        if tab := self._tabs.get(self._box.value):
            self._take(tab.title, lambda: (tab.kind, tab.value))
        elif self._box.value is None:
            self._use(None)

    def _load(self) -> None:
        endings = " ".join(ending for kind in army_kinds() for ending in kind.suffixes)
        if path := dialogs.choose_file(self, _("Choose a Roster"), {_("Rosters"): endings}):
            self._take(path.name, lambda: load_file(path))

    def _take(self, name: str, read: Callable[[], tuple[Kind, Any]]) -> None:
        def work(progress: Progress) -> ListedArmy:
            kind, roster = read()
            if kind not in army_kinds():
                raise Refusal(_("This is not an army list."))
            return _listed(kind, roster, progress)

        try:
            self._use(wait_for(self, _("Checking the list…"), work, cancellable=False))
        except Refusal as refusal:
            self._show()
            dialogs.tell(self, _("“{name}” cannot be opened.").format(name=name), str(refusal))

    def _use(self, listed: ListedArmy | None) -> None:
        self._listed = listed
        self._show()
        self.changed.emit()


def show_list(parent: QWidget, army: str, listed: ListedArmy) -> None:
    dialog = QDialog(parent)
    dialog.setWindowTitle(_("Army List"))
    page = named(QPlainTextEdit(listed.whole_text), army)
    page.setReadOnly(True)
    close = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    close.rejected.connect(dialog.reject)
    dialog.setLayout(column(text(army), text(listed.summary, "muted"), page, close, margin=12))
    dialog.resize(560, 520)
    dialogs.run(dialog)
