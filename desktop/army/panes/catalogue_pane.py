"""The units that can be added, and how many more of each the roster may take."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache

from PySide6.QtCore import QMimeData, QModelIndex, QObject, Qt, Signal
from PySide6.QtWidgets import QAbstractItemView, QWidget

from desktop.widgets.basic import button, column, label, literal, narrowable, tooltip
from desktop.widgets.searched_list import SearchedList
from desktop.widgets.sections import (
    RIGHT,
    SELECTABLE,
    Cell,
    Column,
    SectionModel,
)
from desktop.widgets.squads import transfer
from desktop.widgets.theme import icon
from rulesets.army import grouping
from rulesets.army.checking.review import Review
from rulesets.army.checking.ways import Way, way_to
from rulesets.army.model import edits
from rulesets.army.model.catalogue import Unit
from rulesets.army.model.gear import gear_name, outfit_of
from rulesets.army.model.muster import count_points
from rulesets.army.model.roster import Squad
from rulesets.army.model.terms import size_in_words
from rulesets.language import _, format_list, format_number
from rulesets.searching import matches

NAME, BRANCH, POINTS, ROOM = range(4)


class WayButton(QWidget):
    """Opens a locked rank by adding all that lies beneath it.

    Its height does not follow the marked unit, so that a double click cannot land on it.
    """

    #: The `Fix` that adds the models.
    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._way: Way | None = None
        self._rank = narrowable(label("", "muted"))
        self._button = narrowable(button("", self._choose))
        self.setLayout(column(self._rank, self._button, margin=4, spacing=2))
        self.hide()

    def follow(self, review: Review, unit: str | None) -> None:
        """Offers the way to the unit's rank if that is locked, and else to the lowest locked."""
        marked = [review.places[unit][0]] if unit and unit in review.places else []
        rung = next((rung for rung in (*marked, *review.rungs) if rung.locked), None)
        self._way = way = way_to(rung, review.muster) if rung else None
        if rung and way:
            self._rank.setText(_("To open “{rank}”:").format(rank=rung.name))
            self._button.setText(literal(way.title))
            self.setToolTip(tooltip(*way.explanation))
        self.setVisible(way is not None)

    def _choose(self) -> None:
        if self._way:
            self.chosen.emit(self._way.fix)


def first_squad_of(unit: str, review: Review) -> Squad:
    """A new squad, as large as a minimum still asks for, within the unit's size."""
    missing = (
        int(reading.excess)
        for reading in review.readings
        if reading.bound.is_minimum
        and reading.bound.measure == "models"
        and unit in reading.bound.units
    )
    ruleset, count = review.muster.ruleset, max([1, *missing])
    count = min(count, ruleset.units[unit].size.max or count)
    return edits.new_squad(ruleset, unit, count, review.muster.roster.squads)


class CatalogueModel(SectionModel[str]):
    review: Review

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._listed: tuple[object, ...] = ()
        self._lock = icon("lock-outline")

    def follow(self, review: Review, search: str) -> None:
        self.review = review
        self._room_for = cache(review.room_for)
        ruleset, people = review.muster.ruleset, review.muster.roster.people
        listed = (ruleset.units_of(people), search)
        if self._listed and listed[0] is self._listed[0] and search == self._listed[1]:
            self.refresh()
            return
        self._listed = listed
        sections: dict[str, list[str]] = {key: [] for key in grouping.section_keys(review)}
        for key in self._found(search, listed[0]):
            sections[grouping.section_of(key, review)].append(key)
        more = Column(_("More"), RIGHT, tooltip(_("How many more models you may take")))
        self.show(sections, [Column(_("Unit")), Column(_("Branch")), Column(_("Pts"), RIGHT), more])

    def _found(self, search: str, units: Mapping[str, Unit]) -> list[str]:
        """The units that fit the search. Ranks and categories count only if no name fits."""
        by_name = [key for key, unit in units.items() if matches(search, [key, *unit.all_names])]
        return by_name or [key for key in units if matches(search, self._kinds_of(key))]

    def _kinds_of(self, unit: str) -> Iterator[str]:
        ruleset = self.review.muster.ruleset
        if place := self.review.places.get(unit):
            yield place[0].place(place[1])
        yield from map(ruleset.category_name, ruleset.units[unit].categories)

    def heading(self, section: str, column: int) -> Cell:
        if column != NAME:
            return Cell()
        if locked := grouping.locked_title(section, self.review):
            return Cell(locked, "muted", icon=self._lock)
        return Cell(grouping.section_title(section, self.review))

    def cell(self, item: str, column: int) -> Cell:
        unit, room = self.review.muster.ruleset.units[item], self._room_for(item)
        shade = "muted" if room.models == 0 else ""
        if column == NAME:
            return Cell(str(unit.name), shade)
        if column == BRANCH:
            place = self.review.places.get(item)
            return Cell(place[1].name if place else "", "muted")
        if column == POINTS:
            return Cell(format_number(self._price(item)), shade, align=RIGHT)
        if room.models == 0:
            return Cell(_("locked") if room.locked else "0", shade, align=RIGHT)
        more = "∞" if room.models is None else f"+{format_number(room.models)}"
        return Cell(more, "good", align=RIGHT)

    def _price(self, item: str) -> int | Fraction:
        """What adding a model costs, which includes the gear that it comes with."""
        ruleset = self.review.muster.ruleset
        return ruleset.remember(
            ("price as added", item),
            lambda: outfit_of(edits.new_squad(ruleset, item), ruleset).price,
        )

    def hint(self, item: str, column: int) -> str:
        ruleset, room = self.review.muster.ruleset, self._room_for(item)
        unit = ruleset.units[item]
        gear = _("Comes with {gear}. Without: {points}.").format(
            gear=format_list(gear_name(each, ruleset) for each in unit.gear),
            points=count_points(unit.points),
        )
        reason = room.reason if room.models == 0 else ""
        title = " · ".join(filter(None, (str(unit.name), size_in_words(unit.size))))
        return tooltip(title, str(unit.text), gear if unit.gear else "", reason)

    def item_flags(self, item: str, column: int) -> Qt.ItemFlag:
        return SELECTABLE | Qt.ItemFlag.ItemIsDragEnabled

    def mimeTypes(self) -> list[str]:
        return [transfer.SQUADS]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        units = dict.fromkeys(filter(None, map(self.item_at, indexes)))
        squads = [first_squad_of(unit, self.review) for unit in units]
        return transfer.squads_as_mime(squads, self.review.muster.ruleset)


class CataloguePane(SearchedList):
    unit_shown = Signal(str)
    unit_wanted = Signal(str)
    fix_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.model = CatalogueModel(self)
        self.lay_out(self.model, _("Search units"), _("Units"), self._search)
        self.view.setDragDropMode(QAbstractItemView.DragDropMode.DragOnly)
        self.keys.chosen.connect(self._add_found)
        self.view.doubleClicked.connect(self.add_current)
        self.view.clicked.connect(self._show_current)
        self.view.selectionModel().currentChanged.connect(self._show_current)
        self._way = WayButton()
        self._way.chosen.connect(self.fix_chosen)
        self.parts.addWidget(self._way)

    def follow(self, review: Review) -> None:
        self.model.follow(review, self.search.text())
        self._offer_way()
        has_units = bool(review.muster.ruleset.units)
        self.empty.setText(
            _("No unit matches.") if has_units else _("The units come from the ruleset.")
        )

    @property
    def current(self) -> str | None:
        return self.model.item_at(self.view.currentIndex())

    def add_current(self) -> None:
        if unit := self.current:
            self.unit_wanted.emit(unit)

    def _add_found(self) -> None:
        """Adds the marked unit. A search that led to it ends, so that the next can be typed."""
        is_searching = self.focusWidget() is self.search and self.current is not None
        self.add_current()
        if is_searching:
            self.search.clear()

    def _offer_way(self) -> None:
        marked = self.view.currentIndex()
        unit = self.current or (self.model.items_under(marked)[0] if marked.isValid() else None)
        self._way.follow(self.model.review, unit)

    def _show_current(self) -> None:
        self._offer_way()
        if unit := self.current:
            self.unit_shown.emit(unit)

    def _search(self, _text: str) -> None:
        self.follow(self.model.review)

    def size_columns(self) -> None:
        super().size_columns()
        branches = [each.name for rung in self.model.review.rungs for each in rung.branches]
        self.view.setColumnHidden(BRANCH, not any(branches))
        self.view.fit_column(BRANCH, *(name[:10] for name in branches))
        self.view.fit_column(POINTS, "999")
        self.view.fit_column(ROOM, "+999", _("locked"))
