"""An army's problems, each with a first fix that leads in no circle."""

from desktop.widgets.problems_pane import MOST_SHOWN, ProblemsPane
from desktop.widgets.timers import delayed
from rulesets.army.checking.review import Review
from rulesets.army.planning.first_fixes import with_safe_first_fixes
from rulesets.language import _

#: Each fix is tried on the whole army. With more squads, that waits for a pause in the edits.
_MOST_SQUADS_AT_ONCE = 100
_PAUSE_MS = 150


class ArmyProblems(ProblemsPane):
    def __init__(self) -> None:
        super().__init__(
            locate=_("Select the squads at fault"),
            fine=_("✓ No problems. This army is legal."),
            unchecked=_("Without its ruleset, the army cannot be checked."),
        )
        self._review: Review | None = None
        self._pause = delayed(self, self._show)

    def follow_review(self, review: Review | None) -> None:
        """Shows the review's problems. `None`: the army cannot be checked."""
        before, self._review = self._review, review
        stays_illegal = before and review and not before.legal and not review.legal
        if stays_illegal and review and len(review.muster.outfits) > _MOST_SQUADS_AT_ONCE:
            self.is_outdated = True
            self._pause.start(_PAUSE_MS)
        else:
            self._show()

    def _show(self) -> None:
        self._pause.stop()
        self.follow(with_safe_first_fixes(self._review, MOST_SHOWN) if self._review else None)
