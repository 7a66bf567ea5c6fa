"""The house combat: who meets whom, and at what odds."""
