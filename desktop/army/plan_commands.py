"""Repair, Fill and Scale in the window."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction

from desktop.army.plan_dialog import MixDialog, RepairDialog, searched
from desktop.army.tab import ArmyTab
from desktop.shell.commands import Command
from desktop.widgets import dialogs
from desktop.widgets.forms import ask_count, spin_box
from rulesets.army.model.roster import Roster
from rulesets.army.planning import filling
from rulesets.army.planning.first_fixes import WholeRepair
from rulesets.army.planning.mix import leanings
from rulesets.army.planning.plans import Plan
from rulesets.army.planning.repair import proposals
from rulesets.language import N_, _, pgettext
from rulesets.problems import Fix
from rulesets.values import LARGEST_NUMBER

REPAIR = Command(
    "repair", N_("Repair…"), "Ctrl+R", "auto-fix", N_("Compare ways to make the army legal.")
)
FILL = Command(
    "fill",
    N_("Fill…"),
    "Ctrl+L",
    "account-multiple-plus-outline",
    N_("Add models up to the points limit, or to the largest army."),
)
SCALE = Command(
    "scale",
    N_("Scale to Points…"),
    icon="resize",
    hint=N_("Make the same army for a larger or a smaller game."),
)


def offer_plans(tab: ArmyTab) -> list[QAction]:
    """Offers the three commands, and gives those for the tool bar."""
    runs = ((REPAIR, _repair), (FILL, _fill), (SCALE, _scale))
    return [tab.offer(c, partial(run, tab), lambda: tab.has_ruleset) for c, run in runs][:2]


def apply_fix(tab: ArmyTab, fix: Fix[Roster]) -> None:
    if isinstance(fix, WholeRepair):
        _repair(tab)
    else:
        tab.document.edit(fix.label, fix.apply)


def _repair(tab: ArmyTab) -> None:
    tab.commit_typing()
    if tab.review.legal:
        tab.host.notify(_("The army is legal already."))
    elif repairs := searched(tab, partial(proposals, tab.document.value, tab.ruleset)):
        _decide(tab, RepairDialog(tab, repairs))


def _fill(tab: ArmyTab) -> None:
    tab.commit_typing()
    search = partial(filling.fill, tab.document.value, tab.ruleset)
    _propose(tab, pgettext("army", "Fill"), search, _("No more models fit into this army."))


def _scale(tab: ArmyTab) -> None:
    tab.commit_typing()
    roster = tab.document.value
    now = roster.points_limit or round(tab.review.muster.points)
    box = spin_box(1, min(now, LARGEST_NUMBER), LARGEST_NUMBER)
    box.setSingleStep(100)
    if points := ask_count(tab, pgettext("army", "Scale"), _("New points limit"), box):
        search = partial(filling.scale, roster, tab.ruleset, points)
        _propose(tab, pgettext("army", "Scale"), search, _("The army fits these points already."))


def _propose(
    tab: ArmyTab, title: str, search: Callable[[str | None], Plan], nothing_to_do: str
) -> None:
    if (plan := searched(tab, partial(search, None))) is None:
        return
    if plan.changes_nothing:
        tab.host.notify(nothing_to_do)
    else:
        choices = leanings(tab.ruleset, plan.roster.people)
        _decide(tab, MixDialog(tab, title, plan, choices, search))


def _decide(tab: ArmyTab, dialog: RepairDialog | MixDialog) -> None:
    if dialogs.run(dialog):
        tab.document.edit(dialog.windowTitle(), lambda _roster: dialog.plan.roster)
