"""How a game's model tells the editor the names for a list of ids from outside its ruleset."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from rulesets.values import Wording


@dataclass(frozen=True)
class Suggested:
    """As in `Annotated[Ids, Suggested(names)]`. Other words may stand in the list too."""

    names: Callable[[], Mapping[str, Wording]]
