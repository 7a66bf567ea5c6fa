"""Finding squads and gear in the lines of a log, which are text in the language of the fight."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rulesets.army.model.roster import Squad
from rulesets.battle.engagement import BattleForce, Engagement
from rulesets.battle.state import ROLES, LogLine, Role


@dataclass(frozen=True)
class Mention:
    """One place in a line that names an item."""

    start: int
    end: int
    #: The ids of the items with that name.
    items: frozenset[str]
    #: The name of who acts in the line, as a key of `LogNames.squads`. `None` if it names nobody.
    actor: tuple[Role, str] | None


class LogNames:
    def __init__(self, engagement: Engagement) -> None:
        #: By side and name. Namesakes share an entry.
        self.squads: dict[tuple[Role, str], list[Squad]] = {}
        self._gear: dict[str, frozenset[str]] = {}
        for force in engagement.forces:
            for squad in force.squads:
                for name in _names_of(squad, force):
                    self.squads.setdefault((force.role, name), []).append(squad)
            for item in {item for squad in force.squads for item in squad.gear}:
                gear = force.ruleset.gear.get(item)
                for name in gear.name.in_all_languages() if gear else ():
                    self._gear[name] = self._gear.get(name, frozenset()) | {item}
        sides = (force.side.name for force in engagement.forces)
        names = {*self._gear, *(name for _role, name in self.squads), *sides} - {""}
        # The longest first, so that "Sword" is not found in "Sword of Kings".
        choices = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
        self._pattern = re.compile(rf"(?<!\w)(?:{choices})(?!\w)")

    def mentions(self, line: LogLine) -> Iterator[Mention]:
        """The items that the line names. The first squad of its side in it is the one that acts."""
        found = list(self._pattern.finditer(line.text))
        roles = (line.side,) if line.side else ROLES
        named = ((name, (role, name[0])) for name in found for role in roles)
        subject, actor = next((pair for pair in named if pair[1] in self.squads), (None, None))
        for name in found:
            if name[0] in self._gear and name is not subject:
                yield Mention(name.start(), name.end(), self._gear[name[0]], actor)


def _names_of(squad: Squad, force: BattleForce) -> set[str]:
    unit = force.ruleset.units.get(squad.unit)
    if name := " ".join(squad.name.split()):
        return {name}
    return set(unit.all_names) if unit else set()
