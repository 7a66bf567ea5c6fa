"""How many more of an option fit, and what stands in the way."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial

from rulesets.battlescribe.advice.why import limit_words, why_hidden, why_no_slot
from rulesets.battlescribe.advice.words import cost_text
from rulesets.battlescribe.data.elements import tidy
from rulesets.battlescribe.data.logic import LIMIT_PREFIX
from rulesets.battlescribe.evaluation.evaluation import Evaluation
from rulesets.battlescribe.evaluation.limits import Limit, limits_of
from rulesets.battlescribe.evaluation.nodes import ForceNode, stand_in
from rulesets.battlescribe.evaluation.options import Option
from rulesets.battlescribe.evaluation.slots import has_slot, slots_of
from rulesets.language import _


@dataclass(frozen=True)
class Room:
    #: `None`: no rule sets an end.
    count: int | None
    _words: Callable[[], str] = field(default=str, compare=False)

    @property
    def reason(self) -> str:
        """The rule that sets the count. It is worded only when somebody asks."""
        return self._words()


def room_for(
    evaluation: Evaluation, option: Option, price: Mapping[str, float] | None = None
) -> Room:
    """By the limits and costs as they stand now. `price` is that of one with its defaults."""
    if option.hidden:
        return Room(0, partial(why_hidden, evaluation, option.node))
    if (
        isinstance(option.parent, ForceNode)
        and option.entry.type
        and not has_slot(option.parent, option.node)
    ):
        return Room(0, partial(why_no_slot, evaluation, option.parent, option.node))
    rooms = _rooms(evaluation, option, option.price if price is None else price)
    return min(rooms, key=lambda room: room.count or 0, default=Room(None))


def why_not(evaluation: Evaluation, option: Option) -> str:
    """Why the option is hidden, or its limits allow no more of it; nothing if neither is so."""
    room = room_for(evaluation, option, price={})
    return room.reason if room.count == 0 else ""


def _rooms(evaluation: Evaluation, option: Option, price: Mapping[str, float]) -> Iterator[Room]:
    each = option.parent.number or 1
    for limit in option.ceilings:
        count = _fitting((limit.limit - limit.found) * limit.each_of, each)
        yield Room(count, partial(limit_words, evaluation, limit))
    for limit in _force_limits(option):
        field = limit.constraint.query.field.removeprefix(LIMIT_PREFIX)
        if (size := 1 if limit.counts_selections else price.get(field, 0)) > 0:
            count = _fitting(limit.limit - limit.found, size)
            yield Room(count, partial(limit_words, evaluation, limit))
    if not any(price.values()):
        return
    for limit in _budgets(option):
        cost = price.get(limit.constraint.query.field.removeprefix(LIMIT_PREFIX), 0)
        if cost > 0:
            count = _fitting(limit.limit - limit.found, cost)
            yield Room(count, partial(limit_words, evaluation, limit))
    for total in evaluation.totals:
        if total.limit is not None and (cost := price.get(total.type_id, 0)) > 0:
            left = total.limit - total.value
            yield Room(_fitting(left, cost), partial(_left, evaluation, total.type_id, left))


def _fitting(left: float, size: float) -> int:
    return max(0, math.floor(tidy(left / size)))


def _force_limits(option: Option) -> Iterator[Limit]:
    """The maximums that a force sets on what it holds, such as four units to a regiment."""
    force = option.parent
    if not isinstance(force, ForceNode) or not option.entry.type:
        return
    if "own maximums" not in force.memo:
        force.memo["own maximums"] = [
            limit
            for limit in limits_of(force, "max")
            if limit.scope is force and not limit.constraint.query.percent
        ]
    limits: list[Limit] = force.memo["own maximums"]
    yield from (each for each in limits if each.key == "any" or each.key in option.node.keys)


def _budgets(option: Option) -> Iterator[Limit]:
    """The maximums on what the option's groups and categories may cost."""
    force = option.parent
    owners = [stand_in(option.parent, group) for group in option.entry.groups]
    if isinstance(force, ForceNode) and force.catalogue and option.entry.type:
        known, slots = force.catalogue.categories, slots_of(force)
        owners += [stand_in(force, slots.get(key) or known[key]) for key in option.node.categories]
    for owner in owners:
        for limit in limits_of(owner, "max"):
            query = limit.constraint.query
            # A share of what is spent grows with the purchase.
            if not query.percent or query.field.startswith(LIMIT_PREFIX):
                yield limit


def _left(evaluation: Evaluation, type_id: str, left: float) -> str:
    message = _("{points} over the limit.") if left < 0 else _("{points} left.")
    return message.format(points=cost_text(evaluation, type_id, abs(left)))
