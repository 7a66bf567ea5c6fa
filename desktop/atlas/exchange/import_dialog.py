"""The one dialog for importing a map: choices, a preview, and what was mended or left out."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QProgressBar,
    QStackedWidget,
)

from desktop.atlas.canvas.tool import Pointer
from desktop.atlas.canvas.widget import MapCanvas
from desktop.atlas.exchange.import_form import ImportForm
from desktop.atlas.files import fields_of
from desktop.painter.style import Style, telling_view
from desktop.shell.commands import make_action
from desktop.shell.jobs import LiveTask
from desktop.shell.workspace import Host
from desktop.widgets import dialogs
from desktop.widgets.basic import (
    children_of,
    column,
    heading,
    holding,
    label,
    row,
    scrolling,
    set_role,
)
from desktop.widgets.forms import reading_box
from rulesets.atlas.importing.choices import ImportOutcome
from rulesets.atlas.importing.sources import fields_to_group_by, import_map
from rulesets.atlas.model.map import Map
from rulesets.atlas.problems import summary_of
from rulesets.language import N_, _

_FORMATS = {
    "geojson": N_("GeoJSON"),
    "azgaar": N_("Azgaar's full export"),
    "cells": N_("Azgaar's cells"),
    "colours": N_("Colour-coded picture"),
    "lines": N_("Line drawing"),
}
_PICTURES = (".png", ".bmp", ".jpg", ".jpeg")


class MapImportDialog(QDialog):
    def __init__(self, host: Host, path: Path) -> None:
        super().__init__(host.widget)
        self.setWindowTitle(_("Import “{name}”").format(name=path.name))
        #: What the present choices give; `None` while it is worked out, or if it was refused.
        self.outcome: ImportOutcome | None = None
        self._path = path
        self.form = ImportForm(host, is_picture=path.suffix.lower() in _PICTURES)
        self.canvas = MapCanvas(Map())
        self.canvas.describe = self._describe
        self.canvas.offer_zoom(lambda command, run: make_action(command, self, run))
        self.canvas.escaped.connect(self.reject)
        self.report = reading_box(_("What was mended and left out"))
        self.message = label(role="muted", wrap=True)
        self._title, self._summary = heading(_("Import a map")), label(wrap=True)
        self._progress = QProgressBar()
        self._progress.setAccessibleName(_("Progress"))
        buttons = dialogs.buttons(self, _("Import"))
        self._accept = buttons.button(QDialogButtonBox.StandardButton.Ok)
        self._lay_out(buttons)
        self.resize(host.widget.size() * 0.92)

        self._task = LiveTask(self)
        self._task.result.connect(self._show)
        self._task.refused.connect(self._show_refusal)
        self._grouping = LiveTask(self)
        self._grouping.result.connect(self.form.offer_grouping)
        self._ticker = QTimer(self)
        self._ticker.timeout.connect(self._show_progress)
        self.finished.connect(self._stop)
        self.form.changed.connect(self._start)
        self._start()

    def _lay_out(self, buttons: QDialogButtonBox) -> None:
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.message.setMargin(60)
        self.report.hide()
        self._pages = QStackedWidget()
        self._pages.addWidget(self.message)
        self._pages.addWidget(self.canvas)
        self.report.setFixedHeight(self.fontMetrics().lineSpacing() * 6)
        choices = scrolling(holding(column(self.form, None)))
        side = holding(column(self._title, self._summary, choices))
        side.setFixedWidth(self.fontMetrics().averageCharWidth() * 50)
        foot = row(self._progress, buttons)
        self.setLayout(column(row(side, column(self._pages, self.report)), foot, margin=12))

    def _start(self) -> None:
        self.outcome = None
        self._accept.setEnabled(False)
        self.message.setText(_("Reading “{name}”…").format(name=self._path.name))
        set_role(self.message, "muted")
        self._progress.show()
        self._ticker.start(50)
        choices, game = self.form.choices, self.form.game
        self._task.start(partial(import_map, self._path, choices, game, fields_of))

    def _show_progress(self) -> None:
        self._progress.setValue(int(self._task.done * 100))

    def _settle(self) -> None:
        self._ticker.stop()
        self._progress.hide()

    def _show(self, outcome: ImportOutcome) -> None:
        self._settle()
        self.outcome = outcome
        self.form.follow(outcome)
        self._title.setText(_(_FORMATS[outcome.format]))
        self._summary.setText(summary_of(outcome.map))
        remarks = "\n".join(f"• {remark}" for remark in outcome.remarks)
        self.report.setPlainText(remarks or _("Nothing was mended or left out."))
        self.report.show()
        self._pages.setCurrentWidget(self.canvas)
        self.canvas.set_map_style(Style(telling_view(outcome.map)))
        self.canvas.show_other_map(outcome.map)
        self.canvas.fit()
        self._accept.setEnabled(True)

    def _show_refusal(self, refusal: str) -> None:
        self._settle()
        self.message.setText(refusal.replace(str(self._path), self._path.name))
        set_role(self.message, "bad")
        self._summary.clear()
        self.report.hide()
        self._pages.setCurrentWidget(self.message)
        if not self.form.file_fields:
            self._grouping.start(lambda _progress: fields_to_group_by(self._path))

    def _describe(self, pointer: Pointer) -> list[str]:
        map = self.canvas.map
        if (province := map.province_at(pointer.at)) is None:
            return []
        names = ", ".join(
            map.provinces[id].title for id in sorted(map.neighbours(province.id))[:20]
        )
        return [province.title, _("Neighbours: {names}").format(names=names) if names else ""]

    def _stop(self) -> None:
        self._ticker.stop()
        for task in children_of(self, LiveTask):
            task.cancel()
