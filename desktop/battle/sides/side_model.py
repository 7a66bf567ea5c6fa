"""One side's squads as a table: their values and, during a fight, what is left of them."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QFont

from desktop.widgets.basic import tooltip
from desktop.widgets.sections import NO_INDEX, Index, Role
from desktop.widgets.tables import TextTable
from desktop.widgets.theme import colours, icon
from rulesets.army.model.gear import fitting, gear_names, own_profile
from rulesets.battle.engagement import BattleForce
from rulesets.battle.overrides import overridden
from rulesets.battle.state import SquadState
from rulesets.battle.tracking import Tally
from rulesets.battle.wording import tally_titles
from rulesets.battle.words import Words
from rulesets.language import _, format_number
from rulesets.values import read_whole

NAME, COUNT = 0, 1
#: In place of headings, which would push the values out of sight.
TALLY_ICONS = {"wounds": "water-outline", "fled": "run-fast"}
#: A list has a line for each entry, up to so many.
_MOST_LINES = 4


class SideModel(TextTable):
    #: The position, and the squad as it should become.
    squad_edited = Signal(int, object)
    #: The position, the `Tally` and its value.
    tally_edited = Signal(int, str, int)
    refused = Signal(str)

    force: BattleForce | None = None
    standings: tuple[SquadState, ...] | None = None
    names: Sequence[str] = ()
    #: During a fight, these take the place of the count. The stats follow.
    _tallies: tuple[Tally, ...] = ()
    _stats: tuple[str, ...] = ()

    def follow(
        self,
        force: BattleForce | None,
        standings: tuple[SquadState, ...] | None,
        tallies: tuple[Tally, ...],
        words: Words,
    ) -> None:
        kinds = {key: stat.kind for key, stat in force.ruleset.stats.items()} if force else {}
        # Lists are long, and would push the numbers out of sight.
        stats = tuple(sorted(kinds, key=lambda key: kinds[key] == "list"))
        titles = tally_titles()
        headings = [_(words.squad), *([titles[tally] for tally in tallies] or [_(words.models)])]
        headings += map(force.ruleset.stat_heading, stats) if force else ()
        count = len(force.squads) if force else 0
        reshaped = (headings, count) != (self.headings, self.rowCount())
        if reshaped:
            self.beginResetModel()
        if force is not self.force:
            self.names = [force.title_with_party(at) for at in range(count)] if force else ()
        self.force, self.standings, self._tallies, self._stats = force, standings, tallies, stats
        lists = sum(kind == "list" for kind in kinds.values())
        self.headings, self.numeric = headings, range(COUNT, len(headings) - lists)
        if reshaped:
            self.endResetModel()
        elif count:
            self.dataChanged.emit(self.index(0, 0), self.index(count - 1, len(headings) - 1))

    def rowCount(self, parent: Index = NO_INDEX) -> int:
        return len(self.force.squads) if self.force and not parent.isValid() else 0

    def lines_of_lists(self, row: int) -> int:
        lists = range(COUNT + len(self.numeric), len(self.headings))
        return 1 + max((self.index(row, at).data().count("\n") for at in lists), default=0)

    def _tally(self, column: int) -> Tally | None:
        return dict(enumerate(self._tallies, start=COUNT)).get(column)

    def _stat(self, column: int) -> str | None:
        return dict(enumerate(self._stats, start=len(self.headings) - len(self._stats))).get(column)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if picture := TALLY_ICONS.get(self._tally(section) or ""):
            if role in (Role.ToolTipRole, Role.AccessibleTextRole):
                return self.headings[section]
            return icon(picture) if role == Role.DecorationRole else None
        if role == Role.ToolTipRole and self.force and (key := self._stat(section)):
            stat = self.force.ruleset.stats[key]
            return tooltip(str(stat.name), str(stat.text))
        return super().headerData(section, orientation, role)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | (
            Qt.ItemFlag.ItemIsEditable if index.isValid() else Qt.ItemFlag(0)
        )

    def data(self, index: Index, role: int = 0) -> Any:
        if not index.isValid() or self.force is None:
            return None
        row, column, force = index.row(), index.column(), self.force
        if role in (Role.DisplayRole, Role.EditRole):
            return self._text(force, row, column, editing=role == Role.EditRole)
        if role == Role.ToolTipRole:
            return self._explanation(force, row, column)
        if role == Role.FontRole:
            font, stat = QFont(), self._stat(column)
            own = stat is not None and stat in fitting(force.squads[row].profile, force.ruleset)
            font.setBold(own or self._tally(column) == "models")
            font.setUnderline(own)
            font.setStrikeOut(column == NAME and self._is_gone(row))
            return font
        if role == Role.ForegroundRole:
            return QColor(colours().muted) if self._is_gone(row) else None
        return super().data(index, role)

    def _is_gone(self, row: int) -> bool:
        return self.standings is not None and not self.standings[row].models

    def _text(self, force: BattleForce, row: int, column: int, *, editing: bool) -> str:
        squad = force.squads[row]
        if column == NAME:
            return squad.name if editing else self.names[row]
        if stat := self._stat(column):
            if editing:
                return force.ruleset.stat_text(stat, own_profile(squad, force.ruleset).get(stat))
            text = force.ruleset.stat_text(stat, force.outfits[row].profile.get(stat))
            if column in self.numeric:
                return text
            # The indent parts an entry's number from the one in the column before.
            entries = text.replace(" ", "\u00a0").split(",\u00a0", _MOST_LINES - 1)
            return "\n".join(f"\u2003{entry}" for entry in entries)
        tally = self._tally(column)
        number = getattr(self.standings[row], tally) if tally and self.standings else squad.count
        if tally == "models" and not editing:
            return f"{format_number(number)}/{format_number(squad.count)}"
        return str(number) if editing else format_number(number)

    def _explanation(self, force: BattleForce, row: int, column: int) -> str:
        squad, outfit, ruleset = force.squads[row], force.outfits[row], force.ruleset
        if stat := self._stat(column):
            changes = (change.describe(ruleset) for change in outfit.changes.get(stat, ()))
            return tooltip(*changes, _("Type to override the value before gear; empty resets it."))
        gear = gear_names(outfit.carried, ruleset)
        if self._tally(column):
            return tooltip(self.headings[column], _("Type the number to note it by hand."))
        unit = outfit.unit.counted(squad.count) if outfit.unit else squad.unit
        return tooltip(squad.name, unit, gear)

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if not index.isValid() or self.force is None or role != Role.EditRole:
            return False
        row, column, text = index.row(), index.column(), str(value)
        if text == self.data(index, role):
            return True
        squad = self.force.squads[row]
        try:
            if column == NAME:
                self.squad_edited.emit(row, squad.but(name=text.strip()))
            elif stat := self._stat(column):
                self.squad_edited.emit(row, overridden(squad, self.force.ruleset, stat, text))
            elif not 0 <= (number := read_whole(text)) < 2**31:
                raise ValueError(_("“{value}” is not a number of models.").format(value=text[:40]))
            elif tally := self._tally(column):
                self.tally_edited.emit(row, tally, number)
            else:
                self.squad_edited.emit(row, squad.but(count=number))
        except ValueError as error:
            self.refused.emit(str(error))
            return False
        return True
