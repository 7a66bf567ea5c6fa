"""Fights beside the map, in any game. Only their result in words comes back."""

from rulesets.army.model.ruleset import Ruleset
from rulesets.battle.battle import Battle
from rulesets.battle.engagement import Engagement
from rulesets.battle.sides import quick_battle
from rulesets.battle.state import Fight, victory_of
from rulesets.campaign.campaign import Campaign
from rulesets.campaign.model.state import Question
from rulesets.language import _, format_number


def side_fight(campaign: Campaign, game: str, ruleset: Ruleset, story: str) -> Battle:
    """Sets up a fight beside the map. With a `story`, it settles the game master's question."""
    question = _open_question(campaign) if story else None
    battle = quick_battle(game, ruleset).but(
        name=_("Fight of an Event"), notes=story, occasion=_occasion(campaign, question)
    )
    if question is None or question.asker is None:
        return battle
    event = campaign.state.events.get(question.term)
    return battle.but(
        attacker=battle.attacker.but(name=campaign.players[question.asker]),
        defender=battle.defender.but(name=str(event.name) if event else ""),
    )


def belongs_to(campaign: Campaign, battle: Battle) -> bool:
    return battle.occasion.startswith(_occasion(campaign, None))


def settles_question(campaign: Campaign, battle: Battle) -> bool:
    """Whether the question that it was opened for is still the open one."""
    question = _open_question(campaign)
    return question is not None and battle.occasion == _occasion(campaign, question)


def is_event_open(campaign: Campaign) -> bool:
    """Whether the game master's question is about an event, which a fight could settle."""
    question = _open_question(campaign)
    return question is not None and question.term in campaign.state.events


def _open_question(campaign: Campaign) -> Question | None:
    return next((each for each in campaign.state.questions if each.player is None), None)


def _occasion(campaign: Campaign, question: Question | None) -> str:
    subject = campaign.mark(campaign.round, question.model_dump_json()) if question else ""
    return campaign.mark("side fight") + subject


def result_in_words(engagement: Engagement, fight: Fight) -> str:
    victors = (force for force in engagement.forces if fight.outcome == victory_of(force.role))
    winner = next((force.title for force in victors), "")
    if fight.outcome is None:
        verdict = _("The fight is broken off in round {round}.")
    elif winner:
        verdict = _("{winner} wins in round {round}.")
    else:
        verdict = _("Nobody wins. The fight ends in round {round}.")
    sentences = [verdict.format(winner=winner, round=format_number(fight.round))]
    for force in engagement.forces:
        counts = {
            "left": sum(fight.models(force.role)),
            "fled": sum(standing.fled for standing in fight.side(force.role)),
            "all": force.models,
        }
        if counts["fled"]:
            text = _("{side}: {left} of {all} still standing, {fled} fled.")
        else:
            text = _("{side}: {left} of {all} still standing.")
        numbers = {key: format_number(count) for key, count in counts.items()}
        sentences.append(text.format(side=force.title, **numbers))
    return " ".join(sentences)
