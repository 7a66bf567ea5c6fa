"""Trips to the battle panel, and what comes back from it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from desktop.battle.kind import KIND as BATTLE
from desktop.battle.lookup import has_battles
from desktop.battle.wording import result_rows
from desktop.campaign.sitting import Sitting
from desktop.shell import dialogs
from desktop.shell.workspace import Workspace
from rulesets.battle.battle import Battle
from rulesets.battle.engagement import Engagement
from rulesets.battle.sides import quick_battle
from rulesets.battle.state import Fight
from rulesets.campaign import battles
from rulesets.campaign.campaign import Campaign, give
from rulesets.games.library import builtin_ids
from rulesets.language import _
from rulesets.problems import Refusal

#: Whether it could use the fight.
Taker = Callable[[Engagement, Fight], bool]


def open_battle(workspace: Workspace[Campaign], sitting: Sitting, province: int) -> None:
    """To be fought if it is the viewer's to settle, and else only to be looked at."""
    card = next(battle for battle in sitting.view.battles() if battle.province == province)
    if not card.forms:
        sitting.show_copy(BATTLE, sitting.view.battle_prospect(province).battle)
        return

    def write_back(engagement: Engagement, fight: Fight) -> bool:
        def book(campaign: Campaign) -> Campaign:
            return give(campaign, battles.result_of(campaign, province, engagement, fight))

        return workspace.document.edit(card.title, book)

    try:
        battle = battles.battle_at(workspace.document.value, province)
    except Refusal as refusal:
        workspace.host.notify(str(refusal))
    else:
        _send(workspace, battle, _("Write Back to the Campaign"), write_back)


def play_out(workspace: Workspace[Campaign], story: str, tell: Callable[[str], object]) -> None:
    """A quick battle in any game. `tell` gets its result in words."""
    rulesets = {game: workspace.host.rulesets.get(game) for game in builtin_ids()}
    role_playing_first = sorted(rulesets, key=lambda game: not rulesets[game].own_profiles)
    games = {id: rulesets[id].title for id in role_playing_first if has_battles(rulesets[id])}
    game = dialogs.ask(workspace, _("By which rules is the fight played?"), story, games)
    if game is None:
        return

    def report(engagement: Engagement, fight: Fight) -> bool:
        tell(" ".join(f"{title}: {text}." for title, text in result_rows(engagement, fight)))
        return True

    battle = quick_battle(game, rulesets[game]).but(name=_("Fight of an event"), notes=story)
    _send(workspace, battle, _("Back to the Campaign"), report)


def _send(workspace: Workspace[Campaign], battle: Battle, title: str, take: Taker) -> None:
    host = workspace.host
    panel: Any = host.add_document(BATTLE, battle, unsaved=False)
    panel.report_to(title, partial(_come_back, workspace, panel, take))


def _come_back(
    workspace: Workspace[Campaign],
    panel: Workspace[Battle],
    take: Taker,
    engagement: Engagement,
    fight: Fight,
) -> None:
    host = panel.host
    if workspace not in host.workspaces():
        host.notify(_("The campaign is closed. Open it, and type in the result there."))
    elif take(engagement, fight):
        if panel.document.path is None:
            panel.document.undo_stack.setClean()
            host.close_workspace(panel)
        host.show_workspace(workspace)
