"""Rosters on their way into a battle: open ones, chosen files and dropped ones."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from desktop.battle.tab import BattleTab
from desktop.widgets import dialogs
from rulesets.army.model.roster import ROSTER_FORMAT, Roster, load_roster
from rulesets.battle import sides
from rulesets.battle.state import Role, enemy_of
from rulesets.files.source import Source, read_source
from rulesets.language import _
from rulesets.problems import Refusal


class RosterLoader:
    def __init__(self, workspace: BattleTab) -> None:
        self._workspace = workspace
        self._next_drop: Role = "attacker"

    def take(self, role: Role, roster: Roster, path: Path | None = None) -> None:
        document = self._workspace.document
        # The stand-ins of a quick battle do not hold a roster to their game.
        leading = not (document.path or document.undo_stack.count() or document.modified)
        change = partial(sides.with_roster, role=role, roster=roster, path=path, leading=leading)
        self._workspace.change(_("Take a roster"), change)
        self._next_drop = enemy_of(role)

    def choose_file(self, role: Role) -> None:
        types = {_("Rosters"): ".yaml .yml"}
        if path := dialogs.choose_file(self._workspace, _("Choose a Roster"), types):
            self._take_file(role, path)

    def drop_on(self, role: Role, paths: Sequence[Path]) -> None:
        """Gives dropped rosters to this side and the other in turn. Other files open in tabs."""
        self._next_drop = role
        for path in paths:
            if not self.take_dropped(path):
                self._workspace.host.open_path(path)

    def take_dropped(self, path: Path) -> bool:
        if source := _roster_in(path):
            self._take_file(self._next_drop, path, source)
        return source is not None

    def _take_file(self, role: Role, path: Path, source: Source | None = None) -> None:
        try:
            self.take(role, load_roster(source or read_source(path)), path)
        except Refusal as refusal:
            headline = _("“{name}” cannot be opened.").format(name=path.name)
            dialogs.tell(self._workspace, headline, str(refusal))


def _roster_in(path: Path) -> Source | None:
    if path.suffix.lower() not in (".yaml", ".yml"):
        return None
    try:
        source = read_source(path)
    except Refusal:
        return None
    return source if source.format.name == ROSTER_FORMAT.name else None
