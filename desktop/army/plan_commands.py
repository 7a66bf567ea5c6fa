"""Repair, Fill and Scale in the window, which show what they would change before they do."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QHeaderView, QLayout, QWidget

from desktop.army.tab import ArmyTab
from desktop.shell.commands import Command
from desktop.shell.jobs import attempt
from desktop.widgets import dialogs
from desktop.widgets.basic import button, column, heading, label, named, row
from desktop.widgets.forms import FormLayout, ask_count, reading_box, spin_box
from desktop.widgets.tables import CompactTable, TextTable
from rulesets.army.model.roster import Roster
from rulesets.army.planning import filling
from rulesets.army.planning.first_fixes import WholeRepair
from rulesets.army.planning.mix import describe_mix, leanings
from rulesets.army.planning.plans import Plan
from rulesets.army.planning.repair import Proposal, proposals
from rulesets.language import N_, _, pgettext
from rulesets.problems import Fix
from rulesets.values import LARGEST_NUMBER

T = TypeVar("T")
_PROPOSAL_WIDTH = 390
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
    elif repairs := _searched(tab, partial(proposals, tab.document.value, tab.ruleset)):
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
    if (plan := _searched(tab, partial(search, None))) is None:
        return
    if plan.changes_nothing:
        tab.host.notify(nothing_to_do)
    else:
        choices = leanings(tab.ruleset, plan.roster.people)
        _decide(tab, MixDialog(tab, title, plan, choices, search))


def _decide(tab: ArmyTab, dialog: "RepairDialog | MixDialog") -> None:
    if dialogs.run(dialog):
        tab.document.edit(dialog.windowTitle(), lambda _roster: dialog.plan.roster)


def _searched(parent: QWidget, search: Callable[[], T]) -> T | None:
    return attempt(
        parent, _("Searching…"), _("The army stays as it is."), lambda _progress: search()
    )


class _Changes(QWidget):
    """One plan: a row for each squad that changes, and the army that comes of it."""

    def __init__(self, plan: Plan) -> None:
        super().__init__()
        self._rows = TextTable()
        self._rows.numeric = (1, 2)
        self._table = CompactTable(self._rows, _("Changes"))
        self._table.setWordWrap(True)
        self._summary, self._mix = label(wrap=True), label("", "muted", wrap=True)
        self._summary.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self.setLayout(column(self._table, self._summary, self._mix, grow=0))
        self.show_plan(plan)
        columns = self._table.horizontalHeader()
        columns.setMinimumSectionSize(self.fontMetrics().horizontalAdvance("88 × 88") + 8)
        columns.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        columns.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        columns.sectionResized.connect(self._table.resizeRowsToContents)

    def show_plan(self, plan: Plan) -> None:
        rows = [[c.subject, c.start, c.outcome] for c in plan.changes]
        self._rows.replace([_("Squad"), _("Now"), _("Then")], rows)
        self._table.resizeRowsToContents()
        self._summary.setText(plan.summary)
        self._mix.setText(describe_mix(plan.after.muster))


def _remarks_of(plan: Plan) -> list[QWidget]:
    if not plan.remarks:
        return []
    remarks = reading_box(_("Other changes"))
    remarks.setPlainText("\n".join(f"• {remark}" for remark in plan.remarks))
    remarks.setMaximumHeight(6 * remarks.fontMetrics().lineSpacing())
    return [label(remarks.accessibleName(), "muted"), remarks]


class RepairDialog(QDialog):
    """Repair's proposals side by side. `plan` is the one to apply."""

    def __init__(self, parent: QWidget, proposals: Sequence[Proposal]) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Repair"))
        self.plan, columns = proposals[0].plan, row(spacing=18)
        for proposal in proposals:
            columns.addLayout(self._column_of(proposal), 1)
        cancel = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        cancel.rejected.connect(self.reject)
        self.setLayout(column(columns, *_remarks_of(self.plan), cancel, margin=14, grow=0))
        self.resize(max(520, _PROPOSAL_WIDTH * len(proposals)), 560 if self.plan.remarks else 480)

    def _column_of(self, proposal: Proposal) -> QLayout:
        title, promise = proposal.aim.heading, label(proposal.promise, "muted", wrap=True)
        promise.setMinimumHeight(2 * self.fontMetrics().lineSpacing() + 2)
        promise.setAlignment(Qt.AlignmentFlag.AlignTop)
        apply = button(_("Apply"), partial(self._choose, proposal.plan))
        apply.setAutoDefault(True)
        apply.setDefault(proposal.plan is self.plan)
        named(apply, _("Apply: {aim}").format(aim=title))
        return column(heading(title), promise, _Changes(proposal.plan), apply, grow=2)

    def _choose(self, plan: Plan) -> None:
        self.plan = plan
        self.accept()


class MixDialog(QDialog):
    """The plan of Fill or Scale, which is made anew when the player leans the mix."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        plan: Plan,
        leanings: Mapping[str, str],
        search: Callable[[str | None], Plan],
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.plan, self._search = plan, search
        self._plans: dict[str | None, Plan] = {None: plan}
        form, self._changes = FormLayout(), _Changes(plan)
        hint = _("The troops to have more of, as far as the rules allow.")
        self._lean = form.add_choice(
            _("Lean towards"), {None: _("The usual mix"), **leanings}, hint=hint
        )
        form.setRowVisible(self._lean, bool(leanings))
        self._lean.currentIndexChanged.connect(self._follow_lean)
        buttons = dialogs.buttons(self, _("Apply"))
        self.setLayout(column(form, self._changes, *_remarks_of(plan), buttons, margin=14, grow=1))
        self.resize(620, 540)

    def _follow_lean(self) -> None:
        lean = self._lean.value
        if plan := self._plans.get(lean) or _searched(self, partial(self._search, lean)):
            self.plan = self._plans[lean] = plan
            self._changes.show_plan(plan)
        else:
            self._lean.show_value(next(k for k, known in self._plans.items() if known is self.plan))
