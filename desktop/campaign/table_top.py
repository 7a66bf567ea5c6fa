"""The page on which the game is played: the board, and the panes around it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtWidgets import QMenu, QSplitter, QStackedWidget, QWidget

from desktop.atlas.canvas.tool import Pointer
from desktop.campaign import fights
from desktop.campaign.agenda import Agenda
from desktop.campaign.board import Board
from desktop.campaign.ledger import Ledger
from desktop.campaign.order_sheet import OrderSheet
from desktop.campaign.province_pane import ProvincePane, add_forms
from desktop.campaign.sitting import Sitting
from desktop.preferences import preference, set_preference
from desktop.shell.widgets import column, scrolling
from desktop.shell.workspace import Workspace
from rulesets.campaign.campaign import Campaign
from rulesets.campaign.forms import Form
from rulesets.language import _

_SIZES_KEY = "panes of the table top"


class TableTop(QWidget):
    """It leads on by itself: each new turn opens what is to be done first."""

    def __init__(self, workspace: Workspace[Campaign], sitting: Sitting) -> None:
        super().__init__()
        self._workspace, self._sitting = workspace, sitting
        self.board, self.ledger = Board(sitting), Ledger(sitting)
        self.agenda = Agenda(sitting, lambda: bool(self.sheet and self.sheet.is_touched))
        self.sheet: OrderSheet | None = None
        self._turn: object = None
        self._side = QStackedWidget()
        self._side.addWidget(scrolling(ProvincePane(sitting, self._open_battle)))
        self._sizes: dict[QSplitter, list[int]] = {}
        self._lay_out()
        self.board.clicked.connect(self._click)
        self.board.confirmed.connect(self._confirm)
        self.board.escaped.connect(self.dismiss)
        self.board.menu_wanted.connect(self._show_menu)
        self.agenda.question_wanted.connect(self._ask)
        sitting.form_wanted.connect(self._fill_in)
        sitting.reveal_wanted.connect(self._leave_untouched_sheet)
        sitting.view_changed.connect(self._follow)
        sitting.settled.connect(self._lead_on)

    def _lay_out(self) -> None:
        across, down = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
        for pane in (self.agenda, self._side):
            pane.setMinimumWidth(220)
        upper = self._splitter(across, 1, {self.agenda: 255, self.board: 740})
        left = self._splitter(down, 0, {upper: 440, self.ledger: 150})
        self.setLayout(column(self._splitter(across, 0, {left: 1000, self._side: 275})))
        self.reset_sizes()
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

    def reset_sizes(self) -> None:
        for splitter, sizes in self._sizes.items():
            splitter.setSizes(sizes)

    def remember_sizes(self) -> None:
        states = (splitter.saveState().toBase64().toStdString() for splitter in self._sizes)
        set_preference(_SIZES_KEY, " ".join(states))

    def dismiss(self) -> None:
        if sheet := self.sheet:
            had_focus, self.sheet = sheet.isAncestorOf(self.window().focusWidget()), None
            self._side.removeWidget(sheet)
            sheet.deleteLater()
            self.board.offer(None)
            if had_focus:
                self.board.setFocus()

    def play_out(self, story: str = "") -> None:
        fights.play_out(
            self._workspace, self._sitting, story, partial(self._tell_result, self.sheet)
        )

    def _tell_result(self, asking: OrderSheet | None, result: str) -> None:
        """Into the sheet that asked for the fight, or else into a remark for the chronicle."""
        if asking is None or asking is not self.sheet or not asking.fields.first("lines"):
            forms = self._sitting.view.overrides()
            remarks = (form for form in forms if any(i.kind == "lines" for i in form.inputs))
            if (remark := next(remarks, None)) is None:
                self._sitting.host.notify(result)
                return
            self._fill_in(remark, "")
        if self.sheet:
            self.sheet.write_in(result)

    def _open_battle(self, province: int) -> None:
        fights.open_battle(self._workspace, self._sitting, province)

    def _put_up(self, make: Callable[[], OrderSheet]) -> None:
        self.dismiss()
        self.sheet = make()
        self.sheet.dismissed.connect(self.dismiss)
        self._side.addWidget(self.sheet)
        self._side.setCurrentWidget(self.sheet)
        if self.isVisible():
            self.sheet.setFocus()

    def _fill_in(self, form: Form, force: str) -> None:
        self._put_up(partial(OrderSheet, self._sitting, self.board, form, force))

    def _ask(self, form: Form) -> None:
        if self.sheet and self.sheet.form == form:
            self.sheet.setFocus()
            return
        self._sitting.go_to(form.province)
        fight = self.play_out if form.player is None else None
        self._put_up(
            partial(OrderSheet, self._sitting, self.board, form, is_question=True, play_out=fight)
        )

    def _follow(self, is_other_viewer: bool) -> None:
        self.dismiss()
        if is_other_viewer:
            self._turn = None

    def _lead_on(self) -> None:
        sitting, view = self._sitting, self._sitting.view
        turn = view.round, view.phase.id, view.acting[0]
        is_new_turn, self._turn = turn != self._turn, turn
        if not view.live or self.sheet:
            return
        if questions := view.questions():
            self._ask(questions[0])
            return
        placed = [task for task in self.agenda.tasks if task.province is not None]
        required = [task.province for task in placed if task.required]
        if required and sitting.province not in required:
            sitting.go_to(required[0])
        elif is_new_turn and not required:
            forms = view.forms()
            if [[input.kind for input in form.inputs] for form in forms] == [["province"]]:
                self._fill_in(forms[0], "")
            elif placed:
                sitting.go_to(placed[0].province)

    def _leave_untouched_sheet(self) -> None:
        if self.sheet and not self.sheet.is_touched:
            self.dismiss()

    def _click(self, province: int | None) -> None:
        if not (self.sheet and self.sheet.pick(province)):
            self._leave_untouched_sheet()
            self._sitting.select(province)

    def _confirm(self) -> None:
        where = self.sheet and self.sheet.fields.first("province")
        if self.sheet and where and where.value == self._sitting.province:
            self.sheet.submit()

    def _show_menu(self, pointer: Pointer) -> None:
        sitting = self._sitting
        province = self.board.province_under(pointer)
        if self.board.interrupt() or province is None:
            return
        sitting.select(province)
        menu = QMenu(self.board)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        add_forms(menu, sitting, sitting.view.forms(province))
        if overrides := sitting.view.overrides(province):
            menu.addSection(_("Overrule"))
            add_forms(menu, sitting, overrides)
        if menu.isEmpty():
            menu.addAction(_("No orders are possible here now.")).setEnabled(False)
        menu.popup(self.board.mapToGlobal(pointer.pixel.toPoint()))
