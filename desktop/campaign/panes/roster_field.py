"""The control that picks the roster of an army: from a tab, from a file, or built on the spot."""

from PySide6.QtGui import QShowEvent

from desktop.army.kind import KIND as ARMY
from desktop.campaign.panes.cards import WideButton, text
from desktop.campaign.panes.fields import Field
from desktop.campaign.viewer_state import ViewerState
from desktop.shell.documents.document import Document
from desktop.widgets import dialogs
from desktop.widgets.basic import set_role
from desktop.widgets.forms import Choice
from rulesets.army.model.roster import Roster
from rulesets.files.source import read_source
from rulesets.forms import Input
from rulesets.language import _
from rulesets.problems import Refusal

_GIVEN, _OTHER = "given", "other"


class RosterField(Field):
    def __init__(self, input: Input, start: Roster | None, viewing: ViewerState) -> None:
        super().__init__(input)
        self._viewing, self._host = viewing, viewing.host
        self._rosters: dict[object, Roster] = {_GIVEN: input.start} if input.start else {}
        #: Those of tabs, by the same keys. They may change while this is out of sight.
        self._documents: dict[object, Document[Roster]] = {}
        self._summed: Roster | None = None
        self._box, self._summary = Choice(input.title), text("")
        advice = _("Opens it in the army builder. Come back to this tab when it is ready.")
        self._build = WideButton(_("Build It in a Tab"), self._open_tab, "shield-outline", advice)
        load = WideButton(_("Roster File…"), self._load, "folder-open-outline")
        self.lay_out(
            text(input.title), self._box, self._summary, self._build, load, control=self._box
        )
        self._box.activated.connect(self._sum_up)
        self._list()
        if start is not None and start is not input.start:
            key = next((key for key, each in self._rosters.items() if each is start), _OTHER)
            self._rosters[key] = start
            self._list(key)

    @property
    def value(self) -> Roster | None:
        document = self._documents.get(self._box.value)
        return document.value if document else self._rosters.get(self._box.value)

    def showEvent(self, event: QShowEvent) -> None:
        self._list()

    def _list(self, *chosen: object) -> None:
        """Lists the open rosters. A closed tab stays on offer, as it was last seen."""
        for workspace in self._host.workspaces():
            if workspace.document.kind is ARMY:
                self._documents[id(workspace.document)] = workspace.document
        self._rosters |= {key: document.value for key, document in self._documents.items()}
        titles = {key: roster.name or _("Untitled") for key, roster in self._rosters.items()}
        self._box.offer(titles | ({_GIVEN: _("As proposed")} if _GIVEN in titles else {}))
        for key in chosen:
            self._box.show_value(key)
        self._sum_up()

    def _sum_up(self) -> None:
        roster = self.value
        self._build.setEnabled(roster is not None)
        lines, role = [_("Build a roster in a tab, or choose its file.")], "muted"
        try:
            if roster is not None and roster.squads:
                report = ARMY.handler.check(roster)
                lines = [report.summary, *(problem.message for problem in report.problems[:3])]
                role = "bad" if report.problems else "muted"
        except Refusal as refusal:
            lines, role = [str(refusal)], "bad"
        self._summary.setText("\n".join(lines))
        set_role(self._summary, role)
        if roster is not self._summed:
            self._summed = roster
            self.changed.emit()

    def _open_tab(self) -> None:
        key = self._box.value
        tab = next((each for each in self._host.workspaces() if id(each.document) == key), None)
        tab = tab or self._viewing.show_copy(ARMY, self.value)
        self._host.show_workspace(tab)
        self._list(id(tab.document))
        self.changed.emit()

    def _load(self) -> None:
        path = dialogs.choose_file(self, _("Choose a Roster"), {_(ARMY.title): ".yaml .yml"})
        if path is None:
            return
        try:
            self._rosters[_OTHER] = ARMY.handler.load(read_source(path))
        except Refusal as refusal:
            dialogs.tell(self, _("“{name}” cannot be opened.").format(name=path.name), str(refusal))
        else:
            self._list(_OTHER)
