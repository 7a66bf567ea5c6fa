"""Playing a field battle: a player's action, or the computer's phase."""

from rulesets.battle.engagement import Engagement
from rulesets.battle.fighting import logged
from rulesets.battle.state import ROLES, Fight, LogLine
from rulesets.dice.rolls import Dice
from rulesets.games.feudal.field.actions import Action, EndPhase
from rulesets.games.feudal.field.checking import allowed
from rulesets.games.feudal.field.geometry import CONTACT, gap
from rulesets.games.feudal.field.movement import close_in
from rulesets.games.feudal.field.performing import perform, perform_allowed
from rulesets.games.feudal.field.saving import field_of, fight_of
from rulesets.games.feudal.field.state import Block, Field
from rulesets.games.feudal.rolling import Rolls
from rulesets.games.feudal.tactic.orders import Tactic, orders
from rulesets.language import _
from rulesets.problems import Refusal

#: Enough for the largest army in single models. The work grows faster than the squads.
MOST_SQUADS = 400


def act(engagement: Engagement, fight: Fight, action: Action, dice: Dice) -> Fight:
    """Carries out one action and logs it, or refuses it."""
    field, lines = field_of(engagement, fight), list[LogLine]()
    field.rolls = Rolls(dice, lines)
    perform(field, action)
    return logged(fight_of(field, fight), lines)


def step(engagement: Engagement, fight: Fight, dice: Dice) -> tuple[Fight, list[LogLine]]:
    """Lets the computer play the rest of the phase for the active side."""
    if any(len(force.squads) > MOST_SQUADS for force in engagement.forces):
        message = _("The computer commands at most {most} squads on a side. Merge some of them.")
        raise Refusal(message.format(most=MOST_SQUADS))
    field, lines = field_of(engagement, fight), list[LogLine]()
    field.rolls = Rolls(dice, lines)
    play_phase(field)
    return fight_of(field, fight), lines


def play_phase(field: Field, tactic: Tactic = orders) -> None:
    if not field.has_positions:
        imagine_positions(field)
    role = field.active
    for action in tactic(lambda: field.known_to(role), role):
        if allowed(field, action):
            perform_allowed(field, action)
        if field.outcome:
            return
    perform_allowed(field, EndPhase())


def play_out(field: Field) -> None:
    """Lets the computer play both sides to the end, with the dice and the log of `field.rolls`."""
    while field.outcome is None:
        play_phase(field)


def imagine_positions(field: Field) -> None:
    """Gives a battle at a real table the positions that the computer needs to play it."""
    field.has_positions = True
    standing = [block for block in field.squads if block.models and block.inside is None]
    if all(block.place == field.plan.squads[block.id].start for block in standing):
        _bring_lines_together(field, standing)
    for block in standing:
        apart = [foe for foe in field.foes_of(block) if gap(block, foe) > CONTACT]
        if apart and len(apart) == len(block.foes):
            close_in(field, block, apart)


def _bring_lines_together(field: Field, standing: list[Block]) -> None:
    """Takes both armies to have walked in every turn, and to be close once any squads fight."""
    attackers, defenders = (field.standing(role) for role in ROLES)
    if field.phase == "deployment" or not (attackers and defenders):
        return
    paces, zones = field.rules.paces, field.plan.zones
    turns = 2 * (field.round - 1) + (field.active != field.first) + (field.phase != "movement")
    left = zones["attacker"][0] - zones["defender"][1] - turns * paces.walk.foot
    is_joined = any(block.foes for block in standing)
    wanted = max(0 if is_joined else left, paces.creep.foot, 2 * CONTACT)
    apart = min(b.y - b.depth / 2 for b in attackers) - max(b.y + b.depth / 2 for b in defenders)
    step = max(apart - wanted, 0) / 2
    for block in standing:
        block.y = round(block.y + (step if block.role == "defender" else -step), 2)
        field.carry_along(block)
