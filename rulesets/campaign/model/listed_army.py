"""An army list of any game, as a campaign keeps it."""

from typing import Annotated

from pydantic import Field

from rulesets.army_summary import ArmySummary, Verdict
from rulesets.language import _, format_number
from rulesets.problems import Refusal
from rulesets.values import LARGEST_NUMBER, Count, Frozen

_LONGEST = 100_000
_Line = Annotated[str, Field(max_length=1000)]
_Text = Annotated[str, Field(max_length=_LONGEST)]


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
    #: With secret gear and notes.
    own_text: _Text = ""
    notes: _Text = ""

    @classmethod
    def of(cls, summary: ArmySummary, text: str, own_text: str) -> "ListedArmy":
        if max(len(text), len(own_text)) > _LONGEST or summary.points > LARGEST_NUMBER:
            raise Refusal(_("This list is too large for a campaign."))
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
    def summary(self) -> str:
        """Its game, points and verdict in one line, as far as they are known."""
        cost = _("{points} points").format(points=format_number(self.points)) if self.points else ""
        verdict = "" if self.problems is None else Verdict(self.problems, self.unchecked).short
        return " · ".join(filter(None, (self.game, cost, verdict))) or _("handed in")

    def for_opponents(self) -> "ListedArmy":
        """Only what `text` says anyway. The true points and problems would tell of secret gear."""
        return ListedArmy(name=self.name, game=self.game, text=self.text)

    @property
    def whole_text(self) -> str:
        notes = self.notes and _("Secret notes: {notes}").format(notes=self.notes)
        return f"{self.own_text or self.text}\n\n{notes}".strip()
