"""Thinks of edits that may mend a breach, the likeliest first. None of them is tried here."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice

from rulesets.battlescribe.advice.trials import entries_in, rivals_of
from rulesets.battlescribe.advice.words import (
    counted_title,
    main_total,
    numbered_title,
    place_of,
    plain,
    title_of,
)
from rulesets.battlescribe.data.game import Game
from rulesets.battlescribe.data.logic import LIMIT_PREFIX, Condition
from rulesets.battlescribe.editing import selections as edits
from rulesets.battlescribe.editing.defaults import default_of, full_prices
from rulesets.battlescribe.editing.forces import add_force
from rulesets.battlescribe.editing.labels import set_cost_limit
from rulesets.battlescribe.evaluation.breaches import Breach, Fault
from rulesets.battlescribe.evaluation.categories import prospect
from rulesets.battlescribe.evaluation.evaluation import Evaluation
from rulesets.battlescribe.evaluation.limits import Limit
from rulesets.battlescribe.evaluation.nodes import ForceNode, Node, SelectionNode
from rulesets.battlescribe.evaluation.options import Option, force_options, options_of
from rulesets.battlescribe.evaluation.reasons import hidden_by, reasons_for
from rulesets.battlescribe.evaluation.slots import has_slot
from rulesets.battlescribe.evaluation.tree import options_in
from rulesets.battlescribe.roster.model import Roster
from rulesets.language import _, format_list, format_number
from rulesets.problems import Fix, nearest

Fixes = Iterator[Fix[Roster]]
_MOST_NAMED = 3


def _placed(parent: Node, fix: Fix[Roster]) -> Fix[Roster]:
    """Names the selection in which the edit is made, if it is made in one."""
    if isinstance(parent, SelectionNode):
        return Fix(f"{place_of(parent)}: {fix.label}", fix.apply)
    return fix


class Candidates:
    def __init__(self, game: Game, evaluation: Evaluation) -> None:
        self._game = game
        self._evaluation = evaluation
        total = main_total(evaluation)
        self._points = total.type_id if total else ""

    def for_breach(self, breach: Breach) -> list[Fixes]:
        """One series of edits for each way to mend it."""
        owner, rule = breach.owner, breach.rule
        if rule and breach.fault is Fault.TOO_FEW:
            return [self._additions(rule)]
        if rule and rule.limit <= 0:
            return [self._asked_for(owner, rule.constraint.id), self._reductions(rule)]
        if rule:
            return [self._reductions(rule), self._higher_share(rule)]
        if breach.fault is Fault.COST_LIMIT:
            found, limit = breach.found or 0, breach.limit or 0
            units = self._evaluation.root.below(deep=False)
            trims = self._savings(units, breach.text, found - limit)
            return [trims, iter([self._limit(breach.text, found)])]
        ways = []
        if breach.fault is Fault.HIDDEN:
            ways.append(self._asked_for(hidden_by(owner) or owner, "hidden"))
        if breach.fault is Fault.ERROR:
            ways.append(self._asked_for(owner, "error"))
        # The data's own message on a force asks for something in it, and not for its end.
        is_request = breach.fault is Fault.ERROR and isinstance(owner, ForceNode)
        if owner.id and breach.fault is not Fault.COST_LOOP and not is_request:
            ways += [self._swaps(owner), iter([self._removal([owner])])]
        return ways

    def _asked_for(self, node: Node, field: str) -> Fixes:
        """Adds what the conditions of a field look for in vain, or removes what they find."""
        checks = [check for reason in reasons_for(node, field) for check in reason.checks]
        for check in checks:
            checks += check.parts
            if not isinstance(check.test, Condition) or not check.scope or check.found is None:
                continue
            query = check.test.query
            if not self._evaluation.name_of(key := query.child_id):
                continue
            if found := check.scope.matching(key, query.child_selections, query.child_forces):
                if node not in found:
                    yield _placed(found[-1].parent, self._removal(found[-1:]))
                continue
            yield from self._new_forces(check.scope, key)
            for option, _price in islice(self._offering(check.scope, key, self._points), 2):
                yield _placed(option.parent, self._addition(option, 1))

    def _new_forces(self, scope: Node, key: str) -> Fixes:
        for parent in (scope, *scope.forces_below()):
            if isinstance(parent, ForceNode) and parent.catalogue:
                for option in entries_in(force_options(parent, parent.catalogue)):
                    if key in option.entry.keys:
                        label = _("Add {name}").format(name=plain(option.name))
                        ids = parent.catalogue.id, option.entry.id, parent.id
                        yield Fix(label, partial(self._add_force, *ids))

    def _add_force(self, catalogue: str, entry: str, parent: str, roster: Roster) -> Roster:
        return add_force(self._game, roster, catalogue, entry, parent)

    def _additions(self, rule: Limit) -> Fixes:
        entry, parent = rule.owner.entry, rule.owner.parent
        if entry is None or parent is None:
            return
        lacking = rule.limit - rule.found
        if entry.target.tag == "forceEntry":
            yield from self._new_forces(parent, entry.target.id)
            return
        field = rule.constraint.query.field.removeprefix(LIMIT_PREFIX)
        sources = self._sources(rule, parent, field)
        if field == "selections" and lacking > 1:
            found = list(sources)
            free = [option for option, _price in found if option.room != 0]
            if len(free) >= lacking and not any(o.room is None or o.room >= lacking for o in free):
                yield self._one_of_each(free[: math.ceil(lacking)])
            sources = iter(found)
        for option, price in sources:
            if field == "selections" or price >= lacking:
                fix = self._addition(option, math.ceil(lacking) if field == "selections" else 1)
                is_named = option.parent is parent and rule.scope in (parent, rule.owner)
                yield fix if is_named else _placed(option.parent, fix)

    def _sources(self, rule: Limit, parent: Node, field: str) -> Iterator[tuple[Option, float]]:
        """The options that count towards a minimum, each with its price."""
        entry = rule.owner.entry
        assert entry
        type_id = self._points if field == "selections" else field
        if entry.type:
            yield from self._by_price([Option(parent, entry)], type_id)
        elif entry.is_group:
            priced = self._by_price(entries_in(Option(parent, entry).options), type_id)
            usual = default_of(parent, entry)
            yield from sorted(priced, key=lambda each: each[0].entry is not usual)
        if entry.is_group or (entry.type and rule.scope is parent):
            return
        yield from self._offering(rule.scope if rule.scope.id else parent, rule.key, type_id)

    def _offering(self, scope: Node, key: str, type_id: str) -> Iterator[tuple[Option, float]]:
        """The options in a scope that count as this key."""
        # A Warlord, say, is an option of a unit that is there already.
        for holders in (scope.below(), [scope, *scope.forces_below()]):
            options = (
                Option(holder, each)
                for holder in holders
                for each in options_in(holder).entries
                if key in prospect(holder, each).keys
            )
            offered = (each for each in entries_in(options) if has_slot(each.parent, each.node))
            yield from self._by_price(offered, type_id)

    def _by_price(self, options: Iterable[Option], type_id: str) -> list[tuple[Option, float]]:
        """The cheapest first, with a unit's defaults. Those that have no room left come last."""
        by_parent: dict[Node, list[Option]] = {}
        for option in options:
            by_parent.setdefault(option.parent, []).append(option)
        priced = []
        for parent, found in by_parent.items():
            prices = {each.entry.id: each.price for each in found}
            if len(found) > 1 and any(each.entry.options.direct for each in found):
                entries = (each.entry for each in found)
                prices = full_prices(self._game, self._evaluation.roster, parent.id, entries)
            priced += [(each, prices[each.entry.id].get(type_id, 0.0)) for each in found]
        return sorted(priced, key=lambda each: (each[0].room == 0, each[1]))

    def _addition(self, option: Option, count: int) -> Fix[Roster]:
        game, ids = self._game, (option.parent.id, option.entry.id)
        if count == 1 and (rivals := rivals_of(option)):
            return self._swap(rivals[0], option)
        name = counted_title(count, plain(option.name))
        is_choice = count == 1 and any(
            Option(option.parent, g).most == 1 for g in option.entry.groups
        )
        label = _("Choose {name}") if is_choice else _("Add {name}")
        return Fix(label.format(name=name), lambda roster: edits.select(game, roster, *ids, count))

    def _one_of_each(self, options: Sequence[Option]) -> Fix[Roster]:
        game, places = self._game, [(each.parent.id, each.entry.id) for each in options]

        def add_all(roster: Roster) -> Roster:
            for parent_id, entry_id in places:
                roster = edits.select(game, roster, parent_id, entry_id)
            return roster

        names = format_list(plain(each.name) for each in options)
        return Fix(_("Add {name}").format(name=names), add_all)

    def _reductions(self, rule: Limit) -> Fixes:
        excess = (rule.found - rule.limit) * rule.each_of
        counted = [node for node in rule.counted if node.id]
        field = rule.constraint.query.field.removeprefix(LIMIT_PREFIX)
        if field not in ("selections", "forces"):
            yield from self._savings(counted, field, excess)
            return
        excess = math.ceil(excess)
        enough = [node for node in reversed(counted) if node.number >= excess]
        for node in enough[:3]:
            fix = self._fewer(node, excess)
            is_near = node.parent is None or rule.scope in (node, node.parent) or not rule.scope.id
            yield fix if is_near else _placed(node.parent or node, fix)
            if node.number == excess:
                yield from islice(self._swaps(node), 2)
        if not enough and counted:
            yield self._trimmed(counted, excess)

    def _fewer(self, node: Node, count: int) -> Fix[Roster]:
        each = (node.parent.number or 1) if node.parent else 1
        left = (node.number - count) // each
        if left <= 0:
            return self._removal([node])
        label = _("Reduce {name} to {count}").format(name=title_of(node), count=format_number(left))
        return Fix(label, partial(edits.set_number, self._game, selection_id=node.id, count=left))

    def _trimmed(self, counted: Sequence[Node], excess: int) -> Fix[Roster]:
        """Takes the excess from the last ones."""
        whole: list[Node] = []
        for node in reversed(counted):
            if node.number > excess:
                break
            whole.append(node)
            excess -= node.number
        removal = self._removal(whole)
        if not excess or len(whole) == len(counted):
            return removal
        fewer = self._fewer(counted[-len(whole) - 1], excess)
        label = _("Remove the Last {count}").format(
            count=format_number(excess + sum(node.number for node in whole))
        )
        return Fix(label, lambda roster: fewer.apply(removal.apply(roster)))

    def _savings(self, nodes: Sequence[Node], type_id: str, excess: float) -> Fixes:
        """The smallest single cuts that save enough. A required choice is swapped instead."""
        cuts: list[tuple[float, int, Node, Fix[Roster]]] = []
        for node in dict.fromkeys(chain.from_iterable((top, *top.below()) for top in nodes)):
            cost = node.total.get(type_id, 0.0)
            if cost < excess or not node.number or not isinstance(node, SelectionNode):
                continue
            count = math.ceil(excess * node.number / cost)
            if not self._is_required(node, count):
                cuts.append(
                    (cost * count / node.number, -node.order, node, self._fewer(node, count))
                )
                continue
            for other in self._alternatives(node):
                if (saved := cost - other.price.get(type_id, 0) * node.number) >= excess:
                    cuts.append((saved, -node.order, node, self._swap(node, other)))
                    break
        for _saved, _order, node, fix in sorted(cuts, key=lambda cut: cut[:2]):
            yield _placed(node.parent or node, fix)

    @staticmethod
    def _is_required(node: SelectionNode, count: int) -> bool:
        entries = (*node.entry.groups, node.entry) if node.entry else ()
        options = (Option(node.parent, entry) for entry in entries)
        return any(each.least and each.count - count < each.least for each in options)

    def _higher_share(self, rule: Limit) -> Fixes:
        query = rule.constraint.query
        if query.percent and query.field.startswith(LIMIT_PREFIX) and rule.value > 0:
            type_id = query.field.removeprefix(LIMIT_PREFIX)
            yield self._limit(type_id, rule.found * 100 / rule.value)

    def _limit(self, type_id: str, needed: float) -> Fix[Roster]:
        limit = math.ceil(needed)
        label = _("Raise the Limit to {points}").format(points=format_number(limit))
        return Fix(label, partial(set_cost_limit, self._game, type_id=type_id, limit=limit))

    def _removal(self, nodes: Sequence[Node]) -> Fix[Roster]:
        titles, count = {title_of(node) for node in nodes}, sum(node.number for node in nodes)
        if len(nodes) == 1:
            label = _("Remove {name}").format(name=numbered_title(nodes[0]))
        elif len(titles) == 1:
            label = _("Remove {name}").format(name=counted_title(count, titles.pop()))
        elif len(nodes) <= _MOST_NAMED:
            label = _("Remove {name}").format(name=format_list(map(numbered_title, nodes)))
        else:
            label = _("Remove the Last {count}").format(count=format_number(count))
        ids = [node.id for node in nodes]
        return Fix(label, lambda roster: edits.remove(self._game, roster, *ids))

    def _swaps(self, node: Node) -> Fixes:
        """Puts another of its group in a selection's place, or the namesake of one that is gone."""
        parent = node.parent
        if parent is None or isinstance(node, ForceNode):
            return
        if node.entry is None:
            offered = {each.name: each for each in entries_in(options_of(parent))}
            if name := nearest(node.name, offered, cutoff=0.85):
                yield self._swap(node, offered[name])
        yield from (self._swap(node, option) for option in self._alternatives(node))

    def _alternatives(self, node: Node) -> list[Option]:
        """The others of its group if that needs a choice: the default first, then the cheapest."""
        parent, entry = node.parent, node.entry
        if not (parent and entry and entry.groups):
            return []
        if not (group := Option(parent, entry.groups[-1])).least:
            return []
        usual = default_of(parent, group.entry)
        others = (each for each in entries_in(group.options) if each.entry is not entry)
        return sorted(others, key=lambda o: (o.entry is not usual, o.price.get(self._points, 0)))

    def _swap(self, node: Node, option: Option) -> Fix[Roster]:
        game, old_id, parent_id, entry_id = self._game, node.id, option.parent.id, option.entry.id
        count = max(1, node.number // (option.parent.number or 1))

        def swap(roster: Roster) -> Roster:
            return edits.remove(
                game, edits.select(game, roster, parent_id, entry_id, count), old_id
            )

        old, new = title_of(node), plain(option.name)
        if old == new:
            return Fix(_("Replace {name} from Today's Game").format(name=new), swap)
        return Fix(_("Swap {old} for {new}").format(old=old, new=new), swap)
