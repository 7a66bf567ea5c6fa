"""What ends a campaign, and how one has ended."""

from typing import Literal

from pydantic import Field

from rulesets.language import N_
from rulesets.values import Count, Frozen, Handwritten, Positive


class Victory(Handwritten):
    """The conditions that are judged as each round ends. 0 switches one off."""

    last_round: Count = Field(default=0, title=N_("Last round"))
    points: Count = Field(default=0, title=N_("Points to win"))
    provinces: Count = Field(default=0, title=N_("Provinces to win"))
    capitals: Count = Field(default=0, title=N_("Capitals to win"))
    last_standing: bool = Field(default=False, title=N_("The last one standing wins"))


#: The condition that was met, or `called` if the game master ended the campaign.
Reason = Literal["last_standing", "capitals", "provinces", "points", "last_round", "called"]


class Ending(Frozen):
    round: Positive
    reason: Reason
    #: Several are a team, or have tied.
    winners: tuple[int, ...] = ()
