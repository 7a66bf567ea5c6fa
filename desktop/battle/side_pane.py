"""One side of the battle: where it comes from, how it stands, and its squads."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolButton, QWidget

from desktop.army.transfer import SQUADS, squads_from_mime
from desktop.battle.gear_dialog import GearDialog
from desktop.battle.setting_fields import SettingFields
from desktop.battle.side_model import NAME, SideModel
from desktop.battle.wording import describe_size
from desktop.shell import dialogs
from desktop.shell.tables import CompactTable
from desktop.shell.theme import icon
from desktop.shell.widgets import (
    EmptyHint,
    column,
    heading,
    holding,
    label,
    literal,
    row,
    show_title,
    tooltip,
)
from rulesets.army.roster import Roster, Squad
from rulesets.battle import sides
from rulesets.battle.engagement import Engagement, Force
from rulesets.battle.fighting import logged
from rulesets.battle.state import Fight, Role, title_of
from rulesets.battle.tracking import Tally, set_tally, tallies_of
from rulesets.dice.rolls import Dice
from rulesets.language import _
from rulesets.problems import Refusal

if TYPE_CHECKING:
    from desktop.battle.workspace import BattleWorkspace


def _tool(text: str, icon_name: str, hint: str = "", *, titled: bool = True) -> QToolButton:
    tool = QToolButton()
    tool.setText(literal(text))
    tool.setAccessibleName(text)
    tool.setToolTip(tooltip(text, hint))
    tool.setIcon(icon(icon_name))
    tool.setAutoRaise(True)
    if titled:
        show_title(tool)
    return tool


def _opens_menu(tool: QToolButton, fill: Callable[[QMenu], None]) -> QMenu:
    menu = QMenu(tool)
    menu.setToolTipsVisible(True)
    menu.aboutToShow.connect(menu.clear)
    menu.aboutToShow.connect(lambda: fill(menu))
    tool.setMenu(menu)
    tool.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    return menu


class SidePane(QWidget):
    def __init__(self, workspace: "BattleWorkspace", role: Role) -> None:
        super().__init__()
        self.setAccessibleName(title_of(role))
        self.setAcceptDrops(True)
        self._workspace, self.role = workspace, role
        self.model = SideModel()
        self.table = CompactTable(self.model, title_of(role) + ": " + _("Squads"))
        self.settings = SettingFields(titles_above=False)
        self.title, self.size_label = heading(title_of(role), 1.2), label("", "muted")
        for line in (self.title, self.size_label):
            line.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        EmptyHint(self.table, _("Drop a roster here, or add a squad below."))
        source = _tool(_("Army"), "shield-crown-outline", _("Take an open roster or a file."))
        self.army_menu = _opens_menu(source, self._fill_armies)
        head = row(self.title, source)
        head.setStretch(0, 1)
        layout = column(head, self.size_label, self.settings, self.table, self._tools(), margin=6)
        layout.setSpacing(3)
        self.setLayout(layout)
        self.settings.edited.connect(partial(workspace.change_setting, role))
        self.model.squad_edited.connect(self._replace)
        self.model.tally_edited.connect(self._set_tally)
        self.model.refused.connect(workspace.document.refused)
        self.table.selectionModel().selectionChanged.connect(self._enable_tools)

    def _tools(self) -> QWidget:
        self._add = _tool(_("Add"), "plus", _("Add a squad from the catalogue."))
        self.add_menu = _opens_menu(self._add, self._fill_units)
        self._gear = _tool(_("Gear…"), "sword", titled=False)
        self._gear.clicked.connect(self._equip)
        self._up = _tool(_("Move Up"), "arrow-up", titled=False)
        self._up.clicked.connect(lambda: self.shift(-1))
        self._remove = _tool(_("Delete"), "delete-outline", titled=False)
        self._remove.clicked.connect(self.remove_selected)
        self._wound = _tool(_("Wound"), "water-outline", _("Note a wound at the table."))
        self._wound.clicked.connect(self.note_wound)
        self._loss = _tool(_("Loss"), "skull-outline", _("Note a lost model at the table."))
        self._loss.clicked.connect(self.note_loss)
        hint = _("Roll a value test for the selected squads together.")
        self._test = _tool(_("Value Test"), "dice-d10-outline", hint, titled=False)
        self.test_menu = _opens_menu(self._test, self._fill_tests)
        tools = row(
            self._add, self._gear, self._up, self._remove, None, self._wound, self._loss, self._test
        )
        tools.setSpacing(0)
        return holding(tools)

    @property
    def force(self) -> Force | None:
        return self.model.force

    def follow(self, engagement: Engagement | None) -> None:
        force = engagement.force(self.role) if engagement else None
        tracked = self._workspace.can_fight and self._workspace.tracker is None
        fight = engagement.battle.fight if engagement and tracked else None
        tallies = tallies_of(engagement, self.role) if engagement and fight else ()
        self.model.follow(force, fight.side(self.role) if fight else None, tallies)
        size = describe_size(force.models, float(force.points)) if force else ""
        name = force.side.name if force else ""
        self.title.setText(name or title_of(self.role))
        self.title.setToolTip(tooltip(name))
        self.size_label.setText(f"{title_of(self.role)}: {size}" if name else size)
        settings = engagement.game.settings(engagement.ruleset) if engagement else ()
        self.settings.follow([s for s in settings if s.per_side], force.settings if force else {})
        self._size_rows()
        self._size_columns()
        self._enable_tools()

    def _size_rows(self) -> None:
        usual = self.table.verticalHeader().defaultSectionSize()
        for at, lines in enumerate(self.model.lines_in_rows()):
            self.table.setRowHeight(at, usual + (lines - 1) * self.fontMetrics().lineSpacing())

    def _size_columns(self) -> None:
        table, metrics = self.table, self.fontMetrics()
        others = range(NAME + 1, self.model.columnCount())
        for at in others:
            title = metrics.horizontalAdvance(self.model.headings[at]) + 11
            table.setColumnWidth(at, max(title, table.sizeHintForColumn(at)))
        spare = table.viewport().width() - sum(map(table.columnWidth, others))
        least = min(table.sizeHintForColumn(NAME), metrics.horizontalAdvance("n" * 17))
        table.setColumnWidth(NAME, max(spare, least))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._size_columns()

    def _enable_tools(self) -> None:
        selected, engagement = self.table.selected, self._workspace.engagement
        self._add.setEnabled(self.force is not None)
        self._gear.setVisible(bool(self.force and self.force.ruleset.gear))
        self._gear.setEnabled(len(selected) == 1)
        self._up.setEnabled(len(selected) == 1 and selected[0] > 0)
        self._remove.setEnabled(bool(selected))
        by_hand = self._workspace.tracker is None
        tests = engagement.game.value_tests(engagement.ruleset) if engagement else ()
        for tool, shown in ((self._wound, True), (self._loss, True), (self._test, bool(tests))):
            tool.setVisible(by_hand and shown)
            tool.setEnabled(bool(selected) and self._workspace.can_fight)
        self._workspace.update_actions()

    def _fill_armies(self, menu: QMenu) -> None:
        for workspace in self._workspace.host.workspaces():
            if isinstance(roster := workspace.document.value, Roster):
                take = partial(self._workspace.take_roster, self.role, roster)
                menu.addAction(literal(workspace.document.title[:60]), take)
        menu.addSeparator()
        menu.addAction(_("Roster File…"), self._choose_file)
        menu.addAction(_("Clear This Side"), partial(self._workspace.clear_side, self.role))

    def _choose_file(self) -> None:
        if path := dialogs.choose_file(self, _("Choose a Roster"), {_("Rosters"): ".yaml .yml"}):
            self._workspace.take_roster_file(self.role, path)

    def _fill_units(self, menu: QMenu) -> None:
        if self.force is None:
            return
        ruleset = self.force.ruleset
        groups: dict[str, QMenu] = {}
        for key, unit in ruleset.units.items():
            target = menu
            if (
                unit.people
                and len(ruleset.peoples) > 1
                and unit.people != ruleset.people_id(self.force.side.people)
            ):
                if unit.people not in groups:
                    groups[unit.people] = QMenu(
                        literal(str(ruleset.people(unit.people).name)), menu
                    )
                target = groups[unit.people]
            add = partial(self._append, [sides.quick_squad(ruleset, key)])
            target.addAction(literal(str(unit.name)), add).setToolTip(tooltip(str(unit.text)))
        menu.addSeparator()
        for group in groups.values():
            menu.addMenu(group)

    def _fill_tests(self, menu: QMenu) -> None:
        if engagement := self._workspace.engagement:
            for key in engagement.game.value_tests(engagement.ruleset):
                stat = engagement.ruleset.stats.get(key)
                title = f"{stat.name} ({engagement.ruleset.stat_heading(key)})" if stat else key
                menu.addAction(literal(title), partial(self._roll_test, key))

    def _roll_test(self, stat: str) -> None:
        squads = self.table.selected

        def test(engagement: Engagement, fight: Fight, dice: Dice) -> Fight:
            return logged(
                fight, engagement.game.test_value(engagement, self.role, squads, stat, dice)
            )

        self._workspace.play(_("Value test"), test, self._workspace.fighting.typed_sides)
        self._select(squads)

    def _change(self, step: str, squads: list[Squad]) -> None:
        if force := self.force:
            change = partial(sides.with_squads, role=self.role, side=force.side, squads=squads)
            self._workspace.change(step, change)

    def _squads(self) -> list[Squad]:
        return list(self.force.squads) if self.force else []

    def _select(self, rows: list[int]) -> None:
        if self.table.selected != rows and rows:
            self.table.setCurrentIndex(self.model.index(rows[0], NAME + 1))

    def _append(self, more: list[Squad]) -> None:
        self._change(_("Add a squad"), self._squads() + more)
        self._select([self.model.rowCount() - 1])
        self.table.setFocus()

    def _replace(self, position: int, squad: Squad) -> None:
        squads = self._squads()
        squads[position] = squad
        self._change(_("Change a squad"), squads)

    def remove_selected(self) -> None:
        gone = set(self.table.selected)
        self._change(_("Delete"), [s for at, s in enumerate(self._squads()) if at not in gone])

    def shift(self, step: int) -> None:
        squads, at = self._squads(), self.table.selected[0]
        if 0 <= at + step < len(squads):
            squads.insert(at + step, squads.pop(at))
            self._change(_("Move Up") if step < 0 else _("Move Down"), squads)
            self._select([at + step])

    def _equip(self) -> None:
        if force := self.force:
            at = self.table.selected[0]
            dialog = GearDialog(self, force.squads[at], force.ruleset)
            if dialogs.run(dialog) and dialog.squad != force.squads[at]:
                self._replace(at, dialog.squad)

    def _set_tally(self, position: int, tally: Tally, value: int) -> None:
        self._workspace.play(
            _("Note by hand"),
            lambda battle, fight, _dice: set_tally(
                battle, fight, self.role, position, tally, value
            ),
        )

    def note_wound(self) -> None:
        self._note("wounds", 1)

    def note_loss(self) -> None:
        self._note("models", -1)

    def _note(self, tally: Tally, more: int) -> None:
        squads = self.table.selected

        def note(engagement: Engagement, fight: Fight, _dice: Dice) -> Fight:
            for at in squads:
                if (standing := fight.side(self.role)[at]).models:
                    value = getattr(standing, tally) + more
                    fight = set_tally(engagement, fight, self.role, at, tally, value)
            return fight

        self._workspace.play(_("Note by hand"), note)
        self._select(squads)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        if data.hasFormat(SQUADS) or any(url.isLocalFile() for url in data.urls()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        data = event.mimeData()
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if not data.hasFormat(SQUADS):
            paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
            self._workspace.take_files(self.role, paths)
        elif self.force:
            try:
                self._append(list(squads_from_mime(data, self.force.ruleset)[2]))
            except Refusal as refusal:
                self._workspace.document.refused.emit(str(refusal))
