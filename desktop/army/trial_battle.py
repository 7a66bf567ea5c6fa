"""Trying a list in a field battle against the computer."""

from functools import partial

from desktop.army.opponents import open_armies, open_battle
from desktop.army.tab import ArmyTab
from desktop.shell.commands import Command, with_icon
from desktop.shell.jobs import attempt
from desktop.shell.menus import Entries, submenu
from rulesets.army.model.roster import Roster
from rulesets.games.library import has_tactic
from rulesets.language import N_, _

TRY = Command("try_list", N_("Play Against the Computer"), icon="robot-outline", place=52)


def offer_trial(workspace: ArmyTab) -> None:
    action = with_icon(submenu(workspace, TRY, partial(_opponents, workspace)))
    workspace.reviewed.connect(lambda: action.setVisible(has_tactic(workspace.ruleset)))


def _opponents(workspace: ArmyTab) -> Entries:
    workspace.commit_typing()
    own = workspace.document.value
    yield _("With an Army of Its Own"), partial(_muster, workspace)
    yield _("With a Copy of This Army"), partial(_play, workspace, own.but(name=_("Rival Army")))
    for title, roster in open_armies(workspace.host, workspace.ruleset.game):
        if roster is not own:
            yield title, partial(_play, workspace, roster)


def _muster(workspace: ArmyTab) -> None:
    from rulesets.army.checking.review import review
    from rulesets.army.planning.filling import fill

    own, ruleset = workspace.document.value, workspace.ruleset
    points = round(review(own, ruleset).muster.points)
    empty = Roster(
        name=_("Rival Army"), ruleset=own.ruleset, people=own.people, points_limit=points
    )
    failure = _("The computer finds no legal army for so many points. Play against a copy.")
    if plan := attempt(workspace, _("Mustering…"), failure, lambda _progress: fill(empty, ruleset)):
        _play(workspace, plan.roster)


def _play(workspace: ArmyTab, enemy: Roster) -> None:
    name = _("{army} against the computer").format(army=workspace.document.title)
    open_battle(workspace.host, workspace.document.value, enemy, against_computer=name)
