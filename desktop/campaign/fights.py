"""Trips to the battle panel, and what comes back from it."""

from collections.abc import Callable
from contextlib import suppress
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
from rulesets.campaign.fog import Viewer
from rulesets.games.library import builtin_ids
from rulesets.language import _, format_number, ngettext
from rulesets.problems import Refusal

#: Whether it could use the fight.
Taker = Callable[[Engagement, Fight], bool]


def open_battle(workspace: Workspace[Campaign], sitting: Sitting, province: int) -> None:
    """To be fought if it is the viewer's to settle, and else only to be looked at."""
    card = next(battle for battle in sitting.view.battles() if battle.province == province)
    if not card.forms:
        sitting.show_copy(BATTLE, sitting.view.battle_prospect(province).battle)
        return

    try:
        battle = battles.battle_at(workspace.document.value, province)
    except Refusal as refusal:
        workspace.host.notify(str(refusal))
        return
    _tie_battle(workspace, sitting.show_copy(BATTLE, battle), province, card.title)


def take_back_battles(workspace: Workspace[Campaign]) -> None:
    """Battle tabs that have outlived their tie to the campaign are known by their seed."""
    host, campaign = workspace.host, workspace.document.value
    tabs = [tab for tab in (*host.workspaces(), *host.aside.hidden) if tab.document.kind is BATTLE]
    for card in Viewer().view(campaign).battles() if tabs else ():
        with suppress(Refusal):
            seed = battles.battle_at(campaign, card.province).seed
            for tab in tabs:
                if tab.document.value.seed == seed:
                    _tie_battle(workspace, tab, card.province, card.title)


def _tie_battle(
    workspace: Workspace[Campaign], panel: Workspace[Battle], province: int, title: str
) -> None:
    book = workspace.document.value.book
    limit = book.game.battle_rounds if panel.document.value.ruleset == book.choice else None

    def write_back(engagement: Engagement, fight: Fight) -> bool:
        is_overlong = battles.outlasts(fight, limit)
        part = _ask_how_much(workspace, limit or 0) if is_overlong else "whole"

        def booked(campaign: Campaign) -> Campaign:
            if part == "phase":
                return give(campaign, battles.ResolveBattle(province=province))
            return give(campaign, battles.result_of(campaign, province, engagement, fight))

        return part is not None and workspace.document.edit(title, booked)

    _tie(workspace, panel, _("Write Back to the Campaign"), write_back)


def _ask_how_much(workspace: Workspace[Campaign], limit: int) -> str | None:
    rule = ngettext(
        "One phase holds {count} round of a battle. If that does not decide it, it goes on later.",
        "One phase holds {count} rounds of a battle. If they do not decide it, it goes on later.",
        limit,
    )
    return dialogs.ask(
        workspace.host.widget,
        _("This fight went on for longer than the rules allow in one phase."),
        rule.format(count=format_number(limit)),
        {"phase": _("Roll Only This Phase"), "whole": _("Take the Whole Fight")},
    )


def play_out(
    workspace: Workspace[Campaign], sitting: Sitting, story: str, tell: Callable[[str], object]
) -> None:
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

    battle = quick_battle(game, rulesets[game]).but(name=_("Fight of an Event"), notes=story)
    _tie(workspace, sitting.show_copy(BATTLE, battle), _("Back to the Campaign"), report)


def _tie(workspace: Workspace[Campaign], panel: Any, title: str, take: Taker) -> None:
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
