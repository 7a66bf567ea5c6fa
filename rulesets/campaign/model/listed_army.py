"""An army list of any game, as a campaign keeps it."""

from typing import Annotated

from pydantic import Field

from rulesets.army_summary import ArmySummary, Verdict
from rulesets.values import LARGEST_NUMBER, Count, Frozen

_Line = Annotated[str, Field(max_length=1000)]
_Text = Annotated[str, Field(max_length=100_000)]


class ListedArmy(Frozen):
    """A list in words, with its points and its verdict. It needs no game to be shown."""

    name: _Line = ""
    #: Empty for a text that no game could read.
    game: _Line = ""
    points: Annotated[float, Field(ge=0, le=LARGEST_NUMBER)] = 0
    #: As in a `Verdict`.
    problems: Count | None = None
    unchecked: tuple[str, ...] = ()
    #: As opponents may read it.
    text: _Text = ""
    #: With secret gear and notes, if it has any.
    own_text: _Text = ""

    @classmethod
    def of(cls, summary: ArmySummary, text: str, own_text: str) -> "ListedArmy":
        return cls(
            name=summary.name[:1000],
            game=summary.game_name[:1000],
            points=max(summary.points, 0),
            problems=summary.verdict.problems,
            unchecked=summary.verdict.unchecked,
            text=text,
            own_text=own_text,
        )

    @property
    def verdict(self) -> Verdict:
        return Verdict(self.problems, self.unchecked)
