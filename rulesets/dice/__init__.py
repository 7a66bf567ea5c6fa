"""Dice are handed in: the same rules run on seeded, typed-in and recorded dice."""
