"""Odds, results and the log in words, for the screen, the terminal and exports. Needs no Qt."""

from collections.abc import Mapping

from rulesets.army.model.muster import count_points
from rulesets.battle.engagement import BattleForce, Engagement
from rulesets.battle.odds import Losses, Odds
from rulesets.battle.parties import listed_parties, parties_of
from rulesets.battle.state import OUTCOMES, ROLES, Fight, LogLine, Role, title_of, victory_of
from rulesets.battle.tracking import Tally
from rulesets.battle.words import ARMIES, Words
from rulesets.language import _, format_number


def words_of(engagement: Engagement | None) -> Words:
    return engagement.game.words if engagement else ARMIES


def describe_losses(losses: Losses, words: Words) -> list[str]:
    mean = losses.models.mean
    number = (
        f"<\u00a0{format_number(0.1, 1)}" if mean < 0.05 else format_number(mean, int(mean < 1000))
    )
    is_certain = len(losses.models.values) == 1
    models = words.count(round(mean)) if is_certain else _(words.mean).format(number=number)
    return [models, count_points(points)] if (points := round(losses.points)) else [models]


def describe_rounds(odds: Odds) -> str:
    if odds.length is not None and len(odds.length.values) == 1:
        return format_number(round(odds.rounds))
    return _("{number} on average").format(number=format_number(odds.rounds, 1))


def losses_titles() -> tuple[str, str]:
    return _("Attacker's losses"), _("Defender's losses")


def _party_rows(odds: Odds, words: Words) -> list[tuple[str, str]]:
    wins, loses = _("Victory: {party}"), _("Losses: {party}")
    return [
        *((wins.format(party=p.title), odds.describe_chance(p.wins)) for p in odds.parties),
        (_("Nobody wins"), odds.describe_chance(odds.nobody_wins)),
        *(
            (loses.format(party=p.title), ", ".join(describe_losses(p.losses, words)))
            for p in odds.parties
        ),
    ]


def odds_rows(odds: Odds, words: Words) -> list[tuple[str, str]]:
    losses = (", ".join(describe_losses(odds.losses[role], words)) for role in ROLES)
    sides = [
        *((title_of(outcome), odds.describe(outcome)) for outcome in OUTCOMES),
        *zip(losses_titles(), losses, strict=True),
    ]
    return [
        *(_party_rows(odds, words) if odds.parties else sides),
        (_("Rounds"), format_number(odds.rounds, 1)),
        (_("Method"), odds.describe_method()),
    ]


def side_names(engagement: Engagement) -> dict[Role, str]:
    """What to call the sides: by their own names, where those tell them apart."""
    names = {force.role: force.title for force in engagement.forces}
    return names if len(set(names.values())) > 1 else {role: title_of(role) for role in ROLES}


def describe_state(engagement: Engagement, fight: Fight) -> str:
    for role, name in side_names(engagement).items():
        if fight.winner or fight.outcome == victory_of(role):
            message = _("{winner} wins in round {round}")
            return message.format(winner=fight.winner or name, round=format_number(fight.round))
    if fight.outcome:
        message = _("{outcome} in round {round}")
        return message.format(outcome=title_of(fight.outcome), round=format_number(fight.round))
    phase = engagement.game.phases(engagement).get(fight.phase, "")
    return _("Round {round}: {phase}").format(round=format_number(fight.round), phase=phase)


def result_rows(engagement: Engagement, fight: Fight) -> list[tuple[str, str]]:
    rows = [(_("Result"), describe_state(engagement, fight))]
    for party in listed_parties(engagement) or parties_of(engagement):
        standings = [fight.side(role)[at] for role, at in party.squads]
        left = _("{left} of {models} left").format(
            left=format_number(sum(standing.models for standing in standings)),
            models=engagement.game.words.count(party.models),
        )
        if fled := sum(standing.fled for standing in standings):
            left += ", " + _("{count} fled").format(count=format_number(fled))
        rows.append((party.own_name or side_names(engagement)[party.side], left))
    return rows


def with_others(engagement: Engagement, role: Role, title: str) -> str:
    """A side's title, which says so if further parties are listed on that side."""
    has_others = any(party.own_name and party.side == role for party in parties_of(engagement))
    return _("{party} and others").format(party=title) if has_others else title


def describe_size(force: BattleForce, words: Words) -> str:
    models = words.count(force.models)
    return f"{models}, {count_points(round(force.points))}" if force.points else models


def tally_titles() -> dict[Tally, str]:
    return {"models": _("Left"), "wounds": _("Wounds"), "fled": _("Fled")}


def log_columns() -> tuple[str, ...]:
    return _("Round"), _("Phase"), _("Side"), _("What happened"), _("Dice")


def log_cells(line: LogLine, phases: Mapping[str, str]) -> tuple[str, ...]:
    side = line.party or (title_of(line.side) if line.side else "")
    faces = " ".join(map(str, line.dice))
    return str(line.round), phases.get(line.phase, line.phase), side, line.text, faces


def log_texts(engagement: Engagement, fight: Fight) -> list[str]:
    """A line of text for each line of the log."""
    phases, texts = engagement.game.phases(engagement), []
    for line in fight.log:
        round, phase, side, text, faces = log_cells(line, phases)
        place = " · ".join(filter(None, (_("Round {round}").format(round=round), phase, side)))
        texts.append(f"{place} | {text}" + (f" [{faces}]" if faces else ""))
    return texts
