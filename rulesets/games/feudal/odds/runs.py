"""Runs of a battle that share their positions and orders, and each have their own dice."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from rulesets.battle.odds import Floats, Integers
from rulesets.battle.state import ROLES, Role
from rulesets.games.feudal.field.combat import clear_away
from rulesets.games.feudal.field.state import Block, Boosted, Field

Mask = NDArray[np.bool_]

#: The counts that differ from run to run, named as on a `Block`.
_COUNTS = ("life", "fled", "models_before", "life_before", "fighting", "blows_left")


class Runs:
    """A group of runs. Each array has a row for each squad and a column for each run.

    Their `field` stands for all of them. The tactic looks at it, and the rules move its squads.
    """

    life: Integers
    fled: Integers
    models_before: Integers
    life_before: Integers
    fighting: Integers
    blows_left: Integers

    def __init__(self, field: Field, count: int, generator: np.random.Generator) -> None:
        self.field, self.generator = field, generator
        #: Their places in the batch.
        self.ids = np.arange(count)
        for name in _COUNTS:
            column = np.array([[getattr(block, name)] for block in field.squads])
            setattr(self, name, column.repeat(count, axis=1))
        #: The points won by ground, with a row for each side.
        self.held = np.array([[field.held[role]] for role in ROLES]).repeat(count, axis=1)
        #: By squad, the boosts that it has in some runs only, and in which.
        self.luck: dict[int, dict[Boosted, Mask]] = {}
        #: By piece of terrain, the runs in which it burns, once flame has reached it.
        self.fires: dict[int, Mask] = {}
        self.lp = np.array([[block.troop.lp] for block in field.squads])
        self.prices = np.array([float(block.price) for block in field.squads])
        first = len(field.side("attacker"))
        #: The rows of each side.
        self.rows: dict[Role, slice] = {"attacker": slice(first), "defender": slice(first, None)}

    def __len__(self) -> int:
        return len(self.ids)

    def only(self, kept: Mask) -> "Runs":
        """Some of the runs, on a field of their own."""
        part, places = copy(self), np.flatnonzero(kept)
        part.field, part.ids = self.field.copy(), self.ids[places]
        for name in (*_COUNTS, "held"):
            setattr(part, name, getattr(self, name).take(places, axis=1))
        part.luck = {
            id: {boost: has[places] for boost, has in boosts.items()}
            for id, boosts in self.luck.items()
        }
        part.fires = {at: burns[places] for at, burns in self.fires.items()}
        return part

    def all_models(self, rows: slice = slice(None)) -> Integers:
        models = self.life[rows].copy()
        for row, block in zip(models, self.field.squads[rows], strict=True):
            if (lp := block.troop.lp) > 1:
                row += lp - 1
                row //= lp
        return models

    def models(self, block: Block) -> Integers:
        life: Integers = self.life[block.id]
        lp = block.troop.lp
        return life.copy() if lp == 1 else (life + (lp - 1)) // lp

    def draw(self, dice: Integers, chance: float | Floats) -> Integers:
        """How many of each run's dice succeed."""
        return np.asarray(self.generator.binomial(dice, chance))

    def passes(self, chance: float | Floats) -> Mask:
        return np.asarray(self.generator.random(len(self.ids)) < chance)

    def set_life(self, block: Block, life: Integers) -> None:
        """Sets a squad's life. It stays on the field while it lives in any run."""
        row = np.maximum(life, 0, out=self.life[block.id])
        block.life = -(-int(row.sum()) // len(row))

    def settle(self, *, on_first: bool) -> None:
        """Makes the field show the average run, without the squads that are gone in most.

        `on_first` takes the squads' life from the first run instead. Over many groups, a close
        decision of the tactic then goes each way as often as on the field.
        """
        field, count = self.field, len(self)
        living = np.count_nonzero(self.life, axis=1).tolist()
        life, fled, before, life_before = (
            each.sum(axis=1).tolist()
            for each in (self.life, self.fled, self.models_before, self.life_before)
        )
        first = self.life[:, 0].tolist() if on_first else None
        for role, held in zip(ROLES, self.held.sum(axis=1).tolist(), strict=True):
            field.held[role] = held // count
            blocks = field.living(role)
            last = max(blocks, key=lambda block: living[block.id], default=None)
            for block in blocks:
                id = block.id
                mean = living[id] and round(life[id] / living[id])
                shown = first[id] if first else mean * (2 * living[id] >= count)
                block.life = shown or mean * (block is last)
                if not block.models:  # off the field, nothing could harm it in the other runs
                    self.life[id] = 0
                block.fled = min(fled[id] // count, block.count - block.models)
                block.models_before = max(round(before[id] / count), block.models)
                block.life_before = round(life_before[id] / count)
                for boost, has in list(self.luck.get(id, {}).items()):
                    self.set_boost(block, boost, has)
        for at, burns in self.fires.items():
            self.set_fire(at, burns)
        clear_away(field)

    def fire_in(self, piece: int) -> Mask:
        burns = self.fires.get(piece)
        return np.full(len(self), self.field.pieces[piece].burning) if burns is None else burns

    def set_fire(self, piece: int, burns: Mask) -> None:
        """Lets a piece burn in some runs. The field shows the fire if it is in most."""
        self.fires[piece], pieces = burns, list(self.field.pieces)
        pieces[piece] = replace(pieces[piece], burning=bool(burns.mean() >= 0.5))
        self.field.pieces = tuple(pieces)

    def has_boost(self, block: Block, boost: Boosted) -> Mask:
        has = self.luck.get(block.id, {}).get(boost)
        return np.full(len(self), boost in block.boosts) if has is None else has

    def set_boost(self, block: Block, boost: Boosted, has: Mask) -> None:
        """Gives a boost in some runs. The field shows it if most have it."""
        count, luck = np.count_nonzero(has), self.luck.setdefault(block.id, {})
        luck[boost] = has
        if count in (0, len(self)):
            del luck[boost]
        others = (each for each in block.boosts if each != boost)
        block.set_boosts(*others, *[boost] * bool(2 * count >= len(self)))

    def by_luck(self, figure: Callable[[], float], *blocks: Block) -> float | Floats:
        """A figure of the rules for each run, with the boosts that these squads have in it."""
        luck = [(b, *each) for b in blocks for each in self.luck.get(b.id, {}).items()]
        if not luck:
            return figure()
        cases = np.zeros(len(self), dtype=np.int64)
        for bit, (_block, _boost, has) in enumerate(luck):
            cases += has * (1 << bit)
        present = np.bincount(cases)
        figures, shown = np.zeros(len(present)), [block.boosts for block in blocks]
        for case in np.flatnonzero(present).tolist():
            for block, boosts in zip(blocks, shown, strict=True):
                if doubtful := self.luck.get(block.id):
                    had = (
                        b
                        for bit, (of, b, _has) in enumerate(luck)
                        if of is block and case >> bit & 1
                    )
                    block.set_boosts(*(each for each in boosts if each not in doubtful), *had)
            figures[case] = figure()
        for block, boosts in zip(blocks, shown, strict=True):
            block.set_boosts(*boosts)
        return figures.take(cases)
