"""The army's name, points and verdict, and what was agreed for the game."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSpinBox, QWidget

from desktop.widgets.basic import (
    DocumentUndo,
    column,
    holding,
    label,
    named,
    row,
    set_role,
    tooltip,
)
from desktop.widgets.forms import Choice, spin_box
from desktop.widgets.header_parts import (
    ElidedLabel,
    PointsBar,
    points_limit_box,
    show_number,
    show_steadily,
)
from desktop.widgets.title_field import TitleField
from rulesets.army.checking.review import Review
from rulesets.army.model.muster import count_models, count_points
from rulesets.army.model.ruleset import Ruleset
from rulesets.army.model.ruleset_choice import RulesetChoice
from rulesets.language import _, format_number
from rulesets.values import LARGEST_NUMBER


class Header(QWidget):
    #: The step's name, the roster's field and its new value.
    edited = Signal(str, str, object)

    def __init__(self) -> None:
        super().__init__()
        self._ruleset: Ruleset | None = None
        self._name = TitleField(_("Name of the army"), _("Name your army"), 1.4)
        self._name.textEdited.connect(partial(self.edited.emit, _("Rename the army"), "name"))
        self._totals, self._verdict, self._bar = label(), label(), PointsBar()
        self._game = ElidedLabel()
        self._people = Choice(_("People"))
        self._people.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self._people.setMinimumContentsLength(0)
        self._people.activated.connect(self._choose_people)
        self._limit = points_limit_box()
        self._limit.valueChanged.connect(self._set_limit)
        self._boxes: dict[str, QSpinBox] = {}
        self._settings = {
            "armies": self._setting("armies", _("Armies"), _("Several armies fielded as one")),
            "council": self._setting("council", _("Council"), _("One ruler for each member")),
            "league": self._setting(
                "league", _("League"), _("One religious leader for each member")
            ),
        }
        for field in (self._limit, *self._boxes.values()):
            DocumentUndo(field)
        top = row(self._name, self._totals, self._verdict, spacing=10)
        limit = holding(row(label(_("Points limit"), "muted"), self._limit))
        choices = self._people, limit, *self._settings.values()
        agreed = row(*choices, self._game, spacing=10, grow=len(choices))
        self.setLayout(column(top, self._bar, agreed, margin=6, spacing=4))

    def _setting(self, field: str, title: str, hint: str) -> QWidget:
        box = self._boxes[field] = named(spin_box(1, 1, LARGEST_NUMBER), title)
        box.setKeyboardTracking(False)
        box.setFixedWidth(box.fontMetrics().horizontalAdvance("99") + 30)
        box.valueChanged.connect(partial(self.edited.emit, title, field))
        setting = holding(row(label(title, "muted"), box))
        setting.setToolTip(tooltip(hint))
        return setting

    def _choose_people(self) -> None:
        self.edited.emit(_("Change the people"), "people", self._people.value)

    def _set_limit(self, limit: int) -> None:
        self.edited.emit(_("Points limit"), "points_limit", None if limit < 0 else limit)

    def follow(self, review: Review, *, checked: bool) -> None:
        roster, points = review.muster.roster, review.muster.points
        self._name.show_text(roster.name)
        limit = roster.points_limit
        spent = count_points(points)
        if limit is not None:
            spent = f"{format_number(points)} / {count_points(limit)}"
        models = count_models(roster.models)
        show_steadily(self._totals, f"{models} · {spent}" if checked else models)
        set_role(self._verdict, "good" if review.legal else "bad")
        verdict = f"{'✓' if review.legal else '!'} {review.verdict}"
        show_steadily(self._verdict, verdict if checked else "")
        self._bar.share = 0 if limit is None else float(points / max(limit, 1))
        self._bar.update()
        self._show_game(review.muster.ruleset.title if checked else "", roster.ruleset)
        self._show_agreements(review)

    def _show_game(self, title: str, choice: RulesetChoice) -> None:
        self._game.setText(title)
        file = str(choice) if isinstance(choice, Path) else ""
        self._game.setToolTip(tooltip(_("Ruleset: {name}").format(name=title), file))

    def _show_agreements(self, review: Review) -> None:
        roster, ruleset = review.muster.roster, review.muster.ruleset
        if ruleset is not self._ruleset:
            self._ruleset = ruleset
            self._people.offer({key: str(each.name) for key, each in ruleset.peoples.items()})
            self._people.setVisible(len(ruleset.peoples) > 1)
        self._people.show_value(ruleset.people_id(roster.people))
        show_number(self._limit, -1 if roster.points_limit is None else roster.points_limit)
        used: set[str] = {rung.rank.times for rung in review.rungs}
        if any(reading.bound.limit.per_army for reading in review.readings):
            used.add("armies")
        for field, box in self._boxes.items():
            show_number(box, getattr(roster, field))
            self._settings[field].setVisible(field in used)
