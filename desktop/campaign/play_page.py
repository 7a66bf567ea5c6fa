"""The page on which the game is played: the board, and the panes around it."""

from collections.abc import Hashable
from typing import Any

from PySide6.QtCore import QByteArray, QPointF, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QSplitter, QStackedWidget, QWidget

from desktop.atlas.canvas.tool import Pointer
from desktop.campaign import menu_commands as own
from desktop.campaign.board.board import Board
from desktop.campaign.by_message import ByMessage
from desktop.campaign.computer.adviser import Adviser
from desktop.campaign.computer.turns import ComputerTurns
from desktop.campaign.fights import Fights
from desktop.campaign.panes.agenda import Agenda
from desktop.campaign.panes.computer_cards import AdvicePane
from desktop.campaign.panes.order_sheet import OrderSheet
from desktop.campaign.panes.province_pane import ProvincePane, add_forms, panel_title
from desktop.campaign.records.tabs import RecordTabs
from desktop.campaign.viewer_state import ViewerState
from desktop.preferences import preference, set_preference
from desktop.shell.commands import Command
from desktop.shell.workspace import Workspace
from desktop.widgets.basic import column, holding, scrolling
from desktop.widgets.theme import icon
from rulesets.campaign.campaign import Campaign
from rulesets.campaign.model.order import Form
from rulesets.campaign.model.state import Player
from rulesets.campaign.orders.overrides import Remark
from rulesets.language import _

_SIZES_KEY = "panes of the table top"
_HIDDEN_KEY = "hidden panes of the table top"


class PlayPage(QWidget):
    """The page on which a campaign is played. Each new turn opens what is to be done first."""

    def __init__(self, workspace: Workspace[Campaign], viewing: ViewerState) -> None:
        super().__init__()
        self._viewing = viewing
        self.fights = Fights(workspace, viewing)
        self.board, self.records = Board(viewing), RecordTabs(viewing)
        self.by_message = ByMessage(workspace, viewing)
        self.computer = ComputerTurns(workspace, viewing, self.by_message)
        self.adviser = Adviser(workspace, viewing, self.board)
        self.agenda = Agenda(
            viewing,
            self.by_message,
            self.computer,
            self.adviser,
            lambda: bool(self.sheet and self.sheet.is_touched),
        )
        self.sheet: OrderSheet | None = None
        #: By viewer and subject: what was entered into forms that were closed half filled in.
        self._begun: dict[tuple[Player | None, Hashable], dict[str, Any]] = {}
        #: Of a fight. It outlasts the form that it was written into.
        self._last_result = ""
        self._turn: object = None
        #: Whether the open form is one that the user asked for.
        self._is_filling_in = False
        self._side = QStackedWidget()
        self._side.addWidget(scrolling(ProvincePane(viewing, self.fights.open_battle)))
        self._advice = AdvicePane(self.adviser, viewing)
        self._right = holding(halves := column(self._side, self._advice, spacing=0))
        for pane in (self._side, self._advice):
            halves.setStretchFactor(pane, 1)
        self._sizes: dict[QSplitter, list[int]] = {}
        self._panes: dict[Command, QAction] = {}
        self._lay_out()
        self._offer_panes(workspace)
        self._panes[own.ORDERS_PANE].toggled.connect(self._tell_agenda)
        self.records.chronicle.search.textEdited.connect(self._show_records)
        self.board.clicked.connect(self._click)
        self.board.confirmed.connect(self._confirm)
        self.board.escaped.connect(self.dismiss)
        self.board.menu_wanted.connect(self._show_menu_at)
        self.board.entered.connect(self.show_orders)
        self.fights.told.connect(self._write_in)
        self.fights.returned.connect(self.computer.play_soon)
        self.agenda.question_wanted.connect(self._ask)
        viewing.form_wanted.connect(self._fill_in)
        self.adviser.opened.connect(self._show_advice)
        viewing.reveal_wanted.connect(self._leave_untouched_sheet)
        viewing.view_changed.connect(self._follow)
        viewing.settled.connect(self._lead_on)

    def _lay_out(self) -> None:
        across, down = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
        for pane in (self.agenda, self._side):
            pane.setMinimumWidth(220)
        upper = self._splitter(across, 1, {self.agenda: 255, self.board: 740})
        left = self._splitter(down, 0, {upper: 440, self.records: 150})
        self.setLayout(column(self._splitter(across, 0, {left: 1000, self._right: 275})))
        self.reset_panes()
        for splitter, kept in zip(self._sizes, preference(_SIZES_KEY, "").split(), strict=False):
            splitter.restoreState(QByteArray.fromBase64(kept.encode()))

    def _splitter(self, way: Qt.Orientation, growing: int, sizes: dict[QWidget, int]) -> QSplitter:
        splitter = QSplitter(way)
        splitter.setChildrenCollapsible(False)
        for widget in sizes:
            splitter.addWidget(widget)
        splitter.setStretchFactor(growing, 1)
        self._sizes[splitter] = list(sizes.values())
        return splitter

    def _offer_panes(self, workspace: Workspace[Campaign]) -> None:
        hidden = preference(_HIDDEN_KEY, "").split()
        for command, pane in (
            (own.AGENDA_PANE, self.agenda),
            (own.ORDERS_PANE, self._right),
            (own.RECORDS_PANE, self.records),
        ):
            self._panes[command] = entry = workspace.offer(command, lambda: None)
            entry.setCheckable(True)
            entry.setChecked(True)
            entry.toggled.connect(pane.setVisible)
            entry.setChecked(command.id not in hidden)

    @property
    def pane_entries(self) -> list[QAction]:
        return list(self._panes.values())

    def _show_records(self) -> None:
        self._panes[own.RECORDS_PANE].setChecked(True)

    def reset_panes(self) -> None:
        for entry in self.pane_entries:
            entry.setChecked(True)
        for splitter, sizes in self._sizes.items():
            splitter.setSizes(sizes)

    def remember_panes(self) -> None:
        hidden = (command.id for command, entry in self._panes.items() if not entry.isChecked())
        set_preference(_HIDDEN_KEY, " ".join(hidden))
        states = (splitter.saveState().toBase64().toStdString() for splitter in self._sizes)
        set_preference(_SIZES_KEY, " ".join(states))

    def dismiss(self) -> None:
        if sheet := self.sheet:
            self._keep_focus_from(sheet)
            self.sheet, self._is_filling_in = None, False
            sheet.typed.end(keep=sheet.is_touched)
            if sheet.is_touched:
                self._begun[sheet.viewer, sheet.form.subject] = sheet.fields.entered
            self._side.removeWidget(sheet)
            sheet.deleteLater()
            self.board.offer(None)
            self._tell_agenda()

    def _tell_agenda(self) -> None:
        is_shown = self._panes[own.ORDERS_PANE].isChecked()
        self.agenda.set_asking(bool(is_shown and self.sheet and self.sheet.is_question))
        self._advice.set_room(not self._is_filling_in)

    def take_over(self, old: "PlayPage") -> None:
        """Carries on from the play page of a window in another language."""
        sheet, view = old.sheet, self._viewing.view
        old.dismiss()
        self._begun, self._last_result = old._begun, old._last_result
        self._viewing.select(old._viewing.province)
        if sheet and (form := view.same_form(sheet.form)):
            self._put_up(form, is_question=form in view.offers.questions())

    def _keep_focus_from(self, *vanishing: QWidget) -> None:
        """Moves the focus away, since Qt would hand it to any control that happens to follow."""
        focused = self.window().focusWidget()
        if focused and any(widget.isAncestorOf(focused) for widget in vanishing):
            self.board.setFocus()

    def go_on(self) -> None:
        """Moves play on. A form that is being filled in comes first."""
        if self.sheet and self.sheet.is_touched:
            self.sheet.submit()
        else:
            self.agenda.go_on()

    def go_to_next_orders(self) -> None:
        viewing = self._viewing
        if (province := viewing.view.next_to_order(viewing.province)) is None:
            viewing.host.notify(_("No province can take an order now."))
        else:
            viewing.go_to(province)
            self.board.setFocus()

    def _write_in(self, result: str, settles_question: bool) -> None:
        """Writes a fight's result into the question that asked for it, or else into a remark."""
        viewing = self._viewing
        if not viewing.view.live:
            viewing.look_back(None)
        if settles_question:
            self._ask(next(form for form in viewing.view.offers.questions() if form.player is None))
        else:
            self._put_up(
                next(form for form in viewing.view.offers.overrides() if form.makes is Remark)
            )
        if self.sheet:
            self.sheet.write_in(result, instead_of=self._last_result)
            self._last_result = result

    def _put_up(self, form: Form, *, is_question: bool = False) -> None:
        self.dismiss()
        viewing = self._viewing
        begun = self._begun.pop((viewing.view.player, form.subject), None)
        is_event = is_question and form.player is None and self.fights.may_settle_question
        fights = self.fights if is_event else None
        self.sheet = OrderSheet(
            viewing, self.board, form, begun, is_question=is_question, fights=fights
        )
        self.sheet.dismissed.connect(self.dismiss)
        self._side.addWidget(self.sheet)
        self._side.setCurrentWidget(self.sheet)
        self._panes[own.ORDERS_PANE].setChecked(True)
        if self.isVisible():
            self.sheet.setFocus()
        self._tell_agenda()

    def _fill_in(self, form: Form) -> None:
        self._put_up(form)
        self._is_filling_in = True
        self._tell_agenda()

    def _show_advice(self) -> None:
        self._is_filling_in = False
        self._panes[own.ORDERS_PANE].setChecked(True)
        self._tell_agenda()

    def _ask(self, form: Form) -> None:
        if self.sheet and self.sheet.form == form:
            self._panes[own.ORDERS_PANE].setChecked(True)
            self.sheet.setFocus()
        else:
            self._viewing.go_to(form.province)
            self._put_up(form, is_question=True)

    def _follow(self, is_other_viewer: bool) -> None:
        self.dismiss()
        self._keep_focus_from(self._right, self.agenda.cards)
        if is_other_viewer:
            self._turn = None

    def _lead_on(self) -> None:
        viewing, view = self._viewing, self._viewing.view
        turn = view.round, view.phase.id, view.known.acting[0]
        is_new_turn, self._turn = turn != self._turn, turn
        if not view.live or self.sheet or self.computer.is_due:
            return
        if questions := view.offers.questions():
            self._ask(questions[0])
            return
        placed = [task for task in self.agenda.tasks if task.province is not None]
        required = [task.province for task in placed if task.required]
        if required and viewing.province not in required:
            viewing.go_to(required[0])
        elif is_new_turn and not required and not self.by_message.is_in_use:
            forms = view.offers.forms()
            if [[input.kind for input in form.inputs] for form in forms] == [["province"]]:
                self._put_up(forms[0])
            elif placed:
                viewing.go_to(placed[0].province)

    def _leave_untouched_sheet(self) -> None:
        if self.sheet and not self.sheet.is_touched:
            self.dismiss()

    def _click(self, province: int | None) -> None:
        if not (self.sheet and self.sheet.pick(province)):
            self._leave_untouched_sheet()
            self._viewing.select(province)

    def _confirm(self) -> None:
        where = self.sheet and self.sheet.fields.first("province")
        if self.sheet and where and where.value == self._viewing.province:
            self.sheet.submit()

    def show_orders(self) -> None:
        """Shows the orders of the selected province, as a menu."""
        if self._viewing.province is None:
            self.go_to_next_orders()
        if (province := self._viewing.province) is not None:
            self.board.reveal([province])
            self._pop_up(province, self.board.viewport.to_pixel(self.board.pieces.stands[province]))

    def _show_menu_at(self, pointer: Pointer) -> None:
        province = self.board.province_under(pointer)
        if not self.board.interrupt() and province is not None:
            self._viewing.select(province)
            self._pop_up(province, pointer.pixel)

    def _pop_up(self, province: int, pixel: QPointF) -> None:
        viewing, view = self._viewing, self._viewing.view
        menu = QMenu(self.board)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for battle in view.battles():
            if battle.province == province:
                add_forms(menu, viewing, battle.forms[:1])
                if title := panel_title(view, battle):
                    menu.addAction(title, viewing.on_click(self.fights.open_battle, province))
                add_forms(menu, viewing, battle.forms[1:])
        add_forms(menu, viewing, view.offers.orders_at(province))
        if menu.isEmpty():
            menu.addAction(_("No orders are possible here now.")).setEnabled(False)
        if overrides := view.offers.overrides(province):
            menu.addSeparator()
            add_forms(menu.addMenu(icon("gavel"), _("Overrule")), viewing, overrides)
        menu.popup(self.board.mapToGlobal(pixel.toPoint()))
        menu.setActiveAction(menu.actions()[0])
