"""What the commands and banners of an army may know of its workspace."""

from PySide6.QtCore import Signal

from desktop.shell.workspace import Workspace
from rulesets.army.checking.review import Review
from rulesets.army.model.roster import Roster, Squad
from rulesets.army.model.ruleset import Ruleset

NO_RULESET = Ruleset(id="missing")


class ArmyTab(Workspace[Roster]):
    """A roster with its ruleset, its review and its selection, and without any pane."""

    #: `ruleset` and `review` are current again.
    reviewed = Signal()

    ruleset = NO_RULESET
    review: Review
    #: The positions of the selected squads.
    selected: list[int]

    @property
    def has_ruleset(self) -> bool:
        return self.ruleset is not NO_RULESET

    @property
    def squad(self) -> Squad | None:
        """The selected squad, if it is just one."""
        return self.document.value.squads[self.selected[0]] if len(self.selected) == 1 else None
