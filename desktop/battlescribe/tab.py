"""What the commands and banners of a BattleScribe roster may know of its workspace."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

from PySide6.QtCore import Signal

from desktop.shell.workspace import Workspace
from rulesets.battlescribe.data.game import Game
from rulesets.battlescribe.evaluation.evaluation import Evaluation
from rulesets.battlescribe.evaluation.nodes import ForceNode, Node
from rulesets.battlescribe.roster.model import Roster

Change = Callable[[Game, Roster], Roster]


class RosterTab(Workspace[Roster]):
    """A roster with its game, its evaluation and its selection, and without any pane."""

    #: `game` and `evaluation` are current again.
    evaluated = Signal()

    #: None while the game is not added or cannot be read. The roster is then shown as stored.
    game: Game | None = None
    evaluation: Evaluation
    #: The ids of the selected forces and selections.
    selected: Sequence[str] = ()
    #: The force that the catalogue adds to: the one in which something was last selected.
    force: ForceNode | None = None

    def edit(self, label: str, change: Change, merge: Hashable = None) -> bool:
        """Makes an edit that needs the game. Without the game, nothing happens."""
        return self.game is not None and self.document.edit(
            label, partial(change, self.game), merge
        )

    @property
    def node(self) -> Node | None:
        """The selected force or selection, if it is just one."""
        return self.evaluation.nodes.get(self.selected[0]) if len(self.selected) == 1 else None
