"""What New Army asks for a game of BattleScribe: the catalogue, the force and the limits."""

from collections.abc import Mapping
from dataclasses import replace

from PySide6.QtWidgets import QDialog

from desktop.battlescribe.force_fields import ForceFields, LimitFields
from desktop.battlescribe.games import dialog as games_dialog
from desktop.battlescribe.games.user_games import user_games
from desktop.battlescribe.kind import KIND
from desktop.battlescribe.labels import one_line, shown_totals
from desktop.battlescribe.open_games import open_game
from desktop.preferences import preference, set_preference
from desktop.shell.guest_forms import GuestForm
from desktop.shell.jobs import attempt
from desktop.widgets.forms import FormLayout
from rulesets.battlescribe.data.game import Game
from rulesets.battlescribe.editing.forces import new_roster
from rulesets.battlescribe.evaluation.evaluation import Evaluation, evaluate
from rulesets.battlescribe.roster.model import Roster
from rulesets.language import _
from rulesets.problems import Refusal

#: No game can have this id, since XML does not allow the character.
_ADD = "\0add"
#: Any further ones can be set later.
_LIMITS_ASKED = 4
_LAST_CATALOGUE = "last_catalogue"


def _empty_roster(game_id: str) -> tuple[Game, Evaluation]:
    game = open_game(game_id)
    if game is None:
        raise Refusal(_("It has been removed."))
    return game, evaluate(game, new_roster(game, ""))


class NewRosterForm(GuestForm):
    kind = KIND

    def __init__(self, dialog: QDialog, form: FormLayout) -> None:
        super().__init__(dialog, form)
        self._force, self._limits = ForceFields(dialog, form), LimitFields(form)
        self._force.changed.connect(self.changed)

    def games(self) -> Mapping[str, str]:
        title, failure = _("Reading the games…"), _("The games cannot be read.")
        games = attempt(self.dialog, title, failure, user_games().games) or []
        names = {game.id: one_line(game.name) for game in games if not game.damage}
        return {**names, _ADD: _("Add a Game of BattleScribe…")}

    def choose(self, key: str) -> str | None:
        game_id = games_dialog.show(self.dialog) if key == _ADD else key
        if game_id is None:
            return None
        title, failure = _("Reading the game…"), _("The game cannot be read.")
        found = attempt(self.dialog, title, failure, lambda _progress: _empty_roster(game_id))
        if found is None:
            return None
        self._game, self._empty = found
        self.about = _("The list is saved as a .rosz file, as BattleScribe and New Recruit do.")
        self._force.offer(self._game, self._empty.root, preference(_LAST_CATALOGUE, ""))
        self._limits.offer(shown_totals(self._empty)[:_LIMITS_ASKED], after=self._force.last)
        return game_id

    def set_visible(self, visible: bool) -> None:
        self._force.set_visible(visible)
        self._limits.set_visible(visible)

    @property
    def is_complete(self) -> bool:
        return self._force.is_complete

    def create(self, name: str) -> Roster:
        roster = self._limits.applied_to(self._game, replace(self._empty.roster, name=name))
        roster = self._force.added_to(roster)
        set_preference(_LAST_CATALOGUE, roster.forces[0].catalogue_id)
        return roster


FORM = NewRosterForm
