"""The pages that are tables alone: units, gear, and the terms that both use."""

from PySide6.QtWidgets import QApplication

from desktop.homebrew.grids.grid_pane import GridPane
from desktop.homebrew.grids.grid_view import OWN_CELLS
from desktop.homebrew.grids.import_dialog import UnitImportDialog
from desktop.homebrew.live_ruleset import LiveRuleset
from desktop.homebrew.parts import EditorPage
from desktop.widgets import dialogs
from desktop.widgets.basic import column, row
from rulesets.homebrew.grids import catalogue_grids as grids
from rulesets.homebrew.unit_import import read_spreadsheet
from rulesets.language import N_, _
from rulesets.problems import Refusal


class UnitsPane(GridPane):
    def __init__(self, live: LiveRuleset) -> None:
        hint = _("No units yet. Add one, paste rows from a spreadsheet, or drop a CSV file here.")
        super().__init__(live, grids.units_grid, _("Add Unit"), hint, searching=_("Search units"))

    def paste(self) -> None:
        """Pastes a column of values into the selected cells; whole rows get a preview."""
        data = QApplication.clipboard().mimeData()
        text = data.text() if data else ""
        is_table = "\t" in text or ("\n" in text.strip() and ";" in text)
        is_own = bool(data and data.hasFormat(OWN_CELLS))
        if self.view.chosen() and (is_own or not is_table):
            super().paste()
        else:
            self.import_text(text)

    def import_text(self, text: str) -> None:
        try:
            sheet = read_spreadsheet(text, self.live.built)
        except Refusal as refusal:
            dialogs.tell(self, _("No units were imported."), str(refusal))
            return
        dialog = UnitImportDialog(self, self.live.built, sheet)
        if dialogs.run(dialog) and (result := dialog.outcome):
            self.live.edit(_("Import Units"), lambda _built: result.draft)
            self.reveal(result.places[0])


class UnitsPage(EditorPage):
    title, picture = N_("Units"), "account-group-outline"
    sections = ("units",)

    def __init__(self, live: LiveRuleset) -> None:
        super().__init__(live)
        self.units = UnitsPane(live)
        self.parts = [self.units]
        self.setLayout(column(self.units))

    @property
    def people(self) -> str:
        """The people of the selected unit, if it has one."""
        current = self.units.current
        unit = self.live.built.ruleset.units.get(str(current.place[-1])) if current else None
        return (unit.people if unit else None) or ""


class GearPage(EditorPage):
    title, picture = N_("Gear"), "sword"
    sections = ("gear",)

    def __init__(self, live: LiveRuleset) -> None:
        super().__init__(live)
        hint = _("Weapons, armour, mounts, spells: add whatever a squad can be given.")
        self.gear = GridPane(live, grids.gear_grid, _("Add Gear"), hint, searching=_("Search gear"))
        self.parts = [self.gear]
        self.setLayout(column(self.gear))


class TermsPage(EditorPage):
    title, picture = N_("Terms"), "tag-outline"
    sections = ("stats", "categories", "gear_groups", "mix")

    def __init__(self, live: LiveRuleset) -> None:
        super().__init__(live)
        hint = _("Each value, such as Move or Strength, is a column of the units' profile.")
        stats = GridPane(live, grids.stats_grid, _("Add Value"), hint)
        hint = _("Limits and gear can speak of a category, such as Heroes.")
        categories = GridPane(live, grids.categories_grid, _("Add Category"), hint)
        hint = _("A group can let a squad choose just one of its items.")
        groups = GridPane(live, grids.gear_groups_grid, _("Add Group"), hint)
        hint = _("Fill shares the points among troops such as riders, or else among categories.")
        mix = GridPane(live, grids.mix_grid, _("Add Troops"), hint)
        self.parts = [stats, categories, groups, mix]
        self.setLayout(column(stats, row(categories, groups), mix, spacing=10))
