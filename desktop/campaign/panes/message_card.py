"""Who has sent what, and who is missing."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QLayout, QWidget

from desktop.campaign import menu_commands as own
from desktop.campaign.by_message import ByMessage
from desktop.campaign.panes.cards import WideButton, headed, owner_icon, small_button, text
from desktop.widgets.basic import column, tooltip
from desktop.widgets.theme import icon
from rulesets.campaign.messages import inbox
from rulesets.campaign.model.state import Player
from rulesets.campaign.parts.battles import Battles, due_battles
from rulesets.campaign.players.commander import has_computer_player
from rulesets.language import _, format_number

_MOST_REMARKS = 5


class MessageCard(QFrame):
    """Until a message is in, it offers to write reports and paste. Text can be dropped on it."""

    def __init__(self, steps: ByMessage) -> None:
        super().__init__()
        self._steps = steps
        self.setAcceptDrops(True)
        self.setProperty("role", "card" if steps.is_in_use else "")
        self.setLayout(column(*self._parts(), margin=7 * steps.is_in_use, spacing=4))

    def _parts(self) -> Iterator[QWidget | QLayout]:
        steps, campaign = self._steps, self._steps.campaign
        if steps.is_in_use:
            yield headed(icon("email-outline"), _("Messages"))
        if resolution := steps.resolution:
            yield text(resolution.summary)
            yield from _remarks(list(resolution.skipped), "muted")
        is_fighting = steps.is_in_use and due_battles(campaign.world)
        if is_fighting or (inbox.is_open(campaign) and not steps.is_in_use):
            write = own.WRITE_ALL
            yield WideButton(_(write.title), steps.write_all, write.icon, _(write.hint))
        if inbox.is_open(campaign):
            paste = own.PASTE_MESSAGES
            yield WideButton(_(paste.title), steps.paste, paste.icon, _(paste.hint))
        missing = inbox.missing(campaign)
        for player in campaign.players if campaign.messages and inbox.is_open(campaign) else ():
            if player in missing or player in campaign.messages:
                yield from self._sender(player)
        if campaign.messages and not campaign.book.part(Battles).table:
            stop = QCheckBox(_("Stop at battles"))
            stop.setToolTip(tooltip(_("So that they can be played on the table.")))
            stop.setChecked(steps.stops_at_battles)
            stop.toggled.connect(partial(setattr, steps, "stops_at_battles"))
            yield stop

    def _sender(self, player: Player) -> Iterator[QWidget | QLayout]:
        campaign = self._steps.campaign
        owner, message = campaign.map.owners[player], campaign.messages.get(player)
        title = _("Message of {player}").format(player=owner.name)
        edit = small_button(title, partial(self._steps.edit, player), "pencil-outline")
        yield headed(owner_icon(owner), owner.name, edit)
        if message is None:
            yield text(_("Missing, and will do nothing."), "bad")
            if has_computer_player(campaign.book):
                hint = _("The computer writes this round's message. Their own still replaces it.")
                stand_in = partial(self._steps.stand_in, player)
                yield WideButton(_("Let the Computer Stand In"), stand_in, "robot-outline", hint)
        else:
            yield text(inbox.tally_text(message), "muted")
            yield from _remarks(inbox.remarks_on(message), "")

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasText() and not event.mimeData().hasUrls():
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        dropped = event.mimeData().text()
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self._steps.take_in(lambda: [dropped])


def _remarks(remarks: list[str], role: str) -> Iterator[QWidget]:
    yield from (text(remark, role) for remark in remarks[:_MOST_REMARKS])
    if (more := len(remarks) - _MOST_REMARKS) > 0:
        yield text(_("And {count} more.").format(count=format_number(more)), "muted")
