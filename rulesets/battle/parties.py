"""Who fights for whom: the two sides, and the further parties that their squads name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rulesets.battle.engagement import Engagement
from rulesets.battle.state import ROLES, Outcome, Role, title_of, victory_of

MOST_PARTIES = 6

#: A squad, by the side that lists it and its position there.
SquadPlace = tuple[Role, int]


@dataclass
class Party:
    """Those who fight together, and against everybody else."""

    #: The role of a side's own party, and else the name in small letters.
    key: str
    name: str
    #: Its position among the parties. The attacker and the defender come first.
    place: int
    #: The side that lists it, and throws its dice.
    side: Role
    squads: list[SquadPlace] = field(default_factory=list)
    models: int = 0
    #: The other side has the same name.
    is_namesake: bool = False

    @property
    def title(self) -> str:
        return self.name if self.name and not self.is_namesake else title_of(self.side)

    @property
    def own_name(self) -> str:
        """The name of a further party. It is empty for the attacker and the defender."""
        return "" if self.key in ROLES else self.name

    @property
    def victory(self) -> Outcome:
        """The outcome if it is the last to stand. A further party has outlived both sides."""
        return "both_destroyed" if self.own_name else victory_of(self.side)


def key_of(name: str) -> str:
    return " ".join(name.split()).casefold()


def parties_of(engagement: Engagement) -> Sequence[Party]:
    return engagement.remember(Party, lambda: _find(engagement))


def _find(engagement: Engagement) -> list[Party]:
    parties = [Party(f.role, f.side.name, at, f.role) for at, f in enumerate(engagement.forces)]
    if parties[0].name == parties[1].name:
        parties[0].is_namesake = parties[1].is_namesake = True
    named = {key_of(party.name): party for party in parties}
    named |= {party.key: party for party in parties}
    for force in engagement.forces:
        for at, squad in enumerate(force.squads):
            key = key_of(squad.party) or force.role
            if key not in named:
                named[key] = Party(key, " ".join(squad.party.split()), len(parties), force.role)
                parties.append(named[key])
            named[key].squads.append((force.role, at))
            named[key].models += squad.count
    return parties


def party_by_squad(engagement: Engagement) -> Mapping[SquadPlace, Party]:
    return engagement.remember(
        (Party, "by squad"),
        lambda: {squad: party for party in parties_of(engagement) for squad in party.squads},
    )


def listed_parties(engagement: Engagement) -> Sequence[Party]:
    """The parties that a report lists one by one. There are none if the two sides say it all."""
    parties = parties_of(engagement)
    is_plain = all(side == party.key for party in parties for side, _at in party.squads)
    return () if is_plain else [party for party in parties if party.models]
