"""The limits as a list of sentences, above the builder that writes them."""

from typing import Any

from pydantic import ValidationError
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QTreeWidgetItem, QWidget

from desktop.homebrew.grids.cell_editors import NamesEdit
from desktop.homebrew.grids.grid_model import SIGNS, mark_in_words, mark_style
from desktop.homebrew.live_ruleset import LiveRuleset
from desktop.homebrew.parts import ADD, RESET, EditorPage, plain_list
from desktop.shell.commands import DELETE
from desktop.widgets.basic import (
    EmptyHint,
    button,
    column,
    heading,
    holding,
    label,
    named,
    row,
    set_role,
    tooltip,
)
from desktop.widgets.forms import Choice
from desktop.widgets.tables import current_of
from rulesets.army.checking.limit_words import (
    COUNTS,
    SHARES,
    clauses_of,
    example_of,
    rules_in,
    sentence_of,
)
from rulesets.army.model.limits import Limit
from rulesets.army.model.ruleset import Ruleset
from rulesets.army.model.ruleset_tree import Place
from rulesets.files.validation import explain
from rulesets.homebrew import revisions
from rulesets.homebrew.comparison import ListedLimit, listed_limits
from rulesets.homebrew.grids.catalogue_grids import people_choice, units_and_categories
from rulesets.homebrew.grids.shapes import ChoicesShape, NumberShape, Portion
from rulesets.homebrew.references import quoted_limit
from rulesets.language import N_, _, format_share
from rulesets.problems import Refusal


def _field(name: str, text: str) -> QLineEdit:
    field = named(QLineEdit(text), name)
    field.setFixedWidth(70)
    return field


def _names(name: str, placeholder: str) -> NamesEdit:
    field = named(NamesEdit(), name)
    field.setPlaceholderText(placeholder)
    return field


class SentenceBuilder(QWidget):
    """One limit, put together as a sentence."""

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
        self._floor = _field(_("Allowed in a smaller game too"), "")
        self._floor.setPlaceholderText("0")
        self._smaller = holding(row(label(_("Allowed in a smaller game too:")), self._floor, None))
        self._of = label(_("of"))
        self._people, self._among = Choice(_("People"), {None: ""}), label(_("in armies of"))
        first = row(self._subject, self._among, self._people)
        second = row(
            self._verb, self._amount, self._measure, self._scale, self._per, self._of, self._others
        )
        second.setStretch(6, 100)
        second.addStretch(1)
        self.setLayout(column(first, second, self._smaller))
        self._measure.activated.connect(self._suggest_amount)
        self._scale.activated.connect(self._suggest_lot)
        for box in (self._verb, self._measure, self._scale, self._people):
            box.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
            box.activated.connect(self._follow)
        for field in (self._subject, self._others, self._amount, self._per, self._floor):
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
            (self._smaller, scale == "per_points" and rule.startswith("max_")),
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
        self._floor.setText(str(clause.min_allowed or ""))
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
        if not self._smaller.isHidden() and (floor := self._floor.text().strip()):
            parts["min_allowed"] = NumberShape().read(floor, None)
        if not self._others.isHidden():
            if not (others := self._countable.read(self._others.text(), None)):
                raise ValueError(_("Name the other units or categories."))
            parts["of" if scale else rule] = others
        return parts


class LimitsPage(EditorPage):
    title, picture = N_("Limits"), "ruler"
    sections = ("limits",)

    def __init__(self, live: LiveRuleset) -> None:
        super().__init__(live)
        self._listed: list[ListedLimit] = []
        self._built: Limit | None = None
        self.list = plain_list(_("Limits"), ["", _("Limit"), _("People")], wide=1)
        self.list.header().setMinimumSectionSize(22)
        self.list.setColumnWidth(0, 22)
        self.list.setColumnWidth(2, 170)
        EmptyHint(self.list, _("No limits yet. Put one together above."))
        self.builder, self.sentence = SentenceBuilder(), label(wrap=True)
        self._add = button(_("Add Limit"), self._add_built, "plus")
        self._replace = button(_("Replace the Selected"), self._replace_selected, "swap-horizontal")
        self._remove = button(_("Delete"), self.delete, "minus")
        tools = (self._replace, self._add, self._remove)
        bar = row(heading(_("Limits"), 1.1), None, *tools)
        self.setLayout(column(bar, self.builder, self.sentence, self.list))
        self.offer(ADD, self.builder.begin)
        self.offer(DELETE, self.delete, lambda: self._selected and self._selected.mark != "removed")
        self.offer(RESET, self.reset, lambda: self._selected and self._selected.mark)
        self.builder.entered.connect(self._add.click)
        self.list.currentItemChanged.connect(self._load_selected)
        self.builder.changed.connect(self._follow_builder)

    @property
    def _selected(self) -> ListedLimit | None:
        return current_of(self.list, self._listed)

    def follow(self) -> None:
        ruleset, at = self.live.built.ruleset, self.list.currentIndex().row()
        self.list.blockSignals(True)
        self.list.clear()
        self._listed = listed_limits(self.live.built)
        for listed in self._listed:
            people = ruleset.peoples.get(listed.clause.people or "")
            whom = str(people.name) if people else listed.clause.people or _("Every people")
            sentence = sentence_of(listed.clause, ruleset)
            item = QTreeWidgetItem([SIGNS[listed.mark], sentence, whom])
            for place in range(3):
                item.setToolTip(place, tooltip(sentence, mark_in_words(listed.mark)))
                for role, value in mark_style(listed.mark).items():
                    item.setData(place, role, value)
            self.list.addTopLevelItem(item)
        self.list.setColumnHidden(2, not ruleset.peoples)
        self._select(min(at, len(self._listed) - 1))
        self.list.blockSignals(False)
        self.builder.offer(ruleset)

    def _select(self, at: int) -> None:
        self.list.setCurrentIndex(self.list.model().index(at, 1))

    def reveal(self, place: Place) -> bool:
        wanted = place[1] if len(place) > 1 else None
        self._select(next((at for at, x in enumerate(self._listed) if x.position == wanted), -1))
        self.list.setFocus()
        return True

    def _load_selected(self) -> None:
        if selected := self._selected:
            self.builder.show_limit(selected.clause)
        self._follow_builder()

    def _follow_builder(self) -> None:
        try:
            self._built = self.builder.limit()
            words = (quoted_limit(self._built, self.live.built.ruleset), example_of(self._built))
            self.sentence.setText(_("It reads: {limit}").format(limit=" ".join(words).strip()))
        except Refusal as refusal:
            self._built = None
            self.sentence.setText(str(refusal))
        set_role(self.sentence, "" if self._built else "muted")
        standing = (x.clause for x in self._listed if x.mark != "removed")
        is_new = self._built is not None and self._built not in standing
        self._add.setEnabled(is_new)
        self._replace.setEnabled(is_new and self.can(DELETE))
        self._remove.setEnabled(self.can(DELETE))
        self.selection_changed.emit()

    def _add_built(self) -> None:
        self._exchange(_("Add Limit"), None, self._built)

    def _replace_selected(self) -> None:
        self._exchange(_("Change Limit"), self._selected, self._built)

    def delete(self) -> None:
        self._exchange(_("Delete Limit"), self._selected, None)

    def reset(self) -> None:
        selected = self._selected
        if selected and selected.mark == "removed":
            self.live.edit(
                _("Reset to Base"),
                lambda built: revisions.with_limits(built, (), [selected.whole]),
            )
        else:
            self.delete()

    def _exchange(self, title: str, old: ListedLimit | None, new: Limit | None) -> None:
        """Replaces a clause. What else the old clause's limit says stays."""
        clauses = clauses_of(Limit.model_validate(old.whole)) if old else ()
        kept = [clause for clause in clauses if old and clause != old.clause]
        gone, added = [old.whole] if old else [], [x.tree() for x in (*kept, new) if x]
        self.live.edit(title, lambda built: revisions.with_limits(built, gone, added))
        standing = [listed.clause for listed in self._listed]
        if new in standing:
            self._select(standing.index(new))
