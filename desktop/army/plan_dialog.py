"""Shows what Repair or Fill would change, before it does."""

from PySide6.QtWidgets import QDialog, QHeaderView, QWidget

from desktop.widgets import dialogs
from desktop.widgets.basic import column, label
from desktop.widgets.forms import reading_box
from desktop.widgets.tables import CompactTable, TextTable
from rulesets.army.planning.plans import Plan, SquadChange
from rulesets.language import _, format_number, signed


class PlanDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, promise: str, plan: Plan) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        layout = column(label(promise, "muted", wrap=True), margin=14)
        if plan.changes:
            layout.addWidget(_table_of(plan), 2)
        if plan.remarks:
            remarks = reading_box(_("Other changes"))
            remarks.setPlainText("\n".join(f"• {remark}" for remark in plan.remarks))
            layout.addWidget(label(remarks.accessibleName(), "muted"))
            layout.addWidget(remarks, 1)
        layout.addWidget(label(plan.summary, wrap=True))
        layout.addWidget(dialogs.buttons(self, _("Apply")))
        self.setLayout(layout)
        self.resize(620, 440 if plan.remarks else 340)


def _table_of(plan: Plan) -> CompactTable:
    changes = TextTable()
    changes.numeric = (1, 2, 3)
    headings = [_("Squad"), _("Now"), _("Change"), _("Then")]
    changes.replace(headings, [_cells_of(change) for change in plan.changes])
    table = CompactTable(changes, _("Changes"))
    table.horizontalHeader().setDefaultSectionSize(80)
    table.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
    return table


def _cells_of(change: SquadChange) -> list[str]:
    before, after = format_number(change.before), format_number(change.after)
    return [change.title, before, signed(change.after - change.before), after]
