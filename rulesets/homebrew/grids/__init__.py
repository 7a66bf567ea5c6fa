"""A ruleset as tables of cells that can be read and edited."""
