"""What a force can take, with prices and how many more fit."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from PySide6.QtCore import QMimeData, QModelIndex, QObject, Qt, Signal
from PySide6.QtWidgets import QAbstractItemView

from desktop.battlescribe.labels import cost_title, costs_text, one_line, shown_totals
from desktop.battlescribe.transfer import ENTRY
from desktop.widgets.basic import tooltip
from desktop.widgets.searched_list import SearchedList
from desktop.widgets.sections import RIGHT, SELECTABLE, Cell, Column, SectionModel
from desktop.widgets.theme import icon
from rulesets.battlescribe.advice.room import Room, room_for
from rulesets.battlescribe.advice.words import numbered_title
from rulesets.battlescribe.editing.copies import added_ids
from rulesets.battlescribe.editing.defaults import Draft
from rulesets.battlescribe.editing.selections import select
from rulesets.battlescribe.evaluation.evaluation import Evaluation, evaluate
from rulesets.battlescribe.evaluation.nodes import ForceNode, Node
from rulesets.battlescribe.evaluation.options import Option, Section, force_options, sections_of
from rulesets.language import _, format_number
from rulesets.problems import Refusal
from rulesets.searching import matches

NAME, PRICE, ROOM = range(3)


def _sections_of(force: ForceNode) -> list[Section]:
    if force.entry is None or force.catalogue is None:
        return []
    within = force_options(force, force.catalogue)
    sections = [*sections_of(force), Section("\0within", _("Forces within"), None, within)]
    if isinstance(force.parent, ForceNode):
        listed = {each.entry.id for each in within}
        beside = force_options(force.parent, force.catalogue)
        others = [each for each in beside if each.entry.id not in listed]
        sections.append(Section("\0beside", _("Forces beside"), None, others))
    return sections


class CatalogueModel(SectionModel[str]):
    """Its items are the ids of entries."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.options: dict[str, Option] = {}
        self._by_id: dict[str, Section] = {}
        self._prices: dict[str, Mapping[str, float]] = {}
        self._draft: Draft | None = None
        self._hidden = icon("eye-off-outline")

    def follow(self, evaluation: Evaluation, force: ForceNode | None, with_hidden: bool) -> None:
        self._evaluation, self._totals = evaluation, shown_totals(evaluation)
        self._draft, self._prices, self._with_hidden = None, {}, with_hidden
        self._by_id = {each.id: each for each in (_sections_of(force) if force else ())}
        self.options = {o.entry.id: o for each in self._by_id.values() for o in each.options}

    def find(self, search: str) -> None:
        """Shows what fits the search. Categories count only if no name fits."""
        shown = {key: o for key, o in self.options.items() if self._with_hidden or not o.hidden}
        found = {key for key, option in shown.items() if matches(search, [option.name])}
        found = found or {key for key, o in shown.items() if matches(search, self._kinds_of(o))}
        sections = {
            key: sorted(
                dict.fromkeys(o.entry.id for o in section.options if o.entry.id in found),
                key=lambda entry: (shown[entry].hidden, shown[entry].name.casefold()),
            )
            for key, section in self._by_id.items()
        }
        price = Column(cost_title(self._totals[0]) if self._totals else "", RIGHT)
        more = Column(_("More"), RIGHT, tooltip(_("How many more you may take")))
        self.show(sections, [Column(_("Unit")), price, more])

    def _kinds_of(self, option: Option) -> list[str]:
        return [self._evaluation.name_of(key) or "" for key in option.node.categories]

    def price(self, option: Option) -> Mapping[str, float]:
        """What adding one costs, with all that it comes with."""
        game, entry = self._evaluation.game, option.entry
        if game is None or not entry.type:
            return {}
        if entry.id not in self._prices:
            self._draft = self._draft or Draft(game, self._evaluation.roster)
            try:
                price = self._draft.price(self._draft.parent(option.parent.id), entry)
            except Refusal:  # its defaults are past a limit, which adding it will say
                price, self._draft = option.price, None
            self._prices[entry.id] = price
        return self._prices[entry.id]

    def sample(self, option: Option) -> Node:
        """The option as it would be added, with its defaults."""
        game, roster = self._evaluation.game, self._evaluation.roster
        with suppress(Refusal):
            if game and option.entry.type:
                added = select(game, roster, option.parent.id, option.entry.id)
                made = (evaluate(game, added).node(each) for each in added_ids(roster, added))
                return next((node for node in made if node.entry is option.entry), option.node)
        return option.node

    def room(self, option: Option) -> Room:
        return room_for(self._evaluation, option, {} if option.hidden else self.price(option))

    def heading(self, section: str, column: int) -> Cell:
        if column != NAME:
            return Cell()
        name, category = one_line(self._by_id[section].name), self._by_id[section].category
        if category is None or not (category.least or category.most is not None):
            return Cell(name)
        count, least = format_number(category.count), format_number(category.least)
        if category.count < category.least:
            return Cell(f"{name} · {_('at least {count}').format(count=least)}", "bad")
        if category.most is None:
            return Cell(name)
        colour = "bad" if category.count > category.most else ""
        return Cell(f"{name} · {count} / {format_number(category.most)}", colour)

    def cell(self, item: str, column: int) -> Cell:
        option = self.options[item]
        room = self.room(option).count
        shade = "muted" if room == 0 else ""
        if column == NAME:
            return Cell(one_line(option.name), shade, icon=self._hidden if option.hidden else None)
        if column == PRICE:
            price = costs_text(self.price(option), self._totals[:1], bare=True)
            return Cell(price, shade, align=RIGHT)
        if room == 0:
            return Cell("0", shade, align=RIGHT)
        return Cell("∞" if room is None else f"+{format_number(room)}", "good", align=RIGHT)

    def remark(self, option: Option) -> str:
        """The price, and the reason if no more fit."""
        price, room = costs_text(self.price(option), self._totals), self.room(option)
        return " · ".join(filter(None, (price, room.reason if room.count == 0 else "")))

    def hint(self, item: str, column: int) -> str:
        return tooltip(self.options[item].name, self.remark(self.options[item]))

    def item_flags(self, item: str, column: int) -> Qt.ItemFlag:
        return SELECTABLE | Qt.ItemFlag.ItemIsDragEnabled

    def mimeTypes(self) -> list[str]:
        return [ENTRY]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        data = QMimeData()
        data.setData(ENTRY, (self.item_at(indexes[0]) or "").encode())
        return data


class CataloguePane(SearchedList):
    #: Each with an `Option`.
    shown = Signal(object)
    wanted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.model = CatalogueModel(self)
        self._force: ForceNode | None = None
        self._has_game = False
        self.lay_out(self.model, _("Search units"), _("Units"), self._find)
        self.view.setDragDropMode(QAbstractItemView.DragDropMode.DragOnly)
        self.keys.chosen.connect(self._want_current)
        self.view.doubleClicked.connect(self._want_current)
        self.view.clicked.connect(self._show_current)
        self.view.selectionModel().currentChanged.connect(self._show_current)

    def follow(self, evaluation: Evaluation, force: ForceNode | None, with_hidden: bool) -> None:
        self.model.follow(evaluation, force, with_hidden)
        self._force, self._has_game = force, evaluation.game is not None
        self._find(self.search.text())

    def _find(self, search: str) -> None:
        self.model.find(search)
        if not self.model.rowCount():
            self.empty.setText(self._why_empty(search))

    def _why_empty(self, search: str) -> str:
        if not self._has_game:
            return _("The units come from the game.")
        if self._force is None:
            return _("Add a force first.")
        if self._force.entry is None:
            message = _("The game no longer has “{force}”, so nothing can be added to it.")
        elif any(matches(search, [option.name]) for option in self.model.options.values()):
            message = _("The game hides what matches from “{force}”. Show Hidden says why.")
        elif len(self._force.root.forces_below()) > 1:
            message = _("No unit of “{force}” matches. Select another force to search its units.")
        else:
            return _("No unit matches.")
        return message.format(force=numbered_title(self._force))

    @property
    def current(self) -> Option | None:
        return self.model.options.get(self.model.item_at(self.view.currentIndex()) or "")

    def _want_current(self) -> None:
        if option := self.current:
            self.wanted.emit(option)
            if not option.entry.type:  # the new force has a catalogue of its own
                self.search.clear()
            self.search.selectAll()  # so that the next name replaces this one

    def _show_current(self) -> None:
        if option := self.current:
            self.shown.emit(option)

    def size_columns(self) -> None:
        super().size_columns()
        self.view.fit_column(PRICE, "999")
        self.view.fit_column(ROOM, "+99")
