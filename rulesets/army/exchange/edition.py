"""A roster as one audience gets it. `rulesets.secrecy` makes it."""

from dataclasses import dataclass

from rulesets.army.checking.review import Review
from rulesets.army.model.roster import Roster
from rulesets.army.model.ruleset import Ruleset
from rulesets.audience import Audience
from rulesets.language import N_, _

OPPONENTS_REMARK = N_(
    "In the opponent's version, notes and secret gear are left out, with their points."
)


@dataclass(frozen=True)
class Edition:
    """All that a printout or an export may know."""

    review: Review
    audience: Audience
    #: What it says of itself if it holds notes or secret gear.
    mark: str = ""

    @property
    def roster(self) -> Roster:
        return self.review.muster.roster

    @property
    def ruleset(self) -> Ruleset:
        return self.review.muster.ruleset

    @property
    def remark(self) -> str:
        """Which version this is. The opponent's says the same with and without secrets."""
        if self.audience.secrets:
            return self.mark
        return _(OPPONENTS_REMARK)

    def marked(self, title: str) -> str:
        return f"{title} – {self.mark}" if self.mark else title
