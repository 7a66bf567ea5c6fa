"""Puts the canvas, the tools and the panes into a workspace whose document holds a map."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QDockWidget, QMenu, QSizePolicy, QToolBar, QWidget

from desktop.atlas.canvas.overview import Overview
from desktop.atlas.canvas.tool import Pointer
from desktop.atlas.editing.state import EditorState
from desktop.atlas.editor.finding import Finder
from desktop.atlas.editor.map_commands import MapCommands
from desktop.atlas.editor.marks import Marks
from desktop.atlas.editor.toolbox import Toolbox
from desktop.atlas.panes.inspector import Inspector
from desktop.atlas.panes.layers import LayersPane
from desktop.atlas.panes.owners import OwnersPane
from desktop.atlas.panes.province_table import ProvinceTablePane
from desktop.atlas.panes.themes import ThemePane
from desktop.atlas.tools.brush import BrushTool
from desktop.atlas.tools.selecting import SelectTool
from desktop.painter.layers.ways import heart
from desktop.shell import commands
from desktop.shell.commands import Command
from desktop.shell.jobs import LiveTask
from desktop.shell.workspace import Workspace
from desktop.widgets.basic import column, holding, label, row, scrolling
from desktop.widgets.forms import Choice
from desktop.widgets.problems_pane import ProblemsPane
from desktop.widgets.timers import delayed
from rulesets.atlas.editing.facts import Note
from rulesets.atlas.model.map import Map, Route
from rulesets.atlas.problems import map_problems
from rulesets.language import N_, _, pgettext
from rulesets.problems import Fix

NEXT_VIEW = Command(
    "next_view",
    N_("Next Colouring"),
    "C",
    "palette-outline",
    N_("Colour the map by owners, by terrain or by a field of the game."),
    menu="view",
    place=10,
)
THEME = Command(
    "map_theme",
    N_("Map Theme…"),
    "Shift+T",
    "palette-swatch-outline",
    N_("Choose or change how the map looks: its colours, lines, lettering and symbols."),
    place=24,
)
SORT = Command(
    "sort_provinces",
    N_("Sort Provinces by This Column"),
    icon="sort",
    hint=N_("By the column of the table's current cell. Again reverses the order."),
    menu="view",
    place=11,
)

Area = Qt.DockWidgetArea


_PAUSE_MS = 300


class Checker(QObject):
    """Checks the map after each edit, and keeps the pane of its problems up to date."""

    def __init__(self, editing: EditorState) -> None:
        super().__init__(editing)
        self._editing = editing
        self.pane = ProblemsPane(
            locate=_("Show it on the map"),
            fine=_("✓ No problems. Every province has its own name and can be reached."),
            unchecked=_("Once there are provinces, their names and their ways are checked here."),
            stacked=True,
        )
        self.pane.located.connect(self._jump)
        self.pane.fix_chosen.connect(self._apply)
        self._task = LiveTask(self, self.pane.follow)
        self._pause = delayed(self, self._check)
        editing.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        self._task.cancel()
        self._pause.start(_PAUSE_MS)

    def _check(self) -> None:
        if self._editing.canvas.pictures.is_painting:
            self._pause.start(_PAUSE_MS)  # the picture comes first
            return
        map = self._editing.map
        self._task.start(lambda _progress: map_problems(map) if map.provinces else None)

    def _apply(self, fix: Fix[Map]) -> None:
        if self._editing.work(fix.label, fix.apply):
            self._pause.start(0)

    def _jump(self, where: Sequence[int]) -> None:
        ids = [id for id in where if id in self._editing.map.provinces]
        self._editing.selection.choose(ids)
        self._editing.canvas.reveal(ids)


class MapEditor(QObject):
    """The canvas, tools and panes that edit a map within a workspace.

    `read` finds the map in the document's value, and `write` puts a new one in its place. Without
    `own_game`, the game is fixed and the map cannot be replaced.
    """

    def __init__(
        self,
        workspace: Workspace[Any],
        read: Callable[[Any], Map],
        write: Callable[[Any, Map], Any],
        *,
        own_game: bool = True,
    ) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._actions: list[QAction] = []
        self._panes: list[QDockWidget] = []
        self.editing = editing = EditorState(workspace, read, write)
        self.canvas = editing.canvas
        self.commands = MapCommands(editing, self._offer, own_game)
        self.toolbox = Toolbox(editing, self._offer)
        self.table = ProvinceTablePane(editing)
        self._finder = Finder(editing)
        self._views = Choice(_("Colour by"))
        self._views.activated.connect(lambda: editing.restyle(view=self._views.value))
        self.zoom_actions = self.canvas.offer_zoom(self._offer)
        self._delete = self._offer(commands.DELETE, self._delete_chosen)
        self._rename = self._offer(commands.RENAME, self._begin_naming)
        self._offer(commands.COPY, self.table.copy, lambda: bool(editing.selection.provinces))
        self._offer(commands.PASTE, self.table.paste)
        self._offer(commands.SELECT_ALL, lambda: editing.selection.choose(editing.map.provinces))
        self._offer(commands.FIND, self._finder.begin)
        self._offer(NEXT_VIEW, self._next_view)
        self.themes = ThemePane(editing)
        self._offer(THEME, self._show_themes)
        self._offer(SORT, self.table.sort_by_current_column)
        self._inspector = Inspector(
            editing,
            self.commands.for_map,
            [*self.commands.for_provinces, self._delete],
            self._delete,
            own_game,
        )
        self.widget = self._centre()
        self._add_panes()
        Marks(editing)
        self.canvas.describe = self._describe
        self.canvas.menu_wanted.connect(self._show_menu)
        editing.selection.changed.connect(workspace.update_actions)
        editing.selection.changed.connect(self._aim_at_selection)
        editing.naming_wanted.connect(self._begin_naming)
        editing.style_changed.connect(self._show_views)
        self._show_views()
        workspace.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Leads back to the map on an Escape that no pane had a use for."""
        if (
            isinstance(event, QKeyEvent)
            and (event.type(), event.key()) == (QEvent.Type.KeyPress, Qt.Key.Key_Escape)
            and self.canvas.isVisible()
        ):
            self.canvas.setFocus()
            return True
        return False

    def fill_bar(self, bar: QToolBar) -> None:
        """Gives a main bar the zoom, after Redo, and the colours and the search, at its end."""
        first_gap = next(action for action in bar.actions() if action.isSeparator())
        bar.insertActions(first_gap, [it for it in self.zoom_actions if it not in bar.actions()])
        self._finder.field.setMaximumWidth(170)
        ending = holding(row(None, label(_("Colour by")), self._views, self._finder.field))
        ending.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self._actions.append(bar.addWidget(ending))

    def set_shown(self, shown: bool) -> None:
        """Shows or hides the panes and commands, for a workspace that edits only at times."""
        self.canvas.interrupt()
        self.toolbox.bar.setVisible(shown)
        for action in self._actions:
            action.setVisible(shown)
        for pane in reversed(self._panes):
            self._workspace.let_pane_apply(pane, shown)

    def _offer(
        self, command: Command, run: Callable[[], object], when: Callable[[], bool] | None = None
    ) -> QAction:
        self._actions.append(self._workspace.offer(command, run, when))
        return self._actions[-1]

    def _centre(self) -> QWidget:
        above = row(self.toolbox.options, None)
        above.setContentsMargins(2, 2, 4, 2)
        below = row(
            self.toolbox.hint, label(_("No mouse? Use the arrow keys."), "muted"), margin=2, grow=0
        )
        return holding(column(above, self.canvas, below, spacing=0, grow=1))

    def _add_panes(self) -> None:
        workspace, editing = self._workspace, self.editing
        workspace.addToolBar(Qt.ToolBarArea.LeftToolBarArea, self.toolbox.bar)
        workspace.setCorner(Qt.Corner.BottomRightCorner, Area.RightDockWidgetArea)
        owners = OwnersPane(editing)
        owners.painting_wanted.connect(self._paint_for)
        right = partial(workspace.add_pane, area=Area.RightDockWidgetArea, size=(275, 480))
        below = partial(workspace.add_pane, area=Area.BottomDockWidgetArea)
        self._panes = [
            right("map_inspector", _("Inspector"), scrolling(self._inspector)),
            right("map_overview", _("Overview"), Overview(self.canvas), size=(275, 95)),
            right("map_owners", _("Owners"), owners),
            right("map_layers", _("Layers"), scrolling(LayersPane(editing))),
            right("map_theme", pgettext("map", "Theme"), scrolling(self.themes)),
            below("map_provinces", _("Provinces"), self.table, size=(700, 100)),
            below("map_problems", _("Problems"), scrolling(Checker(editing).pane), size=(260, 100)),
        ]
        workspace.stack_panes(self._panes[0], *self._panes[2:5])
        self._panes[4].visibilityChanged.connect(self._reveal_themes)

    def _reveal_themes(self, is_in_front: bool) -> None:
        if is_in_front:
            self.themes.reveal()

    def _show_views(self) -> None:
        self._views.offer(self.editing.style.views)
        self._views.show_value(self.editing.style.view)

    def _next_view(self) -> None:
        views = list(self.editing.style.views)
        self.editing.restyle(view=views[(views.index(self.editing.style.view) + 1) % len(views)])

    def _paint_for(self, owner: int) -> None:
        self.toolbox.tool(BrushTool).take_owner(owner)
        self.toolbox.take(BrushTool)

    def _aim_at_selection(self) -> None:
        """Moves the crosshair to the selection, so that the keys go on from there."""
        ids, feature = self.editing.selection.provinces, self.editing.selection.feature
        if len(ids) == 1:
            self.canvas.rest_crosshair_at(heart(self.editing.map.provinces[ids[0]].shape))
        elif feature:
            at = feature.points[0] if isinstance(feature, Route) else feature.at
            self.canvas.rest_crosshair_at(at)

    def _begin_naming(self) -> None:
        self._panes[0].show()
        self._panes[0].raise_()
        self._inspector.begin_naming()

    def _show_themes(self) -> None:
        self._panes[4].show()
        self._panes[4].raise_()
        self.themes.choice.setFocus()

    def _delete_chosen(self) -> None:
        if self.table.hasFocus() and self.table.has_part_selected:
            self.table.clear_cells()
        elif self.canvas.hasFocus() and self.canvas.tool.key(Qt.Key.Key_Delete):
            self.canvas.update()
        else:
            self.commands.delete()

    def _describe(self, pointer: Pointer) -> list[str]:
        map = self.editing.map
        if not (province := map.province_at(pointer.at)):
            return []
        lines = [province.title]
        for fact in self.editing.facts[2:]:
            text = fact.text(map, fact.value(province)) if fact.applies(province) else ""
            if text not in ("", "0") and not isinstance(fact, Note):
                lines.append(_("{fact}: {value}").format(fact=fact.title, value=text))
        return [*lines, province.note[:300]]

    def _show_menu(self, pointer: Pointer) -> None:
        if self.canvas.interrupt():
            return
        self.canvas.tool.hover(None)  # the menu's Delete means the selection, not a point
        select = self.toolbox.tool(SelectTool)
        if select.province_under(pointer) not in self.editing.selection.provinces:
            select.click(pointer)
        menu = QMenu(self.canvas)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if self.editing.selection.provinces:
            menu.addActions(self.commands.for_provinces)
        menu.addActions(
            [self._rename, self._delete] if self.editing.selection else self.zoom_actions
        )
        menu.popup(self.canvas.mapToGlobal(pointer.pixel.toPoint()))
