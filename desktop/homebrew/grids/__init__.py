"""A ruleset's tables on the screen."""
