"""How a game's model tells the editor the names for a list of ids from outside its ruleset."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from rulesets.values import Wording


@dataclass(frozen=True)
class Suggested:
    """Words to offer for a list, as in `Annotated[Ids, Suggested(names)]`. Others may stand too."""

    names: Callable[[], Mapping[str, Wording]]
