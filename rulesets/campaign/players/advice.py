"""A player's whole round as the computer would play it, to be shown or sent as a message."""

from collections.abc import Sequence
from dataclasses import replace

from rulesets.campaign.campaign import Campaign
from rulesets.campaign.messages.inbox import take_in
from rulesets.campaign.messages.part import Step
from rulesets.campaign.messages.rehearsal import Rehearsal
from rulesets.campaign.messages.writing import write_message
from rulesets.campaign.model.state import Level, Player
from rulesets.campaign.players.commander import Suggestion, commander_for
from rulesets.campaign.players.playing import seed_of
from rulesets.campaign.views.fog import view_of
from rulesets.campaign.views.knowledge import Knowledge
from rulesets.language import _
from rulesets.problems import Refusal
from rulesets.progress import Progress, unwatched


def advise(
    known: Knowledge, level: Level = "hard", seed: int = 0, progress: Progress = unwatched
) -> list[Suggestion]:
    """The orders for what is left of the player's round, and last their standing answers."""
    if known.world.state.ending:
        raise Refusal(_("The campaign is over."))
    rehearsal, commander = Rehearsal(known), commander_for(known.world.book, level)
    advice = []
    for done, phase in enumerate(rehearsal.phases):
        rehearsal.go_to(phase)
        for suggestion in commander(lambda: rehearsal.known, seed, advising=True).orders():
            progress(done / len(rehearsal.phases))
            try:
                rehearsal.give(suggestion.order)
            except Refusal:
                continue
            advice.append(replace(suggestion, phase=phase))
    if rehearsal.phases:
        advice += commander(lambda: known, seed, advising=True).standing_answers()
    return advice


def advise_answer(known: Knowledge, level: Level = "hard", seed: int = 0) -> Suggestion | None:
    """The answer to the question that is put to the player now, if there is one."""
    for question in known.questions():
        return commander_for(known.world.book, level)(lambda: known, seed).answer(question)
    return None


def as_message(known: Knowledge, advice: Sequence[Suggestion], tag: str) -> str:
    return write_message(known, [Step(each.order, each.phase) for each in advice], tag)


def stand_in(
    campaign: Campaign,
    players: Sequence[Player],
    level: Level = "hard",
    progress: Progress = unwatched,
) -> Campaign:
    """Takes in the computer's message for each of these players. Their own can still replace it."""
    texts = []
    for done, player in enumerate(players):
        progress(done / len(players))
        known = view_of(campaign, player).known
        advice = advise(known, level, seed_of(campaign))
        texts.append(as_message(known, advice, campaign.tag))
    return take_in(campaign, texts)[0]
