"""The campaign workspace: the play page, the cover over it, and the map editor behind it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QToolBar, QToolTip, QWidget

from desktop.atlas.editor.editor import NEXT_VIEW
from desktop.campaign import menu_commands as own
from desktop.campaign import reports_dialog, seat_memory
from desktop.campaign.cover import Cover
from desktop.campaign.edit_page import EditPage
from desktop.campaign.ending.going_back import continue_from
from desktop.campaign.ending.standings_page import StandingsPage
from desktop.campaign.kind import KIND
from desktop.campaign.notes_dialog import NotesDialog
from desktop.campaign.panes.cards import seat_icon
from desktop.campaign.panes.phase_strip import RoundStrip
from desktop.campaign.panes.timeline import Timeline
from desktop.campaign.play_page import PlayPage
from desktop.campaign.viewer_state import ViewerState
from desktop.sheets.campaign.report import name_of
from desktop.shell import commands
from desktop.shell.commands import Command, with_icon
from desktop.shell.documents.document import Document
from desktop.shell.jobs import attempt
from desktop.shell.menus import Entries, submenu
from desktop.shell.workspace import Host, Workspace
from desktop.widgets import basic, dialogs
from desktop.widgets.basic import Toast
from desktop.widgets.forms import Choice
from rulesets.campaign.campaign import Campaign
from rulesets.campaign.model.state import Player
from rulesets.campaign.orders.ending import EndCampaign, PlayOn, SetVictory, play_on_form
from rulesets.campaign.orders.seats import AddPlayer, ReplacePlayer, RetirePlayer
from rulesets.campaign.players.commander import has_computer_player
from rulesets.campaign.players.solo import soloist
from rulesets.language import _

#: The rulings that have a menu of their own.
_MENUS = {
    **dict.fromkeys((AddPlayer, RetirePlayer, ReplacePlayer), own.PLAYERS),
    **dict.fromkeys((SetVictory, EndCampaign, PlayOn), own.VICTORY),
}


class CampaignWorkspace(Workspace[Campaign]):
    def __init__(self, document: Document[Campaign], host: Host) -> None:
        super().__init__(document, host)
        self.viewing = viewing = ViewerState(self, document, host)
        self.table, self.cover = PlayPage(self, viewing), Cover()
        self.board = self.table.board
        self._pages = QStackedWidget()
        #: The commands of play, and those among them that are the game master's.
        self._playing: list[QAction] = []
        self._mastering: list[QAction] = []
        #: Those that someone who plays alone has too.
        self._owning: list[QAction] = []
        #: A player may undo only their own steps that showed them nothing new: those above this.
        self._first_own_step = 0
        self._date, self._strip = basic.heading(scale=1.15), RoundStrip()
        self._seats = Choice(_("View as"))
        self._seats.setMinimumContentsLength(16)
        self._standings: StandingsPage | None = None
        self._was_over = False
        self._offer_commands()
        self._play_page, self._bar = self._lay_out(), self._tool_bar()
        #: Built when first asked for, since it has more widgets than all the rest.
        self.edit_page: EditPage | None = None
        for page in (self._play_page, self.cover):
            self._pages.addWidget(page)
        self.setCentralWidget(self._pages)
        self._seats.activated.connect(lambda: self.pass_to(self._seats.value))
        self.table.agenda.pass_wanted.connect(self.pass_to)
        self.table.agenda.final_page_wanted.connect(self._show_standings)
        self.table.fights.returned.connect(partial(self._turn_to, self._play_page))
        self.cover.pass_wanted.connect(self.pass_to)
        self.table.computer.reseated.connect(self._sit_down_alone)
        self.cover.lifted.connect(self._lift_cover)
        viewing.settled.connect(self._follow)
        viewing.unseated.connect(lambda: self.pass_to(None))
        document.undo_stack.indexChanged.connect(self._follow_step)
        viewing.take_seat(soloist(document.value))

    @classmethod
    def start_new(cls, host: Host, *, solo: bool = False) -> None:
        from desktop.campaign.founding.dialog import FoundingDialog

        dialog = FoundingDialog(host, solo=solo)
        if dialogs.run(dialog):
            workspace = host.add_document(KIND, dialog.campaign)
            assert isinstance(workspace, cls)
            workspace.table.computer.play_soon()

    @classmethod
    def start_solo(cls, host: Host) -> None:
        cls.start_new(host, solo=True)

    def settle(self) -> None:
        super().settle()
        self.table.fights.take_back()
        is_covered, player = seat_memory.left_covered(self.document.value)
        if is_covered and not self.viewing.is_alone:
            self._cover_for(player)
            return
        self._turn_to(self._play_page)
        if self.viewing.view.is_over:
            self._show_standings()

    def rejoin(self) -> None:
        self.table.fights.take_back()
        if self._pages.currentWidget() is self.cover or not self._is_owner:
            self.host.hidden_tabs.hide_all_but(self)

    @property
    def _is_owner(self) -> bool:
        """Whether the campaign is the viewer's own, so that nothing is kept from them."""
        return self.viewing.is_game_master or self.viewing.is_alone

    def take_over(self, old: "CampaignWorkspace") -> None:
        if old.viewing.view.player == self.viewing.view.player:
            self.table.take_over(old.table)

    def take_dropped(self, path: Path) -> bool:
        is_mastering = (
            self._pages.currentWidget() is self._play_page and self.viewing.is_game_master
        )
        return is_mastering and self.table.by_message.take_dropped(path)

    def may_close(self) -> bool:
        """Whether the game master agrees to close, since that brings the hidden tabs back."""
        if self.host.hidden_tabs.is_kept_by(self) and self.host.hidden_tabs.hidden:
            self.host.show_workspace(self)
            self.host.notify(
                _("Other tabs are hidden, so only the game master can close this one.")
            )
            return False
        return True

    def remember_panes(self) -> None:
        if self.edit_page:  # all docks are the map editor's
            super().remember_panes()
        self.table.remember_panes()

    def reset_panes(self) -> None:
        self._built_edit_page()
        super().reset_panes()
        self.table.reset_panes()
        self._turn_to(self._pages.currentWidget() or self.cover)

    def pass_to(self, player: Player | None) -> None:
        if player is not None and player == soloist(self.document.value):
            self._sit_down_alone()
        elif player != self.viewing.view.player:
            if player is not None:
                self.viewing.close_untouched_copies()
            self._cover_for(player)
        self._seats.show_value(self.viewing.view.player)

    def _sit_down_alone(self) -> None:
        """Seats the one person of a solo campaign. When it is none any more, the game master."""
        if (player := soloist(self.document.value)) is None:
            self.pass_to(None)
            return
        if player != self.viewing.view.player:
            self.viewing.take_seat(player)
        self._lift_cover()

    def _cover_for(self, player: Player | None) -> None:
        """Covers the screen, and only then makes the other player's view."""
        seat_memory.note_cover(self.document.value, player)
        self.host.hidden_tabs.hide_all_but(self)
        self._turn_to(self.cover)
        QToolTip.hideText()
        for toast in basic.direct_children_of(self.host.widget, Toast):
            toast.hide()
        self._bar_undo()
        self.viewing.take_seat(player)
        self.cover.announce(self.viewing.view)

    def _lift_cover(self) -> None:
        if self._is_owner:
            seat_memory.forget_cover(self.document.value)
            self.host.hidden_tabs.bring_back(self)
        elif not self.host.hidden_tabs.is_kept_by(self):
            self.host.hidden_tabs.hide_all_but(self)
        self._turn_to(self._play_page)

    @property
    def may_undo(self) -> bool:
        has_own_step = self.document.undo_stack.index() > self._first_own_step
        is_covered = self._pages.currentWidget() is self.cover
        return (self._is_owner or has_own_step) and not is_covered

    def _bar_undo(self) -> None:
        """Leaves it to the game master alone to take back what was done so far."""
        self._first_own_step = self.document.undo_stack.index()

    def _follow_step(self) -> None:
        if self.viewing.has_learnt:
            self._bar_undo()
        self._guard_undo()

    def _guard_undo(self) -> None:
        if self.isVisible():
            self.document.undo_stack.setActive(self.may_undo)

    def _play(self, command: Command, run: Callable[[], object]) -> QAction:
        self._playing.append(self.offer(command, run))
        return self._playing[-1]

    def _offer_commands(self) -> None:
        table, viewing = self.table, self.viewing
        self._play(own.GO_ON, table.go_on)
        self._play(own.NEXT_PROVINCE, table.go_to_next_orders)
        self._play(own.ORDERS, table.show_orders)
        self._play(own.NEXT_SEAT, self._next_seat)
        if has_computer_player(self.document.value.book):
            self._play(own.ADVISE, table.adviser.toggle)
            self._play(own.TAKE_ADVICE, table.adviser.go_on)
        self._settling = self._play(
            own.SETTLE_AT_ONCE, lambda: table.computer.roll_at_once(self._settling.isChecked())
        )
        self._settling.setCheckable(True)
        table.computer.rolling_changed.connect(self._settling.setChecked)
        self._play(NEXT_VIEW, self._next_colouring)
        self._play(commands.FIND, table.records.chronicle.search.setFocus)
        self._play(commands.EXPORT, lambda: reports_dialog.export_one(self, viewing.view))
        self._play(commands.PRINT, lambda: reports_dialog.print_report(self, viewing.view))
        self._play(
            own.EXPORT_MAP, lambda: reports_dialog.export_board(self, viewing.view, self.board)
        )
        self._overrule = with_icon(
            submenu(self, own.OVERRULE, partial(self._rulings, own.OVERRULE))
        )
        menus = [
            submenu(self, menu, partial(self._rulings, menu)) for menu in (own.PLAYERS, own.VICTORY)
        ]
        self._play(own.STANDINGS, self._show_standings)
        self._continue = self._play(own.CONTINUE, lambda: continue_from(self, viewing.view.round))
        self._playing += [self._overrule, *menus, *table.pane_entries]
        self._owning = [menus[0], self._continue]
        self._mastering = [
            self._overrule,
            menus[1],
            self._play(own.PASTE_MESSAGES, table.by_message.paste),
            self._play(own.OPEN_MESSAGES, table.by_message.choose_files),
            self._play(own.RESOLVE, table.by_message.resolve),
            self._play(own.WRITE_ALL, table.by_message.write_all),
            self._play(own.PLAY_OUT, table.fights.play_out),
            self._play(own.NOTES, self._edit_notes),
            self._play(own.EDIT_MAP, lambda: self._turn_to(self._built_edit_page())),
            self._play(own.REPORTS, lambda: reports_dialog.send_reports(self, viewing.view)),
        ]

    def _lay_out(self) -> QWidget:
        back = self._play(own.EARLIER, lambda: timeline.step(-1))
        forward = self._play(own.LATER, lambda: timeline.step(1))
        timeline: Timeline = Timeline(
            self.viewing, basic.tool_button(back), basic.tool_button(forward)
        )
        timeline.setFixedWidth(timeline.sizeHint().width() + 40)
        self._continue_button = basic.tool_button(self._continue, titled=True)
        top = basic.row(self._date, self._strip, self._continue_button, timeline)
        top.setContentsMargins(8, 0, 6, 3)
        top.setSpacing(10)
        return basic.holding(basic.column(top, self.table, spacing=0, grow=1))

    def _tool_bar(self) -> QToolBar:
        looking = [*self.board.offer_zoom(self._play), *self.actions_for(NEXT_VIEW, own.STANDINGS)]
        mastering = [self._overrule, *self.actions_for(own.EDIT_MAP, own.REPORTS)]
        bar = self.add_main_bar(looking, mastering, titled=mastering)
        search = self.table.records.chronicle.search
        search.setMinimumWidth(80)  # it gives way, so that the choice of seat stays in the bar
        search.setMaximumWidth(170)
        line = basic.row(None, search, basic.label(_("View as")), self._seats)
        line.setStretchFactor(search, 100)
        ending = basic.holding(line)
        ending.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        separators = [action for action in bar.actions() if action.isSeparator()]
        self._playing += [*separators, bar.addWidget(ending)]
        self._mastering.append(separators[-1])
        return bar

    def _built_edit_page(self) -> EditPage:
        if self.edit_page is None:
            self.hide()  # or each new pane would take its room before the next is there
            self.edit_page = EditPage(self, self._bar, partial(self._turn_to, self._play_page))
            self._pages.addWidget(self.edit_page)
            self.show()
            self.place_panes()
            self.update_actions()
            self.host.renew_menus()
        return self.edit_page

    def _turn_to(self, page: QWidget) -> None:
        self.commit_typing()
        self._pages.setCurrentWidget(page)
        if self.edit_page:
            self.edit_page.show_tools(page is self.edit_page)
        self._show_commands()
        self._guard_undo()
        playing = self.table.sheet or self.board
        (playing if page is self._play_page else page).setFocus()

    def _show_commands(self) -> None:
        is_playing = self._pages.currentWidget() is self._play_page
        shows_standings = self._pages.currentWidget() is self._standings
        handing_out = self.actions_for(commands.PRINT, commands.EXPORT, own.REPORTS)
        for action in self._playing:
            may = self.viewing.is_game_master or action not in self._mastering
            may = may and (self.viewing.is_alone or action is not self._settling)
            may = may and (self._is_owner or action not in self._owning)
            action.setVisible(may and (is_playing or (shows_standings and action in handing_out)))
        self._bar.setVisible(not shows_standings and self._pages.currentWidget() is not self.cover)

    def _follow(self) -> None:
        view = self.viewing.view
        self._date.setText(view.date)
        self._strip.show_view(view)
        seats = {id: name_of(view, id) for id in (None, *(player.id for player in view.players))}
        self._seats.offer(seats, partial(seat_icon, view))
        self._seats.show_value(view.player)
        self._settling.setChecked(self.table.computer.rolls_at_once)
        self._continue.setEnabled(not view.live)
        self._continue_button.setVisible(self._is_owner and not view.live)
        self._follow_ending()

    def _follow_ending(self) -> None:
        is_over, page = self.document.value.state.ending is not None, self._pages.currentWidget()
        has_ended, self._was_over = is_over and not self._was_over, is_over
        if has_ended and page is self._play_page:
            self._show_standings()
        elif page is self._standings:  # an undo has made it out of date
            self._turn_to(self._play_page)

    def _show_standings(self) -> None:
        scorer, failure = self.viewing.scorer, _("The standings cannot be shown.")
        if not (results := attempt(self, _("Standings"), failure, lambda _progress: scorer())):
            return
        if self._standings is None:
            exporting, printing = self.actions_for(commands.EXPORT, commands.PRINT)
            self._standings = StandingsPage(self.viewing, exporting, printing)
            self._standings.left.connect(partial(self._turn_to, self._play_page))
            self._standings.play_on_wanted.connect(self._offer_to_play_on)
            self._pages.addWidget(self._standings)
        self._standings.announce(self.document.value.name, results)
        self._turn_to(self._standings)

    def _offer_to_play_on(self) -> None:
        self._turn_to(self._play_page)
        self.viewing.take_up(play_on_form(self.viewing.view.known.world))

    def _next_seat(self) -> None:
        view, computers = self.viewing.view, self.document.value.computers
        seats = [
            None,
            *(p.id for p in view.players if p.id == view.player or p.id not in computers),
        ]
        self.pass_to(seats[(seats.index(view.player) + 1) % len(seats)])

    def _next_colouring(self) -> None:
        style = self.board.map_style
        views = list(style.views)
        view = views[(views.index(style.view) + 1) % len(views)]
        layers = style.layers - {"legend"} if view == "owner" else style.layers | {"legend"}
        self.board.set_map_style(replace(style, view=view, layers=layers))

    def _rulings(self, menu: Command) -> Entries:
        forms = self.viewing.view.offers.overrides()
        yield from (
            self.viewing.entry(f) for f in forms if _MENUS.get(f.makes, own.OVERRULE) is menu
        )
        if menu is own.PLAYERS and has_computer_player(self.document.value.book):
            yield _("Computer Players…"), self.table.computer.choose_seats

    def _edit_notes(self) -> None:
        dialog = NotesDialog(self, self.document.value)
        if dialogs.run(dialog):
            self.document.edit(_("Name and Notes"), dialog.typed_into)


WORKSPACE = CampaignWorkspace
