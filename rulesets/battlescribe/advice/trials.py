"""Tries an edit, and finds which breaches it mends and which it causes."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from rulesets.battlescribe.data.elements import tidy
from rulesets.battlescribe.evaluation.breaches import Breach, Fault
from rulesets.battlescribe.evaluation.evaluation import Evaluation, evaluate
from rulesets.battlescribe.evaluation.nodes import Node
from rulesets.battlescribe.evaluation.options import Option
from rulesets.battlescribe.roster.model import Roster
from rulesets.problems import Refusal

Edit = Callable[[Roster], Roster]


def identity(breach: Breach) -> Hashable:
    """What stays the same of a breach from one version of the roster to the next."""
    if rule := breach.rule:
        return rule.constraint, _address(rule.scope), rule.key
    return breach.fault, breach.text, breach.place.id


def _address(node: Node) -> Hashable:
    return node.id or (node.parent and node.parent.id, node.entry)


def _gap(breach: Breach) -> float:
    return abs((breach.found or 0) - (breach.limit or 0))


def gaps_of(evaluation: Evaluation) -> dict[Hashable, float]:
    """By how much each rule is broken."""
    gaps: dict[Hashable, float] = {}
    for breach in evaluation.breaches:
        if breach.illegal:
            gaps[identity(breach)] = max(gaps.get(identity(breach), 0), _gap(breach))
    return gaps


@dataclass(frozen=True)
class Trial:
    before: Evaluation
    after: Evaluation

    @cached_property
    def caused(self) -> list[Breach]:
        """The breaches that are new or worse."""
        old = gaps_of(self.before)
        illegal = (breach for breach in self.after.breaches if breach.illegal)
        return [breach for breach in illegal if _gap(breach) > old.get(identity(breach), -1)]

    @property
    def harm(self) -> list[Breach]:
        """Those of `caused` that are not just open choices of what the edit has added."""
        return [
            breach
            for breach in self.caused
            if breach.fault is not Fault.TOO_FEW or breach.place.id in self.before.nodes
        ]

    @property
    def costs(self) -> Mapping[str, float]:
        """What the edit adds to each total."""
        old, new = self.before.root.total, self.after.root.total
        changes = {key: tidy(new.get(key, 0) - old.get(key, 0)) for key in {**old, **new}}
        return {key: change for key, change in changes.items() if change}


def tried(evaluation: Evaluation, edit: Edit) -> Trial | None:
    """None if the edit is refused."""
    try:
        return Trial(evaluation, evaluate(evaluation.game, edit(evaluation.roster)))
    except Refusal:
        return None


def entries_in(options: Iterable[Option]) -> Iterator[Option]:
    """The visible entries among these options and in their groups."""
    for option in options:
        if not option.hidden:
            yield from entries_in(option.options) if option.is_group else (option,)


def rivals_of(option: Option) -> list[Node]:
    """The selections that choosing this option would replace."""
    groups = (Option(option.parent, group) for group in option.entry.groups)
    chosen = (each for group in groups if group.most == 1 for each in group.selections)
    return list(dict.fromkeys(each for each in chosen if each.entry is not option.entry))
