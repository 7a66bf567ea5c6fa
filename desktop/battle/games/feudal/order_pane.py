"""The chosen squad, what it may do and at whom, and what that is likely to bring."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QWidget

from desktop.battle.games.feudal import words
from desktop.battle.games.feudal.selection import Selection, subject_of
from desktop.battle.games.feudal.standing_row import StandingRow, show_terrain
from desktop.widgets.basic import (
    EmptyHint,
    button,
    column,
    heading,
    holding,
    label,
    narrowable,
    row,
    scrolling,
    set_role,
    show_or_hide,
    tooltip,
)
from desktop.widgets.forms import Choice
from desktop.widgets.header_parts import ElidedLabel
from desktop.widgets.sections import Index, Role
from desktop.widgets.tables import CompactTable, TextTable, current_of
from desktop.widgets.theme import colours
from rulesets.battle.engagement import Engagement
from rulesets.battle.odds import format_chance
from rulesets.games.feudal.field.actions import Attack, Cast, Deploy, Move, Pray, Shoot, Teleport
from rulesets.games.feudal.field.offers import Target
from rulesets.games.feudal.field.previews import describe, format_expected
from rulesets.language import _

_COMBAT_PHASES = ("shooting", "melee", "spells")


class Options(TextTable):
    #: For each row, why it is not possible.
    reasons: list[str | None]

    def data(self, index: Index, role: int = 0) -> Any:
        if index.isValid() and role == Role.ForegroundRole and self.reasons[index.row()]:
            return QColor(colours().muted)
        if index.isValid() and role == Role.ToolTipRole:
            return tooltip(self.rows[index.row()][index.column()], self.reasons[index.row()] or "")
        return super().data(index, role)


class OptionList(CompactTable):
    """Rows to choose from. Those that are not possible are grey."""

    def __init__(self, name: str, options: Options | None = None) -> None:
        self.options = options or Options()
        super().__init__(self.options, name, single=True)
        self.setMinimumSize(100, 4 * self.verticalHeader().defaultSectionSize())

    def fill(self, headings: list[str], rows: list[list[str]], reasons: list[str | None]) -> None:
        self.options.reasons, self.options.numeric = reasons, range(1, len(headings))
        if (headings, rows) != (self.options.headings, self.options.rows):
            self.options.replace(headings, rows)
            self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
            self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.viewport().update()

    def mark(self, at: int) -> None:
        """Shows that row as the chosen one, without saying so."""
        if at != self.currentIndex().row():
            with QSignalBlocker(self.selectionModel()):
                self.setCurrentIndex(self.options.index(at, 0))
            self.scrollTo(self.currentIndex())
            self.viewport().update()


def _line(role: str) -> ElidedLabel:
    line = ElidedLabel()
    line.setAlignment(Qt.AlignmentFlag.AlignLeft)
    set_role(line, role)
    return line


class OrderPane(QWidget):
    #: The order needs a place, which is chosen on the field.
    place_wanted = Signal()
    next_wanted = Signal()
    #: At a real table, another pace or terrain was stated for the squad or its target.
    restated = Signal(object)

    def __init__(self, selection: Selection) -> None:
        super().__init__()
        self._selection = selection
        #: The battle as the players know it, for the squads' gear.
        self.known: Engagement | None = None
        self.title, self.count = narrowable(heading("", 1.15)), label("", "muted")
        self.values, self.gear = _line(""), _line("muted")
        self.standing = _line("house")
        self.orders, self.targets = OptionList(_("Orders")), OptionList(_("Targets"))
        self.orders.horizontalHeader().hide()
        self._no_orders = EmptyHint(self.orders, "")
        self.objection, self.outlook = label("", "bad", wrap=True), label(wrap=True)
        self.terrain = Choice(_("Terrain"))
        self.own_row, self.target_row = rows = StandingRow(_("Squad")), StandingRow(_("Target"))
        for stated in rows:
            stated.title.setMinimumWidth(max(each.title.sizeHint().width() for each in rows))
            stated.restated.connect(self.restated)
        self.go = button("", self._give)
        self.next_squad = button(_("Next Squad"), self.next_wanted.emit, "skip-next-outline")
        outlook = scrolling(holding(column(self.objection, self.outlook, None, spacing=0)))
        outlook.setAccessibleName(_("What to expect"))
        outlook.setFixedHeight(4 * self.fontMetrics().lineSpacing() + 2)
        lists = row(self.orders, self.targets, spacing=4)
        lists.setStretch(0, 2)
        lists.setStretch(1, 3)
        head = row(self.title, self.count, grow=0), self.values, self.gear, self.standing
        self._ground = holding(row(label(_("Terrain")), self.terrain, grow=1))
        foot = row(self.go, self.next_squad, grow=0)
        layout = column(*head, lists, self._ground, *rows, outlook, foot, None, spacing=2)
        layout.setStretch(len(head), 100)
        self.setLayout(layout)
        for each in (self.orders, self.targets):
            each.setMaximumHeight(12 * each.verticalHeader().defaultSectionSize())
        self.orders.selectionModel().currentRowChanged.connect(self._take_order)
        self.targets.selectionModel().currentRowChanged.connect(self._take_target)
        self.orders.activated.connect(self._confirm_order)
        self.targets.activated.connect(self._give)
        selection.changed.connect(self._show)
        selection.aimed.connect(self._show_outlook)

    def take_focus(self) -> None:
        """Goes to the targets if there is only one order to give, and else to the orders."""
        is_only = len(self._selection.offers) == 1 and self._selection.targets
        (self.targets if is_only else self.orders).setFocus()

    def _take_order(self) -> None:
        if offer := current_of(self.orders, self._selection.offers):
            self._selection.choose_offer(offer)

    def _take_target(self) -> None:
        if target := current_of(self.targets, self._selection.targets):
            self._selection.choose_target(target)

    def _confirm_order(self) -> None:
        if self._selection.targets:
            self.targets.setFocus()
        else:
            self._give()

    def _give(self) -> None:
        action, offer = self._selection.action, self._selection.offer
        if self.terrain.isVisibleTo(self) and isinstance(action, Deploy | Move | Teleport):
            action = replace(action, terrain=self.terrain.value)
        if action:
            self._selection.give(action)
        elif offer and offer.needs_point:
            self.place_wanted.emit()

    def _show(self) -> None:
        selection, field, block = self._selection, self._selection.field, self._selection.block
        offers, offer = selection.offers, selection.offer
        texts = [_("No squad is chosen"), "", "", "", ""]
        if field and block and self.known:
            texts = [block.title, words.describe_count(block), words.describe_values(field, block)]
            texts += words.describe_gear(self.known, block), words.describe_standing(field, block)
        elif field and selection.piece is not None:
            texts[0] = str(field.terrain_in(selection.piece).name)
        lines = self.title, self.count, self.values, self.gear, self.standing
        for line, text in zip(lines, texts, strict=True):
            line.setText(text)
            line.setToolTip(tooltip(text))
        if field and block:
            ruleset = field.plan.forces[block.role].ruleset
            self.values.setToolTip(tooltip(self.values.text(), *ruleset.stat_legend(ruleset.stats)))
        self._no_orders.setText(self._why_no_orders())
        self.orders.fill([_("Orders")], [[o.title] for o in offers], [o.reason for o in offers])
        self.orders.mark(offers.index(offer) if offer else -1)
        self._show_targets()
        has_terrain = offer is not None and "terrain" in vars(offer.action)
        self._ground.setVisible(bool(field and has_terrain and not field.has_positions))
        if field and block:
            show_terrain(self.terrain, field, block)
        self.next_squad.setEnabled(bool(selection.ready))
        self._show_outlook()

    def _why_no_orders(self) -> str:
        if self._selection.piece is not None:
            return _(
                "Drag it, or its handle to resize it. The arrow keys move it, "
                "Shift and an arrow resize it, and Delete removes it."
            )
        if self._selection.block:
            return _("It has no orders to take now.")
        return _("Click a squad to see its values.")

    def _show_targets(self) -> None:
        targets = self._selection.targets
        figures = [self._figures(target) for target in targets]
        headings = [_("Target"), *((_("Chance"), _("Kills")) if any(map(any, figures)) else ())]
        rows = [[t.title, *f][: len(headings)] for t, f in zip(targets, figures, strict=True)]
        if not targets and self.targets.hasFocus():
            self.orders.setFocus()
        self.targets.setVisible(bool(targets))
        self.targets.fill(headings, rows, [target.reason for target in targets])

    def _figures(self, target: Target) -> tuple[str, str]:
        shown = None if target.reason else self._selection.preview(target.action)
        if not (shown and shown.blows):
            return words.describe_outlook(shown), ""
        return format_chance(shown.blows[0].strike.chance), format_expected(shown.kills)

    def _show_standing(self) -> None:
        field, block, target = self._selection.field, self._selection.block, self._selection.target
        if field is None or field.has_positions or field.phase not in _COMBAT_PHASES:
            field = None
        aimed_at = subject_of(target.action) if target else None
        self.own_row.show_squad(field, block if block and block.models else None)
        self.target_row.show_squad(
            field, field.squads[aimed_at] if field and aimed_at is not None else None
        )

    def _why_not(self) -> str | None:
        """If no target is possible, it adds why the chosen or the nearest one is not."""
        offer, target = self._selection.offer, self._selection.target
        if offer is None or offer.reason is None:
            return target.reason if target else None
        target = target or next(iter(self._selection.targets), None)
        if target and target.reason not in (None, offer.reason):
            return f"{offer.reason}\n{target.title}: {target.reason}"
        return offer.reason

    def _show_outlook(self) -> None:
        selection, field = self._selection, self._selection.field
        offer, target, action = selection.offer, selection.target, selection.action
        aimed = (at for at, each in enumerate(selection.targets) if each.action == action)
        self.targets.mark(next(aimed, selection.targets.index(target) if target else -1))
        self._show_standing()
        reason = self._why_not()
        shown = selection.preview(action)
        is_charge = shown is not None and isinstance(action, Move)
        lines = [offer.hint if offer and not is_charge else ""]
        lines += describe(field, shown) if field and shown else ()
        if field and selection.block:
            # The chance does not depend on the place, so it shows before one is chosen.
            tested = action or (offer.action if offer else None)
            lines.append(words.describe_test(field, selection.block, tested))
            if not field.has_positions:
                lines.insert(0, words.describe_distance(field, selection.block, action))
        elif field and selection.piece is not None:
            lines = [str(field.terrain_in(selection.piece).text)]
        show_or_hide(self.objection, reason or "")
        self.outlook.setText("\n".join(filter(None, lines)))
        needs_place = bool(offer and offer.needs_point and not reason and action is None)
        is_rolled = offer is not None and isinstance(offer.action, Shoot | Attack | Cast | Pray)
        self.go.setText(
            _("Choose a Place")
            if needs_place
            else _("Roll the Dice")
            if is_rolled
            else _("Give the Order")
        )
        self.go.setEnabled(needs_place or action is not None)
