"""The small buttons around a side's table."""

from collections.abc import Callable

from PySide6.QtWidgets import QMenu, QToolButton

from desktop.widgets.basic import literal, show_title, tooltip
from desktop.widgets.theme import icon


def tool(text: str, icon_name: str, hint: str = "") -> QToolButton:
    made = QToolButton()
    entitle(made, text, hint)
    made.setIcon(icon(icon_name))
    made.setAutoRaise(True)
    show_title(made)
    return made


def entitle(button: QToolButton, text: str, hint: str) -> None:
    button.setText(literal(text))
    button.setAccessibleName(text)
    button.setToolTip(tooltip(text, hint))


def menu_of(opener: QToolButton, fill: Callable[[QMenu], None]) -> QMenu:
    """A menu that is filled anew whenever it opens."""
    menu = QMenu(opener)
    menu.setToolTipsVisible(True)
    menu.aboutToShow.connect(menu.clear)
    menu.aboutToShow.connect(lambda: fill(menu))
    opener.setMenu(menu)
    return menu
