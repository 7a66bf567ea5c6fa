"""Dice that the program rolls."""

import secrets
from hashlib import shake_128
from struct import unpack

from rulesets.dice.rolls import Dice, Roll, Throw
from rulesets.values import LARGEST_NUMBER


def new_seed() -> int:
    return secrets.randbelow(LARGEST_NUMBER)


class SeededDice(Dice):
    """Dice whose throws depend on the seed, the labels and `position` alone, on any machine.

    Save `position` to go on later. Dice with labels of their own, such as `("event", 3)`, fall the
    same whatever else was rolled or undone before them, in every version.
    """

    def __init__(self, seed: int, *labels: str | int, position: int = 0) -> None:
        self._key = "/".join(map(str, (seed, *labels)))
        #: The number of throws so far.
        self.position = position

    def throw(self, roll: Roll) -> Throw:
        stream = shake_128(f"{self._key}#{self.position}".encode())
        self.position += 1
        numbers = unpack(f"<{roll.count}I", stream.digest(4 * roll.count))
        faces = roll.among or range(1, roll.sides + 1)
        size = len(faces)
        return Throw(tuple([faces[number % size] for number in numbers]))
