"""Forces, players, provinces and units in words, for cards, tables and forms."""

from collections.abc import Iterable
from typing import Any

from rulesets.campaign.model.state import Force, Player, Tally
from rulesets.campaign.model.world import World
from rulesets.forms import Option
from rulesets.language import N_, _, format_number, ngettext

_DUTIES = {
    "army": N_("Army"),
    "attacking": N_("Attackers"),
    "mustering": N_("Recruits"),
}


def force_title(world: World[Any], force: Force) -> str:
    if force.duty == "marching" and force.name:
        title = _("{army}, on the march to {province}")
        return title.format(army=force.name, province=world.place(force.road))
    if force.duty == "marching":
        return _("On the march to {province}").format(province=world.place(force.road))
    if force.duty == "loose":
        return _(world.book.game.loose_title)
    if force.duty == "army" and not force.name and _has_true_number(world, force):
        return _("Army {number}").format(number=force.id)
    return force.name or _(_DUTIES[force.duty])


def _has_true_number(world: World[Any], force: Force) -> bool:
    """Whether the force's id is its real one. A stranger's would tell how many they have raised."""
    return force.owner is not None and force.id <= world.seat(force.owner).forces_raised


def force_text(world: World[Any], force: Force) -> str:
    if force.squads:
        text = world.book.describe(force.tally)
    elif force.headcount is None:
        text = _("Troops of unknown strength")
    else:
        text = count_units(force.headcount)
    if force.seen is None:
        return text
    return _("{troops}, as seen in round {round}").format(troops=text, round=force.seen)


def count_units(count: int) -> str:
    return ngettext("{count} unit", "{count} units", count).format(count=format_number(count))


def player_options(world: World[Any], but: Player | None = None) -> list[Option]:
    return [Option(player, world.name(player)) for player in world.state.seats if player != but]


def province_options(world: World[Any], provinces: Iterable[int]) -> list[Option]:
    return sorted((Option(id, world.place(id)) for id in provinces), key=lambda o: (o.title, o.id))


def unit_options(world: World[Any], units: Tally, *, priced: bool = False) -> list[Option]:
    """Offers units to choose from. `units` holds the most of each that can be chosen."""
    ruleset = world.ruleset
    options = []
    for key, most in units.items():
        unit = ruleset.units[key]
        values = "; ".join(
            f"{ruleset.stats[stat].name} {ruleset.stat_text(stat, value)}"
            for stat, value in unit.profile.items()
            if stat in ruleset.stats
        )
        price = world.book.price(key) if priced else 0
        hint = f"{values}. {unit.text}"
        options.append(Option(key, str(unit.name), hint, most, price, world.book.currency))
    return options
