"""The game master's menu for one figure."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from desktop.widgets.basic import literal, tooltip
from rulesets.battle.encounter.actions import Action
from rulesets.battle.encounter.encounter import AnyEncounter
from rulesets.language import _


class MasterMenu(QMenu):
    #: The figure, and the `Action`.
    chosen = Signal(int, object)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAccessibleName(_("Game master"))
        self.setToolTipsVisible(True)

    def offer_for(self, encounter: AnyEncounter, who: int) -> None:
        self.clear()
        self.addAction(literal(encounter.names[who])).setEnabled(False)
        actions = list(encounter.interventions(who))
        deeds = [action for action in actions if action.held is None]
        conditions = [action for action in actions if action.held is not None]
        for group in (deeds, conditions, [encounter.departure(who)]):
            self.addSeparator()
            for action in group:
                self._add(who, action)

    def _add(self, who: int, action: Action) -> None:
        entry = self.addAction(literal(f"{action.title}…" if action.numbers else action.title))
        entry.setCheckable(action.held is not None)
        entry.setChecked(bool(action.held))
        entry.setEnabled(action.why_not is None)
        entry.setToolTip(tooltip(action.why_not or action.hint))
        entry.triggered.connect(partial(self._choose, who, action))

    def _choose(self, who: int, action: Action, *_checked: object) -> None:
        self.chosen.emit(who, action)
