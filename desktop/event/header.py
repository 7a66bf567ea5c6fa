"""The top of an event: its name, its game and its points."""

from collections.abc import Mapping
from contextlib import suppress

from PySide6.QtWidgets import QWidget

from desktop.event.results import added_games
from desktop.shell.documents.document import Document
from desktop.shell.jobs import LiveTask
from desktop.shell.ruleset_chooser import OptionalRulesetChooser
from desktop.shell.workspace import Host
from desktop.widgets.basic import DocumentUndo, column, label, row
from desktop.widgets.header_parts import points_limit_box, show_number
from desktop.widgets.title_field import TitleField
from rulesets.event.model import Event
from rulesets.language import _
from rulesets.problems import Refusal


class EventHeader(QWidget):
    def __init__(self, document: Document[Event], host: Host) -> None:
        super().__init__()
        self._document = document
        self._games: Mapping[str, str] = {}
        self._name = TitleField(_("Name of the event"), _("Name your event"), 1.4)
        self.game = OptionalRulesetChooser(host, lambda game: not game.campaigns_only, without="")
        self.game.setMinimumContentsLength(24)
        self.game.offer_built_in()
        self.limit = points_limit_box()
        DocumentUndo(self.limit)
        self.tally = label()
        terms = row(
            label(_("Game"), "muted"), self.game, label(_("Points limit"), "muted"), self.limit
        )
        self.setLayout(column(self._name, row(terms, None, self.tally)))
        self._name.textEdited.connect(self._rename)
        self.game.chosen.connect(self._choose_ruleset)
        self.game.other_chosen.connect(self._choose_game)
        self.limit.valueChanged.connect(self._set_limit)
        self._finding_games = LiveTask(self, self._offer_games)
        self.look_for_games()

    def look_for_games(self) -> None:
        self._finding_games.start(lambda _progress: added_games())

    @property
    def game_name(self) -> str:
        return self.game.currentText()

    def show_event(self) -> None:
        event = self._document.value
        self._name.show_text(event.name)
        show_number(self.limit, -1 if event.points_limit is None else event.points_limit)
        with suppress(Refusal):  # the workspace says what is wrong with it
            self.game.show_choice(event.ruleset)
        games = {**({event.game: event.game} if event.game else {}), **self._games}
        # In a tuple, since such an id could be a ruleset's too.
        self.game.offer_others({(key,): title for key, title in games.items()})
        self.game.show_value((event.game,) if event.game else event.ruleset)

    def _offer_games(self, games: Mapping[str, str]) -> None:
        if games != self._games:
            self._games = games
            self.show_event()

    def _rename(self, name: str) -> None:
        self._document.edit(_("Rename"), lambda event: event.but(name=name), merge="name")

    def _choose_ruleset(self) -> None:
        if choice := self.game.choice:
            self._document.edit(_("Game"), lambda event: event.but(ruleset=choice, game=""))
        self.show_event()

    def _choose_game(self, key: tuple[str]) -> None:
        self._document.edit(_("Game"), lambda event: event.but(ruleset=None, game=key[0]))

    def _set_limit(self, points: int) -> None:
        limit = None if points < 0 else points
        self._document.edit(_("Points limit"), lambda e: e.but(points_limit=limit), merge="limit")
