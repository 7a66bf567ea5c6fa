"""An army of any game with its name, points and verdict, for whatever lists armies."""

from dataclasses import dataclass

from rulesets.language import _, format_list, format_number, ngettext

_MOST_NAMED = 3


@dataclass(frozen=True)
class Verdict:
    #: How many rules are broken; `None` if the game is not there to judge by.
    problems: int | None
    #: What the game's data uses that could not be checked.
    unchecked: tuple[str, ...] = ()

    @property
    def legal(self) -> bool | None:
        """`None` if there is no telling: nothing is broken, but not all was checked."""
        if self.problems:
            return False
        return None if self.problems is None or self.unchecked else True

    @property
    def short(self) -> str:
        """For a header or a table's cell."""
        if count := self.problems:
            message = ngettext("Not legal: {count} problem", "Not legal: {count} problems", count)
            return message.format(count=format_number(count))
        if self.problems is None:
            return _("No verdict")
        return _("Legal as far as checked") if self.unchecked else _("Legal")

    def __str__(self) -> str:
        if not self.unchecked:
            return self.short
        named = list(self.unchecked[:_MOST_NAMED])
        if more := len(self.unchecked) - len(named):
            named.append(_("{count} more").format(count=format_number(more)))
        message = _("{verdict} (not checked: {what})")
        return message.format(verdict=self.short, what=format_list(named))


@dataclass(frozen=True, kw_only=True)
class ArmySummary:
    name: str
    #: The id of the ruleset or game system.
    game_id: str
    game_name: str
    #: In the game's main kind of cost.
    points: float
    limit: float | None
    verdict: Verdict

    @property
    def points_of_limit(self) -> str:
        """Such as `480 / 500`, for a table's cell."""
        amounts = (self.points,) if self.limit is None else (self.points, self.limit)
        return " / ".join(map(format_number, amounts))
