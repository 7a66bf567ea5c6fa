"""A fight of too many figures to tell each blow: one run of the odds' simulation."""

from collections.abc import Sequence

import numpy as np

from rulesets.battle.encounter.reserves import front_of
from rulesets.battle.encounter.simulation import Entrant, Simulation
from rulesets.battle.engagement import Engagement
from rulesets.battle.state import OUTCOMES, ROLES, Fight, LogLine, Standing
from rulesets.dice.rolls import Dice
from rulesets.language import _, format_number
from rulesets.values import LARGEST_NUMBER

#: The blows of more figures than this would overflow the log.
BLOW_BY_BLOW = 200


def fight_as_hosts(
    engagement: Engagement,
    fight: Fight,
    entrants: Sequence[Entrant],
    make: type[Simulation],
    dice: Dice,
) -> tuple[Fight, list[LogLine]]:
    """From the start to the end. The log has each side's losses in each round."""
    generator = np.random.default_rng(dice.roll(LARGEST_NUMBER).total)
    # A foe brings down one figure in a round at most.
    depth = make.most_attackers(engagement) + make.most_rounds(engagement)
    front, reserves = front_of(entrants, depth)
    simulation = make(engagement, front, 1, generator)
    phase = list(engagement.game.phases(engagement))[-1]
    before, lines = [force.models for force in engagement.forces], []
    for round in simulation.play():
        after = [int(side.sum()) for side in simulation.sides(simulation.left + reserves)]
        for role, stood, left in zip(ROLES, before, after, strict=True):
            text = _("Down in this round: {lost}. Still standing: {left}.").format(
                lost=format_number(stood - left), left=format_number(left)
            )
            lines.append(LogLine(text=text, side=role, round=round, phase=phase))
        before = after
    result = simulation.result(reserves)
    standings = {
        role: tuple(Standing(models=left) for left in survivors[0].tolist())
        for role, survivors in result.survivors.items()
    }
    outcome = OUTCOMES[result.outcomes[0]]
    return fight.but(round=lines[-1].round, phase=phase, outcome=outcome, **standings), lines
