"""How names and costs are worded in the panes."""

from collections import Counter
from collections.abc import Mapping, Sequence

from rulesets.battlescribe import marks
from rulesets.battlescribe.advice.words import counted_title, main_total, plain, title_of
from rulesets.battlescribe.evaluation.evaluation import Evaluation, Total
from rulesets.battlescribe.evaluation.nodes import ForceNode, Node, SelectionNode
from rulesets.language import format_number

_TITLE_LETTERS = 6


def shown_totals(evaluation: Evaluation) -> list[Total]:
    """The cost types that the data does not hide, with the main one first."""
    main = main_total(evaluation)
    shown = (total for total in evaluation.totals if not total.hidden)
    return sorted(shown, key=lambda total: total is not main)


def costs_text(costs: Mapping[str, float], totals: Sequence[Total], *, bare: bool = False) -> str:
    """Such as `20 pts, 1 Favour`. `bare` leaves out the name of the first cost type."""
    return ", ".join(
        format_number(value) + ("" if bare and total is totals[0] else f" {total.name}")
        for total in totals
        if (value := costs.get(total.type_id))
    )


def cost_title(total: Total) -> str:
    """The cost type's name, cut to the width of a column of numbers."""
    name = one_line(total.name)
    return name if len(name) <= _TITLE_LETTERS else name[: _TITLE_LETTERS - 1] + "…"


def one_line(text: str) -> str:
    """A name from the game's data, without its marks."""
    return marks.plain(text[:300])


def contents_of(node: Node) -> str:
    """What a selection holds itself, with equal names counted together."""
    numbers = Counter[str]()
    for each in node.selections:
        numbers[title_of(each)] += each.number
    if numbers[own := plain(node.name)] == 1:  # a hero's one model says nothing new
        del numbers[own]
    return ", ".join(counted_title(number, name) for name, number in numbers.items())[:300]


def catalogue_name(force: ForceNode) -> str:
    return one_line(force.catalogue.name if force.catalogue else force.stored.catalogue_name)


def unit_of(node: Node) -> Node:
    """The selection of a force that is or holds this one. A force gives itself."""
    while isinstance(node.parent, SelectionNode):
        node = node.parent
    return node
