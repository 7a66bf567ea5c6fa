"""Situations that the rules forbid."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from rulesets.army.model.profile import as_number
from rulesets.battle.battle import Battle
from rulesets.battle.engagement import Engagement
from rulesets.battle.state import Role, title_of
from rulesets.games.feudal.troops import STATS, Setup, setup_of
from rulesets.language import _, format_list
from rulesets.problems import Fix, Problem


def _setting(label: str, key: str, value: object, role: Role | None = None) -> Fix[Battle]:
    return Fix(label, partial(Battle.with_setting, key=key, value=value, role=role))


def situation_problems(engagement: Engagement) -> list[Problem[Battle]]:
    if faulty := list(_values(engagement)):
        return faulty
    setup = setup_of(engagement)
    return [*_riders(setup), *_opening(setup, engagement.settings["attack"])]


def _values(engagement: Engagement) -> Iterator[Problem[Battle]]:
    for force in engagement.forces:
        for at, outfit in enumerate(force.outfits):
            if lacking := [stat for stat in STATS if stat not in outfit.profile]:
                message = _("{squad}: the profile lacks {values}.")
            elif as_number(outfit.profile["LP"]) < 1:
                message = _("{squad}: LP must be at least 1.")
            else:
                continue
            message = message.format(squad=force.squad_title(at), values=format_list(lacking))
            yield Problem("profile", message, (force.role, at))


def _riders(setup: Setup) -> Iterator[Problem[Battle]]:
    for role, troops in setup.troops.items():
        riders = np.flatnonzero(troops.mounted & (troops.count > 0)).tolist()
        if riders and not setup.terrain.riders:
            message = _("{side}: riders cannot enter this terrain ({terrain}): {squads}.").format(
                side=title_of(role),
                terrain=setup.terrain.name,
                squads=format_list(map(troops.force.squad_title, riders[:5])),
            )
            fix = _setting(_("Dismount"), "dismounted", True, role)
            yield Problem("riders_in_forest", message, (role, *riders), fixes=(fix,))


def _opening(setup: Setup, attack: str) -> Iterator[Problem[Battle]]:
    troops, where = setup.troops["attacker"], ("attacker",)
    pace = np.full_like(troops.count, setup.pace["attacker"])
    creep = _setting(_("Creep"), "pace", "creep", "attacker")
    melee = _setting(_("Attack in melee"), "attack", None)
    shooting = attack == "shooting"
    armed = ((troops.weapon_range if shooting else troops.spell_range) > 0) & (troops.count > 0)
    allowed = setup.may_shoot(pace) if shooting else setup.may_cast("attacker", pace)
    if not setup.paces[setup.pace["attacker"]].attacks:
        message = _("The attacker ran, and runners may only defend.")
        fix = _setting(_("Walk"), "pace", None, "attacker") if attack == "melee" else creep
        yield Problem("attacker_ran", message, where, fixes=(fix,))
    elif attack == "melee":
        return
    elif not armed.any():
        message = (
            _("The attacker has nothing to shoot with: no squad carries a ranged weapon.")
            if shooting
            else _("The attacker has nothing to cast: no squad knows an attack spell.")
        )
        yield Problem("nothing_to_shoot", message, where, fixes=(melee,))
    elif not (armed & allowed).any() and setup.terrain.wading:
        message = _("Nobody may shoot in a swamp, and only those on foot may cast.")
        yield Problem("shooting_in_swamp", message, where, fixes=(melee,))
    elif not (armed & allowed).any():
        message = _(
            "The attacker walked, and walkers may not shoot or cast. Set the pace to creep."
        )
        yield Problem("walker_shoots", message, where, fixes=(creep,))
