"""The version, the credits and the licences."""

from importlib import metadata

from PySide6.QtWidgets import QApplication, QDialog, QDialogButtonBox, QPlainTextEdit, QWidget

from desktop.shell.widgets import column, heading, label, row
from rulesets.language import _

_LICENCES = {
    "Qt, PySide6": "LGPL 3.0",
    "Shapely, NumPy, SciPy, Jinja2, Babel": "BSD 3-Clause",
    "GEOS": "LGPL 2.1",
    "pydantic, PyYAML, pyqtgraph, QtAwesome, Typer, platformdirs, charset-normalizer": "MIT",
    "Pillow": "MIT-CMU",
    "Typst, Material Design Icons": "Apache 2.0",
    "Libertinus": "SIL OFL 1.1",
}


def _credits() -> str:
    games = (
        _("Feudal: fan rules posted on warhammer-board.de, author unknown."),
        _("Realms: “Regeln (HR)”, from the wiki of Tirakans Reiche."),
        _("Elements: a forum game on tyrfing-rp.dk, author unknown."),
        _(
            "Midgard: a game by Jürgen E. and Elsa Franke, after a fan's summary. "
            "Our support is unofficial."
        ),
        _("Skirmish: origin unknown."),
    )
    libraries = (f"{names}: {licence}" for names, licence in _LICENCES.items())
    return "\n".join((_("The games"), *games, "", _("Built with"), *libraries))


class AboutDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("About Heerbann"))
        emblem = label()
        emblem.setPixmap(QApplication.windowIcon().pixmap(64))
        title = heading(f"Heerbann {metadata.version('heerbann')}", 1.8)
        licence = label(_("Free software under the MIT licence."), "muted")
        self.credits = QPlainTextEdit(_credits())
        self.credits.setAccessibleName(_("Credits and licences"))
        self.credits.setReadOnly(True)
        close = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        close.rejected.connect(self.reject)
        top = row(emblem, column(title, licence), None)
        self.setLayout(column(top, self.credits, close, margin=14))
        self.resize(640, 440)
