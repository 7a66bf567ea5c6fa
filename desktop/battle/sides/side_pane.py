"""One side of the battle: where it comes from, its situation, and editing its squads."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QDialog, QHBoxLayout, QMenu, QWidget

from desktop.battle.fight.stepper import FightStepper
from desktop.battle.sides.party_choice import ask_party
from desktop.battle.sides.roster_loader import RosterLoader
from desktop.battle.sides.score_bar import ScoreBar
from desktop.battle.sides.side_table import SideTable
from desktop.battle.sides.side_tools import entitle, menu_of, tool
from desktop.battle.tab import BattleTab
from desktop.shell import commands
from desktop.widgets import basic, dialogs
from desktop.widgets.basic import EmptyHint
from desktop.widgets.inputs import InputGrid
from desktop.widgets.squads.gear_pane import GearPane
from desktop.widgets.squads.transfer import SQUADS, squads_from_mime
from desktop.widgets.squads.values_pane import ValuesPane
from desktop.widgets.theme import icon
from rulesets.army.model.roster import Roster, Squad
from rulesets.battle import sides
from rulesets.battle.engagement import BattleForce, Engagement
from rulesets.battle.parties import parties_of, party_by_squad
from rulesets.battle.state import Role, title_of
from rulesets.battle.tracking import tallies_of
from rulesets.battle.wording import describe_size, with_others, words_of
from rulesets.battle.words import Words
from rulesets.language import _, pgettext
from rulesets.problems import Refusal
from rulesets.secrecy import with_secrets_of

_EDITS = commands.RENAME, commands.DUPLICATE, commands.MOVE_UP, commands.MOVE_DOWN, commands.DELETE


class SquadDialog(QDialog):
    """Edits a squad in one of the army builder's panes."""

    def __init__(
        self, parent: QWidget, force: BattleForce, at: int, pane: GearPane | ValuesPane, ok: str
    ) -> None:
        super().__init__(parent)
        squad, ruleset = force.squads[at], force.ruleset
        self.squad, self._ruleset, self.pane = squad, ruleset, pane
        self.setObjectName(force.squad_title(at))
        self.refusal = basic.label("", "bad", wrap=True)
        pane.follow(squad, ruleset)
        title, buttons = basic.heading(force.squad_title(at)), dialogs.buttons(self, ok)
        self.setLayout(basic.column(title, pane, self.refusal, buttons, margin=12))

    def _take(self, _step: str, squad: Squad) -> None:
        self.squad = squad
        self.refusal.clear()
        self.pane.follow(squad, self._ruleset)


class GearDialog(SquadDialog):
    def __init__(self, parent: QWidget, force: BattleForce, at: int) -> None:
        super().__init__(parent, force, at, gear := GearPane(), _("Equip"))
        self.setWindowTitle(_("Gear"))
        self.resize(720, 480)
        gear.model.edited.connect(self._take)
        gear.model.refused.connect(self.refusal.setText)


class ValuesDialog(SquadDialog):
    def __init__(self, parent: QWidget, force: BattleForce, at: int) -> None:
        super().__init__(parent, force, at, values := ValuesPane(), _("Apply"))
        self.setWindowTitle(_("Values"))
        self.setMinimumWidth(720)
        self._has_refused = False
        values.edited.connect(self._take)
        values.refused.connect(self._refuse)

    def _take(self, step: str, squad: Squad) -> None:
        self._has_refused = False
        super()._take(step, squad)

    def _refuse(self, cause: str) -> None:
        self._has_refused = True
        self.refusal.setText(cause)

    def accept(self) -> None:
        """Closes, except on the very key or click that hands in a bad value."""
        if field := self.focusWidget():
            field.clearFocus()
            field.setFocus()
        if not self._has_refused:
            super().accept()
        self._has_refused = False


class SidePane(QWidget):
    def __init__(
        self, workspace: BattleTab, stepper: FightStepper, loader: RosterLoader, role: Role
    ) -> None:
        super().__init__()
        self.setAccessibleName(title_of(role))
        self.setAcceptDrops(True)
        self._workspace, self._loader, self.role = workspace, loader, role
        self.table = SideTable(title_of(role) + ": " + _("Squads"))
        self.model = self.table.squads
        self.score = ScoreBar(workspace, stepper, role, self.table)
        self.settings = InputGrid(across=2, titles_above=False)
        self.title = basic.narrowable(basic.heading(title_of(role), 1.2))
        self.size_label = basic.narrowable(basic.label("", "muted"))
        self._empty_hint = EmptyHint(self.table, "")
        self._source = tool("", "shield-crown-outline")
        self.army_menu = menu_of(self._source, self._fill_armies)
        head = basic.row(self.title, self._source, grow=0)
        parts = head, self.size_label, self.settings, self.table, self._tools()
        self.setLayout(basic.column(*parts, margin=6, spacing=3))
        self.settings.edited.connect(partial(workspace.change_setting, role))
        self.model.squad_edited.connect(self._replace)
        self.model.refused.connect(workspace.document.refused)
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.table.customContextMenuRequested.connect(self._offer_edits)
        self.table.selectionModel().selectionChanged.connect(self._take_selection)

    def _tools(self) -> QHBoxLayout:
        self._add = tool("", "plus")
        self.add_menu = menu_of(self._add, self._fill_units)
        self._edit = tool("", "pencil-outline")
        self.edit_menu = menu_of(self._edit, self._fill_edits)
        self._values = tool(_("All Values…"), "card-account-details-outline")
        self._values.clicked.connect(lambda: self._edit_in(ValuesDialog))
        self._values.hide()  # or the side starts too wide for games without it
        return basic.row(self._add, self._edit, self._values, None, self.score, spacing=0)

    @property
    def force(self) -> BattleForce | None:
        return self.model.force

    def follow(self, engagement: Engagement | None) -> None:
        force = engagement.force(self.role) if engagement else None
        tracked = self._workspace.can_fight and not self._workspace.is_tracked_apart
        fight = engagement.battle.fight if engagement and tracked else None
        tallies = tallies_of(engagement, self.role) if engagement and fight else ()
        words = words_of(engagement)
        with self.table.changing():
            self.model.follow(force, fight.side(self.role) if fight else None, tallies, words)
        self._speak(words)
        size = describe_size(force, words) if force else ""
        name = force.side.name if force else ""
        title = name or title_of(self.role)
        self.title.setText(with_others(engagement, self.role, title) if engagement else title)
        self.title.setToolTip(basic.tooltip(name))
        self.size_label.setText(f"{title_of(self.role)}: {size}" if name else size)
        settings = engagement.game.settings(engagement.ruleset) if engagement else ()
        values = {**engagement.settings, **force.settings} if engagement and force else {}
        shown = [s for s in settings if s.per_side and (not s.applies or s.applies(values))]
        self.settings.across = 2 if any(s.kind == "switch" for s in shown) else 1
        self.settings.ask(shown, values)
        self.settings.setVisible(bool(self.settings.controls))
        self._enable_tools()

    def _speak(self, words: Words) -> None:
        entitle(self._source, _(words.army), _("Take an open roster or a file."))
        entitle(self._add, pgettext("squad", "Add"), _(words.add_hint))
        entitle(self._edit, _("Edit"), _(words.edit_hint))
        self._empty_hint.setText(_(words.empty_hint))

    def _take_selection(self) -> None:
        """Clears the other side's selection, so that it is plain whom a command is for."""
        for pane in basic.children_of(self._workspace, SidePane):
            if pane is not self and self.table.selected:
                pane.table.clearSelection()
        self._enable_tools()
        self._workspace.update_actions()

    def _enable_tools(self) -> None:
        selected = self.table.selected
        self._add.setEnabled(self.force is not None)
        self._edit.setEnabled(bool(selected))
        self._values.setVisible(bool(self.force and self.force.ruleset.own_profiles))
        self._values.setEnabled(len(selected) == 1)
        self.score.refresh()

    def _fill_edits(self, menu: QMenu) -> None:
        if self.force and self.force.ruleset.gear:
            equip = menu.addAction(icon("sword"), _("Gear…"), lambda: self._edit_in(GearDialog))
            equip.setEnabled(len(self.table.selected) == 1)
            menu.addSeparator()
        if (engagement := self._workspace.engagement) and engagement.game.has_parties:
            menu.addAction(icon("flag-outline"), _("Party…"), partial(self._ask_party, engagement))
            menu.addSeparator()
        menu.addActions(self._workspace.actions_for(*_EDITS))

    def _ask_party(self, engagement: Engagement) -> None:
        chosen = self.table.selected
        parties = [p for p in parties_of(engagement) if p.own_name or p.side == self.role]
        name = ask_party(self, parties, party_by_squad(engagement)[self.role, chosen[0]])
        if name is not None:
            squads = enumerate(self._squads())
            self._change(
                _("Change a squad"), [s.but(party=name) if at in chosen else s for at, s in squads]
            )

    def _offer_edits(self, at: QPoint) -> None:
        if self.table.selected:
            self.edit_menu.popup(self.table.viewport().mapToGlobal(at))

    def _fill_armies(self, menu: QMenu) -> None:
        loader = self._loader
        for workspace in self._workspace.host.workspaces():
            if isinstance(roster := workspace.document.value, Roster):
                title = basic.literal(workspace.tab_title)
                menu.addAction(title, partial(loader.take, self.role, roster))
        menu.addSeparator()
        menu.addAction(_("Roster File…"), partial(loader.choose_file, self.role))
        menu.addAction(_("Clear This Side"), self._clear)

    def _clear(self) -> None:
        role = self.role
        self._workspace.change(_("Clear This Side"), lambda b: b.with_side(role, b.emptied(role)))

    def _fill_units(self, menu: QMenu) -> None:
        """Lists the units in the menu, with a submenu for each other people."""
        if self.force is None:
            return
        ruleset = self.force.ruleset
        own, others = ruleset.units_of(self.force.side.people), dict[str | None, QMenu]()
        for key, unit in ruleset.units.items():
            if key not in own and unit.people not in others:
                others[unit.people] = QMenu(
                    basic.literal(str(ruleset.people(unit.people).name)), menu
                )
            target = menu if key in own else others[unit.people]
            add = partial(self._append, [sides.quick_squad(ruleset, key)])
            target.addAction(basic.literal(str(unit.name)), add).setToolTip(
                basic.tooltip(str(unit.text))
            )
        menu.addSeparator()
        for submenu in others.values():
            menu.addMenu(submenu)

    def _change(self, step: str, squads: list[Squad]) -> None:
        if force := self._whole_force:
            change = partial(sides.with_squads, role=self.role, side=force.side, squads=squads)
            self._workspace.change(step, change)

    def _squads(self) -> list[Squad]:
        return list(self._whole_force.squads) if self._whole_force else []

    @property
    def _whole_force(self) -> BattleForce | None:
        """The force with the secrets that the table may not show."""
        engagement = self._workspace.engagement
        return engagement.force(self.role) if engagement else None

    def _append(self, more: Sequence[Squad]) -> None:
        self._change(_("Add a squad"), [*self._squads(), *more])
        self.table.select([self.model.rowCount() - 1])
        self.table.setFocus()

    def duplicate(self) -> None:
        squads = self._squads()
        self._append([squads[at] for at in self.table.selected])

    def _replace(self, position: int, squad: Squad) -> None:
        squads = self._squads()
        if self.force and self.force.squads[position] != squads[position]:
            squad = with_secrets_of(squads[position], squad, self.force.ruleset)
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
            self.table.select([at + step])

    def _edit_in(self, kind: type[GearDialog | ValuesDialog]) -> None:
        if force := self.force:
            at = self.table.selected[0]
            dialog = kind(self, force, at)
            if dialogs.run(dialog) and dialog.squad != force.squads[at]:
                self._replace(at, dialog.squad)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        if data.hasFormat(SQUADS) or dialogs.local_paths(data):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        data = event.mimeData()
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if not data.hasFormat(SQUADS):
            self._loader.drop_on(self.role, dialogs.local_paths(data))
        elif self.force:
            try:
                self._append(squads_from_mime(data, self.force.ruleset)[2])
            except Refusal as refusal:
                self._workspace.document.refused.emit(str(refusal))
