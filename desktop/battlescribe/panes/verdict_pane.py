"""A roster's problems and the game's hints. The fixes follow from the background."""

from collections.abc import Sequence
from functools import partial

from desktop.shell.jobs import LiveTask
from desktop.widgets.problems_pane import ProblemsPane
from rulesets.battlescribe.advice.review import Review, problems_with_fixes
from rulesets.battlescribe.roster.model import Roster
from rulesets.language import _
from rulesets.problems import Problem


class VerdictPane(ProblemsPane):
    _review: Review

    def __init__(self) -> None:
        super().__init__(
            locate=_("Select the place at fault"),
            fine=_("✓ No problems. This army is legal."),
            unchecked=_("Without its game, the army cannot be checked."),
        )
        self._task = LiveTask(self, self._show)

    def follow_review(self, review: Review) -> None:
        self._review = review
        self._task.cancel()
        self._show(review.problems)

    def look_for_fixes(self) -> None:
        evaluation = self._review.evaluation
        if self._review.problems:
            self._task.start(partial(problems_with_fixes, evaluation.game, evaluation.roster))

    def _show(self, problems: Sequence[Problem[Roster]]) -> None:
        review = self._review
        if review.evaluation.game is None:
            self.follow(None)
        else:
            remarks = [review.remark, *(hint.message for hint in review.hints[:10])]
            self.follow(problems, "\n".join(filter(None, remarks)), certain=not review.remark)
