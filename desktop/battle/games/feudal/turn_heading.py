"""Above the field: the round, the phases, and what to do next."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from desktop.battle.fight.dice_pane import DicePane
from desktop.battle.games.feudal import words
from desktop.battle.games.feudal.driver import Driver
from desktop.battle.phase_strip import PhaseStrip
from desktop.battle.tab import BattleTab
from desktop.widgets.basic import column, heading, label, row
from rulesets.battle.engagement import Engagement
from rulesets.battle.wording import side_names
from rulesets.games.feudal.field.state import PHASES, Field
from rulesets.language import _, format_number


class TurnHeading(QWidget):
    def __init__(self, workspace: BattleTab, driver: Driver, dice: DicePane) -> None:
        super().__init__()
        self._workspace, self._driver, self._dice = workspace, driver, dice
        self.round, self.phases = heading("", 1.15), PhaseStrip()
        self.advice = label(wrap=True)
        self.advice.setMinimumHeight(2 * self.fontMetrics().lineSpacing() + 2)
        self.advice.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        first_line = row(self.round, self.phases, spacing=10, grow=1)
        self.setLayout(column(first_line, self.advice, spacing=0))

    def show_hindrance(self) -> None:
        self.advice.setText(_("This battle cannot be fought yet. Sides and Odds says why."))

    def show_turn(self, engagement: Engagement, field: Field) -> None:
        titles = engagement.game.phases(engagement)
        shown = PHASES if field.phase == "deployment" else PHASES[1:]
        current = -1 if field.outcome else shown.index(field.phase)
        self.phases.show_phases([titles[phase] for phase in shown], current)
        self.round.setText(
            _("Round {round} of {last}").format(
                round=format_number(field.round), last=format_number(field.last_round)
            )
        )
        self.advice.setText(self._advice(field, side_names(engagement)[field.active]))

    def _advice(self, field: Field, side: str) -> str:
        if field.outcome and self._workspace.is_awaited:
            return _("The battle is over. Write it back to the campaign.")
        if field.outcome:
            return _("The battle is over. Print or export it, save the survivors, or play again.")
        if not self._driver.is_open:
            return _(
                "The campaign's phase ends here. Write the battle back; it goes on next round."
            )
        if self._dice.is_asking:
            return _("Throw the dice and type them, or only how many succeed. Return alone rolls.")
        if field.active not in self._driver.computer_sides:
            advice = words.advice_for(field)
            return advice if self._driver.computer_sides else f"{side}: {advice}"
        if self._driver.is_paused:
            return _("The computer commands {side}, and waits for you. Press Go On.").format(
                side=side
            )
        return _("The computer commands {side}…").format(side=side)
