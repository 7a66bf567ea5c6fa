"""The roster as a table of squads under their ranks."""

import secrets
from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QMimeData, QModelIndex, QObject, Qt, Signal

from desktop.widgets.basic import tooltip
from desktop.widgets.sections import (
    CENTRE,
    RIGHT,
    SELECTABLE,
    Cell,
    Column,
    Index,
    Role,
    SectionModel,
)
from desktop.widgets.squads import transfer
from desktop.widgets.theme import colours, icon
from rulesets.army import grouping
from rulesets.army.checking.review import Review
from rulesets.army.model.gear import gear_name, secret_gear_of
from rulesets.army.model.terms import price_in_words
from rulesets.language import _, format_number
from rulesets.problems import Refusal

NAME, COUNT, FIRST_STAT = range(3)
_DRAGGABLE = SELECTABLE | Qt.ItemFlag.ItemIsDragEnabled
_EDITABLE = _DRAGGABLE | Qt.ItemFlag.ItemIsEditable


class RosterModel(SectionModel[int]):
    """The roster's table. Its items are the positions of squads."""

    renamed = Signal(int, str)
    recounted = Signal(int, int)
    #: The squads, or the positions of this roster's own, and the position that they go before.
    dropped = Signal(object, int)
    moved = Signal(object, int)
    refused = Signal(str)

    review: Review

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._origin = secrets.token_hex(8)
        self._faulty: set[int | str] = set()
        self.stats: list[str] = []

    @property
    def gear_column(self) -> int:
        return FIRST_STAT + len(self.stats)

    @property
    def has_gear(self) -> bool:
        """Whether the game has any, or a squad lists some all the same."""
        muster = self.review.muster
        return bool(muster.ruleset.gear) or any(squad.gear for squad in muster.roster.squads)

    def follow(self, review: Review) -> None:
        self.review = review
        ruleset = review.muster.ruleset
        self.stats = list(ruleset.stats)
        self._faulty = {at for problem in review.problems for at in problem.where}
        sections: dict[str, list[int]] = {key: [] for key in grouping.section_keys(review)}
        for unit, positions in review.muster.positions.items():
            sections[grouping.section_of(unit, review)] += positions
        stats = (
            Column(
                ruleset.stat_heading(key), CENTRE, tooltip(ruleset.stat_name(key), str(stat.text))
            )
            for key, stat in ruleset.stats.items()
        )
        self.show(
            {key: sorted(positions) for key, positions in sections.items()},
            [
                Column(_("Squad")),
                Column(_("Models"), RIGHT),
                *stats,
                Column(_("Gear")),
                Column(_("Points"), RIGHT),
            ],
        )

    def heading(self, section: str, column: int) -> Cell:
        muster, positions = self.review.muster, self.items_of(section)
        squads = muster.roster.squads
        if column == NAME:
            return Cell(grouping.section_title(section, self.review))
        if column == COUNT:
            return Cell(format_number(sum(squads[at].count for at in positions)), align=RIGHT)
        if column > self.gear_column:
            return self._points(positions)
        return Cell()

    def _points(self, positions: Sequence[int]) -> Cell:
        """The cell with these squads' points. An unknown unit's price is unknown, and not 0."""
        squads, outfits = self.review.muster.roster.squads, self.review.muster.outfits
        points = sum(outfits[at].cost(squads[at].count) for at in positions)
        is_known = any(outfits[at].unit for at in positions)
        return Cell(format_number(points) if is_known else "–", align=RIGHT)

    def cell(self, item: int, column: int) -> Cell:
        muster = self.review.muster
        squad, outfit, ruleset = muster.roster.squads[item], muster.outfits[item], muster.ruleset
        if column == NAME:
            text = " · ".join(
                filter(None, (muster.titles[item], squad.name and squad.unit_name(ruleset)))
            )
            mark = icon("note-text-outline") if squad.notes else None
            if item in self._faulty:
                mark = icon("alert", colours().bad)
            return Cell(" ".join(text.split()), icon=mark, value=squad.name)
        if column == COUNT:
            lock = icon("lock-outline") if squad.locked else None
            return Cell(
                format_number(squad.count), "accent", True, RIGHT, icon=lock, value=squad.count
            )
        if column == self.gear_column:
            return Cell(", ".join(self._gear(item)), "bad" if outfit.refused else "muted")
        if column > self.gear_column:
            return self._points([item])
        key = self.stats[column - FIRST_STAT]
        changed = key in outfit.changes
        text = ruleset.stat_text(key, outfit.profile.get(key))
        return Cell(text, "gold" * changed, changed, CENTRE)

    def _gear(self, position: int) -> list[str]:
        squad, ruleset = self.review.muster.roster.squads[position], self.review.muster.ruleset
        secret = _("{item} (secret)")
        hidden = squad.secret if squad.stray_secrets else secret_gear_of(squad, ruleset)
        names = ((gear_name(item, ruleset), item in hidden) for item in squad.gear)
        return [secret.format(item=name) if is_secret else name for name, is_secret in names]

    def hint(self, item: int, column: int) -> str:
        muster = self.review.muster
        squad, outfit, ruleset = muster.roster.squads[item], muster.outfits[item], muster.ruleset
        if column == NAME:
            problems = (p.message for p in self.review.problems if item in p.where)
            return tooltip(self.cell(item, NAME).text, squad.notes, *problems)
        if column == COUNT:
            locked = _("Locked: Repair and Scale remove none of its models.") * squad.locked
            return tooltip(_("Click to change it, or press + and −."), locked)
        if column == self.gear_column:
            return tooltip(*self._gear(item))
        if column > self.gear_column:
            return tooltip(price_in_words(outfit)) if outfit.unit else ""
        key = self.stats[column - FIRST_STAT]
        changes = (change.describe(ruleset) for change in outfit.changes.get(key, ()))
        return tooltip(f"{ruleset.stat_name(key)}: {self.cell(item, column).text}", *changes)

    def item_flags(self, item: int, column: int) -> Qt.ItemFlag:
        return _EDITABLE if column in (NAME, COUNT) else _DRAGGABLE

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        position = self.item_at(index)
        if position is None or role != Role.EditRole or index.column() not in (NAME, COUNT):
            return False
        (self.renamed if index.column() == NAME else self.recounted).emit(position, value)
        return True

    def mimeTypes(self) -> list[str]:
        return [transfer.SQUADS]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        positions = sorted({at for at in map(self.item_at, indexes) if at is not None})
        muster = self.review.muster
        squads = [muster.roster.squads[at] for at in positions]
        return transfer.squads_as_mime(squads, muster.ruleset, self._origin, positions)

    def dropMimeData(
        self, data: QMimeData, action: Qt.DropAction, row: int, column: int, parent: Index
    ) -> bool:
        before = len(self.review.muster.roster.squads)
        if parent.isValid():
            members = self.items_under(parent)
            before = members[max(row, 0)] if row < len(members) else members[-1] + 1
        try:
            origin, positions, squads = transfer.squads_from_mime(data, self.review.muster.ruleset)
        except Refusal as refusal:
            self.refused.emit(str(refusal))
            return False
        if origin == self._origin:
            self.moved.emit(positions, before)
        else:
            self.dropped.emit(squads, before)
        return True
