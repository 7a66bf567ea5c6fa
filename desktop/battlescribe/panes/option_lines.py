"""Turns a selection's options into lines: groups, tick boxes, choices and counts."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

from desktop.battlescribe.labels import costs_text, one_line, shown_totals
from desktop.widgets.outline import Line
from desktop.widgets.sections import CENTRE, RIGHT, Cell
from rulesets.battlescribe.advice.words import counted_title, numbered_title, title_of
from rulesets.battlescribe.data.logic import Association
from rulesets.battlescribe.evaluation.breaches import partners
from rulesets.battlescribe.evaluation.evaluation import Evaluation
from rulesets.battlescribe.evaluation.nodes import Node, SelectionNode
from rulesets.battlescribe.evaluation.options import Option, options_of
from rulesets.language import _, format_number

NAME, FEWER, COUNT, MORE, COST = range(5)
_MINUS, _PLUS = (Cell(sign, "accent", True, CENTRE) for sign in "−+")
Control = Literal["group", "fixed", "tick", "radio", "count"]


@dataclass(frozen=True)
class Offered:
    option: Option
    control: Control


@dataclass(frozen=True)
class Partner:
    """A selection that `holder` can be tied to."""

    holder: SelectionNode
    association: Association
    partner: SelectionNode

    @property
    def tied(self) -> list[str]:
        """The ids of all that the holder is tied to in this way."""
        ties = self.holder.stored.ties
        return [tie.to for tie in ties if tie.association_id == self.association.id]


#: A selection stands for itself if it is one of several alike, or the game lacks it.
Subject = Offered | Partner | SelectionNode | None


def _control_of(option: Option, *, only_one: bool) -> Control:
    if option.least and option.least == option.most == option.count and not only_one:
        return "fixed"
    if option.count > 1:
        return "count"
    if only_one:
        return "radio"
    return "tick" if option.most is not None and option.most <= 1 else "count"


def _demand_of(group: Option) -> str:
    """How many are to be chosen from a group."""
    least, most = format_number(group.least), format_number(group.most or 0)
    if group.most is None:
        return _("at least {count}").format(count=least) if group.least else ""
    if not group.least:
        return _("up to {count}").format(count=most)
    if group.least == group.most:
        return _("choose {count}").format(count=most)
    return _("{least} to {most}").format(least=least, most=most)


def _is_broken(option: Option) -> bool:
    return option.count < option.least or (option.most is not None and option.count > option.most)


class OptionLines:
    def __init__(self, evaluation: Evaluation, *, with_hidden: bool) -> None:
        self._totals, self._with_hidden = shown_totals(evaluation), with_hidden
        self._editable = evaluation.game is not None

    def of(self, node: Node) -> list[Line[Subject]]:
        if not isinstance(node, SelectionNode):
            return []
        offered = self._offered(options_of(node), only_one=False) if node.entry else ()
        lacking = (self._stored(each) for each in node.selections if each.entry is None)
        return [*offered, *lacking, *self._associations(node)]

    def _shows(self, option: Option) -> bool:
        if option.selections or self._with_hidden:
            return True
        return not option.hidden and (not option.is_group or any(map(self._shows, option.options)))

    def _has_lines(self, node: SelectionNode) -> bool:
        if node.selections or (node.entry and node.entry.associations):
            return True
        return any(map(self._shows, options_of(node))) if node.entry else False

    def _has_choices(self, node: SelectionNode) -> bool:
        """Whether there is more to it than what it always has."""
        if node.entry is None or node.entry.associations:
            return True
        return any(each.entry is None for each in node.selections) or any(
            each.is_group
            or _control_of(each, only_one=False) != "fixed"
            or any(map(self._has_choices, each.selections))
            for each in options_of(node)
            if self._shows(each)
        )

    def _offered(self, options: Iterable[Option], *, only_one: bool) -> list[Line[Subject]]:
        return [
            self._group(each, only_one) if each.is_group else self._entry(each, only_one)
            for each in options
            if self._shows(each)
        ]

    def _group(self, group: Option, only_one: bool) -> Line[Subject]:
        colour = "bad" if _is_broken(group) and not group.hidden else "muted"
        demand = _demand_of(group)
        title = " · ".join(filter(None, (one_line(group.name), demand)))
        if group.hidden:
            title = _("{name} (hidden)").format(name=title)
        cells = [Cell(title, colour, bold=True)]
        if demand and group.count and group.most != 1:
            cells += [Cell(), Cell(format_number(group.count), colour, align=CENTRE)]
        is_open = bool(group.selections) or not group.hidden
        below = partial(self._offered, group.options, only_one=only_one or group.most == 1)
        return Line(group.entry.id, Offered(group, "group"), cells, below, lambda: is_open)

    def _entry(self, option: Option, only_one: bool) -> Line[Subject]:
        control, chosen = _control_of(option, only_one=only_one), option.selections
        colour, name = self._colour_of(option, control), one_line(option.name)
        if other_costs := costs_text(option.price, self._totals[1:]):
            name = f"{name} · {other_costs}"
        if option.hidden:
            name = _("{name} (hidden)").format(name=name)
        counter = [Cell(), Cell(), Cell()]
        if control == "count":
            can_grow = option.most is None or option.count < option.most
            counter = [
                Cell("−" if option.count > option.least else "", "accent", True, CENTRE),
                Cell(format_number(option.count), colour, bool(chosen), CENTRE),
                Cell(
                    "+" if can_grow else "", "accent" if option.room != 0 else "muted", True, CENTRE
                ),
            ]
        elif option.count > 1:
            counter[1] = Cell(format_number(option.count), colour, align=CENTRE)
        cells = [Cell(name, colour, checked=bool(chosen), value=control), *counter]
        cells.append(self._cost_cell(chosen) if chosen else self._price_cell(option))
        line = Line[Subject](option.entry.id, Offered(option, control), cells)
        if len(chosen) > 1:
            line.below = partial(self._alike, chosen)
        elif chosen and self._has_lines(chosen[0]):
            line.below = partial(self.of, chosen[0])
            line.starts_open = partial(self._has_choices, chosen[0])
        return line

    def _colour_of(self, option: Option, control: Control) -> str:
        if option.hidden:
            return "bad" if option.selections else "muted"
        if _is_broken(option):
            return "bad"
        if option.selections:
            return ""
        # One choice gives way to another, so its group's being full does not forbid it.
        full = (limit for limit in option.ceilings if limit.found >= limit.limit)
        rivalling = option.entry.groups if control == "radio" else ()
        forbids = any(each.owner.entry not in rivalling or each.limit < 1 for each in full)
        return "muted" if forbids else ""

    def _price_cell(self, option: Option) -> Cell:
        return Cell(costs_text(option.price, self._totals[:1], bare=True), "muted", align=RIGHT)

    def _cost_cell(self, nodes: Sequence[Node]) -> Cell:
        cost = sum(node.total.get(main.type_id, 0) for node in nodes for main in self._totals[:1])
        return Cell(format_number(cost) if cost else "", align=RIGHT)

    def _alike(self, nodes: Sequence[SelectionNode]) -> list[Line[Subject]]:
        """Each line names what not all of them hold, such as a banner."""
        common = set.intersection(*({each.entry for each in node.selections} for node in nodes))
        return [self._one_of_several(node, common, starts_open=len(nodes) < 3) for node in nodes]

    def _one_of_several(
        self, node: SelectionNode, common: Collection[object], *, starts_open: bool
    ) -> Line[Subject]:
        own = ", ".join(title_of(each) for each in node.selections if each.entry not in common)
        count = Cell(format_number(node.number // (node.parent.number or 1)), align=CENTRE)
        title = " · ".join(filter(None, (numbered_title(node), own)))
        name = Cell(title, value="one of several")
        cells = [name, _MINUS, count, _PLUS, self._cost_cell([node])]
        below = partial(self.of, node) if self._has_lines(node) else None
        return Line(node.id, node, cells, below, lambda: starts_open)

    def _stored(self, node: SelectionNode) -> Line[Subject]:
        name, minus = counted_title(node.number, title_of(node)), Cell()
        if self._editable:
            name = _("{name}: no longer in the game").format(name=name)
            minus = _MINUS
        cells = [Cell(name, "bad" if self._editable else ""), minus, Cell(), Cell()]
        below = partial(self.of, node) if node.selections else None
        return Line(node.id, node, [*cells, self._cost_cell([node])], below)

    def _associations(self, node: SelectionNode) -> Iterator[Line[Subject]]:
        for each in node.entry.associations if node.entry else ():
            if offered := [Partner(node, each, other) for other in partners(node, each)]:
                title = Cell(one_line(each.name), "muted", bold=True)
                yield Line(f"\0{each.id}", None, [title], partial(self._partners, offered))

    def _partners(self, offered: Sequence[Partner]) -> list[Line[Subject]]:
        return [
            Line(
                each.partner.id,
                each,
                [
                    Cell(
                        numbered_title(each.partner),
                        checked=each.partner.id in each.tied,
                        value="tick",
                    )
                ],
            )
            for each in offered
        ]
