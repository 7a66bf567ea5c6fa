"""The questions about a force and about cost limits, and the dialogs that ask them."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QDialog, QSpinBox, QWidget

from desktop.battlescribe.labels import catalogue_name, one_line, shown_totals
from desktop.shell.jobs import wait_for
from desktop.widgets import dialogs
from desktop.widgets.basic import column, label
from desktop.widgets.forms import FormLayout
from desktop.widgets.header_parts import points_limit_box
from rulesets.battlescribe.advice.words import title_of
from rulesets.battlescribe.data.game import Game
from rulesets.battlescribe.editing.forces import add_force
from rulesets.battlescribe.editing.labels import set_cost_limit
from rulesets.battlescribe.evaluation.evaluation import Evaluation, Total
from rulesets.battlescribe.evaluation.nodes import ForceNode, Node
from rulesets.battlescribe.evaluation.options import force_options
from rulesets.battlescribe.roster.model import Roster
from rulesets.language import _, pgettext
from rulesets.problems import Refusal
from rulesets.progress import Cancelled
from rulesets.values import LARGEST_NUMBER


def limit_box(total: Total, *, is_points: bool) -> QSpinBox:
    box = points_limit_box() if is_points else points_limit_box(step=1)
    box.setAccessibleName(_("Limit of {cost}").format(cost=one_line(total.name)))
    box.setValue(limit_number(total))
    return box


def limit_number(total: Total) -> int:
    """The limit as a box shows it."""
    return -1 if total.limit is None else int(min(total.limit, LARGEST_NUMBER))


class ForceFields(QObject):
    """Two rows of a form: a catalogue, and one of the forces that it offers."""

    changed = Signal()

    def __init__(self, dialog: QDialog, form: FormLayout) -> None:
        super().__init__(dialog)
        self._dialog, self._form = dialog, form
        self._catalogue = form.add_choice(_("Catalogue"), {})
        self._force = form.add_choice(pgettext("BattleScribe", "Force"), {})
        self._trouble = label("", "bad", wrap=True)
        form.addRow("", self._trouble)
        self._catalogue.setMaxVisibleItems(20)
        self._catalogue.activated.connect(self._list_forces)

    @property
    def last(self) -> QWidget:
        return self._force

    def offer(self, game: Game, holder: Node, catalogue_id: str = "") -> None:
        """Lists what the roster or force `holder` can take."""
        self._game, self._holder = game, holder
        names = {file.id: one_line(file.name) for file in game.playable}
        self._catalogue.offer(names or {game.id: one_line(game.name)})
        self._catalogue.prefer(catalogue_id)
        self._list_forces()

    def set_visible(self, visible: bool) -> None:
        self._form.setRowVisible(self._catalogue, visible)
        self._form.setRowVisible(self._force, visible)
        self._form.setRowVisible(self._trouble, visible and bool(self._trouble.text()))

    @property
    def is_complete(self) -> bool:
        return self._force.count() > 0

    def added_to(self, roster: Roster) -> Roster:
        holder_id = self._holder.id if isinstance(self._holder, ForceNode) else None
        return add_force(self._game, roster, self._catalogue.value, self._force.value, holder_id)

    def _list_forces(self) -> None:
        game, key, forces = self._game, self._catalogue.value, {}
        title = _("Reading {name}…").format(name=self._catalogue.currentText())
        trouble = _("This catalogue has no force that can be added here.")
        try:
            catalogue = wait_for(self._dialog, title, lambda _progress: game.catalogue(key))
            options = force_options(self._holder, catalogue)
            shown = [each for each in options if not each.hidden]
            if not shown and self._holder.parent is None:  # some games hide their only force
                shown = list(options)
            forces = {each.entry.id: one_line(each.name) for each in shown}
        except Refusal as refusal:
            trouble = str(refusal)
        except Cancelled:
            trouble = _("The catalogue was not read. Choose one to go on.")
        self._force.offer(forces)
        self._trouble.setText("" if forces else trouble)
        self.set_visible(True)
        self.changed.emit()


class LimitFields:
    """A row of a form for the limit of each cost type."""

    def __init__(self, form: FormLayout) -> None:
        self._form = form
        self._boxes: list[tuple[Total, QSpinBox]] = []

    def offer(self, totals: Sequence[Total], after: QWidget | None = None) -> None:
        for _total, box in self._boxes:
            self._form.removeRow(box)
        self._boxes = [(each, limit_box(each, is_points=each is totals[0])) for each in totals]
        for _total, box in self._boxes:
            self._form.add(box.accessibleName(), box)
            if after:
                QWidget.setTabOrder(after, box)
                after = box

    def set_visible(self, visible: bool) -> None:
        for _total, box in self._boxes:
            self._form.setRowVisible(box, visible)

    def applied_to(self, game: Game, roster: Roster) -> Roster:
        for total, box in self._boxes:
            box.interpretText()
            if box.value() != limit_number(total):
                roster = set_cost_limit(game, roster, total.type_id, box.value())
        return roster


def ask_for_force(
    parent: QWidget, game: Game, evaluation: Evaluation, beside: ForceNode | None
) -> Callable[[Roster], Roster] | None:
    """Asks which force to add where, and gives the edit. It starts at the catalogue of `beside`."""
    dialog, form = QDialog(parent), FormLayout()
    dialog.setWindowTitle(_("Add Force"))
    holders: dict[Node, str] = {evaluation.root: _("The roster")}
    for force in evaluation.forces:
        if force.catalogue and force_options(force, force.catalogue):
            holders[force] = f"{title_of(force)} · {catalogue_name(force)}"
    holder = form.add_choice(_("Within"), holders, beside.parent if beside else None)
    form.setRowVisible(holder, len(holders) > 1)
    fields, buttons = ForceFields(dialog, form), dialogs.buttons(dialog, _("Add"))
    dialog.setLayout(column(form, None, buttons, margin=14))
    dialog.setMinimumWidth(440)
    fields.changed.connect(lambda: buttons.ok.setEnabled(fields.is_complete))

    def follow_holder() -> None:
        model = holder.value.force or beside
        fields.offer(game, holder.value, model.stored.catalogue_id if model else "")

    holder.activated.connect(follow_holder)
    follow_holder()
    return fields.added_to if dialogs.run(dialog) else None


def ask_for_limits(parent: QWidget, game: Game, evaluation: Evaluation) -> Roster | None:
    """Asks for all cost limits, and gives the roster with them."""
    form = FormLayout()
    fields = LimitFields(form)
    hidden = [total for total in evaluation.totals if total.hidden and total.limit is not None]
    fields.offer([*shown_totals(evaluation), *hidden])
    accepted = dialogs.run_form(parent, _("Cost Limits"), _("Set Limits"), form, None)
    return fields.applied_to(game, evaluation.roster) if accepted else None
