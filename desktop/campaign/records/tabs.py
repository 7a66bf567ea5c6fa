"""The tabs under the board: the chronicle, the charts, and the game's tables."""

from PySide6.QtWidgets import QTabWidget

from desktop.campaign.records.charts import ChartsPane
from desktop.campaign.records.chronicle_pane import ChroniclePane
from desktop.campaign.records.table_pane import TablePane
from desktop.campaign.viewer_state import ViewerState
from desktop.shell.jobs import LiveTask
from desktop.widgets.basic import literal
from rulesets.campaign.parts.reports import CampaignTable
from rulesets.language import _


class RecordTabs(QTabWidget):
    """The tabs of a campaign's records. Only the one in front is kept up to date."""

    def __init__(self, viewing: ViewerState) -> None:
        super().__init__()
        self.setAccessibleName(_("Chronicle and tables"))
        self.setDocumentMode(True)
        self._viewing = viewing
        self.chronicle, self.charts = ChroniclePane(viewing), ChartsPane(viewing)
        self.addTab(self.chronicle, _("Chronicle"))
        self.addTab(self.charts, _("Charts"))
        self._panes: dict[str, TablePane] = {}
        #: Whether the tabs are those of the present or of the past. `None`: there are none.
        self._listed_for: bool | None = None
        self._task = LiveTask(self, self._show_tables)
        self.chronicle.search.textEdited.connect(self.show_chronicle)
        self.currentChanged.connect(self._fill)
        viewing.view_changed.connect(self._follow)
        viewing.settled.connect(self._fill)

    def show_chronicle(self) -> None:
        self.setCurrentWidget(self.chronicle)

    def _follow(self, is_other_viewer: bool) -> None:
        self._task.cancel()
        if is_other_viewer:
            self.blockSignals(True)
            self.show_chronicle()
            self._show_tables([])
            self.blockSignals(False)
            self.chronicle.forget()
            self.charts.forget()

    def _fill(self) -> None:
        front, view = self.currentWidget(), self._viewing.view
        if isinstance(front, ChroniclePane | ChartsPane):
            front.fill()
        if isinstance(front, TablePane) or self._listed_for is not view.live:
            self._task.start(lambda _progress: view.tables())

    def _show_tables(self, tables: list[CampaignTable]) -> None:
        self._listed_for = self._viewing.view.live if tables else None
        for id in self._panes.keys() - {table.id for table in tables}:
            pane = self._panes.pop(id)
            self.removeTab(self.indexOf(pane))
            pane.deleteLater()
        for table in tables:
            if table.id not in self._panes:
                self._panes[table.id] = TablePane(self._viewing, table)
                self.addTab(self._panes[table.id], literal(table.title))
            self._panes[table.id].show_table(table)
