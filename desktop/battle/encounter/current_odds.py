"""The odds from where the fight stands now."""

from functools import partial

from PySide6.QtWidgets import QFrame

from desktop.battle.encounter.order_view import MARKS
from desktop.battle.odds.odds_view import OutcomeBar
from desktop.shell.jobs import LiveTask
from desktop.widgets.basic import column, heading, label, narrowable, row, tooltip
from desktop.widgets.timers import delayed
from rulesets.battle.encounter.encounter import AnyEncounter
from rulesets.battle.encounter.estimates import estimates
from rulesets.battle.encounter.game import AnyEncounterGame
from rulesets.battle.odds import Odds, format_chance
from rulesets.battle.state import OUTCOMES, ROLES, title_of, victory_of
from rulesets.language import _

#: Milliseconds without an action before the simulation starts, so that it never slows play.
_PAUSE = 150


class CurrentOdds(QFrame):
    def __init__(self, game: AnyEncounterGame) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.setAccessibleName(_("Odds from here"))
        self.odds: Odds | None = None
        self._game = game
        self._encounter: AnyEncounter | None = None
        self._asked: object = None
        self._task, self._pause = LiveTask(self, self._show), delayed(self, self._start)
        self.wins = {role: heading("", 1.5) for role in ROLES}
        self._falls = {role: label(role="muted") for role in ROLES}
        self._bar, self._method = OutcomeBar(), narrowable(label(role="muted", wrap=True))
        layout = column(
            row(
                self.wins["attacker"], None, label(_("Odds from here")), None, self.wins["defender"]
            ),
            self._bar,
            row(self._falls["attacker"], None, self._falls["defender"]),
            self._method,
            label(_("Without positions or actions under way"), "muted", wrap=True),
            margin=8,
            spacing=2,
        )
        self.setLayout(layout)

    def follow(self, encounter: AnyEncounter) -> None:
        self._pause.start(_PAUSE if self._encounter else 0)
        self._encounter = encounter
        self.setVisible(encounter.outcome is None)

    def _start(self) -> None:
        if (encounter := self._encounter) is None:
            return
        engagement = encounter.engagement
        entrants = self._game.entrants(engagement, encounter)
        asked = entrants, engagement.settings, id(engagement.ruleset), encounter.outcome
        if asked != self._asked:
            self._asked = asked
            self._task.cancel()
            self._show(None)
            if encounter.outcome is None:
                self._task.start(partial(estimates, engagement, entrants, self._game.simulation))

    def _show(self, odds: Odds | None) -> None:
        self.odds, encounter = odds, self._encounter
        self._bar.show_odds(odds)
        self._method.setText(odds.describe_method() if odds else "")
        if odds is None or encounter is None:
            for role in ROLES:
                self.wins[role].setText(f"{MARKS[role]} …")
                self._falls[role].setText("")
            return
        for force in encounter.engagement.forces:
            losses = odds.losses[force.role].models
            out = force.models - len(encounter.standing(force.role))
            chance = format_chance(float(losses.chances[losses.values > out].sum()), exact=False)
            victory = victory_of(force.role)
            self.wins[force.role].setText(f"{MARKS[force.role]} {odds.describe(victory)}")
            self.wins[force.role].setAccessibleName(title_of(victory))
            self._falls[force.role].setText(_("Somebody falls: {chance}").format(chance=chance))
        tactic = _("Both sides pair off and attack; places and passing effects are left aside.")
        self.setToolTip(tooltip(*(f"{title_of(o)}: {odds.describe(o)}" for o in OUTCOMES), tactic))
