"""The situations that a clash forbids."""

from collections.abc import Iterator
from functools import partial

from rulesets.battle.battle import Battle
from rulesets.battle.engagement import Engagement
from rulesets.battle.state import Role, title_of
from rulesets.games.feudal.clash.setup import Setup, setup_of
from rulesets.games.feudal.kinds import best_spell, is_one_sort
from rulesets.language import _, format_list
from rulesets.problems import Fix, Problem


def _setting(label: str, key: str, value: object, role: Role | None = None) -> Fix[Battle]:
    return Fix(label, partial(Battle.with_setting, key=key, value=value, role=role))


def _to_the_field() -> Fix[Battle]:
    return _setting(_("Fight a field battle"), "kind", "field")


def clash_problems(engagement: Engagement) -> list[Problem[Battle]]:
    if mixed := list(_mixed_sides(engagement)):
        return mixed
    setup = setup_of(engagement)
    return [*_riders(setup), *_opening(setup, engagement.settings["attack"])]


def _mixed_sides(engagement: Engagement) -> Iterator[Problem[Battle]]:
    mixed = [force.role for force in engagement.forces if not is_one_sort(force)]
    message = _("{side}: a clash allows only one sort of model. Whole armies fight a field battle.")
    for role in mixed:
        fixes = (_to_the_field(),) if role == mixed[0] else ()  # one choice cures both sides
        yield Problem("mixed_clash", message.format(side=title_of(role)), (role,), fixes=fixes)


def _riders(setup: Setup) -> Iterator[Problem[Battle]]:
    for role, party in setup.parties.items():
        if party.troop.mounted and not setup.terrain.riders:
            riders = [at for at, squad in enumerate(party.force.squads) if squad.count]
            message = _("{side}: riders cannot enter this terrain ({terrain}): {squads}.").format(
                side=title_of(role),
                terrain=setup.terrain.name,
                squads=format_list(map(party.force.squad_title, riders[:5])),
            )
            fixes = _setting(_("Dismount"), "dismounted", True, role), _to_the_field()
            yield Problem("riders_in_forest", message, (role, *riders), fixes=fixes)


def _opening(setup: Setup, attack: str) -> Iterator[Problem[Battle]]:
    party, where, shooting = setup.parties["attacker"], ("attacker",), attack == "shooting"
    creep = _setting(_("Creep"), "pace", "creep", "attacker")
    melee = _setting(_("Attack in melee"), "attack", None)
    if not party.pace.attacks:
        message = _("The attacker ran, and runners may only defend.")
        fix = _setting(_("Walk"), "pace", None, "attacker") if attack == "melee" else creep
        yield Problem("attacker_ran", message, where, fixes=(fix,))
    elif attack == "melee":
        return
    elif not (party.troop.weapon if shooting else best_spell(party.troop)):
        message = (
            _("The attacker has nothing to shoot with: no squad carries a ranged weapon.")
            if shooting
            else _("The attacker has nothing to cast: no squad knows an attack spell.")
        )
        yield Problem("nothing_to_shoot", message, where, fixes=(melee,))
    elif setup.terrain.wading:
        if shooting or party.troop.mounted:
            message = _("Nobody may shoot in a swamp, and only those on foot may cast.")
            yield Problem("shooting_in_swamp", message, where, fixes=(melee,))
    elif not party.pace.shoots:
        message = _(
            "The attacker walked, and walkers may not shoot or cast. Set the pace to creep."
        )
        yield Problem("walker_shoots", message, where, fixes=(creep,))
