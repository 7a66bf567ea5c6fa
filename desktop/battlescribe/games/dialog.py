"""The Games dialog: the user's games, and adding, updating and removing them."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QHeaderView,
    QLineEdit,
    QWidget,
)

from desktop.battlescribe.games import changes
from desktop.battlescribe.games.user_games import user_games
from desktop.battlescribe.games.wording import origin_of, remarks_on, state_of
from desktop.shell import jobs
from desktop.widgets import dialogs
from desktop.widgets.basic import button, column, label, row
from desktop.widgets.forms import FormLayout, reading_box
from desktop.widgets.tables import CompactTable, TextTable
from rulesets.battlescribe.library.adding import Addition
from rulesets.battlescribe.library.summary import GameSummary
from rulesets.battlescribe.sources.finding import DATA_ENDINGS, looks_like_game_data
from rulesets.language import _


def takes(path: Path) -> bool:
    return looks_like_game_data(path)


def add(parent: QWidget, paths: Sequence[Path]) -> None:
    """Adds the games in these files and folders, and then shows them in the dialog."""
    if additions := changes.add_paths(parent, paths):
        # On Windows, the source of a drop waits until the drop has been handled.
        QTimer.singleShot(0, parent, lambda: dialogs.run(GamesDialog(parent, additions)))


def show(parent: QWidget) -> str | None:
    """Shows the dialog until it is closed. Returns the id of the game added last, if any."""
    dialog = GamesDialog(parent)
    dialogs.run(dialog)
    return dialog.added_id


class GamesDialog(QDialog):
    def __init__(self, parent: QWidget, additions: Sequence[Addition] = ()) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Games"))
        self.setAcceptDrops(True)
        self.added_id: str | None = None
        self._games: list[GameSummary] = []
        self._reports: dict[str, Sequence[str]] = {}
        self._address = ""
        self._model = TextTable()
        self._model.numeric = (2, 3)
        self.table = CompactTable(self._model, _("Games"), single=True)
        self.table.selectionModel().selectionChanged.connect(self._show_selected)
        self.details = reading_box(_("About the game"))
        self._update = button(_("Update"), self._update_selected, "refresh")
        self._remove = button(_("Remove…"), self._remove_selected, "delete-outline")
        close = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        close.rejected.connect(self.reject)
        invitation = _(
            "Build armies for any game that has data for BattleScribe or New Recruit. Add its "
            "zip, folder or files, or drop them here, or give the address of its GitHub repository."
        )
        adding = row(
            button(_("Add Files…"), self._add_files, "file-plus-outline"),
            button(_("Add Folder…"), self._add_folder, "folder-plus-outline"),
            button(_("Add from Address…"), self._add_address, "web"),
            None,
        )
        foot = row(self._update, self._remove, None, close)
        parts = (label(invitation, wrap=True), adding, self.table, self.details, foot)
        self.setLayout(column(*parts, margin=14))
        self.resize(760, 520)
        self._list_games(additions)
        self.table.setFocus()

    @property
    def selected(self) -> GameSummary | None:
        return next((self._games[at] for at in self.table.selected), None)

    def _list_games(self, additions: Sequence[Addition] = ()) -> None:
        self._reports = {addition.game.id: addition.report for addition in additions}
        self.added_id = next(iter(self._reports), None)
        title, failure = _("Reading the games…"), _("The games cannot be listed.")
        self._games = jobs.attempt(self, title, failure, user_games().games) or []
        rows = [(g.name, state_of(g), str(g.revision), str(len(g.catalogues))) for g in self._games]
        self._model.replace((_("Game"), _("Status"), _("Revision"), _("Catalogues")), rows)
        columns = self.table.horizontalHeader()
        columns.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        columns.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        added = (at for at, game in enumerate(self._games) if game.id == self.added_id)
        self.table.selectRow(next(added, 0))
        self._show_selected()

    def _show_selected(self) -> None:
        game = self.selected
        self._update.setEnabled(bool(game and game.address))
        self._remove.setEnabled(bool(game and not game.is_example))
        self.details.setPlainText(self._description(game) if game else "")

    def _description(self, game: GameSummary) -> str:
        paragraphs = ["\n".join(self._reports.get(game.id, ())), *remarks_on(game)]
        if not game.damage:
            names = ", ".join(game.catalogues.values())
            hint = _("It has no catalogue yet. Add its .cat, .catz or .json files.")
            listed = _("Catalogues: {names}").format(names=names)
            paragraphs += [origin_of(game), listed if names else hint]
        return "\n\n".join(filter(None, paragraphs))

    def _show_added(self, additions: Sequence[Addition]) -> None:
        if additions:
            self._list_games(additions)

    def _add_files(self) -> None:
        types = {_("Game data"): " ".join((".zip", ".bsr", *DATA_ENDINGS)), _("All files"): ""}
        if paths := dialogs.choose_files(self, _("Add a Game"), types):
            self._show_added(changes.add_paths(self, paths))

    def _add_folder(self) -> None:
        if folder := dialogs.choose_folder(self, _("Add a Game")):
            self._show_added(changes.add_paths(self, [folder]))

    def _add_address(self) -> None:
        if address := _ask_address(self, self._address):
            additions = changes.add_address(self, address)
            self._address = "" if additions else address  # a typing mistake is quicker to mend
            self._show_added(additions)

    def _update_selected(self) -> None:
        if game := self.selected:
            self._show_added(changes.update_game(self, game))

    def _remove_selected(self) -> None:
        if (game := self.selected) and changes.remove_game(self, game):
            self._list_games()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if dialogs.local_paths(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        event.acceptProposedAction()
        self._show_added(changes.add_paths(self, dialogs.local_paths(event.mimeData())))


def _ask_address(parent: QWidget, suggested: str) -> str:
    form, field = FormLayout(), QLineEdit(suggested)
    field.setPlaceholderText("https://github.com/…")
    field.setMinimumWidth(440)
    form.add(_("Address of a GitHub repository or a zip"), field, wide=True)
    promise = _("Heerbann uses the network only now, and whenever you choose Update.")
    parts = form, label(promise, "muted", wrap=True)
    accepted = dialogs.run_form(parent, _("Add from Address"), _("Download"), *parts, start=field)
    return field.text().strip() if accepted else ""
