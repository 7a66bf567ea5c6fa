"""Who plays which seat: a person, or the computer."""

from PySide6.QtWidgets import QCheckBox, QDialog, QWidget

from desktop.widgets import dialogs
from desktop.widgets.basic import column, holding, label, scrolling
from desktop.widgets.forms import FormLayout
from rulesets.campaign.campaign import Campaign
from rulesets.campaign.model.state import Level
from rulesets.campaign.players.solo import with_seats
from rulesets.language import _


def level_titles() -> dict[Level | None, str]:
    return {None: _("A person"), "easy": _("Computer, easy"), "hard": _("Computer, hard")}


def solo_switch() -> QCheckBox:
    return QCheckBox(_("Play alone, without a game master"))


class SeatsDialog(QDialog):
    def __init__(self, parent: QWidget, campaign: Campaign) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Computer Players"))
        form, names = FormLayout(), campaign.players
        self._seats = {
            player: form.add_choice(names[player], level_titles(), campaign.computers.get(player))
            for player in campaign.state.playing
        }
        self._solo = solo_switch()
        self._solo.setChecked(campaign.solo)
        hint = _("To play alone, give all seats but yours to the computer.")
        seats, buttons = scrolling(holding(form)), dialogs.buttons(self, _("Apply"))
        parts = seats, self._solo, label(hint, "muted", wrap=True), buttons
        self.setLayout(column(*parts, margin=12, grow=0))
        self.resize(400, min(560, 150 + form.sizeHint().height()))
        for seat in self._seats.values():
            seat.activated.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        self._solo.setEnabled(sum(seat.value is None for seat in self._seats.values()) == 1)

    def seated(self, campaign: Campaign) -> Campaign:
        levels = {player: seat.value for player, seat in self._seats.items()}
        return with_seats(campaign, levels, solo=self._solo.isEnabled() and self._solo.isChecked())
