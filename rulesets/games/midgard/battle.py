"""Midgard as the battle workspace and the command line see it."""

from collections.abc import Sequence
from dataclasses import replace

from rulesets.army.model.ruleset import Ruleset
from rulesets.battle.battle import Battle
from rulesets.battle.encounter.actions import ChosenAction, Forecast, Square
from rulesets.battle.encounter.game import EncounterGame, with_table_setting
from rulesets.battle.engagement import Engagement
from rulesets.battle.state import Fight, Role
from rulesets.dice.rolls import Dice
from rulesets.forms import Input, Table
from rulesets.games.midgard import attacks, tactics
from rulesets.games.midgard.arena import field_of
from rulesets.games.midgard.field import NO_GRID, SquareGrid, read_field
from rulesets.games.midgard.rounds import MidgardEncounter
from rulesets.games.midgard.rules import rules_of
from rulesets.games.midgard.sheet import sheet_of
from rulesets.games.midgard.simulation import MidgardSimulation
from rulesets.games.midgard.state import Fighter, fresh_fighter
from rulesets.language import _
from rulesets.problems import Refusal


class Midgard(EncounterGame[MidgardEncounter]):
    encounter = MidgardEncounter
    simulation = MidgardSimulation
    tactic = staticmethod(tactics.against)
    RESULTS = ("miss", "light", "heavy")

    def settings(self, ruleset: Ruleset) -> Sequence[Input]:
        return [Input("field", _("Grid"), "data", parse=read_field)]

    def fresh(self, engagement: Engagement, side: Role, squad: int) -> Fighter:
        return fresh_fighter(side, squad, sheet_of(engagement, side, squad))

    def under_tactic(
        self, engagement: Engagement, fight: Fight, dice: Dice | None = None
    ) -> MidgardEncounter:
        encounter = MidgardEncounter(engagement, fight, dice)
        encounter.field = None
        return encounter

    def first_attack(self, duel: MidgardEncounter) -> Forecast:
        if duel.can_shoot(0) and tactics.dodges_fire(duel, 1, 0):
            duel.afflict(1, "dodging", duel.round)
        return attacks.attack_forecast(duel, 0, ChosenAction("attack", (1,)))

    def tables(self, ruleset: Ruleset) -> Sequence[Table]:
        rules = rules_of(ruleset)
        moves = [
            (_("More than half of B"), _("Only what takes about a second")),
            (
                _("At most half of B"),
                _("Attack in melee, dodge, trip, grapple, kneel, lie down; up to 5 s"),
            ),
            (
                _("At most {squares}").format(squares=rules.step_squares),
                _("Also change weapon, disengage, stand up, cover, flee, cast, shoot; up to 10 s"),
            ),
        ]
        charge = _("An attack after {squares} squares is a charge.")
        conditions = [(str(c.name), str(c.text)) for c in rules.house.conditions.values()]
        return [
            Table(
                _("Moving and acting"),
                (_("Squares moved"), _("Allowed")),
                moves,
                id="moves",
                text=charge.format(squares=rules.charge_squares),
            ),
            Table(
                _("Conditions"),
                (_("Condition"), _("Effect")),
                conditions,
                id="conditions",
                house=True,
            ),
        ]


GAME = Midgard()


def with_field(engagement: Engagement, field: SquareGrid | None) -> Battle:
    """The battle on this field. Figures that lose their square get another when it goes on."""
    return with_table_setting(engagement.battle, "field", field.rows() if field else NO_GRID)


def with_size(engagement: Engagement, width: int, height: int) -> Battle:
    """The battle on a field of this size. Refused if that leaves too little room."""
    old = field_of(engagement)
    kept = frozenset(s for s in (old.obstacles if old else ()) if s[0] < width and s[1] < height)
    field = SquareGrid(width, height, kept)
    GAME.take_up(replace(engagement, settings={**engagement.settings, "field": field}))
    return with_field(engagement, field)


def with_obstacle(encounter: MidgardEncounter, square: Square, *, present: bool) -> Battle:
    field = encounter.field
    if field is None or square in encounter.occupants():
        raise Refusal(_("Somebody stands there already."))
    obstacles = field.obstacles | {square} if present else field.obstacles - {square}
    battle = with_field(encounter.engagement, replace(field, obstacles=obstacles))
    return battle.but(fight=encounter.fight()) if battle.fight else battle
