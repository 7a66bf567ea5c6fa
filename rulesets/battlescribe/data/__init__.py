"""A game's data as entries, constraints and modifiers, each read only when it is needed."""
