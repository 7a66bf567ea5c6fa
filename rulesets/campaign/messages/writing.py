"""Writing a player's message, in the user's language."""

from collections.abc import Iterable
from contextlib import suppress

from rulesets.campaign.messages.part import Step, as_it_stands
from rulesets.campaign.messages.rehearsal import Rehearsal
from rulesets.campaign.messages.terms import PLAYER
from rulesets.campaign.messages.vocabulary import Vocabulary
from rulesets.campaign.views.knowledge import Knowledge
from rulesets.language import current_language
from rulesets.problems import Refusal


def heading(names: Vocabulary) -> str:
    """The first line of a message."""
    pattern = "Befehle von {}, Runde {}" if current_language() == "de" else "Orders of {}, round {}"
    return pattern.format(PLAYER.write(names.player, names), names.world.state.round)


def mark_line(tag: str) -> str:
    """The last line of a message. A typed one may lack it."""
    word = "Kampagne" if current_language() == "de" else "Campaign"
    return f"{word} #{tag}"


def write_message(known: Knowledge, steps: Iterable[Step], tag: str | None = None) -> str:
    """Words these orders of the viewer. With the campaign's tag, the message ends in it."""
    rehearsal = Rehearsal(known)
    worded = [(rehearsal.rules.phrase_for(*step), step.order) for step in steps]
    lines = [heading(rehearsal.names)]
    for phase in (*rehearsal.phases, ""):
        if phase:
            rehearsal.go_to(phase)
        for phrase, order in worded:
            if phrase.phase == phase:
                lines.append(phrase.write(as_it_stands(rehearsal.draft, order), rehearsal.names))
                with suppress(Refusal):  # an earlier order may raise or rename a later one's army
                    rehearsal.give(order)
    if tag is not None:
        lines.append(mark_line(tag))
    return "\n".join(lines) + "\n"
