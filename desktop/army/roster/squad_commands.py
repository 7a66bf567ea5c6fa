"""What the menus and keys do to the selected squads."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtWidgets import QApplication, QMenu

from desktop.army.panes.catalogue_pane import first_squad_of
from desktop.army.roster.roster_model import COUNT, NAME, RosterModel
from desktop.army.roster.roster_view import RosterView
from desktop.army.tab import ArmyTab
from desktop.shell import commands
from desktop.shell.commands import Command
from desktop.widgets.forms import ask_count, spin_box
from desktop.widgets.squads import transfer
from rulesets.army.model import edits
from rulesets.army.model.roster import Roster, Squad
from rulesets.language import N_, _, ngettext, pgettext
from rulesets.problems import Refusal

SPLIT = Command("split", N_("Split…"), "Ctrl+T", "call-split", place=20)
MERGE = Command("merge", N_("Merge"), "Ctrl+M", "call-merge", place=21)
LOCK = Command(
    "lock",
    N_("Lock or Unlock"),
    "Ctrl+Shift+L",
    "lock-outline",
    N_("Repair and Scale remove no model of a locked squad."),
    place=22,
)


class SquadCommands(QObject):
    def __init__(self, workspace: ArmyTab, view: RosterView, model: RosterModel) -> None:
        super().__init__(workspace)
        self._workspace, self._document = workspace, workspace.document
        self._view, self._model = view, model
        table: list[tuple[Command, Callable[[], object], Callable[[], bool]]] = [
            (commands.RENAME, partial(self._view.edit_selected, NAME), self._one),
            (commands.ONE_MORE, partial(self._step_count, 1), self._any),
            (commands.ONE_FEWER, partial(self._step_count, -1), self._any),
            (commands.CUT, self._cut, self._any),
            (commands.COPY, self._copy, self._any),
            (commands.PASTE, self._paste, lambda: True),
            (commands.DUPLICATE, self._duplicate, self._any),
            (commands.DELETE, self._delete, self._any),
            (SPLIT, self._split, lambda: self._one() and self._squads()[0].count > 1),
            (MERGE, self._merge, lambda: len(workspace.selected) > 1),
            (LOCK, self._toggle_lock, self._any),
            (commands.MOVE_UP, partial(self._shift, -1), self._any),
            (commands.MOVE_DOWN, partial(self._shift, 1), self._any),
        ]
        self.actions = {
            command: workspace.offer(command, partial(self._run, run), when)
            for command, run, when in table
        }
        workspace.offer(commands.SELECT_ALL, self._view.selectAll)
        # In the gear list or the catalogue, Delete must not cost a whole squad.
        for command in (commands.DELETE, commands.ONE_MORE, commands.ONE_FEWER):
            self._view.addAction(self.actions[command])
            self.actions[command].setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self._view.customContextMenuRequested.connect(self._show_menu)
        self._model.renamed.connect(self._rename)
        self._model.refused.connect(self._document.refused)
        self._model.recounted.connect(self._recount)
        self._model.dropped.connect(self._drop)
        self._model.moved.connect(self._move)

    def _run(self, run: Callable[[], object]) -> None:
        """Runs a command once a name that is being typed has reached its squad."""
        self._workspace.commit_typing()
        run()

    def _any(self) -> bool:
        return bool(self._workspace.selected)

    def _one(self) -> bool:
        return len(self._workspace.selected) == 1

    def _squads(self) -> list[Squad]:
        return [self._document.value.squads[at] for at in self._workspace.selected]

    def _edit(self, label: str, change: Callable[[Roster], Roster], then: Iterable[int]) -> bool:
        done = self._document.edit(label, change)
        if done:
            self._view.select(list(then))
        return done

    def _insert(self, label: str, squads: Sequence[Squad], at: int) -> bool:
        insert = partial(edits.insert_squads, squads=squads, at=at)
        return self._edit(label, insert, range(at, at + len(squads)))

    def add_unit(self, unit: str) -> None:
        squad = first_squad_of(unit, self._workspace.review)
        label = _("Add {models}").format(models=squad.unit_name(self._workspace.ruleset))
        if self._insert(label, [squad], len(self._document.value.squads)):
            self._view.edit_selected(COUNT)

    def _drop(self, squads: Sequence[Squad], before: int) -> None:
        self._insert(ngettext("Add squad", "Add squads", len(squads)), squads, before)

    def _rename(self, position: int, name: str) -> None:
        rename = partial(edits.change_squads, positions=[position], name=name.strip())
        self._document.edit(_("Rename the squad"), rename)

    def _recount(self, position: int, count: int) -> None:
        recount = partial(edits.change_squads, positions=[position], count=count)
        self._document.edit(_("Change the number of models"), recount, ("count", position))

    def _step_count(self, step: int) -> None:
        selected = frozenset(self._workspace.selected)
        stepped = partial(edits.step_counts, positions=selected, step=step)
        self._document.edit(_("Change the number of models"), stepped, ("count", selected))

    def _copy(self) -> None:
        data = transfer.squads_as_mime(self._squads(), self._workspace.ruleset)
        QApplication.clipboard().setMimeData(data)

    def _cut(self) -> None:
        self._copy()
        self._delete()

    def _paste(self) -> None:
        data = QApplication.clipboard().mimeData()
        if data and data.hasFormat(transfer.SQUADS):
            try:
                squads = transfer.squads_from_mime(data, self._workspace.ruleset).squads
            except Refusal as refusal:
                self._document.refused.emit(str(refusal))
            else:
                self._insert(_("Paste"), squads, len(self._document.value.squads))
        else:
            self._workspace.import_text(self._workspace.host, QApplication.clipboard().text())

    def _duplicate(self) -> None:
        self._insert(_("Duplicate"), self._squads(), self._workspace.selected[-1] + 1)

    def _delete(self) -> None:
        selected = self._workspace.selected
        label = ngettext("Delete squad", "Delete squads", len(selected))
        self._edit(label, partial(edits.remove_squads, positions=selected), self._heir_of(selected))

    def _heir_of(self, gone: Sequence[int]) -> list[int]:
        """Where a neighbour will stand after a removal, so that the keyboard keeps its place."""
        rows = self._model.indexes_of(gone)
        for edge, step in ((rows[-1], 1), (rows[0], -1)):
            if (heir := self._model.item_at(edge.siblingAtRow(edge.row() + step))) is not None:
                return [heir - sum(at < heir for at in gone)]
        return []

    def _split(self) -> None:
        position, count = self._workspace.selected[0], self._squads()[0].count
        question, box = _("Models for the new squad"), spin_box(1, count // 2, count - 1)
        if leaving := ask_count(self._workspace, _("Split"), question, box):
            ruleset = self._workspace.ruleset
            split = partial(edits.split_squad, ruleset=ruleset, position=position, leaving=leaving)
            self._edit(_("Split"), split, [position + 1])

    def _merge(self) -> None:
        selected = self._workspace.selected
        merge = partial(edits.merge_squads, ruleset=self._workspace.ruleset, positions=selected)
        self._edit(_("Merge"), merge, selected[:1])

    def _toggle_lock(self) -> None:
        locked, selected = not all(s.locked for s in self._squads()), self._workspace.selected
        lock = partial(edits.change_squads, positions=selected, locked=locked)
        self._edit(
            pgettext("undo", "Lock") if locked else pgettext("undo", "Unlock"), lock, selected
        )

    def _move(self, positions: Sequence[int], before: int) -> None:
        landing = before - sum(at < before for at in positions)
        move = partial(edits.move_squads, positions=positions, before=before)
        self._edit(pgettext("undo", "Move"), move, range(landing, landing + len(positions)))

    def _shift(self, step: int) -> None:
        """Moves the selection past its neighbour under the same heading."""
        selected = self._workspace.selected
        edge = self._model.indexes_of(selected)[0 if step < 0 else -1]
        neighbour = self._model.item_at(edge.siblingAtRow(edge.row() + step))
        if neighbour is not None:
            self._move(selected, neighbour + (step > 0))

    def _show_menu(self, at: QPoint) -> None:
        menu = QMenu(self._view)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for command, action in self.actions.items():
            if command in (commands.CUT, SPLIT):
                menu.addSeparator()
            menu.addAction(action)
        menu.popup(self._view.viewport().mapToGlobal(at))
