"""Trips to the battle panel, and what comes back from it.

A battle names its `occasion`, so its tab is known again after a language switch or a crash.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from desktop.battle.kind import KIND as BATTLE
from desktop.campaign.viewer_state import ViewerState
from desktop.shell.workspace import Workspace
from desktop.widgets import dialogs
from rulesets.battle.battle import Battle
from rulesets.battle.engagement import Engagement
from rulesets.battle.state import Fight
from rulesets.battle_games import has_battles
from rulesets.campaign import side_fights
from rulesets.campaign.campaign import Campaign, give
from rulesets.campaign.map_fights import battle_at, province_of, result_of
from rulesets.campaign.model.state import GAME_MASTER
from rulesets.campaign.orders.battles import ReportFight, rounds_allowed
from rulesets.games.library import builtin_ids
from rulesets.language import _
from rulesets.problems import Refusal

#: Whether it could use the fight.
_Taker = Callable[[Engagement, Fight], bool]


class Fights(QObject):
    #: With the result of a side fight in words, and whether it settles the open question.
    told = Signal(str, bool)
    #: A fight has come back, and the campaign's tab is in front again.
    returned = Signal()

    def __init__(self, workspace: Workspace[Campaign], viewing: ViewerState) -> None:
        super().__init__(workspace)
        self._workspace, self._host, self._viewing = workspace, workspace.host, viewing

    @property
    def _campaign(self) -> Campaign:
        return self._workspace.document.value

    def open_battle(self, province: int) -> None:
        """Opens a province's battle: to fight if the viewer settles it, else to look at."""
        view = self._viewing.view
        if not any(card.forms for card in view.battles() if card.province == province):
            if battle := view.battle_prospect(province).battle:
                self._viewing.show_known(BATTLE, battle)
            return
        try:
            self._open(battle_at(self._campaign, province))
        except Refusal as refusal:
            self._host.notify(str(refusal))

    @property
    def may_settle_question(self) -> bool:
        return side_fights.is_event_open(self._campaign)

    def question_fight(self) -> Workspace[Any] | None:
        """The tab in which the game master's question is being played out."""
        for tab in self._host.workspaces():
            battle = tab.document.value
            if tab.document.kind is BATTLE and side_fights.settles_question(self._campaign, battle):
                return tab
        return None

    def play_out(self, story: str = "") -> None:
        """Opens a quick battle. With a `story`, it settles the game master's question."""
        if story and (tab := self.question_fight()):
            self._host.show_workspace(tab)
            return
        rulesets = {game: self._host.rulesets.get(game) for game in builtin_ids()}
        role_playing_first = sorted(rulesets, key=lambda game: not rulesets[game].own_profiles)
        games = {id: rulesets[id].title for id in role_playing_first if has_battles(rulesets[id])}
        question = _("By which rules is the fight played?")
        if game := dialogs.ask(self._workspace, question, story, games):
            self._open(side_fights.side_fight(self._campaign, game, rulesets[game], story))

    def take_back(self) -> None:
        """Takes up this campaign's battle tabs that were opened in another window."""
        for tab in (*self._host.workspaces(), *self._host.hidden_tabs.hidden):
            if tab.document.kind is BATTLE:
                self._tie(tab)

    def _open(self, battle: Battle) -> None:
        self._tie(self._viewing.show_copy(BATTLE, battle))

    def _tie(self, panel: Any) -> None:
        campaign, battle = self._campaign, panel.document.value
        if (province := province_of(campaign, battle)) is not None:
            take = partial(self._come_back, partial(self._write_back, panel, province))
            rounds = rounds_allowed(campaign.world, province)
            panel.report_to(_("Write Back to the Campaign"), take, rounds)
        elif side_fights.belongs_to(campaign, battle):
            take = partial(self._come_back, partial(self._tell, battle))
            panel.report_to(_("Back to the Campaign"), take)

    def _write_back(
        self, panel: Workspace[Battle], province: int, engagement: Engagement, fight: Fight
    ) -> bool:
        is_taken = self._workspace.document.edit(
            _(ReportFight.title),
            lambda now: give(now, result_of(now, province, engagement, fight), GAME_MASTER),
        )
        if is_taken and panel.document.path is None:
            panel.document.undo_stack.setClean()
            self._host.close_workspace(panel)
        return is_taken

    def _tell(self, opened: Battle, engagement: Engagement, fight: Fight) -> bool:
        """Reports a fight in words, and leaves the tab with the party and the log open."""
        result = side_fights.result_in_words(engagement, fight)
        self.told.emit(result, side_fights.settles_question(self._campaign, opened))
        return True

    def _come_back(self, take: _Taker, engagement: Engagement, fight: Fight) -> None:
        host = self._host
        if self._workspace not in host.workspaces():
            host.notify(_("The campaign is closed. Open it, and press this button again."))
        elif host.hidden_tabs.is_kept_by(self._workspace):
            host.notify(_("Only the game master can bring a fight back."))
        elif take(engagement, fight):
            host.show_workspace(self._workspace)
            self.returned.emit()
