"""Who faces whom in a province, and the battle that the battle rules make of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rulesets.army.model.roster import Squad, within_limits
from rulesets.battle.battle import Battle, Side
from rulesets.campaign.model.state import Force
from rulesets.campaign.model.world import World
from rulesets.campaign.parts.battles import Battles
from rulesets.language import _, format_list
from rulesets.problems import Refusal


@dataclass(frozen=True)
class BattleLine:
    """One side of a battle."""

    forces: Sequence[Force]
    #: The squads that fight, each as a force and a position in it.
    places: Sequence[tuple[Force, int]]

    @property
    def squads(self) -> tuple[Squad, ...]:
        return tuple(force.squads[at] for force, at in self.places)

    def title(self, world: World[Any]) -> str:
        return format_list(dict.fromkeys(world.name(force.owner) for force in self.forces))


def line_of(world: World[Any], province: int, forces: Sequence[Force]) -> BattleLine:
    places = [
        (force, at)
        for force in forces
        for at, squad in enumerate(force.squads)
        if world.book.part(Battles).fights(world, province, force, squad)
    ]
    return BattleLine(forces, places)


def lines_at(world: World[Any], province: int) -> list[BattleLine]:
    if province not in world.state.clashes:
        raise Refusal(
            _("No battle is noted for {province}.").format(province=world.place(province))
        )
    return [
        line_of(world, province, side) for side in world.book.part(Battles).sides(world, province)
    ]


def battle_between(world: World[Any], province: int, lines: Sequence[BattleLine]) -> Battle:
    if len(lines) != 2:
        raise Refusal(_("A battle of more than two sides is played elsewhere. Type in its result."))
    book = world.book
    attacker, defender = (
        Side(
            name=line.title(world),
            people=next((f.listing.people for f in line.forces if f.listing), None),
            squads=within_limits(line.squads),
            situation=book.part(Battles).situation(world, line.forces),
        )
        for line in lines
    )
    battle = Battle(
        name=_("Battle of {province}").format(province=world.place(province)),
        ruleset=(book.armies or book.choice) if _has_rosters(lines) else book.choice,
        attacker=attacker,
        defender=defender,
    )
    engagement = book.engage(battle)
    return engagement.game.on_terrain(engagement, world.map.provinces[province].terrain)


def _has_rosters(lines: Sequence[BattleLine]) -> bool:
    return any(force.listing for line in lines for force, _at in line.places)


def rounds_allowed(world: World[Any], province: int) -> int | None:
    """How many rounds of the battle one phase holds. `None`: the battle is fought to its end."""
    return None if _has_rosters(lines_at(world, province)) else world.book.part(Battles).rounds
