"""Keeping the score of a real game by hand."""

from typing import Literal

from rulesets.battle.engagement import Engagement
from rulesets.battle.fighting import logged
from rulesets.battle.state import ROLES, Fight, LogLine, Role, SquadState, outcome_of
from rulesets.language import _, format_number
from rulesets.problems import Refusal

Tally = Literal["models", "wounds", "fled"]


def tallies_of(engagement: Engagement, role: Role) -> tuple[Tally, ...]:
    """The tallies that can change for this side."""

    def find() -> tuple[Tally, ...]:
        game, force = engagement.game, engagement.force(role)
        wounds = any(game.most_wounds(engagement, force, at) for at in range(len(force.squads)))
        used: dict[Tally, bool] = {"models": True, "wounds": wounds, "fled": game.models_flee}
        return tuple(tally for tally in used if used[tally])

    return engagement.remember((Tally, role), find)


def set_tally(
    engagement: Engagement, fight: Fight, role: Role, position: int, tally: Tally, value: int
) -> Fight:
    """Sets a squad's tally. Models who flee leave, and wounds past the last life cost a model."""
    force, old = engagement.force(role), fight.side(role)[position]
    models, wounds, fled = old.models, old.wounds, old.fled
    if tally == "models":
        models, wounds = value, wounds * (value >= models)
    elif tally == "fled":
        models, fled = models + fled - value, value
    else:
        fallen, wounds = divmod(value, engagement.game.most_wounds(engagement, force, position) + 1)
        models = max(models - fallen, 0)
    count = force.squads[position].count
    if min(models, fled, value) < 0 or models + fled > count:
        message = _("{squad} began with {count}, so there cannot be {value}.")
        raise Refusal(
            message.format(
                squad=force.squad_title(position),
                count=format_number(count),
                value=format_number(value),
            )
        )
    new = SquadState(models=models, wounds=wounds if models else 0, fled=fled)
    if new == old:
        return fight
    standings = list(fight.side(role))
    standings[position] = new
    fight = fight.but(**{role: tuple(standings)})
    text = _("{squad}, by hand: {models} left, wounds: {wounds}, fled: {fled}").format(
        squad=force.squad_title(position),
        **{key: format_number(number) for key, number in new},
    )
    outcome = outcome_of(*(any(fight.models(each)) for each in ROLES))
    return logged(fight.but(outcome=outcome), [LogLine(text=text, side=role)])


def next_phase(engagement: Engagement, fight: Fight) -> Fight:
    phases = list(engagement.game.phases(engagement))
    following = phases.index(fight.phase) + 1 if fight.phase in phases else 0
    new_rounds, at = divmod(following, len(phases))
    return engagement.game.turn_to(engagement, fight, fight.round + new_rounds, phases[at])
