"""What the panes and commands of a battle may know of its workspace."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QDockWidget, QTabWidget, QWidget

from desktop.shell.workspace import Workspace
from rulesets.battle.battle import Battle
from rulesets.battle.engagement import Engagement
from rulesets.battle.state import Role
from rulesets.forms import Input
from rulesets.language import _


class BattleTab(Workspace[Battle]):
    """A battle with all that it names looked up, and the ways to change it."""

    #: `None` while the battle cannot be read.
    engagement: Engagement | None = None
    #: The same without the secrets of a side that the computer commands. Panes show this.
    known: Engagement | None = None
    #: Whether the fight is kept on the tracker's page alone, and not beside the sides.
    is_tracked_apart = False
    #: Whether a campaign waits for its result.
    is_awaited = False
    #: The sides and their odds, and then the game's tracker if it has one.
    pages: QTabWidget
    _docks: dict[QWidget, QDockWidget]

    @property
    def can_fight(self) -> bool:
        return self.engagement is not None and not self.engagement.problems

    def show_pane(self, pane: QWidget) -> None:
        if (dock := self._docks[pane]).toggleViewAction().isVisible():
            dock.show()
            dock.raise_()

    def change(self, step: str, change: Callable[[Battle], Battle], merge: object = None) -> None:
        """Edits the sides or the situation, which ends a fight in progress."""
        fight = self.document.value.fight
        # A kind that was only inferred is written down, or the edit could change it.
        pinned = self.engagement.pinned() if self.engagement else self.document.value
        self.document.edit(
            step, lambda old: old if (new := change(pinned)) == pinned else new, merge
        )
        if fight and not fight.outcome and self.document.value.fight is None:
            self.host.notify(_("That makes it another battle. Undo brings the fight back."))

    def change_setting(self, role: Role | None, setting: Input, value: object) -> None:
        value = None if value == setting.default else value
        change = partial(Battle.with_setting, key=setting.key, value=value, role=role)
        merge = (role, setting.key) if setting.kind == "number" else None
        self.change(_("Change {stat}").format(stat=setting.title), change, merge)
