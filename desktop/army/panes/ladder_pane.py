"""The ladder of ranks: what is used, what is allowed, and what opens the next step."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QIcon, QMoveEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QRadioButton, QWidget

from desktop.army.panes.ladder_drawing import BAR_HEIGHT, draw_ladder, ribbons_of
from desktop.widgets.basic import clear, column, heading, label, literal, set_role, tooltip
from desktop.widgets.theme import icon
from rulesets.army.checking.ladder import Branch, Rung, recruits_below
from rulesets.army.checking.review import Review
from rulesets.army.model.muster import Muster
from rulesets.army.model.peoples import LadderRules, People
from rulesets.language import _, format_number, format_share, ngettext

_MARGIN = 8
_TEXT_SHARE, _BAR_SHARE = 4, 3


def _status(rung: Rung, muster: Muster) -> str:
    step, recruits = rung.next_threshold, recruits_below(rung, muster)
    if not (step and recruits):
        return _("outside the ladder") if rung.rank.outside else ""
    missing = rung.missing_below
    if rung.locked:
        message = ngettext("{recruits} opens it", "{recruits} open it", missing)
    else:
        message = ngettext(
            "{recruits} allows\u00a0{allowed}", "{recruits} allow\u00a0{allowed}", missing
        )
    return message.format(recruits=recruits, allowed=format_number(step.allowed))


def _steps(rung: Rung) -> list[str]:
    if rung.below is None:
        return []
    line = _("{needed} in {below} ({filled}) allow {allowed} ({share}).")
    return [
        line.format(
            needed=format_number(step.needed_below),
            below=rung.below.name,
            filled=format_share(step.step.below),
            allowed=format_number(step.allowed),
            share=format_share(step.step.allows),
        )
        for step in rung.thresholds
    ]


def _key(rules: LadderRules, *, has_branches: bool) -> QFrame:
    """The rule that the ribbons draw, as a table of shares."""
    grid = QGridLayout()
    grid.setVerticalSpacing(1)
    grid.setHorizontalSpacing(12)
    grid.setColumnStretch(0, 1)
    for line, title, shares in (
        (0, _("A rank opens to"), [step.allows for step in rules.steps]),
        (1, _("if the one below is at"), [step.below for step in rules.steps]),
    ):
        grid.addWidget(label(title, wrap=True), line, 0)
        for place, share in enumerate(shares, 1):
            figure = heading(format_share(share), 0.95)
            grid.addWidget(figure, line, place, Qt.AlignmentFlag.AlignRight)
    if has_branches:
        other = _("The branch not chosen gets {share}.")
        other = other.format(share=format_share(rules.other_branch))
        grid.addWidget(label(other, "muted", wrap=True), 2, 0, 1, -1)
    key = QFrame()
    key.setProperty("role", "card")
    key.setLayout(column(grid, margin=5))
    return key


class _RungRow(QWidget):
    """The words of one rank. The pane draws its bar in the space to their right."""

    def __init__(self, rung: Rung, pane: "LadderPane") -> None:
        super().__init__()
        self._pane, self._rung = pane, rung
        self._name, self._status = heading(rung.name, 1.0), label("", "muted")
        self._name.setWordWrap(True)
        self._status.setWordWrap(True)
        self._choices: dict[str, QRadioButton] = {}
        self._counts: dict[str, QLabel] = {}
        self._grid = grid = QGridLayout(self)
        grid.setContentsMargins(0, 3, 0, 3)
        grid.setVerticalSpacing(0)
        grid.addWidget(self._name, 0, 0, 1, 2 if rung.rank.branches else 1)
        for line, branch in enumerate(rung.branches, bool(rung.rank.branches)):
            self._counts[branch.id] = label()
            grid.addWidget(self._counts[branch.id], line, 1, Qt.AlignmentFlag.AlignRight)
            if branch.id:
                choice = self._choices[branch.id] = QRadioButton(literal(branch.name))
                choice.setAutoExclusive(False)
                choice.setAccessibleName(rung.place(branch))
                choice.clicked.connect(partial(self._choose, branch.id))
                grid.addWidget(choice, line, 0)
        grid.addWidget(self._status, grid.rowCount(), 0, 1, 2)
        grid.setColumnStretch(0, 1)
        grid.setRowStretch(grid.rowCount(), 1)
        line_height = self.fontMetrics().height()
        if rung.below:
            self.setMinimumHeight((5 if rung.rank.branches else 4) * line_height)
        self.setMaximumHeight((8 if rung.rank.branches else 4 if rung.below else 3) * line_height)

    def follow(self, rung: Rung, muster: Muster) -> None:
        self._rung = rung
        self._status.setText(_status(rung, muster))
        is_next_to_open = rung.locked and rung.below and not rung.below.locked
        set_role(self._status, "house" if is_next_to_open else "muted")
        house = _("House: the game's text does not give these values.") if rung.rank.house else ""
        self.setToolTip(tooltip(rung.name, *_steps(rung), rung.next_step(), house))
        for branch in rung.branches:
            self._show_branch(rung, branch)

    def _show_branch(self, rung: Rung, branch: Branch) -> None:
        over, count = branch.used > branch.allowed, self._counts[branch.id]
        count.setText(f"{'! ' * over}{format_number(branch.used)}/{format_number(branch.allowed)}")
        set_role(count, "bad" if over else "" if branch.chosen and not rung.locked else "muted")
        if choice := self._choices.get(branch.id):
            pinned = rung.pinned and branch.chosen
            choice.setChecked(branch.chosen)
            if pinned == choice.icon().isNull():
                choice.setIcon(icon("pin") if pinned else QIcon())
            hint = _("Pinned. Click to let the branch with more models count again.")
            choice.setToolTip(tooltip(hint if pinned else _("Click to pin this branch.")))

    def moveEvent(self, event: QMoveEvent) -> None:
        self._pane.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._pane.update()

    def _choose(self, branch: str, _checked: bool = False) -> None:
        unpin = self._rung.pinned and self._rung.chosen.id == branch
        self._pane.pinned.emit(self._rung.id, None if unpin else branch)


class LadderPane(QWidget):
    #: The rank, and the branch or `None`.
    pinned = Signal(str, object)

    def __init__(self) -> None:
        super().__init__()
        self._rungs: Sequence[Rung] = ()
        self._rows: dict[str, _RungRow] = {}
        self._people: People | None = None
        self._rules: LadderRules | None = None
        self._key = column()
        self._grid = QGridLayout()
        self._grid.setSpacing(0)
        self._grid.setColumnStretch(0, _TEXT_SHARE)
        self._grid.setColumnStretch(1, _BAR_SHARE)
        layout = column(self._key, self._grid, None, margin=_MARGIN)
        layout.setStretch(1, 1000)  # the rows grow first, up to their largest height
        self.setLayout(layout)

    def follow(self, review: Review) -> None:
        drawn, self._rungs = self._rungs, review.rungs
        ruleset = review.muster.ruleset
        people = ruleset.people(review.muster.roster.people)
        if people is not self._people or ruleset.ladder is not self._rules:
            self._people, self._rules = people, ruleset.ladder
            clear(self._grid)
            self._rows = {rung.id: _RungRow(rung, self) for rung in review.rungs}
            for line, widget in enumerate(reversed(self._rows.values())):
                self._grid.addWidget(widget, line, 0)
                self._grid.setRowStretch(line, 1)
            has_branches = any(rung.rank.branches for rung in review.rungs)
            clear(self._key)
            if ruleset.ladder.steps:
                self._key.addWidget(_key(ruleset.ladder, has_branches=has_branches))
        for rung in review.rungs:
            self._rows[rung.id].follow(rung, review.muster)
        self._repaint_changes(drawn)

    def _repaint_changes(self, drawn: Sequence[Rung]) -> None:
        """Repaints only what changed, since the ribbons are slow and most edits leave them."""
        if list(map(ribbons_of, drawn)) != list(map(ribbons_of, self._rungs)):
            self.update()
            return
        bars = self._bars()
        for old, new in zip(drawn, self._rungs, strict=True):
            if (old.chosen.used, old.chosen.allowed) != (new.chosen.used, new.chosen.allowed):
                self.update(bars[new.id].adjusted(-1, -1, 4, 1).toAlignedRect())

    def _bars(self) -> dict[str, QRectF]:
        bars = {}
        for rank, words in self._rows.items():
            left, top = words.geometry().right() + 6.5, words.y() + 3.5
            bars[rank] = QRectF(left, top, self.width() - _MARGIN - 0.5 - left, BAR_HEIGHT)
        return bars

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_ladder(painter, self._rungs, self._bars(), event.rect())
