"""The pane in which layers are hidden and locked."""

from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QGridLayout, QToolButton, QWidget

from desktop.atlas.editing.state import EditorState
from desktop.painter.style import LAYERS
from desktop.widgets.basic import column
from desktop.widgets.theme import icon
from rulesets.atlas.editing.locks import LOCKABLE
from rulesets.language import _


class LayersPane(QWidget):
    def __init__(self, editing: EditorState) -> None:
        super().__init__()
        self._editing = editing
        self._boxes: dict[str, QCheckBox] = {}
        self._locks: dict[str, QToolButton] = {}
        grid = QGridLayout()
        grid.setVerticalSpacing(0)
        for line, (layer, title) in enumerate(reversed(LAYERS.items())):
            box = self._boxes[layer] = QCheckBox(_(title))
            box.toggled.connect(partial(editing.show_layer, layer))
            grid.addWidget(box, line, 0)
            grid.setRowMinimumHeight(line, 24)
            if layer in LOCKABLE:
                lock = self._locks[layer] = QToolButton()
                lock.setCheckable(True)
                lock.setAutoRaise(True)
                lock.setAccessibleName(_("Lock: {layer}").format(layer=_(title)))
                lock.setToolTip(lock.accessibleName())
                lock.toggled.connect(partial(editing.lock_layer, layer))
                grid.addWidget(lock, line, 1)
        self.setLayout(column(grid, None, margin=6))
        editing.style_changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        for layer, box in self._boxes.items():
            with QSignalBlocker(box):
                box.setChecked(layer in self._editing.style.layers)
        for layer, lock in self._locks.items():
            lock.setIcon(
                icon("lock" if layer in self._editing.locked else "lock-open-variant-outline")
            )
