"""A roster worked out from its game's data."""

import re
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from rulesets.battlescribe.data.catalogue import Catalogue, CostType
from rulesets.battlescribe.data.game import Game
from rulesets.battlescribe.evaluation.breaches import Breach, find_breaches
from rulesets.battlescribe.evaluation.modifiers import hides_itself, is_hidden, name_of
from rulesets.battlescribe.evaluation.nodes import ForceNode, Node, SelectionNode
from rulesets.battlescribe.evaluation.tree import Tree
from rulesets.battlescribe.evaluation.unchecked import find_unchecked
from rulesets.battlescribe.roster.model import Roster
from rulesets.battlescribe.roster.tree import not_in_roster

N = TypeVar("N", bound=Node)


@dataclass(frozen=True)
class Total:
    """What the roster has spent of one cost type."""

    type_id: str
    #: Without outer spaces.
    name: str
    value: float
    limit: float | None
    hidden: bool


class Evaluation:
    """The tree of a roster with its costs and breaches. Without a game, all is as stored."""

    def __init__(self, game: Game | None, roster: Roster) -> None:
        self.game = game
        self.roster = roster
        self._tree = tree = Tree(game, roster)
        self.root = tree.root
        #: All of them at any depth, each before what it holds.
        self.forces: Sequence[ForceNode] = tree.forces
        self.selections: Sequence[SelectionNode] = tree.selections
        #: The roster, its forces and its selections, by id.
        self.nodes: Mapping[str, Node] = tree.nodes
        for node in (*tree.forces, *tree.selections):
            node.name, node.hidden = name_of(node), is_hidden(node)

    def node(self, node_id: str) -> Node:
        if node_id not in self.nodes:
            raise not_in_roster()
        return self.nodes[node_id]

    def force(self, force_id: str) -> ForceNode:
        return self._of_kind(force_id, ForceNode)

    def selection(self, selection_id: str) -> SelectionNode:
        return self._of_kind(selection_id, SelectionNode)

    def _of_kind(self, node_id: str, kind: type[N]) -> N:
        if not isinstance(node := self.node(node_id), kind):
            raise not_in_roster()
        return node

    @cached_property
    def breaches(self) -> Sequence[Breach]:
        return find_breaches(self._tree) if self.game else []

    @cached_property
    def unchecked(self) -> Mapping[str, int]:
        """What we do not understand of the data that this roster uses, and how often."""
        return find_unchecked(self._tree)

    @cached_property
    def catalogues(self) -> Sequence[Catalogue]:
        """Those of its forces, and the game system."""
        used = [force.catalogue for force in self.forces if force.catalogue]
        return list(dict.fromkeys([*used, self.game.system])) if self.game else []

    @cached_property
    def cost_types(self) -> Mapping[str, CostType]:
        return {key: kind for each in self.catalogues for key, kind in each.cost_types.items()}

    @cached_property
    def totals(self) -> Sequence[Total]:
        """One for each cost type, in the game's order, and for any other that is stored."""
        spent, limits = dict(self.root.total), self.root.limits
        names = {key: kind.name for key, kind in self.cost_types.items()}
        if self.game is None:
            spent.update((cost.type_id, cost.value) for cost in self.roster.costs)
        stored = [cost for node in self.selections if not node.entry for cost in node.stored.costs]
        for cost in (*self.roster.costs, *self.roster.cost_limits, *stored):
            if self.game is None or spent.get(cost.type_id):
                names.setdefault(cost.type_id, cost.name)
        return [
            Total(key, name.strip(), spent.get(key, 0.0), limits.get(key), self._hides(key))
            for key, name in names.items()
        ]

    def _hides(self, type_id: str) -> bool:
        kind = self.cost_types.get(type_id)
        judges: Sequence[Node] = self.forces or [self.root]
        return kind is not None and all(hides_itself(node, kind.entry) for node in judges)

    def name_of(self, identifier: str) -> str | None:
        """The name of what has this id in the data: an entry, a category, a catalogue…"""
        if self.game and (file := self.game.data.catalogues.get(identifier)):
            return file.name
        return next(filter(None, (each.name_of(identifier) for each in self.catalogues)), None)


#: An edit and the panes that show it all ask for the same few rosters.
_recent: deque[Evaluation] = deque(maxlen=4)


def evaluate(game: Game | None, roster: Roster) -> Evaluation:
    """Works a roster out. Refuses if a catalogue lacks a linked one, or links go in a circle."""
    for evaluation in tuple(_recent):
        if evaluation.roster is roster and evaluation.game is game:
            return evaluation
    evaluation = Evaluation(game, roster)
    _recent.append(evaluation)
    return evaluation


def by_name(nodes: Iterable[N]) -> list[N]:
    """Sorted as people would, with "Unit 2" before "Unit 10"."""

    def key(node: Node) -> str:
        return re.sub(r"\d+", lambda digits: digits[0].zfill(12), node.name.casefold())

    return sorted(nodes, key=key)
