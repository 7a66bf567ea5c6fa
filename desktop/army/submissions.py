"""Reads a roster, a share code or a typed list that was handed in for an event."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from desktop.file_handler import Options, read_options
from rulesets.army.model.roster import load_roster
from rulesets.army.model.ruleset import Ruleset
from rulesets.army.model.ruleset_choice import RulesetChoice
from rulesets.audience import Audience
from rulesets.event.judgement import Judgement, Terms
from rulesets.event.our_lists import HandedIn, edition_under, judge
from rulesets.files.source import Source
from rulesets.games.library import army_game_ids, ruleset_for, ruleset_named_in
from rulesets.language import _
from rulesets.problems import Refusal

if TYPE_CHECKING:
    from desktop.sheets.typesetting import Sheet


def read_handed_in(content: Source | str, terms: Terms) -> HandedIn:
    """The ruleset that a list names is not even opened if the terms have one."""
    if isinstance(content, Source):
        roster = load_roster(content)
        if not terms.ruleset:
            ruleset_named_in(content, roster.ruleset)
        return HandedIn(roster)

    from rulesets.army.exchange.reading import read_roster
    from rulesets.event.pasted import submissions_in, without_player

    if (count := len(submissions_in(content))) > 1:
        message = _(
            "This text holds {count} lists. Paste it into an event, or save each by itself."
        )
        raise Refusal(message.format(count=count))
    games: dict[RulesetChoice, Ruleset]
    if terms.ruleset:
        games = {terms.ruleset.game or terms.ruleset.id: terms.ruleset}
    else:
        games = {game: ruleset_for(game) for game in army_game_ids()}
    text = without_player(content)
    imported = read_roster(text, games)
    return HandedIn(imported.roster, text, [str(doubt) for doubt in imported.doubts])


@dataclass(frozen=True)
class OurEntry:
    handed_in: HandedIn
    terms: Terms

    def judged(self, audience: Audience) -> Judgement:
        return judge(self.handed_in, self.terms, audience)[0]

    def sheet(self, audience: Audience, options: Options) -> "Sheet":
        from desktop.sheets.roster.printout import RosterStyle, roster_sheet

        edition = edition_under(self.handed_in, self.terms, audience)
        return roster_sheet(edition, read_options(RosterStyle, options))
