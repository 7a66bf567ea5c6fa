"""Edits: functions from a roster to a new one, which shares all that they leave alone."""
