"""The peoples and their ladders, beside a ladder that can be tried out."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider, QTabWidget

from desktop.army.panes.ladder_pane import LadderPane
from desktop.homebrew.grids.grid_pane import GridPane
from desktop.homebrew.live_ruleset import LiveRuleset
from desktop.homebrew.parts import EditorPage
from desktop.widgets.basic import column, heading, holding, label, named, row, scrolling
from rulesets.army.model.edits import pin_branch
from rulesets.army.model.roster import Roster
from rulesets.army.model.ruleset_tree import Place
from rulesets.homebrew.draft import BuiltRuleset
from rulesets.homebrew.grids import ladder_grids as grids
from rulesets.homebrew.grids.grid import Grid
from rulesets.homebrew.trial_army import trial_army
from rulesets.language import N_, _


class LadderPage(EditorPage):
    title, picture = N_("Peoples"), "stairs"
    sections = ("peoples", "ladder", "rulings")

    def __init__(self, live: LiveRuleset) -> None:
        super().__init__(live)
        self.people = ""
        self._trial = Roster(ruleset="trial")
        hint = _("Add a people to give it units and a ladder of its own.")
        self.peoples = GridPane(live, grids.peoples_grid, _("Add People"), hint)
        hint = _("Give a people its ranks, from the lowest up. Filling one opens the next.")
        self.ranks = GridPane(live, self._ranks, _("Add Rank"), hint)
        hint = _("Without steps, every rank is open from the start.")
        self.steps = GridPane(live, grids.steps_grid, _("Add Step"), hint)
        hint = _("Name the branches of a rank in its row.")
        self.branches = GridPane(live, self._branches, _("Add Branch"), hint)
        self.rulings = GridPane(live, grids.rulings_grid)
        self.parts = [self.ranks, self.peoples, self.steps, self.branches, self.rulings]
        self._tabs = named(QTabWidget(), _("Parts of the ladder"))
        self._tabs.setDocumentMode(True)
        for pane, title in zip(
            self.parts[1:], (_("Peoples"), _("Steps"), _("Branches"), _("Rulings")), strict=True
        ):
            self._tabs.addTab(pane, title)
            pane.setContentsMargins(0, 6, 0, 0)
        self.preview = LadderPane(offers_fixes=False)
        self._no_ladder = label(
            _("Once a people has ranks, its ladder shows here."), "muted", wrap=True
        )
        self._filling = named(QSlider(Qt.Orientation.Horizontal), _("Fill the ladder"))
        self._filling.setRange(0, 200)
        self._filling.setValue(50)
        self._lay_out()
        self.peoples.selection_changed.connect(self._follow_people)
        self._filling.valueChanged.connect(self._try_out)
        self.preview.pinned.connect(self._pin)

    def _lay_out(self) -> None:
        tables = column(self._tabs, self.ranks)
        tables.setStretch(0, 4)
        tables.setStretch(1, 5)
        filling = row(label(_("Fill it"), "muted"), self._filling)
        title = heading(_("Try It Out"), 1.1)
        trial = holding(column(title, filling, self._no_ladder, scrolling(self.preview)))
        trial.setFixedWidth(340)
        self.setLayout(row(tables, trial, spacing=10))

    def _ranks(self, built: BuiltRuleset) -> Grid:
        if not self.people:
            return Grid(built, _("Ranks"), (), ())
        title = _("Ranks of {people}").format(people=built.ruleset.peoples[self.people].name)
        return replace(grids.ranks_grid(built, self.people), title=title)

    def _branches(self, built: BuiltRuleset) -> Grid:
        return grids.branches_grid(built, self.people) if self.people else Grid(built, "", (), ())

    def follow(self) -> None:
        self.people = self.live.built.ruleset.people_id(self.people)
        super().follow()
        if self.people and self.peoples.current is None:
            at = [row.place[-1] for row in self.peoples.grid.rows].index(self.people)
            self.peoples.view.setCurrentIndex(self.peoples.model.index(at, 0))
        self._try_out()

    def reveal(self, place: Place) -> bool:
        if place[0] == "peoples" and self.peoples.reveal(place[:2]) and len(place) == 2:
            self._tabs.setCurrentWidget(self.peoples)
            return True
        for pane in (self.ranks, self.steps, self.branches, self.rulings):
            if pane.reveal(place):
                if pane is not self.ranks:
                    self._tabs.setCurrentWidget(pane)
                return True
        return False

    def _follow_people(self) -> None:
        current = self.peoples.current
        people = str(current.place[-1]) if current else self.people
        if people != self.people and people in self.live.built.ruleset.peoples:
            self.people = people
            self.ranks.follow()
            self.branches.follow()
            self._try_out()

    def _pin(self, rank: str, branch: str | None) -> None:
        self._trial = pin_branch(self._trial, rank, branch)
        self._try_out()

    def _try_out(self) -> None:
        share = self._filling.value() / self._filling.maximum()
        trial = self._trial.but(people=self.people or None)
        verdict = trial_army(self.live.built.ruleset, trial, share)
        self.preview.follow(verdict)
        self.preview.setVisible(bool(verdict.rungs))
        self._filling.setEnabled(bool(verdict.rungs))
        self._no_ladder.setVisible(not verdict.rungs)
