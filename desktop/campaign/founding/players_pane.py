"""The list of a new campaign's players, and the name, colour and character of the chosen one."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QWidget

from desktop.campaign.computer.seats_dialog import level_titles, solo_switch
from desktop.campaign.panes.cards import owner_icon
from desktop.campaign.panes.fields import Fields
from desktop.widgets import dialogs
from desktop.widgets.basic import (
    button,
    clear,
    column,
    heading,
    holding,
    label,
    named,
    row,
    scrolling,
    tooltip,
)
from desktop.widgets.forms import Choice
from rulesets.atlas.model.edits import OWNER_COLOURS
from rulesets.atlas.model.map import Map
from rulesets.campaign.founding import Founder
from rulesets.campaign.model.rulebook import Rulebook
from rulesets.campaign.parts.setup import Founding
from rulesets.campaign.players.commander import LEVEL_TITLES, has_computer_player
from rulesets.campaign.starting_players import joined
from rulesets.language import _, format_number, ngettext


class PlayersPane(QWidget):
    #: A player has come or gone.
    recounted = Signal()
    recoloured = Signal()

    def __init__(self, book: Rulebook) -> None:
        super().__init__()
        self._book = book
        self.founders: list[Founder] = []
        #: Whether a name, a colour or a character was entered, which another map must not undo.
        self.is_filled_in = False
        self._is_named = False
        self._list, self._name = QListWidget(), QLineEdit()
        self._list.setAccessibleName(_("Players"))
        self._list.setFixedHeight(self.fontMetrics().height() * 10)
        self._name.setAccessibleName(_("Player's name"))
        self._colour = button(_("Colour…"), self._choose_colour)
        self._remove = button(_("Remove"), self._remove_chosen, "account-minus-outline")
        self._earlier = named(button("", self._move_up, "arrow-up"), _("Play earlier"))
        self._earlier.setToolTip(tooltip(self._earlier.accessibleName()))
        add = button(_("Add"), self._add, "account-plus-outline")
        self._level, self.solo = Choice(_("Played by"), level_titles()), solo_switch()
        self.solo.setChecked(True)
        self._fields: Fields | None = None
        self._character = column()
        self.setLayout(
            column(
                heading(_("Players"), 1.1),
                self._list,
                row(add, self._remove, self._earlier),
                label(self._name.accessibleName()),
                row(self._name, self._colour),
                self._level,
                self.solo,
                scrolling(holding(column(self._character, None))),
            )
        )
        self._list.currentRowChanged.connect(self._show_chosen)
        self._list.clicked.connect(self._offer_name)
        self.solo.clicked.connect(self.recoloured)
        self._level.activated.connect(self._choose_level)
        self._name.textEdited.connect(self._rename)

    def typed_texts(self) -> Mapping[str, str]:
        """All players' names once one was typed. The field shows only the chosen player's."""
        named = self.founders if self._is_named else []
        return {f"player {at}": founder.owner.name for at, founder in enumerate(named)}

    def take_texts(self, texts: Mapping[str, str]) -> None:
        founders: list[Founder] = []
        while (name := texts.get(f"player {len(founders)}")) is not None:
            *founders, new = joined(founders)
            founders.append(replace(new, owner=new.owner.but(name=name)))
        if founders:
            self._is_named = self.is_filled_in = True
            self.show_founders(founders)

    def _rename(self, name: str) -> None:
        self._is_named = True
        self._change_owner(name=name)

    @property
    def chosen(self) -> int:
        return max(self._list.currentRow(), 0)

    def use_book(self, book: Rulebook) -> None:
        self._book = book
        can = has_computer_player(book)
        self._level.setVisible(can)
        self.show_founders(
            [replace(each, values={}, level=each.level if can else None) for each in self.founders]
        )

    @property
    def may_be_solo(self) -> bool:
        people = sum(founder.level is None for founder in self.founders)
        return people == 1 and len(self.founders) > 1

    @property
    def is_solo(self) -> bool:
        return self.may_be_solo and self.solo.isChecked()

    def _choose_level(self) -> None:
        at, self.is_filled_in = self.chosen, True
        self.founders[at] = replace(self.founders[at], level=self._level.value)
        self._label(at)
        self.solo.setVisible(self.may_be_solo)
        self.recoloured.emit()

    def show_founders(self, founders: Sequence[Founder], chosen: int | None = None) -> None:
        at = min(self.chosen if chosen is None else chosen, len(founders) - 1)
        self.founders = list(founders)
        self._list.blockSignals(True)
        self._list.clear()
        for position in range(len(founders)):
            self._list.addItem(QListWidgetItem())
            self._label(position)
        self._list.setCurrentRow(at)
        self._list.blockSignals(False)
        self._show_chosen()

    def _label(self, position: int) -> None:
        founder, line = self.founders[position], self._list.item(position)
        count = len(founder.lands)
        text = ngettext("{player}: {count} province", "{player}: {count} provinces", count)
        text = text.format(player=founder.owner.name, count=format_number(count))
        line.setText(f"{text} · {_(LEVEL_TITLES[founder.level])}" if founder.level else text)
        line.setIcon(owner_icon(founder.owner))

    def _show_chosen(self) -> None:
        founder = self.founders[self.chosen]
        self._name.setText(founder.owner.name)
        self._colour.setIcon(owner_icon(founder.owner))
        self._level.show_value(founder.level)
        self.solo.setVisible(self.may_be_solo)
        self._remove.setEnabled(len(self.founders) > 1)
        self._earlier.setEnabled(self.chosen > 0)
        clear(self._character)
        inputs = self._book.part(Founding).player_inputs(self._book, self.chosen)
        self._fields = Fields(inputs, founder.values, Map())
        self._fields.changed.connect(self._take_values)
        self._character.addWidget(self._fields)

    def _take_values(self) -> None:
        if self._fields:
            at, self.is_filled_in = self.chosen, True
            self.founders[at] = replace(self.founders[at], values=self._fields.values)

    def _change_owner(self, **changes: Any) -> None:
        founder, self.is_filled_in = self.founders[self.chosen], True
        self.founders[self.chosen] = replace(founder, owner=founder.owner.but(**changes))
        self._label(self.chosen)
        self._colour.setIcon(owner_icon(self.founders[self.chosen].owner))
        self.recoloured.emit()

    def _choose_colour(self) -> None:
        current = self.founders[self.chosen].owner.colour
        if colour := dialogs.choose_colour(self, current, OWNER_COLOURS):
            self._change_owner(colour=colour)

    def _add(self) -> None:
        *founders, new = joined(self.founders)
        new = replace(new, level=founders[-1].level)
        self.show_founders([*founders, new], len(founders))
        self.recounted.emit()
        self._offer_name()

    def _offer_name(self) -> None:
        """Lets typing replace the chosen player's name."""
        self._name.setFocus()
        self._name.selectAll()

    def _remove_chosen(self) -> None:
        self.show_founders([each for at, each in enumerate(self.founders) if at != self.chosen])
        self.recounted.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Goes on to the next player on Enter after a name, and does not begin the campaign."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self._name.hasFocus():
            self._list.setCurrentRow((self.chosen + 1) % len(self.founders))
            self._name.selectAll()
        else:
            super().keyPressEvent(event)

    def _move_up(self) -> None:
        founders, at = list(self.founders), self.chosen
        founders.insert(at - 1, founders.pop(at))
        self.show_founders(founders, at - 1)
