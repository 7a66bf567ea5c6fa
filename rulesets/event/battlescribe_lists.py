"""Judges a BattleScribe roster by an event's terms."""

from dataclasses import replace

from rulesets.army_summary import Verdict
from rulesets.battlescribe.advice.review import Review
from rulesets.battlescribe.advice.words import main_total
from rulesets.battlescribe.data.game import Game
from rulesets.battlescribe.evaluation.evaluation import Evaluation
from rulesets.battlescribe.marks import plain
from rulesets.battlescribe.roster.model import Cost, Roster
from rulesets.event.judgement import Judgement, Terms, other_game


def under_terms(roster: Roster, game: Game | None, terms: Terms) -> Roster:
    """The roster with the event's limit on its main cost, and the game's own on any other."""
    if terms.points is None and terms.keeps_own_limit:
        return roster
    unlimited = Evaluation(game, replace(roster, cost_limits=()))
    main = main_total(unlimited)
    limits = [
        Cost(kind.id, kind.name, kind.default_limit)
        for kind in unlimited.cost_types.values()
        if kind.default_limit and not (main and kind.id == main.type_id)
    ]
    if main and terms.points is not None:
        limits.append(Cost(main.type_id, main.name, terms.points))
    return replace(roster, cost_limits=tuple(limits))


def judgement_of(review: Review, terms: Terms) -> Judgement:
    summary = review.summary
    if terms.ruleset or terms.game_id not in ("", summary.game_id):
        problem = other_game(summary.game_name or summary.game_id)
        return Judgement(replace(summary, verdict=Verdict(1)), [problem])
    problems = [replace(each, message=plain(each.message)) for each in review.problems]
    hints = [plain(hint.message) for hint in review.hints]
    return Judgement(summary, problems, [review.remark] if review.remark else [], hints)
