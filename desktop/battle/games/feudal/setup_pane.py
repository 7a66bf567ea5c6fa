"""The scenario, whether there is a field on the screen, and the pieces of terrain."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QMenu, QWidget

from desktop.battle.games.feudal.pointing import remove_piece
from desktop.battle.games.feudal.selection import Selection
from desktop.battle.games.feudal.words import describe_goal, describe_objective
from desktop.battle.sides.side_tools import menu_of, tool
from desktop.battle.tab import BattleTab
from desktop.painter.field.staging import describe_pay
from desktop.widgets.basic import clear, column, holding, label, literal, row, tooltip
from desktop.widgets.forms import Choice
from desktop.widgets.inputs import InputGrid
from rulesets.battle.state import ROLES
from rulesets.battle.wording import side_names
from rulesets.dice.seeded import new_seed
from rulesets.games.feudal.field.actions import AddPiece, GenerateTerrain, Hold
from rulesets.games.feudal.field.geometry import Piece
from rulesets.games.feudal.field.state import Field
from rulesets.language import _, format_number


class SetupPane(QWidget):
    #: A piece of terrain is chosen, and can be moved on the field.
    piece_chosen = Signal()

    def __init__(self, workspace: BattleTab, selection: Selection) -> None:
        super().__init__()
        self._workspace, self._selection = workspace, selection
        self.settings, self.goal = InputGrid(across=2, titles_above=False), label(wrap=True)
        self.settings.edited.connect(partial(workspace.change_setting, None))
        terrain = tool(_("Terrain"), "forest", _("Add, generate or choose woods and swamps."))
        self.terrain_menu = menu_of(terrain, self._fill_terrain)
        self._remove = tool(_("Remove"), "delete-outline", _("Remove the chosen terrain."))
        self._remove.clicked.connect(lambda: remove_piece(selection))
        self._tools = holding(row(terrain, self._remove, None, spacing=0))
        self._holders = row()
        self.holders: list[Choice] = []
        parts = self.settings, self._tools, self._holders, self.goal, None
        self.setLayout(column(*parts, margin=4, spacing=3))
        selection.changed.connect(self._show)

    def _show(self) -> None:
        field, engagement = self._selection.field, self._workspace.engagement
        if field is None or engagement is None:
            return
        settings = engagement.game.settings(engagement.ruleset)
        shown = [each for each in settings if each.key in ("scenario", "real_table")]
        self.settings.ask(shown, engagement.settings)
        self.settings.setVisible(field.phase == "deployment")
        self._tools.setVisible(field.phase == "deployment" and field.has_positions)
        self._remove.setEnabled(self._selection.piece is not None)
        self.goal.setText(describe_goal(field))
        self._show_holders(field)

    def _show_holders(self, field: Field) -> None:
        """At a real table, a choice for who holds each objective."""
        titles = [
            f"{_('Objective {number}').format(number=at + 1)} ({describe_pay(each.worth)})"
            for at, each in enumerate(() if field.has_positions else field.plan.objectives)
        ]
        if titles != [each.accessibleName() for each in self.holders]:
            clear(self._holders)
            self.holders = [Choice(title) for title in titles]
            for at, choice in enumerate(self.holders):
                self._holders.addLayout(column(label(titles[at], "muted"), choice, spacing=0))
                choice.activated.connect(partial(self._hold, at))
        names = side_names(self._workspace.engagement) if self._workspace.engagement else {}
        for at, choice in enumerate(self.holders):
            choice.setToolTip(tooltip(*describe_objective(field, at)))
            with QSignalBlocker(choice):
                choice.offer({None: _("Held by nobody"), **{role: names[role] for role in ROLES}})
                choice.prefer(field.holders.get(at))

    def _hold(self, at: int, _index: int) -> None:
        self._selection.ordered.emit(_("Hold ground"), (Hold(at, self.holders[at].value),))

    def _fill_terrain(self, menu: QMenu) -> None:
        if (field := self._selection.field) is None:
            return
        for key, terrain in field.rules.terrain.items():
            if key != field.ground:
                title = _("Add: {terrain}").format(terrain=str(terrain.name) or key)
                menu.addAction(literal(title), partial(self._add, field, key))
        menu.addAction(_("Generate Anew"), self._generate)
        menu.addSeparator()
        for at in range(len(field.pieces)):
            name = field.terrain_in(at).name
            title = _("{terrain} {number}").format(terrain=name, number=format_number(at + 1))
            menu.addAction(literal(title), partial(self._choose, at))

    def _add(self, field: Field, terrain: str) -> None:
        piece = Piece(terrain, field.plan.width / 2, field.plan.depth / 2)
        self._selection.ordered.emit(_("Change the terrain"), (AddPiece(piece),))
        self.piece_chosen.emit()

    def _generate(self) -> None:
        self._selection.choose(None)
        self._selection.ordered.emit(_("Change the terrain"), (GenerateTerrain(new_seed()),))

    def _choose(self, at: int) -> None:
        self._selection.choose_piece(at)
        self.piece_chosen.emit()
