"""New maps from a seed."""
