"""What an update of the game has changed for a roster since its answers were stored."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from rulesets.battlescribe.advice.words import cost_changes, place_of, sentence
from rulesets.battlescribe.data.elements import tidy
from rulesets.battlescribe.evaluation.evaluation import Evaluation
from rulesets.battlescribe.evaluation.nodes import ForceNode, SelectionNode
from rulesets.language import _, format_number, ngettext, signed


@dataclass(frozen=True)
class GameChange:
    #: The id of the selection or force.
    place: str
    text: str
    gone: bool = False


@dataclass(frozen=True)
class Update:
    #: For a banner.
    summary: str
    changes: Sequence[GameChange]


def changes_since_saved(evaluation: Evaluation) -> Update | None:
    """None if nothing differs. Edits outdate the stored costs, so ask before the first one."""
    if evaluation.game is None:
        return None
    nodes: list[ForceNode | SelectionNode] = [*evaluation.forces, *evaluation.selections]
    has_prices = bool(evaluation.roster.costs) or any(node.stored.costs for node in nodes)
    gone, priced, sums = [], [], defaultdict[str, float](float)
    for node in nodes:
        if node.entry is None and (node.parent.entry or node.parent is evaluation.root):
            gone.append(_gone(node))
        elif node.entry and has_prices:
            stored = {cost.type_id: cost.value for cost in node.stored.costs}
            steps = []
            for total in evaluation.totals:
                old, new = stored.get(total.type_id, 0.0), node.costs.get(total.type_id, 0.0)
                if not total.hidden and (change := tidy(new - old)):
                    sums[total.type_id] += change
                    step = f"{format_number(old)} → {format_number(new)} {total.name}"
                    steps.append(f"{step} ({signed(change)})")
            if steps:
                priced.append(
                    GameChange(node.id, f"{sentence(place_of(node))}: {', '.join(steps)}")
                )
    sentences = []
    if priced:
        message = _("Prices have changed since this army was saved: {difference} in all.")
        sentences.append(message.format(difference=cost_changes(evaluation, sums) or signed(0)))
    if gone:
        message = ngettext(
            "{count} selection is no longer in the game, and is kept as it was saved.",
            "{count} selections are no longer in the game, and are kept as they were saved.",
            len(gone),
        )
        sentences.append(message.format(count=format_number(len(gone))))
    return Update(" ".join(sentences), (*gone, *priced)) if sentences else None


def _gone(node: ForceNode | SelectionNode) -> GameChange:
    name = node.name if isinstance(node, ForceNode) else place_of(node)
    return GameChange(node.id, _("{name}: no longer in the game").format(name=name), gone=True)
