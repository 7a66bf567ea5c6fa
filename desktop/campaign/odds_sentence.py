"""The odds of a battle in a sentence, worked out in the background."""

from PySide6.QtCore import QObject, Signal

from desktop.shell.jobs import LiveTask
from rulesets.battle.odds import Odds
from rulesets.battle.state import OUTCOMES, title_of
from rulesets.campaign.views.marches import Prospect
from rulesets.campaign.views.view import View
from rulesets.language import _, format_number


def describe_odds(odds: Odds | None) -> str:
    if odds is None:
        return _("No odds can be given for these troops.")
    chances = (
        _("{outcome}: {chance}").format(outcome=title_of(each), chance=odds.describe(each))
        for each in OUTCOMES
        if odds.outcomes[each] or each == "attacker_wins"
    )
    losses = _("Expected losses: {attacker} against {defender}").format(
        **{role: format_number(round(lost.models.mean, 1)) for role, lost in odds.losses.items()}
    )
    margin = [] if odds.method == "exact" else [odds.describe_method()]
    return "\n".join([*chances, losses, *margin])


class OddsSentence(QObject):
    changed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.text = ""
        self._prospect: Prospect | None = None
        self._task = LiveTask(self, self._show_odds, self._say)

    def weigh(self, view: View, prospect: Prospect | None) -> None:
        if prospect == self._prospect:
            return
        self._prospect = prospect
        if prospect is None or prospect.battle is None:
            self._task.cancel()
            self._say(prospect.text if prospect else "")
        else:
            self._say(_("Working out the odds…"))
            self._task.start(lambda progress: view.known.odds(prospect.battle, progress))

    def _show_odds(self, odds: Odds | None) -> None:
        basis = self._prospect.text if self._prospect else ""
        self._say(f"{describe_odds(odds)}\n{basis}".strip())

    def _say(self, text: str) -> None:
        self.text = text
        self.changed.emit(text)
