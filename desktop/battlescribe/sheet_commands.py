"""Printing, exporting, sharing and comparing a BattleScribe roster in the window."""

from collections.abc import Callable, Mapping, Sequence

from desktop.battlescribe.files import HANDLER
from desktop.battlescribe.kind import KIND
from desktop.battlescribe.tab import RosterTab
from desktop.file_handler import Options, read_options, split_audience
from desktop.sheets.battlescribe.printout import ListStyle, list_sheet
from desktop.sheets.preview import PrintPreview, usual_paper
from desktop.sheets.sharing.commands import Sharing, layout_settings
from desktop.sheets.typesetting import Sheet
from desktop.shell.compare_dialog import Comparer
from rulesets.audience import OWNER, PUBLIC, Audience
from rulesets.battlescribe.roster.model import Roster
from rulesets.battlescribe.roster.reading import read_roster
from rulesets.language import _
from rulesets.progress import Progress
from rulesets.secrecy import known_list


class ListSharing(Sharing):
    _workspace: RosterTab

    def own_types(self) -> Mapping[str, str]:
        return {_(title): suffix for suffix, title in KIND.suffixes.items()}

    def share_formats(self) -> Mapping[str, Sequence[str]]:
        return {
            ".txt": (_("Text"), _("A short list for any chat or mail.")),
            ".md": (_("Markdown"), _("Tables for a wiki or a forum that speaks Markdown.")),
        }

    def writer(self) -> Callable[[str, Audience], bytes]:
        from desktop.sheets.battlescribe.exports import export_list

        roster, game = self._workspace.document.value, self._workspace.game
        style = ListStyle(paper=usual_paper())
        return lambda ending, audience: export_list(roster, game, ending, style, audience)

    def preview(self) -> PrintPreview:
        tab = self._workspace
        roster, game, name = tab.document.value, tab.game, tab.document.title

        def make(options: Options, progress: Progress) -> Sheet:
            audience, chosen = split_audience(options)
            style = read_options(ListStyle, {key: value for key, value in chosen.items() if value})
            return list_sheet(known_list(roster, game, audience), style)

        return PrintPreview(tab, name, KIND.format, layout_settings(), make, (OWNER, PUBLIC))

    def comparer(self) -> Comparer[Roster]:
        return Comparer(
            list(KIND.suffixes),
            read_roster,
            lambda before, after, audience: HANDLER.compare(before, after, audience, {}),
            game_of=lambda roster: roster.game_id,
        )
