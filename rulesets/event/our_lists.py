"""Judges a roster of ours by an event's terms, and believes nothing that it says of itself."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from rulesets.army.checking.review import Review, review
from rulesets.army.exchange.edition import OPPONENTS_REMARK, Edition
from rulesets.army.model.roster import Prices, Roster
from rulesets.army.model.ruleset_choice import CarriedRuleset
from rulesets.army_summary import Verdict
from rulesets.audience import Audience
from rulesets.event.judgement import Judgement, Terms, other_game
from rulesets.games.library import builtin_ids, ruleset_for
from rulesets.language import _, format_list, format_number, in_all_languages
from rulesets.secrecy import edition_of


@dataclass(frozen=True)
class HandedIn:
    roster: Roster
    #: The text that it was read from.
    text: str = ""
    #: What was not understood in that text.
    unread: Sequence[str] = ()

    @property
    def is_opponents_version(self) -> bool:
        words = " ".join(f"{self.text} {self.roster.notes}".split())
        says_so = any(remark in words for remark in in_all_languages(OPPONENTS_REMARK))
        return says_so or self.roster.whole_army is not None


def edition_under(handed_in: HandedIn, terms: Terms, audience: Audience) -> Edition:
    """The list with the event's ruleset and limit, without the verdict and prices it carries."""
    roster = handed_in.roster
    agreed = None if _is_for_other_game(roster, terms) else terms.ruleset
    ruleset = agreed or ruleset_for(roster.ruleset)
    if terms.are_given:
        keeps_limit = terms.points is None and terms.keeps_own_limit
        limit = roster.points_limit if keeps_limit else terms.points
        roster = roster.but(points_limit=limit, whole_army=None, prices=Prices())
    return edition_of(roster, ruleset, audience)


def judge(handed_in: HandedIn, terms: Terms, audience: Audience) -> tuple[Judgement, Review]:
    judged = edition_under(handed_in, terms, audience).review
    summary, ruleset, doubts = judged.summary, judged.muster.ruleset, list(handed_in.unread)
    if doubts and not audience.secrets:  # a line that was not understood may be a secret
        doubts = [_("Some lines were not understood.")]
    if _is_for_other_game(handed_in.roster, terms):
        summary = replace(summary, verdict=Verdict(1))
        return Judgement(summary, [other_game(ruleset.title)]), judged
    remarks = []
    if terms.are_given:
        doubts += _doubts(handed_in, terms, judged)
        if isinstance(own := handed_in.roster.ruleset, Path) and not terms.ruleset:
            remarks.append(_("It is judged by its own ruleset, {name}.").format(name=own.name))
    return Judgement(summary, judged.problems, doubts, remarks), judged


def _is_for_other_game(roster: Roster, terms: Terms) -> bool:
    """Whether it plainly is. Home-brew may be made of any game, so its units must tell."""
    if not terms.ruleset:
        return bool(terms.game_id)
    is_built_in = roster.ruleset in builtin_ids()
    return is_built_in and terms.ruleset.game not in (None, "", roster.ruleset)


def _doubts(handed_in: HandedIn, terms: Terms, judged: Review) -> Iterator[str]:
    roster, ruleset = judged.muster.roster, judged.muster.ruleset
    if handed_in.is_opponents_version:
        yield _(
            "Ask the player to share it again, with “For whom?” set to “Me, with secrets”. "
            "This is an opponent's version, which leaves out any secret gear."
        )
    if isinstance(roster.ruleset, CarriedRuleset) and not terms.ruleset:
        yield _("It brings its own home-brew rules. Name the ruleset to judge it by.")
    if ruleset.own_profiles and (titles := [s.title(ruleset) for s in roster.squads if s.profile]):
        message = _("The player chose the values of {squads}, and no price covers them.")
        yield message.format(squads=format_list(dict.fromkeys(titles)))
    if roster.armies > 1 and judged.legal and not review(roster.but(armies=1), ruleset).legal:
        message = _("It is legal only as {count} armies that march as one, and not as one army.")
        yield message.format(count=format_number(roster.armies))
