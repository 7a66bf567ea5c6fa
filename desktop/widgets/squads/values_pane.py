"""A fighter's sheet: values of its own, in games that allow them."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from desktop.widgets.basic import clear, column, label, tooltip
from rulesets.army.model.gear import fitting, own_profile
from rulesets.army.model.roster import Squad
from rulesets.army.model.ruleset import Ruleset
from rulesets.battle.overrides import overridden
from rulesets.language import _

_COLUMNS = 3


class ValuesPane(QWidget):
    #: The step's name, and the squad as it should become.
    edited = Signal(str, object)
    refused = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._ruleset: Ruleset | None = None
        self._squad: Squad | None = None
        self._fields: dict[str, QLineEdit] = {}
        self._grid = QGridLayout()
        self._hint = label("", "muted")
        self.setLayout(column(self._hint, self._grid, None, margin=6))

    def follow(self, squad: Squad | None, ruleset: Ruleset) -> None:
        if ruleset is not self._ruleset:
            self._build(ruleset)
        self._squad, self._ruleset = squad, ruleset
        empty = _("An empty field keeps the catalogue's value.")
        self._hint.setText(empty if squad else _("Select a squad to edit its values."))
        own = fitting(squad.profile, ruleset) if squad else {}
        plain = own_profile(squad.but(profile={}), ruleset) if squad else {}
        for key, field in self._fields.items():
            field.setEnabled(squad is not None)
            field.setPlaceholderText(ruleset.stat_text(key, plain.get(key)))
            field.setText(ruleset.stat_text(key, own[key]) if key in own else "")

    def _build(self, ruleset: Ruleset) -> None:
        clear(self._grid)
        keys = [key for key, stat in ruleset.stats.items() if stat.kind != "list"]
        self._fields = {key: QLineEdit() for key in keys}
        for place, (key, field) in enumerate(self._fields.items()):
            name = ruleset.stat_name(key)
            field.setAccessibleName(name)
            field.setToolTip(tooltip(name, str(ruleset.stats[key].text)))
            field.editingFinished.connect(partial(self._hand_in, key))
            line, pair = divmod(place, _COLUMNS)
            self._grid.addWidget(label(name, wrap=True), line, 2 * pair)
            self._grid.addWidget(field, line, 2 * pair + 1)

    def _hand_in(self, key: str) -> None:
        squad, ruleset, field = self._squad, self._ruleset, self._fields[key]
        if squad is None or ruleset is None or not field.isModified():
            return
        try:
            changed = overridden(squad, ruleset, key, field.text())
        except ValueError as error:
            self.refused.emit(str(error))
        else:
            self.edited.emit(_("Change {stat}").format(stat=ruleset.stat_name(key)), changed)
        self.follow(self._squad, ruleset)
