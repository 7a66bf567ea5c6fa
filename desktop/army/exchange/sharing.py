"""Printing, exporting, sharing, importing and comparing rosters in the window.

Each command imports what it needs when it is used, so that an army opens quickly.
"""

from functools import partial

from PySide6.QtWidgets import QWidget

from desktop.army.tab import ArmyTab
from desktop.file_handler import Options, read_options, split_audience
from desktop.sheets.preview import PrintPreview, page_settings, usual_paper
from desktop.sheets.roster.printout import RosterStyle, roster_sheet
from desktop.sheets.typesetting import Sheet
from desktop.shell import commands
from desktop.shell.commands import Command
from desktop.shell.workspace import Host
from desktop.widgets import dialogs
from desktop.widgets.for_whom import ask_for_whom
from rulesets.army.model.roster import Roster
from rulesets.army.model.ruleset import Ruleset
from rulesets.audience import OWNER, PUBLIC, Audience
from rulesets.forms import Input, options_of
from rulesets.language import N_, _
from rulesets.progress import Progress
from rulesets.secrecy import edition_of

SHARE = Command(
    "share",
    N_("Share…"),
    "Ctrl+Shift+C",
    "share-variant-outline",
    N_("Copy the army as a share code, as text, or for a forum."),
    menu="file",
    place=32,
)
EXPORT_FOR_OPPONENT = Command(
    "export_for_opponent",
    N_("Export for the Opponent…"),
    "Ctrl+Shift+E",
    hint=N_("Without notes and secret gear."),
    menu="file",
    place=30,
)
COMPARE = Command(
    "compare",
    N_("Compare…"),
    icon="compare-horizontal",
    hint=N_("See what was added, removed and changed since another list."),
    place=50,
)


def roster_preview(parent: QWidget, name: str, roster: Roster, ruleset: Ruleset) -> PrintPreview:
    def make(options: Options, progress: Progress) -> Sheet:
        audience, chosen = split_audience(options)
        style = read_options(RosterStyle, {key: value for key, value in chosen.items() if value})
        return roster_sheet(edition_of(roster, ruleset, audience), style)

    layouts = {
        "full": _("Full roster"),
        "muster": _("One-page muster"),
        "cards": _("Unit cards"),
        "reference": _("Quick reference"),
    }
    settings = [
        Input("layout", _("Layout"), "choice", options=options_of(layouts)),
        Input(
            "columns",
            _("Columns"),
            "choice",
            options=options_of({"": _("Automatic"), "1": _("One column"), "2": _("Two columns")}),
            applies=lambda options: options["layout"] != "muster",
        ),
        *page_settings(),
        Input(
            "appendix",
            _("Appendix"),
            "switch",
            hint=_("The gear, spells and rules that this army uses."),
        ),
    ]
    return PrintPreview(parent, name, "roster", settings, make, (OWNER, PUBLIC))


def offer_sharing(workspace: ArmyTab) -> None:
    for command, run in (
        (commands.EXPORT, _ask_and_export),
        (EXPORT_FOR_OPPONENT, partial(_export, audience=PUBLIC)),
        (commands.PRINT, _print),
        (SHARE, _share),
        (COMPARE, _compare),
    ):
        workspace.offer(command, partial(run, workspace), lambda: workspace.has_ruleset)


def _ask_and_export(workspace: ArmyTab) -> None:
    if audience := ask_for_whom(workspace, (OWNER, PUBLIC)):
        _export(workspace, audience)


def _export(workspace: ArmyTab, audience: Audience) -> None:
    from desktop.sheets.roster.exports import export_roster

    roster, ruleset, name = workspace.document.value, workspace.ruleset, workspace.document.title
    style = RosterStyle(paper=usual_paper())
    types = {
        _("PDF"): ".pdf",
        _("Web page"): ".html",
        _("Markdown"): ".md",
        _("Plain text"): ".txt",
        _("Spreadsheet (CSV)"): ".csv",
    }

    def make(ending: str, progress: Progress) -> bytes:
        # On a phone the appendix costs no paper.
        chosen = style.but(appendix=ending == ".html")
        return export_roster(roster, ruleset, ending, chosen, audience)

    opponents = _("{name} (for the opponent)").format(name=name)
    workspace.export_file(types, make, name if audience.secrets else opponents)


def _print(workspace: ArmyTab) -> None:
    document = workspace.document
    dialogs.run(roster_preview(workspace, document.title, document.value, workspace.ruleset))


def _share(workspace: ArmyTab) -> None:
    from desktop.army.exchange.share_dialog import ShareDialog

    if dialogs.run(ShareDialog(workspace.host, workspace.document.value, workspace.ruleset)):
        workspace.host.notify(_("Copied. Paste it into a chat, a mail or a forum."))


def _compare(workspace: ArmyTab) -> None:
    from desktop.army.exchange.compare_dialog import CompareDialog

    workspace.commit_typing()
    dialogs.run(CompareDialog(workspace.host, workspace.document))


def import_text(host: Host, text: str) -> None:
    from desktop.army.exchange.import_dialog import import_list

    import_list(host, lambda: text)
