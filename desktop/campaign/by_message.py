"""The game master's steps in a round by message: take in, resolve, and write the reports."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication

from desktop.campaign import menu_commands as own
from desktop.campaign import reports_dialog
from desktop.campaign.message_dialog import MessageDialog
from desktop.campaign.viewer_state import ViewerState
from desktop.shell.jobs import attempt
from desktop.shell.workspace import Workspace
from desktop.widgets import dialogs
from rulesets.campaign.campaign import Campaign
from rulesets.campaign.messages import files, inbox
from rulesets.campaign.messages.choices import round_choices
from rulesets.campaign.messages.envelopes import envelopes_in
from rulesets.campaign.messages.part import Messages
from rulesets.campaign.messages.resolving import Resolution
from rulesets.campaign.model.state import Player
from rulesets.campaign.parts.battles import Battles, due_battles
from rulesets.campaign.players.advice import stand_in
from rulesets.campaign.players.playing import resolve_with_computers
from rulesets.campaign.views.fog import view_of
from rulesets.language import _
from rulesets.problems import Refusal
from rulesets.progress import Progress

_MOST_NAMED = 3


class ByMessage(QObject):
    #: The messages have changed, which changes no view.
    changed = Signal()

    def __init__(self, workspace: Workspace[Campaign], viewing: ViewerState) -> None:
        super().__init__(workspace)
        self._workspace, self._viewing, self._document = workspace, viewing, workspace.document
        self._seen = self.campaign
        self._last: Resolution | None = None
        #: The campaign as a round by message has just left it.
        self._fresh: Campaign | None = None
        #: Whether resolving stops at each battle, in a game that would roll them.
        self.stops_at_battles = False
        self._document.changed.connect(self._follow)

    @property
    def campaign(self) -> Campaign:
        return self._document.value

    @property
    def applies(self) -> bool:
        """Whether the game master looks at the present of a game that has a wording."""
        view = self._viewing.view
        return view.player is None and view.live and bool(self.campaign.book.part(Messages).phrases)

    @property
    def resolution(self) -> Resolution | None:
        """What resolving has just led to, until anything else is done."""
        return self._last if self._last and self._last.campaign is self.campaign else None

    @property
    def is_in_use(self) -> bool:
        is_fresh = self._fresh is self.campaign
        return self.applies and bool(self.campaign.messages or self.resolution or is_fresh)

    @property
    def _rolls(self) -> bool:
        return not (self.stops_at_battles or self.campaign.book.part(Battles).table)

    def next_step(self) -> tuple[str, Callable[[], object]] | None:
        """The title and the action of the button that moves play on, if messages lead it."""
        campaign = self.campaign
        if not self.is_in_use or campaign.state.questions:
            return None
        if due_battles(campaign.world) and (self.resolution or not self._rolls):
            return None
        if not campaign.messages:
            return _(own.WRITE_ALL.title), self.write_all
        is_begun = any(message.done for message in campaign.messages.values())
        return _("Go On with the Round") if is_begun else _(own.RESOLVE.title), self.resolve

    def _follow(self) -> None:
        old, self._seen = self._seen, self.campaign
        if old.messages and self.campaign.round > old.round:
            self._fresh = self.campaign
        if self.campaign.messages is not old.messages and self._viewing.is_settled:
            self.changed.emit()

    def paste(self) -> None:
        self.take_in(lambda: [QApplication.clipboard().text()])

    def choose_files(self) -> None:
        types = {_("Messages"): " ".join(files.ENDINGS)}
        if paths := dialogs.choose_files(self._workspace, _("Messages"), types):
            self.take_in(lambda: [files.read_message_file(path) for path in paths])

    def take_dropped(self, path: Path) -> bool:
        """Takes in a file if it holds a message."""
        with suppress(Refusal):
            is_text = path.suffix.lower() in files.ENDINGS
            if is_text and envelopes_in(text := files.read_message_file(path)):
                self.take_in(lambda: [text])
                return True
        return False

    def take_in(self, read: Callable[[], Sequence[str]]) -> None:
        """Takes in the texts that `read` gives, as one undo step."""
        before, failure = self.campaign, _("Not every message was taken in.")
        try:
            work = partial(inbox.take_in, before, read())
        except Refusal as refusal:
            dialogs.tell(self._workspace, failure, str(refusal))
            return
        if not (outcome := attempt(self._workspace, _("Reading the messages…"), failure, work)):
            return
        after, receipts = outcome
        self._present()
        self._document.edit(_("Take In Messages"), lambda _before: after)
        if taken := [receipt.summary for receipt in receipts if receipt.message is not None]:
            if len(taken) > _MOST_NAMED:
                taken = [_("{count} messages are taken in.").format(count=len(taken))]
            self._workspace.host.notify(" ".join((*taken, inbox.missing_text(after))))
        if refused := [receipt.summary for receipt in receipts if receipt.message is None]:
            dialogs.tell(self._workspace, failure, "\n\n".join(refused[:10]))

    def edit(self, player: Player) -> None:
        """Opens a player's message, or an empty one."""
        campaign = self.campaign
        choices = round_choices(view_of(campaign, player).known, campaign.tag)
        message = campaign.messages.get(player)
        lines = message.lines if message else ()
        text = "".join(f"{line}\n" for line in (choices.heading, *(each.typed for each in lines)))
        remarks = "\n".join(inbox.remarks_on(message)) if message else choices.example
        dialog = MessageDialog(
            self._workspace, text, remarks or _("All is understood."), is_sent=bool(message)
        )
        if not dialogs.run(dialog):
            return
        if dialog.is_withdrawn:
            self._document.edit(_("Take It Out"), partial(inbox.withdraw, player=player))
        else:
            self.take_in(lambda: [dialog.text])

    def stand_in(self, player: Player) -> None:
        """Takes in the computer's message in place of a missing one."""
        before, failure = self.campaign, _("The computer cannot go on.")
        work = partial(stand_in, before, [player], "hard")
        if after := attempt(self._workspace, _("The computer is thinking…"), failure, work):
            self._document.edit(_("Let the Computer Stand In"), lambda _before: after)

    def resolve(self) -> None:
        before, rolls = self.campaign, self._rolls

        def work(progress: Progress) -> Resolution:
            return resolve_with_computers(before, progress, roll_battles=rolls)

        failure = _("The round cannot be resolved.")
        if resolution := attempt(self._workspace, _("Resolving the round…"), failure, work):
            self._last = resolution
            self._present()
            self._document.edit(_(own.RESOLVE.title), lambda _before: resolution.campaign)
            self._workspace.host.notify(resolution.summary)
            if resolution.campaign is before:
                self.changed.emit()

    def write_all(self) -> None:
        reports_dialog.write_all(self._workspace, self._viewing.view)

    def _present(self) -> None:
        if not self._viewing.view.live:
            self._viewing.look_back(None)
