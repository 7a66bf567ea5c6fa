"""What `odds` and `fight` say about one file."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from desktop.battle.files import HANDLER
from desktop.command_output import (
    RULES_BROKEN,
    UNREADABLE,
    FileAnswer,
    progress_bar,
    say,
    write_output,
)
from desktop.loading import source_from
from rulesets.army.checking.review import LEFT_OUT, left_out_message
from rulesets.audience import Audience
from rulesets.battle.battle import Battle
from rulesets.battle.engagement import Engagement
from rulesets.battle.fighting import fight_out
from rulesets.battle.odds import Reason, settled
from rulesets.battle.state import ROLES
from rulesets.battle.wording import log_texts, odds_rows, result_rows
from rulesets.battle_games import engagement_of
from rulesets.dice.seeded import SeededDice, new_seed
from rulesets.files.source import read_file
from rulesets.language import _
from rulesets.problems import Problem
from rulesets.secrecy import has_secret_gear, known_battle, known_log

#: The text names no more attacks than this.
_MOST_REASONS = 6


class CommandDice:
    """The dice of one command. They run on from one file to the next."""

    def __init__(self, seed: int | None) -> None:
        self._is_given = seed is not None
        self._seed = new_seed() if seed is None else seed
        self._dice = SeededDice(self._seed)

    def dice_for(self, battle: Battle) -> tuple[int, SeededDice]:
        """The seed and dice for a battle. Its own seed holds unless the command names one."""
        if self._is_given or battle.seed is None:
            return self._seed, self._dice
        position = battle.fight.throws if battle.fight else 0
        return battle.seed, SeededDice(battle.seed, position=position)


def _refused(path: Path, engagement: Engagement) -> FileAnswer:
    problems = engagement.problems or [Problem[Battle](LEFT_OUT, left_out_message())]
    text = "\n".join([*(f"{path}: {problem.message}" for problem in problems), *engagement.remarks])
    listed = [{"rule": problem.rule, "message": problem.message} for problem in problems]
    unreadable = any(problem.rule == "profile" for problem in problems)
    facts = {"error": text, "legal": False, "problems": listed}
    return FileAnswer(text, facts, UNREADABLE if unreadable else RULES_BROKEN)


def _heading(path: Path, audience: Audience) -> str:
    return f"{path}: {audience.mark()}".rstrip()


def _situation(engagement: Engagement) -> list[str]:
    """A line that names the kind of battle, which a file may leave open, and its other settings."""
    settings = engagement.describe_situation()
    return [f"  {' · '.join(settings)}"] if settings else []


def _tell_the_owner(path: Path, engagement: Engagement, audience: Audience) -> None:
    """Says on standard error that secrets were left out, which the answer must not tell."""
    if not audience.secrets and has_secret_gear(engagement):
        say(f"{path}: {_('Secret gear is left out. Add --secrets to include it.')}", error=True)


def _aligned(rows: list[tuple[str, str]]) -> list[str]:
    width = max(len(title) for title, _value in rows)
    return [f"  {title:{width}}  {value}" for title, value in rows]


def _indented(reason: Reason) -> str:
    return "\n    ".join([f"  {reason.heading}", *reason.lines])


def odds_of(path: Path, audience: Audience) -> FileAnswer:
    whole = engagement_of(HANDLER.load(source_from(read_file(path), path)))
    _tell_the_owner(path, whole, audience)
    engagement = known_battle(whole, audience)
    if engagement.problems:
        return _refused(path, engagement)
    with progress_bar(_("Working out the odds")) as progress:
        odds = settled(engagement.game.odds(engagement, progress))
    facts: dict[str, Any] = {
        "method": odds.method,
        "runs": odds.runs,
        "margin": odds.margin,
        "outcomes": dict(odds.outcomes),
        "losses": {
            role: {"models": losses.models.mean, "points": losses.points}
            for role, losses in odds.losses.items()
        },
        "rounds": odds.rounds,
        "remarks": engagement.remarks,
        **engagement.game.facts(engagement),
        "secrets": audience.secrets,
    }
    if odds.first_round:
        facts["first_round"] = {
            f"{role}_losses": lost.dense(engagement.force(role).models)
            for role, lost in odds.first_round.items()
        }
    reasons = engagement.game.why(engagement)
    lines = [
        _heading(path, audience),
        *_situation(engagement),
        *_aligned(odds_rows(odds, engagement.game.words)),
        *(map(_indented, reasons) if len(reasons) <= _MOST_REASONS else ()),
        *(f"  - {remark}" for remark in engagement.remarks),
    ]
    return FileAnswer("\n".join(lines).replace("\u00a0", " "), facts | dict(odds.facts))


def fight_of(
    path: Path, rolls: CommandDice, audience: Audience, out: Path | None = None
) -> FileAnswer:
    """Fights a battle file with all its gear, and tells what the audience may know."""
    source = source_from(read_file(path), path)
    engagement = engagement_of(HANDLER.load(source))
    known = known_battle(engagement, audience)
    if engagement.problems:
        _tell_the_owner(path, engagement, audience)
        return _refused(path, known)
    seed, dice = rolls.dice_for(engagement.battle)
    with progress_bar(_("Fighting")) as progress:
        fight = fight_out(engagement, dice, engagement.battle.fight, progress=progress)
    if out:
        ended = fight.but(throws=dice.position)
        fought = engagement.self_contained().but(fight=ended, kept_dice=(), seed=seed)
        with redirect_stdout(sys.stderr):  # its note on an earlier version is no line of JSON
            write_output(out, HANDLER.dump_commented(fought, out, source.text))
    log = log_texts(engagement, fight.but(log=known_log(engagement, fight.log, audience)))
    facts = {
        "outcome": fight.outcome,
        **({"winner": fight.winner} if fight.winner else {}),
        "survivors": {role: fight.models(role) for role in ROLES},
        "fled": {role: [standing.fled for standing in fight.side(role)] for role in ROLES},
        "rounds": fight.round,
        "seed": seed,
        "log": log,
        "remarks": known.remarks,
        **engagement.game.facts(engagement),
        "secrets": audience.secrets,
    }
    lines = [
        _heading(path, audience),
        *_situation(known),
        *(f"  - {remark}" for remark in known.remarks),
        *log,
        *_aligned([*result_rows(engagement, fight), (_("Seed"), str(seed))]),
    ]
    return FileAnswer("\n".join(lines), facts)
