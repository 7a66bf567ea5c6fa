"""The screen that hides the board while the seat changes."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from desktop.campaign.cards import text
from desktop.shell.theme import colours, heading_font, icon
from desktop.shell.widgets import button, column, label, row
from rulesets.atlas.parts import Owner
from rulesets.language import _


class Cover(QWidget):
    lifted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._banner, self._name, self._advice = label(), text(""), text("", "muted")
        self._name.setFont(heading_font(2.4))
        lift = button(_("Show My Board"), self.lifted.emit)
        lift.setProperty("role", "primary")
        lift.setMinimumSize(220, 38)
        lift.setAutoDefault(True)
        for line in (self._banner, self._name, self._advice):
            line.setAlignment(Qt.AlignmentFlag.AlignCenter)
        layout = column(None, self._banner, self._name, self._advice, row(None, lift, None), None)
        layout.setSpacing(16)
        self.setLayout(layout)
        self.setFocusProxy(lift)

    def announce(self, player: Owner | None) -> None:
        if player is None:
            sign, name = icon("crown", colours().gold), _("Game master")
            advice = _("The next screen shows every secret. Players, please look away.")
        else:
            sign, name = icon("shield-crown", player.colour), player.name
            advice = _("The next screen is for {player} alone.").format(player=name)
        self._banner.setPixmap(sign.pixmap(120, 120))
        self._name.setText(name)
        self._advice.setText(advice)
