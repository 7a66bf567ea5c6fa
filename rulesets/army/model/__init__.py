"""Rulesets and rosters as values, and the edits of a roster."""
