"""The provinces as rows, and their facts as columns."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QCollator, QObject, Qt

from desktop.atlas.editing.choices import icon_for
from desktop.atlas.editing.state import EditorState
from desktop.widgets.basic import tooltip
from desktop.widgets.sections import LEFT, NO_INDEX, RIGHT, SELECTABLE, Index, Role
from rulesets.atlas.model.map import Map
from rulesets.language import _, format_number
from rulesets.problems import Refusal

_MOST_SINGLE_CHANGES = 50


class ProvinceModel(QAbstractTableModel):
    """The table of provinces. Rows stay put through edits, so one can work down a sorted column."""

    def __init__(self, editing: EditorState, parent: QObject) -> None:
        super().__init__(parent)
        self._editing = editing
        self.map = editing.map
        self.facts = editing.facts
        self.ids = list(editing.map.provinces)
        editing.changed.connect(self._follow)

    def rowCount(self, parent: Index = NO_INDEX) -> int:
        return 0 if parent.isValid() else len(self.ids)

    def columnCount(self, parent: Index = NO_INDEX) -> int:
        return 0 if parent.isValid() else len(self.facts)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Vertical or not 0 <= section < len(self.facts):
            return None
        fact = self.facts[section]
        if role == Role.DisplayRole:
            return fact.title
        if role == Role.TextAlignmentRole:
            return RIGHT if fact.is_number else LEFT
        return tooltip(fact.hint) if role == Role.ToolTipRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        applies = self.facts[index.column()].applies(self.map.provinces[self.ids[index.row()]])
        return SELECTABLE | Qt.ItemFlag.ItemIsEditable if applies else SELECTABLE

    def text(self, row: int, column: int) -> str:
        fact, province = self.facts[column], self.map.provinces[self.ids[row]]
        return fact.text(self.map, fact.value(province)) if fact.applies(province) else ""

    def data(self, index: Index, role: int = 0) -> Any:
        if role not in _ROLES or not index.isValid():
            return None
        fact = self.facts[index.column()]
        if role == Role.TextAlignmentRole:
            return RIGHT if fact.is_number else LEFT
        if role == Role.DecorationRole:
            value = fact.value(self.map.provinces[self.ids[index.row()]])
            return icon_for(self.map, fact, value)
        text = self.text(index.row(), index.column())
        return " ".join(text.split()) if role == Role.DisplayRole else text

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if role != Role.EditRole or not index.isValid():
            return False
        step = _("Change: {fact}").format(fact=self.facts[index.column()].title)
        return self.put(step, {(index.row(), index.column()): str(value)})

    def put(self, step: str, texts: Mapping[tuple[int, int], str]) -> bool:
        """Sets texts by row and column, as one undo step: all of them, or none."""

        def change(map: Map) -> Map:
            for column, fact in enumerate(self.facts):
                values, known = {}, {}
                for row, text in ((r, text) for (r, c), text in texts.items() if c == column):
                    province = map.provinces[self.ids[row]]
                    if text == self.text(row, column) or not fact.applies(province):
                        continue
                    try:
                        if text not in known:
                            map, known[text] = fact.read(map, text)
                    except Refusal as refusal:
                        message = _("Nothing was changed. Row {row}, {province}: {cause}")
                        where = {"row": format_number(row + 1), "province": province.title}
                        raise Refusal(message.format(**where, cause=refusal)) from refusal
                    values[province.id] = known[text]
                map = fact.put(map, values)
            return map

        return self._editing.edit(step, change)

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        if not 0 <= column < len(self.facts):
            return
        fact, provinces = self.facts[column], self.map.provinces
        texts = {id: self.text(row, column) for row, id in enumerate(self.ids)}
        collator = QCollator()
        collator.setNumericMode(True)
        collator.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        keys = {text: collator.sortKey(text.casefold()) for text in set(texts.values())}

        def key(id: int) -> Any:
            value = fact.value(provinces[id])
            return (value if isinstance(value, int) else -1) if fact.is_number else keys[texts[id]]

        self.beginResetModel()
        self.ids.sort(key=key, reverse=order == Qt.SortOrder.DescendingOrder)
        self.ids.sort(key=lambda id: not texts[id])
        self.endResetModel()

    def _follow(self) -> None:
        old, new = self.map, self._editing.map
        changed = new.provinces.differences(old.provinces)
        gone = [id for id in changed if id not in new.provinces]
        added = sorted(id for id in changed if id not in old.provinces)
        if len(gone) > _MOST_SINGLE_CHANGES or self.facts is not self._editing.facts:
            self.beginResetModel()
            self.map, self.facts = new, self._editing.facts
            self.ids = [id for id in self.ids if id in new.provinces] + added
            self.endResetModel()
            return
        for row in sorted(map(self.ids.index, gone), reverse=True):
            self.beginRemoveRows(NO_INDEX, row, row)
            del self.ids[row]
            self.endRemoveRows()
        self.map = new
        if added:
            self.beginInsertRows(NO_INDEX, len(self.ids), len(self.ids) + len(added) - 1)
            self.ids += added
            self.endInsertRows()
        last = len(self.facts) - 1
        if len(changed) > _MOST_SINGLE_CHANGES or new.owners is not old.owners:
            spans = [(0, len(self.ids) - 1)] if self.ids else []
        else:
            spans = [(row, row) for row in map(self.ids.index, changed.difference(gone, added))]
        for top, bottom in spans:
            self.dataChanged.emit(self.index(top, 0), self.index(bottom, last))


_ROLES = frozenset(
    map(int, (Role.DisplayRole, Role.EditRole, Role.TextAlignmentRole, Role.DecorationRole))
)
