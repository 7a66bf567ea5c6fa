"""Feudal battles, as the panel and campaigns see them."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from rulesets.army.model.gear import Outfit
from rulesets.army.model.profile import as_number
from rulesets.army.model.ruleset import Ruleset
from rulesets.battle.battle import Battle
from rulesets.battle.engagement import BattleForce, Engagement
from rulesets.battle.game import BattleGame
from rulesets.battle.odds import Odds, Reason
from rulesets.battle.simulation import sharpen
from rulesets.battle.state import ROLES, Fight, LogLine, Role
from rulesets.dice.rolls import Dice
from rulesets.forms import Input, Option, Table
from rulesets.games.feudal import fight as fighting
from rulesets.games.feudal.exact import exact_odds, is_exact
from rulesets.games.feudal.field import Moment, deploy
from rulesets.games.feudal.problems import situation_problems
from rulesets.games.feudal.rolled import RolledDice
from rulesets.games.feudal.rounds import PHASES, phases_of
from rulesets.games.feudal.rules import SQUAD_EFFECTS, rules_of
from rulesets.games.feudal.simulated import simulate
from rulesets.games.feudal.tables import reference_tables
from rulesets.games.feudal.troops import STATS, setup_of
from rulesets.games.feudal.why import reasons
from rulesets.language import _, format_list
from rulesets.problems import Problem
from rulesets.progress import Progress

#: The volleys that shooters and casters get when their worth is measured.
_TRIAL_VOLLEYS = 3


class Feudal(BattleGame):
    models_flee = True
    squad_effects = SQUAD_EFFECTS

    def settings(self, ruleset: Ruleset) -> Sequence[Input]:
        rules = rules_of(ruleset)
        attacks = (
            Option("melee", _("Melee"), _("Neither side has a head start.")),
            Option("shooting", _("Shooting"), _("The attacker opens with unanswered volleys.")),
            Option("spell", _("Spell"), _("The attacker opens with unanswered spells.")),
        )
        terrain = [
            Option(k, str(each.name) or k, str(each.text)) for k, each in rules.terrain.items()
        ]
        paces = [Option(key, str(pace.name)) for key, pace in rules.paces]
        return (
            Input("attack", _("Attack"), "choice", "melee", options=attacks),
            Input("terrain", _("Terrain"), "choice", terrain[0].id, options=terrain),
            Input(
                "volleys",
                _("Volleys"),
                "number",
                1,
                least=1,
                most=10,
                hint=_("The rounds in which only the attacker shoots or casts."),
                applies=lambda values: values["attack"] != "melee",
            ),
            Input(
                "distance",
                _("Distance"),
                "number",
                0,
                most=200,
                least_title=_("Usual"),
                hint=_(
                    "Usually one squad against one begins in melee, and armies {far} apart. "
                    "With a distance, even single squads fight as armies do."
                ).format(far=rules.armies.distance),
            ),
            Input(
                "pace",
                _("Pace"),
                "choice",
                "walk",
                options=paces,
                per_side=True,
                hint=_("A slow defender is harder to hit. Only those who creep may shoot or cast."),
            ),
            Input(
                "dismounted",
                _("Dismounted"),
                "switch",
                False,
                per_side=True,
                hint=_("Riders leave their mounts behind and fight on foot."),
            ),
        )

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
        paces = rules_of(ruleset).paces
        return ", ".join(f"{p.name} {p.mounted if rides else p.foot}" for _key, p in paces)

    def on_terrain(self, engagement: Engagement, terrain: str) -> Battle:
        known = rules_of(engagement.ruleset).terrain
        key = next((k for k, each in known.items() if terrain in (k, *each.on_maps)), None)
        battle = engagement.battle.with_setting("terrain", key)
        for role in ROLES if key and not known[key].riders else ():
            battle = battle.with_setting("dismounted", True, role)
        return battle

    def at_its_best(self, engagement: Engagement) -> Battle:
        troops, battle = setup_of(engagement).troops["attacker"], engagement.battle
        if not (troops.weapon_range.any() or troops.spell_range.any()):
            return battle
        battle = battle.with_setting("attack", "spell" if troops.spell_range.any() else "shooting")
        return battle.with_setting("volleys", _TRIAL_VOLLEYS).with_setting(
            "pace", "creep", "attacker"
        )

    def problems(self, engagement: Engagement) -> list[Problem[Battle]]:
        return situation_problems(engagement)

    def phases(self, engagement: Engagement) -> Mapping[str, str]:
        setup = setup_of(engagement)
        titles = (_("Movement"), _("Shooting"), _("Melee"), _("Attack spells"), _("Rally"))
        by_id = dict(zip(PHASES, titles, strict=True))
        return by_id if setup.distance else {key: by_id[key] for key in (*setup.opening, "melee")}

    def odds(self, engagement: Engagement, progress: Progress) -> Iterator[Odds]:
        return _odds(engagement, Moment(deploy(setup_of(engagement))), progress)

    def odds_from(self, engagement: Engagement, fight: Fight, progress: Progress) -> Iterator[Odds]:
        field = fighting.field_of(setup_of(engagement), fight)
        return _odds(engagement, Moment(field, fight.round, fight.phase), progress)

    def why(self, engagement: Engagement) -> Sequence[Reason]:
        return list(reasons(setup_of(engagement)))

    def begin(self, engagement: Engagement) -> Fight:
        return super().begin(engagement).but(phase=phases_of(setup_of(engagement), 1)[0])

    def step(
        self, engagement: Engagement, fight: Fight, dice: Dice
    ) -> tuple[Fight, Sequence[LogLine]]:
        return fighting.step(setup_of(engagement), fight, dice)

    def most_wounds(self, engagement: Engagement, force: BattleForce, position: int) -> int:
        return int(setup_of(engagement).troops[force.role].lp[position]) - 1

    def reminders(self, engagement: Engagement, fight: Fight) -> Sequence[str]:
        return list(fighting.urge_reminders(setup_of(engagement), fight))

    def turn_to(self, engagement: Engagement, fight: Fight, round: int, phase: str) -> Fight:
        return fighting.turn_to(setup_of(engagement), fight, round, phase)

    def value_tests(self, ruleset: Ruleset) -> Sequence[str]:
        return [stat for stat in STATS if stat not in ("V", "LP")]

    def test_value(
        self, engagement: Engagement, role: Role, squads: Sequence[int], stat: str, dice: Dice
    ) -> Sequence[LogLine]:
        force = engagement.force(role)
        group = [force.outfits[at] for at in squads]
        heroes = [outfit for outfit in group if "hero" in outfit.model_categories]
        value = int(max(as_number(outfit.profile[stat]) for outfit in heroes or group))
        if stat == "D":
            value = int(setup_of(engagement).troops[role].d[list(squads)].max())
        purpose = _("{squad}: {stat} test, {value} or less").format(
            squad=format_list(map(force.squad_title, squads)),
            stat=force.ruleset.stat_heading(stat),
            value=value,
        )
        rolled = RolledDice(setup_of(engagement), dice)
        rolled.test(role, purpose, value)
        return rolled.lines


def _odds(engagement: Engagement, start: Moment, progress: Progress) -> Iterator[Odds]:
    setup = setup_of(engagement)
    if is_exact(setup, start):
        return exact_odds(setup, start, progress)
    return sharpen(engagement, partial(simulate, setup, start=start), progress)


GAME = Feudal()
