"""Shows what Repair or Fill would change, before it does."""

from PySide6.QtWidgets import QDialog, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from desktop.shell import dialogs
from desktop.shell.sections import RIGHT
from desktop.shell.widgets import column, heading, label
from rulesets.army.plans import Plan
from rulesets.language import _, format_number


class PlanDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, promise: str, plan: Plan) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        table = QTreeWidget()
        table.setAccessibleName(_("Changes"))
        table.setRootIsDecorated(False)
        table.setHeaderLabels([_("Squad"), _("Now"), _("Change"), _("Then")])
        for change in plan.changes:
            difference = change.after - change.before
            signed = ("+" if difference > 0 else "−") + format_number(abs(difference))
            texts = [
                change.title,
                format_number(change.before),
                signed,
                format_number(change.after),
            ]
            table.addTopLevelItem(item := QTreeWidgetItem(texts))
            for number in (1, 2, 3):
                item.setTextAlignment(number, RIGHT)
                table.headerItem().setTextAlignment(number, RIGHT)
        for remark in plan.remarks:
            table.addTopLevelItem(item := QTreeWidgetItem([remark]))
            item.setFirstColumnSpanned(True)
        table.setWordWrap(True)
        table.header().setStretchLastSection(False)
        table.header().setDefaultSectionSize(80)
        table.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        parts = (heading(title), label(promise, "muted", wrap=True), table)
        summary = label(plan.summary, wrap=True)
        self.setLayout(column(*parts, summary, dialogs.buttons(self, _("Apply")), margin=14))
        self.resize(620, 420)
