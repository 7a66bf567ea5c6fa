"""Turn reports from the window: for one audience, or for all players at once."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QGroupBox, QWidget

from desktop.atlas.exchange import actions as map_exchange
from desktop.atlas.exchange.subject import Subject
from desktop.campaign.board.board import Board
from desktop.file_handler import Options, read_options, split_audience
from desktop.painter.style import USUAL_LAYERS
from desktop.preferences import preference, set_preference
from desktop.sheets.atlas.handout import MapOptions
from desktop.sheets.campaign.exports import export_report, handout_of, report_sheet
from desktop.sheets.campaign.land import Lands
from desktop.sheets.campaign.report import TurnReport, name_of
from desktop.sheets.preview import PrintPreview, page_settings, usual_paper
from desktop.sheets.typesetting import Sheet
from desktop.shell.jobs import wait_for
from desktop.shell.workspace import Workspace
from desktop.versions import replace_keeping
from desktop.widgets import dialogs
from desktop.widgets.basic import column, holding, label, literal, row, scrolling
from desktop.widgets.for_whom import ask_for_whom, game_masters_audiences
from rulesets.audience import PUBLIC, Audience
from rulesets.campaign.campaign import Campaign
from rulesets.campaign.model.state import ONLOOKER, Player
from rulesets.campaign.views.view import View
from rulesets.language import _, format_number, ngettext
from rulesets.problems import Refusal
from rulesets.progress import Cancelled, Progress, unwatched
from rulesets.secrecy import known_campaign

_FORMATS_KEY = "report formats"
_FOLDERS_KEY = "report folders"


def _formats() -> dict[str, str]:
    return {
        _("Report as PDF"): ".pdf",
        _("Report as a web page"): ".html",
        _("Report as Markdown"): ".md",
        _("Report as plain text"): ".txt",
        _("Map as PNG"): ".png",
        _("Map as SVG"): ".svg",
        _("Map as GeoJSON"): ".geojson",
        _("Provinces as CSV"): ".csv",
    }


def _written(
    report: TurnReport, ending: str, progress: Progress, lands: Lands | None = None
) -> bytes:
    options = MapOptions(paper=usual_paper()) if ending == ".pdf" else MapOptions()
    return export_report(report, ending, options, progress, lands)


def _file_name(title: str, round: int, reader: str) -> str:
    name = _("{campaign} - round {round} - {player}")
    return dialogs.file_name(name.format(campaign=title[:30], round=round, player=reader[:30]))


def _report(campaign: Campaign, view: View, audience: Audience) -> TurnReport:
    return TurnReport(known_campaign(campaign, audience, None if view.live else view.round))


def _audiences(view: View) -> list[Audience]:
    """The audiences for whom the one at the screen may export."""
    if view.player is None:
        return game_masters_audiences(player.name for player in view.players)
    return [PUBLIC, Audience(name_of(view, view.player))]


def export_one(workspace: Workspace[Campaign], view: View) -> None:
    campaign = workspace.document.value
    if (audience := ask_for_whom(workspace, _audiences(view))) is None:
        return
    reader = audience.player or name_of(view, None if audience.secrets else ONLOOKER)
    workspace.export_file(
        _formats(),
        lambda ending, progress: _written(_report(campaign, view, audience), ending, progress),
        _file_name(workspace.document.title, view.round, reader),
    )


def export_board(workspace: Workspace[Campaign], view: View, board: Board) -> None:
    campaign = workspace.document.value
    handout = cache(lambda audience: handout_of(_report(campaign, view, audience)))
    style = replace(board.map_style, layers=USUAL_LAYERS)
    subject = Subject(handout, _audiences(view), style, board.viewport.bounds)
    map_exchange.export_map(workspace, subject)


def print_report(workspace: Workspace[Campaign], view: View) -> None:
    campaign, title = workspace.document.value, workspace.document.title

    def make(options: Options, progress: Progress) -> Sheet:
        audience, chosen = split_audience(options)
        report = _report(campaign, view, audience)
        return report_sheet(report, read_options(MapOptions, chosen), progress)

    dialogs.run(PrintPreview(workspace, title, "report", page_settings(), make, _audiences(view)))


class ReportsDialog(QDialog):
    def __init__(self, parent: QWidget, players: Mapping[Player, str]) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Turn Reports"))
        self._players = {player: QCheckBox(literal(name[:40])) for player, name in players.items()}
        self._endings = {ending: QCheckBox(title) for title, ending in _formats().items()}
        self._buttons = dialogs.buttons(self, _("Choose a Folder…"))
        usual = preference(_FORMATS_KEY, ".pdf").split()
        for key, box in (*self._players.items(), *self._endings.items()):
            box.setChecked(key in players or key in usual)
            box.toggled.connect(self._follow)
        readers, formats = QGroupBox(_("For whom?")), QGroupBox(_("As"))
        readers.setLayout(
            column(scrolling(holding(column(*self._players.values(), None))), margin=8)
        )
        formats.setLayout(column(*self._endings.values(), None, margin=8))
        advice = label(_("Each player's files hold only what that player knows."), "muted")
        self.setLayout(column(advice, row(readers, formats), self._buttons, margin=12))

    @property
    def players(self) -> list[Player]:
        return [player for player, box in self._players.items() if box.isChecked()]

    @property
    def endings(self) -> list[str]:
        return [ending for ending, box in self._endings.items() if box.isChecked()]

    def _follow(self) -> None:
        accept = self._buttons.button(QDialogButtonBox.StandardButton.Ok)
        accept.setEnabled(bool(self.players and self.endings))


def send_reports(workspace: Workspace[Campaign], view: View) -> None:
    dialog = ReportsDialog(workspace, {player.id: player.name for player in view.players})
    if not dialogs.run(dialog):
        return
    players, endings = dialog.players, dialog.endings
    set_preference(_FORMATS_KEY, " ".join(endings))
    if folder := _choose_folder(workspace):
        _write(workspace, view, folder, [(p, end) for p in players for end in endings])


def write_all(workspace: Workspace[Campaign], view: View) -> None:
    """Writes each player's page and usual reports, and the public map. It asks where only once."""
    usual = preference(_FOLDERS_KEY, dict[str, str]()).get(workspace.document.value.mark())
    if folder := Path(usual) if usual and Path(usual).is_dir() else _choose_folder(workspace):
        endings = dict.fromkeys([".html", *preference(_FORMATS_KEY, "").split()])
        reports = [(p, end) for p in view.known.world.state.playing for end in endings]
        _write(workspace, view, folder, [*reports, (ONLOOKER, ".png")])


def _choose_folder(workspace: Workspace[Campaign]) -> Path | None:
    if folder := dialogs.choose_folder(workspace, _("Turn Reports")):
        others = dict(list(preference(_FOLDERS_KEY, dict[str, str]()).items())[-100:])
        set_preference(_FOLDERS_KEY, others | {workspace.document.value.mark(): str(folder)})
    return folder


def _write(
    workspace: Workspace[Campaign], view: View, folder: Path, files: list[tuple[Player, str]]
) -> None:
    """Writes a file for each of these readers and endings."""
    campaign, names = workspace.document.value, _distinct_names(workspace.document.title, view)
    paths = {(reader, end): folder / (names[reader] + end) for reader, end in files}
    if not _may_replace(workspace, [path for path in paths.values() if path.exists()]):
        return

    def write(progress: Progress) -> None:
        lands = Lands()
        audiences = {
            p: PUBLIC if p == ONLOOKER else Audience(name_of(view, p)) for p, _end in files
        }
        reports = {p: _report(campaign, view, audience) for p, audience in audiences.items()}
        for done, ((player, ending), path) in enumerate(paths.items()):
            progress(done / len(paths))
            replace_keeping(path, _written(reports[player], ending, unwatched, lands))

    try:
        wait_for(workspace, _("Writing the reports…"), write)
    except Refusal as refusal:
        dialogs.tell(workspace, _("Not all reports were written."), str(refusal))
    except Cancelled:
        workspace.host.notify(_("Not all reports were written."))
    else:
        message = ngettext(
            "{count} file is written to {folder}",
            "{count} files are written to {folder}",
            len(paths),
        )
        workspace.host.notify(message.format(count=format_number(len(paths)), folder=folder))


def _distinct_names(title: str, view: View) -> dict[Player, str]:
    """A file name for each player, distinct even where their names differ only in odd signs."""
    readers = (*(player.id for player in view.players), ONLOOKER)
    names = {reader: _file_name(title, view.round, name_of(view, reader)) for reader in readers}
    if len({name.casefold() for name in names.values()}) == len(names):
        return names
    return {player: f"{name} ({player})" for player, name in names.items()}


def _may_replace(parent: QWidget, paths: list[Path]) -> bool:
    names = [path.name for path in paths[:8]]
    if others := len(paths) - len(names):
        names.append(_("… and {count} more.").format(count=others))
    question, choices = _("Replace the reports that exist already?"), {"replace": _("Replace")}
    return not paths or bool(dialogs.ask(parent, question, "\n".join(names), choices))
