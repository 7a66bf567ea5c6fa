"""The workspace for a BattleScribe roster: puts the panes together and keeps them in step."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt

from desktop.battlescribe.games import dialog as games_dialog
from desktop.battlescribe.labels import unit_of
from desktop.battlescribe.panes.catalogue_pane import CataloguePane
from desktop.battlescribe.panes.options_pane import OptionsPane
from desktop.battlescribe.panes.unit_card import UnitCard
from desktop.battlescribe.panes.verdict_pane import VerdictPane
from desktop.battlescribe.panes.what_fits_pane import WhatFitsPane
from desktop.battlescribe.roster.game_link import GameLink
from desktop.battlescribe.roster.header import Header
from desktop.battlescribe.roster.roster_tree import RosterTree
from desktop.battlescribe.roster.tree_commands import ADD_FORCE, TreeCommands, models_of
from desktop.battlescribe.roster.update_banner import UpdateBanner
from desktop.battlescribe.sheet_commands import ListSharing
from desktop.battlescribe.tab import RosterTab
from desktop.sheets.sharing.commands import SHARE
from desktop.shell import commands
from desktop.shell.commands import Command
from desktop.shell.documents.document import Document
from desktop.shell.workspace import Host
from desktop.widgets.basic import Banner, button, column, holding, scrolling
from desktop.widgets.squads.notes_pane import NotesPane
from desktop.widgets.timers import delayed
from rulesets.battlescribe.advice.review import review
from rulesets.battlescribe.advice.what_fits import Offer
from rulesets.battlescribe.editing import labels
from rulesets.battlescribe.evaluation.nodes import ForceNode, SelectionNode
from rulesets.battlescribe.evaluation.options import Option
from rulesets.battlescribe.roster.model import Roster
from rulesets.language import N_, _
from rulesets.problems import Fix, Refusal

WHAT_FITS = Command(
    "what_fits",
    N_("What Fits?"),
    "Ctrl+L",
    "basket-plus-outline",
    N_("List the units and upgrades that the remaining points can buy."),
    place=20,
)
OPTIONS = Command("go_to_options", N_("Go to the Options"), "Ctrl+G", place=30)
SHOW_HIDDEN = Command(
    "show_hidden",
    N_("Show Hidden"),
    "Ctrl+K",
    "eye-outline",
    N_("List the units and options that the game hides here, each with the reason."),
    place=31,
)
#: The catalogue's prices and the search for fixes wait this long for a further edit.
PAUSE_MS = 120

Area = Qt.DockWidgetArea


class RosterWorkspace(RosterTab):
    def __init__(self, document: Document[Roster], host: Host) -> None:
        super().__init__(document, host)
        self._link = GameLink(self)
        self._link.follow_roster()
        self.header, self.tree, self.card = Header(), RosterTree(), UnitCard()
        self.catalogue, self.what_fits = CataloguePane(), WhatFitsPane()
        self.options, self.problems = OptionsPane(self), VerdictPane()
        self.notes = NotesPane(_("Notes on the unit or force"), _("Select one to write about it."))
        self.updates = UpdateBanner(self)
        self._retry = button(_("Try Again"), self._link.read_again)
        self._notice = Banner(self._retry, button(_("Games…"), partial(games_dialog.show, self)))
        self._pause = delayed(self, self._catch_up)
        self._commands = TreeCommands(self, self.tree)
        self._lay_out()
        self._offer_commands()
        self._connect_panes()
        self._follow()
        self._catch_up()
        if not document.undo_stack.count():  # after an edit, the stored prices are stale
            self.updates.compare_with(document.value)

    def _lay_out(self) -> None:
        centre = column(self._notice, self.updates, self.header, self.tree, spacing=0, grow=3)
        self.setCentralWidget(holding(centre))
        self.setCorner(Qt.Corner.BottomLeftCorner, Area.LeftDockWidgetArea)
        self.setCorner(Qt.Corner.BottomRightCorner, Area.RightDockWidgetArea)
        left = partial(self.add_pane, area=Area.LeftDockWidgetArea, size=(285, 600))
        below = partial(self.add_pane, area=Area.BottomDockWidgetArea, size=(590, 135))
        right = partial(self.add_pane, area=Area.RightDockWidgetArea)
        self._catalogue_pane = left("catalogue", _("Catalogue"), self.catalogue)
        self._what_fits_pane = left("what_fits", _("What Fits"), self.what_fits)
        self.stack_panes(self._catalogue_pane, self._what_fits_pane)
        problems = below("problems", _("Problems"), scrolling(self.problems))
        self.stack_panes(problems, below("notes", _("Notes"), self.notes))
        self._options_pane = right("options", _("Options"), self.options, size=(390, 320))
        right("card", _("Unit Card"), self.card, size=(390, 270))

    def settle(self) -> None:
        super().settle()
        self._what_fits_pane.visibilityChanged.connect(self.what_fits.reveal)
        self.what_fits.reveal(not self.what_fits.visibleRegion().isEmpty())
        root = self.evaluation.root
        self.tree.select((root.below(deep=False) or root.forces)[:1])
        is_begun = self.game is None or self.document.value.costs
        (self.tree if is_begun else self.catalogue.search).setFocus()

    def take_over(self, old: Any) -> None:
        self.updates.compare_with(old.updates.known)
        self._locate(old.selected)

    def _offer_commands(self) -> None:
        self.offer(commands.FIND, partial(self.catalogue.keys.begin_in, self._catalogue_pane))
        self.offer(OPTIONS, self._go_to_options)
        what_fits = partial(self.what_fits.keys.begin_in, self._what_fits_pane)
        self._show_hidden = self.offer(SHOW_HIDDEN, self._follow_hidden, self._has_game)
        self._show_hidden.setCheckable(True)
        advice = [self.offer(WHAT_FITS, what_fits, self._has_game), self._show_hidden]
        ListSharing(self).offer()
        edits = self.actions_for(ADD_FORCE, commands.DUPLICATE, commands.DELETE)
        share = self.actions_for(SHARE)
        self.add_main_bar(edits, advice, share, titled=[edits[0], *advice, *share])

    def _connect_panes(self) -> None:
        self.document.changed.connect(self._follow)
        self._link.changed.connect(self._follow_game)
        self.tree.itemSelectionChanged.connect(self._selection_changed)
        self.tree.clicked.connect(self._show_card)
        self.tree.opened.connect(self._go_to_options)
        self.tree.digit_typed.connect(self._type_models)
        self.tree.entry_dropped.connect(self._add_dropped)
        for left in (self.catalogue.keys.left, self.what_fits.keys.left, self.options.view.left):
            left.connect(self.tree.setFocus)
        self.header.renamed.connect(self._rename)
        self.header.limit_set.connect(self._set_limit)
        self.catalogue.wanted.connect(self._commands.add)
        self.catalogue.shown.connect(self._browse)
        self.options.previewed.connect(lambda node: self.card.follow(node or self.node))
        self.what_fits.wanted.connect(self._buy)
        self.notes.of_army.typed.connect(lambda text: self._write(self.document.value.id, text))
        self.notes.of_squad.typed.connect(lambda text: self._write(self.selected[0], text))
        self.problems.located.connect(self._locate)
        self.updates.located.connect(self._locate)
        self.problems.fix_chosen.connect(self._apply_fix)

    def _has_game(self) -> bool:
        return self.game is not None

    def _follow_game(self) -> None:
        self._follow()
        self._catch_up()
        self.updates.compare_with(self.updates.known or self.document.value)

    def _follow(self) -> None:
        self._link.follow_roster()
        roster, trouble = self.document.value, self._link.trouble
        try:
            found = review(self._link.game, roster)
        except Refusal as refusal:
            found, trouble = review(None, roster), str(refusal)
        self.evaluation, self.game = found.evaluation, found.evaluation.game
        kept = _("{cause} Your army is kept whole.").format(cause=trouble)
        self._notice.announce(kept if trouble else found.remark)
        self._retry.setVisible(bool(trouble))
        self.header.follow(self.evaluation, found.verdict)
        nodes = self.evaluation.nodes
        places = (place for problem in found.problems for place in problem.where)
        self.tree.follow(self.evaluation, [nodes[str(place)] for place in places])
        self.problems.follow_review(found)
        self.what_fits.follow(self.evaluation)
        self._follow_selection()
        self._pause.start(PAUSE_MS)
        self.evaluated.emit()

    def _catch_up(self) -> None:
        """Does the work that can wait for a pause."""
        self._pause.stop()
        self._follow_force()
        self.problems.look_for_fixes()

    def _follow_force(self) -> None:
        self.catalogue.follow(self.evaluation, self.force, self._show_hidden.isChecked())

    def _follow_hidden(self) -> None:
        self._follow_force()
        self._follow_selection()

    def _selection_changed(self) -> None:
        self.document.end_step()
        self._follow_selection()
        if self.node and isinstance(self.node.parent, SelectionNode):
            self.options.reveal(self.node)

    def _follow_selection(self) -> None:
        self.selected = self.tree.selected
        nodes, before = self.evaluation.nodes, self.force.id if self.force else ""
        place = nodes.get(self.selected[0] if self.selected else before)
        self.force = place.force if place else next(iter(self.evaluation.forces), None)
        if (self.force.id if self.force else "") != before:
            self._follow_force()
        node = self.node
        self.options.follow(node and unit_of(node), with_hidden=self._show_hidden.isChecked())
        notes = node.stored.custom_notes if isinstance(node, ForceNode | SelectionNode) else None
        self.notes.show_notes(self.document.value.custom_notes, notes, read_only=self.game is None)
        self._show_card()
        self.update_actions()

    def _show_card(self) -> None:
        self.card.follow(self.node)

    def _browse(self, option: Option) -> None:
        self.card.follow(self.catalogue.model.sample(option), self.catalogue.model.remark(option))

    def _go_to_options(self) -> None:
        self._options_pane.show()
        self._options_pane.raise_()
        self.options.begin()

    def _type_models(self, digit: str) -> None:
        if models := models_of(self.node):
            self._go_to_options()
            self.options.reveal(models.node)
            self.options.view.type_count(digit)

    def _add_dropped(self, entry_id: str) -> None:
        if option := self.catalogue.model.options.get(entry_id):
            self._commands.add(option)

    def _buy(self, offer: Offer) -> None:
        label = _("Add {models}").format(models=offer.name)
        self._commands.insert(label, lambda _game, roster: offer.apply(roster))

    def _rename(self, name: str) -> None:
        self.document.edit(_("Rename the army"), lambda roster: replace(roster, name=name), "name")

    def _set_limit(self, type_id: str, limit: int) -> None:
        change = partial(labels.set_cost_limit, type_id=type_id, limit=limit)
        self.edit(_("Cost Limits"), change, ("limit", type_id))

    def _write(self, part_id: str, notes: str) -> None:
        write = partial(labels.set_notes, part_id=part_id, notes=notes)
        self.document.edit(_("Write notes"), write, ("notes", part_id))

    def _locate(self, ids: Sequence[str]) -> None:
        nodes = [self.evaluation.nodes[each] for each in ids if each in self.evaluation.nodes]
        self.tree.select([unit_of(node) for node in nodes if node.parent])
        for node in nodes[:1]:
            self.options.reveal(node)

    def _apply_fix(self, fix: Fix[Roster]) -> None:
        self._commands.insert(fix.label, lambda _game, roster: fix.apply(roster))


WORKSPACE = RosterWorkspace
