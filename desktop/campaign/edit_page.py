"""The page on which the game master edits the map of a running campaign."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QToolBar, QWidget

from desktop.atlas.editor.editor import MapEditor
from desktop.campaign.menu_commands import BACK_TO_PLAY
from desktop.campaign.troop_question import with_edited_map
from desktop.shell.workspace import Workspace
from desktop.widgets.basic import Banner, button, column
from rulesets.campaign.campaign import Campaign
from rulesets.language import _


class EditPage(QWidget):
    def __init__(
        self, workspace: Workspace[Campaign], bar: QToolBar, leave: Callable[[], object]
    ) -> None:
        super().__init__()
        write = partial(with_edited_map, workspace)
        self.editor = MapEditor(workspace, lambda campaign: campaign.map, write, own_game=False)
        self.editor.fill_bar(bar)
        self._leave = workspace.offer(BACK_TO_PLAY, leave)
        back = button(_(BACK_TO_PLAY.title), leave)
        back.setProperty("role", "primary")
        banner = Banner(back)
        advice = _("Troops stay on a province that you split or merge. A new owner joins the game.")
        banner.announce(advice)
        self.setLayout(column(banner, self.editor.widget))
        self.setFocusProxy(self.editor.canvas)

    def show_tools(self, shown: bool) -> None:
        """Shows or hides the panes and commands that stand around the page."""
        self.editor.set_shown(False)  # a restored layout may have shown some
        if shown:
            self.editor.set_shown(True)
        self._leave.setVisible(shown)
