"""The choice of a new campaign's map: a random one, an open one, or a file."""

from collections.abc import Callable

from PySide6.QtCore import Signal

from desktop.atlas.editor.generating import GenerateDialog
from desktop.atlas.kind import KIND as MAP
from desktop.campaign.kind import KIND as CAMPAIGN
from desktop.shell.documents import filing
from desktop.shell.workspace import Host
from desktop.widgets import dialogs
from desktop.widgets.forms import Choice
from rulesets.army.model.ruleset_choice import RulesetChoice
from rulesets.atlas.model.map import Map
from rulesets.games.library import carried
from rulesets.language import _

_FILE, _GENERATOR = object(), object()


class MapChoice(Choice):
    """Where a campaign's map comes from. `map` is `None` while a random one is wanted."""

    chosen = Signal()

    def __init__(self, host: Host, game: Callable[[], RulesetChoice | None]) -> None:
        super().__init__(_("Map"))
        self._host, self._game = host, game
        self._maps: list[Map] = []
        self._titles: dict[object, str] = {None: _("A random map")}
        self._at: int | None = None
        for workspace in host.workspaces():
            document = workspace.document
            if document.kind is MAP and document.value.provinces:
                self._add(document.value, workspace.tab_title)
                if workspace.isVisible():
                    self._at = len(self._maps) - 1
        self._list()
        self.activated.connect(self._choose)

    @property
    def map(self) -> Map | None:
        return None if self._at is None else self._maps[self._at]

    def _add(self, map: Map, title: str) -> None:
        self._titles[len(self._maps)] = title
        self._maps.append(map)

    def _list(self) -> None:
        self.offer({**self._titles, _GENERATOR: _("Generate…"), _FILE: _("From a File…")})
        self.show_value(self._at)

    def _choose(self) -> None:
        before, wish = self._at, self.value
        if wish not in (_FILE, _GENERATOR):
            self._at = wish
        elif map := self._read() if wish is _FILE else self._generate():
            self._add(map, map.name or _("Untitled"))
            self._at = len(self._maps) - 1
        self._list()
        if self._at != before:
            self.chosen.emit()

    def _generate(self) -> Map | None:
        game = self._game()
        dialog = GenerateDialog(self._host, _("Generate a Map"), game and carried(game))
        return dialog.map if dialogs.run(dialog) else None

    def _read(self) -> Map | None:
        endings = " ".join((MAP.suffix, CAMPAIGN.suffix, *MAP.imports))
        path = dialogs.choose_file(self, _("Choose a Map"), {_("Maps"): endings})
        if path is None:
            return None
        if path.suffix.lower() in MAP.imports:
            from desktop.atlas.exchange.import_dialog import MapImportDialog

            dialog = MapImportDialog(self._host, path)
            return dialog.outcome.map if dialogs.run(dialog) and dialog.outcome else None
        if (document := filing.open_document(self, path)) is None:
            return None
        map = document.value.map if document.kind is CAMPAIGN else document.value
        if isinstance(map, Map):
            return map
        dialogs.tell(self, _("“{name}” holds no map.").format(name=path.name))
        return None
