"""A map as a value: its parts, its geometry, and what follows from them."""
