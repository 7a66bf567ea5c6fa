"""The gear of the selected squad. What it may not take is greyed, with the reason."""

from typing import Any

from PySide6.QtCore import QModelIndex, QObject, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QHeaderView, QWidget

from desktop.widgets.basic import EmptyHint, column, label, row, search_field, tooltip
from desktop.widgets.search_keys import SearchKeys
from desktop.widgets.sections import (
    CENTRE,
    SELECTABLE,
    Cell,
    Column,
    Index,
    Role,
    SectionModel,
    SectionView,
)
from rulesets.army.model import edits
from rulesets.army.model.edits import equipped, objection
from rulesets.army.model.gear import (
    gear_cost,
    gear_name,
    gear_summary,
    in_group,
    outfit_of,
    secret_gear_of,
)
from rulesets.army.model.muster import count_points
from rulesets.army.model.roster import Squad
from rulesets.army.model.ruleset import Ruleset
from rulesets.army.model.terms import gear_price_in_words, gear_terms
from rulesets.language import _, format_number
from rulesets.problems import Refusal
from rulesets.searching import matches

NAME, POINTS, EFFECT, SECRET = range(4)


class GearModel(SectionModel[str]):
    #: The step's name, and the squad as it should become.
    edited = Signal(str, object)
    refused = Signal(str)

    squad: Squad
    ruleset: Ruleset

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._titles = [
            Column(_("Item")),
            Column(_("Points"), CENTRE, tooltip(_("For each model, unless it says per squad"))),
            Column(_("Effect")),
            Column(_("Secret"), tooltip=tooltip(_("Left out of the version for the opponent"))),
        ]

    def follow(
        self, squad: Squad | None, ruleset: Ruleset, search: str, only_allowed: bool
    ) -> None:
        self.ruleset = ruleset
        sections: dict[str, list[str]] = {key: [] for key in (*ruleset.gear_groups, "")}
        if squad:
            self.squad = squad
            for item in dict.fromkeys((*ruleset.gear, *squad.gear)):
                gear = ruleset.gear.get(item)
                group = gear.group if gear and gear.group in ruleset.gear_groups else ""
                names = gear.name.in_all_languages() if gear else [item]
                texts = [*names, self.heading(group or "", NAME).text]
                hidden = only_allowed and item not in squad.gear and self._refusal(item)
                if matches(search, texts) and not hidden:
                    sections[group or ""].append(item)
        self.show(sections, self._titles)

    def _refusal(self, item: str) -> str | None:
        return objection(self.squad, item, self.ruleset)

    def heading(self, section: str, column: int) -> Cell:
        group = self.ruleset.gear_groups.get(section)
        if column == NAME:
            return Cell(str(group.name) if group else _("Other"))
        outfit = outfit_of(self.squad, self.ruleset)
        if column != EFFECT or not (group and outfit.unit):
            return Cell()
        if section in outfit.choices:
            return Cell(_("Choose at least {least}.").format(least=group.least), "bad")
        if (budget := outfit.unit.budgets.get(section)) is None:
            return Cell()
        held = in_group(outfit.carried, section, self.ruleset)
        spent = gear_cost(self.squad.unit, held, self.squad.count, self.ruleset)
        text = _("{spent} of {budget} spent")
        text = text.format(spent=format_number(spent), budget=count_points(budget))
        return Cell(text, "bad" if spent > budget else "muted")

    def cell(self, item: str, column: int) -> Cell:
        taken, refusal = item in self.squad.gear, self._refusal(item)
        shade = ("bad" if taken else "muted") if refusal else ""
        if column == NAME:
            return Cell(gear_name(item, self.ruleset), shade, taken, checked=taken)
        if column == POINTS:
            return Cell(self._price(item), shade, align=CENTRE)
        if column == SECRET:
            return Cell(checked=item in self._secrets() if taken else None)
        return Cell(refusal or self._effect(item), shade)

    def _secrets(self) -> tuple[str, ...]:
        squad = self.squad
        return squad.secret if squad.stray_secrets else secret_gear_of(squad, self.ruleset)

    def _price(self, item: str) -> str:
        if (gear := self.ruleset.gear.get(item)) is None:
            return ""
        return gear_price_in_words(gear, self.ruleset.gear_price(self.squad.unit, item))

    def price_texts(self) -> set[str]:
        """Each text that the column of prices can hold, whichever squad is shown."""
        return {gear_price_in_words(gear, gear.points) for gear in self.ruleset.gear.values()}

    def _effect(self, item: str) -> str:
        if (gear := self.ruleset.gear.get(item)) is None:
            return ""
        parts = (gear_summary(item, self.ruleset), *gear_terms(gear, self.ruleset), str(gear.text))
        return "  ·  ".join(filter(None, parts))

    def hint(self, item: str, column: int) -> str:
        gear = self.ruleset.gear.get(item)
        house = (
            _("House: the game's text does not give these values.") if gear and gear.house else ""
        )
        name = gear_name(item, self.ruleset)
        return tooltip(name, self._effect(item), self._refusal(item) or "", house)

    def item_flags(self, item: str, column: int) -> Qt.ItemFlag:
        checkable = column == NAME or (column == SECRET and item in self.squad.gear)
        return SELECTABLE | Qt.ItemFlag.ItemIsUserCheckable if checkable else SELECTABLE

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        item = self.item_at(index)
        if item is None or role != Role.CheckStateRole:
            return False
        if index.column() == SECRET:
            self.toggle_secret(item)
        else:
            self.toggle(item)
        return True

    def toggle(self, item: str) -> None:
        name, squad = gear_name(item, self.ruleset), self.squad
        if item in squad.gear:
            without = edits.without_gear(squad, [item], self.ruleset)
            self.edited.emit(_("Drop {item}").format(item=name), without)
            return
        try:
            self.edited.emit(
                _("Take {item}").format(item=name), equipped(squad, item, self.ruleset)
            )
        except Refusal as refusal:
            self.refused.emit(str(refusal))

    def toggle_secret(self, item: str) -> None:
        secret = set(self.squad.secret) ^ {item}
        label = _("Keep {item} secret") if item in secret else _("Reveal {item}")
        listed = (*self.squad.gear, *self.squad.stray_secrets)
        squad = self.squad.but(secret=tuple(each for each in listed if each in secret))
        self.edited.emit(label.format(item=gear_name(item, self.ruleset)), squad)


class GearPane(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.model = GearModel(self)
        self.view = SectionView(self.model, _("Gear of the squad"))
        self._shown: tuple[Squad | None, Ruleset] | None = None
        self._search = search_field(_("Search gear"))
        self._only_allowed = QCheckBox(_("Only what it may take"))
        self._house = label(_("House values"), "house")
        self._house.setToolTip(tooltip(_("House: the game's text does not give these values.")))
        self._hint = EmptyHint(self.view, "")
        filters = row(self._search, self._only_allowed, self._house, margin=3, spacing=10)
        self.setLayout(column(filters, self.view, spacing=0))
        self._search.textChanged.connect(self._refill)
        self.keys = SearchKeys(self._search, self.view)
        self.keys.chosen.connect(self._toggle_current)
        self._only_allowed.toggled.connect(self._refill)
        self.view.doubleClicked.connect(self._toggle)
        self.model.modelReset.connect(self._size_columns)

    def follow(self, squad: Squad | None, ruleset: Ruleset) -> None:
        old_squad, old_ruleset = self._shown or (None, None)
        self._shown = (squad, ruleset)
        only_count = squad and old_squad and old_squad.but(count=squad.count) == squad
        if squad and only_count and old_ruleset is ruleset:
            self.model.squad = squad
            if squad.unit in ruleset.units and ruleset.units[squad.unit].budgets:
                self.model.refresh()
            return
        self._house.setVisible(any(gear.house for gear in ruleset.gear.values()))
        self._hint.setText(_("No gear matches.") if squad else _("Select a squad to equip it."))
        self._refill()

    def _refill(self) -> None:
        if self._shown:
            self.model.follow(*self._shown, self._search.text(), self._only_allowed.isChecked())

    @property
    def current(self) -> str | None:
        return self.model.item_at(self.view.currentIndex())

    def _toggle_current(self) -> None:
        if item := self.current:
            self.model.toggle(item)

    def toggle_secret(self) -> None:
        if (item := self.current) and item in self.model.squad.gear:
            self.model.toggle_secret(item)

    def _toggle(self, index: QModelIndex) -> None:
        if (item := self.model.item_at(index)) and index.column() in (POINTS, EFFECT):
            self.model.toggle(item)

    def _size_columns(self) -> None:
        self.view.fit_column(NAME, "n" * 25)
        self.view.fit_column(POINTS, *self.model.price_texts())
        self.view.fit_column(SECRET)
        self.view.header().setSectionResizeMode(EFFECT, QHeaderView.ResizeMode.Stretch)
