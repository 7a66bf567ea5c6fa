"""One unit or squad at a glance: its values, and what changed them."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from desktop.widgets.basic import clear, column, heading, label, set_role, show_or_hide, tooltip
from desktop.widgets.theme import bold_font
from rulesets.army.checking.review import Review
from rulesets.army.model.catalogue import Unit
from rulesets.army.model.gear import Outfit, outfit_of
from rulesets.army.model.muster import count_points
from rulesets.army.model.roster import Squad
from rulesets.army.model.ruleset import Ruleset
from rulesets.army.model.terms import price_in_words, size_in_words
from rulesets.language import _, format_number

#: How many stats fit in a line, by the letters of their longest heading.
_STATS_IN_A_LINE = {1: 7, 2: 7, 3: 7, 4: 6}
_FEWEST_IN_A_LINE = 4


def _house_mark(unit: Unit) -> str:
    marks = {
        ("points", "profile"): _("House profile and price"),
        ("profile",): _("House profile"),
        ("points",): _("House price"),
    }
    return marks.get(tuple(sorted(unit.house)), "")


class UnitCard(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._ruleset: Ruleset | None = None
        self._values: dict[str, QLabel] = {}
        self._title = heading(scale=1.15, wrap=True)
        self._facts, self._house = label("", "muted", wrap=True), label("", "house")
        self._house.setToolTip(tooltip(_("House: the game's text does not give these values.")))
        self._text, self._room = label(wrap=True), label(wrap=True)
        self._changes = label("", "muted", wrap=True)
        self._grid = QGridLayout()
        self._grid.setSpacing(1)
        self._stats = QWidget()
        self._stats.setLayout(column(self._grid))
        parts = (self._title, self._facts, self._stats, self._room, self._text, self._changes)
        self.setLayout(column(*parts, self._house, None, margin=8, spacing=4))

    def follow(self, squad: Squad | None, review: Review) -> None:
        ruleset = review.muster.ruleset
        outfit = outfit_of(squad, ruleset) if squad else None
        self._stats.setVisible(bool(outfit and outfit.unit))
        texts = dict.fromkeys((self._title, self._text, self._room, self._changes, self._house), "")
        texts[self._facts] = _("Select a unit or a squad to see its values.")
        if squad and outfit and not outfit.unit:
            texts[self._facts] = _("“{name}” is not in the catalogue.").format(name=squad.unit[:80])
        if squad and outfit and outfit.unit:
            self._show_values(outfit, ruleset)
            texts |= {
                self._title: squad.name[:80] or str(outfit.unit.name),
                self._facts: self._describe(squad, outfit, review),
                self._text: str(outfit.unit.text),
                self._room: self._room_for(squad.unit, review),
                self._house: _house_mark(outfit.unit),
                self._changes: "\n".join(
                    f"{ruleset.stat_heading(key)}  {change.describe(ruleset)}"
                    for key, changes in outfit.changes.items()
                    for change in changes
                ),
            }
        for widget, text in texts.items():
            show_or_hide(widget, text)

    def _describe(self, squad: Squad, outfit: Outfit, review: Review) -> str:
        ruleset, place = review.muster.ruleset, review.places.get(squad.unit)
        facts = [
            squad.but(count=1).unit_name(ruleset) if squad.name else "",
            price_in_words(outfit) if outfit.squad_price else count_points(outfit.price),
            size_in_words(outfit.unit.size) if outfit.unit else "",
            place[0].place(place[1]) if place else "",
            *sorted(map(ruleset.category_name, outfit.categories)),
        ]
        return " · ".join(filter(None, facts))

    def _room_for(self, unit: str, review: Review) -> str:
        room = review.room_for(unit)
        set_role(self._room, "" if room.models else "house")
        if not room.models:
            return room.reason
        return _("You may add {count} more.").format(count=format_number(room.models))

    def _show_values(self, outfit: Outfit, ruleset: Ruleset) -> None:
        if ruleset is not self._ruleset:
            self._build_grid(ruleset)
        for key, widget in self._values.items():
            widget.setText(ruleset.stat_text(key, outfit.profile.get(key)))
            set_role(widget, "house" if key in outfit.changes else "")

    def _build_grid(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset
        clear(self._grid)
        self._values = {key: label(wrap=stat.kind == "list") for key, stat in ruleset.stats.items()}
        titles = {key: ruleset.stat_heading(key) for key in ruleset.stats}
        narrow = [titles[key] for key, stat in ruleset.stats.items() if stat.kind != "list"]
        fitting = _STATS_IN_A_LINE.get(max(map(len, narrow), default=1), _FEWEST_IN_A_LINE)
        per_line = min(fitting, len(narrow)) or 1
        line = place = 0
        for key, value in self._values.items():
            span = per_line if ruleset.stats[key].kind == "list" else 1
            if place + span > per_line:
                line, place = line + 2, 0
            title = label(titles[key], "stat")
            value.setFont(bold_font())
            for offset, widget in enumerate((title, value)):
                widget.setAlignment(Qt.AlignmentFlag.AlignCenter)
                widget.setToolTip(tooltip(ruleset.stat_name(key), str(ruleset.stats[key].text)))
                self._grid.addWidget(widget, line + offset, place, 1, span)
            place += span
