"""Printing, exporting, sharing, importing and comparing rosters in the window.

Each command imports what it needs when it is used, so that an army opens quickly.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from desktop.army.files import games_for
from desktop.army.kind import KIND
from desktop.army.tab import ArmyTab
from desktop.file_handler import Options, read_options, split_audience
from desktop.sheets.preview import PrintPreview, usual_paper
from desktop.sheets.roster.printout import RosterStyle, roster_sheet
from desktop.sheets.sharing.commands import Sharing, layout_settings
from desktop.sheets.typesetting import Sheet
from rulesets.army.model.roster import Roster
from rulesets.army.model.ruleset import Ruleset
from rulesets.audience import OWNER, PUBLIC, Audience
from rulesets.comparison import Comparison
from rulesets.files.errors import FileError, concerning
from rulesets.files.text import read_text
from rulesets.forms import Input
from rulesets.games.library import ruleset_for
from rulesets.language import _
from rulesets.progress import Progress
from rulesets.secrecy import edition_of, known_comparison

if TYPE_CHECKING:
    from desktop.shell.compare_dialog import Comparer


def roster_preview(parent: QWidget, name: str, roster: Roster, ruleset: Ruleset) -> PrintPreview:
    def make(options: Options, progress: Progress) -> Sheet:
        audience, chosen = split_audience(options)
        style = read_options(RosterStyle, {key: value for key, value in chosen.items() if value})
        return roster_sheet(edition_of(roster, ruleset, audience), style)

    settings = [
        *layout_settings(reference=_("Quick reference")),
        Input(
            "appendix",
            _("Appendix"),
            "switch",
            hint=_("The gear, spells and rules that this army uses."),
        ),
    ]
    return PrintPreview(parent, name, "roster", settings, make, (OWNER, PUBLIC))


class ArmySharing(Sharing):
    _workspace: ArmyTab

    def own_types(self) -> Mapping[str, str]:
        return {_("Spreadsheet (CSV)"): ".csv"}

    def share_formats(self) -> Mapping[str, Sequence[str]]:
        return {
            ".code": (_("Share code"), _("Pasted into Heerbann, it opens the army.")),
            ".txt": (_("Text"), _("For any chat or mail. Heerbann reads it back too.")),
            ".md": (_("Markdown"), _("Tables for a wiki or a forum that speaks Markdown.")),
            ".bbcode": (_("BBCode"), _("For a forum.")),
        }

    def writer(self) -> Callable[[str, Audience], bytes]:
        return self._writer_of(self._workspace.document.value)

    def share_writer(self, ending: str) -> Callable[[Audience], bytes]:
        roster = self._workspace.document.value
        if ending == ".code":
            roster = roster.but(ruleset=self._workspace.host.rulesets.carried(roster.ruleset))
        return partial(self._writer_of(roster), ending)

    def _writer_of(self, roster: Roster) -> Callable[[str, Audience], bytes]:
        from desktop.sheets.roster.exports import export_roster

        ruleset, paper = self._workspace.ruleset, usual_paper()

        def write(ending: str, audience: Audience) -> bytes:
            # On a phone the appendix costs no paper.
            style = RosterStyle(paper=paper, appendix=ending == ".html")
            return export_roster(roster, ruleset, ending, style, audience)

        return write

    def preview(self) -> PrintPreview:
        tab = self._workspace
        return roster_preview(tab, tab.document.title, tab.document.value, tab.ruleset)

    def comparer(self) -> "Comparer[Roster]":
        from desktop.army.exchange.import_dialog import homebrew_in_use
        from desktop.shell.compare_dialog import Comparer
        from rulesets.army.exchange.reading import read_roster

        homebrew = homebrew_in_use(self._workspace.host)

        def from_text(text: str, path: Path | None = None) -> Roster:
            imported = read_roster(text, games_for(None) | homebrew, path)
            if imported.doubts:  # a line that was left out would show as a squad that was added
                raise FileError("\n".join(map(str, imported.doubts[:10])))
            return imported.roster

        def from_file(path: Path) -> Roster:
            with concerning(path):
                return from_text(read_text(path), path)

        def compare(before: Roster, after: Roster, audience: Audience) -> Comparison:
            sides = (before, after)
            old, new = ((r, homebrew.get(r.ruleset) or ruleset_for(r.ruleset)) for r in sides)
            return known_comparison(old, new, audience)

        endings = (".yaml", ".yml", *KIND.imports)
        return Comparer(endings, from_file, compare, from_text, lambda roster: roster.ruleset)
