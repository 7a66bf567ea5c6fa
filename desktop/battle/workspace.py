"""The battle workspace: puts the panes together and keeps them in step with the battle."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSizePolicy, QSplitter, QTabWidget

from desktop.battle.fight.fight_pane import FightPane
from desktop.battle.fight.stepper import FightStepper
from desktop.battle.kind import KIND
from desktop.battle.odds.needs_pane import NeedsPane
from desktop.battle.odds.why_pane import WhyPane
from desktop.battle.sides.roster_loader import RosterLoader
from desktop.battle.sides.side_pane import SidePane
from desktop.battle.sides.situation_pane import SituationPane
from desktop.battle.tab import BattleTab
from desktop.battle.tool_bar import BattleBar
from desktop.battle.tracker import Tracker, tracker_for
from desktop.examples import example_files
from desktop.kinds import kind_by_ending
from desktop.shell import commands
from desktop.shell.documents.document import Document
from desktop.shell.workspace import Host
from desktop.widgets.squads.notes_pane import NotesField
from rulesets.battle import sides
from rulesets.battle.battle import Battle, Side, load_battle
from rulesets.battle.engagement import Engagement, FindRuleset
from rulesets.battle.state import ROLES, Fight
from rulesets.battle_games import engagement_of
from rulesets.files.source import read_source
from rulesets.games.library import DEFAULT_GAME
from rulesets.language import _
from rulesets.problems import Fix, Problem, Refusal
from rulesets.secrecy import known_against_computer


class BattleWorkspace(BattleTab):
    def __init__(self, document: Document[Battle], host: Host) -> None:
        super().__init__(document, host)
        self.tracker: Tracker | None = None
        self.pages = QTabWidget()
        self.stepper, self.loader = FightStepper(self), RosterLoader(self)
        self.fighting = FightPane(self, self.stepper)
        self.why, self.needs = WhyPane(), NeedsPane(self)
        self.notes = NotesField(_("Notes"))
        self.notes.setPlaceholderText(_("The story of this battle, or what the players agreed on."))
        self.notes.typed.connect(self._write_notes)
        self.sides = {role: SidePane(self, self.stepper, self.loader, role) for role in ROLES}
        self.situation = SituationPane(self)
        self.bar = BattleBar(self, list(self.sides.values()), self.fighting, self.why)
        self._lay_out()
        self._offer_zooming()
        document.changed.connect(self._follow)
        host.rulesets.changed.connect(self._read_again)
        self._follow()

    @classmethod
    def start_new(cls, host: Host) -> None:
        battle = sides.quick_battle(DEFAULT_GAME, host.rulesets.get(DEFAULT_GAME))
        host.add_document(KIND, battle, unsaved=False)

    @classmethod
    def start_solo(cls, host: Host) -> None:
        """Opens the first example in which the computer commands a side."""
        files = (file for file in example_files() if kind_by_ending(file) is KIND)
        battles = (load_battle(read_source(file)) for file in files)
        host.add_document(KIND, next(b for b in battles if b.computer_sides), unsaved=False)

    def _lay_out(self) -> None:
        thirds = QSplitter()
        thirds.setChildrenCollapsible(False)
        for pane in (self.sides["attacker"], self.situation, self.sides["defender"]):
            thirds.addWidget(pane)
        thirds.setSizes([405, 460, 405])
        self.pages.setDocumentMode(True)
        self.pages.setTabBarAutoHide(True)
        self.pages.addTab(thirds, _("Sides and Odds"))
        self.setCentralWidget(self.pages)
        below = partial(self.add_pane, area=Qt.DockWidgetArea.BottomDockWidgetArea, size=(900, 330))
        self._docks = {
            self.fighting: below("fight", _("Fight"), self.fighting),
            self.why: below("why", _("Why"), self.why),
            self.needs: below("needs", _("How Many Do I Need?"), self.needs),
            self.notes: below("notes", _("Notes"), self.notes),
        }
        self.stack_panes(*self._docks.values())
        self.pages.currentChanged.connect(self._turn_page)

    def settle(self) -> None:
        super().settle()
        self._show_docks()
        if self.tracker and (self.document.value.fight or self.document.value.computer_sides):
            self.pages.setCurrentWidget(self.tracker)
            self.tracker.setFocus()
        else:
            self.sides["attacker"].table.setFocus()
        self.show_pane(self.why if self.is_tracked_apart else self.fighting)
        self.stepper.say_kept()

    def take_over(self, old: "BattleWorkspace") -> None:
        self.stepper.take_over(old.stepper)

    def closing(self) -> None:
        self.host.rulesets.changed.disconnect(self._read_again)
        for dock in self._docks.values() if self.tracker else ():
            self.let_pane_apply(dock, True)  # or the next battle would open without them
        super().closing()

    def showEvent(self, event: QShowEvent) -> None:
        """Catches up with roster files that were saved in another tab."""
        if any(self.document.value.side(role).roster for role in ROLES):
            self._read_again()

    def _turn_page(self) -> None:
        self._show_docks()
        self._show_fight(sides_too=True)

    def _show_docks(self) -> None:
        is_first = self.pages.currentIndex() == 0
        if self.tracker:  # while it is hidden, it must not take the panes' room
            policy = QSizePolicy.Policy.Ignored if is_first else QSizePolicy.Policy.Preferred
            self.tracker.setSizePolicy(policy, policy)
            for action in self.tracker.actions():  # the fight pane has some of the same keys
                action.setVisible(self.is_tracked_apart or not is_first)
        for pane, dock in self._docks.items():
            replaced = self.is_tracked_apart and pane is self.fighting
            self.let_pane_apply(dock, is_first and not replaced)
        for action in self.fighting.own_actions.values():
            action.setVisible(is_first and not self.is_tracked_apart)
        self.show_pane(self.why if self.is_tracked_apart else self.fighting)

    def _offer_zooming(self) -> None:
        def zoom(factor: float) -> None:
            if self.tracker:
                self.tracker.zoom(factor)

        zooms = {commands.ZOOM_IN: 1.4, commands.ZOOM_OUT: 1 / 1.4, commands.ZOOM_TO_FIT: 0}
        for command, factor in zooms.items():
            self.offer(
                command, partial(zoom, factor), lambda: bool(self.tracker and self.tracker.can_zoom)
            )

    @property
    def help_page(self) -> str:
        game = self.engagement.ruleset.game if self.engagement and self.is_tracked_apart else None
        return f"games/{game}" if game else super().help_page

    def _follow(self) -> None:
        battle, old = self.document.value, self.engagement
        if old and _same_setup(old.battle, battle):
            self.engagement = old.continued(battle)
            self._hide_secrets()
            if old.battle.fight is battle.fight and old.battle.kept_dice != battle.kept_dice:
                return  # a step is waiting for its dice, and what is chosen for it must stay
            self._show_fight()
        else:
            self._read_again()
        # During a fight the odds have a heading, which needs the room. The notes have their pane.
        self.situation.show_notes(
            "" if battle.fight and not self.is_tracked_apart else battle.notes
        )
        self.notes.show_text(battle.notes)
        self.bar.follow()

    def _read_again(self) -> None:
        battle, old = self.document.value, self.known
        try:
            new = engagement_of(battle, self.host.rulesets.get)
            problems: Sequence[Problem[Battle]] = new.problems
            if battle.fight and not problems:
                new.game.reminders(new, battle.fight)  # refuses a damaged fight
        except Refusal as refusal:
            new, problems = None, [_unreadable(battle, refusal, self.host.rulesets.get)]
        self.engagement = new
        self._choose_tracker()
        known = self._hide_secrets()
        if not (old and known and known.has_odds_of(old)):
            self.situation.follow(known, problems)
            self.why.follow(known)
            self.needs.follow(known)
        self._show_fight(sides_too=True)

    def _hide_secrets(self) -> Engagement | None:
        whole = self.engagement
        self.known = known_against_computer(whole) if whole else None
        return self.known

    def _show_fight(self, *, sides_too: bool = False) -> None:
        apart = self.is_tracked_apart
        # Odds from here would be worked out anew for every move, where nobody sees them.
        is_hidden = not apart and self.pages.currentIndex() > 0
        self.situation.odds.follow(None if is_hidden else self.known, with_fight=not apart)
        if self.tracker:
            self.tracker.show_battle(self.engagement)
        if not (apart or is_hidden):
            self.fighting.follow(self.known)
        for pane in self.sides.values() if sides_too or not (apart or is_hidden) else ():
            pane.follow(self.known)
        self.update_actions()

    def update_actions(self) -> None:
        super().update_actions()
        if self.tracker:
            self.tracker.update_actions()

    def _choose_tracker(self) -> None:
        if self.engagement is None:
            return
        kind = tracker_for(self.engagement)
        if kind is (type(self.tracker) if self.tracker else None):
            return
        if old := self.tracker:
            self.tracker = None
            for action in old.actions():
                action.setVisible(False)
                self.removeAction(action)
            self.pages.removeTab(self.pages.indexOf(old))
            old.deleteLater()
        self.tracker = kind(self, self.stepper) if kind else None
        self.situation.asked_elsewhere = kind.own_settings if kind else ()
        self.is_tracked_apart = bool(kind and kind.replaces_fight_pane)
        if self.tracker:
            self.pages.addTab(self.tracker, _(self.tracker.title))
            self.addActions(self.tracker.actions())
            self.bar.add_to_menu([action for action in self.tracker.actions() if action.data()])
        self._show_docks()

    def _write_notes(self, notes: str) -> None:
        self.document.edit(_("Write notes"), lambda battle: battle.but(notes=notes), "notes")

    def take_dropped(self, path: Path) -> bool:
        return self.loader.take_dropped(path)

    def report_to(
        self, title: str, take: Callable[[Engagement, Fight], object], rounds: int | None = None
    ) -> None:
        """A button that hands the fight, finished or not, to whoever opened this battle.

        The fight stops after `rounds`.
        """
        self.stepper.last_round, self.is_awaited = rounds, True
        self.bar.offer_result(title, take)
        self._show_fight()


def _same_setup(old: Battle, new: Battle) -> bool:
    parts = ("ruleset", "situation", *ROLES)
    return all(getattr(old, part) is getattr(new, part) for part in parts)


def _unreadable(battle: Battle, refusal: Refusal, find_ruleset: FindRuleset) -> Problem[Battle]:
    fixes = []
    if battle.fight:
        # Giving up the fight does not bring back a missing file.
        with suppress(Refusal):
            engagement_of(battle.but(fight=None), find_ruleset)
            fixes.append(Fix[Battle](_("Start Over"), partial(Battle.but, fight=None)))
    for role, title in zip(ROLES, (_("Clear the Attacker"), _("Clear the Defender")), strict=True):
        if battle.side(role).roster or battle.side(role).ruleset:
            fixes.append(Fix(title, partial(Battle.with_side, role=role, side=Side())))
    return Problem("unreadable", str(refusal), fixes=tuple(fixes))


WORKSPACE = BattleWorkspace
