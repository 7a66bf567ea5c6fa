"""The ladder of ranks: how full each is, its next threshold, and what that opens."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QFrame, QLabel, QRadioButton, QWidget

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
from desktop.widgets.theme import colours, faded, icon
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

_SIGN = 14
_BAR_HEIGHT = 9


class Sign(QWidget):
    """An icon beside a line of text. `colour` names one of the theme's."""

    def __init__(self, name: str, colour: str) -> None:
        super().__init__()
        self._name, self._colour = name, colour
        self.setFixedSize(_SIGN, max(_SIGN, self.fontMetrics().height()))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            icon(self._name, getattr(colours(), self._colour)).paint(painter, self.rect())


class RankBar(QWidget):
    """A rank's places: filled, open and still locked, with a flag at the next threshold."""

    def __init__(self, status: RankStatus) -> None:
        super().__init__()
        self._status = status
        self.setFixedHeight(_SIGN + 2)

    def follow(self, status: RankStatus) -> None:
        if status != self._status:
            self._status = status
            self.update()

    def _x(self, models: int) -> float:
        whole = max(self._status.contingent, self._status.used, 1)
        return 0.5 + (self.width() - _SIGN + 2) * models / whole

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, status = colours(), self._status
        top = self.height() - _BAR_HEIGHT - 1.5

        def part(start: int, end: int) -> QRectF:
            return QRectF(self._x(start), top, max(self._x(end) - self._x(start), 3), _BAR_HEIGHT)

        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if status.allowed < status.contingent:
                self._draw_locked(painter, part(status.allowed, status.contingent))
            places = QPainterPath()
            places.addRoundedRect(part(0, max(status.allowed, status.used)), 3, 3)
            painter.fillPath(places, faded(theme.accent, 0.16))
            painter.setClipPath(places)
            if status.used:
                painter.fillRect(part(0, status.used), QColor(theme.accent))
            if status.used > status.allowed:
                painter.fillRect(part(status.allowed, status.used), QColor(theme.bad))
            painter.setClipping(False)
            painter.strokePath(places, QPen(faded(theme.accent, 0.7), 1))
            if status.goal is not None:
                self._draw_flag(painter, round(self._x(status.goal)))

    def _draw_locked(self, painter: QPainter, area: QRectF) -> None:
        theme, middle = colours(), area.center().y()
        painter.setPen(QPen(faded(theme.muted, 0.7), 1, Qt.PenStyle.DashLine))
        painter.drawLine(QPointF(area.left(), middle), QPointF(area.right(), middle))

    def _draw_flag(self, painter: QPainter, x: int) -> None:
        gold = QColor(colours().gold)
        painter.fillRect(QRectF(x - 1, 0, 2, self.height()), gold)
        cloth = QPainterPath(QPointF(x, 0))
        cloth.lineTo(x + 11, 4)
        cloth.lineTo(x, 8)
        painter.fillPath(cloth, gold)


class Arrow(QWidget):
    """Leads to the next rank. It is dashed while that is locked."""

    def __init__(self) -> None:
        super().__init__()
        self._is_open = False
        self.setFixedWidth(22)

    def follow(self, *, is_open: bool) -> None:
        if is_open != self._is_open:
            self._is_open = is_open
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colour = QColor(colours().accent) if self._is_open else faded(colours().muted, 0.7)
        style = Qt.PenStyle.SolidLine if self._is_open else Qt.PenStyle.DotLine
        x, tip = 15, self.height()
        head = QPainterPath(QPointF(x, tip))
        head.lineTo(x - 5, tip - 7)
        head.lineTo(x + 5, tip - 7)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(colour, 2, style, Qt.PenCapStyle.FlatCap))
            painter.drawLine(x, 0, x, tip - 7)
            painter.fillPath(head, colour)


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
