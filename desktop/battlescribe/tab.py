"""What the commands and banners of a BattleScribe roster may know of its workspace."""

from collections.abc import Sequence

from PySide6.QtCore import Signal

from desktop.shell.workspace import Workspace
from rulesets.battlescribe.data.game import Game
from rulesets.battlescribe.evaluation.evaluation import Evaluation
from rulesets.battlescribe.evaluation.nodes import Node
from rulesets.battlescribe.roster.model import Roster


class RosterTab(Workspace[Roster]):
    """A roster with its game, its evaluation and its selection, and without any pane."""

    #: `game` and `evaluation` are current again.
    evaluated = Signal()

    #: None while the game is not added or cannot be read. The roster is then shown as stored.
    game: Game | None = None
    evaluation: Evaluation
    #: The ids of the selected forces and selections.
    selected: Sequence[str] = ()

    @property
    def node(self) -> Node | None:
        """The selected force or selection, if it is just one."""
        return self.evaluation.nodes.get(self.selected[0]) if len(self.selected) == 1 else None
