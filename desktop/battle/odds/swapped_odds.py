"""One line with the odds of two armies in the opposite roles."""

from collections.abc import Iterator
from functools import partial

from desktop.battle.odds.live_pane import LivePane
from desktop.widgets.basic import centred, column, label, named, narrowable
from rulesets.battle.engagement import Engagement
from rulesets.battle.odds import Odds
from rulesets.battle.parties import listed_parties
from rulesets.language import _
from rulesets.progress import Progress


def _swapped_odds(engagement: Engagement, progress: Progress) -> Iterator[Odds]:
    swapped = engagement.varied(engagement.self_contained().swapped())
    if not swapped.problems:
        yield from swapped.game.odds(swapped, progress)


class SwappedOdds(LivePane):
    """Shown where both sides have names, as armies have and squads that are tried out do not.

    It is left out among further parties, where two chances would not tell the whole.
    """

    def __init__(self) -> None:
        super().__init__()
        self._engagement: Engagement | None = None
        self._line = named(narrowable(centred(label(wrap=True))), _("Odds with the sides swapped"))
        # A second line that the layout did not expect would be taken from the charts.
        self._line.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self.setLayout(column(self._line))
        self.task.result.connect(self._show)
        self.hide()

    def follow(self, engagement: Engagement | None) -> None:
        are_armies = bool(engagement and all(force.side.name for force in engagement.forces))
        is_shown = bool(engagement and are_armies and not listed_parties(engagement))
        self._engagement = engagement if is_shown else None
        self.setVisible(is_shown)
        self.renew()

    def forget(self) -> None:
        self._line.clear()

    def work_out(self) -> None:
        if self._engagement:
            self.task.start(partial(_swapped_odds, self._engagement))

    def _show(self, odds: Odds) -> None:
        if self._engagement is None:
            return
        text = _("With the sides swapped, {first} wins {chance} and {second} {other_chance}.")
        if self._engagement.attacker.title == self._engagement.defender.title:
            text = _(
                "With the sides swapped, the present attacker wins {chance} "
                "and the present defender {other_chance}."
            )
        self._line.setText(
            text.format(
                first=self._engagement.attacker.title,
                chance=odds.describe("defender_wins"),
                second=self._engagement.defender.title,
                other_chance=odds.describe("attacker_wins"),
            )
        )
