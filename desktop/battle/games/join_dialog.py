"""Who joins the fight: somebody from the catalogue, or a whole roster."""

from collections.abc import Sequence

from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from desktop.army.kind import KIND as ARMY
from desktop.shell import dialogs
from desktop.shell.widgets import button, column, label
from rulesets.army.roster import Squad, load_roster
from rulesets.battle.engagement import Engagement
from rulesets.battle.state import Role
from rulesets.files.source import read_source
from rulesets.language import _
from rulesets.problems import Refusal


class JoinDialog(QDialog):
    def __init__(self, parent: QWidget, engagement: Engagement) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Join the Fight"))
        self.setMinimumWidth(420)
        self._engagement = engagement
        self._from_roster: Sequence[Squad] = ()
        self._side, self._unit, self._count = QComboBox(), QComboBox(), QSpinBox()
        self._name, self._text = QLineEdit(), label(role="muted", wrap=True)
        self._count.setRange(1, 999)
        form = QFormLayout()
        fields = self._side, self._unit, self._count, self._name
        for title, field in zip(
            (_("Side"), _("Who"), _("How many"), _("Name")), fields, strict=True
        ):
            field.setAccessibleName(title)
            form.addRow(title, field)
        self._unit.currentIndexChanged.connect(self._describe)
        self._side.currentIndexChanged.connect(self._list_units)
        for force in reversed(engagement.forces):
            self._side.addItem(force.title, force.role)
        buttons = dialogs.buttons(self, _("Join"))
        roster = button(_("From a Roster…"), self._take_roster)
        buttons.addButton(roster, QDialogButtonBox.ButtonRole.ActionRole)
        self.setLayout(column(form, self._text, buttons, margin=14))
        self._unit.setFocus()

    @property
    def role(self) -> Role:
        role: Role = self._side.currentData()
        return role

    @property
    def squads(self) -> Sequence[Squad]:
        key = self._unit.currentData()
        gear = self._engagement.force(self.role).ruleset.units[key].gear
        name, count = self._name.text().strip(), self._count.value()
        return self._from_roster or [Squad(unit=key, count=count, name=name, gear=gear)]

    def _list_units(self) -> None:
        self._unit.clear()
        for key, unit in self._engagement.force(self.role).ruleset.units.items():
            self._unit.addItem(unit.named(1), key)

    def _describe(self) -> None:
        unit = self._engagement.force(self.role).ruleset.units.get(self._unit.currentData())
        self._text.setText(str(unit.text) if unit else "")

    def _take_roster(self) -> None:
        path = dialogs.choose_file(self, _("Join the Fight"), {_(ARMY.title): ARMY.suffix})
        if path is None:
            return
        try:
            self._from_roster = load_roster(read_source(path)).squads
        except Refusal as refusal:
            dialogs.tell(self, _("“{name}” cannot be opened.").format(name=path.name), str(refusal))
            return
        if self._from_roster:
            self.accept()
        else:
            dialogs.tell(self, _("“{name}” holds nobody.").format(name=path.name))
