"""Game, map and players on one page, with the starting lands shown as they change."""

import random
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit

from desktop.atlas.canvas.tool import Pointer, Tool
from desktop.atlas.canvas.widget import MapCanvas
from desktop.campaign.founding.map_choice import MapChoice
from desktop.campaign.founding.players_pane import PlayersPane
from desktop.campaign.panes.cards import text
from desktop.campaign.panes.fields import Fields
from desktop.painter.style import USUAL_LAYERS, Style
from desktop.shell.jobs import LiveTask, wait_for
from desktop.shell.ruleset_chooser import OptionalRulesetChooser, RulesetChooser
from desktop.shell.workspace import Host
from desktop.widgets import basic, dialogs
from desktop.widgets.forms import FormLayout, spin_box
from rulesets.atlas.generation.recipe import Recipe
from rulesets.atlas.generation.world import generate
from rulesets.atlas.model.map import Map
from rulesets.campaign import starting_players
from rulesets.campaign.campaign import Campaign
from rulesets.campaign.founding import found
from rulesets.campaign.model.rulebook import Rulebook, fields_armies, has_campaigns, rulebook_for
from rulesets.campaign.orders.ending import usual_victory, victory_inputs
from rulesets.campaign.parts.fog import Fog
from rulesets.campaign.parts.setup import Founding
from rulesets.games import library
from rulesets.language import _
from rulesets.problems import Refusal
from rulesets.progress import Cancelled


class _Picker(Tool):
    cursor = Qt.CursorShape.PointingHandCursor

    def __init__(self, picked: Callable[[Pointer], None]) -> None:
        self._picked = picked

    def click(self, pointer: Pointer) -> None:
        self._picked(pointer)


class FoundingDialog(QDialog):
    """Asks for a new campaign's game, map and players. Once accepted, `campaign` is the result."""

    campaign: Campaign

    def __init__(self, host: Host, *, solo: bool = False) -> None:
        super().__init__(host.widget)
        self.setWindowTitle(_("Solo Campaign") if solo else _("New Campaign"))
        self._map = Map()
        #: Whether the lands are as the program dealt them, so that dealing again loses nothing.
        self._is_dealt = True
        self._name = QLineEdit()
        self._game = RulesetChooser(host, partial(has_campaigns, library=library))
        self._armies = OptionalRulesetChooser(
            host, partial(fields_armies, library=library), _("The game's own units")
        )
        self._armies.offer_built_in()
        self._book = self._chosen_book()
        self._source = MapChoice(host, lambda: self._game.choice)
        self._another = basic.button(_("Another Map"), self._take_map, "dice-5-outline")
        self._size = basic.named(spin_box(1, 1, 999), _("Provinces to deal to each"))
        self._size.setKeyboardTracking(False)
        self._size_title, self._settings, self._status = basic.label(), basic.column(), text("")
        self.players = PlayersPane(self._book)
        self.players.show_founders(starting_players.usual_founders(solo=solo))
        self.players.is_filled_in = solo
        self.preview = MapCanvas(self._map, Style(layers=USUAL_LAYERS - {"legend", "scale"}))
        self.preview.setAccessibleName(_("Starting lands"))
        self.preview.set_tool(_Picker(self._pick))
        self._buttons = dialogs.buttons(self, _("Begin the Campaign"))
        self._task = LiveTask(self, self._use_map, self._complain)
        self._lay_out()
        self.preview.escaped.connect(self.close)
        self._game.chosen.connect(self._change_game)
        self._armies.chosen.connect(self._change_armies)
        self._source.chosen.connect(self._take_map)
        self._size.valueChanged.connect(self._deal)
        self.players.recounted.connect(self._recount)
        self.players.recoloured.connect(self._paint)
        self._change_game()

    def _lay_out(self) -> None:
        self._form = form = FormLayout()
        form.setRowWrapPolicy(FormLayout.RowWrapPolicy.WrapAllRows)
        form.add(_("Name"), self._name)
        form.add(_("Game"), self._game)
        form.add(_("Armies"), self._armies, _("With another game's armies, each is a roster."))
        form.add(_("Map"), self._source)
        settings = basic.scrolling(basic.holding(basic.column(self._settings, None)))
        heading = basic.heading(_("Campaign"), 1.1)
        left = basic.holding(basic.column(heading, form, self._another, settings, grow=3))
        left.setFixedWidth(max(290, form.sizeHint().width()))
        self.players.setFixedWidth(270)
        deal = basic.button(_("Deal Again"), self._deal, "cards-playing-outline")
        dealing = basic.row(self._size_title, self._size, deal, None)
        middle = basic.column(self.preview, dealing, self._status, grow=0)
        parts = basic.row(left, middle, self.players, spacing=12)
        self.setLayout(basic.column(parts, self._buttons, margin=12))
        self.resize(1200, 630)

    def _chosen_book(self) -> Rulebook:
        game = self._game.choice
        book = rulebook_for(game, None, library)
        return rulebook_for(game, self._armies.choice, library) if book.game.takes_rosters else book

    def _change_armies(self) -> None:
        self._book = self._chosen_book()

    def _change_game(self) -> None:
        self._book = self._chosen_book()
        game = self._book.game
        self._form.setRowVisible(self._armies, game.takes_rosters)
        basic.clear(self._settings)
        founding, ruleset = self._book.part(Founding), self._book.ruleset
        inputs = [*founding.campaign_inputs(self._book), *founding.rule_inputs(ruleset)]
        self._fields = Fields(inputs, {}, Map())
        self._settings.addWidget(text(str(ruleset.text), "muted"))
        self._victory = Fields(victory_inputs(usual_victory(ruleset)), {}, Map())
        victory, rules = basic.heading(_("Victory"), 1.1), basic.heading(_("Rules"), 1.1)
        for part in (victory, self._victory, rules, self._fields):
            self._settings.addWidget(part)
        self._size.blockSignals(True)
        self._size.setValue(game.starting_lands)
        self._size.blockSignals(False)
        self._size.setEnabled(not game.starting_lands_fixed)
        self._size_title.setText(
            _("Provinces for each player, by the rules")
            if game.starting_lands_fixed
            else self._size.accessibleName()
        )
        self.players.use_book(self._book)
        self._take_map()

    def _take_map(self) -> None:
        self._another.setEnabled(self._source.map is None)
        if self._source.map is not None:
            self._task.cancel()
            self._use_map(self._source.map)
            return
        provinces = starting_players.random_map_size(self._lands_to_deal)
        book, recipe = self._book, Recipe(provinces=provinces, seed=random.getrandbits(30))
        self._say(_("Generating…"))
        self._buttons.button(QDialogButtonBox.StandardButton.Ok).setEnabled(False)
        self._task.start(lambda progress: generate(recipe, book.ruleset, book.choice, progress))

    def _use_map(self, map: Map) -> None:
        is_new, self._map = map is not self._map, map
        self._name.setPlaceholderText(self._usual_name)
        self._buttons.button(QDialogButtonBox.StandardButton.Ok).setEnabled(True)
        realms = starting_players.owners_of(map)[: starting_players.MOST_ADOPTED] if is_new else []
        if self.players.is_filled_in:
            realms = starting_players.settled_in(self.players.founders, realms)
        self._is_dealt = not realms if is_new else self._is_dealt
        founders = realms or self.players.founders
        self.preview.show_other_map(starting_players.painted(map, []), blank=False)
        self.preview.fit()
        if self._is_dealt:
            self._deal()
        else:
            founders = starting_players.homes_for(self._book, founders, random.getrandbits(30))
            kept = [replace(each, lands=each.lands[: self._most_lands]) for each in founders]
            self.players.show_founders(kept)
            self._paint()

    @property
    def _usual_name(self) -> str:
        return starting_players.usual_name(self._map)

    @property
    def _lands_to_deal(self) -> int:
        return len(self.players.founders) * self._size.value()

    @property
    def _most_lands(self) -> int | None:
        game = self._book.game
        return game.starting_lands if game.starting_lands_fixed else None

    def _deal(self) -> None:
        founders, map, size = self.players.founders, self._map, self._size.value()
        self._is_dealt, refused = True, ""
        try:
            founders = wait_for(
                self,
                _("Dealing the lands…"),
                lambda _progress: starting_players.dealt(
                    founders, map, size, random.getrandbits(30)
                ),
                cancellable=False,
            )
        except Refusal as refusal:
            founders, refused = [replace(each, lands=()) for each in founders], str(refusal)
        self.players.show_founders(founders)
        self._paint()
        if refused:
            self._complain(refused)

    def _recount(self) -> None:
        if not self._is_dealt:
            self._paint()
        elif self._source.map is None and starting_players.crowds(self._map, self._lands_to_deal):
            self._take_map()
        else:
            self._deal()

    def _pick(self, pointer: Pointer) -> None:
        province, players = self._map.province_at(pointer.at), self.players
        if province and province.kind == "land":
            self._is_dealt = False
            players.show_founders(
                starting_players.toggled(
                    players.founders, players.chosen, province.id, self._most_lands
                )
            )
            self._paint()

    def _paint(self) -> None:
        hides = self.players.is_solo and self._book.part(Fog).hides_homes
        shown = [each for each in self.players.founders if not (hides and each.level)]
        self.preview.show_map(starting_players.painted(self._map, shown))
        self._say(_("Click a province to give it to the chosen player, or to take it back."))

    def _say(self, words: str, role: str = "muted") -> None:
        basic.show_text(self._status, words, role)

    def _complain(self, cause: str) -> None:
        self._say(cause, "bad")

    def accept(self) -> None:
        name = self._name.text().strip() or self._usual_name
        values = self._fields.values | self._victory.values
        parts = self._book, self._map, self.players.founders, values
        try:
            self.campaign = wait_for(self, _("Mustering…"), lambda _progress: found(name, *parts))
        except Refusal as refusal:
            self._complain(str(refusal))
        except Cancelled:
            pass
        else:
            self.campaign = self.campaign.but(solo=self.players.is_solo)
            super().accept()

    def done(self, result: int) -> None:
        self._task.cancel()
        super().done(result)
