"""Feudal battles of both kinds, as the panel and campaigns see them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

from rulesets.army.model.catalogue import GameData, Unit
from rulesets.army.model.gear import Outfit
from rulesets.army.model.profile import as_number
from rulesets.army.model.ruleset import Ruleset
from rulesets.battle.battle import Battle
from rulesets.battle.engagement import BattleForce, Engagement
from rulesets.battle.game import BattleGame
from rulesets.battle.odds import Odds, Reason
from rulesets.battle.simulation import sharpen
from rulesets.battle.state import ROLES, Fight, LogLine, Role, title_of
from rulesets.battle.wording import side_names
from rulesets.dice.rolls import Dice
from rulesets.forms import Input, Table
from rulesets.games.feudal import playing
from rulesets.games.feudal.clash import fight as clash
from rulesets.games.feudal.clash.exact import exact_odds, is_exact
from rulesets.games.feudal.clash.problems import clash_problems
from rulesets.games.feudal.clash.setup import setup_of
from rulesets.games.feudal.clash.simulated import simulate
from rulesets.games.feudal.field.deployment import set_up
from rulesets.games.feudal.field.performing import begin_next_phase, jump_to
from rulesets.games.feudal.field.plan import plan_of
from rulesets.games.feudal.field.rally import URGE_CAUSES, urge_cause
from rulesets.games.feudal.field.saving import field_of, fight_of, open_state
from rulesets.games.feudal.kinds import (
    best_spell,
    clash_troop,
    idle_gear,
    infer_kind,
    is_field,
    is_one_sort,
)
from rulesets.games.feudal.odds.simulation import field_odds
from rulesets.games.feudal.rolling import Rolls
from rulesets.games.feudal.rules import SQUAD_EFFECTS, rules_of
from rulesets.games.feudal.settings import settings_of
from rulesets.games.feudal.tables import reference_tables
from rulesets.games.feudal.troops import OWN_SPEED, STATS, effects_of
from rulesets.games.feudal.why import clash_reasons, field_reasons
from rulesets.language import N_, _, format_list, format_number
from rulesets.problems import Problem
from rulesets.progress import Progress

#: The volleys that shooters and casters get when their worth is measured.
_TRIAL_VOLLEYS = 3
_PHASES = {
    "deployment": N_("Deployment"),
    "movement": N_("Movement"),
    "shooting": N_("Shooting"),
    "melee": N_("Melee"),
    "spells": N_("Attack spells"),
    "rally": N_("Rally"),
}


def _faulty_profiles(engagement: Engagement) -> Iterator[Problem[Battle]]:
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


class Feudal(BattleGame):
    models_flee = True
    squad_effects = SQUAD_EFFECTS

    def settings(self, ruleset: Ruleset) -> Sequence[Input]:
        return settings_of(ruleset)

    def inferred(self, engagement: Engagement) -> Mapping[str, Any]:
        return {} if "kind" in engagement.battle.situation else {"kind": infer_kind(engagement)}

    def facts(self, engagement: Engagement) -> Mapping[str, Any]:
        return {"kind": engagement.settings["kind"]}

    def remarks(self, engagement: Engagement) -> Iterable[str]:
        if not is_field(engagement):
            return idle_gear(engagement)
        opening = _("A field battle has no opening volleys: each side shoots in its own turns.")
        return [opening] * (engagement.settings["attack"] != "melee")

    def open_state(self, known: Engagement, fight: Fight) -> GameData:
        return open_state(known, fight) if is_field(known) else {}

    def tables(self, ruleset: Ruleset) -> Sequence[Table]:
        return reference_tables(ruleset)

    def turn_sequence(self, ruleset: Ruleset) -> Sequence[str]:
        return (
            _("Movement, at one of the paces"),
            _("Shooting"),
            _("Melee"),
            _("Attack spells"),
            _("Rally: support and healing spells, revival, prayer and rest"),
        )

    def movement(self, outfit: Outfit, ruleset: Ruleset) -> str:
        rides = "mounted" in outfit.model_categories
        entries = filter(None, (outfit.unit, *(ruleset.gear[item] for item in outfit.worn)))
        own = next(filter(None, (effects_of(each).speed for each in entries if each.effects)), 0)
        reaches = (
            (pace.name, own * OWN_SPEED[key] or (pace.mounted if rides else pace.foot))
            for key, pace in rules_of(ruleset).paces
        )
        return ", ".join(f"{name} {format_number(far)}" for name, far in reaches)

    def on_terrain(self, engagement: Engagement, terrain: str, province: int) -> Battle:
        known = rules_of(engagement.ruleset).terrain
        key = next((k for k, each in known.items() if terrain in (k, *each.on_maps)), None)
        battle = engagement.battle.with_setting("terrain", key)
        if is_field(engagement.varied(battle)):
            return battle.with_setting("layout", province)
        for role in ROLES if key and not known[key].riders else ():
            battle = battle.with_setting("dismounted", True, role)
        return battle

    def is_yardstick(self, unit: Unit) -> bool:
        """Engines and vehicles are not, since they are priced for what they do on the field."""
        return not (unit.effects and effects_of(unit).speed)

    def at_its_best(self, engagement: Engagement) -> Battle:
        battle = engagement.battle
        if battle.situation.get("kind") == "field" or not all(map(is_one_sort, engagement.forces)):
            return battle
        troop = setup_of(engagement).parties["attacker"].troop
        battle = battle.with_setting("kind", "clash")
        if not (troop.weapon or best_spell(troop)):
            return battle
        battle = battle.with_setting("attack", "spell" if best_spell(troop) else "shooting")
        battle = battle.with_setting("volleys", _TRIAL_VOLLEYS)
        return battle.with_setting("pace", "creep", "attacker")

    def problems(self, engagement: Engagement) -> list[Problem[Battle]]:
        faulty = list(_faulty_profiles(engagement))
        return faulty if faulty or is_field(engagement) else clash_problems(engagement)

    def phases(self, engagement: Engagement) -> Mapping[str, str]:
        played = _PHASES if is_field(engagement) else (*setup_of(engagement).opening, "melee")
        return {key: _(_PHASES[key]) for key in played}

    def odds(self, engagement: Engagement, progress: Progress) -> Iterator[Odds]:
        if is_field(engagement):
            return field_odds(engagement, None, progress)
        return super().odds(engagement, progress)

    def odds_from(self, engagement: Engagement, fight: Fight, progress: Progress) -> Iterator[Odds]:
        if is_field(engagement):
            return field_odds(engagement, fight, progress)
        setup = setup_of(engagement)
        if is_exact(start := clash.runs_of(setup, fight)):
            return exact_odds(setup, start, fight.round, progress)
        return sharpen(engagement, partial(simulate, setup, fight), progress)

    def why(self, engagement: Engagement) -> Sequence[Reason]:
        if is_field(engagement):
            return list(field_reasons(plan_of(engagement)))
        return list(clash_reasons(setup_of(engagement)))

    def begin(self, engagement: Engagement) -> Fight:
        if is_field(engagement):
            return fight_of(set_up(plan_of(engagement)), Fight())
        return super().begin(engagement)

    def step(
        self, engagement: Engagement, fight: Fight, dice: Dice
    ) -> tuple[Fight, Sequence[LogLine]]:
        if is_field(engagement):
            return playing.step(engagement, fight, dice)
        return clash.step(setup_of(engagement), fight, dice)

    def most_wounds(self, engagement: Engagement, force: BattleForce, position: int) -> int:
        return clash_troop(force, force.squads[position]).lp - 1

    def reminders(self, engagement: Engagement, fight: Fight) -> Sequence[str]:
        if not is_field(engagement):
            return ()
        field, urge = field_of(engagement, fight), rules_of(engagement.ruleset).urge
        causes = {role: urge_cause(field, role) for role in ROLES if field.living(role)}
        return [
            _(URGE_CAUSES[cause]).format(
                side=title_of(role), heroes=urge.heroes, squads=urge.squads
            )
            for role, cause in causes.items()
            if cause
        ]

    def reasons_for_result(self, engagement: Engagement, fight: Fight) -> Sequence[str]:
        """What the objectives paid, and why it ended. Whole scores would betray secret gear."""
        if not is_field(engagement):
            return ()
        field, paid = field_of(engagement, fight), _("{side}: +{points} for holding objectives")
        lines = [
            paid.format(side=name, points=format_number(field.held[role]))
            for role, name in side_names(engagement).items()
            if field.held[role]
        ]
        is_judged = fight.outcome and all(map(field.living, ROLES))
        return [*lines, *(line.text for line in fight.log[-1:] if is_judged)]

    def turn_to(self, engagement: Engagement, fight: Fight, round: int, phase: str) -> Fight:
        """Moves on by hand. A phase that the round lacks leads to the next one that is played."""
        if not is_field(engagement):
            setup = setup_of(engagement)
            round += phase != setup.phase_of(round) and fight.round == round <= len(setup.opening)
            return fight.but(round=round, phase=setup.phase_of(round))
        following = dict(pairwise(_PHASES)).get(fight.phase)
        field, is_next_round = field_of(engagement, fight), round == fight.round + 1
        if (round, phase) == (fight.round, following) or (is_next_round and phase == "deployment"):
            begin_next_phase(field)
        else:
            jump_to(field, round, phase)
        return fight_of(field, fight)

    def value_tests(self, ruleset: Ruleset) -> Sequence[str]:
        return [stat for stat in STATS if stat not in ("V", "LP")]

    def test_value(
        self, engagement: Engagement, role: Role, squads: Sequence[int], stat: str, dice: Dice
    ) -> Sequence[LogLine]:
        force, lines = engagement.force(role), list[LogLine]()
        group = [force.outfits[at] for at in squads]
        heroes = [outfit for outfit in group if "hero" in outfit.model_categories]
        value = int(max(as_number(outfit.profile[stat]) for outfit in heroes or group))
        if stat == "D":
            troops = (clash_troop(force, force.squads[at]) for at in squads)
            value = max(troop.values.d + troop.urge for troop in troops)
        Rolls(dice, lines).test(
            role,
            N_("{squad}: {stat} test, {value} or less"),
            value,
            squad=format_list(map(force.squad_title, squads)),
            stat=force.ruleset.stat_heading(stat),
        )
        return lines


GAME = Feudal()
