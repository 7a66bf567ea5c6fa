"""Making an army from pasted or imported text, with a look at what was not understood."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import (
    QDialog,
    QGridLayout,
    QListWidget,
    QListWidgetItem,
    QPlainTextEdit,
)

from desktop.army.files import games_for
from desktop.army.kind import KIND
from desktop.shell.jobs import LiveTask, attempt
from desktop.shell.ruleset_chooser import RulesetChooser
from desktop.shell.workspace import Host
from desktop.widgets import dialogs
from desktop.widgets.basic import EmptyHint, button, column, label, named, row, show_text
from desktop.widgets.theme import colours, icon
from rulesets.army.exchange.parsed_list import Doubt, ImportedRoster
from rulesets.army.exchange.reading import NoSquads, read_roster
from rulesets.army.model.gear import gear_names
from rulesets.army.model.muster import count_models, count_points, count_squads, muster
from rulesets.army.model.roster import Roster
from rulesets.army.model.ruleset import Ruleset
from rulesets.army.model.ruleset_choice import RulesetChoice
from rulesets.files.errors import concerning
from rulesets.games.library import ruleset_for
from rulesets.language import _, format_number
from rulesets.problems import Refusal
from rulesets.progress import Progress

Games = dict[RulesetChoice, Ruleset]
#: Each list of the dialog shows no more rows than these.
_MOST_ROWS = 500


def homebrew_in_use(host: Host) -> Games:
    """The rulesets of the open armies, since a list that arrives may be for one of them."""
    games: Games = {}
    for workspace in host.workspaces():
        roster = workspace.document.value
        if isinstance(roster, Roster) and not isinstance(roster.ruleset, str):
            with suppress(Refusal):
                games[roster.ruleset] = host.rulesets.get(roster.ruleset)
    return games


def import_list(host: Host, get_text: Callable[[], str], path: Path | None = None) -> None:
    """Imports a list: at once if all was understood, and otherwise through a dialog."""
    homebrew = homebrew_in_use(host)

    def read(progress: Progress) -> tuple[str, ImportedRoster | None]:
        with concerning(path):
            text = get_text()
            with suppress(NoSquads):
                return text, _read(text, games_for(None) | homebrew, path, progress)[0]
            return text, None

    found = attempt(host.widget, _("Importing…"), _("No army was imported."), read)
    if found is None:
        return
    text, imported = found
    if imported is None or imported.doubts or len(imported.remarks) > 1:
        dialog = RosterImportDialog(host, text, games_for(None) | homebrew)
        imported = dialog.imported if dialogs.run(dialog) else None
    elif imported.remarks:
        host.notify(imported.remarks[0])
    elif notes := " ".join(imported.roster.notes[:200].split()):
        # Their pane is not in front, and they may say that this is the opponent's version.
        host.notify(_("Notes on the army: {notes}").format(notes=notes))
    if imported:
        host.add_document(KIND, imported.roster)


def _read(
    text: str, games: Games, path: Path | None, progress: Progress
) -> tuple[ImportedRoster, Ruleset]:
    imported = read_roster(text, games, path)
    choice = imported.roster.ruleset
    return imported, games.get(choice) or ruleset_for(choice)


class RosterImportDialog(QDialog):
    def __init__(self, host: Host, text: str, games: Games) -> None:
        super().__init__(host.widget)
        self.setWindowTitle(_("Army from Text"))
        self.imported: ImportedRoster | None = None
        self._games = games
        self._editor = named(QPlainTextEdit(text), _("List"))
        self._editor.setTabChangesFocus(True)
        self._editor.setPlaceholderText(
            _("Paste a share code or a table, or type a squad per line, such as “80 Soldiers”.")
        )
        self._game = RulesetChooser(host)
        self._summary = label(wrap=True)
        self._squads = self._list(_("Squads"), _("The squads appear here as you type."))
        self._doubts = self._list(
            _("Not understood"), _("Lines that need a second look appear here.")
        )
        self._use = button(_("Use Suggestion"), self._use_suggestion, "check")
        self._buttons = dialogs.buttons(self, _("Open Army"))
        self._lay_out()

        self._task = LiveTask(self, self._show, self._show_refusal)
        self._editor.textChanged.connect(self._follow)
        self._game.chosen.connect(self._keep_to_game)
        self._doubts.currentRowChanged.connect(self._offer_suggestion)
        self._doubts.itemClicked.connect(self._show_line)
        self._doubts.itemDoubleClicked.connect(self._use.click)
        self._follow()

    def _list(self, name: str, hint: str) -> QListWidget:
        view = named(QListWidget(), name)
        view.setWordWrap(True)
        view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        EmptyHint(view, hint)
        return view

    def _lay_out(self) -> None:
        sides = QGridLayout()
        for at, (title, content) in enumerate(
            ((label(_("List"), "muted"), self._editor), (self._summary, self._squads))
        ):
            sides.addWidget(title, 0, at, Qt.AlignmentFlag.AlignBottom)
            sides.addWidget(content, 1, at)
            sides.setColumnStretch(at, 1)
        whole = column(row(label(_("Game")), self._game, None), margin=12)
        whole.addLayout(sides, 3)
        whole.addWidget(label(_("Not understood"), "muted"))
        whole.addWidget(self._doubts, 1)
        whole.addLayout(row(self._use, None, self._buttons))
        self.setLayout(whole)
        self.resize(900, 600)
        self._editor.setFocus()

    def _keep_to_game(self) -> None:
        self._games = {self._game.choice: self._game.ruleset}
        self._follow()

    def _follow(self) -> None:
        self._buttons.ok.setEnabled(False)
        self._use.setEnabled(False)
        self._task.start(partial(_read, self._editor.toPlainText(), self._games, None))

    def _show(self, result: tuple[ImportedRoster, Ruleset]) -> None:
        self.imported, ruleset = result
        roster = self.imported.roster
        if roster.ruleset in self._games:
            self._game.show_choice(roster.ruleset)
        mustered = muster(roster, ruleset)
        totals = (
            count_squads(len(roster.squads)),
            count_models(roster.models),
            count_points(mustered.points),
        )
        self._show_summary(" · ".join(totals), "")
        for squad, outfit in zip(roster.squads[:_MOST_ROWS], mustered.outfits, strict=False):
            line = f"{format_number(squad.count)} × {squad.unit_name(ruleset)}"
            gear = gear_names(squad.gear, ruleset)
            price = count_points(outfit.cost(squad.count)) if outfit.unit else ""
            self._squads.addItem(" – ".join(filter(None, (line, squad.name[:200], gear, price))))
        for doubt in self.imported.doubts[:_MOST_ROWS]:
            item = QListWidgetItem(icon("alert-outline", colours().bad), str(doubt), self._doubts)
            item.setData(Qt.ItemDataRole.UserRole, doubt)
        for remark in self.imported.remarks[:_MOST_ROWS]:
            QListWidgetItem(icon("information-outline"), remark, self._doubts)
        self._doubts.setCurrentRow(0)
        self._buttons.ok.setEnabled(True)

    def _show_refusal(self, refusal: str) -> None:
        self.imported = None
        is_blank = not self._editor.toPlainText().strip()
        headline, *details = refusal.split("\n")
        self._show_summary(*((_("Squads"), "muted") if is_blank else (headline, "bad")))
        self._doubts.addItems(details)

    def _show_summary(self, text: str, role: str) -> None:
        show_text(self._summary, text, role)
        self._squads.clear()
        self._doubts.clear()

    @property
    def _doubt(self) -> Doubt | None:
        item = self._doubts.currentItem()
        return item.data(Qt.ItemDataRole.UserRole) if item else None

    def _offer_suggestion(self) -> None:
        self._use.setEnabled(bool(self._doubt and self._doubt.meant))

    def _show_line(self) -> QTextCursor | None:
        """Selects the words at fault, and returns them if they were found."""
        if (doubt := self._doubt) is None:
            return None
        document = self._editor.document()
        line = QTextCursor(document.findBlockByNumber(doubt.line - 1))
        words = document.find(doubt.written, line)
        self._editor.setTextCursor(line if words.isNull() else words)
        return None if words.isNull() else words

    def _use_suggestion(self) -> None:
        if (doubt := self._doubt) and (words := self._show_line()):
            words.insertText(doubt.meant)
