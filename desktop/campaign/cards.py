"""What the panes beside the board are made of."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import (
    QFrame,
    QLabel,
    QLayout,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from desktop.atlas.editor.choices import swatch_icon
from desktop.atlas.painter.colouring import Swatch
from desktop.campaign.counters import NEUTRAL
from desktop.shell.theme import icon
from desktop.shell.widgets import button, column, label, row, tooltip
from rulesets.atlas.parts import Owner
from rulesets.campaign.forms import Form
from rulesets.campaign.state import Player
from rulesets.campaign.view import View


def owner_icon(owner: Owner | None) -> QIcon:
    return swatch_icon(Swatch("", owner.colour if owner else NEUTRAL))


def seat_icon(view: View, player: Player | None) -> QIcon:
    return icon("crown-outline") if player is None else owner_icon(view.map.owners[player])


def text(words: str, role: str = "") -> QLabel:
    """It wraps, and never widens its pane."""
    made = label(words, role, wrap=True)
    policy = made.sizePolicy()
    policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
    made.setSizePolicy(policy)
    return made


def headed(sign: QIcon, title: str, *after: QWidget) -> QLayout:
    picture, name = label(), text(title)
    picture.setPixmap(sign.pixmap(QSize(18, 18)))
    font = name.font()
    font.setBold(True)
    name.setFont(font)
    line = row(picture, name, *after)
    line.setStretch(1, 1)
    return line


def card(*parts: QWidget | QLayout) -> QFrame:
    frame, layout = QFrame(), column(*parts, margin=7)
    layout.setSpacing(4)
    frame.setProperty("role", "card")
    frame.setLayout(layout)
    return frame


def wide_button(
    title: str, run: Callable[[], object], icon_name: str = "", hint: str = "", role: str = ""
) -> QPushButton:
    """It never widens its pane, so its tooltip repeats the title."""
    made = button(title, run, icon_name)
    made.setProperty("role", role)
    made.setToolTip(tooltip(title, hint))
    made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return made


def form_title(form: Form) -> str:
    return form.title + "…" * bool(form.inputs)


def link(words: str, run: Callable[[], object], *, urgent: bool = False) -> QLayout:
    """A line of text after a button that leads to its place on the map."""
    go = button("", run, "alert-circle-outline" if urgent else "map-marker-outline")
    go.setFlat(True)
    go.setFixedSize(22, 22)
    go.setAccessibleName(words)
    line = row(go, text(words))
    line.setSpacing(2)
    line.setAlignment(go, Qt.AlignmentFlag.AlignTop)
    line.setStretch(1, 1)
    return line
