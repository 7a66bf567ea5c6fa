"""The workspace for a BattleScribe roster: puts the panes together and keeps them in step."""

from desktop.battlescribe.open_games import game_for
from desktop.battlescribe.tab import RosterTab
from desktop.shell.documents.document import Document
from desktop.shell.workspace import Host
from rulesets.battlescribe.evaluation.evaluation import evaluate
from rulesets.battlescribe.roster.model import Roster


class RosterWorkspace(RosterTab):
    def __init__(self, document: Document[Roster], host: Host) -> None:
        super().__init__(document, host)
        self.game = game_for(document.value)
        self.evaluation = evaluate(self.game, document.value)


WORKSPACE = RosterWorkspace
