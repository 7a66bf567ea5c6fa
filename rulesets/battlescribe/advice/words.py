"""Names places, amounts and costs as the sentences about a roster need them."""

from collections import Counter
from collections.abc import Mapping

from rulesets.battlescribe import marks
from rulesets.battlescribe.evaluation.evaluation import Evaluation, Total
from rulesets.battlescribe.evaluation.modifiers import name_of
from rulesets.battlescribe.evaluation.nodes import ForceNode, Node, SelectionNode
from rulesets.language import _, format_number, ngettext, signed

_POINTS = ("pts", "points", "pt", "punkte")


def plain(text: str) -> str:
    """A name on one line, without the marks, spaces and colons that the data pads it with."""
    return " ".join(marks.plain(text).split()).rstrip(": ")


def quoted(name: str) -> str:
    return _("“{name}”").format(name=plain(name))


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def title_of(node: Node) -> str:
    """The user's name for a node, or else the game's."""
    if isinstance(node, SelectionNode | ForceNode) and node.id:
        return " ".join(node.stored.custom_name.split()) or plain(node.name)
    return plain(name_of(node))


def numbered_title(node: Node) -> str:
    """The title, with `#2` if its parent holds several of that name."""
    if node.parent is None or not node.id:
        return title_of(node)
    titles: dict[Node, str] | None = node.parent.memo.get("numbered titles")
    if titles is None:
        titles = {each: title_of(each) for each in (*node.parent.selections, *node.parent.forces)}
        totals, seen = Counter(titles.values()), Counter[str]()
        for each, title in titles.items():
            seen[title] += 1
            titles[each] = f"{title} #{seen[title]}" if totals[title] > 1 else title
        node.parent.memo["numbered titles"] = titles
    return titles[node]


def place_of(node: Node) -> str:
    """Names a node so that a player finds it: `the army`, or `Spear in Harbour Guard #2`."""
    if node.parent is None:
        return _("the army")
    if isinstance(node, ForceNode):
        return numbered_title(node) if len(node.root.forces_below()) > 1 else _("the army")
    if not isinstance(node, SelectionNode):
        return quoted(title_of(node))
    line = [node, *(each for each in node.ancestors() if isinstance(each, SelectionNode))]
    return " › ".join(map(numbered_title, reversed(line)))


def so_many(count: float, name: str) -> str:
    return f"{format_number(count)} × {name}"


def counted_title(count: float, name: str) -> str:
    """`3 × Spear`, or just `Spear` for one."""
    return name if count == 1 else so_many(count, name)


def choices_from(count: float, name: str) -> str:
    message = ngettext("{count} choice from {group}", "{count} choices from {group}", form(count))
    return message.format(count=format_number(count), group=quoted(name))


def form(count: float) -> int:
    """The count that picks singular or plural, also for a fraction."""
    return 1 if count == 1 else 2


def cost_name(evaluation: Evaluation, type_id: str) -> str:
    names = (total.name for total in evaluation.totals if total.type_id == type_id)
    return plain(next(names, "") or evaluation.name_of(type_id) or _("points"))


def cost_text(evaluation: Evaluation, type_id: str, value: float) -> str:
    return f"{format_number(value)} {cost_name(evaluation, type_id)}"


def main_total(evaluation: Evaluation) -> Total | None:
    """The cost type that players mean by an army's size."""
    return max(
        evaluation.totals,
        key=lambda total: (
            total.name.casefold() in _POINTS and bool(total.value or total.limit),
            not total.hidden,
            total.limit or 0,
            total.value,
            total.name.casefold() in _POINTS,
        ),
        default=None,
    )


def costs_against_limits(evaluation: Evaluation) -> str:
    """Such as `480 of 500 pts · 3 CP`, with the main cost first and without those not in use."""
    main = main_total(evaluation)
    others = [
        total
        for total in evaluation.totals
        if total is not main and (total.limit is not None or (total.value and not total.hidden))
    ]
    return " · ".join(map(_against_limit, [main, *others] if main else others))


def _against_limit(total: Total) -> str:
    if total.limit is None:
        return f"{format_number(total.value)} {total.name}"
    limit = f"{format_number(total.limit)} {total.name}"
    return _("{spent} of {limit}").format(spent=format_number(total.value), limit=limit)


def cost_changes(evaluation: Evaluation, changes: Mapping[str, float]) -> str:
    """Such as `+15 pts, −1 CP`, without the cost types that the game hides."""
    shown = (total for total in evaluation.totals if not total.hidden)
    return ", ".join(
        f"{signed(changes[total.type_id])} {total.name}"
        for total in shown
        if changes.get(total.type_id)
    )
