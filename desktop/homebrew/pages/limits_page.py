"""The limits as a list of sentences, above the builder that writes them."""

from PySide6.QtWidgets import QTreeWidgetItem

from desktop.homebrew.grids.grid_model import SIGNS, mark_in_words, mark_style
from desktop.homebrew.live_ruleset import LiveRuleset
from desktop.homebrew.pages.sentence_builder import SentenceBuilder
from desktop.homebrew.parts import ADD, RESET, EditorPage, plain_list
from desktop.shell.commands import DELETE
from desktop.widgets.basic import EmptyHint, button, column, heading, label, row, set_role, tooltip
from desktop.widgets.tables import current_of
from rulesets.army.checking.limit_words import clauses_of, example_of, sentence_of
from rulesets.army.model.limits import Limit
from rulesets.army.model.ruleset_tree import Place
from rulesets.homebrew import revisions
from rulesets.homebrew.comparison import ListedLimit, listed_limits
from rulesets.homebrew.references import quoted_limit
from rulesets.language import N_, _
from rulesets.problems import Refusal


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
