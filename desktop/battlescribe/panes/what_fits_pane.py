"""The units and upgrades that the remaining points can buy. It works only while in sight."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject, Signal

from desktop.battlescribe.labels import one_line
from desktop.shell.jobs import LiveTask
from desktop.widgets.basic import tooltip
from desktop.widgets.searched_list import SearchedList
from desktop.widgets.sections import RIGHT, Cell, Column, SectionModel
from rulesets.battlescribe.advice.what_fits import Offer, what_fits
from rulesets.battlescribe.evaluation.evaluation import Evaluation
from rulesets.language import _, ngettext, signed
from rulesets.searching import matches


class _OfferModel(SectionModel[tuple[str, str]]):
    """Its items are the ids of an offer's parent and entry."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.offers: dict[tuple[str, str], Offer] = {}

    def find(self, search: str) -> None:
        sections: dict[str, list[tuple[str, str]]] = {}
        for key, offer in self.offers.items():
            if matches(search, (offer.name, offer.place)):
                sections.setdefault(offer.place, []).append(key)
        self.show(sections, [Column(_("Unit or upgrade")), Column(_("Cost"), RIGHT)])

    def heading(self, section: str, column: int) -> Cell:
        return Cell() if column else Cell(one_line(section))

    def cell(self, item: tuple[str, str], column: int) -> Cell:
        offer = self.offers[item]
        if column:
            return Cell(signed(offer.points) if offer.points else offer.price, align=RIGHT)
        return Cell(offer.name)

    def hint(self, item: tuple[str, str], column: int) -> str:
        offer = self.offers[item]
        left = ngettext(
            "It leaves {count} choice to be made, which may cost more.",
            "It leaves {count} choices to be made, which may cost more.",
            offer.open_choices,
        ).format(count=offer.open_choices)
        return tooltip(offer.name, offer.price, left if offer.open_choices else "")


class WhatFitsPane(SearchedList):
    #: With an `Offer`.
    wanted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.model = _OfferModel(self)
        self.lay_out(self.model, _("Search what fits"), _("What fits"), self.model.find)
        self._evaluation: Evaluation | None = None
        #: What the offers are for, or are being looked for.
        self._asked: Evaluation | None = None
        self._in_sight = False
        self._task = LiveTask(self, self._show_offers, self.empty.setText)
        self.keys.chosen.connect(self._want_current)
        self.view.doubleClicked.connect(self._want_current)

    def follow(self, evaluation: Evaluation) -> None:
        self._evaluation = evaluation
        if evaluation is not self._asked:
            self._asked = None
            self._task.cancel()
            self._show_offers([])
            self._look()

    def reveal(self, in_sight: bool) -> None:
        self._in_sight = in_sight
        self._look()

    def _look(self) -> None:
        evaluation = self._evaluation
        if evaluation is None or evaluation.game is None:
            self.empty.setText(_("The units come from the game."))
        elif self._in_sight and evaluation is not self._asked:
            self._asked = evaluation
            self.empty.setText(_("Searching…"))
            self._task.start(partial(what_fits, evaluation.game, evaluation.roster))

    def _show_offers(self, offers: Sequence[Offer]) -> None:
        if offers or self.model.offers:
            self.model.offers = {(each.parent_id, each.entry_id): each for each in offers}
            self.model.find(self.search.text())
        self.empty.setText(
            _("Nothing that fits has this name.") if offers else _("Nothing more fits.")
        )

    def _want_current(self) -> None:
        if key := self.model.item_at(self.view.currentIndex()):
            self.wanted.emit(self.model.offers[key])
            self.search.clear()

    def size_columns(self) -> None:
        super().size_columns()
        self.view.fit_column(1, "+9,999")
