"""The pages of the ruleset editor."""
