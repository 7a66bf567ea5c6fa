"""Tells a player what is wrong with a roster, why, what mends it, and what still fits."""
