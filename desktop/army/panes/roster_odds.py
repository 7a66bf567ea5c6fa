"""The odds beside a roster: how the selected squad fares against a chosen enemy."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout

from desktop.army.opponents import open_armies
from desktop.battle.kind import KIND
from desktop.battle.odds.live_pane import LivePane
from desktop.battle.odds.odds_view import OutcomeBar
from desktop.shell.workspace import Host
from desktop.widgets.basic import (
    column,
    heading,
    holding,
    icon_button,
    label,
    row,
    show_or_hide,
    tooltip,
)
from desktop.widgets.forms import Choice, spin_box
from desktop.widgets.theme import icon
from rulesets.army.model.roster import Roster, Squad, squad_titles
from rulesets.army.model.ruleset import Ruleset
from rulesets.battle.battle import Battle, Side
from rulesets.battle.engagement import BattleForce, Engagement
from rulesets.battle.odds import Odds
from rulesets.battle.state import ROLES, Outcome, Role, enemy_of, title_of, victory_of
from rulesets.battle_games import has_battles, in_both_roles, worth_as_much
from rulesets.files.limits import MODELS
from rulesets.language import _, format_number
from rulesets.problems import Refusal
from rulesets.progress import Progress

_MOST_SQUADS_OF_A_ROSTER = 100
#: They are named from this chance on, which leaves the pane short in most fights.
_DRAWS: tuple[Outcome, ...] = ("both_destroyed", "stalemate")
_NOTABLE = 0.1


def _both_ways(
    engagements: dict[Role, Engagement], progress: Progress
) -> Iterator[tuple[Role, Odds]]:
    """The odds of attacking and of defending, in turns, so that both are there early."""
    going = {role: each.game.odds(each, progress) for role, each in engagements.items()}
    while going:
        for role in list(going):
            odds = next(going[role])
            yield role, odds
            if odds.settled:
                del going[role]


class _Result:
    def __init__(self, grid: QGridLayout, line: int, title: str, open_panel: partial[None]) -> None:
        self.chance, self.bar, self.detail = heading("", 1.3), OutcomeBar(), label("", "muted")
        self.chance.setAccessibleName(title)
        self.detail.setMinimumWidth(1)
        self.opening = label("", "muted")
        self.opening.setMinimumWidth(1)
        name = _("{role}: open in the battle panel").format(role=title)
        opener = icon_button(name, icon("open-in-new"), open_panel)
        grid.addLayout(row(label(title), None, self.chance, opener), line, 0)
        grid.addWidget(self.bar, line + 1, 0)
        grid.addWidget(self.detail, line + 2, 0)
        grid.addWidget(self.opening, line + 3, 0)

    def show(self, role: Role, odds: Odds | None) -> None:
        self.bar.show_odds(odds, mirrored=role == "defender")
        self.chance.setText(odds.describe(victory_of(role)) if odds else "…")
        self.detail.clear()
        if odds:
            own, foe = (
                format_number(odds.losses[r].models.mean, 1) for r in (role, enemy_of(role))
            )
            draws = (
                f"{title_of(draw)}: {odds.describe(draw)}"
                for draw in _DRAWS
                if odds.outcomes[draw] >= _NOTABLE
            )
            losses = _("Loses {own}, fells {foe}").format(own=own, foe=foe)
            self.detail.setText("\n".join([losses, *draws]))


def _named(force: BattleForce) -> str:
    """A side's title: `20 Soldiers`, or a lone hero's name."""
    title = force.squad_title(0)[:40]
    is_somebody = force.models == 1 and force.squads[0].name
    return title if is_somebody else f"{format_number(force.models)} {title}"


class RosterOdds(LivePane):
    def __init__(self, host: Host) -> None:
        super().__init__()
        self._host = host
        self._shown: tuple[Roster, Ruleset, Squad | None] | None = None
        #: For each entry of `enemy`: its side, and whether its count is its own.
        self._enemies: list[tuple[Side, bool]] = []
        self._engagements: dict[Role, Engagement] = {}
        self._odds: dict[Role, Odds] = {}
        self.enemy, self.count = Choice(_("Enemy")), spin_box(0, 0, MODELS.most)
        self.count.setAccessibleName(_("Enemy models"))
        self.count.setSpecialValueText(_("Auto"))
        self.count.setToolTip(
            tooltip(_("Auto: as many points as your squad, or a roster's own number."))
        )
        self.matchup, self.method = label(wrap=True), label("", "muted", wrap=True)
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(2)
        titles = (_("Wins attacking"), _("Wins defending"))
        self.results = {
            role: _Result(grid, 4 * at, title, partial(self._open_panel, role))
            for at, (role, title) in enumerate(zip(ROLES, titles, strict=True))
        }
        self._figures = holding(grid)
        choice = row(self.enemy, self.count, grow=0)
        layout = column(choice, self.matchup, self._figures, self.method, None, margin=6, spacing=5)
        self.setLayout(layout)
        self.enemy.currentIndexChanged.connect(self.renew)
        self.count.valueChanged.connect(self.renew)
        self.task.result.connect(self._show)
        self.task.refused.connect(self.matchup.setText)
        self.forget()

    def show_squad(self, roster: Roster, ruleset: Ruleset, position: int | None) -> None:
        squad = None if position is None else roster.squads[position]
        before, self._shown = self._shown, (roster, ruleset, squad)
        if not (before and before[1] is ruleset and before[2] == squad):
            self.renew()

    def showEvent(self, event: QShowEvent) -> None:
        """Catches up with rosters that were opened or edited meanwhile."""
        super().showEvent(event)
        self.renew()

    def forget(self) -> None:
        self._engagements, self._odds = {}, {}
        self.matchup.setText(_("Select a squad to see how it fares."))
        self.method.clear()
        self._figures.hide()

    def work_out(self) -> None:
        if self._shown is None:
            return
        roster, ruleset, squad = self._shown
        if not has_battles(ruleset):
            self.matchup.setText(_("This ruleset has army lists only, and no rules for battles."))
            return
        self._list_enemies(roster, ruleset)
        if squad is None or not self._enemies:
            return
        try:
            self._engagements = self._engage(roster, ruleset, squad)
        except Refusal as refusal:
            self.matchup.setText(str(refusal))
            return
        sizes = {force.role: _named(force) for force in self._engagements["attacker"].forces}
        self.matchup.setText(_("{attacker} against {defender}").format(**sizes))
        for role, result in self.results.items():
            result.show(role, None)
            situation = self._engagements[role].describe_situation()
            show_or_hide(result.opening, ", ".join(situation[:2]))
            result.opening.setToolTip(tooltip(*situation))
        self._figures.show()
        self.task.start(partial(_both_ways, self._engagements))

    def _list_enemies(self, roster: Roster, ruleset: Ruleset) -> None:
        entries = [
            (unit.named(2), Side(squads=(Squad(unit=key, gear=unit.gear),)), False)
            for key, unit in ruleset.units.items()
        ]
        for title, other in open_armies(self._host, ruleset.game):
            theirs = self._host.rulesets.get(other.ruleset)
            side = Side().holding(other, roster.ruleset)
            listed = other.squads[:_MOST_SQUADS_OF_A_ROSTER]
            entries += [
                (f"{title}: {name}", side.but(squads=(each,)), True)
                for name, each in zip(squad_titles(other.squads, theirs), listed, strict=False)
                if other is not roster
            ]
        self._enemies = [(side, counted) for _title, side, counted in entries]
        titles = [title for title, _side, _counted in entries]
        if titles != [self.enemy.itemText(at) for at in range(self.enemy.count())]:
            with QSignalBlocker(self.enemy):
                before = self.enemy.currentText()
                self.enemy.offer(dict(enumerate(titles)))
                self.enemy.setCurrentIndex(max(0, self.enemy.findText(before)))

    def _engage(self, roster: Roster, ruleset: Ruleset, squad: Squad) -> dict[Role, Engagement]:
        """The battles against the chosen opponent, by the role of our squad."""
        side, counted = self._enemies[self.enemy.currentIndex()]
        foe = side.squads[0]
        count = self.count.value() or (foe.count if counted else worth_as_much(foe, squad, ruleset))
        battle = Battle(
            ruleset=roster.ruleset,
            attacker=Side(name=roster.name, people=roster.people, squads=(squad,)),
            defender=side.but(squads=(foe.but(count=count),)),
        )
        return in_both_roles(battle, self._host.rulesets.get)

    def _show(self, result: tuple[Role, Odds]) -> None:
        role, odds = result
        self._odds[role] = odds
        self.results[role].show(role, odds)
        widest = max(self._odds.values(), key=lambda each: each.margin)
        self.method.setText(widest.describe_method())

    def _open_panel(self, role: Role) -> None:
        self._host.add_document(KIND, self._engagements[role].battle, unsaved=False)
