"""Setting a whole army against another that is open."""

from contextlib import suppress
from functools import partial

from PySide6.QtGui import QAction

from desktop.army.tab import ArmyTab
from desktop.battle.kind import KIND as BATTLE
from desktop.shell.commands import Command, with_icon
from desktop.shell.menus import Entries, submenu
from desktop.shell.workspace import Host
from rulesets.army.model.roster import Roster
from rulesets.language import N_, _
from rulesets.problems import Refusal

ODDS_AGAINST = Command("odds_against", N_("Odds Against"), icon="sword-cross", place=51)


def offer_opponents(workspace: ArmyTab) -> QAction:
    empty = _("Open or paste another army of this game first.")
    action = submenu(workspace, ODDS_AGAINST, partial(_opponents, workspace), empty)
    workspace.reviewed.connect(lambda: action.setEnabled(workspace.ruleset.game is not None))
    return with_icon(action)


def open_armies(host: Host, game: str | None) -> list[tuple[str, Roster]]:
    """The open armies of that game, each with the title of its tab."""
    armies = []
    for workspace in host.workspaces():
        with suppress(Refusal):
            roster = workspace.document.value
            if isinstance(roster, Roster) and host.rulesets.get(roster.ruleset).game == game:
                armies.append((workspace.tab_title, roster))
    return armies


def _opponents(workspace: ArmyTab) -> Entries:
    workspace.commit_typing()
    own = workspace.document.value
    for title, roster in open_armies(workspace.host, workspace.ruleset.game):
        if roster is not own:
            yield title, partial(open_battle, workspace.host, own, roster)


def open_battle(
    host: Host, attacker: Roster, defender: Roster, *, against_computer: str = ""
) -> None:
    """Opens a battle between the two.

    With `against_computer`, it is a field battle of that name, and the computer defends.
    """
    from rulesets.battle.sides import battle_between  # imported here, since battles need NumPy

    battle = battle_between(attacker, defender)
    if against_computer:
        battle = battle.but(name=against_computer).with_setting("kind", "field")
        battle = battle.with_computer_sides(["defender"])
    host.add_document(BATTLE, battle, unsaved=False)
