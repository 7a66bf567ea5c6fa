"""Numbered cards in place of a die."""

from rulesets.dice.rolls import Dice, Roll, Throw
from rulesets.values import Handwritten, Positive


class Deck(Handwritten):
    """Holds 1 to `size` once each, and is reshuffled when empty."""

    size: Positive = 100
    drawn: tuple[Positive, ...] = ()

    @property
    def left(self) -> tuple[int, ...]:
        cards, drawn = range(1, self.size + 1), set(self.drawn)
        return tuple(card for card in cards if card not in drawn) or tuple(cards)

    def draw(self, dice: Dice, *, purpose: str = "", side: str = "") -> tuple[Throw, "Deck"]:
        left = self.left
        throw = dice.throw(Roll(self.size, 1, purpose, side, among=left))
        before = () if len(left) == self.size else self.drawn
        return throw, self.but(drawn=(*before, *throw.faces))
