"""The field that finds a province, a marker or a river by its name."""

from PySide6.QtCore import QModelIndex, QObject, QStringListModel
from PySide6.QtWidgets import QCompleter

from desktop.atlas.editing.state import EditorState
from desktop.painter.scene import bounds_of
from desktop.widgets.basic import search_field
from rulesets.atlas.model.edits import Feature
from rulesets.atlas.model.map import Map, Province
from rulesets.language import _
from rulesets.searching import plain_letters

_MOST_OFFERED = 30


class Finder(QObject):
    def __init__(self, editing: EditorState) -> None:
        super().__init__(editing)
        self._editing = editing
        self._indexed: Map | None = None
        self._index: list[tuple[str, str, Province | Feature]] = []
        self._found: list[Province | Feature] = []
        self.field = search_field(_("Search the map"))
        self._offers = QStringListModel(self)
        self._completer = QCompleter(self._offers, self)
        self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self._completer.setWidget(self.field)
        self._completer.activated[QModelIndex].connect(self._take)  # type: ignore[index]
        self.field.textEdited.connect(self._offer)
        self.field.returnPressed.connect(self._take_best)

    def begin(self) -> None:
        self.field.setFocus()
        self.field.selectAll()

    def _search(self) -> list[str]:
        map, wanted = self._editing.map, plain_letters(self.field.text())
        if map is not self._indexed:
            named: list[tuple[str, Province | Feature]] = [
                *((province.title, province) for province in map.provinces.values()),
                *((marker.name, marker) for marker in map.markers.values()),
                *((route.name, route) for route in map.routes.values()),
                *((label.text, label) for label in map.labels.values()),
            ]
            self._indexed = map
            self._index = [(plain_letters(name), name, part) for name, part in named if name]
        hits = [entry for entry in self._index if wanted and wanted in entry[0]]
        hits.sort(key=lambda entry: (not entry[0].startswith(wanted), entry[0]))
        self._found = [part for _key, _name, part in hits[:_MOST_OFFERED]]
        return [name for _key, name, _part in hits[:_MOST_OFFERED]]

    def _offer(self) -> None:
        self._offers.setStringList(self._search())
        self._completer.complete()

    def _take(self, index: QModelIndex) -> None:
        self._show(self._found[index.row()])

    def _take_best(self) -> None:
        if popup := self._completer.popup():
            if popup.isVisible() and popup.selectionModel().hasSelection():
                return
            popup.hide()
        if self._search():
            self._show(self._found[0])
        elif text := self.field.text().strip():
            self._editing.host.notify(
                _("Nothing on this map is called “{name}”.").format(name=text)
            )

    def _show(self, part: Province | Feature) -> None:
        if isinstance(part, Province):
            self._editing.selection.choose([part.id])
            self._editing.canvas.reveal([part.id])
        else:
            self._editing.selection.choose(feature=part)
            self._editing.canvas.reveal_bounds(bounds_of(part))
        self._editing.canvas.setFocus()
