"""The list on the left of the editor, which turns its pages."""

from collections.abc import Sequence

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem

from desktop.homebrew.parts import EditorPage
from desktop.widgets.theme import icon
from rulesets.army.model.ruleset import Ruleset
from rulesets.language import _

_STYLE = """
QListWidget::item { border-left: 3px solid transparent; padding-left: 3px; }
QListWidget::item:selected { color: palette(text); background: palette(window);
    border-left-color: palette(highlight); }
"""


class PageList(QListWidget):
    def __init__(self, pages: Sequence[EditorPage]) -> None:
        super().__init__()
        self._pages = pages
        self.setAccessibleName(_("Pages"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setStyleSheet(_STYLE)
        self.setIconSize(QSize(20, 20))
        metrics = self.fontMetrics()
        width = max(metrics.horizontalAdvance(_(page.title)) for page in pages) + 60
        self.setFixedWidth(width)
        for page in pages:
            item = QListWidgetItem(icon(page.picture, on_highlight=False), _(page.title), self)
            item.setSizeHint(QSize(width, metrics.height() + 18))

    def follow(self, ruleset: Ruleset) -> None:
        """Lists the pages that this game has."""
        for at, page in enumerate(self._pages):
            self.setRowHidden(at, not page.applies_to(ruleset))
        if self.isRowHidden(self.currentRow()):
            self.setCurrentRow(0)
