"""What every pyqtgraph plot of ours has in common."""

from typing import Any

from PySide6.QtCore import Qt


def hold_still(plot: Any) -> None:
    """Makes a plot one to read, not to pan or zoom."""
    plot.setMouseEnabled(x=False, y=False)
    plot.hideButtons()
    plot.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    # pyqtgraph warns about each view that is still registered when the program ends.
    plot.getViewBox().unregister()
