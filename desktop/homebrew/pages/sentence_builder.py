"""One limit, put together as a sentence."""

from typing import Any

from pydantic import ValidationError
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from desktop.homebrew.grids.cell_editors import NamesEdit
from desktop.widgets.basic import column, label, row
from desktop.widgets.forms import Choice
from rulesets.army.checking.limit_words import COUNTS, SHARES, rules_in
from rulesets.army.model.limits import Limit
from rulesets.army.model.ruleset import Ruleset
from rulesets.files.validation import explain
from rulesets.homebrew.grids.catalogue_grids import people_choice, units_and_categories
from rulesets.homebrew.grids.choice_shapes import ChoicesShape
from rulesets.homebrew.grids.shapes import NumberShape, Portion
from rulesets.language import _, format_share
from rulesets.problems import Refusal


def _field(name: str, text: str) -> QLineEdit:
    field = QLineEdit(text)
    field.setAccessibleName(name)
    field.setFixedWidth(70)
    return field


def _names(name: str, placeholder: str) -> NamesEdit:
    field = NamesEdit()
    field.setAccessibleName(name)
    field.setPlaceholderText(placeholder)
    return field


class SentenceBuilder(QWidget):
    changed = Signal()
    #: Return was pressed, and no field had a use for it.
    entered = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._ruleset = Ruleset(id="none")
        self._countable = ChoicesShape()
        self._subject = _names(_("Units or categories"), _("The whole army"))
        self._others = _names(_("Other units or categories"), _("Units or categories"))
        self._verb = Choice(
            _("Kind of limit"),
            {
                "max": _("at most"),
                "min": _("at least"),
                "requires": _("only together with"),
                "excludes": _("never together with"),
                "unique": _("unique in the army"),
            },
        )
        self._amount, self._per = _field(_("How many"), "1"), _field(_("Per how many"), "1000")
        self._measure = Choice(
            _("What is counted"),
            {"models": _("models"), "squads": _("squads"), "share": _("of the points")},
        )
        self._scale = Choice(
            _("Counted against"),
            {
                "": _("in all"),
                "per_points": _("per so many points:"),
                "per_models": _("per so many models:"),
                "per_army": _("per army"),
            },
        )
        self._of = label(_("of"))
        self._people, self._among = Choice(_("People"), {None: ""}), label(_("in armies of"))
        first = row(self._subject, self._among, self._people)
        second = row(
            self._verb, self._amount, self._measure, self._scale, self._per, self._of, self._others
        )
        second.setStretch(6, 100)
        second.addStretch(1)
        self.setLayout(column(first, second))
        self._measure.activated.connect(self._suggest_amount)
        self._scale.activated.connect(self._suggest_lot)
        for box in (self._verb, self._measure, self._scale, self._people):
            box.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
            box.activated.connect(self._follow)
        for field in (self._subject, self._others, self._amount, self._per):
            field.textChanged.connect(self._follow)
        self._follow()

    def offer(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset
        self._countable, peoples = units_and_categories(ruleset), people_choice(ruleset)
        self._subject.offer(self._countable)
        self._others.offer(self._countable)
        self._people.offer({None: peoples.nothing, **peoples.labels})
        for widget in (self._among, self._people):
            widget.setVisible(bool(ruleset.peoples))
        self._follow()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.entered.emit()
        else:
            super().keyPressEvent(event)

    def begin(self) -> None:
        self._subject.setFocus()
        self._subject.selectAll()

    def _suggest_amount(self) -> None:
        is_share = self._measure.value == "share"
        if is_share != any(sign in self._amount.text() for sign in "%/"):
            self._amount.setText("25 %" if is_share else "1")

    def _suggest_lot(self) -> None:
        self._per.setText("1000" if self._scale.value == "per_points" else "10")

    def _rule(self) -> str:
        verb: str = self._verb.value
        return f"{verb}_{self._measure.value}" if verb in ("min", "max") else verb

    def _scaling(self) -> str:
        return str(self._scale.value) if self._rule() in COUNTS else ""

    def _follow(self) -> None:
        rule, scale = self._rule(), self._scaling()
        for widget, applies in (
            (self._amount, rule in (*COUNTS, *SHARES)),
            (self._measure, rule in (*COUNTS, *SHARES)),
            (self._scale, rule in COUNTS),
            (self._per, scale in ("per_points", "per_models")),
            (self._of, scale == "per_models"),
            (self._others, scale == "per_models" or rule in ("requires", "excludes")),
        ):
            widget.setVisible(applies)
        self.changed.emit()

    def show_limit(self, clause: Limit) -> None:
        (rule,) = rules_in(clause)
        verb, _underscore, measure = rule.partition("_")
        scales = ("per_points", "per_models", "per_army")
        scale = next((key for key in scales if getattr(clause, key)), "")
        for box, key in ((self._verb, verb), (self._measure, measure), (self._scale, scale)):
            box.prefer(key)
        if measure:
            amount = getattr(clause, rule)
            self._amount.setText(format_share(amount) if rule in SHARES else str(amount))
        self._per.setText(str(clause.per_points or clause.per_models or 1000))
        self._subject.setText(self._countable.typed((*clause.units, *clause.categories)))
        self._others.setText(
            self._countable.typed((*clause.of, *clause.requires, *clause.excludes))
        )
        self._people.prefer(clause.people)
        self._follow()

    def limit(self) -> Limit:
        """The limit that the sentence says. Refuses while the sentence is not whole."""
        try:
            return Limit.model_validate(self._parts())
        except ValidationError as error:
            raise Refusal(explain(error)[0]) from error
        except ValueError as error:
            raise Refusal(str(error)) from error

    def _parts(self) -> dict[str, Any]:
        rule, scale = self._rule(), self._scaling()
        subject = self._countable.read(self._subject.text(), None)
        parts: dict[str, Any] = {
            "units": [name for name in subject if name in self._ruleset.units],
            "categories": [name for name in subject if name not in self._ruleset.units],
            "people": self._people.value,
            rule: True,
        }
        if rule in (*COUNTS, *SHARES):
            shape = Portion() if rule in SHARES else NumberShape()
            parts[rule] = shape.read(self._amount.text().strip(), None)
        if scale:
            parts[scale] = scale == "per_army" or NumberShape().read(self._per.text(), None)
        if not self._others.isHidden():
            if not (others := self._countable.read(self._others.text(), None)):
                raise ValueError(_("Name the other units or categories."))
            parts["of" if scale else rule] = others
        return parts
