"""The phases of a round, each with its orders."""
