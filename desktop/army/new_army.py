"""The questions before a new army."""

from typing import Any

from PySide6.QtWidgets import QDialog, QLineEdit

from desktop.army.kind import KIND
from desktop.kinds import Kind
from desktop.preferences import preference, set_preference
from desktop.shell.guest_forms import GuestForm, guest_forms
from desktop.shell.ruleset_chooser import RulesetChooser
from desktop.shell.workspace import Host
from desktop.widgets import dialogs
from desktop.widgets.basic import column, label
from desktop.widgets.forms import FormLayout
from desktop.widgets.header_parts import points_limit_box
from rulesets.army.model.roster import Roster
from rulesets.games.library import builtin_ids
from rulesets.language import _

_LAST_GAME = "last_army_game"


class NewArmyDialog(QDialog):
    def __init__(self, host: Host) -> None:
        super().__init__(host.widget)
        self.setWindowTitle(_("New Army"))
        self._name = QLineEdit()
        self._game, self._about = RulesetChooser(host), label("", "muted", wrap=True)
        self._game.setMaxVisibleItems(20)
        self._about.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self._limit = points_limit_box()
        self._limit.setValue(-1)
        self._form = FormLayout()
        self._form.add(_("Name"), self._name)
        self._form.add(_("Game"), self._game)
        self._form.addRow("", self._about)
        self._people = self._form.add_choice(_("People"), {})
        self._form.addRow(_("Points limit"), self._limit)
        self._guests = guest_forms(KIND, self, self._form)
        #: The form of the chosen game, unless that is one of our rulesets.
        self._guest: GuestForm | None = None
        self._buttons = dialogs.buttons(self, _("Create"))
        self.setLayout(column(self._form, None, self._buttons, margin=14))
        self.setMinimumWidth(440)
        self._game.chosen.connect(self._follow_game)
        self._game.other_chosen.connect(self._follow_guest)
        for guest in self._guests:
            guest.changed.connect(self._follow_answers)
        self._list_guests()
        self._start_at(preference(_LAST_GAME, ""))

    def _start_at(self, game: str) -> None:
        """Turns to the game of the last new army, if that is still there."""
        if game in builtin_ids():
            self._game.show_choice(game)
        self._follow_game()
        if chosen := next((each for each in self._guest_games if each[1] == game), None):
            self._follow_guest(chosen)

    def _list_guests(self) -> None:
        titles = {(each, key): name for each in self._guests for key, name in each.games().items()}
        self._guest_games = list(titles)
        self._game.offer_others(dict[object, str](titles.items()))

    def _follow_guest(self, chosen: tuple[GuestForm, str]) -> None:
        guest, key = chosen
        game = guest.choose(key)
        self._list_guests()
        if game is None:
            self._follow_game()
            return
        self._game.show_value((guest, game))
        self._about.setText(guest.about)
        self._form.setRowVisible(self._people, False)
        self._show_guest(guest)

    def _show_guest(self, guest: GuestForm | None) -> None:
        self._guest = guest
        self._form.setRowVisible(self._limit, guest is None)
        for each in self._guests:
            each.set_visible(each is guest)
        self._follow_answers()

    def _follow_answers(self) -> None:
        self._buttons.ok.setEnabled(self._guest is None or self._guest.is_complete)

    def _follow_game(self) -> None:
        self._show_guest(None)
        ruleset = self._game.ruleset
        self._about.setText(str(ruleset.text))
        self._people.offer({key: str(people.name) for key, people in ruleset.peoples.items()})
        self._form.setRowVisible(self._people, len(ruleset.peoples) > 1)

    def document(self) -> tuple[Kind, Any]:
        game = self._game.value[1] if self._guest else self._game.choice
        set_preference(_LAST_GAME, game if isinstance(game, str) else "")
        if self._guest:
            return self._guest.kind, self._guest.create(self._name.text().strip())
        self._limit.interpretText()
        return KIND, Roster(
            name=self._name.text().strip(),
            ruleset=self._game.choice,
            people=self._people.value if self._people.count() else None,
            points_limit=None if self._limit.value() < 0 else self._limit.value(),
        )
