"""The ladder of ranks: how full each is, its next threshold, and what that opens."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QFrame, QLabel, QRadioButton, QWidget

from desktop.army.panes.ladder_drawing import Arrow, RankBar, Sign
from desktop.widgets.basic import (
    button,
    clear,
    column,
    heading,
    holding,
    label,
    literal,
    named,
    narrowable,
    row,
    set_role,
    show_or_hide,
    show_text,
    tooltip,
)
from desktop.widgets.theme import icon
from rulesets.army.checking.ladder import Rung
from rulesets.army.checking.ladder_words import (
    RankStatus,
    branch_rule,
    ladder_rule,
    statuses_of,
    steps_of,
)
from rulesets.army.checking.review import Review
from rulesets.army.checking.ways import Way, way_to
from rulesets.army.model.peoples import LadderRules, People
from rulesets.language import _


def _signed(sign: Sign, text: QLabel) -> QWidget:
    line = row(sign, text, spacing=3, grow=1)
    line.setAlignment(sign, Qt.AlignmentFlag.AlignTop)
    return holding(line)


class _RankCard(QFrame):
    """How full one rank is. While it is locked, it has the button that opens it."""

    pinned = Signal(str, object)
    fix_chosen = Signal(object)

    def __init__(self, rung: Rung, status: RankStatus) -> None:
        super().__init__()
        self._rung = rung
        self._way: Way | None = None
        name = heading(rung.name, 1.0, wrap=True)
        self._lock, self._filling, self._bar = Sign("lock", "muted"), label(), RankBar(status)
        self._opener = narrowable(button("", self._open, "lock-open-variant-outline"))
        self._choices = [named(QRadioButton(), rung.place(b)) for b in rung.branches if b.id]
        for choice, branch in zip(self._choices, rung.branches, strict=False):
            choice.setAutoExclusive(False)
            choice.clicked.connect(partial(self._choose, branch.id))
        # Two short names fit side by side.
        is_short = sum(len(branch.name) + 5 for branch in rung.branches) <= 26
        branches = (row if is_short else column)(*self._choices, spacing=0)
        title = row(name, self._lock, self._filling, spacing=3, grow=0)
        layout = column(title, self._bar, branches, self._opener, spacing=2)
        if status.apart:
            layout.addWidget(label(status.apart, "muted", wrap=True))
        layout.setContentsMargins(7, 3, 7, 4)
        self.setLayout(layout)

    def follow(self, rung: Rung, status: RankStatus, way: Way | None) -> None:
        self._rung, self._way = rung, way
        set_role(self, "locked" if rung.locked else "card")
        role = "bad" if status.used > status.allowed else "muted" if rung.locked else ""
        show_text(self._filling, status.filling, role)
        self._lock.setVisible(rung.locked)
        self._bar.setVisible(not rung.locked)
        self._bar.follow(status)
        house = _("House: the game's text does not give these values.") if rung.rank.house else ""
        self.setToolTip(tooltip(rung.name, *steps_of(rung), house))
        self._show_branches(status)
        self._opener.setVisible(way is not None)
        if way:
            text = way.title
            self._opener.setText(literal(text))
            self._opener.setAccessibleName(_("Open {rank}: {how}").format(rank=rung.name, how=text))
            self._opener.setToolTip(tooltip(*way.explanation))

    def _show_branches(self, status: RankStatus) -> None:
        rung = self._rung
        has_choice = not rung.locked or rung.pinned or rung.chosen.used > 0
        for choice, branch, text in zip(
            self._choices, rung.branches, status.branches, strict=False
        ):
            pinned = rung.pinned and branch.chosen
            is_over = branch.used > branch.allowed and not branch.chosen
            choice.setVisible(has_choice)
            choice.setText(literal(text))
            choice.setAccessibleDescription(text)
            choice.setChecked(branch.chosen)
            set_role(choice, "bad" if is_over else "")
            if pinned == choice.icon().isNull():
                choice.setIcon(icon("pin") if pinned else QIcon())
            hint = _("Pinned. Click to let the branch with more models count again.")
            choice.setToolTip(tooltip(hint if pinned else _("Click to pin this branch.")))

    def _choose(self, branch: str, _checked: bool = False) -> None:
        unpin = self._rung.pinned and self._rung.chosen.id == branch
        self.pinned.emit(self._rung.id, None if unpin else branch)

    def _open(self) -> None:
        if self._way:
            self.fix_chosen.emit(self._way.fix)


class _Opening(QWidget):
    """What a rank opens in the next, now and at its next threshold."""

    def __init__(self) -> None:
        super().__init__()
        self._arrow, self._opened, self._to_open = Arrow(), label(wrap=True), label(wrap=True)
        self._reached = _signed(Sign("check-bold", "good"), self._opened)
        self._ahead = _signed(Sign("flag-triangle", "gold"), self._to_open)
        lines = column(self._reached, self._ahead, spacing=0)
        lines.setContentsMargins(0, 2, 0, 3)
        self.setLayout(row(self._arrow, lines, spacing=0, grow=1))

    def follow(self, status: RankStatus) -> None:
        self.setVisible(bool(status.opened or status.to_open))
        self._arrow.follow(is_open=bool(status.opened))
        self._opened.setText(status.opened)
        self._reached.setVisible(bool(status.opened))
        show_text(self._to_open, status.to_open, "" if status.allowed else "muted")
        self._ahead.setVisible(bool(status.to_open))


class LadderPane(QWidget):
    #: The rank, and the branch or `None`.
    pinned = Signal(str, object)
    #: The `Fix` that opens a locked rank.
    fix_chosen = Signal(object)

    def __init__(self, *, offers_fixes: bool = True) -> None:
        super().__init__()
        self._offers_fixes = offers_fixes
        self._ranks: list[tuple[_RankCard, _Opening]] = []
        self._people: People | None = None
        self._rules: LadderRules | None = None
        self._rule, self._branch_rule = label(wrap=True), label("", "muted", wrap=True)
        self._cards = column(spacing=0)
        parts = (self._rule, self._cards, self._branch_rule, None)
        self.setLayout(column(*parts, margin=5, spacing=4))

    def follow(self, review: Review) -> None:
        muster, statuses = review.muster, statuses_of(review.rungs)
        people = muster.ruleset.people(muster.roster.people)
        if people is not self._people or muster.ruleset.ladder is not self._rules:
            self._people, self._rules = people, muster.ruleset.ladder
            self._lay_out(review, statuses)
        for (card, opening), rung, status in zip(self._ranks, review.rungs, statuses, strict=True):
            way = None
            if rung.locked and self._offers_fixes:
                way = way_to(rung, muster, status.used) or way_to(rung, muster)
            card.follow(rung, status, way)
            opening.follow(status)

    def _lay_out(self, review: Review, statuses: list[RankStatus]) -> None:
        show_or_hide(self._rule, ladder_rule(review.rungs))
        show_or_hide(self._branch_rule, branch_rule(review.rungs))
        clear(self._cards)
        self._ranks = []
        for rung, status in zip(review.rungs, statuses, strict=True):
            card, opening = _RankCard(rung, status), _Opening()
            card.pinned.connect(self.pinned)
            card.fix_chosen.connect(self.fix_chosen)
            if self._ranks and rung.below is None:
                self._cards.addSpacing(5)
            self._cards.addWidget(card)
            self._cards.addWidget(opening)
            self._ranks.append((card, opening))
