"""The verdict on a roster, and its problems with their fixes."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from rulesets.army_summary import ArmySummary, Verdict
from rulesets.battlescribe.advice.candidates import Candidates
from rulesets.battlescribe.advice.messages import message_of, repeated_message
from rulesets.battlescribe.advice.trials import gaps_of, identity, tried
from rulesets.battlescribe.advice.words import main_total
from rulesets.battlescribe.data.game import Game
from rulesets.battlescribe.evaluation.breaches import Breach, Fault
from rulesets.battlescribe.evaluation.evaluation import Evaluation, evaluate
from rulesets.battlescribe.evaluation.nodes import ForceNode
from rulesets.battlescribe.roster.model import Roster
from rulesets.language import _
from rulesets.problems import Fix, Problem
from rulesets.progress import Progress, unwatched

#: Each try works the whole roster out anew.
_MOST_TRIED = 6
_MOST_OFFERED = 3
_MOST_REPEATED = 2
_OWN_WORDS = (Fault.ERROR, Fault.WARNING, Fault.INFO)


@dataclass(frozen=True)
class Review:
    evaluation: Evaluation
    #: Without their fixes, which `problems_with_fixes` adds. `where` is the id of the place.
    problems: Sequence[Problem[Roster]]
    #: The game's own warnings and hints, which leave the roster legal.
    hints: Sequence[Problem[Roster]]

    @property
    def verdict(self) -> Verdict:
        if self.evaluation.game is None:
            return Verdict(None)
        return Verdict(len(self.problems), tuple(self.evaluation.unchecked))

    @property
    def remark(self) -> str:
        """Why the verdict is missing or not certain; nothing if it is."""
        roster = self.evaluation.roster
        if self.evaluation.game is None:
            message = _("Add the game “{game}” to check and edit this army.")
            return message.format(game=roster.game_name or roster.game_id)
        if unchecked := self.evaluation.unchecked:
            message = _("The game's data uses rules that Heerbann cannot check: {what}.")
            return message.format(what="; ".join(unchecked))
        return ""

    @property
    def summary(self) -> ArmySummary:
        roster, game = self.evaluation.roster, self.evaluation.game
        total = main_total(self.evaluation)
        return ArmySummary(
            name=roster.name,
            game_id=roster.game_id,
            game_name=game.name if game else roster.game_name,
            points=total.value if total else 0,
            limit=total.limit if total else None,
            verdict=self.verdict,
        )


def review(game: Game | None, roster: Roster) -> Review:
    """Quick enough for every edit, as it looks for no fixes."""
    evaluation = evaluate(game, roster)
    problems = [problem for problem, _breaches in _worded(evaluation, illegal=True)]
    hints = [problem for problem, _breaches in _worded(evaluation, illegal=False)]
    if game and not roster.forces:
        problems.append(_no_force(roster))
    return Review(evaluation, problems, hints)


def problems_with_fixes(
    game: Game | None, roster: Roster, progress: Progress = unwatched, most: int = 25
) -> list[Problem[Roster]]:
    """The review's problems, the first `most` with the fixes that were tried and mend them."""
    # A copy has an evaluation of its own, so that this can run beside the window's thread.
    evaluation = evaluate(game, replace(roster))
    if game is None or not roster.forces:
        return list(review(game, roster).problems)
    worded, candidates = _worded(evaluation, illegal=True), Candidates(game, evaluation)
    problems = [problem for problem, _breaches in worded]
    for at, (problem, breaches) in enumerate(worded[:most]):
        fixes: list[Fix[Roster]] = []
        for way in candidates.for_breach(breaches[0]):
            progress(at / len(worded[:most]))
            fixes += islice(_mending(evaluation, breaches, way, spare=not fixes), _wanted(problem))
        distinct = tuple({fix.label: fix for fix in fixes}.values())
        problems[at] = replace(problem, fixes=distinct[:_MOST_OFFERED])
    return _with_shared_fixes(evaluation, problems, [breaches for _problem, breaches in worded])


def _with_shared_fixes(
    evaluation: Evaluation, problems: list[Problem[Roster]], causes: Sequence[Sequence[Breach]]
) -> list[Problem[Roster]]:
    """The data's own message often repeats a limit. That limit's fix then comes first for both."""
    messages = [at for at, problem in enumerate(problems) if problem.rule == Fault.ERROR]
    needed = [fix for each in problems if each.rule == Fault.TOO_FEW for fix in each.fixes[:1]]
    for fix in needed if messages else ():
        trial = tried(evaluation, fix.apply)
        left = gaps_of(trial.after if trial else evaluation)
        for at in messages:
            if not any(identity(breach) in left for breach in causes[at]):
                others = (each for each in problems[at].fixes if each.label != fix.label)
                problems[at] = replace(problems[at], fixes=(fix, *others)[:_MOST_OFFERED])
    return problems


def _wanted(problem: Problem[Roster]) -> int:
    """How many fixes of one way to offer: two where the player has a choice."""
    return 2 if problem.rule in (Fault.TOO_FEW, Fault.TOO_MANY, Fault.ERROR) else 1


def _mending(
    evaluation: Evaluation, breaches: Sequence[Breach], fixes: Iterable[Fix[Roster]], spare: bool
) -> Iterator[Fix[Roster]]:
    """Those that mend the breaches and break nothing else.

    If there is none, the `spare` is one that only asks for more points or a further choice.
    """
    wanted, spares = set(map(identity, breaches)), list[Fix[Roster]]()
    for fix in islice(fixes, _MOST_TRIED):
        trial = tried(evaluation, fix.apply)
        if trial is None or not wanted.isdisjoint(gaps_of(trial.after)):
            continue
        if not trial.harm:
            spare = False
            yield fix
        elif all(_is_bearable(evaluation, each, breaches[0]) for each in trial.harm):
            spares.append(fix)
    if spare:
        yield from spares[:1]


def _is_bearable(before: Evaluation, caused: Breach, mended: Breach) -> bool:
    if caused.fault is Fault.ERROR:
        return isinstance(caused.owner, ForceNode) and caused.owner.id not in before.nodes
    # Two limits of one entry that contradict each other would send the player back and forth.
    same = caused.rule and caused.owner.entry is mended.owner.entry
    return caused.fault in (Fault.COST_LIMIT, Fault.TOO_FEW) and not same


def _no_force(roster: Roster) -> Problem[Roster]:
    return Problem("no-force", _("The army has no force yet. Add one to begin."), (roster.id,))


def _worded(evaluation: Evaluation, illegal: bool) -> list[tuple[Problem[Roster], list[Breach]]]:
    """Breaches that read the same are one problem."""
    hidden = {each.owner for each in evaluation.breaches if each.fault is Fault.HIDDEN}
    alike: dict[str, list[Breach]] = {}
    # What lies in a selection that has to go need not be mended first.
    shown = [
        breach
        for breach in evaluation.breaches
        if breach.illegal == illegal and hidden.isdisjoint(breach.owner.ancestors())
    ]
    by_text: dict[str, list[Breach]] = {}
    for breach in shown:
        if breach.fault in _OWN_WORDS and "{this}" not in breach.text:
            by_text.setdefault(breach.text, []).append(breach)
    for breach in shown:
        same = by_text.get(breach.text, []) if breach.fault in _OWN_WORDS else []
        if len(same) > _MOST_REPEATED:
            message = repeated_message(evaluation, same)
        else:
            message = message_of(evaluation, breach)
        alike.setdefault(message, []).append(breach)
    return [
        (Problem(first.fault.value, message, (first.place.id,), first.found, first.limit), breaches)
        for message, breaches in alike.items()
        for first in breaches[:1]
    ]
