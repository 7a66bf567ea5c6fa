"""The selected squad's odds. Battles need NumPy, so they load when the pane is first shown."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from desktop.shell.workspace import Host
from desktop.widgets.basic import column, scrolling
from rulesets.army.model.roster import Roster
from rulesets.army.model.ruleset import Ruleset

if TYPE_CHECKING:
    from desktop.army.panes.roster_odds import RosterOdds


class OddsPane(QWidget):
    def __init__(self, host: Host) -> None:
        super().__init__()
        self._host = host
        self._layout = column()
        self.setLayout(self._layout)
        self._odds: RosterOdds | None = None
        self._shown: tuple[Roster, Ruleset, int | None] | None = None

    def follow(self, roster: Roster, ruleset: Ruleset, position: int | None) -> None:
        self._shown = (roster, ruleset, position)
        if self._odds:
            self._odds.show_squad(*self._shown)

    def reveal(self, visible: bool) -> None:
        """Tells the pane whether it is seen. Behind its tab, Qt still counts it as shown."""
        if visible and self._odds is None and self._shown:
            from desktop.army.panes.roster_odds import RosterOdds

            self._odds = RosterOdds(self._host)
            self._layout.addWidget(scrolling(self._odds))
            self._odds.show_squad(*self._shown)
