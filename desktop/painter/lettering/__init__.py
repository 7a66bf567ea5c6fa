"""The names and signs on a map, and where each has room."""
